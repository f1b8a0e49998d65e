//! A phase of setting up: the players take turns to place pieces from their
//! hands, and none moves while it has one left.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::cells::Cells;
use super::compile::Context;
use super::moves::{Manner, Step};
use super::piece::{KindId, Kinds, Piece, names};
use super::region::{self, Region};
use super::{Battle, Position};
use crate::rules::events::{Event, Log};
use crate::rules::family::Refusal;
use crate::rules::scene::Advice;
use crate::rules::setting::{Neighbour, Setting};

pub const SETTINGS: &[Setting] = &[
    Setting::other("deployment.*.pieces", "before play each side places {value}, a piece at each turn", |given, _| {
        let letters = given.text();
        let fewer = letters.chars().map(|letter| letters.replacen(letter, "", 1));
        fewer.map(Neighbour::new).collect()
    })
    .worded(|given| given.setting.sentence.replace("{value}", &names(given, given.text(), "and")))
    .heads_table()
    .mechanism("free-setup", "The players choose where some pieces start")
    .about("A letter for each piece, eight at most in all. The group with the smallest region is placed first."),
    Setting::other("deployment.*.within", "those pieces are placed on the {value}", |_, _| Vec::new()).worded(region::naming),
];

const MOST_IN_HAND: usize = u8::BITS as usize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pieces: String,
    within: String,
}

/// One piece that each army has to place. A hand has a bit for each.
#[derive(Debug, PartialEq)]
pub struct Slot {
    kind: KindId,
    group: String,
    region: Region,
    placed: Event,
}

/// Every slot, in the order in which the groups are placed.
pub fn compile(
    groups: &BTreeMap<String, Settings>,
    king: Option<KindId>,
    context: &mut Context,
) -> Vec<Slot> {
    let mut slots = Vec::new();
    for (name, settings) in groups {
        let group = format!("deployment.{name}");
        let region = context.region(&format!("{group}.within"), &Some(settings.within.clone()));
        let placed = context.events.add(&group, "a piece is placed");
        for letter in settings
            .pieces
            .chars()
            .filter(|letter| !letter.is_whitespace())
        {
            let kind = context
                .letters
                .kind(letter)
                .and_then(|kind| match Some(kind) == king {
                    true => Err("the king must start on the board".to_owned()),
                    false => Ok(kind),
                });
            let kind = context.faults.take(&format!("{group}.pieces"), kind);
            let slot = |(kind, region)| Slot {
                kind,
                group: group.clone(),
                region,
                placed,
            };
            slots.extend(kind.zip(region.clone()).map(slot));
        }
    }
    let why = format!("an army may place {MOST_IN_HAND} pieces at most");
    context
        .faults
        .require(slots.len() <= MOST_IN_HAND, "deployment", why);
    slots.truncate(MOST_IN_HAND);
    slots.sort_by_key(|slot| (slot.region.size(), slot.group.clone(), slot.kind));
    slots
}

impl<C: Cells> Battle<C> {
    #[inline]
    pub(super) fn is_deploying(&self, position: &Position<C>) -> bool {
        position.rights().hands[usize::from(position.turn & 3)] != 0
    }

    pub(super) fn full_hand(&self) -> u8 {
        ((1_u16 << self.slots.len()) - 1) as u8
    }

    /// The slots that an army has yet to place, each with its bit.
    fn held(&self, position: &Position<C>, army: u8) -> impl Iterator<Item = (u8, &Slot)> {
        let hand = position.rights().hands[usize::from(army)];
        let slots = self
            .slots
            .iter()
            .enumerate()
            .map(|(index, slot)| (1 << index, slot));
        slots.filter(move |(bit, _)| hand & bit != 0)
    }

    pub(super) fn hand(&self, position: &Position<C>, army: u8) -> impl Iterator<Item = KindId> {
        self.held(position, army).map(|(_, slot)| slot.kind)
    }

