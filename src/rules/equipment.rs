//! Holds what a record says of equipment against a game's own.

use std::collections::BTreeSet;

use super::board::{Board, Places, Shape};
use super::components::Components;
use crate::evidence::claim::{Count, Equipment, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Board,
    Marks,
    Pieces,
    Dice,
    Players,
}

impl Item {
    pub fn words(self) -> &'static str {
        match self {
            Item::Board => "its board",
            Item::Marks => "the marks on its board",
            Item::Pieces => "its pieces",
            Item::Dice => "its dice",
            Item::Players => "its number of players",
        }
    }
}

pub struct Comparison {
    pub item: Item,
    /// What the game has instead, if it does not fit.
    pub misfit: Option<String>,
}

/// One comparison for each thing that is stated.
pub fn compare_equipment(components: &Components, stated: &Equipment) -> Vec<Comparison> {
    let board = &components.board;
    let (rows, _) = sides(board).sides();
    let dice = components.dice.as_ref().map_or(0, |dice| dice.count);
    let seeds = components.seeds.as_ref();
    let (total, stores) = seeds.map_or((0, 0), |seeds| (seeds.total, seeds.stores));
    let mut all = Vec::new();
    let mut compare = |item, is_stated: bool, misfit: &dyn Fn() -> Option<String>| {
        all.extend(is_stated.then(|| Comparison {
            item,
            misfit: misfit(),
        }));
    };
    compare(
        Item::Board,
        stated.board.or(stated.block).is_some(),
        &|| outline(board, stated),
    );
    compare(Item::Board, stated.on_points.is_some(), &|| {
        standing(board, stated)
    });
    compare(Item::Marks, stated.marked.is_some(), &|| {
        marks(board, stated)
    });
    compare(Item::Board, stated.row_length.is_some(), &|| {
        count("cells in a row", stated.row_length, row_length(board))
    });
    for (item, noun, stated, ours) in [
        (Item::Board, "rows", stated.rows, rows.into()),
        (Item::Board, "cells", stated.cells, board.size()),
        (Item::Board, "stores", stated.stores, stores),
        (Item::Pieces, "seeds", stated.seeds, total),
        (Item::Dice, "dice", stated.dice, dice),
    ] {
        compare(item, stated.is_some(), &|| count(noun, stated, ours));
    }
    compare(
        Item::Pieces,
        stated.pieces.is_some() || stated.sides.is_some(),
        &|| pieces(components, stated),
    );
    compare(Item::Pieces, stated.seeds_per_hole.is_some(), &|| {
        per_hole(components, stated)
    });
    compare(Item::Players, stated.players.is_some(), &|| {
        players(components, stated)
    });
    compare(Item::Dice, stated.faces.is_some(), &|| {
        faces(components, stated)
    });
    all
}

fn count(noun: &str, stated: Option<Count>, ours: usize) -> Option<String> {
    (!stated?.admits(ours as u16)).then(|| format!("the number of {noun} is {ours}"))
}

/// Seeds that nobody owns are counted as if they were shared out evenly.
fn pieces(components: &Components, stated: &Equipment) -> Option<String> {
    let seats = components.seats.len();
    let mut ours: Vec<u16> = match &components.seeds {
        Some(seeds) => vec![(seeds.total / seats) as u16; seats],
        None => components.pieces.iter().map(|&men| men as u16).collect(),
    };
    ours.sort_unstable();
    let mut sides = stated.sides.clone();
    sides.iter_mut().for_each(|sides| sides.sort_unstable());
    let each = |count: Count| ours.iter().all(|&men| count.admits(men));
    if stated.pieces.is_none_or(each) && sides.is_none_or(|sides| sides == ours) {
        return None;
    }
    ours.dedup();
    let numbers: Vec<String> = ours.iter().map(u16::to_string).collect();
    Some(format!(
        "the number of pieces a player is {}",
        numbers.join(" against ")
    ))
}

