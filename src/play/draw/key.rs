//! What the letters and signs of a drawing mean. Only those that are drawn are
//! explained.

use std::collections::BTreeSet;

use super::canvas::FAINT;
use super::figure::shown_tags;
use super::holes_text::CLOSED;
use super::text::{NOBODYS, army_style, initial};
use crate::play::words::{capital, listed};
use crate::rules::{Cell, Hole, Labels, Scene, Shape, Surface, Tray};

/// The key to an SVG figure.
pub fn key(scene: &Scene) -> String {
    // The space within an entry must not break.
    let kinds = Vec::from_iter(kinds(scene).iter().map(|kind| kind.replace(' ', "\u{a0}")));
    let mut clauses = Vec::from_iter((!kinds.is_empty()).then(|| kinds.join(", ")));
    clauses.extend(colours(scene));
    if let Labels::Steps { seat, .. } = &scene.labels {
        clauses.push(format!("the numbers are {}’s steps", capital(seat)));
    }
    clauses.extend(shown_tags(scene).next().map(|tag| {
        let army = capital(&scene.armies[tag.army]);
        format!("those in a box are {army}’s, for the last move")
    }));
    clauses.extend(
        dots(scene)
            .iter()
            .map(|dot| format!("a piece with a dot {dot}")),
    );
    let (pieces, holes) = (&scene.pieces, holes(scene));
    let last_move = match scene.surface {
        Surface::Board => "dark corners mark the last move",
        Surface::Holes { .. } => "heavy rims mark the last move",
    };
    let signs = [
        (!scene.links.is_empty(), "an arrow carries a man along it"),
        (
            pieces.iter().any(|piece| piece.frozen),
            "a piece in a dashed ring is frozen",
        ),
        (
            pieces.iter().any(|piece| piece.army.is_none()),
            "a piece with eight sides is nobody’s",
        ),
        (
            holes.iter().any(|hole| hole.next.is_some()),
            "arrowheads show the way of sowing",
        ),
        (
            holes.iter().any(|hole| hole.owner.is_some()),
            "a counter on a hole shows whose it is",
        ),
        (
            holes.iter().any(|hole| hole.closed),
            "a crossed hole is closed",
        ),
        (!scene.highlights.is_empty(), last_move),
    ];
    clauses.extend(
        signs
            .iter()
            .filter(|sign| sign.0)
            .map(|sign| sign.1.to_owned()),
    );
    clauses.extend(legend(scene));
    sentences(&clauses)
}

/// What a drawing cannot show, in sentences.
pub fn notes(scene: &Scene) -> String {
    sentences(&scene.notes)
}

/// The key to a drawing in characters.
pub fn lines(scene: &Scene) -> Vec<String> {
    let mut lines = Vec::from_iter(letters(scene).map(|line| format!("{FAINT}{line}{FAINT:#}")));
    lines.extend(scene.trays.iter().filter_map(|tray| tray_line(scene, tray)));
    let signs = signs(scene).join("; ");
    lines.extend((!signs.is_empty()).then(|| format!("{FAINT}{signs}{FAINT:#}")));
    lines.extend(scene.notes.iter().map(|note| capital(note) + "."));
    lines
}

fn sentences(clauses: &[String]) -> String {
    Vec::from_iter(clauses.iter().map(|clause| capital(clause) + ".")).join(" ")
}

/// `E Gaja`, for each kind of piece on the board.
fn kinds(scene: &Scene) -> Vec<String> {
    let kinds = BTreeSet::from_iter(scene.pieces.iter().filter_map(|piece| piece.kind.as_ref()));
    Vec::from_iter(
        kinds
            .into_iter()
            .map(|(letter, name)| format!("{letter} {name}")),
    )
}

fn dots(scene: &Scene) -> BTreeSet<&str> {
    scene.pieces.iter().filter_map(|piece| piece.dot).collect()
}

fn holes(scene: &Scene) -> &[Hole] {
    match &scene.surface {
        Surface::Holes { holes, .. } => holes,
        Surface::Board => &[],
    }
}

/// `South plays red and green`, for each seat that is not named after its army.
pub fn colours(scene: &Scene) -> Vec<String> {
    let mut seats: Vec<(&str, Vec<&str>)> = Vec::new();
    for tray in &scene.trays {
        let Some(seat) = tray.seat.as_deref() else {
            continue;
        };
        let army = scene.armies[tray.army].as_str();
        match seats.iter_mut().find(|(other, _)| *other == seat) {
            Some((_, armies)) => armies.push(army),
            None => seats.push((seat, vec![army])),
        }
    }
    let clause =
        |(seat, armies): &(&str, Vec<&str>)| format!("{} plays {}", capital(seat), listed(armies));
    seats.iter().map(clause).collect()
}