    /// How many of a kind an army has, on the board or in hand.
    pub(super) fn strength(&self, position: &Position<C>, army: u8, kind: KindId) -> usize {
        position.count(army, kind)
            + self
                .hand(position, army)
                .filter(|&other| other == kind)
                .count()
    }

    /// Those of the group that the army to move is now placing.
    fn due(&self, position: &Position<C>) -> impl Iterator<Item = (u8, &Slot)> {
        let group = self
            .held(position, position.turn)
            .next()
            .map(|(_, slot)| &slot.group);
        self.held(position, position.turn)
            .filter(move |(_, slot)| Some(&slot.group) == group)
    }

    pub(super) fn placings(&self, position: &Position<C>, visit: &mut dyn FnMut(Step)) {
        let Some((_, slot)) = self.due(position).next() else {
            return;
        };
        let free = slot.region.of::<C>(position.turn) & !position.occupied;
        for becomes in self
            .due(position)
            .map(|(_, slot)| slot.kind)
            .collect::<Kinds>()
            .each()
        {
            free.each().for_each(|to| {
                visit(Step {
                    becomes,
                    ..Step::by(Manner::Placing, to, to)
                })
            });
        }
    }

    pub(super) fn deploy(&self, position: &mut Position<C>, step: Step, log: &mut impl Log) {
        let army = position.turn;
        let slot = self
            .due(position)
            .find(|(_, slot)| slot.kind == step.becomes);
        if let Some((bit, placed)) = slot.map(|(bit, slot)| (bit, slot.placed)) {
            position.change_rights(|rights| rights.hands[usize::from(army)] &= !bit);
            position.put(step.to, Piece::new(army, step.becomes), self.king);
            log.note(true, placed);
        }
    }

    /// The pieces of which one is now to be placed: `Horse or Elephant`.
    fn due_names(&self, position: &Position<C>) -> String {
        let mut names: Vec<&str> = self
            .due(position)
            .map(|(_, slot)| self.kind(slot.kind).name.as_str())
            .collect();
        names.dedup();
        names.join(" or ")
    }

    pub(super) fn advise_on_deployment(&self, position: &Position<C>) -> Option<Advice> {
        let (_, Slot { group, region, .. }) = self.due(position).next()?;
        Some(Advice::by(
            group,
            format!(
                "the {} is to be placed on the {}",
                self.due_names(position),
                region.name
            ),
        ))
    }

    /// Why a step cannot be made, if setting up has anything to do with it.
    pub(super) fn fault_in_deployment(
        &self,
        position: &Position<C>,
        step: Step,
    ) -> Option<Refusal> {
        let Some((_, Slot { group, region, .. })) = self.due(position).next() else {
            return (step.manner == Manner::Placing)
                .then(|| Refusal::plain("there is no piece in hand to place"));
        };
        if step.manner != Manner::Placing
            || self
                .due(position)
                .all(|(_, slot)| slot.kind != step.becomes)
        {
            let why = format!("the {} must be placed first", self.due_names(position));
            Some(Refusal::by(format!("{group}.pieces"), why))
        } else if !region.has(position.turn, step.to) {
            Some(Refusal::by(
                format!("{group}.within"),
                format!("it must be placed on the {}", region.name),
            ))
        } else {
            (position.occupied.has(step.to))
                .then(|| Refusal::plain(format!("a piece stands on {}", self.cell_name(step.to))))
        }
    }

    /// Reads a hand such as `N N R`. Its pieces are the last that are to be placed.
    pub(super) fn read_hand(&self, letters: &str) -> Result<u8, String> {
        let mut letters = letters
            .chars()
            .filter(|&letter| !letter.is_whitespace() && letter != ',');
        letters.try_fold(0, |hand: u8, letter| {
            let kind = self.letters.kind(letter)?;
            let free = |&index: &usize| self.slots[index].kind == kind && hand >> index & 1 == 0;
            let index = (0..self.slots.len()).rfind(free);
            Ok(hand
                | 1 << index.ok_or_else(|| {
                    format!("there is no further {} to place", self.kind(kind).name)
                })?)
        })
    }
}
