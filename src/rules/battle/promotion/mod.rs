//! Promotion: where it happens, to what, and when it is withheld.

mod words;

use serde::Deserialize;

pub use words::SETTINGS;

use super::cells::{Cell, Cells};
use super::compile::Context;
use super::moves::{Manner, Step};
use super::piece::{KindId, Kinds, Piece};
use super::region::{Bearings, Heading, Region};
use super::{Battle, Position};
use crate::rules::board::{Board, Shape};
use crate::rules::events::{Event, Log};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    to: Option<String>,
    by_file: Option<Vec<String>>,
    or_lost: Option<String>,
    rank: Option<u8>,
    within: Option<String>,
    in_place: bool,
    at_most: Option<u8>,
    only_lost: bool,
    otherwise: Otherwise,
    last: Option<LastSettings>,
}

/// What happens to a piece that can become nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Otherwise {
    #[default]
    Stays,
    Barred,
    Lost,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LastSettings {
    with: String,
    to: String,
}

#[derive(Debug, PartialEq)]
pub struct Promotion {
    /// One entry, or one for each file.
    choices: Vec<Kinds>,
    or_lost: Kinds,
    rank: Option<u8>,
    within: Option<Region>,
    pub in_place: bool,
    at_most: Option<u8>,
    only_lost: bool,
    otherwise: Otherwise,
    last: Option<Last>,
    promoted: Event,
    forfeited: Option<Event>,
}

/// A freer promotion, on any file, for an army's last piece of its kind.
#[derive(Debug, PartialEq)]
struct Last {
    company: Kinds,
    choices: Kinds,
    promoted: Event,
}

/// The part of a promotion's settings that decides what a piece may become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clause {
    To,
    ByFile,
    AtMost,
    OnlyLost,
    Last,
}

impl Clause {
    pub fn key(self) -> &'static str {
        match self {
            Clause::To => "to",
            Clause::ByFile => "by_file",
            Clause::AtMost => "at_most",
            Clause::OnlyLost => "only_lost",
            Clause::Last => "last",
        }
    }
}

impl Promotion {
    pub fn compile(
        settings: &Settings,
        path: &str,
        name: &str,
        context: &mut Context,
    ) -> Option<Promotion> {
        let key = |key: &str| format!("{path}.{key}");
        let (clause, lists) = match (&settings.to, &settings.by_file) {
            (Some(to), None) => (Clause::To, std::slice::from_ref(to)),
            (None, Some(files)) => (Clause::ByFile, &files[..]),
            _ => {
                context.faults.add(path, "give either `to` or `by_file`");
                return None;
            }
        };
        let placed_once = settings.rank.is_none() || settings.within.is_none();
        context
            .faults
            .require(placed_once, path, "give either `rank` or `within`");
        let mut kinds =
            |name: &str, text: &str| context.faults.take(&key(name), context.letters.kinds(text));
        let choices = lists
            .iter()
            .map(|to| kinds(clause.key(), to))
            .collect::<Option<Vec<_>>>()?;
        let last = match &settings.last {
            Some(last) => Some((kinds("last.with", &last.with)?, kinds("last.to", &last.to)?)),
            None => None,
        };
        let mut or_lost = context
            .kinds(&key("or_lost"), &settings.or_lost)
            .unwrap_or_default();
        if let [anyway] = choices[..] {
            or_lost = or_lost.without(anyway);
        }
        Some(Promotion {
            choices,
            or_lost,
            rank: settings.rank,
            within: context.region(&key("within"), &settings.within),
            in_place: settings.in_place,
            at_most: settings.at_most,
            only_lost: settings.only_lost,
            otherwise: settings.otherwise,
            promoted: context.events.add(key(clause.key()), "a piece is promoted"),
            last: last.map(|(company, choices)| {
                let promoted = context
                    .events
                    .add(key("last"), format!("the last {name} is promoted freely"));
                Last {
                    company,
                    choices,
                    promoted,
                }
            }),
            forfeited: (settings.otherwise == Otherwise::Lost).then(|| {
                context
                    .events
                    .add(key("otherwise"), "a piece is lost unpromoted")
            }),
        })
    }

    /// Checks it against the board and the armies. The last rank need not be named.
    pub fn fit(
        &mut self,
        board: &Board,
        headings: &[Heading],
        king: Option<KindId>,
    ) -> Result<(), String> {
        let bearings = || {
            headings
                .iter()
                .map(|&heading| Bearings::of(board, heading, 0, false))
        };
        if board.shape == Shape::Rings && headings.iter().any(|&heading| heading != Heading::Up) {
            return Err("on rings, only an army that heads inward has a last rank".to_owned());
        }
        for Bearings { files, ranks, .. } in bearings() {
            if self.choices.len() != 1 && self.choices.len() != files as usize {
                return Err(format!(
                    "`by_file` needs an entry for each of the {files} files"
                ));
            } else if self
                .rank
                .is_some_and(|rank| !(2..=ranks).contains(&rank.into()))
            {
                return Err(format!("`rank` must be from 2 to {ranks}"));
            }
        }
        self.rank
            .take_if(|rank| bearings().all(|it| it.ranks == i32::from(*rank)));
        match king.is_some_and(|king| self.outcomes().has(king)) {
            true => Err("an army has one king at most, so nothing can become one".to_owned()),
            false => Ok(()),
        }
    }

