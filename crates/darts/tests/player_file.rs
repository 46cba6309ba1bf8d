//! Player files: what was stored opens, and mistakes are located.

use chalker_darts::Skill;
use proptest::prelude::*;

#[test]
fn version_1_files_open() {
    let round = Skill::from_toml(include_str!("fixtures/player-v1-round.toml"));
    assert_eq!(round.unwrap(), Skill::round(28.267).unwrap());
    let oval = Skill::from_toml(include_str!("fixtures/player-v1-oval.toml"));
    assert_eq!(oval.unwrap(), Skill::new(12.5, 20.0, -0.3).unwrap());
}

#[test]
fn typed_files_need_no_version_decimal_point_or_correlation() {
    for (text, x, y) in [
        ("sigma = 15", 15.0, 15.0),
        ("sigma_y=20\r\nsigma_x=12 # mm\r\n", 12.0, 20.0),
    ] {
        assert_eq!(Skill::from_toml(text).ok(), Skill::new(x, y, 0.0).ok());
    }
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (text, start) in [
        ("", "a player file needs either `sigma` alone"),
        ("sigma_x = 12", "line 1: a player file needs"),
        ("sigma = 12\nrho = 0.1", "line 2: a player file needs"),
        ("\nsigma = 0", "line 2: sigma must be from 3 to 150"),
        ("sigma = nan", "line 1: sigma must be"),
        ("sigma_x = 12\nsigma_y = 200", "line 2: sigma must be"),
        ("sigma_x = 2\nsigma_y = 20", "line 1: sigma must be"),
        ("sigma_x=9\nsigma_y=9\nrho=1", "line 3: the correlation"),
        ("sigma_x=9\nsigma_y=9\nrho=0.99", "line 3: this scatter"),
        ("sigmas = 15", "line 1: unknown field `sigmas`"),
        (
            "version = 2\nbias = 1",
            "line 1: the file has format version 2",
        ),
    ] {
        let message = Skill::from_toml(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{text:?}: {message}");
    }
}

proptest! {
    #[test]
    fn what_is_written_comes_back_exactly(x in 8.0..100.0, y in 8.0..100.0, rho in -0.8..0.8) {
        for skill in [Skill::round(x), Skill::new(x, y, rho), Skill::new(x, y, rho * 1e-30)] {
            let skill = skill.unwrap();
            prop_assert_eq!(Skill::from_toml(&skill.to_toml()), Ok(skill));
        }
    }
}