fn per_hole(components: &Components, stated: &Equipment) -> Option<String> {
    match components.seeds.as_ref().and_then(|seeds| seeds.per_hole) {
        Some(ours) => count("seeds in a hole", stated.seeds_per_hole, ours),
        None => {
            (stated.seeds_per_hole).map(|_| "the holes do not start with equal seeds".to_owned())
        }
    }
}

/// A range or a choice of players says that every number in it can play.
fn players(components: &Components, stated: &Equipment) -> Option<String> {
    let seats = |number: u16| components.players.contains(&number.into());
    let fits = match stated.players? {
        Count::Between(least, most) => (least..=most).all(seats),
        Count::Either(one, other) => seats(one) && seats(other),
        Count::AtMost(most) => seats(most),
        count => components
            .players
            .iter()
            .any(|&ours| count.admits(ours as u16)),
    };
    (!fits).then(|| {
        format!(
            "the number of players is {}",
            components.numbers_of_players()
        )
    })
}

fn faces(components: &Components, stated: &Equipment) -> Option<String> {
    let stated = BTreeSet::from_iter(stated.faces.as_ref()?);
    match components
        .dice
        .as_ref()
        .and_then(|dice| dice.faces.as_ref())
    {
        Some(ours) if BTreeSet::from_iter(ours) == stated => None,
        Some(ours) => Some(format!("a die bears {ours:?}")),
        None => Some("there are no numbered dice".to_owned()),
    }
}

fn standing(board: &Board, stated: &Equipment) -> Option<String> {
    let ours = if board.is_lined() {
        "where lines meet"
    } else {
        "in cells"
    };
    (stated.on_points? != board.is_lined()).then(|| format!("the men stand {ours}"))
}

fn marks(board: &Board, stated: &Equipment) -> Option<String> {
    let ours: Places = board.marks.iter().map(|&(cell, _)| cell).collect();
    let stated = board.cells(stated.marked.as_ref()?);
    let alike = stated.is_ok_and(|cells| Places::from_iter(cells) == ours);
    (!alike).then(|| format!("the marked cells are `{}`", board.names(ours.iter())))
}

fn outline(board: &Board, stated: &Equipment) -> Option<String> {
    let ours = sides(board);
    let has_gaps = match board.shape {
        Shape::Wheel | Shape::Star => true,
        Shape::Points => board.size() < usize::from(ours.0 * ours.1),
        _ => board.size() < usize::from(board.files) * usize::from(board.ranks),
    };
    // A plain size means a full rectangle, not the frame round some other shape.
    let is_whole =
        |size: Grid| size.sides() == ours.sides() && (!has_gaps || stated.cells.is_some());
    let is_part = |Grid(a, b)| holds_block(board, a, b) || holds_block(board, b, a);
    if stated.board.is_none_or(is_whole) && stated.block.is_none_or(is_part) {
        return None;
    }
    Some(match board.shape {
        Shape::Cross => format!("the board is a cross with arms of {ours}"),
        _ if has_gaps => format!("the board has {} cells within {ours}", board.size()),
        _ => format!("the board is {ours}"),
    })
}

/// The sides of the board; of a cross, those of one arm; of lines, the
/// numbers of them, without what is attached.
fn sides(board: &Board) -> Grid {
    match board.hub {
        Some((_, width)) => Grid(width.into(), u16::from(board.files - width) / 2),
        None if matches!(board.shape, Shape::Points | Shape::Wheel) => {
            Grid(board.stated.1.into(), board.stated.0.into())
        }
        None => Grid(board.ranks.into(), board.files.into()),
    }
}

/// The longest unbroken rank or file; of a cross, that of one arm.
fn row_length(board: &Board) -> usize {
    let (_, longer) = sides(board).sides();
    let fits = |&length: &u16| holds_block(board, length, 1) || holds_block(board, 1, length);
    (1..=longer).rfind(fits).unwrap_or(0).into()
}

fn holds_block(board: &Board, files: u16, ranks: u16) -> bool {
    let mut corners = board.all().map(|cell| board.place(cell));
    corners.any(|(file, rank)| {
        let row = |up: i32| {
            (0..files.into()).all(|across: i32| board.at(file + across, rank + up).is_some())
        };
        (0..ranks.into()).all(row)
    })
}
