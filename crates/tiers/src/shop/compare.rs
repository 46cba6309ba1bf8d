//! What a program gives and costs, alone and beside another.

use jiff::civil::Date;

use super::daily::{Daily, day_number, periods};
use super::walk::Walk;
use crate::ledger::customer_id;
use crate::{Account, Amount, Program, Tier, parallel};

const MILLION: i128 = 1_000_000;

/// Who holds each tier on a day, and what their rewards have cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<'a> {
    /// Each day's net spend at the [reward](Tier::reward) of the tier held before that day's
    /// purchases. The exact sum is rounded once, halves away from zero.
    pub reward_cost: Amount,
    /// No tier first, then each tier from the lowest.
    pub tiers: Vec<TierOutcome<'a>>,
}

/// One tier's part of an [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TierOutcome<'a> {
    /// The tier.
    pub tier: Option<&'a Tier>,
    /// Those who hold it on the day.
    pub customers: u64,
    /// Their net spend, at whatever tier it was made.
    pub spend: Amount,
    /// The net spend of anyone while they held this tier.
    pub spend_at_tier: Amount,
    /// The reward on that, rounded.
    pub reward_cost: Amount,
}

/// Two programs on the same purchases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison<'a> {
    /// Each program's outcome.
    pub outcomes: [Outcome<'a>; 2],
    /// Each pair of tiers that some customers hold, those who stay included, from the lowest.
    pub moves: Vec<Move<'a>>,
}

/// The customers who hold one tier under the first program, and one under the second.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move<'a> {
    /// The tier under the first.
    pub from: Option<&'a Tier>,
    /// The tier under the second.
    pub to: Option<&'a Tier>,
    /// Their ids, in order.
    pub customers: Vec<&'a str>,
}

/// The units and customers of one level.
#[derive(Clone, Copy, Default)]
struct Sums {
    customers: u64,
    spend: i64,
    spend_at_tier: i64,
}

impl<'a> Daily<'a> {
    /// The tiers at the end of `on`, with the spend and its cost from `from` to that day. Earlier
    /// spend still earns tiers. A customer counts from their first row on.
    pub fn outcome(&self, from: Option<Date>, on: Date) -> Outcome<'a> {
        let shares = self.ledger.share_out(|accounts| {
            let mut sums = self.no_sums();
            for account in accounts.filter(|account| has_bought(account, on)) {
                self.add(&mut sums, Some(&account), from, on);
            }
            sums
        });
        outcome(self.program, shares.iter())
    }

    /// Both [outcomes](Self::outcome), and who moves where. A customer who counts under one
    /// program counts under both. `other` is this ledger [`under`](Self::under) the other program,
    /// or the same file read again.
    pub fn compare(&self, other: &Self, from: Option<Date>, on: Date) -> Comparison<'a> {
        let is_shared = std::ptr::eq(self.ledger, other.ledger);
        let find = |side: &Self, account: &Account<'a>| {
            let found = side.ledger.account(account.id()).ok();
            found.filter(|found| has_bought(found, on))
        };
        let tally = |pairs: &mut dyn Iterator<Item = [Option<Account<'a>>; 2]>| {
            let (mut sums, mut holders) = ([self.no_sums(), other.no_sums()], Vec::new());
            for [ours, theirs] in pairs {
                let before = self.add(&mut sums[0], ours.as_ref(), from, on);
                let after = other.add(&mut sums[1], theirs.as_ref(), from, on);
                let id = ours.or(theirs).and_then(|account| account.id());
                holders.push(((before, after), id.unwrap_or_default()));
            }
            (sums, holders)
        };
        let mut shares = self.ledger.share_out(|accounts| {
            let ours = accounts.filter(|account| has_bought(account, on));
            tally(&mut ours.map(|ours| match is_shared {
                true => [Some(ours); 2],
                false => [Some(ours), find(other, &ours)],
            }))
        });
        if !is_shared {
            shares.extend(other.ledger.share_out(|accounts| {
                let is_new = |one: &Account<'a>| has_bought(one, on) && find(self, one).is_none();
                tally(&mut accounts.filter(is_new).map(|theirs| [None, Some(theirs)]))
            }));
        }

        let (sums, holders): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        let mut holders = holders.concat();
        parallel::sort_by_key(&mut holders, |&(pair, id)| {
            (pair, customer_id::sort_key(id))
        });
        let moves = holders.chunk_by(|a, b| a.0 == b.0).map(|group| Move {
            from: self.program.tier_at(group[0].0.0),
            to: other.program.tier_at(group[0].0.1),
            customers: group.iter().map(|&(_, id)| id).collect(),
        });
        Comparison {
            outcomes: [
                outcome(self.program, sums.iter().map(|sums| &sums[0])),
                outcome(other.program, sums.iter().map(|sums| &sums[1])),
            ],
            moves: moves.collect(),
        }
    }

    fn no_sums(&self) -> Vec<Sums> {
        vec![Sums::default(); self.program.tiers().len() + 1]
    }

    /// Adds a customer, and gives their level. The ledger has checked that no sum can overflow.
    fn add(
        &self,
        sums: &mut [Sums],
        account: Option<&Account>,
        from: Option<Date>,
        on: Date,
    ) -> usize {
        let days = account.map_or(Vec::new(), |account| self.days(account, on));
        let first = from.map(day_number);
        let (mut walk, mut closed, mut spend) = (Walk::new(self.program, &days), 0, 0);
        for own in periods(&days) {
            let (opening, mut so_far) = (walk.open(own[0].place.period, closed), 0);
            for day in own {
                if first <= Some(day.number) {
                    let held = match day.number == days[0].number {
                        true => 0,
                        false => opening.level(so_far, day.place.in_grace),
                    };
                    sums[held].spend_at_tier += day.amount.units();
                    spend += day.amount.units();
                }
                so_far += day.amount.units();
            }
            closed += 1;
        }
        let level = walk.after(closed).level_on(on);
        sums[level].customers += 1;
        sums[level].spend += spend;
        level
    }
}

pub(super) fn has_bought(account: &Account, on: Date) -> bool {
    (account.kept().next()).is_some_and(|(first, _)| first <= day_number(on))
}

fn outcome<'a, 's>(
    program: &'a Program,
    shares: impl Iterator<Item = &'s Vec<Sums>> + Clone,
) -> Outcome<'a> {
    let rounded = |millionths: i128| {
        Amount::from_units(((millionths + millionths.signum() * MILLION / 2) / MILLION) as i64)
    };
    let mut all_millionths = 0;
    let tiers = (0..=program.tiers().len()).map(|level| {
        let (tier, sums) = (program.tier_at(level), shares.clone().map(|own| own[level]));
        let spend_at_tier: i64 = sums.clone().map(|sums| sums.spend_at_tier).sum();
        let rate = tier.and_then(Tier::reward).map_or(0, |it| it.millionths());
        let millionths = i128::from(spend_at_tier) * i128::from(rate);
        all_millionths += millionths;
        TierOutcome {
            tier,
            customers: sums.clone().map(|sums| sums.customers).sum(),
            spend: Amount::from_units(sums.map(|sums| sums.spend).sum()),
            spend_at_tier: Amount::from_units(spend_at_tier),
            reward_cost: rounded(millionths),
        }
    });
    let tiers = tiers.collect();
    Outcome {
        reward_cost: rounded(all_millionths),
        tiers,
    }
}
