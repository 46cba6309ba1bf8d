//! A tier: what earns it, what keeps it and what it gives.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use chalker_table::{DecimalMark, Number};

use super::error::{ProgramError, ProgramProblem};
use crate::Amount;

/// A tier, and the least window total that earns it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tier {
    name: String,
    from: Amount,
    pub(super) keep: Option<Amount>,
    reward: Option<Reward>,
}

impl Tier {
    /// A tier for window totals of `from` and more.
    pub fn new(name: impl Into<String>, from: Amount) -> Self {
        Self {
            name: name.into().trim().to_owned(),
            from,
            keep: None,
            reward: None,
        }
    }

    /// Sets the window total that passes a review, from zero to `from`. There are reviews only
    /// under a [hold](crate::Terms::hold) that ends.
    pub fn with_keep(self, keep: Option<Amount>) -> Self {
        Self { keep, ..self }
    }

    /// Sets what the shop gives back.
    pub fn with_reward(self, reward: Option<Reward>) -> Self {
        Self { reward, ..self }
    }

    /// What the tier is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The least window total that earns it.
    pub fn from(&self) -> Amount {
        self.from
    }

    /// The least window total that passes a review: `from`, unless another is set.
    pub fn keep(&self) -> Amount {
        self.keep.unwrap_or(self.from)
    }

    /// What the shop gives back on a day's net spend, to those who held the tier before it.
    pub fn reward(&self) -> Option<Reward> {
        self.reward
    }
}

/// An exact share of spend, from 0% to 100% with at most four decimals.
///
/// ```
/// let reward: chalker_tiers::Reward = "2.5%".parse()?;
/// assert_eq!((reward.millionths(), reward.to_string()), (25_000, "2.5%".to_owned()));
/// # Ok::<(), chalker_tiers::ProgramError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reward(u32);

impl Reward {
    /// How many millionths of the spend it is.
    pub const fn millionths(self) -> u32 {
        self.0
    }
}

impl FromStr for Reward {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        let millionths = || {
            let percent = text.trim().strip_suffix('%')?.trim();
            // No share has thousands, so a comma is a decimal mark.
            let percent = Number::parse(&percent.replace(',', "."), DecimalMark::Point)?;
            percent.checked_mul(Number::new(10_000, 0))?.to_i64()
        };
        if let Some(millionths @ 0..=1_000_000) = millionths() {
            return Ok(Self(millionths as u32));
        }
        let advice = format!(
            "`{text}` is not a reward; write a percentage from 0% to 100% with at most four \
             decimals, such as reward = \"5%\""
        );
        Err(ProgramProblem::rule("reward", advice).into())
    }
}

impl fmt::Display for Reward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", Number::new(self.0.into(), 4).normalized())
    }
}

pub(super) fn check_tiers(tiers: &[Tier]) -> Result<(), ProgramProblem> {
    if tiers.is_empty() {
        return Err(ProgramProblem::NoTiers);
    }
    let mut names = HashSet::new();
    for (index, tier) in tiers.iter().enumerate() {
        let (name, folded) = (tier.name.clone(), tier.name.to_lowercase());
        if matches!(folded.as_str(), "" | "none" | "?") {
            return Err(ProgramProblem::ReservedName { index, name });
        } else if !names.insert(folded) {
            return Err(ProgramProblem::RepeatedName { index, name });
        } else if tier.from < Amount::ZERO {
            return Err(ProgramProblem::NegativeThreshold { index, name });
        } else if let Some(lower) = tiers[..index]
            .last()
            .filter(|lower| lower.from >= tier.from)
        {
            let lower = lower.name.clone();
            return Err(ProgramProblem::OutOfOrder { index, name, lower });
        } else if !(Amount::ZERO..=tier.from).contains(&tier.keep()) {
            return Err(ProgramProblem::Rule {
                key: "keep",
                tier: Some(index),
                advice: format!(
                    "{name}'s keep must be from 0 to its `from`; write a lower one, or none"
                ),
            });
        }
    }
    Ok(())
}
