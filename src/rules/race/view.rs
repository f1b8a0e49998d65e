//! A race in words and pictures.

use super::Race;
use super::endings::Win;
use super::hop::Hop;
use super::moves::Move;
use super::plays::Orders;
use super::position::{Man, Position};
use super::track::Mark;
use crate::rules::family::{Notation, Refusal};
use crate::rules::scene::{Action, Advice, Gesture, Labels, Piece, Place, Scene, Tag, Tray};

const WAITING: &str = "waiting";
const HOME: &str = "home";

impl Notation for Race {
    fn write_position(&self, position: &Position) -> String {
        self.write(position)
    }

    fn read_position(&self, text: &str) -> Result<Position, String> {
        self.read(text)
    }

    fn write_move(&self, position: &Position, play: Move) -> String {
        if play.is_pass() {
            "pass".to_owned()
        } else {
            self.write_hops(position, play).join(",")
        }
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Refusal> {
        self.interpret(position, text)
    }

    fn orderings(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list(position, Orders::All, &mut moves);
        moves
    }

    fn gestures(&self, position: &Position, play: Move) -> Vec<Gesture> {
        let (army, track) = (play.army(), self.track(play.army()));
        let mut midway = position.clone();
        let gesture = |(&hop, text): (&Hop, String)| {
            let after = self.after_hops(&midway, Move::by(army).then(hop));
            let mut enemies = self.armies_in_play(position).filter(|&other| other != army);
            let captures = enemies.any(|enemy| after.army(enemy) != midway.army(enemy));
            midway = after;
            let ends = [track.step(hop.from), hop.to].map(|step| (self.place(army, step), step));
            let tag = |(place, step): (Place, u8)| {
                Some(Tag {
                    cell: place.cell()?,
                    army: army.into(),
                    step,
                })
            };
            let mut label = self.describe(army, hop, captures);
            if text.contains('/') {
                label += &format!(
                    ", with the throw of {}",
                    self.meaning(play.spends().0).worth
                );
            }
            // A peg that only keeps the score may stay where it is.
            let action = if ends[0].0 == ends[1].0 {
                Action::Tap(ends[0].0)
            } else {
                Action::Move(ends[0].0, ends[1].0)
            };
            Gesture {
                tags: ends.into_iter().filter_map(tag).collect(),
                ..Gesture::new(text, label, action)
            }
        };
        play.hops()
            .iter()
            .zip(self.write_hops(position, play))
            .map(gesture)
            .collect()
    }

    fn midway(&self, position: &Position, play: Move, gestures: usize) -> Position {
        self.midway_through(position, play, gestures)
    }

    fn scene(&self, position: &Position) -> Scene {
        let names: Vec<String> = self.armies.iter().map(|army| army.name.clone()).collect();
        let mut scene = Scene::new(&self.components.board, &names);
        scene.trays.clear();
        for army in self.armies_in_play(position) {
            self.draw_men(&mut scene, position, army);
            self.draw_tray(&mut scene, position, army);
        }
        scene.notes = self.notes(position);
        let mover = self.mover(position);
        let track = self.track(self.colours_of(mover).start);
        let mut steps: Vec<_> = track
            .steps()
            .chain(self.finish.cell.map(|cell| (cell, track.goal)))
            .collect();
        steps.dedup_by_key(|&mut (cell, _)| cell);
        scene.labels = Labels::Steps {
            seat: self.components.seats[usize::from(mover)].clone(),
            steps,
        };
        scene
    }

    fn advice(&self, position: &Position) -> Vec<Advice> {
        self.advise(position)
    }

    fn muster(
        &self,
        position: &Position,
        field: &str,
        wanted: &str,
    ) -> Result<[String; 2], String> {
        self.compare(position, field, wanted)
    }
}

impl Race {
    fn place(&self, army: u8, step: u8) -> Place {
        match self.track(army).cell(step) {
            Some(cell) => Place::Cell(cell),
            None if step == self.track(army).goal => Place::Pile(army.into(), HOME),
            None => Place::Pile(army.into(), WAITING),
        }
    }

