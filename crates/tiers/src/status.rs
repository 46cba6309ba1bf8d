//! Where a customer stands on a day, and when that ends.

use jiff::civil::Date;

use crate::{Account, Amount, Tier, Unit, long_date};

/// Where a customer stands on a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status<'a> {
    /// The day.
    pub on: Date,
    /// The spend in the window.
    pub window_total: Amount,
    /// The tier that this earns.
    pub tier: Option<&'a Tier>,
    /// The tier above, unless this is the highest.
    pub next: Option<NextTier<'a>>,
    /// The coming drop. There is none from no tier, nor from a tier that starts at zero.
    pub drop: Option<TierDrop<'a>>,
    unit: Unit,
}

/// The tier above the one that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextTier<'a> {
    /// The tier.
    pub tier: &'a Tier,
    /// The spend that would earn it now.
    pub short_by: Amount,
}

/// The first fall to a lower tier, with no more spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TierDrop<'a> {
    /// The first day in the lower tier.
    pub on: Date,
    /// The lower tier, if any.
    pub to: Option<&'a Tier>,
    /// The further spend, within that day's window, that would keep the tier on that day.
    pub to_keep: Amount,
    /// The first day of that window. Earlier spend does not count towards `to_keep`.
    pub window_starts: Date,
}

impl<'a> Account<'a> {
    /// Where the customer stands on a day. Later periods are ignored. To ignore the rest of the
    /// day's own period too, read the ledger [`until`](crate::LedgerOptions::until) that day.
    pub fn status(&self, on: Date) -> Status<'a> {
        let program = self.ledger.program();
        let now = program.calendar().period_of(on);
        let mut totals = self.up_to(now).window_totals().peekable();
        let so_far = std::iter::from_fn(|| totals.next_if(|&(period, _)| period <= now));
        let window_total = so_far.last().map_or(Amount::ZERO, |(_, total)| total);
        let (level, tier) = (
            program.level_for(window_total),
            program.tier_for(window_total),
        );
        // The ledger has checked that this cannot overflow.
        let short_of =
            |tier: &Tier, total: Amount| Amount::from_units(tier.from().units() - total.units());

        let next = program.tiers().get(level).map(|tier| NextTier {
            tier,
            short_by: short_of(tier, window_total),
        });
        let lower = totals.find(|&(_, total)| program.level_for(total) < level);
        let drop = lower.and_then(|(period, total)| {
            Some(TierDrop {
                on: program.calendar().checked_first_day(period)?,
                to: program.tier_for(total),
                to_keep: short_of(tier?, total),
                window_starts: program.calendar().first_day(program.window_start(period)),
            })
        });
        Status {
            on,
            window_total,
            tier,
            next,
            drop,
            unit: program.unit(),
        }
    }
}

impl Status<'_> {
    /// The status in words, a sentence for each line.
    pub fn sentences(&self) -> Vec<String> {
        let money = |amount| self.unit.grouped(amount);
        let name = |tier: Option<&Tier>| tier.map_or("no tier", Tier::name).to_owned();
        let tier = name(self.tier);
        let mut lines = vec![format!(
            "On {}: {tier}, with a window total of {}.",
            long_date(self.on),
            money(self.window_total)
        )];
        lines.push(match self.next {
            Some(next) => format!(
                "{} more reaches {}.",
                money(next.short_by),
                next.tier.name()
            ),
            None => "That is the highest tier.".to_owned(),
        });
        if let Some(drop) = self.drop {
            lines.push(format!(
                "With no more spend, {tier} drops to {} on {}.",
                name(drop.to),
                long_date(drop.on)
            ));
            let when = match drop.window_starts > self.on {
                true => format!(", spent on or after {},", long_date(drop.window_starts)),
                false => String::new(),
            };
            lines.push(format!(
                "{} more{when} keeps {tier} on that day.",
                money(drop.to_keep)
            ));
        }
        lines
    }
}
