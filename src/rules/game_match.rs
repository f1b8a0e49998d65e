//! A game being played, in notation, whatever its family.

use super::ending::Outcome;
use super::events::Events;
use super::families::{AnyState, by_family, map_family};
use super::family::{Family, MOST_SEATS, Notation, Refusal, Turn};
use super::game::Game;
use super::limits::Limit;
use super::scene::{Advice, Frame, Gesture, Scene};
use super::state::GameState;
use crate::evidence::text::quoted;

#[derive(Clone)]
pub struct Match<'g> {
    pub game: &'g Game,
    state: AnyState<'g>,
    /// The position at which play began.
    start: String,
    entries: Vec<Entry>,
}

/// A throw or a move that was made.
#[derive(Clone, Debug)]
pub struct Entry {
    pub seat: u8,
    pub kind: EntryKind,
    pub text: String,
    pub gestures: Vec<Gesture>,
    pub events: Events,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    Throw,
    Move,
    /// Chosen, where something could have moved.
    Pass,
    /// Nothing else was legal.
    ForcedPass,
}

impl Entry {
    pub fn is_throw(&self) -> bool {
        self.kind == EntryKind::Throw
    }

    pub fn is_pass(&self) -> bool {
        matches!(self.kind, EntryKind::Pass | EntryKind::ForcedPass)
    }
}

/// A throw or move that was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[error("move {number}, {}: {}", quoted(text), refusal.why)]
pub struct Illegal {
    /// Moves are counted from 1, and a throw belongs to the move it precedes.
    pub number: usize,
    pub text: String,
    pub refusal: Refusal,
}

/// A move that is being made one gesture at a time.
pub struct Draft {
    pub scene: Scene,
    /// The gestures that can come next.
    pub next: Vec<Gesture>,
    /// The move that has been made if it stops here, where it may.
    pub complete: Option<String>,
}

