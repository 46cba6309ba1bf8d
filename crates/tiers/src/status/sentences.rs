//! A status in words.

use jiff::civil::Date;

use super::answer::{Status, TierDrop};
use crate::words::during;
use crate::{Amount, Length, Tier, long_date};

fn name(tier: Option<&Tier>) -> &str {
    tier.map_or("no tier", Tier::name)
}

fn short_date(day: Date) -> String {
    day.strftime("%-d %b %Y").to_string()
}

impl Status<'_> {
    /// The status in words, a sentence or two for each line.
    pub fn sentences(&self) -> Vec<String> {
        let (tier, terms) = (name(self.tier), self.program.terms());
        let (on, total) = (long_date(self.on), self.money(self.window_total));
        let mut lines = vec![format!("On {on}: {tier}, with a window total of {total}.")];
        if let Some(rise) = self.rise {
            let (earned, on) = (rise.to.name(), short_date(rise.on));
            lines.push(format!("{earned} is earned, and starts on {on}."));
        }
        lines.extend(self.way_up());
        let follows_window = terms.hold.is_none() && terms.delay() == 0 && terms.grace.is_none();
        match self.drop {
            Some(drop) if follows_window => lines.extend(self.window_drop(drop)),
            Some(drop) => lines.extend(self.term_end(drop)),
            None if self.tier.is_some() && self.is_for_life() => {
                lines.push(format!("{tier} does not run out."));
            }
            None => {}
        }
        lines
    }

    fn money(&self, amount: Amount) -> String {
        self.program.unit().grouped(amount)
    }

    fn is_for_life(&self) -> bool {
        self.program.terms().hold.is_some() || self.program.window_length() == Length::Unlimited
    }

    fn way_up(&self) -> Option<String> {
        let Some(next) = self.next else {
            return Some("That is the highest tier.".to_owned());
        };
        let calendar = self.program.calendar();
        let (short_by, tier) = (self.money(next.short_by), next.tier.name());
        let now = calendar.period_of(self.on);
        let counts = self.program.first_counted_day(now);
        if counts > self.on {
            let starts = short_date(counts);
            return Some(format!(
                "The program starts on {starts}. From then, {short_by} reaches {tier}."
            ));
        } else if self.program.terms().delay() == 0 {
            return Some(format!("{short_by} more reaches {tier}."));
        }
        let (by, from) = (calendar.last_day(now), calendar.first_day(now.plus(1)));
        let (by, from) = (short_date(by), short_date(from));
        let purchase = match next.short_by {
            Amount::ZERO => "Any purchase".to_owned(),
            _ => format!("{short_by} more"),
        };
        (self.rise.is_none()).then(|| format!("{purchase} by {by} earns {tier} from {from}."))
    }

    /// For a tier that lasts as long as the window total does.
    fn window_drop(&self, drop: TierDrop) -> [String; 2] {
        let (tier, on) = (name(self.tier), long_date(drop.on));
        let when = match drop.keep_days.filter(|&(first, _)| first > self.on) {
            Some((first, _)) => format!(", spent on or after {},", long_date(first)),
            None => String::new(),
        };
        [
            format!(
                "With no more spend, {tier} drops to {} on {on}.",
                name(drop.to)
            ),
            format!(
                "{} more{when} keeps {tier} on that day.",
                self.money(drop.to_keep)
            ),
        ]
    }

    /// For a tier that is held until a date.
    fn term_end(&self, drop: TierDrop) -> [String; 2] {
        let (tier, last_day) = (name(self.tier), drop.on.yesterday().unwrap_or(drop.on));
        let (until, on, lower) = (short_date(last_day), short_date(drop.on), name(drop.to));
        let Some((first, last)) = drop.keep_days else {
            return [
                format!("{tier} until {until}. It is too late to keep it."),
                format!("From {on}: {lower}."),
            ];
        };
        let calendar = self.program.calendar();
        let period = calendar.period_of(first);
        let when = if (first, last) == (calendar.first_day(period), calendar.last_day(period)) {
            during(calendar, period, period)
        } else if first == self.on {
            format!("more by {}", short_date(last))
        } else if first == last {
            format!("on {}", short_date(last))
        } else {
            format!("between {} and {}", short_date(first), short_date(last))
        };
        let to_keep = self.money(drop.to_keep);
        [
            format!("{tier} until {until}. To keep it, spend {to_keep} {when}."),
            format!("With no more spend, it drops to {lower} on {on}."),
        ]
    }
}
