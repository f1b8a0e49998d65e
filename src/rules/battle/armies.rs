//! The armies: whose turn comes next, who may capture whom, and how one of
//! several leaves the game.

use serde::Deserialize;

use super::cells::Cells;
use super::check::Safety;
use super::{Battle, Position};
use crate::rules::board::Shape;
use crate::rules::components::Components;
use crate::rules::events::Log;
use crate::rules::setting::{Given, Mechanism, Neighbour, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other(
        "armies",
        "{value} move in turn, one piece at a time",
        other_orders,
    )
    .mechanisms(|given| {
        let four = given
            .value
            .as_array()
            .is_some_and(|armies| armies.len() == 4);
        Vec::from_iter(four.then_some(Mechanism::new(
            "four-handed-chess",
            "Four armies fight on one board",
        )))
    })
    .about("Two to four names with different initials, in the order of play."),
    Setting::other("first", "{value} moves first", |_, components| {
        components
            .seats
            .iter()
            .map(|army| Neighbour::new(army.as_str()))
            .collect()
    }),
    Setting::other("allies", "the armies are allied in pairs", |_, _| {
        Vec::new()
    })
    .worded(|given| {
        let pairs = given.value.as_array().into_iter().flatten();
        let pairs: Vec<String> = pairs.map(crate::rules::setting::list).collect();
        format!("{} are allies", pairs.join(" are allies, and "))
    })
    .about("As in `[[\"red\", \"yellow\"]]`. Only thrones and ransom heed it."),
    Setting::choice(
        "prey",
        &[
            Word::new("all", "an army may capture the pieces of any other"),
            Word::new(
                "next",
                "an army captures and checks only the one that moves after it",
            ),
        ],
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prey {
    #[default]
    All,
    Next,
}

/// The same armies going round the other way. Two have only one way round, but
/// on a grid their order says which end each plays from.
fn other_orders(given: &Given, components: &Components) -> Vec<Neighbour> {
    let mut armies = given.value.as_array().cloned().unwrap_or_default();
    match armies.len() {
        3.. => armies[1..].reverse(),
        _ if components.board.shape == Shape::Rings || given.get("headings").is_some() => {
            return Vec::new();
        }
        _ => armies.reverse(),
    }
    vec![Neighbour::new(armies)]
}

impl<C: Cells> Battle<C> {
    #[inline]
    pub(super) fn armies(&self) -> std::ops::Range<u8> {
        0..self.components.seats.len() as u8
    }

    pub(super) fn army_name(&self, army: u8) -> &str {
        &self.components.seats[usize::from(army)]
    }

    /// The other armies that have a piece left, in the order of their turns.
    #[inline]
    fn after_army(&self, position: &Position<C>, army: u8) -> impl DoubleEndedIterator<Item = u8> {
        let later = (army + 1..self.armies().end).chain(0..army);
        later.filter(|&other| position.army(other).any())
    }

    /// The next army that has a piece left. Of two, the other in any case.
    #[inline]
    pub(super) fn next_army(&self, position: &Position<C>) -> u8 {
        match self.armies().end {
            2 => position.turn ^ 1,
            _ => self
                .after_army(position, position.turn)
                .next()
                .unwrap_or(position.turn),
        }
    }

    /// The pieces that the army to move may capture.
    #[inline(always)]
    pub(super) fn prey(&self, position: &Position<C>) -> C {
        let others = position.occupied & !position.army(position.turn);
        // A king can be left in check, by dice or by a third army, but is never taken.
        match (self.safety, self.prey, self.armies().end) {
            (Safety::Check, _, 2) => position
                .king(position.turn ^ 1)
                .map_or(others, |king| others.without(king)),
            (Safety::None | Safety::Capture, Prey::All, _) => others,
            _ => self.prey_among_several(position, others),
        }
    }

    fn prey_among_several(&self, position: &Position<C>, others: C) -> C {
        let kings = position
            .kings
            .into_iter()
            .flatten()
            .filter(|_| self.safety == Safety::Check);
        let hunted = match self.prey {
            Prey::All => others,
            Prey::Next => others & position.army(self.next_army(position)),
        };
        hunted & !C::gather(kings)
    }

    /// The pieces that can give check to an army.
    #[inline]
    pub(super) fn hunters(&self, position: &Position<C>, army: u8) -> C {
        let hunters = match self.prey {
            Prey::All => position.occupied & !position.army(army),
            Prey::Next => self.previous_army(position, army),
        };
        hunters & !position.frozen
    }

    fn previous_army(&self, position: &Position<C>, army: u8) -> C {
        self.after_army(position, army)
            .next_back()
            .map_or(C::NONE, |other| position.army(other))
    }

    /// Of more than two armies, takes off each that is mated when its turn comes.
    pub(super) fn eliminate(&self, position: &mut Position<C>, log: &mut impl Log) -> bool {
        let Some(event) = self.elimination else {
            return false;
        };
        let before = position.occupied;
        while self.in_check(position, position.turn) && !self.has_step(position) {
            for cell in position.army(position.turn).each() {
                position.lift(cell);
            }
            self.refreeze(position, C::ALL, &mut ());
            position.turn = self.next_army(position);
        }
        log.note(position.occupied != before, event);
        position.occupied != before
    }
}
