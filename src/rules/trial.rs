//! Runs a demonstration against a game.

use std::collections::BTreeSet;

use super::dice::Throw;
use super::families::by_family;
use super::family::{Notation, Turn};
use super::faults::index_of;
use super::game::Game;
use super::game_match::Match;
use crate::evidence::claim::{Demonstration, Roles};

/// How a test of a claim came out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trial {
    Passed,
    Failed(String),
    /// It is not written in this game's terms, so it says nothing either way.
    Unfit(String),
}

type Step = Result<(), Trial>;

/// A demonstration in the game's own letters, given the `roles` of its claim.
pub fn adapt(game: &Game, shown: &Demonstration, roles: &Roles) -> Result<Demonstration, String> {
    by_family!(&game.engine, family => family.adapt(shown, roles))
}

/// `watch` is shown the match at the start and after each throw or move.
pub fn demonstrate<'g>(
    game: &'g Game,
    shown: &Demonstration,
    roles: &Roles,
    watch: impl FnMut(&Match<'g>),
) -> Trial {
    let shown = adapt(game, shown, roles).map_err(Trial::Unfit);
    let performed = shown.and_then(|shown| perform(game, &shown, watch));
    performed.err().unwrap_or(Trial::Passed)
}

fn perform<'g>(game: &'g Game, shown: &Demonstration, mut watch: impl FnMut(&Match<'g>)) -> Step {
    let current = Match::new(
        game,
        shown.position.as_deref(),
        shown.players.map(usize::from),
    );
    let mut current = current.map_err(if shown.position.is_some() {
        Trial::Unfit
    } else {
        Trial::Failed
    })?;
    watch(&current);
    for text in words(&shown.moves) {
        let steps = attempt(&current, text)?
            .map_err(|why| Trial::Failed(format!("`{text}` cannot be played: {why}")))?;
        for step in steps {
            watch(&step);
            current = step;
        }
    }
    moves(&current, shown)?;
    only(&current, shown)?;
    pieces(&current, shown)?;
    turn_and_result(&current, shown)
}

fn words(list: &Option<String>) -> impl Iterator<Item = &str> {
    list.iter().flat_map(|list| list.split_whitespace())
}

/// The state of play says what is a throw: it is one only when a throw is due,
/// and then unless it has the letters or hyphens of a move.
fn is_throw(current: &Match, text: &str) -> bool {
    matches!(current.turn(), Turn::Throw(_)) && is_numbers(text)
}

fn is_numbers(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || c == ',')
}

/// The match after each throw that is possible, if one is due.
fn after_throws<'g>(current: &Match<'g>) -> Vec<Match<'g>> {
    let dice = current
        .game
        .components()
        .dice
        .iter()
        .filter(|_| matches!(current.turn(), Turn::Throw(_)));
    let thrown = |throw: &Throw| {
        let mut thrown = current.clone();
        thrown.enter(&throw.text).ok().map(|()| thrown)
    };
    dice.flat_map(|dice| &dice.throws)
        .filter_map(thrown)
        .collect()
}

/// Tries a throw or a move, and gives the match after each step or the reason
/// that it is refused. A move whose throw is left out is made by any throw that
/// allows it, so a claim about how a piece moves holds whatever the dice.
fn attempt<'g>(current: &Match<'g>, text: &str) -> Result<Result<Vec<Match<'g>>, String>, Trial> {
    let thrown = if is_throw(current, text) {
        Vec::new()
    } else {
        after_throws(current)
    };
    let mut why = String::from("no throw allows it");
    for before in if thrown.is_empty() {
        std::slice::from_ref(current)
    } else {
        &thrown
    } {
        let mut after = before.clone();
        match after.enter(text) {
            Ok(()) if thrown.is_empty() => return Ok(Ok(vec![after])),
            Ok(()) => return Ok(Ok(vec![before.clone(), after])),
            // It can only be a throw, and so the record has dice where this game has none.
            Err(illegal)
                if illegal.refusal.unreadable
                    && is_numbers(text)
                    && current.game.components().dice.is_none() =>
            {
                return Err(Trial::Failed("this ruleset has no dice".to_owned()));
            }
            Err(illegal) if illegal.refusal.unreadable => {
                return Err(Trial::Unfit(illegal.to_string()));
            }
            Err(illegal) if thrown.is_empty() => why = illegal.refusal.why,
            Err(_) => {}
        }
    }
    Ok(Err(why))
}

fn moves(current: &Match, shown: &Demonstration) -> Step {
    for text in words(&shown.legal).chain(words(&shown.only)) {
        if let Err(why) = attempt(current, text)? {
            return Err(Trial::Failed(format!(
                "`{text}` should be legal, but {why}"
            )));
        }
    }
    for text in words(&shown.illegal) {
        if attempt(current, text)?.is_ok() {
            return Err(Trial::Failed(format!(
                "`{text}` should be illegal, but is allowed"
            )));
        }
    }
    Ok(())
}

