//! `darts count` and `darts list`.

use std::io::Write;

use anyhow::{Error, Result, anyhow};
use chalker_darts::{Checkouts, Count as Ways, Game, TooManyCheckouts};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::rules::RulesArgs;
use super::words::{darts_in_words, spaced};
use crate::output::{
    Align, Columns, CsvRows, Format, FormatArg, Out, Outcome, Streamed, note, write_json,
};

fn too_large(error: TooManyCheckouts) -> Error {
    anyhow!("{error}; ask for fewer --darts or lower scores")
}

fn parse_darts(text: &str) -> Result<u32, &'static str> {
    let darts = text.trim().parse().ok().filter(|&darts| darts > 0);
    darts.ok_or("give a whole number of darts, 1 or more")
}

#[derive(Args)]
struct Convention {
    /// The most darts in a checkout
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse_darts)]
    darts: u32,
    /// Take only checkouts that use all the darts
    #[arg(long)]
    exactly: bool,
    /// Tell every order of the darts apart, as OEIS A338551 does. Otherwise, as in Project Euler
    /// 109, only the last dart has a place: S1 T1 D1 and T1 S1 D1 are one checkout, while D1 D2 and
    /// D2 D1 are two
    #[arg(long)]
    ordered: bool,
}

impl Convention {
    fn checkouts<'a>(&self, game: &'a Game) -> Checkouts<'a> {
        Checkouts::new(game, self.darts)
            .exactly(self.exactly)
            .ordered(self.ordered)
    }
}

/// Scores from `low`, to `high` if there is one.
#[derive(Clone, Copy)]
struct Scores {
    low: u32,
    high: Option<u32>,
}

fn parse_scores(text: &str) -> Result<Scores, String> {
    let number = |text: &str| {
        let wanted = "give a whole score such as 170, or a range such as 2..100";
        text.trim().parse::<u32>().map_err(|_| wanted.to_owned())
    };
    let ends = ["..=", "..", "-"]
        .into_iter()
        .find_map(|dots| text.split_once(dots));
    let (low, high) = match ends.filter(|_| !text.starts_with('-')) {
        None => (number(text)?, Some(number(text)?)),
        Some(("", high)) => (1, Some(number(high)?)),
        Some((low, "")) => (number(low)?, None),
        Some((low, high)) => (number(low)?, Some(number(high)?)),
    };
    match high {
        Some(high) if high < low => Err(format!("put the lower score first: {high}..{low}")),
        _ => Ok(Scores { low, high }),
    }
}

/// Count the ways to check out
///
/// A checkout is up to three darts that total the score, the last one a double. The bullseye is a
/// double and the outer bull a single. Misses are not part of a checkout.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts count --below 100\n  \
    chalker darts count 160..170 --by-score\n  \
    chalker darts count 501 --darts 9 --ordered")]
pub struct Count {
    /// One score, or an inclusive range [default: every score]
    #[arg(value_name = "SCORE|A..B", value_parser = parse_scores, allow_negative_numbers = true)]
    scores: Option<Scores>,
    /// Every score less than N
    #[arg(long, value_name = "N", conflicts_with = "scores")]
    below: Option<u32>,
    /// Print the count of each score
    #[arg(long)]
    by_score: bool,
    #[command(flatten)]
    convention: Convention,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Count {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let game = self.rules.game()?;
        let checkouts = self.convention.checkouts(&game);
        let Scores { low, high } = self.scores.unwrap_or(Scores {
            low: 1,
            high: self.below.map(|below| below.saturating_sub(1)),
        });
        let scores = low..=high.unwrap_or(checkouts.highest_score());
        let counts = checkouts
            .count_by_score(scores.clone())
            .map_err(too_large)?;
        let total = counts
            .iter()
            .map(|(_, ways)| ways)
            .sum::<Ways>()
            .to_string();
        if self.by_score {
            let counts = counts.iter().map(|(_, ways)| ways.to_string());
            let rows = scores.zip(counts.chain(std::iter::repeat("0".to_owned())));
            write_table(out, self.output.format, rows, &total)?;
        } else {
            match self.output.format {
                Format::Text => writeln!(out, "{total}")?,
                Format::Json => write_json(out, &json!({ "count": total }))?,
                Format::Csv => writeln!(out, "count\n{total}")?,
            }
        }
        Ok(Outcome::Answered)
    }
}

fn write_table(
    out: &mut Out,
    format: Format,
    mut counts: impl Iterator<Item = (u32, String)>,
    total: &str,
) -> std::io::Result<()> {
    #[derive(Serialize)]
    struct Table<'a, R> {
        count: &'a str,
        rows: R,
    }

    match format {
        Format::Text => {
            let mut table = Columns::new(out, &[("Score", Align::Right), ("Count", Align::Right)]);
            counts.try_for_each(|(score, ways)| table.row([score.to_string(), ways]))?;
            table.row(["Total", total])?;
            table.finish()
        }
        Format::Json => {
            let rows = counts.map(|(score, ways)| json!({ "score": score, "count": ways }));
            let rows = Streamed::new(rows);
            write_json(out, &Table { count: total, rows })
        }
        Format::Csv => {
            let mut rows = CsvRows::new(out, &["score", "count"])?;
            counts.try_for_each(|(score, ways)| rows.row([score.to_string(), ways]))?;
            rows.finish()
        }
    }
}

/// List every way to check out a score
///
/// These are the checkouts that `darts count` counts, the fewest darts first. They are written as
/// they are found, so the first come at once however many there are.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts list 6\n  \
    chalker darts list 501 --darts 9 --ordered | head")]
pub struct List {
    /// The score to check out
    #[arg(allow_negative_numbers = true)]
    score: u32,
    #[command(flatten)]
    convention: Convention,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl List {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        #[derive(Serialize)]
        struct Listing<C> {
            checkouts: C,
        }

        let game = self.rules.game()?;
        let checkouts = self.convention.checkouts(&game).list(self.score);
        let mut checkouts = checkouts.map_err(too_large)?.peekable();
        if checkouts.peek().is_none() {
            let Convention { darts, exactly, .. } = self.convention;
            let how_many = if exactly { "exactly" } else { "at most" };
            let (score, darts) = (self.score, darts_in_words(darts));
            note(format!(
                "{score} has no checkout of {how_many} {darts} ({game})"
            ));
        }
        match self.output.format {
            Format::Json => {
                let checkouts = Streamed::new(checkouts);
                write_json(out, &Listing { checkouts })?;
            }
            format => {
                if format == Format::Csv {
                    writeln!(out, "darts")?;
                }
                checkouts.try_for_each(|darts| writeln!(out, "{}", spaced(&darts)))?;
            }
        }
        Ok(Outcome::Answered)
    }
}
