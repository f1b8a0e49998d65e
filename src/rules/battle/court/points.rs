//! Points: captures score in place of stakes, and the highest score wins.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::rules::battle::cells::Cells;
use crate::rules::battle::compile::Context;
use crate::rules::battle::endings::{ALL_KINGS, CHECKMATE, KING_CAPTURED, NO_FORCES, THRONE};
use crate::rules::battle::piece::{KindId, MOST_KINDS, filled, names};
use crate::rules::battle::{Battle, Position};
use crate::rules::ending::{Ending, Outcome};
use crate::rules::setting::Setting;

pub const SETTINGS: &[Setting] = &[
    Setting::number("points.pieces.*", "the capture of a {1} scores {value}")
        .worded(|given| filled(given.setting.sentence, "{1}", &names(given, given.key(1), "or")))
        .mechanism("capture-points", "Captured pieces score by their kind")
        .about("No stakes are then paid, and the highest score wins however the game ends. A tie for it is a draw."),
    Setting::number("points.all_kings", "all the other kings together score {value} to a player who still has their own"),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pieces: BTreeMap<String, u8>,
    all_kings: Option<u8>,
}

#[derive(Debug, PartialEq)]
pub struct Points {
    by_kind: [u8; MOST_KINDS + 1],
    all_kings: u8,
    /// Each ending, and the one that stands for it when points name the winner.
    endings: Vec<(Ending, Ending)>,
}

impl Points {
    pub fn compile(settings: &Settings, context: &mut Context) -> Points {
        let mut by_kind = [0; MOST_KINDS + 1];
        for (letter, &worth) in &settings.pieces {
            let kind = context.faults.take(
                &format!("points.pieces.{letter}"),
                context.letters.one(letter),
            );
            by_kind[usize::from(kind.unwrap_or(0))] = worth;
        }
        // The reason still says what ended the game, but that is not what won it.
        let on_points = |ending| {
            let (reason, words) = (
                context.endings.reason(ending).to_owned(),
                context.endings.words(ending),
            );
            let words = format!("points, in a game ended by {words}");
            (ending, context.endings.add(reason, "points", words))
        };
        Points {
            by_kind,
            all_kings: settings.all_kings.unwrap_or(0),
            endings: [THRONE, ALL_KINGS, NO_FORCES, KING_CAPTURED, CHECKMATE]
                .map(on_points)
                .into(),
        }
    }

    pub fn of(&self, kind: KindId) -> u16 {
        self.by_kind[usize::from(kind)].into()
    }

    /// What so many kings are worth together, beyond what each has scored.
    pub fn bonus(&self, king: KindId, kings: u8) -> u16 {
        u16::from(self.all_kings).saturating_sub(self.of(king) * u16::from(kings))
    }
}

impl<C: Cells> Battle<C> {
    fn points(&self) -> Option<&Points> {
        self.court.as_ref()?.points.as_ref()
    }

    /// The ending that stands for this one, where points are played for.
    pub(crate) fn on_points(&self, ending: Ending) -> Ending {
        let mut pairs = self.points().into_iter().flat_map(|points| &points.endings);
        pairs
            .find(|pair| pair.0 == ending)
            .map_or(ending, |pair| pair.1)
    }

    /// Where points are played for, they name the winner.
    pub(crate) fn by_points(&self, position: &Position<C>, outcome: Outcome) -> Outcome {
        if self.points().is_none() {
            return outcome;
        }
        let score = |seat: &u8| position.court.get().scores[usize::from(*seat)];
        let alone = |best: &u8| {
            self.armies()
                .all(|seat| seat == *best || score(&seat) < score(best))
        };
        Outcome {
            winner: self.armies().max_by_key(score).filter(alone),
            ending: self.on_points(outcome.ending),
        }
    }
}
