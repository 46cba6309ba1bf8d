//! The flags that say how well a player throws.

use std::path::{Path, PathBuf};

use anyhow::Result;
use chalker_answers::darts::skill::{
    parse_average, parse_match_average, parse_scoring_average, parse_sigma,
};
use chalker_darts::Skill;
use clap::Args;

use crate::files;

#[derive(Args)]
#[command(next_help_heading = "Skill")]
#[group(multiple = false)]
pub struct SkillArgs {
    /// Your three-dart average in matches, as scoring apps show it
    #[arg(long, value_name = "N", value_parser = parse_match_average, allow_negative_numbers = true)]
    match_average: Option<Skill>,
    /// Your three-dart average over legs of 501 that you play out alone, which is about 5 lower
    #[arg(long, value_name = "N", value_parser = parse_average, allow_negative_numbers = true)]
    average: Option<Skill>,
    /// Your three-dart average while only scoring, which is higher
    #[arg(long, value_name = "N", value_parser = parse_scoring_average, allow_negative_numbers = true)]
    scoring_average: Option<Skill>,
    /// Your scatter in millimetres: round, or across, up and their correlation
    #[arg(long, value_name = "MM|X,Y,RHO", value_parser = parse_sigma, allow_hyphen_values = true)]
    sigma: Option<Skill>,
    /// A player file, as `darts fit --output` writes it
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

impl SkillArgs {
    /// The skill, if a flag gave one.
    pub fn skill(&self) -> Result<Option<Skill>> {
        let typed = [
            self.match_average,
            self.average,
            self.scoring_average,
            self.sigma,
        ];
        typed_or_read(typed, self.player.as_deref())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Opponent's skill (yours by default)")]
#[group(multiple = false)]
pub struct OpponentArgs {
    /// Their three-dart average in matches
    #[arg(long, value_name = "N", value_parser = parse_match_average, allow_negative_numbers = true)]
    opponent_match_average: Option<Skill>,
    /// Their three-dart average over legs of 501 played out alone
    #[arg(long, value_name = "N", value_parser = parse_average, allow_negative_numbers = true)]
    opponent_average: Option<Skill>,
    /// Their three-dart average while only scoring
    #[arg(long, value_name = "N", value_parser = parse_scoring_average, allow_negative_numbers = true)]
    opponent_scoring_average: Option<Skill>,
    /// Their scatter in millimetres
    #[arg(long, value_name = "MM|X,Y,RHO", value_parser = parse_sigma, allow_hyphen_values = true)]
    opponent_sigma: Option<Skill>,
    /// Their player file
    #[arg(long, value_name = "FILE")]
    opponent_player: Option<PathBuf>,
}

impl OpponentArgs {
    /// The opponent's skill, if a flag gave one.
    pub fn skill(&self) -> Result<Option<Skill>> {
        let typed = [
            self.opponent_match_average,
            self.opponent_average,
            self.opponent_scoring_average,
            self.opponent_sigma,
        ];
        typed_or_read(typed, self.opponent_player.as_deref())
    }
}

fn typed_or_read(typed: [Option<Skill>; 4], player: Option<&Path>) -> Result<Option<Skill>> {
    let read = player.map(|path| files::open(path)?.parse(Skill::from_toml));
    Ok(read.transpose()?.or(typed.into_iter().flatten().next()))
}
