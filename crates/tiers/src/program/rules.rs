//! The rules of a loyalty program.

use std::collections::HashSet;

use jiff::tz::TimeZone;

use super::error::{ProgramError, ProgramProblem};
use crate::{Amount, Calendar, Period, Unit};

const MAX_WINDOW: usize = 1_000_000;

/// A tier, and the least window total that earns it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tier {
    name: String,
    from: Amount,
}

impl Tier {
    /// A tier for window totals of `from` and more.
    pub fn new(name: impl Into<String>, from: Amount) -> Self {
        let name = name.into().trim().to_owned();
        Self { name, from }
    }

    /// What the tier is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The least window total that earns it.
    pub fn from(&self) -> Amount {
        self.from
    }
}

/// A loyalty program: tiers earned by the spend in a rolling window of periods.
///
/// ```
/// use chalker_tiers::{Amount, Calendar, Program, Tier};
///
/// let money = Amount::from_units;
/// let tiers = vec![Tier::new("Silver", money(300)), Tier::new("Gold", money(600))];
/// let program = Program::new("Coffee club", Calendar::Months, 3, tiers)?;
/// assert_eq!(program.tier_for(money(599)).map(Tier::name), Some("Silver"));
/// assert_eq!(program.tier_for(money(299)), None);
/// # Ok::<(), chalker_tiers::ProgramError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: String,
    calendar: Calendar,
    time_zone: Option<TimeZone>,
    window: usize,
    unit: Unit,
    cap: Option<Amount>,
    tiers: Vec<Tier>,
}

impl Program {
    /// A program with a unit of 1, no cap and no time zone. `window` counts the current period,
    /// and `tiers` go from lowest to highest.
    pub fn new(
        name: impl Into<String>,
        calendar: Calendar,
        window: usize,
        tiers: Vec<Tier>,
    ) -> Result<Self, ProgramError> {
        if !(1..=MAX_WINDOW).contains(&window) {
            return Err(ProgramProblem::Window.into());
        }
        check_tiers(&tiers)?;
        Ok(Self {
            name: name.into(),
            calendar,
            time_zone: None,
            window,
            unit: Unit::ONE,
            cap: None,
            tiers,
        })
    }

    /// Says what one unit of the program's amounts is worth. It does not convert them.
    pub fn with_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// Sets or removes the most that can be spent in one period, which cannot be negative.
    pub fn with_cap(self, cap: Option<Amount>) -> Result<Self, ProgramError> {
        if cap.is_some_and(|cap| cap < Amount::ZERO) {
            return Err(ProgramProblem::NegativeCap.into());
        }
        Ok(Self { cap, ..self })
    }

    /// The program under a member's own cap, which [cannot lift](ProgramProblem::CapLifted) its cap.
    pub fn lower_cap(&self, cap: Amount) -> Result<Self, ProgramError> {
        match self.cap.filter(|&own| own < cap) {
            Some(own) => Err(ProgramProblem::CapLifted(self.unit.grouped(own)).into()),
            None => self.clone().with_cap(Some(cap)),
        }
    }

    /// Sets the time zone in which periods begin.
    pub fn with_time_zone(self, time_zone: TimeZone) -> Self {
        let time_zone = Some(time_zone);
        Self { time_zone, ..self }
    }

    /// What the program is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its periods.
    pub fn calendar(&self) -> Calendar {
        self.calendar
    }

    /// The zone for "today" and for timestamps with an offset. Without one they are read as written.
    pub fn time_zone(&self) -> Option<&TimeZone> {
        self.time_zone.as_ref()
    }

    /// How many periods count towards a tier, the current one included: 1 to 1,000,000.
    pub fn window(&self) -> usize {
        self.window
    }

    /// The first period of the window that ends with `last`.
    pub(crate) fn window_start(&self, last: Period) -> Period {
        last.plus(1 - self.window as i64)
    }

    /// The smallest amount.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The most that can be spent in one period. It limits bounds and plans, never a ledger.
    pub fn cap(&self) -> Option<Amount> {
        self.cap
    }

    /// One tier or more, lowest first. Their thresholds rise, and none is negative.
    pub fn tiers(&self) -> &[Tier] {
        &self.tiers
    }

    /// How many tiers a window total reaches: 0 for no tier, and otherwise the place of its tier
    /// counting from 1. A negative total earns what zero earns.
    #[inline]
    pub fn level_for(&self, window_total: Amount) -> usize {
        let total = window_total.max(Amount::ZERO);
        self.tiers.partition_point(|tier| tier.from <= total)
    }

    /// The tier that a window total earns.
    pub fn tier_for(&self, window_total: Amount) -> Option<&Tier> {
        self.tiers[..self.level_for(window_total)].last()
    }

    /// The level, as [`level_for`](Self::level_for) counts, of the tier with this name in any case.
    pub fn level_named(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        let same = |tier: &Tier| tier.name.to_lowercase() == name;
        self.tiers.iter().position(same).map(|index| index + 1)
    }

    /// As [`level_named`](Self::level_named), with an error that lists the tiers.
    pub fn level_of(&self, name: &str) -> Result<usize, ProgramError> {
        let names = || self.tiers.iter().map(|tier| tier.name.clone()).collect();
        let unknown = || ProgramProblem::NoSuchTier(name.to_owned(), names()).into();
        self.level_named(name).ok_or_else(unknown)
    }
}

fn check_tiers(tiers: &[Tier]) -> Result<(), ProgramProblem> {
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
        }
    }
    Ok(())
}
