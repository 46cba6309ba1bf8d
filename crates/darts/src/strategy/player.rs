//! What a solve needs to know of one player and the rules, worked out once.

use std::sync::OnceLock;

use super::error::{HIGHEST_START, StrategyError};
use crate::aim_tree::AimTree;
use crate::board::Layout;
use crate::game::{Effect, Game, Position};
use crate::skill::Skill;
use crate::throw::Thrower;

/// Whether a leg can be won from a position.
#[derive(Clone, Copy, PartialEq)]
enum Prospect {
    Hopeless,
    /// It can, but a stray dart may lead to this hopeless score.
    MayStrand(u32),
    Sound,
}

pub(super) struct Player {
    pub(super) game: Game,
    pub(super) layout: Layout,
    pub(super) skill: Skill,
    pub(super) moves: Moves,
    aims: OnceLock<AimTree>,
}

impl Player {
    /// Fails unless a leg from `start` always ends.
    pub(super) fn new(game: &Game, skill: Skill, start: Position) -> Result<Self, StrategyError> {
        Ok(Self {
            game: game.clone(),
            layout: game.layout()?,
            skill,
            moves: Moves::new(game, start)?,
            aims: OnceLock::new(),
        })
    }

    /// Built on first use, since a stored table often advises only one side.
    pub(super) fn aims(&self) -> &AimTree {
        self.aims.get().unwrap_or_else(|| {
            // Outside the lock: this waits for the pool, whose other work may want the tree too.
            let thrower = Thrower::new(&self.game, self.skill).expect("the board has a layout");
            let aims = AimTree::new(thrower, &self.layout, self.game.beds());
            self.aims.get_or_init(|| aims)
        })
    }

    /// Whether some `darts` darts bust a player who is in.
    pub(super) fn can_bust(&self, score: u32, darts: u32) -> bool {
        let before_last = score.saturating_sub((darts - 1) * self.game.highest_dart());
        let highest = self
            .game
            .throw(Position::on(before_last), self.game.beds()[0]);
        !matches!(highest, Effect::Continue(_))
    }
}

/// What each dart does at every position up to a start.
pub(super) struct Moves {
    start: Position,
    outcomes: usize,
    /// By position, then outcome.
    effects: Vec<Effect>,
    prospects: Vec<Prospect>,
}

impl Moves {
    /// Fails unless a leg from `start` always ends.
    pub(super) fn new(game: &Game, start: Position) -> Result<Self, StrategyError> {
        if !(1..=HIGHEST_START).contains(&start.score()) {
            return Err(StrategyError::ScoreOutOfRange(start.score()));
        }
        let mut moves = Self {
            start,
            outcomes: game.outcomes().count(),
            effects: Vec::new(),
            prospects: Vec::new(),
        };
        for position in moves.positions() {
            let effects = game.outcomes().map(|dart| game.throw(position, dart));
            moves.effects.extend(effects);
            moves.prospects.push(moves.prospect(position));
        }
        moves.check(start)?;
        Ok(moves)
    }

    /// Every score from 0 to the start's, then the start itself if it is not in.
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let start = self.start;
        (0..=start.score())
            .map(Position::on)
            .chain((!start.is_in()).then_some(start))
    }

    pub(super) fn start(&self) -> Position {
        self.start
    }

    /// The place of `position` among [`Moves::positions`].
    pub(super) fn index(position: Position) -> usize {
        position.score() as usize + usize::from(!position.is_in())
    }

    pub(super) fn covers(&self, position: Position) -> bool {
        position == self.start || (position.is_in() && position.score() <= self.start.score())
    }

    /// Fails unless `position` was solved.
    pub(super) fn check(&self, position: Position) -> Result<(), StrategyError> {
        let score = position.score();
        if score == 0 {
            return Err(StrategyError::ScoreOutOfRange(score));
        }
        if !self.covers(position) {
            return Err(StrategyError::NotSolved(score));
        }
        match self.prospects[Self::index(position)] {
            Prospect::Hopeless => Err(StrategyError::NeverFinishes(score)),
            Prospect::MayStrand(on) => Err(StrategyError::MayStrand { score, on }),
            Prospect::Sound => Ok(()),
        }
    }

    /// Whether a leg from `position` always ends.
    pub(super) fn is_sound(&self, position: Position) -> bool {
        self.prospects[Self::index(position)] == Prospect::Sound
    }

    /// What each bed does at `position`, then a miss.
    pub(super) fn effects(&self, position: Position) -> &[Effect] {
        &self.effects[Self::index(position) * self.outcomes..][..self.outcomes]
    }

    fn prospect(&self, position: Position) -> Prospect {
        let (mut can_win, mut stranded) = (false, None);
        for &effect in self.effects(position) {
            match effect {
                Effect::Finish => can_win = true,
                Effect::Continue(next) if next != position => {
                    match self.prospects[Self::index(next)] {
                        Prospect::Hopeless => stranded = Some(next.score()),
                        Prospect::MayStrand(on) => (can_win, stranded) = (true, Some(on)),
                        Prospect::Sound => can_win = true,
                    }
                }
                _ => {}
            }
        }
        match stranded {
            _ if !can_win => Prospect::Hopeless,
            Some(on) => Prospect::MayStrand(on),
            None => Prospect::Sound,
        }
    }
}
