//! `tiers compare`: two programs side by side.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use chalker_answers::Notes;
use chalker_answers::tiers::compare::Compared;
use chalker_answers::tiers::days::{parse_date, warn_if_old};
use clap::Args;
use jiff::civil::Date;

use super::ledger_args::LedgerArgs;
use super::program_arg::{self, ProgramArg};
use crate::clock;
use crate::terminal::{FormatArg, Terminal};

#[derive(Args)]
#[command(after_help = "Example:
  chalker tiers compare examples/shop/orders.csv --program examples/shop/rolling.toml \\
      --against calendar-year --from 2025-01-01 --on 2025-11-30")]
pub struct Compare {
    /// Purchases as CSV, TSV, aligned text or a workbook; `-` is standard input
    ledger: PathBuf,
    #[command(flatten)]
    program: ProgramArg,
    /// The other program
    #[arg(long, value_name = "NAME|FILE")]
    against: PathBuf,
    /// The day whose tiers are compared; later rows are ignored [default: today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    on: Option<Date>,
    /// Add up spend and rewards from this day; earlier spend still earns tiers
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// Name each customer whose tier changes
    #[arg(long)]
    movers: bool,
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Compare {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let (program, against) = (
            self.program.load()?,
            program_arg::load("--against", &self.against)?.0,
        );
        let on = self.on.unwrap_or_else(|| clock::now().today(&program));
        if let Some(from) = self.from.filter(|&from| from > on) {
            bail!("--from {from} is after --on {on}");
        }
        ensure!(
            against.reads_like(&program)
                || (self.ledger != *"-" && self.ledger.metadata().map_or(true, |it| it.is_file())),
            "the programs differ in unit, time_zone or starts, so the ledger is read twice; \
             give it as a file"
        );
        let read = |program, notes: &mut Notes| {
            self.reading
                .load_with(&self.ledger, program, notes, |options| {
                    (options.until, options.by_day) = (Some(on), true);
                })
        };
        let (purchases, again) = (read(&program, &mut terminal.notes)?, &mut None);
        if self.on.is_none() {
            warn_if_old(&purchases.ledger, on, &mut terminal.notes);
        }
        let ours = purchases.daily()?;
        let theirs = match ours.under(&against) {
            Some(theirs) => theirs,
            None => {
                let mut notes = Notes::default();
                let again = again.insert(read(&against, &mut notes)?);
                let said = &mut terminal.notes.0;
                notes
                    .0
                    .retain(|note| said.iter().all(|old| old.text != note.text));
                said.append(&mut notes.0);
                again.daily()?
            }
        };
        let compared = Compared {
            programs: [&program, &against],
            comparison: ours.compare(&theirs, self.from, on),
            from: self.from,
            on,
            lists_movers: self.movers,
        };
        compared.warn(&mut terminal.notes);
        terminal.write(self.output.format, &compared)
    }
}