    fn describe(&self, army: u8, hop: Hop, captures: bool) -> String {
        let (army, track) = (self.army(army), self.track(army));
        let who = match (hop.men, self.colours_of(army.seat).len()) {
            (1, 1) => String::new(),
            (1, _) => format!("{} ", army.name),
            (men, 1) => format!("{men} men "),
            (men, _) => format!("{men} {} ", army.name),
        };
        let mut label = match (track.step(hop.from), hop.to) {
            (0, to) => format!("{who}enters on {to}"),
            (from, to) if to == track.goal => format!("{who}from {from} to home"),
            (from, to) => format!("{who}from {from} to {to}"),
        };
        label += &match self.forks.leads_to(hop.to) {
            onward if onward == hop.to => String::new(),
            0 => " and so back to the start".to_owned(),
            onward => format!(" and along the link to {onward}"),
        };
        label + if captures { ", capturing" } else { "" }
    }

    fn draw_men(&self, scene: &mut Scene, position: &Position, army: u8) {
        let track = self.track(army);
        for stack in position
            .survivors(army)
            .chunk_by(|&a, &b| track.step(a) == track.step(b))
        {
            let stop = track.stop(stack[0]);
            let dot = match self.mark {
                _ if self.home.rules.from.is_some_and(|lane| stop.step >= lane) => {
                    Some("is in the home lane")
                }
                Some(Mark::Asleep) if stop.marked => Some("has not yet moved"),
                _ => None,
            };
            scene.pieces.extend(track.cell(stop.step).map(|cell| Piece {
                count: stack.len() as u8,
                step: Some(stop.step),
                dot,
                ..Piece::man(cell, army.into())
            }));
        }
        for &(from, to) in self.forks.links() {
            let link = track.cell(from).zip(track.cell(to));
            scene
                .links
                .extend(link.filter(|link| !scene.links.contains(link)));
        }
    }

    fn draw_tray(&self, scene: &mut Scene, position: &Position, army: u8) {
        let seat = &self.components.seats[usize::from(self.army(army).seat)];
        scene.trays.push(Tray {
            seat: (*seat != self.army(army).name).then(|| seat.clone()),
            ..Tray::new(army.into())
        });
        let track = self.track(army);
        let waiting = position
            .runners(army)
            .filter(|&man| track.cell(track.step(man)).is_none())
            .count();
        // Men that are to be gathered or captured on the board never leave it.
        if (self.aim.gather.is_empty() && self.aim.win != Win::Capture) || waiting > 0 {
            scene.pile(army.into(), WAITING, waiting as u16);
            scene.pile(army.into(), HOME, position.count(army, Man::HOME).into());
        }
        let lost =
            usize::from(self.seats.men(position.state.playing)) - position.survivors(army).len();
        if lost > 0 {
            scene.pile(army.into(), "lost", lost as u16);
        }
    }

    fn notes(&self, position: &Position) -> Vec<String> {
        let (state, mut notes) = (&position.state, Vec::new());
        let seat = |seat: u8| self.components.seats[usize::from(seat)].as_str();
        let credited = self
            .armies_in_play(position)
            .filter(|army| state.captured >> army & 1 != 0);
        let credited: Vec<&str> = credited.map(|army| self.army(army).name.as_str()).collect();
        if !credited.is_empty() {
            notes.push(format!(
                "a capture has opened the home lane to {}",
                credited.join(", ")
            ));
        }
        for army in self
            .armies_in_play(position)
            .filter(|&army| self.track(army).keeps_score())
        {
            let steps = position
                .survivors(army)
                .iter()
                .map(|&man| self.track(army).step(man).to_string());
            notes.push(format!(
                "{} stands at {}",
                self.army(army).name,
                steps.collect::<Vec<_>>().join(", ")
            ));
        }
        for (other, counts) in (0..)
            .zip(&state.saved.counts)
            .filter(|(_, counts)| counts.iter().any(|&count| count > 0))
        {
            let saved = (0..).zip(counts).filter(|&(_, &count)| count > 0);
            let words = |(throw, &count): (u8, &u8)| {
                let (text, worth) = (self.throw_text(throw), &self.meaning(throw).worth);
                match count {
                    1 => format!("a throw of {text}, which counts {worth}"),
                    _ => format!("{count} throws of {text}, which count {worth} each"),
                }
            };
            let saved: Vec<String> = saved.map(words).collect();
            notes.push(format!("{} has saved {}", seat(other), saved.join("; ")));
        }
        let finished: Vec<&str> = state.finished.into_iter().flatten().map(seat).collect();
        if !finished.is_empty() {
            notes.push(format!("home so far, in order: {}", finished.join(", ")));
        }
        notes
    }
}