    /// Everything that the piece might be on such a cell, itself included.
    pub fn outcomes(&self) -> Kinds {
        let lists = self
            .choices
            .iter()
            .copied()
            .chain(self.last.as_ref().map(|last| last.choices));
        lists.fold(self.or_lost.with(Kinds::of(0)), Kinds::with)
    }

    pub fn can_forfeit(&self) -> bool {
        self.forfeited.is_some()
    }
}

impl<C: Cells> Battle<C> {
    /// The piece's promotion, if `cell` is a place for it.
    fn promotion_at(&self, piece: Piece, cell: Cell) -> Option<&Promotion> {
        let promotion = self.kind(piece.kind()).promotion.as_ref()?;
        let Bearings { rank, ranks, .. } = Bearings::of(
            self.board(),
            self.heading(piece.army()),
            cell,
            piece.is_turned(),
        );
        let due = match &promotion.within {
            Some(region) => region.has(piece.army(), cell),
            None => rank + 1 >= promotion.rank.map_or(ranks, i32::from),
        };
        due.then_some(promotion)
    }

    pub(super) fn promotes_on_arrival(&self, piece: Piece, cell: Cell) -> bool {
        self.promotion_at(piece, cell)
            .is_some_and(|promotion| !promotion.in_place)
    }

    /// Visits a step once for each thing that its piece may be at the end of it.
    pub(super) fn promotion_steps(
        &self,
        position: &Position<C>,
        step: Step,
        visit: &mut impl FnMut(Step),
    ) {
        for becomes in self.promotions(position, step).0.each() {
            visit(Step { becomes, ..step });
        }
    }

    pub(super) fn promotions_in_place(
        &self,
        position: &Position<C>,
        cell: Cell,
        visit: &mut dyn FnMut(Step),
    ) {
        let piece = position.at(cell);
        let waits = self
            .kind(piece.kind())
            .promotion
            .as_ref()
            .is_some_and(|promotion| promotion.in_place);
        if waits && self.promotion_at(piece, cell).is_some() {
            let step = Step::by(Manner::InPlace, cell, cell);
            let choices = self
                .promotions(position, step)
                .0
                .each()
                .filter(|&kind| kind != 0);
            choices.for_each(|becomes| visit(Step { becomes, ..step }));
        }
    }

    pub(super) fn promote_in_place(
        &self,
        position: &mut Position<C>,
        step: Step,
        log: &mut impl Log,
    ) {
        self.note_promotion(position, step, log);
        let army = position.lift(step.from).army();
        position.put(step.from, Piece::new(army, step.becomes), self.king);
    }

    pub(super) fn note_promotion(&self, position: &Position<C>, step: Step, log: &mut impl Log) {
        if let Some(promotion) = &self.kind(position.at(step.from).kind()).promotion {
            let last = promotion
                .last
                .as_ref()
                .filter(|_| self.promotions(position, step).1 == Clause::Last);
            log.note(true, last.map_or(promotion.promoted, |last| last.promoted));
        }
    }

    /// Takes off the piece that has come to `cell` unpromoted, if that is its fate.
    pub(super) fn forfeit(
        &self,
        position: &mut Position<C>,
        cell: Cell,
        log: &mut impl Log,
    ) -> bool {
        let promotion = self.kind(position.at(cell).kind()).promotion.as_ref();
        let Some(forfeited) = promotion.and_then(|promotion| promotion.forfeited) else {
            return false;
        };
        position.lift(cell);
        log.note(true, forfeited);
        true
    }

    /// What a step's piece may be at the end of it, kind 0 being itself.
    pub(super) fn promotions(
        &self,
        position: &Position<C>,
        Step { from, to, .. }: Step,
    ) -> (Kinds, Clause) {
        let (army, kind) = (position.at(from).army(), position.at(from).kind());
        let Some(promotion) = &self.kind(kind).promotion else {
            return (Kinds::of(0), Clause::To);
        };
        let fellows = || position.count(army, kind);
        if let Some(last) = promotion.last.as_ref().filter(|_| fellows() == 1) {
            let others = position
                .kinds(army)
                .filter(|&other| other != kind && Some(other) != self.king);
            if last.company == others.collect() {
                return (last.choices, Clause::Last);
            }
        }
        let (mut choices, mut clause) = match promotion.choices[..] {
            [choices] => (choices, Clause::To),
            _ => {
                let file = Bearings::of(self.board(), self.heading(army), to, false).file;
                (promotion.choices[file as usize], Clause::ByFile)
            }
        };
        let lost = |kinds: Kinds| -> Kinds {
            let is_lost = |&kind: &KindId| {
                position.count(army, kind) < self.strength(&self.start, army, kind)
            };
            kinds.each().filter(is_lost).collect()
        };
        if promotion.only_lost {
            (choices, clause) = (lost(choices), Clause::OnlyLost);
        }
        choices = choices.with(lost(promotion.or_lost));
        if promotion
            .at_most
            .is_some_and(|most| fellows() > most.into())
        {
            (choices, clause) = (Kinds::NONE, Clause::AtMost);
        }
        let unpromoted = choices == Kinds::NONE && promotion.otherwise != Otherwise::Barred;
        (if unpromoted { Kinds::of(0) } else { choices }, clause)
    }
}
