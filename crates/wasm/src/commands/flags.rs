//! A call's flags: one object in camel case, whose values are read as the command reads them.

use std::fmt::Display;
use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chalker_answers::Notes;
use chalker_answers::choice::{BULLS, DECIMAL_MARKS, RULES, Words, find};
use chalker_answers::darts::boards::built_in_names;
use chalker_answers::darts::record::Setup;
use chalker_answers::darts::routes::{parse_preferred, router};
use chalker_answers::darts::skill::{
    parse_average, parse_match_average, parse_scoring_average, parse_sigma,
};
use chalker_answers::input::Input;
use chalker_darts::{Board, Bull, Game, Router, Rule, Skill};
use chalker_table::Options;
use serde_json::{Map, Value};

type SkillFlags = [&'static str; 5];

pub const OWN: SkillFlags = [
    "matchAverage",
    "average",
    "scoringAverage",
    "sigma",
    "player",
];
pub const OPPONENT: SkillFlags = [
    "opponentMatchAverage",
    "opponentAverage",
    "opponentScoringAverage",
    "opponentSigma",
    "opponentPlayer",
];

pub struct Flags {
    /// Those that nothing has asked for yet.
    unread: Map<String, Value>,
    asked: Vec<&'static str>,
    file: Option<Vec<u8>>,
}

impl Flags {
    pub fn new(json: &str, file: Option<Vec<u8>>) -> Result<Self> {
        let mut unread: Map<_, _> = serde_json::from_str(json)?;
        unread.retain(|_, value| !value.is_null());
        let asked = Vec::new();
        Ok(Self {
            unread,
            asked,
            file,
        })
    }

    /// Refuses a flag that the command does not have.
    pub fn finish(self) -> Result<()> {
        let file = self.file.is_some().then_some("file");
        match self.unread.keys().next().map(String::as_str).or(file) {
            Some(name) => bail!("there is no flag {name:?}; try {}", self.asked.join(", ")),
            None => Ok(()),
        }
    }

    /// As it would be typed: a list has commas between its items.
    pub fn text(&mut self, name: &'static str) -> Option<String> {
        fn typed(value: Value) -> String {
            match value {
                Value::String(text) => text,
                Value::Array(items) => items.into_iter().map(typed).collect::<Vec<_>>().join(","),
                other => other.to_string(),
            }
        }
        self.asked.push(name);
        self.unread.shift_remove(name).map(typed)
    }

    pub fn parsed<T, E: Display>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        let read = |text: String| {
            parse(&text).map_err(|error| anyhow!("invalid value '{text}' for {name}: {error}"))
        };
        self.text(name).map(read).transpose()
    }

    pub fn number(&mut self, name: &'static str) -> Result<Option<u32>> {
        self.parsed(name, |text| {
            text.parse().map_err(|_| "give a whole number, 0 or more")
        })
    }

    pub fn required(&mut self, name: &'static str) -> Result<u32> {
        (self.number(name)?).with_context(|| format!("{name} is required"))
    }

    pub fn switch(&mut self, name: &'static str) -> Result<bool> {
        let is_on = self.parsed(name, |text| text.parse().map_err(|_| "give true or false"));
        Ok(is_on?.unwrap_or(false))
    }

    pub fn one_of<T: Copy>(&mut self, name: &'static str, words: Words<T>) -> Result<Option<T>> {
        let offered: Vec<_> = words.iter().map(|(word, _)| *word).collect();
        self.parsed(name, |text| {
            find(words, text).ok_or_else(|| format!("give one of {}", offered.join(", ")))
        })
    }

    /// Refuses any of `dependants` that is given without `name`. Call it before they are read.
    pub fn require(&self, name: &str, dependants: &[&str]) -> Result<()> {
        let is_given = |name: &str| self.unread.get(name).is_some_and(|value| *value != false);
        match dependants.iter().find(|other| is_given(other)) {
            Some(other) if !is_given(name) => bail!("{other} needs {name}"),
            _ => Ok(()),
        }
    }

    pub fn game(&mut self) -> Result<Game> {
        let name = self.text("board").unwrap_or("standard".to_owned());
        let board = match Board::built_in(&name) {
            Some(board) => board,
            None if name.contains('=') => Board::from_toml(&name).context("board")?,
            None => bail!(
                "board {name:?} is neither a board file's text nor a built-in board ({})",
                built_in_names()
            ),
        };
        Ok(Game::new(board)
            .with_in(self.one_of("in", RULES)?.unwrap_or(Rule::Straight))
            .with_out(self.one_of("out", RULES)?.unwrap_or(Rule::Double))
            .with_bull(self.one_of("bull", BULLS)?.unwrap_or(Bull::Split)))
    }

    pub fn skill(&mut self, names: SkillFlags) -> Result<Option<Skill>> {
        let [in_matches, average, scoring, sigma, player] = names;
        let from_file = self.text(player).map(|text| Skill::from_toml(&text));
        let all = [
            self.parsed(in_matches, parse_match_average)?,
            self.parsed(average, parse_average)?,
            self.parsed(scoring, parse_scoring_average)?,
            self.parsed(sigma, parse_sigma)?,
            from_file.transpose().context(player)?,
        ];
        let mut given = all.into_iter().flatten();
        let skill = given.next();
        ensure!(
            given.next().is_none(),
            "give only one of {}",
            names.join(", ")
        );
        Ok(skill)
    }

    pub fn router(&mut self, notes: &mut Notes) -> Result<Router> {
        let beds = |text: &str| text.split_terminator(',').map(parse_preferred).collect();
        let prefer: Vec<_> = self.parsed("prefer", beds)?.unwrap_or_default();
        router(&self.game()?, self.skill(OWN)?, &prefer, notes)
    }

    /// The file of `fit` or `review`, and how it is read.
    pub fn record(&mut self) -> Result<(Input<'static>, Setup)> {
        let file = self.file.take().context("file is required")?;
        let mut options = Options::default();
        options.encoding = self.text("encoding");
        options.sheet = self.text("sheet");
        options.no_header = self.switch("noHeader")?;
        options.decimal = self.one_of("decimal", DECIMAL_MARKS)?;
        let setup = Setup {
            game: self.game()?,
            start: self.number("start")?,
            opponent_start: self.number("opponentStart")?,
            options,
        };
        let (name, reader) = ("file".to_owned(), Box::new(Cursor::new(file)));
        Ok((Input { name, reader }, setup))
    }
}
