//! The match that an address names.

use chalker_answers::darts::routes::parse_preferred;
use chalker_answers::darts::skill::{parse_average, parse_match_average, parse_sigma};
use chalker_darts::{Dart, Game, HIGHEST_START, Match, MatchFormat, MatchPlayer, Skill};

use super::players::{Known, Players};
use super::rules;
use crate::fields::{Beside, Fields, Refusal};
use crate::limits;

pub const USUAL_START: u32 = 501;

pub fn usual_skill() -> Skill {
    Skill::from_average(45.0).expect("a pub player's average is in range")
}

/// The fields that describe one of the players.
pub struct Seat {
    /// What `first` takes to let this player begin.
    pub word: &'static str,
    pub usual_name: &'static str,
    pub name: &'static str,
    pub match_average: &'static str,
    pub average: &'static str,
    pub sigma: &'static str,
    pub prefer: &'static str,
    pub bot: &'static str,
    pub start: &'static str,
}

macro_rules! seat {
    ($word:literal, $usual_name:literal, $prefix:literal) => {
        Seat {
            word: $word,
            usual_name: $usual_name,
            name: concat!($prefix, "name"),
            match_average: concat!($prefix, "match-average"),
            average: concat!($prefix, "average"),
            sigma: concat!($prefix, "sigma"),
            prefer: concat!($prefix, "prefer"),
            bot: concat!($prefix, "bot"),
            start: concat!($word, "-start"),
        }
    };
}

pub const SEATS: [Seat; 4] = [
    seat!("player", "You", ""),
    seat!("opponent", "Opponent", "opponent-"),
    seat!("third", "Third", "third-"),
    seat!("fourth", "Fourth", "fourth-"),
];

impl Seat {
    /// The fields that a remembered player's name stands in for.
    pub fn personal(&self) -> [&'static str; 4] {
        [self.match_average, self.average, self.sigma, self.prefer]
    }

    pub fn name<'a>(&self, fields: &'a Fields) -> &'a str {
        let usual = if fields.is_ticked(self.bot) {
            "Bot"
        } else {
            self.usual_name
        };
        fields.given(self.name).unwrap_or(usual)
    }

    /// What is not given is as remembered for the name.
    pub fn read(&self, fields: &Fields, known: &Players) -> Result<Player, Refusal> {
        let name = self.name(fields);
        if name.chars().count() > limits::NAME_CHARS {
            let words = format!("a name has up to {} letters", limits::NAME_CHARS);
            return Err(Refusal::new(self.name, words));
        }
        let known = known.find(name);
        let skill = (fields.read(self.sigma, parse_sigma)?)
            .or(fields.read(self.average, parse_average)?)
            .or(fields.read(self.match_average, parse_match_average)?);
        let preferred = fields.read(self.prefer, read_preferred)?;
        Ok(Player {
            name: name.to_owned(),
            skill: skill.or_else(|| known?.skill()).unwrap_or_else(usual_skill),
            preferred: preferred
                .or_else(|| known.map(Known::preferred))
                .unwrap_or_default(),
            is_bot: fields.is_ticked(self.bot),
        })
    }
}

/// The fields that name a match, and no others.
pub fn state(fields: &Fields) -> Fields {
    let mut names = vec![
        "start", "out", "in", "bull", "board", "players", "first", "legs", "sets",
    ];
    for seat in &SEATS {
        names.extend(
            [seat.name, seat.bot, seat.start]
                .into_iter()
                .chain(seat.personal()),
        );
    }
    fields.only(&[&names[..], &["pad", "leg"]].concat())
}

/// The request's own settings, or with none those last chosen in this browser.
pub fn given_or_last(fields: &Fields) -> Fields {
    let mut chosen = match state(fields).pairs().next() {
        Some(_) => Fields::default(),
        None => Fields::from_query(fields.typed("stored-setup")),
    };
    chosen.extend(fields.clone());
    chosen
}

pub struct Settings {
    pub game: Game,
    pub start: u32,
    /// In the order of [`SEATS`].
    pub players: Vec<Player>,
}

pub struct Player {
    pub name: String,
    pub skill: Skill,
    pub preferred: Vec<Dart>,
    pub is_bot: bool,
}

impl Settings {
    pub fn read(fields: &Fields) -> Result<Self, Refusal> {
        let (game, known) = (rules::read(fields)?, Players::sent(fields));
        let start = fields.read("start", read_start)?.unwrap_or(USUAL_START);
        let count = fields.one_of("players", &[("1", 1), ("2", 2), ("3", 3), ("4", 4)])?;
        let players = SEATS[..count].iter().map(|seat| seat.read(fields, &known));
        let players = players.collect::<Result<_, _>>()?;
        Ok(Self {
            game,
            start,
            players,
        })
    }

    /// The match before its first dart. The bots' darts follow from `seed`.
    pub fn begin(&self, fields: &Fields, seed: u32) -> Result<Match, Refusal> {
        let mut players = Vec::new();
        for ((player, seat), place) in self.players.iter().zip(&SEATS).zip(0..) {
            let own = fields.read(seat.start, read_start)?;
            let (name, start) = (&player.name, own.unwrap_or(self.start));
            players.push(match player.is_bot {
                true => MatchPlayer::bot(name, start, player.skill, seed.wrapping_add(place)),
                false => MatchPlayer::new(name, start).with_skill(player.skill),
            });
            if player.is_bot {
                self.game
                    .layout()
                    .map_err(|_| "a bot cannot aim on this board")
                    .beside("board")?;
            }
            let alone = Match::new(&self.game, players[players.len() - 1..].to_vec(), None);
            alone.beside(own.map_or("start", |_| seat.start))?;
        }
        let [legs, sets] = ["legs", "sets"].map(|name| fields.read(name, str::parse::<u32>));
        let (legs, sets) = (legs?, sets?);
        let format = legs
            .or(sets)
            .map(|_| MatchFormat::first_to(legs.unwrap_or(1), sets.unwrap_or(1)));
        let mut record =
            Match::new(&self.game, players, format.transpose().beside("legs")?).beside("start")?;
        let firsts: Vec<_> = SEATS.iter().map(|seat| seat.word).zip(0..).collect();
        record
            .begin_leg(fields.one_of("first", &firsts)? % self.players.len())
            .beside("first")?;
        Ok(record)
    }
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
