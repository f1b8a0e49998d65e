//! Promotion: where it happens, to what, and when it is withheld.

use serde::Deserialize;

use super::moves::Step;
use super::piece::{Kind, KindId, Kinds, Letters};
use super::settings::Heading;
use super::{Battle, Position};
use crate::rules::board::{Board, Cell, Cells, Shape};
use crate::rules::faults::Faults;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The letters to choose among.
    to: Option<String>,
    /// The same for each file, from the owner's left.
    by_file: Option<Vec<String>>,
    /// Counted from the owner's side; the last if absent.
    rank: Option<u8>,
    /// Withheld while the army has more of this kind, the mover included.
    at_most: Option<u8>,
    /// Only to a kind of which the army has fewer than it started with.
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
    /// It may not make the move.
    Barred,
    Lost,
}

/// A freer promotion, on any file, for an army's last piece of this kind.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LastSettings {
    /// The kinds that the army must have, and no others but its king.
    with: String,
    to: String,
}

#[derive(Debug)]
pub struct Promotion {
    /// One entry, or one for each file.
    choices: Vec<Kinds>,
    rank: Option<u8>,
    at_most: Option<u8>,
    only_lost: bool,
    otherwise: Otherwise,
    /// The company it needs, and its choices.
    last: Option<(Kinds, Kinds)>,
}

impl Promotion {
    pub fn compile(
        settings: &Settings,
        path: &str,
        letters: &Letters,
        faults: &mut Faults,
    ) -> Option<Promotion> {
        let mut kinds =
            |key: &str, text: &str| faults.take(&format!("{path}.{key}"), letters.kinds(text));
        let choices = match (&settings.to, &settings.by_file) {
            (Some(to), None) => vec![kinds("to", to)?],
            (None, Some(files)) => files
                .iter()
                .map(|to| kinds("by_file", to))
                .collect::<Option<_>>()?,
            _ => {
                faults.add(path, "give either `to` or `by_file`");
                return None;
            }
        };
        let last = match &settings.last {
            Some(last) => Some((kinds("last.with", &last.with)?, kinds("last.to", &last.to)?)),
            None => None,
        };
        let Settings {
            rank,
            at_most,
            only_lost,
            otherwise,
            ..
        } = *settings;
        Some(Promotion {
            choices,
            rank,
            at_most,
            only_lost,
            otherwise,
            last,
        })
    }

    /// What is wrong with it on this board, for an army with this heading.
    pub fn fault(&self, board: &Board, heading: Heading, king: Option<KindId>) -> Option<String> {
        let Bearings { files, ranks, .. } = Bearings::of(board, heading, 0, false);
        let mut choices = self
            .choices
            .iter()
            .copied()
            .chain(self.last.map(|(_, to)| to));
        if board.shape == Shape::Rings && heading != Heading::Up {
            Some("on rings, only an army that heads inward has a last rank".to_owned())
        } else if self.choices.len() != 1 && self.choices.len() != files as usize {
            Some(format!(
                "`by_file` needs an entry for each of the {files} files"
            ))
        } else if self
            .rank
            .is_some_and(|rank| !(2..=ranks).contains(&rank.into()))
        {
            Some(format!("`rank` must be from 2 to {ranks}"))
        } else {
            let crowns = king.is_some_and(|king| choices.any(|kinds| kinds.has(king)));
            crowns.then(|| "an army has one king at most, so nothing can become one".to_owned())
        }
    }

    /// Everything that the piece might be on such a cell, itself included.
    pub fn outcomes(&self) -> Kinds {
        let choices = self
            .choices
            .iter()
            .copied()
            .chain(self.last.map(|(_, to)| to));
        choices.flat_map(Kinds::each).chain([0]).collect()
    }

    /// The key, among its settings, that gives the usual choices.
    pub fn usual_key(&self) -> &'static str {
        if self.choices.len() == 1 {
            "to"
        } else {
            "by_file"
        }
    }

    pub fn favours_the_last(&self) -> bool {
        self.last.is_some()
    }

    pub fn is_due(&self, board: &Board, heading: Heading, cell: Cell, turned: bool) -> bool {
        let Bearings { rank, ranks, .. } = Bearings::of(board, heading, cell, turned);
        rank + 1 >= self.rank.map_or(ranks, i32::from)
    }
}

/// A cell's file and rank from 0, and how many there are, as a piece sees them.
pub struct Bearings {
    file: i32,
    files: i32,
    pub rank: i32,
    pub ranks: i32,
}

impl Bearings {
    pub fn of(board: &Board, heading: Heading, cell: Cell, turned: bool) -> Bearings {
        let (x, y) = board.place(cell);
        let (width, height) = (i32::from(board.files), i32::from(board.ranks));
        let (file, files, rank, ranks) = match heading {
            // A file of rings runs in to the centre and out at the far side.
            Heading::Up if board.shape == Shape::Rings => (x, width, y, 2 * height),
            Heading::Up => (x, width, y, height),
            Heading::Down => (width - 1 - x, width, height - 1 - y, height),
            Heading::Left => (y, height, width - 1 - x, width),
            Heading::Right => (height - 1 - y, height, x, width),
        };
        let rank = if turned { ranks - 1 - rank } else { rank };
        Bearings {
            file,
            files,
            rank,
            ranks,
        }
    }
}

impl Kind {
    #[inline]
    pub fn is_lost_unpromoted(&self) -> bool {
        self.promotion
            .as_ref()
            .is_some_and(|promotion| promotion.otherwise == Otherwise::Lost)
    }
}

impl Battle {
    #[inline]
    pub(super) fn promotion_steps(
        &self,
        position: &Position,
        from: Cell,
        targets: Cells,
        visit: &mut impl FnMut(Step),
    ) {
        for to in targets {
            for becomes in self.promotions(position, from, to).0.each() {
                visit(Step { from, to, becomes });
            }
        }
    }

    /// What the piece on `from` may be on `to`, kind 0 being itself; and the
    /// key, within its promotion's settings, that decides so.
    pub(super) fn promotions(
        &self,
        position: &Position,
        from: Cell,
        to: Cell,
    ) -> (Kinds, &'static str) {
        let piece = position.at(from);
        let (army, kind) = (piece.army(), piece.kind());
        let Some(promotion) = &self.kind(kind).promotion else {
            return (Kinds::of(0), "to");
        };
        let fellows = position.count(army, kind);
        if let Some((company, choices)) = promotion.last.filter(|_| fellows == 1) {
            let kinds = position
                .army(army)
                .into_iter()
                .map(|cell| position.at(cell).kind());
            if company
                == kinds
                    .filter(|&other| other != kind && Some(other) != self.king)
                    .collect()
            {
                return (choices, "last");
            }
        }
        let mut key = promotion.usual_key();
        let mut choices = match promotion.choices[..] {
            [choices] => choices,
            _ => {
                let bearings = Bearings::of(
                    &self.components.board,
                    self.headings[usize::from(army)],
                    to,
                    false,
                );
                promotion.choices[bearings.file as usize]
            }
        };
        if promotion.at_most.is_some_and(|most| fellows > most.into()) {
            (choices, key) = (Kinds::NONE, "at_most");
        } else if promotion.only_lost {
            let lost = |&kind: &KindId| position.count(army, kind) < self.start.count(army, kind);
            (choices, key) = (choices.each().filter(lost).collect(), "only_lost");
        }
        let unpromoted = choices == Kinds::NONE && promotion.otherwise != Otherwise::Barred;
        (if unpromoted { Kinds::of(0) } else { choices }, key)
    }
}
