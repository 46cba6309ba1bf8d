//! How to finish a score now, or what to leave.

use std::io;

use anyhow::Result;
use chalker_darts::{Dart, Effect, Position, Route, RouteAdvice, RouteError, Router};
use serde::Serialize;

use super::position::position;
use super::routes::{RouteRow, about_chances, conditions, headline, percent};
use super::words::{BEST_FOR_THE_LEG, FINISH_NOW, spaced};
use crate::format::{Align, Out, terminal_text, write_columns, write_csv};
use crate::{Answer, NoSolution, Notes};

pub struct Checkout<'a> {
    router: &'a Router,
    position: Position,
    darts_left: u32,
    advice: RouteAdvice,
}

pub fn checkout<'a>(
    router: &'a Router,
    score: u32,
    darts_left: u32,
    not_in: bool,
    notes: &mut Notes,
) -> Result<Result<Checkout<'a>, NoSolution>> {
    let position = position(router.game(), score, not_in, "--not-in", notes);
    Ok(match router.advise(position, darts_left) {
        Err(reason @ RouteError::NeverFinishes { .. }) => Err(NoSolution::because(reason)),
        advice => Ok(Checkout {
            router,
            position,
            darts_left,
            advice: advice?,
        }),
    })
}

#[derive(Serialize)]
struct Json {
    routes: Vec<RouteRow>,
    fallback: Option<FallbackJson>,
}

#[derive(Serialize)]
struct FallbackJson {
    hit: Dart,
    bust: bool,
    remaining: Option<u32>,
    route: Option<RouteRow>,
}

impl Answer for Checkout<'_> {
    fn json(&self) -> impl Serialize {
        let fallback = self.advice.fallback().map(|fallback| FallbackJson {
            hit: fallback.dart(),
            bust: fallback.effect() == Effect::Bust,
            remaining: match fallback.effect() {
                Effect::Continue(position) => Some(position.score()),
                Effect::Finish => Some(0),
                Effect::Bust => None,
            },
            route: fallback.route().map(RouteRow::new),
        });
        let routes = self.advice.routes().iter().map(RouteRow::new).collect();
        Json { routes, fallback }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let Self { router, advice, .. } = self;
        writeln!(
            out,
            "{}",
            headline(self.position, self.darts_left, advice.best())
        )?;
        if let Some(fallback) = advice.fallback() {
            writeln!(out, "  {fallback}")?;
        }
        writeln!(out)?;
        let is_finish = advice.best().is_finish();
        let (titles, figure): (_, fn(&Route) -> String) = match (is_finish, router.skill()) {
            (true, Some(_)) => (["Route", "Chance"], percent),
            (true, None) => (["Route", ""], percent),
            (false, _) => (["Set-up", "Leaves"], |route| route.leaves().to_string()),
        };
        let rows = (advice.routes().iter()).map(|route| [spaced(route.darts()), figure(route)]);
        let header = [(titles[0], Align::Left), (titles[1], Align::Right)];
        write_columns(&mut *out, &header, rows)?;

        writeln!(out, "\nFor {}.", terminal_text(&conditions(router)))?;
        if is_finish || router.skill().is_none() {
            writeln!(out, "{}", about_chances(router))?;
        }
        writeln!(
            out,
            "This answers {FINISH_NOW}; `darts aim` answers {BEST_FOR_THE_LEG}."
        )
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        let routes = self.advice.routes().iter().map(RouteRow::new);
        write_csv(out, &RouteRow::HEADER, routes.map(|route| route.cells()))
    }
}
