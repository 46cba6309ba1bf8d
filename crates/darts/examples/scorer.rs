//! The heart of a scoring app that takes visit totals: it refuses impossible ones, asks for the
//! darts used only when there is a choice, and suggests a route.
//!
//! Run it with `cargo run -p chalker-darts --example scorer`.

use std::error::Error;

use chalker_darts::{DARTS_PER_VISIT, Entry, Game, Leg, Router};

/// What a player keys in, one slip of the finger included.
const KEYED: [u32; 5] = [100, 179, 140, 29, 32];
/// Their answer when asked how many darts the finish took.
const DARTS_USED: u32 = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::default();
    let router = Router::new(&game, Router::default_skill());
    let mut leg = Leg::new(&game, 301)?;

    for total in KEYED {
        let position = leg.position();
        if game.can_finish(position, DARTS_PER_VISIT) {
            let advice = router.advise(position, DARTS_PER_VISIT)?;
            println!("You require {}: {}", position.score(), advice.best());
        }
        if !game.is_possible_total(total) {
            println!("{total} is not a possible total; key it again");
            continue;
        }
        let entry = match game.fewest_darts(position) {
            Some(fewest) if total == position.score() && fewest < DARTS_PER_VISIT => {
                println!("How many darts, from {fewest} to {DARTS_PER_VISIT}? {DARTS_USED}");
                let darts = DARTS_USED;
                Entry::TotalIn { total, darts }
            }
            _ => Entry::Total(total),
        };
        leg.enter(entry)?;
        println!("{total} scored, {} left", leg.position().score());
    }

    if let Some(average) = leg.average() {
        println!("{} darts, average {average:.2}", leg.darts_thrown());
    }
    Ok(())
}
