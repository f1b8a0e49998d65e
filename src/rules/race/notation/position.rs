//! A position in writing.

use crate::evidence::text::quoted;
use crate::rules::family::Family;
use crate::rules::fields::{self, append, counted, items};
use crate::rules::race::Race;
use crate::rules::race::position::{Man, Position};
use crate::rules::race::saving::{MOST_THROWS, Saving};

const OPENING: &str = "opening throw";
const LEFT: &str = "throws left";
const SAVED: &str = "saved throws";
const TO_PLAY: &str = "to play";
const STREAK: &str = "last throws";
const FINISHED: &str = "home first";

/// The fields besides the armies, in the order in which they are read.
const FIELDS: [&str; 11] = [
    "turn", OPENING, "throw", "run", "captured", "hit", LEFT, SAVED, TO_PLAY, STREAK, FINISHED,
];

impl Race {
    pub(in crate::rules::race) fn write(&self, position: &Position) -> String {
        let army = |army| {
            format!(
                "{}: {}",
                self.army(army).name,
                self.write_men(army, position.army(army))
            )
        };
        let mut text = self
            .armies_in_play(position)
            .map(army)
            .collect::<Vec<_>>()
            .join("; ");
        for field in FIELDS {
            append(
                &mut text,
                field,
                self.write_field(position, field).unwrap_or_default(),
            );
        }
        text
    }

    /// The items of a field other than an army's, if there is such a field.
    pub(super) fn write_field(&self, position: &Position, field: &str) -> Option<Vec<String>> {
        let (state, saved) = (&position.state, &position.state.saved);
        let seat = |seat: u8| self.components.seats[usize::from(seat)].clone();
        let throw = |throw: u8| self.throw_text(throw).to_owned();
        let armies = self
            .armies_in_play(position)
            .map(|army| (army, &self.army(army).name));
        let spends = |other: u8| saved.spending && other == state.turn;
        Some(match field {
            "turn" => vec![seat(state.turn)],
            OPENING => Vec::from_iter(state.opening.then(|| "due".to_owned())),
            "throw" => Vec::from_iter(state.throw.map(throw)),
            "run" => Vec::from_iter(
                state
                    .throws
                    .run
                    .map(|(last, times)| format!("{} {times}", throw(last))),
            ),
            "captured" => (armies.filter(|(army, _)| state.captured >> army & 1 != 0))
                .map(|(_, name)| name.clone())
                .collect(),
            "hit" => {
                let hit = armies.map(|(army, name)| (name, state.hit[usize::from(army)]));
                hit.filter(|&(_, hit)| hit > 0)
                    .map(|(name, hit)| format!("{name} {hit}"))
                    .collect()
            }
            LEFT => Vec::from_iter(
                (state.throws.later || state.throws.owed > 0)
                    .then(|| state.throws.owed.to_string()),
            ),
            SAVED => {
                let seats = (0..)
                    .zip(&saved.counts)
                    .filter(|&(other, counts)| !spends(other) && *counts != [0; MOST_THROWS]);
                seats
                    .map(|(other, counts)| format!("{} {}", seat(other), self.write_throws(counts)))
                    .collect()
            }
            TO_PLAY => Vec::from_iter(saved.spending.then(|| self.write_throws(position.saved()))),
            STREAK => saved.streak.into_iter().flatten().map(throw).collect(),
            FINISHED => state.finished.into_iter().flatten().map(seat).collect(),
            _ => return None,
        })
    }

