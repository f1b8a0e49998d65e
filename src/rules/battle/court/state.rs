//! What has become of the kings, as a position holds it and writes it.

use crate::evidence::text::quoted;
use crate::rules::battle::cells::Cells;
use crate::rules::battle::{Battle, Position};
use crate::rules::family::MOST_SEATS;
use crate::rules::fields::{append, counted, items};

pub const FIELDS: [&str; 4] = ["held", "commanded", "ransomed", "score"];

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// For each army, the one that took its king.
    pub holders: [Option<u8>; MOST_SEATS],
    /// For each army, the seat that moves it.
    pub commanders: [u8; MOST_SEATS],
    pub ransomed: [bool; MOST_SEATS],
    /// By seat.
    pub scores: [u16; MOST_SEATS],
}

const UNTOUCHED: Standing = Standing {
    holders: [None; MOST_SEATS],
    commanders: [0, 1, 2, 3],
    ransomed: [false; MOST_SEATS],
    scores: [0; MOST_SEATS],
};

/// Empty until something happens at court, so a game without one carries none.
#[derive(Clone, Debug, Default)]
pub struct CourtState(Option<Box<Standing>>);

impl PartialEq for CourtState {
    fn eq(&self, other: &CourtState) -> bool {
        self.get() == other.get()
    }
}

impl CourtState {
    #[inline]
    pub fn get(&self) -> &Standing {
        self.0.as_deref().unwrap_or(&UNTOUCHED)
    }

    #[inline]
    pub(super) fn is_untouched(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn change(&mut self) -> &mut Standing {
        self.0.get_or_insert_with(|| Box::new(UNTOUCHED))
    }

    /// The seat that moves an army.
    #[inline]
    pub fn commander(&self, army: u8) -> u8 {
        (self.0.as_ref()).map_or(army, |court| court.commanders[usize::from(army & 3)])
    }

    pub fn holder(&self, army: u8) -> Option<u8> {
        self.get().holders[usize::from(army & 3)]
    }

    /// Whether `seat` has the king of `army`, by its own capture or that of an
    /// army it commands.
    #[inline]
    pub(super) fn holds(&self, seat: u8, army: u8) -> bool {
        self.holder(army)
            .is_some_and(|holder| self.commander(holder) == seat)
    }

    pub(super) fn add_score(&mut self, seat: u8, amount: u16) {
        let score = &mut self.change().scores[usize::from(seat)];
        *score = score.saturating_add(amount);
    }
}

/// Reads `green by red`.
fn by(item: &str) -> Result<(&str, &str), String> {
    (item.split_once(" by ")).ok_or_else(|| format!("{} should read `… by …`", quoted(item)))
}

impl<C: Cells> Battle<C> {
    pub(crate) fn write_court(&self, position: &Position<C>, text: &mut String) {
        let (court, name) = (position.court.get(), |army| self.army_name(army));
        let held = |army| {
            Some(format!(
                "{} by {}",
                name(army),
                name(position.court.holder(army)?)
            ))
        };
        append(text, "held", self.armies().filter_map(held));
        let commanded = self
            .armies()
            .filter(|&army| position.court.commander(army) != army);
        append(
            text,
            "commanded",
            commanded.map(|army| name(army).to_owned()),
        );
        let ransomed = self
            .armies()
            .filter(|&army| court.ransomed[usize::from(army)]);
        append(text, "ransomed", ransomed.map(|army| name(army).to_owned()));
        let scores = self
            .armies()
            .zip(court.scores)
            .filter(|&(_, score)| score > 0);
        append(
            text,
            "score",
            scores.map(|(seat, score)| format!("{} {score}", name(seat))),
        );
    }

    /// Reads one of [`FIELDS`].
    pub(crate) fn read_court(
        &self,
        position: &mut Position<C>,
        field: &str,
        value: &str,
    ) -> Result<(), String> {
        let index = |name: &str| self.army_by(name.trim()).map(usize::from);
        let court = position.court.change();
        for item in items(value) {
            match field {
                "held" => {
                    let (held, holder) = by(item)?;
                    court.holders[index(held)?] = Some(index(holder)? as u8);
                }
                "commanded" => {
                    let ally = self.allies[index(item)?]
                        .filter(|&ally| court.commanders[usize::from(ally)] == ally);
                    court.commanders[index(item)?] =
                        ally.ok_or_else(|| format!("{item} has no free ally to command it"))?;
                }
                "ransomed" => court.ransomed[index(item)?] = true,
                _ => {
                    let (seat, score) = counted(item)?;
                    court.scores[index(seat)?] = score;
                }
            }
        }
        Ok(())
    }
}