/// What `only` lists and what is legal, both as the game spells them.
fn listed_and_legal(
    current: &Match,
    shown: &Demonstration,
) -> (BTreeSet<String>, BTreeSet<String>) {
    let spelt = |current: &Match| {
        words(&shown.only)
            .filter_map(|text| current.spell(text).ok())
            .collect::<Vec<_>>()
    };
    let thrown = after_throws(current);
    match &current.game.components().dice {
        Some(dice) if !thrown.is_empty() && words(&shown.only).any(is_numbers) => {
            let listed = words(&shown.only).filter_map(|throw| dice.read(throw).ok());
            let listed = listed.map(|throw| dice.throws[usize::from(throw)].text.clone());
            (
                listed.collect(),
                dice.throws.iter().map(|throw| throw.text.clone()).collect(),
            )
        }
        Some(_) if !thrown.is_empty() => {
            // With the throw left out, it speaks of what one die can do.
            let single = thrown
                .iter()
                .flat_map(Match::moves)
                .filter(|text| !text.contains(',') && text != "pass");
            (thrown.iter().flat_map(spelt).collect(), single.collect())
        }
        _ => (
            spelt(current).into_iter().collect(),
            current.moves().into_iter().collect(),
        ),
    }
}

fn only(current: &Match, shown: &Demonstration) -> Step {
    if shown.only.is_none() {
        return Ok(());
    }
    let (listed, legal) = listed_and_legal(current, shown);
    let from = shown.from.as_deref().unwrap_or_default();
    let starts_there = |text: &&str| {
        let rest = text.strip_prefix(from);
        from.is_empty() || rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let legal = legal.iter().map(String::as_str).filter(starts_there);
    let others: Vec<&str> = legal.filter(|text| !listed.contains(*text)).collect();
    if others.is_empty() {
        Ok(())
    } else {
        Err(Trial::Failed(format!(
            "it also allows {}",
            others.join(" ")
        )))
    }
}

fn expect(what: &str, wanted: &str, found: &str) -> Step {
    let said = |text: &str| match text {
        "" => "empty".to_owned(),
        text => format!("`{text}`"),
    };
    if wanted == found {
        return Ok(());
    }
    Err(Trial::Failed(format!(
        "{what} should be {}, but is {}",
        said(wanted),
        said(found)
    )))
}

fn pieces(current: &Match, shown: &Demonstration) -> Step {
    for (army, wanted) in &shown.stands {
        let [wanted, found] = current.muster(army, wanted).map_err(Trial::Unfit)?;
        expect(army, &wanted, &found)?;
    }
    for (army, wanted) in &shown.cells {
        let scene = current.scene();
        let army_index = index_of("army", army, &scene.armies).map_err(Trial::Unfit)?;
        let wanted = scene.board.cells(wanted).map_err(Trial::Unfit)?;
        let found = scene
            .pieces
            .iter()
            .filter(|piece| piece.army == Some(army_index));
        let found = scene.board.names(found.map(|piece| piece.cell));
        let wanted = scene.board.names(wanted);
        if wanted != found {
            let stands = |cells: &str| match cells {
                "" => "no man on the board".to_owned(),
                cells => format!("men on {cells}"),
            };
            return Err(Trial::Failed(format!(
                "{army} should have {}, but has {}",
                stands(&wanted),
                stands(&found)
            )));
        }
    }
    Ok(())
}

fn turn_and_result(current: &Match, shown: &Demonstration) -> Step {
    let components = current.game.components();
    let (turn, result, reason) = match current.turn() {
        Turn::Throw(seat) | Turn::Move(seat) => (current.seat_name(seat), "none", "none"),
        Turn::Over(outcome) => {
            let result = outcome
                .winner
                .map_or("draw", |seat| current.seat_name(seat));
            ("none", result, components.reason(outcome.ending))
        }
    };
    for (what, wanted, found) in [
        ("the turn", &shown.turn, turn),
        ("the result", &shown.result, result),
    ] {
        let Some(wanted) = wanted else { continue };
        if wanted != "none" && wanted != "draw" {
            components.seat(wanted).map_err(Trial::Unfit)?;
        }
        expect(what, wanted, found)?;
    }
    if let Some(wanted) = &shown.reason {
        expect("the reason", wanted, reason)?;
    }
    for (seat, wanted) in &shown.score {
        let index = usize::from(components.seat(seat).map_err(Trial::Unfit)?);
        let found = current.scores().map_or(0, |scores| scores[index]);
        expect(
            &format!("the score of {seat}"),
            &wanted.to_string(),
            &found.to_string(),
        )?;
    }
    Ok(())
}
