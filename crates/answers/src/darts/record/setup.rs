//! What the user says of a match, for a file that does not say it.

use chalker_darts::Game;
use chalker_table::Options;

const USUAL_START: u32 = 501;
/// The name of a player whom the file does not name.
pub const UNNAMED: &str = "Player";

#[derive(Default)]
pub struct Setup {
    pub game: Game,
    pub start: Option<u32>,
    /// For every player but the first in the file.
    pub opponent_start: Option<u32>,
    pub options: Options,
}

impl Setup {
    pub(super) fn start_of(&self, player: usize) -> u32 {
        let own = self.opponent_start.filter(|_| player > 0);
        own.or(self.start).unwrap_or(USUAL_START)
    }
}
