//! Axes for amounts by period.
//!
//! Marks are placed in percentages and the SVG has no `viewBox`, so a plot fills any width while
//! its text keeps its size.

use chalker_tiers::Amount;
use maud::{Markup, html};

/// The room above the highest amount, as a share of the range.
const HEADROOM: f64 = 0.18;
/// The least height between two labelled levels, in percent.
const LABEL_GAP: f64 = 7.0;

pub struct Axes {
    periods: usize,
    bottom: f64,
    top: f64,
}

impl Axes {
    /// Axes that hold zero and all of `amounts`.
    pub fn new(periods: usize, amounts: impl IntoIterator<Item = Amount>) -> Self {
        let widen =
            |(low, high): (i64, i64), one: Amount| (low.min(one.units()), high.max(one.units()));
        let (low, high) = amounts.into_iter().fold((0, 1), widen);
        let (bottom, high) = (low as f64, high as f64);
        Self {
            periods: periods.max(1),
            bottom,
            top: high + HEADROOM * (high - bottom),
        }
    }

    /// How far across a period begins, counted from 0, in percent.
    pub fn x(&self, period: f64) -> f64 {
        100.0 * period / self.periods as f64
    }

    /// How far down an amount is, in percent.
    pub fn y(&self, amount: Amount) -> f64 {
        100.0 * (self.top - amount.units() as f64) / (self.top - self.bottom)
    }

    /// A line that stays at each amount for its period, from the period `first`.
    pub fn steps(&self, class: &str, first: usize, amounts: &[Amount]) -> Markup {
        let mut path = String::new();
        for (period, &amount) in (first..).zip(amounts) {
            let (y, end) = (self.y(amount), self.x(period as f64 + 1.0));
            path += &match period == first {
                true => format!("M{:.2} {y:.2}H{end:.2}", self.x(first as f64)),
                false => format!("V{y:.2}H{end:.2}"),
            };
        }
        html! {
            svg viewBox="0 0 100 100" preserveAspectRatio="none" { path class=(class) d=(path) {} }
        }
    }

    /// Rules across the plot, from the lowest, labelled at `x` percent where there is room.
    pub fn levels(&self, x: f64, levels: impl IntoIterator<Item = (Amount, String)>) -> Markup {
        let mut last = f64::INFINITY;
        let mut has_room = |y: f64| (last - y >= LABEL_GAP).then(|| last = y).is_some();
        let heights = levels
            .into_iter()
            .map(|(amount, label)| (self.y(amount), label));
        html! {
            @for (y, label) in heights.filter(|&(y, _)| y >= LABEL_GAP) {
                line.level x1="0" x2="100%" y1=(percent(y)) y2=(percent(y)) {}
                @if has_room(y) { text x=(percent(x)) y=(percent(y)) dy="-7" text-anchor=(anchor(x)) { (label) } }
            }
        }
    }

    /// The whole figure. `ticks` are places across in percent, with their labels.
    pub fn figure(
        &self,
        title: &str,
        marks: Markup,
        ticks: &[(f64, String)],
        key: Markup,
    ) -> Markup {
        let zero = percent(self.y(Amount::ZERO));
        html! {
            figure.plot {
                figcaption { (title) }
                svg role="img" aria-label=(title) {
                    line.axis x1="0" x2="100%" y1=(zero) y2=(zero) {}
                    (marks)
                    @for (x, label) in ticks {
                        line.axis x1=(percent(*x)) x2=(percent(*x)) y1="100%" y2="102%" {}
                        text x=(percent(*x)) y="100%" dy="21" text-anchor=(anchor(*x)) { (label) }
                    }
                }
                p.key { (key) }
            }
        }
    }
}

pub fn percent(share: f64) -> String {
    format!("{share:.2}%")
}

/// The end of a label that keeps it inside the plot at `x` percent.
fn anchor(x: f64) -> &'static str {
    match x {
        ..0.01 => "start",
        99.99.. => "end",
        _ => "middle",
    }
}
