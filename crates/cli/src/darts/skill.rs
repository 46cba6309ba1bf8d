//! The flags that say how well a player throws.

use anyhow::Result;
use chalker_darts::Skill;
use clap::Args;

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

#[derive(Args)]
#[command(next_help_heading = "Skill")]
#[group(multiple = false)]
pub struct SkillArgs {
    /// Your scatter in millimetres: round, or across, up and their correlation
    #[arg(long, value_name = "MM|X,Y,RHO", value_parser = parse_sigma, allow_hyphen_values = true)]
    sigma: Option<Skill>,
}

impl SkillArgs {
    /// The skill, if a flag gave one.
    pub fn skill(&self) -> Result<Option<Skill>> {
        Ok(self.sigma)
    }
}
