//! A turn that waits for a choice, in writing: the question, then what the
//! turn must remember, as in `take further 1 last=c2 origin=a2 lifted=2`.

use super::Sowing;
use super::fields::number;
use super::holes::{Hole, Holes, NOWHERE, hand, store};
use super::turn::{Entry, Lap, LapKind, Pending, Question, Sower};
use crate::evidence::text::quoted;
use crate::mistake::unknown;

const ENTRIES: [(Entry, &str); 4] = [
    (Entry::Lift, "lifting"),
    (Entry::After, "after"),
    (Entry::Into, "into"),
    (Entry::End, "end"),
];

impl Sowing {
    pub(super) fn write_pending(&self, Pending { question, sower }: &Pending, held: u8) -> String {
        let capture = |index: u8| &self.captures[usize::from(index)].name;
        let mut words = vec![match *question {
            Question::Offer(index) => format!("offer {}", capture(index)),
            Question::Take(index, left) => format!("take {} {left}", capture(index)),
            Question::Way(lap) => format!(
                "way {} {}",
                ENTRIES[lap.entry as usize].1,
                self.place_name(lap.hole)
            ),
            Question::Stop => "stop".to_owned(),
        }];
        let flags = [
            ("clockwise", sower.clockwise),
            ("relay", sower.lap == LapKind::Relay),
            ("resown", sower.lap == LapKind::Resown),
            ("skipped", sower.skipped),
            ("relayed", sower.relayed),
        ];
        words.extend(
            flags
                .iter()
                .filter(|flag| flag.1)
                .map(|flag| flag.0.to_owned()),
        );
        let one = |hole: Hole| Holes::of(hole) - Holes::of(NOWHERE);
        for (name, holes) in [
            ("last", one(sower.last)),
            ("origin", one(sower.origin)),
            ("sown", sower.sown),
            ("reached", sower.reached),
            ("emptied", sower.emptied),
            ("took", sower.took),
        ] {
            let names: Vec<String> = holes.iter().map(|hole| self.place_name(hole)).collect();
            words.extend((!names.is_empty()).then(|| format!("{name}={}", names.join(","))));
        }
        let numbers = [
            ("lifted", sower.lifted.into()),
            ("dropped", sower.dropped),
            ("held", held.into()),
        ];
        words.extend(
            numbers
                .iter()
                .filter(|number| number.1 > 0)
                .map(|(name, number)| format!("{name}={number}")),
        );
        words.join(" ")
    }

    fn place_name(&self, place: Hole) -> String {
        match (0..self.layout.seats).find(|&seat| place == store(seat)) {
            Some(seat) => self.seat_name(seat).to_owned(),
            None => self.name(place),
        }
    }

    /// A hole by its name, a store by its owner's, or the mover's hand.
    fn read_place(&self, name: &str, mover: u8) -> Result<Hole, String> {
        match self.components.seat(name) {
            Ok(seat) => Ok(store(seat)),
            Err(_) if name == "hand" => Ok(hand(mover)),
            Err(_) => self.hole(name),
        }
    }

    /// The choice, and the number of captured seeds that are held for it.
    pub(super) fn read_pending(&self, text: &str, seat: u8) -> Result<(Pending, u8), String> {
        let capture = |name: &str| {
            let names = self.captures.iter().map(|capture| capture.name.as_str());
            let index = names.clone().position(|known| known == name);
            index
                .map(|index| index as u8)
                .ok_or_else(|| unknown("capture", name, names))
        };
        let words: Vec<&str> = text.split_whitespace().collect();
        let (question, rest) = match words[..] {
            ["offer", name, ref rest @ ..] => (Question::Offer(capture(name)?), rest),
            ["take", name, left, ref rest @ ..] => {
                (Question::Take(capture(name)?, number(left)?), rest)
            }
            ["way", entry, hole, ref rest @ ..] => {
                let known = ENTRIES.iter().find(|known| known.1 == entry);
                let entry = known
                    .ok_or_else(|| unknown("word", entry, ENTRIES.map(|known| known.1)))?
                    .0;
                (
                    Question::Way(Lap {
                        hole: self.read_place(hole, seat)?,
                        entry,
                    }),
                    rest,
                )
            }
            ["stop", ref rest @ ..] => (Question::Stop, rest),
            _ => return Err("should begin with `offer`, `take`, `way` or `stop`".to_owned()),
        };
        let (mut sower, mut held) = (Sower::new(seat, false), 0);
        let places = |list: &str| {
            list.split(',')
                .map(|name| self.read_place(name, seat))
                .collect::<Result<Holes, _>>()
        };
        for word in rest {
            match word.split_once('=').unwrap_or((word, "")) {
                ("clockwise", "") => sower.clockwise = true,
                ("relay", "") => sower.lap = LapKind::Relay,
                ("resown", "") => sower.lap = LapKind::Resown,
                ("relayed", "") => sower.relayed = true,
                ("skipped", "") => sower.skipped = true,
                ("last", name) => sower.last = self.read_place(name, seat)?,
                ("origin", name) => sower.origin = self.read_place(name, seat)?,
                ("sown", list) => sower.sown = places(list)?,
                ("reached", list) => sower.reached = places(list)?,
                ("emptied", list) => sower.emptied = places(list)?,
                ("took", list) => sower.took = places(list)?,
                ("lifted", seeds) => sower.lifted = number(seeds)?,
                ("dropped", seeds) => sower.dropped = number(seeds)?,
                ("held", seeds) if matches!(question, Question::Way(_)) => held = number(seeds)?,
                _ => return Err(format!("{} is no part of a pending choice", quoted(word))),
            }
        }
        match sower.last {
            NOWHERE => Err("say where the last seed fell, as in `last=c2`".to_owned()),
            _ => Ok((Pending { question, sower }, held)),
        }
    }
}
