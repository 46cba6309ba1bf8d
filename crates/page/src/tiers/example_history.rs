//! The history that an empty box suggests.

use chalker_answers::tiers::columns::tier_name;
use chalker_tiers::{Amount, Applies, Program};

/// A slow climb from where a newcomer starts, which no hold or delay rules out.
pub fn of(program: &Program) -> String {
    let start = match program.terms().applies {
        Applies::NextPeriod => 0,
        _ => program.level_for(Amount::ZERO),
    };
    let name = |rise: usize| tier_name(program.tier_at((start + rise).min(program.tiers().len())));
    [name(0), name(1), "?", name(2)].join(", ")
}
