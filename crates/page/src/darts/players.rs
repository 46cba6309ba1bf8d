//! The players whom the browser remembers, the latest first.

use chalker_darts::{Dart, Skill};
use maud::Markup;
use serde::{Deserialize, Serialize};

use super::stored::keep;
use crate::fields::Fields;
use crate::limits;

#[derive(Clone, Deserialize, Serialize)]
pub struct Known {
    pub name: String,
    pub match_average: f64,
    /// Favourite doubles, such as `D16`.
    #[serde(default)]
    pub doubles: Vec<String>,
}

impl Known {
    pub fn new(name: &str, skill: Skill, preferred: &[Dart]) -> Self {
        Self {
            name: name.to_owned(),
            match_average: (10.0 * skill.match_average()).round() / 10.0,
            doubles: preferred.iter().map(Dart::to_string).collect(),
        }
    }

    pub fn skill(&self) -> Option<Skill> {
        Skill::from_match_average(self.match_average).ok()
    }

    pub fn preferred(&self) -> Vec<Dart> {
        self.doubles
            .iter()
            .filter_map(|bed| bed.parse().ok())
            .collect()
    }
}

#[derive(Clone, Default)]
pub struct Players(pub Vec<Known>);

impl Players {
    pub fn read(stored: &str) -> Self {
        Self(serde_json::from_str(stored).unwrap_or_default())
    }

    pub fn sent(fields: &Fields) -> Self {
        Self::read(fields.typed("stored-players"))
    }

    pub fn find(&self, name: &str) -> Option<&Known> {
        self.0.iter().find(|known| is_same_name(&known.name, name))
    }

    pub fn remember(&mut self, name: &str, skill: Skill, preferred: &[Dart]) {
        self.0.retain(|known| !is_same_name(&known.name, name));
        self.0.insert(0, Known::new(name, skill, preferred));
    }

    pub fn keep(&self) -> Markup {
        let latest = &self.0[..self.0.len().min(limits::PLAYERS_KEPT)];
        let json = serde_json::to_string(latest).expect("names and numbers are JSON");
        keep("players", Some(&json))
    }
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
