//! The board and the rules, as fields and as controls.

use chalker_answers::choice::{BULLS, RULES, Words};
use chalker_answers::darts::boards;
use chalker_darts::{Board, Game};
use maud::{Markup, html};

use crate::fields::{Fields, NOT_LISTED, Refusal};
use crate::form::Form;

const DOUBLE: (&str, &str) = ("double", "Double");
const MASTER: (&str, &str) = ("master", "Master");
const STRAIGHT: (&str, &str) = ("straight", "Straight");

pub fn read(fields: &Fields) -> Result<Game, Refusal> {
    let built_in = |name: &str| Board::built_in(name).ok_or(NOT_LISTED);
    let mut game = (fields.read("board", built_in)?).map_or_else(Game::default, Game::new);
    if let Some(rule) = fields.choice("in", RULES)? {
        game = game.with_in(rule);
    }
    if let Some(rule) = fields.choice("out", RULES)? {
        game = game.with_out(rule);
    }
    Ok(game.with_bull(fields.one_of("bull", BULLS)?))
}

/// The fields that [`read`] takes for a game. A board of one's own has none.
pub fn fields(game: &Game) -> Fields {
    fn word<T: PartialEq>(words: Words<T>, value: T) -> &'static str {
        (words.iter().find(|word| word.1 == value)).map_or("", |word| word.0)
    }
    let board = boards::built_in().find(|(_, board)| board == game.board());
    (Fields::default().with("out", word(RULES, game.out_rule())))
        .with("in", word(RULES, game.in_rule()))
        .with("bull", word(BULLS, game.bull()))
        .with("board", board.map_or("", |(name, _)| name))
}

pub fn finish_control(form: Form) -> Markup {
    form.radios("out", "Finish on", &[DOUBLE, MASTER, STRAIGHT])
}

pub fn other_controls(form: Form) -> Markup {
    let boards: Vec<_> = boards::built_in().collect();
    let boards: Vec<_> = boards
        .iter()
        .map(|(name, board)| (*name, board.name()))
        .collect();
    html! {
        (form.radios("in", "Start on", &[STRAIGHT, DOUBLE, MASTER]))
        (form.radios("bull", "Bull", &[("split", "25 and 50"), ("fat", "All 50")]))
        (form.select("board", "Board", &boards))
    }
}

/// Those of [`other_controls`] that are not as usual, and so should be in sight.
pub fn unusual(fields: &Fields) -> Vec<&'static str> {
    let usual = [("in", STRAIGHT.0), ("bull", "split"), ("board", "standard")];
    let differs =
        |&(name, usual): &(&str, &str)| fields.given(name).is_some_and(|given| given != usual);
    usual
        .into_iter()
        .filter(differs)
        .map(|(name, _)| name)
        .collect()
}
