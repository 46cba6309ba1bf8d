//! The `chalker` program: arguments, files and rendering around the libraries.

mod completions;
mod darts;
mod files;
mod output;
mod serve;
mod table_args;
mod tiers;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use output::{Out, Outcome};

/// Exact answers, fast, for x01 darts and for loyalty tiers
#[derive(Parser)]
#[command(name = "chalker", version, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  chalker darts checkout 121\n  chalker darts aim 501 --average 45\n  \
    chalker tiers bounds BSG --program baekjoon\n  chalker serve"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count and plan x01 checkouts, referee a leg, and find where to aim
    #[command(subcommand)]
    #[command(after_help = "Examples:\n  chalker darts count --below 100\n  \
        chalker darts checkout 121\n  chalker darts aim 501 --average 45")]
    Darts(darts::Command),
    /// Replay, forecast, bound and plan spend under a loyalty program
    #[command(subcommand)]
    #[command(
        after_help = "Examples:\n  chalker tiers status orders.csv --program club.toml\n  \
        chalker tiers bounds BSG --program baekjoon"
    )]
    Tiers(tiers::Command),
    Serve(serve::Serve),
    Completions(completions::Completions),
}

fn run(command: Command) -> anyhow::Result<Outcome> {
    let mut out: Out = BufWriter::with_capacity(1 << 16, io::stdout());
    let outcome = match command {
        Command::Darts(command) => command.run(&mut out)?,
        Command::Tiers(command) => command.run(&mut out)?,
        Command::Serve(command) => command.run(&mut out)?,
        Command::Completions(command) => command.run(&mut out, Cli::command())?,
    };
    out.flush()?;
    Ok(outcome)
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(Outcome::Answered) => ExitCode::SUCCESS,
        Ok(Outcome::NoSolution) => ExitCode::from(1),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::report(&error);
            ExitCode::from(2)
        }
    }
}
