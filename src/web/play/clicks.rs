//! A move being made by clicks: a place is tapped, or a piece is picked up and
//! then put down.

use super::progress::Progress;
use crate::evidence::text::quoted;
use crate::play::draw::{Hotspot, Role};
use crate::play::words::capital;
use crate::rules::{Action, Draft, Gesture, Place, Scene};
use crate::web::address::Address;
use crate::web::problem::{Answer, Problem};

pub const PARAMETERS: [&str; 3] = ["begun", "from", "to"];

pub struct Clicks<'a> {
    pub draft: Draft,
    /// The gestures made so far.
    pub begun: Vec<&'a str>,
    /// The position, with nothing begun or picked up.
    here: Address,
    from: Option<Place>,
    /// Set only where several gestures share an action, as promotions do. For
    /// a tap it is the same as `from`.
    to: Option<Place>,
}

/// As an address has it: `e2`, `red-waiting`, `red-home`.
fn name(scene: &Scene, place: Place) -> String {
    match place {
        Place::Cell(cell) => scene.board.name(cell),
        Place::Pile(army, pile) => format!("{}-{}", scene.armies[army], pile.replace(' ', "-")),
    }
}

/// Where the hand goes first and last, unless it is a button.
fn ends(gesture: &Gesture) -> Option<(Place, Place)> {
    gesture.action.first().zip(gesture.action.last())
}

impl<'a> Clicks<'a> {
    /// `None` if no move is due.
    pub fn read(progress: &Progress, address: &'a Address) -> Answer<Option<Clicks<'a>>> {
        let text = address.text("begun")?.unwrap_or_default();
        let begun = Vec::from_iter(text.split_whitespace());
        let Some(draft) = progress.current.draft(&begun) else {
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
        let paths = || draft.next.iter().filter_map(ends);
        let from = place("from", paths().map(|path| path.0).collect())?;
        let to = place(
            "to",
            paths()
                .filter(|path| Some(path.0) == from)
                .map(|path| path.1)
                .collect(),
        )?;
        // A piece that is in the middle of a chain of hops is still in the hand.
        let only = paths().next().filter(|first| {
            !begun.is_empty() && paths().all(|path| path.0 == first.0 && path.0 != path.1)
        });
        let from = from.or(only.map(|path| path.0));
        Ok(Some(Clicks {
            draft,
            begun,
            here: progress.here(),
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

    /// The gestures that are made by a button beside the board.
    pub fn buttons(&self) -> impl Iterator<Item = &Gesture> {
        self.gestures()
            .filter(|gesture| self.must_choose() || gesture.action == Action::Button)
    }

    pub fn on_board(&self) -> impl Iterator<Item = &Gesture> {
        self.gestures()
            .filter(|gesture| !self.must_choose() && gesture.action != Action::Button)
    }

    /// The gestures that agree with what has been clicked.
    fn gestures(&self) -> impl Iterator<Item = &Gesture> {
        self.draft.next.iter().filter(|gesture| {
            let (from, to) = ends(gesture).unzip();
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
        let mut hotspots = Vec::from_iter(
            self.draft
                .next
                .iter()
                .filter_map(|gesture| self.landing(gesture)),
        );
        hotspots.extend(
            self.draft
                .next
                .iter()
                .filter_map(|gesture| self.beginning(gesture)),
        );
        let mut places = Vec::new();
        hotspots.retain(|spot| {
            let is_new = !places.contains(&spot.place);
            places.push(spot.place);
            is_new
        });
        hotspots
    }

    /// Where the piece that is held can go by this gesture.
    fn landing(&self, gesture: &Gesture) -> Option<Hotspot> {
        match gesture.action {
            Action::Move(from, to) if self.from == Some(from) => {
                Some(self.ending(gesture, from, to, Role::Target))
            }
            _ => None,
        }
    }

    /// The first click of a gesture.
    fn beginning(&self, gesture: &Gesture) -> Option<Hotspot> {
        let (scene, place) = (&self.draft.scene, gesture.action.first()?);
        let hotspot = |role, address: Address, verb: &str| Hotspot {
            place,
            role,
            href: address.to("table"),
            label: format!("{verb} {}", standing(scene, place)),
        };
        let starts_here = |other: &&Gesture| other.action.first() == Some(place);
        let mut rivals = self.draft.next.iter().filter(starts_here);
        Some(if self.from == Some(place) {
            hotspot(Role::Selected, self.emptied(), "Put back")
        } else if rivals.all(|other| other.action == Action::Tap(place)) {
            self.ending(gesture, place, place, Role::Movable)
        } else {
            hotspot(
                Role::Movable,
                self.emptied().and("from", name(scene, place)),
                "Pick up",
            )
        })
    }

    /// The last click of a gesture: it makes it, or else asks which is meant.
    fn ending(&self, gesture: &Gesture, from: Place, place: Place, role: Role) -> Hotspot {
        let (from, to) = (
            name(&self.draft.scene, from),
            name(&self.draft.scene, place),
        );
        let alike = self
            .draft
            .next
            .iter()
            .filter(|other| other.action == gesture.action);
        let (address, label) = match alike.count() {
            1 => (self.making(gesture), capital(&gesture.label)),
            _ => (
                self.emptied().and("from", from).and("to", &to),
                format!("Choose what to do at {to}"),
            ),
        };
        let href = address.to("table");
        Hotspot {
            place,
            role,
            href,
            label,
        }
    }
}

/// `the Horse on b1`, `a red man (waiting)`
fn standing(scene: &Scene, place: Place) -> String {
    match place {
        Place::Cell(cell) => {
            let piece = scene.pieces_on(cell).next();
            let what = piece.map_or("seeds", |piece| {
                piece.kind.as_ref().map_or("man", |(_, name)| name)
            });
            let step = scene
                .steps_on(cell)
                .next()
                .map(|step| format!("step {step}"));
            format!(
                "the {what} on {}",
                step.unwrap_or_else(|| scene.board.name(cell))
            )
        }
        Place::Pile(army, pile) => format!("a {} man ({pile})", scene.armies[army]),
    }
}
