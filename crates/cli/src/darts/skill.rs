//! The flags that say how well a player throws.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chalker_darts::{Averages, Router, Skill};
use clap::Args;

use crate::files;
use crate::output::note;

/// Reads `MM`, or `X,Y,RHO`.
pub fn parse_sigma(text: &str) -> Result<Skill, String> {
    let number = |text: &str| text.trim().trim_end_matches("mm").trim_end().parse::<f64>();
    let numbers: Result<Vec<f64>, _> = text.split(',').map(number).collect();
    match numbers.as_deref() {
        Ok(&[sigma]) => Skill::round(sigma),
        Ok(&[x, y, rho]) => Skill::new(x, y, rho),
        _ => {
            let wanted = "give millimetres such as 15 or 12.5, or X,Y,RHO such as 12,20,0.3";
            return Err(wanted.to_owned());
        }
    }
    .map_err(|error| error.to_string())
}

pub fn parse_average(text: &str) -> Result<Skill, String> {
    Skill::from_average(parse_points(text)?).map_err(|error| error.to_string())
}

fn parse_scoring_average(text: &str) -> Result<Skill, String> {
    Skill::from_scoring_average(parse_points(text)?).map_err(|error| error.to_string())
}

/// No average reaches a thousand, so a comma is a decimal mark.
fn parse_points(text: &str) -> Result<f64, String> {
    let points = text.trim().replace(',', ".").parse();
    points.map_err(|_| "give points for three darts, such as 45 or 52.5".to_owned())
}

#[derive(Args)]
#[command(next_help_heading = "Skill")]
#[group(multiple = false)]
pub struct SkillArgs {
    /// Your three-dart average over whole legs of 501, as scoring apps show it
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
        let typed = [self.average, self.scoring_average, self.sigma];
        typed_or_read(typed, self.player.as_deref())
    }

    /// The skill, or else the default with a note: where to aim depends much on it.
    pub fn skill_or_default(&self) -> Result<Skill> {
        Ok(self.skill()?.unwrap_or_else(|| {
            let skill = Router::default_skill();
            note(format!(
                "this is for {skill}, a very strong player; give your own skill, such as --average 45"
            ));
            skill
        }))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Opponent's skill (yours by default)")]
#[group(multiple = false)]
pub struct OpponentArgs {
    /// Their three-dart average over whole legs of 501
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
            self.opponent_average,
            self.opponent_scoring_average,
            self.opponent_sigma,
        ];
        typed_or_read(typed, self.opponent_player.as_deref())
    }
}

fn typed_or_read(typed: [Option<Skill>; 3], player: Option<&Path>) -> Result<Option<Skill>> {
    let Some(path) = player else {
        return Ok(typed.into_iter().flatten().next());
    };
    let skill = Skill::from_toml(&files::read_text(path, 1)?).with_context(|| files::name(path))?;
    Ok(Some(skill))
}

/// Such as "sigma 15 mm (average 55.3, scoring average 65.3)".
pub fn skill_in_words(skill: Skill, averages: Averages) -> String {
    let Averages { leg, scoring, .. } = averages;
    format!("{skill} (average {leg:.1}, scoring average {scoring:.1})")
}

/// `sigma` is null unless the scatter is round.
pub fn skill_json(skill: Skill) -> serde_json::Value {
    serde_json::json!({
        "sigma": skill.is_round().then(|| skill.sigma()),
        "sigma_x": skill.sigma_x(),
        "sigma_y": skill.sigma_y(),
        "rho": skill.rho(),
    })
}
