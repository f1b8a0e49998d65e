//! Counting: a bare king draws unless it is mated within so many moves.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::cells::Cells;
use super::compile::Context;
use super::piece::{KindId, names};
use super::{Battle, Position};
use crate::rules::events::{Event, Log};
use crate::rules::setting::Setting;

const ID: &str = "counting";
const TEXT: &str = "A bare king must be mated within a number of moves";

pub const SETTINGS: &[Setting] = &[
    Setting::number("counting.moves", "a bare king draws unless it is mated within {value} moves")
        .worded(|given| match (given.sibling("with"), given.value.as_integer()) {
            (Some(_), Some(0)) => "against any other force a bare king draws at once".to_owned(),
            (Some(_), _) => "against any other force the count is {value} moves".to_owned(),
            (None, _) => given.setting.sentence.to_owned(),
        })
        .mechanism(ID, TEXT)
        .about("Only the stronger side's moves count. The number is fixed when the king is bared. Without this setting, a force that `counting.with` does not list has no count."),
    Setting::number("counting.with.*", "a side that has {1} must mate a bare king within {value} moves")
        .worded(|given| given.setting.sentence.replace("{1}", &names(given, given.key(1), "and")))
        .mechanism(ID, TEXT)
        .about("The key has a letter for each piece, as in `RR`. Of the forces that a side has, the one with the least number counts."),
    Setting::flag("counting.less_pieces", "the number of pieces on the board is taken from the count"),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    moves: Option<u8>,
    with: BTreeMap<String, u8>,
    less_pieces: bool,
}

#[derive(Debug, PartialEq)]
pub struct Counting {
    /// Each force, a kind for each piece of it, and the moves that it is given.
    forces: Vec<(Vec<KindId>, u8)>,
    otherwise: Option<u8>,
    less_pieces: bool,
    begins: Event,
}

impl Counting {
    pub fn compile(settings: &Settings, context: &mut Context) -> Counting {
        let force = |(letters, &moves): (&String, &u8)| {
            let kinds = letters
                .chars()
                .map(|letter| context.letters.kind(letter))
                .collect();
            Some((
                context
                    .faults
                    .take(&format!("counting.with.{letters}"), kinds)?,
                moves,
            ))
        };
        Counting {
            forces: settings.with.iter().filter_map(force).collect(),
            otherwise: settings.moves,
            less_pieces: settings.less_pieces,
            begins: context
                .events
                .add("counting", "a bare king begins to count"),
        }
    }

    fn allowance<C: Cells>(&self, position: &Position<C>, army: u8) -> Option<u8> {
        let has = |force: &[KindId]| {
            let needed = |kind| force.iter().filter(|&&other| other == kind).count();
            force
                .iter()
                .all(|&kind| position.count(army, kind) >= needed(kind))
        };
        let listed = self.forces.iter().filter(|(force, _)| has(force));
        let moves = listed.map(|&(_, moves)| moves).min().or(self.otherwise)?;
        let pieces = if self.less_pieces {
            position.occupied.size()
        } else {
            0
        };
        Some(usize::from(moves).saturating_sub(pieces) as u8)
    }
}

impl<C: Cells> Battle<C> {
    /// Begins the count if a king is newly bare, or else counts `mover`'s move.
    pub(super) fn count_down(
        &self,
        position: &mut Position<C>,
        mover: Option<u8>,
        log: &mut impl Log,
    ) {
        let Some(counting) = &self.counting else {
            return;
        };
        let Some(bare) = self.armies().find(|&army| self.is_bare(position, army)) else {
            return;
        };
        let left = match position.rights().moves_left {
            Some(left) => Some(left.saturating_sub((mover == Some(bare ^ 1)).into())),
            None => counting.allowance(position, bare ^ 1),
        };
        log.note(
            position.rights().moves_left.is_none() && left.is_some(),
            counting.begins,
        );
        position.change_rights(|rights| rights.moves_left = left);
    }
}
