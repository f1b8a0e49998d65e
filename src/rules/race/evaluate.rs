//! A guess at who stands better: how far each seat's men have come.

use super::Race;
use super::capture::Enemy;
use super::endings::Win;
use super::forks::Forks;
use super::home::Credit;
use super::position::{Man, Position};
use super::throws::Meaning;
use super::worth::Way;
use crate::rules::dice::Dice;
use crate::rules::family::MOST_SEATS;

/// What a lead of one usual throw is worth.
const THROW: i32 = 30;

/// The steps that a throw gives on average, and at least 1.
pub fn pace(dice: &Dice, meanings: &[Meaning]) -> i32 {
    let length = |way: &Way| {
        way.parts
            .iter()
            .map(|part| u32::from(part.stride.steps))
            .sum::<u32>()
    };
    let steps = |meaning: &Meaning| meaning.ways.iter().map(length).max().unwrap_or(0);
    let weighted = dice
        .throws
        .iter()
        .zip(meanings)
        .map(|(throw, meaning)| throw.weight * steps(meaning));
    weighted.sum::<u32>().div_ceil(dice.total()).max(1) as i32
}

/// For each step, how much nearer home it is than the start.
pub fn headway(forks: &Forks, goal: u8) -> Vec<i32> {
    let far = i32::from(goal);
    if !forks.branch {
        return (0..=far).collect();
    }
    let mut to_go = vec![far; usize::from(goal) + 1];
    to_go[usize::from(goal)] = 0;
    // Each sweep carries the distances back over one more fork.
    for step in (0..=forks.all.len()).flat_map(|_| (0..goal).rev()) {
        let next = forks
            .at(step)
            .map(|(_, fork)| fork.to)
            .chain(forks.runs_on(step).then_some(step + 1));
        let nearest = next.map(|next| to_go[usize::from(next)] + 1).min();
        to_go[usize::from(step)] = nearest.unwrap_or(far).min(far);
    }
    to_go.iter().map(|steps| to_go[0] - steps).collect()
}

impl Race {
    pub(super) fn weigh(&self, position: &Position) -> [Option<i32>; MOST_SEATS] {
        let mut values = [None; MOST_SEATS];
        for seat in self.seats_in_play(position) {
            let steps: i32 = self
                .colours_of(seat)
                .map(|army| self.progress(position, army))
                .sum();
            let saved = position.state.saved.counts[usize::from(seat)].iter();
            let saved: i32 = saved.map(|&count| i32::from(count) * self.pace / 2).sum();
            values[usize::from(seat)] = Some((steps + saved) * THROW / self.pace);
        }
        values
    }

    /// In steps.
    fn progress(&self, position: &Position, army: u8) -> i32 {
        let men = position.survivors(army).iter();
        let steps: i32 = men.map(|&man| self.worth(army, man)).sum();
        let licence =
            i32::from(position.state.captured >> army & 1) * i32::from(self.track(army).goal) / 2;
        // A colour that cannot go home yet may have to run its lap again.
        let waiting =
            (self.home.rules.from).is_some_and(|lane| self.waits_for_colour(position, army, lane));
        licence + if waiting { steps / 4 } else { steps }
    }

    fn worth(&self, army: u8, man: Man) -> i32 {
        let (stop, headway) = (self.track(army).stop(man), &self.army(army).headway);
        let (step, goal) = (headway[usize::from(stop.step)], headway[headway.len() - 1]);
        let started = !self.starts(army, man);
        if self.aim.win == Win::Capture {
            return self.pace * (5 + i32::from(started));
        }
        if man == Man::WAITING {
            return 0;
        }
        if let Some(lap) = self
            .forks
            .all
            .first()
            .filter(|_| !self.aim.gather.is_empty())
        {
            let lap = (i32::from(lap.from) - i32::from(lap.to) + 1).max(1);
            let to_go = self
                .aim
                .gather
                .iter()
                .map(|&place| (i32::from(place) - i32::from(stop.step)).rem_euclid(lap));
            return match to_go.min().unwrap_or(0) {
                0 => 3 * lap,
                steps => lap - steps,
            };
        }
        let hard_to_start = self.entry.needs_grace() || self.wake.is_some();
        let entered = i32::from(hard_to_start && started) * 4 * self.pace;
        let alive = i32::from(self.capture.rules.enemy == Enemy::Lost) * 2 * goal;
        let lane = &self.home.rules;
        let in_lane = lane.from.is_some_and(|lane| stop.step >= lane);
        let secure = match man {
            Man::HOME => 2 * self.pace + goal / 4,
            _ if in_lane => goal / 4,
            _ if stop.safe => step / 8,
            _ => 0,
        };
        let licensed = (stop.marked && lane.needs_capture == Some(Credit::Man))
            || (in_lane && lane.needs_capture.is_some());
        step + entered + alive + secure + i32::from(licensed) * goal
    }
}
