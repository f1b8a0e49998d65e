//! What ends play, who gets the seeds that are left, and who has won.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Sowing;
use super::compile::Builder;
use super::condition::{Condition, Written};
use super::holes::{HELD, Holes, hand, store};
use super::position::{Phase, Position};
use super::turn::{Sower, Witness};
use super::wording::part_sentence;
use crate::rules::ending::{Ending, Outcome};
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::flag("turns.pass", "a player who cannot move passes, and play ends only when nobody can")
        .mechanism("passing-when-empty", "A player with nothing to sow passes")
        .about("Without it, play ends and the seeds are counted as soon as the player to move cannot."),
    Setting::choice("end.*.result", &[
        Word::new("count", "at the ending “{1}” play stops and the seeds are counted"),
        Word::new("loses", "at the ending “{1}” the player loses"),
        Word::new("wins", "at the ending “{1}” the player wins"),
        Word::new("draw", "at the ending “{1}” the game is drawn"),
    ]).worded(part_sentence)
    .heads_table()
    .about("Its conditions are tested for each player after every turn. Its name is the `reason` of the result."),
    Setting::choice("count.leftover", &[
        Word::new("owner", "seeds left on the board go to the player on whose side they lie"),
        Word::new("last-mover", "seeds left on the board go to the player who sowed last"),
        Word::new("last-capturer", "seeds left on the board go to the player who captured last"),
        Word::new("nobody", "seeds left on the board count for nobody"),
    ])
    .about("The default is `nobody`. Seeds in a claimed hole always go to its claimer."),
    Setting::flag("count.most_wins", "the player with the most seeds wins")
        .about("Without it, and without rounds, a count names no winner."),
    Setting::choice("count.deadlock", &[
        Word::new("owner", "when play only goes round and round, it stops and each player takes the seeds on his side"),
        Word::new("nobody", "when play only goes round and round, it stops and the seeds left count for nobody"),
    ])
    .about("This takes the place of the limits on repetitions and on quiet moves, and the seeds are then counted."),
];

