//! The rules and the players that an address names.

use chalker_answers::choice::{BULLS, RULES};
use chalker_answers::darts::routes::parse_preferred;
use chalker_answers::darts::skill::{parse_average, parse_sigma};
use chalker_darts::{Board, Dart, Game, HIGHEST_START, Skill};

use crate::fields::{Beside, Fields, NOT_LISTED, Refusal};
use crate::limits;

pub const USUAL_START: u32 = 501;
pub const USUAL_AVERAGE: &str = "45";

/// The fields that describe one of the players.
pub struct Seat {
    pub name: &'static str,
    pub average: &'static str,
    pub sigma: &'static str,
    pub usual_name: &'static str,
}

pub const SEATS: [Seat; 2] = [
    Seat {
        name: "name",
        average: "average",
        sigma: "sigma",
        usual_name: "You",
    },
    Seat {
        name: "opponent-name",
        average: "opponent-average",
        sigma: "opponent-sigma",
        usual_name: "Opponent",
    },
];

/// The fields that last from one tap to the next.
pub fn state(fields: &Fields) -> Fields {
    let rules = [
        "start", "out", "in", "bull", "board", "players", "first", "prefer",
    ];
    let players = SEATS.map(|seat| [seat.name, seat.average, seat.sigma]);
    fields.only(&[&rules, players.as_flattened(), &["pad", "leg"]].concat())
}

pub struct Settings {
    pub game: Game,
    pub start: u32,
    /// One or two, in the order of [`SEATS`].
    pub players: Vec<Player>,
    /// The place among them of the one who throws first.
    pub first: usize,
}

pub struct Player {
    pub name: String,
    pub skill: Skill,
    pub preferred: Vec<Dart>,
}

impl Settings {
    pub fn read(fields: &Fields) -> Result<Self, Refusal> {
        let game = read_game(fields)?;
        let start = fields.read("start", read_start)?.unwrap_or(USUAL_START);
        let count = fields.one_of("players", &[("1", 1), ("2", 2)])?;
        let players = SEATS[..count].iter().map(|seat| read_player(fields, seat));
        let mut players = players.collect::<Result<Vec<_>, _>>()?;
        players[0].preferred = fields.read("prefer", read_preferred)?.unwrap_or_default();
        let first = fields.one_of("first", &[("player", 0), ("opponent", 1)])? % count;
        Ok(Self {
            game,
            start,
            players,
            first,
        })
    }
}

fn read_game(fields: &Fields) -> Result<Game, Refusal> {
    let built_in = |name: &str| Board::built_in(name).ok_or(NOT_LISTED);
    let mut game = fields
        .read("board", built_in)?
        .map_or_else(Game::default, Game::new);
    if let Some(rule) = fields.choice("in", RULES)? {
        game = game.with_in(rule);
    }
    if let Some(rule) = fields.choice("out", RULES)? {
        game = game.with_out(rule);
    }
    if let Some(bull) = fields.choice("bull", BULLS)? {
        game = game.with_bull(bull);
    }
    Ok(game)
}

fn read_player(fields: &Fields, seat: &Seat) -> Result<Player, Refusal> {
    let name = fields.given(seat.name).unwrap_or(seat.usual_name);
    if name.chars().count() > limits::NAME_CHARS {
        let words = format!("a name has up to {} letters", limits::NAME_CHARS);
        return Err(Refusal::new(seat.name, words));
    }
    let skill = match fields.read(seat.sigma, parse_sigma)? {
        Some(skill) => skill,
        None => parse_average(fields.given(seat.average).unwrap_or(USUAL_AVERAGE))
            .beside(seat.average)?,
    };
    Ok(Player {
        name: name.to_owned(),
        skill,
        preferred: Vec::new(),
    })
}

fn read_start(text: &str) -> Result<u32, String> {
    let start = text
        .parse()
        .ok()
        .filter(|start| (1..=HIGHEST_START).contains(start));
    start.ok_or_else(|| format!("write a whole number from 1 to {HIGHEST_START}, such as 501"))
}

fn read_preferred(text: &str) -> anyhow::Result<Vec<Dart>> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let beds: Vec<_> = words.map(parse_preferred).collect::<Result<_, _>>()?;
    anyhow::ensure!(
        beds.len() <= limits::PREFERRED,
        "name up to {} beds",
        limits::PREFERRED
    );
    Ok(beds)
}