impl<'g> Match<'g> {
    /// A match at `position`, or else at the start of a game for `players`.
    pub fn new(
        game: &'g Game,
        position: Option<&str>,
        players: Option<usize>,
    ) -> Result<Match<'g>, String> {
        fn begin<'g, F: Notation>(
            family: &'g F,
            position: Option<&str>,
            players: usize,
        ) -> Result<GameState<'g, F>, String> {
            let read = |text| {
                family
                    .read_position(text)
                    .map_err(|why| format!("bad position: {why}"))
            };
            Ok(GameState::new(
                family,
                position.map_or_else(|| Ok(family.start(players)), read)?,
            ))
        }
        let numbers = &game.components().players;
        let players = players.unwrap_or(numbers[0]);
        if !numbers.contains(&players) {
            return Err(format!(
                "{} is for {} players, not {players}",
                game.id(),
                game.components().numbers_of_players()
            ));
        }
        let state = map_family!(&game.engine, family => begin(&**family, position, players)?);
        let start = by_family!(&state, state => state.family.write_position(state.position()));
        Ok(Match {
            game,
            state,
            start,
            entries: Vec::new(),
        })
    }

    /// The game itself, for code that is generic over the family.
    pub fn state(&self) -> &AnyState<'g> {
        &self.state
    }

    pub fn start(&self) -> &str {
        &self.start
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn moves_made(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| !entry.is_throw())
            .count()
    }

    pub fn position(&self) -> String {
        by_family!(&self.state, state => state.family.write_position(state.position()))
    }

    pub fn turn(&self) -> Turn {
        by_family!(&self.state, state => state.turn())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.turn() {
            Turn::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    pub fn seat_name(&self, seat: u8) -> &'g str {
        &self.game.components().seats[usize::from(seat)]
    }

    /// The seats that are playing.
    pub fn seats(&self) -> Vec<u8> {
        let standing = by_family!(&self.state, state => state.family.evaluate(state.position()));
        (0..)
            .zip(standing)
            .filter_map(|(seat, standing)| standing.map(|_| seat))
            .collect()
    }

    /// The seat of this name, which must be playing.
    pub fn seat(&self, name: &str) -> Result<u8, String> {
        let seat = self.game.components().seat(name)?;
        self.seats()
            .contains(&seat)
            .then_some(seat)
            .ok_or_else(|| format!("{name} is not playing in a game for this number of players"))
    }

    pub fn scores(&self) -> Option<[u16; MOST_SEATS]> {
        by_family!(&self.state, state => state.family.scores(state.position()))
    }

    /// The throw that is waiting to be played.
    pub fn throw(&self) -> Option<&'g str> {
        let throw = by_family!(&self.state, state => state.family.thrown(state.position()))?;
        Some(&self.game.components().dice.as_ref()?.throws[usize::from(throw)].text)
    }

    /// The legal moves, of which there are none while a throw is due.
    pub fn moves(&self) -> Vec<String> {
        by_family!(&self.state, state => {
            let write = |play| state.family.write_move(state.position(), play);
            state.moves().into_iter().map(write).collect()
        })
    }

    /// The pass, in notation, if it is the only legal move.
    pub fn forced_pass(&self) -> Option<String> {
        by_family!(&self.state, state => {
            let (family, position) = (state.family, state.position());
            let [only] = state.moves()[..] else { return None };
            family.gestures(position, only).is_empty().then(|| family.write_move(position, only))
        })
    }

    /// What the seat to move should know, if a move is due.
    pub fn advice(&self) -> Vec<Advice> {
        let advice = |_| by_family!(&self.state, state => state.family.advice(state.position()));
        self.expect_move().map(advice).unwrap_or_default()
    }

    /// The moments of the move that `text` names, if it is legal and long.
    pub fn frames(&self, text: &str) -> Vec<Frame> {
        let frames = |_| {
            by_family!(&self.state, state => {
                let play = state.family.read_move(state.position(), text)?;
                Ok(state.family.frames(state.position(), play))
            })
        };
        self.expect_move().and_then(frames).unwrap_or_default()
    }

    /// The limit that has stopped play, if one has.
    pub fn limit(&self) -> Option<Limit> {
        by_family!(&self.state, state => state.limit())
    }

    /// A legal move as [`Match::moves`] spells it, or why it is not legal.
    pub fn spell(&self, text: &str) -> Result<String, Refusal> {
        self.expect_move()?;
        by_family!(&self.state, state => {
            let (family, position) = (state.family, state.position());
            let play = family.read_move(position, text)?;
            let reached = family.after(position, play);
            let moves = state.moves();
            let same = moves.iter().find(|&&listed| !moves.contains(&play) && family.after(position, listed) == reached);
            Ok(family.write_move(position, *same.unwrap_or(&play)))
        })
    }

    fn expect_move(&self) -> Result<u8, Refusal> {
        match self.turn() {
            Turn::Move(seat) => Ok(seat),
            Turn::Throw(_) => Err(Refusal::plain("a throw is due first")),
            Turn::Over(outcome) => {
                let why = format!(
                    "the game is over ({})",
                    self.game.components().reason(outcome.ending)
                );
                Err(Refusal::by(
                    self.game.components().endings.setting(outcome.ending),
                    why,
                ))
            }
        }
    }

    /// Makes the throw, if one is due, or else the move that `text` names.
    pub fn enter(&mut self, text: &str) -> Result<(), Illegal> {
        let entry = self.make(text).map_err(|refusal| Illegal {
            number: self.moves_made() + 1,
            text: text.to_owned(),
            refusal,
        })?;
        self.entries.push(entry);
        Ok(())
    }

    /// Enters throws and moves that are parted by spaces.
    pub fn enter_all(&mut self, script: &str) -> Result<(), Illegal> {
        script
            .split_whitespace()
            .try_for_each(|text| self.enter(text))
    }

    fn make(&mut self, text: &str) -> Result<Entry, Refusal> {
        if let (Turn::Throw(seat), Some(dice)) = (self.turn(), &self.game.components().dice) {
            let throw = dice.read(text).map_err(|why| {
                Refusal::by(
                    "dice",
                    match text.contains(|c: char| c.is_alphabetic() || c == '-') {
                        true => format!(
                            "a throw is due first, such as `{}`",
                            dice.throws[dice.throws.len() - 1].text
                        ),
                        false => why,
                    },
                )
            })?;
            by_family!(&mut self.state, state => state.throw(throw));
            let text = dice.throws[usize::from(throw)].text.clone();
            return Ok(Entry {
                seat,
                kind: EntryKind::Throw,
                text,
                gestures: Vec::new(),
                events: Events::default(),
            });
        }
        let seat = self.expect_move()?;
        by_family!(&mut self.state, state => {
            let (family, position) = (state.family, state.position());
            let play = family.read_move(position, text)?;
            let (text, gestures) = (family.write_move(position, play), family.gestures(position, play));
            let kind = match gestures[..] {
                [] if state.moves().len() == 1 => EntryKind::ForcedPass,
                [] => EntryKind::Pass,
                _ => EntryKind::Move,
            };
            let mut events = family.components().events.log();
            state.play(play, &mut events);
            Ok(Entry { seat, kind, text, gestures, events })
        })
    }

    /// The position, with the last move picked out.
    pub fn scene(&self) -> Scene {
        let mut scene = by_family!(&self.state, state => state.family.scene(state.position()));
        if let Some(last) = self.entries.iter().rfind(|entry| !entry.is_throw()) {
            scene.highlight(&last.gestures);
        }
        scene
    }

    /// How a move that begins with the gestures `begun` can go on, if it can.
    pub fn draft(&self, begun: &[&str]) -> Option<Draft> {
        self.expect_move().ok()?;
        let mut draft =
            by_family!(&self.state, state => draft(state.family, state.position(), begun))?;
        if begun.is_empty() {
            draft.scene = self.scene();
        }
        Some(draft)
    }

    /// What the JSON of the position has in this family alone.
    pub fn details(&self) -> serde_json::Map<String, serde_json::Value> {
        by_family!(&self.state, state => state.family.details(state.position()))
    }

    pub(super) fn muster(&self, army: &str, wanted: &str) -> Result<[String; 2], String> {
        by_family!(&self.state, state => state.family.muster(state.position(), army, wanted))
    }
}

fn draft<F: Notation>(family: &F, position: &F::Position, begun: &[&str]) -> Option<Draft> {
    let mut draft: Option<Draft> = None;
    for play in family.orderings(position) {
        let gestures = family.gestures(position, play);
        let texts = gestures.iter().map(|gesture| gesture.text.as_str());
        if !texts.take(begun.len()).eq(begun.iter().copied()) {
            continue;
        }
        let draft = draft.get_or_insert_with(|| {
            let mut scene = family.scene(&family.midway(position, play, begun.len()));
            scene.highlight(&gestures[..begun.len()]);
            Draft {
                scene,
                next: Vec::new(),
                complete: None,
            }
        });
        match gestures.get(begun.len()) {
            Some(next) if draft.next.contains(next) => {}
            Some(next) => draft.next.push(next.clone()),
            None => draft.complete = Some(family.write_move(position, play)),
        }
    }
    draft
}