    fn write_throws(&self, counts: &[u8; MOST_THROWS]) -> String {
        let each = (0..)
            .zip(counts)
            .flat_map(|(throw, &count)| std::iter::repeat_n(throw, count.into()));
        each.map(|throw| self.throw_text(throw))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// A leading `start` stands for every army that is not listed.
    pub(in crate::rules::race) fn read(&self, text: &str) -> Result<Position, String> {
        let (first, rest) = text.split_once(';').unwrap_or((text, ""));
        let from_start = first.trim() == "start";
        let names = self.armies.iter().map(|army| army.name.as_str());
        let known: Vec<&str> = names.chain(FIELDS).collect();
        let mut fields = fields::split(if from_start { rest } else { text }, &known)?;
        fields.sort_by_key(|(name, _)| known.iter().position(|known| known == name));
        let listed: Vec<u8> = fields
            .iter()
            .filter_map(|&(name, _)| self.army_named(name).ok())
            .collect();
        let playing = listed
            .iter()
            .fold(0u8, |playing, &army| playing | 1 << self.army(army).seat);
        let mut position = match from_start {
            true => self.seated(playing | self.seats.seatings[0]),
            false => self.seated(self.check_listed(&listed, playing)?),
        };
        for (name, value) in fields {
            (self.read_field(&mut position, name, value))
                .map_err(|why| format!("in `{name}`, {why}"))?;
        }
        for (army, &hit) in (0..).zip(&position.state.hit) {
            if hit > position.count(army, Man::WAITING) {
                return Err(format!(
                    "more men of {} are hit than are waiting",
                    self.army(army).name
                ));
            }
        }
        self.conclude(&mut position, &mut ());
        Ok(position)
    }

    fn check_listed(&self, listed: &[u8], playing: u8) -> Result<u8, String> {
        let seatings = &self.seats.seatings;
        let everyone = (1 << self.components.seats.len()) - 1;
        let needed = if seatings[..] == [everyone] {
            everyone
        } else {
            playing
        };
        let mut armies = (0..).zip(&self.armies);
        match armies.find(|(index, army)| needed >> army.seat & 1 != 0 && !listed.contains(index)) {
            Some((_, army)) => Err(format!(
                "say where the men of {0} are, as in `{0}: 0`",
                army.name
            )),
            None if playing.count_ones() < 2 => {
                Err("list the men of every seat that plays".to_owned())
            }
            None => Ok(playing),
        }
    }

    fn read_seat(&self, position: &Position, name: &str) -> Result<u8, String> {
        let seat = self.components.seat(name)?;
        (position.state.playing >> seat & 1 != 0)
            .then_some(seat)
            .ok_or(format!("{name} is not playing"))
    }

    fn read_field(&self, position: &mut Position, name: &str, value: &str) -> Result<(), String> {
        match name {
            "turn" => position.state.turn = self.read_seat(position, value)?,
            OPENING if self.opening.is_none() => {
                return Err("this game has no throw for the start".to_owned());
            }
            OPENING if value != "due" => return Err(format!("{} should be `due`", quoted(value))),
            OPENING => (position.state.opening, position.state.turn) = (true, 0),
            "throw" => self.throw(position, self.dice().read(value)?),
            "run" => {
                let (last, times) = counted(value)?;
                let counts = self
                    .again
                    .void_run
                    .is_some_and(|void| (1..void).contains(&times));
                position.state.throws.run =
                    Some((self.dice().read(last)?, times)).filter(|_| counts);
            }
            "captured" => {
                for item in items(value) {
                    self.credit(position, self.army_named(item)?);
                }
            }
            "hit" => {
                for item in items(value) {
                    let (army, hit): (_, u8) = counted(item)?;
                    position.state.hit[usize::from(self.army_named(army)?)] =
                        hit * u8::from(self.entry.hit_first());
                }
            }
            LEFT => {
                let owed = value
                    .parse()
                    .map_err(|_| format!("{} should be a number", quoted(value)))?;
                (position.state.throws.owed, position.state.throws.later) =
                    (owed, self.again.tells_first());
            }
            SAVED | TO_PLAY | STREAK => self.read_saved(position, name, value)?,
            FINISHED => {
                for (place, item) in items(value).enumerate() {
                    let seat = self.read_seat(position, item)?;
                    if !self.has_finished(position, seat)
                        || position.state.finished.contains(&Some(seat))
                    {
                        return Err(format!(
                            "{item} has men that are not home, or is named twice"
                        ));
                    }
                    position.state.finished[place] = Some(seat).filter(|_| self.aim.play_on);
                }
            }
            _ => {
                let army = self.army_named(name)?;
                let men = self.read_men(army, value, self.seats.men(position.state.playing))?;
                position.set(army, self.track(army), &men);
                self.mark_lone(position, army);
            }
        }
        Ok(())
    }

    /// One throw to play means the same whether or not throws are saved.
    fn read_saved(&self, position: &mut Position, name: &str, value: &str) -> Result<(), String> {
        if name == TO_PLAY && position.state.throw.is_some() {
            return Err("no throw can wait once the throwing is over".to_owned());
        }
        match (&self.saving, name) {
            (None, TO_PLAY) if !value.contains(' ') => {
                position.state.throw = Some(self.dice().read(value)?)
            }
            (None, _) => return Err("throws are not saved up in this game".to_owned()),
            (Some(_), TO_PLAY) => {
                self.add_throws(position.saved_mut(), value)?;
                position.state.saved.spending = true;
            }
            (Some(_), SAVED) => {
                for item in items(value) {
                    let (seat, throws) = item.split_once(' ').unwrap_or((item, ""));
                    let seat = self.read_seat(position, seat)?;
                    self.add_throws(&mut position.state.saved.counts[usize::from(seat)], throws)?;
                }
            }
            (Some(saving), _) => position.state.saved.streak = self.read_streak(saving, value)?,
        }
        Ok(())
    }

    fn add_throws(&self, counts: &mut [u8; MOST_THROWS], list: &str) -> Result<(), String> {
        for throw in list.split_whitespace() {
            let count = &mut counts[usize::from(self.dice().read(throw)?)];
            *count = count.saturating_add(1);
        }
        Ok(())
    }

    fn read_streak(&self, saving: &Saving, list: &str) -> Result<[Option<u8>; 2], String> {
        let throws: Vec<u8> = items(list)
            .map(|throw| self.dice().read(throw))
            .collect::<Result<_, _>>()?;
        if throws.len() > 2 || !throws.iter().all(|throw| saving.cancelling.contains(throw)) {
            return Err("list one or two of the throws that cancel each other".to_owned());
        }
        Ok([0, 1].map(|index| throws.get(index).copied()))
    }
}