/// What is said alike of every drawing.
fn legend(scene: &Scene) -> impl Iterator<Item = String> {
    let ring = scene
        .turning_ring
        .map(|ring| format!("ring {} can be turned", ring + 1));
    ring.into_iter().chain(scene.legend.iter().cloned())
}

/// `K King, P Pawn; capitals are white`
fn letters(scene: &Scene) -> Option<String> {
    let kinds = Some(kinds(scene)).filter(|kinds| !kinds.is_empty())?;
    let named = |(army, name)| format!("{} {name}", initial(scene, army));
    let armies = match &scene.armies[..] {
        [_, second] if scene.pieces.iter().any(|piece| piece.kind.is_none()) => {
            format!("in lower case for {second}")
        }
        [first, _] => format!("capitals are {first}"),
        all => Vec::from_iter(all.iter().enumerate().map(named)).join(", "),
    };
    Some(format!("{}; {armies}", kinds.join(", ")))
}

/// `R red: on 4 9, 2 waiting`, for an army that has plain men or piles.
fn tray_line(scene: &Scene, tray: &Tray) -> Option<String> {
    let own = scene
        .pieces
        .iter()
        .filter(|piece| piece.army == Some(tray.army));
    let men = Vec::from_iter(own.filter(|piece| piece.kind.is_none()));
    if men.is_empty() && tray.piles.is_empty() {
        return None;
    }
    let steps = men
        .iter()
        .filter_map(|man| Some(vec![man.step?.to_string(); man.count.into()]));
    let steps = Vec::from_iter(steps.flatten()).join(" ");
    let mut parts = Vec::from_iter((!steps.is_empty()).then(|| format!("on {steps}")));
    let piles = tray.piles.iter().filter(|pile| pile.count > 0);
    parts.extend(piles.map(|pile| format!("{} {}", pile.count, pile.name)));
    if let ([], [pile, ..]) = (&parts[..], &tray.piles[..]) {
        parts.push(format!("none {}", pile.name));
    }
    let style = army_style(scene, tray.army);
    let letter = initial(scene, tray.army).to_ascii_uppercase();
    let colon = if parts.is_empty() { "" } else { ": " };
    let (name, parts) = (&scene.armies[tray.army], parts.join(", "));
    Some(format!("{style}{letter}{style:#} {name}{colon}{parts}"))
}

fn signs(scene: &Scene) -> Vec<String> {
    let (pieces, holes) = (&scene.pieces, holes(scene));
    let has_rings = scene.board.shape == Shape::Rings && scene.board.ranks > 1;
    let mut signs = Vec::from_iter(has_rings.then(|| "ring 1 is the rim".to_owned()));
    signs.extend(colours(scene));
    if let Labels::Steps { seat, steps } = &scene.labels {
        signs.push(format!("numbers are the steps of {seat}"));
        signs.extend(returns(scene, steps));
    }
    signs.extend(dots(scene).iter().map(|dot| format!("^ {dot}")));
    let others = [
        (
            pieces.iter().any(|piece| piece.frozen),
            "# is frozen".to_owned(),
        ),
        (
            pieces.iter().any(|piece| piece.army.is_none()),
            format!("{NOBODYS} is nobody’s"),
        ),
        (
            holes.iter().any(|hole| hole.owner.is_some()),
            "a letter in a hole is its owner’s initial".to_owned(),
        ),
        (
            holes.iter().any(|hole| hole.closed),
            format!("{CLOSED} is closed"),
        ),
    ];
    signs.extend(others.into_iter().filter(|sign| sign.0).map(|sign| sign.1));
    signs.extend(legend(scene));
    let step = |cell| scene.steps_on(cell).next();
    let link = |&(from, to): &(Cell, Cell)| Some(format!("{} leads to {}", step(from)?, step(to)?));
    signs.extend(scene.links.iter().filter_map(link));
    signs
}

/// A cell has room for one number, so a track that comes back to it is told:
/// `76 to 83 are on 8 to 1`.
fn returns(scene: &Scene, steps: &[(Cell, u8)]) -> Vec<String> {
    let first = |&(cell, step): &(Cell, u8)| Some((step, scene.steps_on(cell).next()?));
    let again = Vec::from_iter(
        steps
            .iter()
            .filter_map(first)
            .filter(|(step, first)| step != first),
    );
    let runs = again.chunk_by(|a, b| a.0 + 1 == b.0 && a.1.abs_diff(b.1) == 1);
    let told = runs.map(|run| match (run[0], run[run.len() - 1]) {
        (only, last) if only == last => format!("{} is on {}", only.0, only.1),
        (first, last) => format!("{} to {} are on {} to {}", first.0, last.0, first.1, last.1),
    });
    told.collect()
}
