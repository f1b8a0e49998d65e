//! How a race is won, and what the win scores.

use serde::Deserialize;

use super::Race;

use super::position::{Man, Position};
use super::settings::Settings;
use super::steps::{self, Steps};
use super::wiring::Wiring;
use crate::rules::ending::{Ending, Endings, Outcome};
use crate::rules::events::{Event, Log};
use crate::rules::family::MOST_SEATS;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "goal.win",
        &[
            Word::new(
                "first-home",
                "the first player to bring every man home wins",
            ),
            Word::new(
                "most-home",
                "when no man is left on the board, the player with more men home wins",
            ),
            Word::new("capture", "a player wins by capturing the enemy's men").mechanism(
                "running-fight",
                "A race is won by capturing the enemy's men",
            ),
        ],
    )
    .about("The default is `first-home`."),
    Setting::number(
        "goal.reduce_to",
        "a player who is left with {value} men has lost",
    )
    .worded(|given| {
        match given.value.as_integer() {
            Some(0) => "a player who is left with no man has lost",
            Some(1) => "a player who is left with one man has lost",
            _ => given.setting.sentence,
        }
        .to_owned()
    })
    .about("It goes with `capture`. The default is 0."),
    Setting::flag(
        "goal.play_on",
        "play goes on after the first has finished, until only one player is left",
    )
    .otherwise("play stops when the first player has finished")
    .about("The first to finish is the winner, and a position lists the others in their order."),
    Setting::numbers(
        "goal.gather",
        "the first player with every man on steps {value} wins",
    )
    .mechanism(
        "gathering",
        "A race is won by gathering the men on certain cells",
    ),
    Setting::number("score.win", "a win scores {value}"),
    Setting::other(
        "score.double_on",
        "a win counts double if the loser has a man on {value}",
        steps::neighbours,
    )
    .worded(steps::worded)
    .about("A man that waits to enter counts as on step 1.")
    .mechanism(
        "double-win",
        "A win counts double if the loser is far behind",
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Win {
    #[default]
    FirstHome,
    MostHome,
    Capture,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    win: Option<u8>,
    double_on: String,
}

#[derive(PartialEq)]
pub struct Aim {
    pub win: Win,
    /// Instead, all men must stand on these steps.
    pub gather: Vec<u8>,
    reduce_to: u8,
    pub play_on: bool,
    stake: Option<u8>,
    double_on: Steps,
    ending: Ending,
    placed: Event,
    doubled: Event,
}

impl Aim {
    pub fn compile(rules: &Settings, endings: &mut Endings, wiring: &mut Wiring) -> Aim {
        let (goal, score) = (&rules.goal, &rules.score);
        goal.gather
            .iter()
            .for_each(|&step| wiring.step("goal.gather", step));
        let double_on = wiring.steps("score.double_on", &score.double_on);
        let (by_capture, faults) = (goal.win == Win::Capture, &mut *wiring.faults);
        let first_home = goal.win == Win::FirstHome && goal.gather.is_empty();

        faults.require(
            by_capture || goal.reduce_to == 0,
            "goal.reduce_to",
            "this is for a game that is won by `capture`",
        );
        faults.require(
            goal.reduce_to < rules.men.max(1),
            "goal.reduce_to",
            "must be less than `men`",
        );
        faults.require(
            !goal.play_on || (first_home && rules.partners.is_empty()),
            "goal.play_on",
            "this is for `first-home`, without partners",
        );
        faults.require(
            score.win.is_some() || double_on.is_empty(),
            "score.double_on",
            "say what a win scores, with `score.win`",
        );
        // A ruleset may have a term for any of these.
        let all_home = endings.add("all-home", "goal.win", "bringing every man home");
        let most_home = endings.add("most-home", "goal.win", "the count of men brought home");
        let gathered = endings.add("gathered", "goal.gather", "gathering every man");
        Aim {
            ending: match (goal.win, goal.reduce_to) {
                _ if !goal.gather.is_empty() => gathered,
                (Win::FirstHome, _) => all_home,
                (Win::MostHome, _) => most_home,
                (Win::Capture, 0) => {
                    endings.add("all-captured", "goal.win", "capturing every enemy")
                }
                (Win::Capture, _) => {
                    endings.add("reduced", "goal.reduce_to", "leaving the enemy too few men")
                }
            },
            win: goal.win,
            gather: goal.gather.clone(),
            reduce_to: goal.reduce_to,
            play_on: goal.play_on,
            stake: score.win,
            double_on,
            placed: wiring.event_if(
                goal.play_on,
                "goal.play_on",
                "a player finishes, and the others play on",
            ),
            doubled: wiring.event_if(
                !double_on.is_empty(),
                "score.double_on",
                "the win counts double",
            ),
        }
    }
}

impl Race {
    #[inline]
    pub(super) fn has_men(&self, position: &Position, seat: u8) -> bool {
        position.runs(self.seats.army_bits[usize::from(seat & 3)])
    }

    /// The armies of a seat and of its partner.
    fn team(&self, seat: u8) -> impl Iterator<Item = u8> + use<'_> {
        let seats = [seat]
            .into_iter()
            .chain(self.seats.partners[usize::from(seat)]);
        seats.flat_map(|seat| self.colours_of(seat))
    }

    fn men_home(&self, position: &Position, seat: u8) -> u8 {
        self.team(seat)
            .map(|army| position.count(army, Man::HOME))
            .sum()
    }

    pub(super) fn has_finished(&self, position: &Position, seat: u8) -> bool {
        self.team(seat)
            .all(|army| position.hindmost(army) >= Man::HOME)
            && self.men_home(position, seat) > 0
    }

    /// Notes who has finished, and whether that is the end.
    pub(super) fn conclude(&self, position: &mut Position, log: &mut impl Log) {
        let before = position.state.finished;
        for seat in self.seats_in_play(position).filter(|_| self.aim.play_on) {
            if self.has_finished(position, seat) && !position.state.finished.contains(&Some(seat)) {
                let free = position
                    .state
                    .finished
                    .iter_mut()
                    .find(|place| place.is_none());
                free.into_iter().for_each(|place| *place = Some(seat));
            }
        }
        position.outcome = self.judge(position);
        log.note(
            position.outcome.is_none() && position.state.finished != before,
            self.aim.placed,
        );
        log.note(self.counts_double(position), self.aim.doubled);
    }

    pub(super) fn judge(&self, position: &Position) -> Option<Outcome> {
        let aim = &self.aim;
        let all = || self.seats_in_play(position);
        // Of two partners, the one who made the winning move is named.
        let mut seats = [position.state.turn].into_iter().chain(all());
        let rivals =
            |seat: u8| all().filter(move |&other| !self.components.are_partners(seat, other));
        let winner = match aim.win {
            _ if !aim.gather.is_empty() => {
                seats.find(|&seat| self.team(seat).all(|army| self.is_gathered(position, army)))
            }
            Win::FirstHome
                if aim.play_on
                    && all().filter(|&seat| self.has_men(position, seat)).count() > 1 =>
            {
                None
            }
            Win::FirstHome => (position.state.finished[0])
                .or_else(|| seats.find(|&seat| self.has_finished(position, seat))),
            Win::Capture => {
                let left = |seat| {
                    self.team(seat)
                        .map(|army| position.survivors(army).len())
                        .sum::<usize>()
                };
                seats.find(|&seat| rivals(seat).all(|rival| left(rival) <= aim.reduce_to.into()))
            }
            Win::MostHome if all().any(|seat| self.has_men(position, seat)) => None,
            Win::MostHome => {
                let home = |seat| self.men_home(position, seat);
                let best = all().max_by_key(|&seat| home(seat))?;
                let alone = rivals(best).all(|rival| home(rival) < home(best));
                return Some(Outcome {
                    winner: alone.then_some(best),
                    ending: aim.ending,
                });
            }
        };
        Some(Outcome::won(winner?, aim.ending))
    }

    fn is_gathered(&self, position: &Position, army: u8) -> bool {
        (position.army(army).iter())
            .all(|&man| self.aim.gather.contains(&self.track(army).step(man)))
    }

    fn counts_double(&self, position: &Position) -> bool {
        let Some(winner) = position.outcome.and_then(|outcome| outcome.winner) else {
            return false;
        };
        let lags = |army| {
            (position.runners(army))
                .any(|man| self.aim.double_on.has(self.track(army).step(man).max(1)))
        };
        let losers = (self.seats_in_play(position))
            .filter(|&seat| !self.components.are_partners(winner, seat));
        losers.flat_map(|seat| self.colours_of(seat)).any(lags)
    }

    pub(super) fn points(&self, position: &Position) -> Option<[u16; MOST_SEATS]> {
        let stake = u16::from(self.aim.stake?) << u8::from(self.counts_double(position));
        let winner = position.outcome.and_then(|outcome| outcome.winner);
        let wins = |seat: usize| {
            winner.is_some_and(|winner| self.components.are_partners(winner, seat as u8))
        };
        Some(std::array::from_fn(|seat| stake * u16::from(wins(seat))))
    }
}