#[derive(Deserialize)]
pub struct Settings {
    result: Option<Verdict>,
    #[serde(flatten)]
    when: Written,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TurnSettings {
    pass: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CountSettings {
    leftover: Leftover,
    most_wins: bool,
    deadlock: Option<Deadlock>,
}

/// Where several endings come at once, the first of these is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Draw,
    Wins,
    Loses,
    Count,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Leftover {
    Owner,
    LastMover,
    LastCapturer,
    #[default]
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Deadlock {
    Owner,
    Nobody,
}

#[derive(Debug, PartialEq)]
struct End {
    when: Condition,
    verdict: Verdict,
    ending: Ending,
    event: Event,
}

#[derive(Debug, PartialEq)]
pub struct Ends {
    ends: Vec<End>,
    pub pass: Option<Event>,
    pub leftover: Leftover,
    leftover_event: Event,
    deadlock: Option<(Leftover, Event)>,
    most_wins: bool,
    pub counted: Ending,
}

impl Ends {
    /// Whether any might come for a player with so many seeds in store.
    pub fn admit_store(&self, seeds: u8) -> bool {
        self.ends.iter().any(|end| end.when.admits_store(seeds))
    }

    /// `is_free` if a player with seeds on his side always has a move.
    pub fn compile(
        ends: &BTreeMap<String, Settings>,
        turns: &TurnSettings,
        count: &CountSettings,
        is_free: bool,
        builder: &mut Builder,
    ) -> Ends {
        let mut ends = builder.parts("end", ends, |path, end, builder| {
            builder
                .faults
                .require(!end.when.is_empty(), path, "needs a condition");
            let (name, setting) = (path.split_once('.')?.1, format!("{path}.result"));
            Some(End {
                when: Condition::compile(&end.when, path, &["result"], builder),
                verdict: builder.needed(path, "result", end.result)?,
                ending: builder.components.endings.add(
                    name,
                    &setting,
                    format!("the ending “{name}”"),
                ),
                event: builder.event(&setting, "play ends"),
            })
        });
        ends.sort_by_key(|end| end.verdict);
        // Play then stops only at an empty side, and the other player has just sown.
        let is_plain = is_free && ends.is_empty() && !turns.pass && builder.layout.seats == 2;
        let deadlock = count.deadlock.map(|deadlock| {
            let leftover = if deadlock == Deadlock::Owner {
                Leftover::Owner
            } else {
                Leftover::Nobody
            };
            (
                leftover,
                builder.event(
                    "count.deadlock",
                    "play goes round and round, and is stopped",
                ),
            )
        });
        let words = if count.most_wins {
            "the count of seeds"
        } else {
            "the end of play, for which no winner is named"
        };
        Ends {
            ends,
            pass: turns
                .pass
                .then(|| builder.event("turns.pass", "a player who cannot move passes")),
            leftover: if is_plain && count.leftover == Leftover::LastMover {
                Leftover::Owner
            } else {
                count.leftover
            },
            leftover_event: builder
                .event("count.leftover", "the seeds left on the board are taken"),
            deadlock,
            most_wins: count.most_wins,
            counted: builder
                .components
                .endings
                .add("count", "count.most_wins", words),
        }
    }
}

impl Sowing {
    /// Ends the round or the game if the position calls for it. `sower` has just played.
    #[inline(always)]
    pub(super) fn settle(
        &self,
        position: &mut Position,
        sower: Option<&Sower>,
        witness: &mut impl Witness,
    ) {
        // Mostly there is a move, and every ending is ruled out at a glance.
        if position.phase == Phase::Play && position.pending.is_none() {
            let playable = self.playable(position);
            let mut goes_on = !playable.is_empty();
            for end in &self.ends.ends {
                goes_on &= !self.is_near(end, position);
            }
            if goes_on {
                position.playable = playable;
                return;
            }
        }
        self.settle_in_doubt(position, sower, witness);
    }

    #[inline(always)]
    fn is_near(&self, end: &End, position: &Position) -> bool {
        let admits = |seat| end.when.admits_store(position[store(seat)]);
        admits(0) || admits(1) || self.layout.seats > 2
    }

    #[inline(never)]
    pub(super) fn settle_in_doubt(
        &self,
        position: &mut Position,
        sower: Option<&Sower>,
        witness: &mut impl Witness,
    ) {
        if position.phase == Phase::Arrange {
            self.settle_arrangement(position);
        }
        if position.phase != Phase::Play || position.pending.is_some() {
            return;
        }
        let playable = self.playable(position);
        let is_stuck = playable.is_empty() && !self.can_start(position);
        for end in &self.ends.ends {
            if self.is_near(end, position)
                && let Some(seat) = self.meets_end(end, position, sower, is_stuck)
            {
                witness.note(end.event);
                let winner = match end.verdict {
                    Verdict::Count => return self.count(position, self.ends.leftover, witness),
                    Verdict::Draw => None,
                    Verdict::Wins => Some(seat),
                    Verdict::Loses => Some(self.layout.before(seat)),
                };
                return self.conclude(position, winner, end.ending);
            }
        }
        if is_stuck && !(self.ends.pass.is_some() && self.can_any_start(position)) {
            return self.count(position, self.ends.leftover, witness);
        }
        position.playable = playable;
    }

    /// The seat for which an ending's conditions hold, the one to move first.
    #[inline(never)]
    fn meets_end(
        &self,
        end: &End,
        position: &Position,
        sower: Option<&Sower>,
        is_stuck: bool,
    ) -> Option<u8> {
        let seats = match end.when.stuck {
            Some(is) => u8::from(is == is_stuck),
            None => self.layout.seats,
        };
        let mut seat = position.mover;
        for _ in 0..seats {
            let sower = sower
                .filter(|sower| sower.seat == seat)
                .unwrap_or(self.idle(seat));
            if end.when.met(self, position, sower, sower.last) {
                return Some(seat);
            }
            seat = self.layout.after(seat);
        }
        None
    }

    fn can_any_start(&self, position: &Position) -> bool {
        let mut other = Position {
            bound: None,
            ..position.clone()
        };
        (0..self.layout.seats).any(|seat| {
            other.mover = seat;
            self.can_start(&other)
        })
    }

    pub(super) fn conclude(&self, position: &mut Position, winner: Option<u8>, ending: Ending) {
        position.phase = Phase::Over(Outcome { winner, ending });
    }

    /// Counts the seeds where play only repeats itself, if the rules provide for that.
    pub(super) fn break_deadlock(
        &self,
        position: &mut Position,
        witness: &mut impl Witness,
    ) -> bool {
        let Some((leftover, event)) = self.ends.deadlock.filter(|_| position.phase == Phase::Play)
        else {
            return false;
        };
        if let Some(pending) = position.pending.take() {
            position.shift(HELD, pending.sower.last, u8::MAX);
        }
        witness.note(event);
        position.playable = Holes::NONE;
        self.gather(position, leftover);
        self.judge(position);
        true
    }

    #[cold]
    fn count(&self, position: &mut Position, leftover: Leftover, witness: &mut impl Witness) {
        if position.sum(self.layout.all - position.claimed()) > 0 {
            witness.note(self.ends.leftover_event);
        }
        self.gather(position, leftover);
        self.judge(position);
    }

    fn gather(&self, position: &mut Position, leftover: Leftover) {
        for hole in self.layout.all.iter() {
            let taker = position.claimer(hole).or(match leftover {
                Leftover::Owner => position.owner(hole),
                Leftover::LastMover => position.heir.or(Some(self.layout.before(position.mover))),
                Leftover::LastCapturer => position.heir,
                Leftover::Nobody => None,
            });
            if let Some(taker) = taker {
                position.shift(hole, store(taker), u8::MAX);
            }
        }
        for seat in 0..self.layout.seats {
            position.shift(hand(seat), store(seat), u8::MAX);
        }
        position.claims.fill(Holes::NONE);
    }

    fn judge(&self, position: &mut Position) {
        match &self.rounds {
            Some(rounds) => self.end_round(rounds, position),
            None => {
                let winner = self.richest(position).filter(|_| self.ends.most_wins);
                self.conclude(position, winner, self.ends.counted);
            }
        }
    }

    /// The one seat that has the most in store.
    pub(super) fn richest(&self, position: &Position) -> Option<u8> {
        let seats = || 0..self.layout.seats;
        let most = seats().map(|seat| position[store(seat)]).max()?;
        let mut richest = seats().filter(|&seat| position[store(seat)] == most);
        richest.next().filter(|_| richest.next().is_none())
    }
}
