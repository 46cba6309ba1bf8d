//! A route as JSON and as CSV.

use chalker_darts::{Dart, Route};
use serde::Serialize;

use crate::darts::words::spaced;

#[derive(Serialize)]
pub struct RouteRow<'a> {
    darts: &'a [Dart],
    leaves: u32,
    chance: Option<f64>,
}

impl<'a> RouteRow<'a> {
    pub const HEADER: [&'static str; 3] = ["darts", "leaves", "chance"];

    pub fn new(route: &'a Route) -> Self {
        Self {
            darts: route.darts(),
            leaves: route.leaves(),
            chance: route.chance(),
        }
    }

    pub fn cells(&self) -> [String; 3] {
        let chance = self.chance.map(|chance| chance.to_string());
        [
            spaced(self.darts),
            self.leaves.to_string(),
            chance.unwrap_or_default(),
        ]
    }
}
