//! Prints, by sigma, the share of it with which the bot shows that sigma's match average.

use chalker_darts::{Bot, Game, Match, MatchPlayer, Skill};

const SIGMAS: [f64; 20] = [
    3.3, 4.0, 5.0, 6.0, 7.5, 10.0, 13.0, 16.0, 19.0, 22.0, 26.0, 30.0, 34.0, 38.0, 44.0, 52.0,
    65.0, 85.0, 110.0, 150.0,
];
/// Enough for the average to within about 0.2%.
const LEGS: usize = 8_000;
const DARTS: usize = 600_000;

fn shown_average(sigma: f64) -> f64 {
    let (game, skill) = (Game::default(), Skill::round(sigma).unwrap());
    let bot = Bot::with_scatter(&game, skill).unwrap();
    let players = vec![MatchPlayer::bot("Bot", 501, skill, 0); 2];
    let mut play = Match::new(&game, players, None).unwrap();
    while (play.legs().len() < LEGS && play.entry_count() < DARTS) || play.leg().winner().is_none()
    {
        let _ = play.next_leg();
        play.enter(bot.throw(&play)).unwrap();
    }
    (0..2)
        .filter_map(|player| play.figures(player).average)
        .sum::<f64>()
        / 2.0
}

fn main() {
    let shown = SIGMAS.map(|sigma| (shown_average(sigma).ln(), sigma.ln()));
    for sigma in SIGMAS {
        // In logarithms the average is nearly a straight line between two of the sigmas.
        let wanted = Skill::round(sigma).unwrap().match_average().ln();
        let above = shown
            .partition_point(|&(average, _)| average > wanted)
            .clamp(1, SIGMAS.len() - 1);
        let (low, high) = (shown[above - 1], shown[above]);
        let needed = low.1 + (high.1 - low.1) * (wanted - low.0) / (high.0 - low.0);
        println!("({sigma:?}, {:.3}),", needed.exp() / sigma);
    }
}
