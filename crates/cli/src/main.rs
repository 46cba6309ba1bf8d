//! The `chalker` program: arguments, files, the cache, the terminal and the server.

mod cache;
mod clock;
mod completions;
mod darts;
mod duels;
mod files;
mod one_of;
mod serve;
mod table_args;
mod terminal;
mod tiers;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use terminal::Terminal;

/// Checkouts, scoring and aim for x01 darts, and loyalty tiers set by spend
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

fn main() -> ExitCode {
    Terminal::run(|terminal| match Cli::parse().command {
        Command::Darts(command) => command.run(terminal),
        Command::Tiers(command) => command.run(terminal),
        Command::Serve(command) => command.run(terminal),
        Command::Completions(command) => command.run(terminal, Cli::command()),
    })
}
