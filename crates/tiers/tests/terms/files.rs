//! The keys of a program file that say when a tier starts and ends.

use chalker_tiers::{Applies, Calendar, Grace, Length, Program, Refunds};
use jiff::civil::date;

/// Users keep such files, so this must always read the same.
const FULL: &str = r#"name = "Club"
period = "quarter"
year_starts = "february"
window = 4
hold = 2
fall = 1
applies = "next period"
grace = "14 days"
refunds = "backdated"
starts = 2025-03-01

[[tier]]
name = "Gold"
from = 2500
keep = 2000
reward = "2.5%"
"#;

#[test]
fn every_key_is_read() {
    let program = Program::from_toml(FULL).unwrap();
    let (terms, gold) = (program.terms(), &program.tiers()[0]);
    assert_eq!(program.calendar(), Calendar::Quarters(2));
    assert_eq!(
        (terms.hold, terms.fall),
        (Some(Length::Periods(2)), Some(1))
    );
    assert_eq!(
        (terms.applies, terms.refunds),
        (Applies::NextPeriod, Refunds::Backdated)
    );
    assert_eq!(
        (terms.grace, terms.starts),
        (Some(Grace::Days(14)), Some(date(2025, 3, 1)))
    );
    assert_eq!(
        (gold.keep().units(), gold.reward().unwrap().millionths()),
        (2000, 25_000)
    );
}

#[test]
fn other_spellings_give_the_same_program() {
    for (clean, typed) in [
        ("quarter", "Quarterly"),
        ("february", "Feb"),
        ("next period", "Next_Period"),
        ("14 days", "2 Weeks"),
        ("14 days", "14days"),
        ("2025-03-01", "\"2025-03-01\""),
        ("2000", "\"2,000\""),
        ("2.5%", "2,50 %"),
    ] {
        assert_eq!(
            Program::from_toml(&FULL.replace(clean, typed)),
            Program::from_toml(FULL),
            "{typed}"
        );
    }
    let daily = |window| {
        Program::from_toml(&format!(
            "name = ''\nperiod = 'day'\nwindow = '{window}'\ntier = [{{ name = 'A', from = 1 }}]"
        ))
    };
    let length = |window| daily(window).unwrap().window_length();
    assert_eq!(["12 months", "1 year"].map(length), [Length::Months(12); 2]);
    assert_eq!(["14 days", "2 weeks"].map(length), [Length::Periods(14); 2]);
}

#[test]
fn errors_give_the_line_and_what_to_write() {
    let calendar = "\"quarter\"\nyear_starts = \"february\"";
    let tier = &FULL[FULL.find("[[").unwrap()..];
    let errors = [
        ("window = 4", "window = 12 months"),
        ("window = 4", "window = \"12 months\""),
        ("window = 4", "window = \"30 days\""),
        ("window = 4", "window = \"forever\""),
        ("from = 2500", "from = 2,500 # dollars"),
        ("from = 2500", "from = $2500"),
        ("from = 2500", "from = 2.500,50"),
        (tier, "tier = [{ name = \"Gold\", from = 2,500, keep = 1 }]"),
        ("\"Gold\"", "“Gold”"),
        ("\"2.5%\"", "2.5%"),
        ("\"2.5%\"", "0.025"),
        ("2.5%", "101%"),
        ("2.5%", "0.00001%"),
        ("\"quarter\"", "\"month\""),
        ("february", "ju"),
        (calendar, "\"day\""),
        (calendar, "\"week\""),
        ("14 days", "3 months"),
        ("14 days", "0 days"),
        ("\"14 days\"", "14"),
        ("hold = 2", "hold = 0"),
        ("hold = 2", "hold = \"forever\""),
        ("hold = 2\nfall = 1", ""),
        ("fall = 1", "fall = 0"),
        ("fall = 1", "fall = -1"),
        ("keep = 2000", "keep = 2501"),
        ("next period", "next month"),
        ("backdated", "ignored"),
        ("2025-03-01", "\"3/1/2025\""),
    ];
    let errors = errors.map(|(good, bad)| {
        Program::from_toml(&FULL.replace(good, bad))
            .unwrap_err()
            .to_string()
    });
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn every_built_in_program_reads() {
    for name in Program::built_in_names() {
        Program::from_toml(Program::built_in_toml(name).unwrap()).unwrap();
    }
}
