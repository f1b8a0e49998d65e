//! A move being made by clicks: a piece is picked up, and then put down.

use super::sitting::Sitting;
use crate::evidence::text::quoted;
use crate::play::draw::{Hotspot, Role};
use crate::play::words::capital;
use crate::rules::{Draft, Gesture, Place, Scene};
use crate::web::address::Address;
use crate::web::problem::{Answer, Problem};

pub const PARAMETERS: [&str; 3] = ["begun", "from", "to"];

pub struct Hand<'a> {
    pub draft: Draft,
    /// The gestures made so far.
    pub begun: Vec<&'a str>,
    /// The position, with nothing begun or picked up.
    here: Address,
    from: Option<Place>,
    /// Set only where several gestures share a path, as promotions do.
    to: Option<Place>,
}

/// As an address has it: `e2`, `red-waiting`, `red-home`.
fn name(scene: &Scene, place: Place) -> String {
    match place {
        Place::Cell(cell) => scene.board.name(cell),
        Place::Waiting(army) => format!("{}-waiting", scene.armies[army]),
        Place::Home(army) => format!("{}-home", scene.armies[army]),
    }
}

impl<'a> Hand<'a> {
    /// `None` if no move is due.
    pub fn read(sitting: &Sitting, address: &'a Address) -> Answer<Option<Hand<'a>>> {
        let text = address.text("begun")?.unwrap_or_default();
        let begun = Vec::from_iter(text.split_whitespace());
        let Some(draft) = sitting.current.draft(&begun) else {
            return match PARAMETERS
                .iter()
                .find(|name| address.all(name).next().is_some())
            {
                Some(&"begun") => Err(Problem::bad(format!(
                    "no legal move begins with {}",
                    quoted(text)
                ))),
                Some(name) => Err(Problem::bad(format!(
                    "`{name}` is given, but no move is due"
                ))),
                None => Ok(None),
            };
        };
        let place = |parameter: &str, places: Vec<Place>| {
            let find = |wanted: &str| {
                let found = places
                    .into_iter()
                    .find(|&place| name(&draft.scene, place) == wanted);
                found.ok_or_else(|| {
                    Problem::bad(format!("no legal move goes {parameter} {}", quoted(wanted)))
                })
            };
            address.text(parameter)?.map(find).transpose()
        };
        let paths = || draft.next.iter().filter_map(|gesture| gesture.path);
        let from = place("from", paths().map(|path| path.0).collect())?;
        let to = place(
            "to",
            paths()
                .filter(|path| Some(path.0) == from)
                .map(|path| path.1)
                .collect(),
        )?;
        Ok(Some(Hand {
            draft,
            begun,
            here: sitting.here(),
            from,
            to,
        }))
    }

    /// The move, once nothing more can be added to it.
    pub fn finished(&self) -> Option<&str> {
        let is_finished = !self.begun.is_empty() && self.draft.next.is_empty();
        self.draft.complete.as_deref().filter(|_| is_finished)
    }

    pub fn holds_a_piece(&self) -> bool {
        self.from.is_some()
    }

    pub fn must_choose(&self) -> bool {
        self.to.is_some()
    }

    /// The gestures that agree with what has been clicked.
    pub fn gestures(&self) -> impl Iterator<Item = &Gesture> {
        self.draft.next.iter().filter(|gesture| {
            let (from, to) = gesture.path.unzip();
            (self.from.is_none() || self.from == from) && (self.to.is_none() || self.to == to)
        })
    }

    /// With the piece put back, but the gestures so far kept.
    fn emptied(&self) -> Address {
        self.here.and("begun", self.begun.join(" "))
    }

    pub fn making(&self, gesture: &Gesture) -> Address {
        let begun = [&self.begun[..], &[&gesture.text]].concat();
        self.here.and("begun", begun.join(" "))
    }

    /// One for each place. Where a piece could be both picked up and landed on,
    /// it is landed on.
    pub fn hotspots(&self) -> Vec<Hotspot> {
        let scene = &self.draft.scene;
        let picking = |place| self.emptied().and("from", name(scene, place));
        let paths = || {
            self.draft
                .next
                .iter()
                .filter_map(|gesture| Some((gesture, gesture.path?)))
        };
        let mut hotspots: Vec<Hotspot> = Vec::new();
        let mut add = |place, role, address: Address, label: String| {
            if hotspots.iter().all(|other| other.place != place) {
                hotspots.push(Hotspot {
                    place,
                    role,
                    href: address.to("table"),
                    label,
                });
            }
        };
        for (gesture, (from, to)) in paths().filter(|(_, (from, _))| self.from == Some(*from)) {
            if paths().filter(|(_, path)| *path == (from, to)).count() == 1 {
                add(
                    to,
                    Role::Target,
                    self.making(gesture),
                    capital(&gesture.label),
                );
            } else {
                let label = format!("Choose how to go to {}", name(scene, to));
                add(
                    to,
                    Role::Target,
                    picking(from).and("to", name(scene, to)),
                    label,
                );
            }
        }
        for (_, (from, _)) in paths() {
            match self.from == Some(from) {
                true => add(
                    from,
                    Role::Selected,
                    self.emptied(),
                    format!("Put back {}", standing(scene, from)),
                ),
                false => add(
                    from,
                    Role::Movable,
                    picking(from),
                    format!("Pick up {}", standing(scene, from)),
                ),
            }
        }
        hotspots
    }
}

/// `the Horse on b1`, `a waiting red man`
fn standing(scene: &Scene, place: Place) -> String {
    match place {
        Place::Cell(cell) => {
            let kind = scene.pieces_on(cell).find_map(|piece| piece.kind.as_ref());
            let step = scene.number(cell).map(|step| format!("step {step}"));
            let at = step.unwrap_or_else(|| scene.board.name(cell));
            format!("the {} on {at}", kind.map_or("man", |(_, name)| name))
        }
        Place::Waiting(army) => format!("a waiting {} man", scene.armies[army]),
        Place::Home(army) => format!("a {} man at home", scene.armies[army]),
    }
}
