//! One step of a special move, as a ruleset writes it: `a1-f1*3>f2..`.

use super::holes::Hole;
use super::layout::cells;
use crate::evidence::text::quoted;
use crate::rules::board::Board;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// As the first seat would name it.
    Named(Hole),
    /// So many holes on from the one that the player chose.
    Ahead(u8),
    Store,
    Hand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    AtMost(u8),
    Any,
    /// Any number that leaves one behind.
    Some,
}

#[derive(Debug, PartialEq)]
pub struct Transfer {
    /// There is at least one.
    pub from: Vec<Place>,
    pub amount: Amount,
    pub to: Place,
    /// The seeds are sown one by one from there, and not left in a heap.
    pub is_sown: bool,
}

/// The source, the amount, the goal, and whether the seeds are sown.
fn split(text: &str) -> Option<(&str, Option<&str>, &str, bool)> {
    let (from, to) = text.split_once('>')?;
    let (from, amount) = from
        .split_once('*')
        .map_or((from, None), |(from, amount)| (from, Some(amount)));
    Some((from, amount, to.trim_end_matches(".."), to.ends_with("..")))
}

fn places(text: &str, board: &Board) -> Result<Vec<Place>, String> {
    Ok(
        match (
            text,
            text.strip_prefix('+').and_then(|steps| steps.parse().ok()),
        ) {
            ("here", _) => vec![Place::Ahead(0)],
            ("store", _) => vec![Place::Store],
            ("hand", _) => vec![Place::Hand],
            (_, Some(steps)) => vec![Place::Ahead(steps)],
            _ => cells(board, text)?.into_iter().map(Place::Named).collect(),
        },
    )
}

impl Transfer {
    pub fn read(text: &str, board: &Board) -> Result<Transfer, String> {
        let form = || {
            format!(
                "{} should be a step such as `a1>b1`, `a1*2>b1` or `here>+1..`",
                quoted(text)
            )
        };
        let (from, amount, to, is_sown) = split(text).ok_or_else(form)?;
        let amount = match amount {
            None => Amount::AtMost(u8::MAX),
            Some("any") => Amount::Any,
            Some("some") => Amount::Some,
            Some(most) => Amount::AtMost(
                most.parse()
                    .ok()
                    .filter(|&most| most > 0)
                    .ok_or_else(form)?,
            ),
        };
        let from = from.split(',').map(|from| places(from, board));
        let from = from.collect::<Result<Vec<_>, _>>()?.concat();
        match places(to, board)?[..] {
            [Place::Store | Place::Hand] if is_sown => Err(form()),
            [to] if !from.is_empty() => Ok(Transfer {
                from,
                amount,
                to,
                is_sown,
            }),
            _ => Err(form()),
        }
    }

    pub fn is_chosen(&self) -> bool {
        matches!(self.amount, Amount::Any | Amount::Some)
    }

    fn places(&self) -> impl Iterator<Item = &Place> {
        self.from.iter().chain([&self.to])
    }

    /// Whether it counts from a hole that the player chooses.
    pub fn is_relative(&self) -> bool {
        self.places().any(|place| matches!(place, Place::Ahead(_)))
    }

    pub fn has_direction(&self) -> bool {
        self.is_sown
            || self
                .places()
                .any(|place| matches!(place, Place::Ahead(1..)))
    }

    /// `sows 3 from each of a1 to f1, beginning at f2`
    pub fn words(text: &str) -> String {
        let Some((from, amount, to, is_sown)) = split(text) else {
            return text.to_owned();
        };
        let place = |text: &str| match (text, text.strip_prefix('+')) {
            ("here", _) => "the hole chosen".to_owned(),
            ("store" | "hand", _) => format!("his {text}"),
            (_, Some("1")) => "the next hole".to_owned(),
            (_, Some(steps)) => format!("the hole {steps} further on"),
            _ => text.replace('-', " to ").replace(',', " and "),
        };
        let each = if from.contains([',', '-']) {
            "each of "
        } else {
            ""
        };
        let seeds = match amount {
            None => "the seeds of ".to_owned(),
            Some("any") => "any number from ".to_owned(),
            Some("some") => "any number but the last from ".to_owned(),
            Some(most) => format!("{most} from {each}"),
        };
        match is_sown {
            true => format!("sows {seeds}{}, beginning at {}", place(from), place(to)),
            false => format!("moves {seeds}{} to {}", place(from), place(to)),
        }
    }
}
