//! Each command's flags, put as its question.

use anyhow::{Result, bail, ensure};
use chalker_answers::Notes;
use chalker_answers::darts::boards::{BoardFile, BoardList};
use chalker_answers::darts::chart::Sheet;
use chalker_answers::darts::count::{Convention, Scores, parse_darts, parse_scores};
use chalker_answers::darts::position::parse_darts_left;
use chalker_answers::darts::record::read_match;
use chalker_answers::darts::routes::GOALS;
use chalker_answers::darts::score::{Notation, Refereed};
use chalker_answers::darts::{aim, checkout, count, fit, match_chances, review};
use chalker_darts::{DARTS_PER_VISIT, Dart, Leg};

use super::flags::{Flags, OPPONENT, OWN};
use super::kept::Kept;
use super::output::{Written, write, write_with};

const USUAL_START: u32 = 501;
const LEGS_IN_A_ROW: usize = 4;

pub fn run(command: &str, flags: Flags, notes: &mut Notes) -> Result<Written> {
    match command {
        "aim" => aim(flags, notes),
        "boards" => boards(flags),
        "chart" => chart(flags, notes),
        "checkout" => checkout(flags, notes),
        "count" => count(flags),
        "fit" => fit(flags, notes),
        "list" => list(flags, notes),
        "match" => match_chances(flags, notes),
        "review" => review(flags, notes),
        "score" => score(flags, notes),
        _ => bail!("there is no command {command:?}"),
    }
}

fn darts_left(flags: &mut Flags) -> Result<u32> {
    Ok((flags.parsed("dartsLeft", parse_darts_left)?).unwrap_or(DARTS_PER_VISIT))
}

fn convention(flags: &mut Flags) -> Result<Convention> {
    Ok(Convention {
        darts: (flags.parsed("darts", parse_darts)?).unwrap_or(DARTS_PER_VISIT),
        exactly: flags.switch("exactly")?,
        ordered: flags.switch("ordered")?,
    })
}

fn aim(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    flags.require("score", &["dartsLeft", "visitStart", "notIn", "opponent"])?;
    flags.require("visitStart", &["justIn"])?;
    flags.require("opponent", &["opponentNotIn"])?;
    let question = aim::Question {
        score: flags.number("score")?,
        darts_left: darts_left(&mut flags)?,
        visit_start: flags.number("visitStart")?,
        not_in: flags.switch("notIn")?,
        just_in: flags.switch("justIn")?,
        opponent: flags.number("opponent")?,
        opponent_not_in: flags.switch("opponentNotIn")?,
        skill: flags.skill(OWN)?,
        opponent_skill: flags.skill(OPPONENT)?,
        game: flags.game()?,
    };
    let wants_map = flags.switch("heatmap")?;
    flags.finish()?;
    ensure!(
        !(question.not_in && question.just_in),
        "give only one of notIn, justIn"
    );
    let answer = question.answer(&Kept, notes)?;
    let drawn = answer.as_ref().ok().filter(|_| wants_map);
    write_with(&answer, "heatmap", drawn.map(|aimed| aimed.heat_map()))
}

fn boards(mut flags: Flags) -> Result<Written> {
    let name = flags.text("name");
    flags.finish()?;
    match name {
        Some(name) => write(&BoardFile::find(&name)?),
        None => write(&BoardList::built_in()),
    }
}

fn chart(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    let darts_left = darts_left(&mut flags)?;
    let goal = flags.one_of("goal", GOALS)?.unwrap_or_default();
    let router = flags.router(notes)?;
    flags.finish()?;
    write(&Sheet::with_goal(&router, goal, darts_left)?)
}

fn checkout(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    let (score, darts_left) = (flags.required("score")?, darts_left(&mut flags)?);
    let not_in = flags.switch("notIn")?;
    let goal = flags.one_of("goal", GOALS)?.unwrap_or_default();
    let router = flags.router(notes)?;
    flags.finish()?;
    write(&checkout::checkout(
        &router, goal, score, darts_left, not_in, notes,
    )?)
}

fn count(mut flags: Flags) -> Result<Written> {
    let (scores, below) = (flags.parsed("score", parse_scores)?, flags.number("below")?);
    ensure!(
        scores.is_none() || below.is_none(),
        "give only one of score, below"
    );
    let (by_score, convention) = (flags.switch("byScore")?, convention(&mut flags)?);
    let game = flags.game()?;
    flags.finish()?;
    let scores = scores.unwrap_or(Scores::below(below));
    write(&count::count(&game, convention, scores, by_score)?)
}

fn fit(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    let (input, setup) = flags.record()?;
    let question = fit::Question {
        setup,
        target: flags.parsed("target", str::parse::<Dart>)?,
        name: flags.text("name"),
    };
    let wants_file = flags.switch("output")?;
    flags.finish()?;
    let fitted = fit::Fitted {
        fit: question.fit(input, notes)?,
        saved_as: None,
    };
    write_with(&fitted, "output", wants_file.then(|| fitted.player_file()))
}

fn list(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    let (score, convention) = (flags.required("score")?, convention(&mut flags)?);
    let game = flags.game()?;
    flags.finish()?;
    write(&count::list(&game, convention, score, notes)?)
}

fn match_chances(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    let question = match_chances::Question {
        start: flags.number("start")?.unwrap_or(USUAL_START),
        opponent_start: flags.number("opponentStart")?,
        fair: flags.switch("fair")?,
        best_of_legs: flags.number("bestOfLegs")?.unwrap_or(1),
        best_of_sets: flags.number("bestOfSets")?.unwrap_or(1),
        quick: flags.switch("quick")?,
        skill: flags.skill(OWN)?,
        opponent_skill: flags.skill(OPPONENT)?,
        game: flags.game()?,
    };
    flags.finish()?;
    write(&question.answer(&Kept, notes)?)
}

fn review(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    let (input, setup) = flags.record()?;
    let question = review::Question {
        name: flags.text("name"),
        exact: flags.switch("exact")?,
        skill: flags.skill(OWN)?,
        opponent_skill: flags.skill(OPPONENT)?,
    };
    let wants_graph = flags.switch("graph")?;
    flags.finish()?;
    let answer = review::review(read_match(input, &setup, notes)?, &question, &Kept, notes)?;
    let drawn = answer.as_ref().ok().filter(|_| wants_graph);
    write_with(
        &answer,
        "graph",
        drawn.map(|it| it.graph_svg(LEGS_IN_A_ROW)),
    )
}

fn score(mut flags: Flags, notes: &mut Notes) -> Result<Written> {
    let (start, entries) = (flags.required("start")?, flags.text("entries"));
    let notation = match flags.switch("visits")? {
        true => Notation::Visits,
        false => Notation::Darts,
    };
    let router = &flags.router(notes)?;
    flags.finish()?;
    let mut leg = Leg::new(router.game(), start)?;
    notation.enter_all(&mut leg, &entries.unwrap_or_default())?;
    write(&Refereed { leg: &leg, router })
}
