//! A guess at who stands better: how far each seat's men have come.

use super::Race;
use super::position::{Man, Position};
use super::settings::Enemy;
use crate::rules::family::MOST_SEATS;

/// What a lead of one usual throw is worth.
const THROW: i32 = 30;

impl Race {
    pub(super) fn weigh(&self, position: &Position) -> [Option<i32>; MOST_SEATS] {
        let mut standing = [None; MOST_SEATS];
        for seat in self.seats(position) {
            let steps: i32 = self
                .colours_of(seat)
                .map(|army| self.progress(position, army))
                .sum();
            standing[usize::from(seat)] = Some(steps * THROW / self.pace);
        }
        standing
    }

    /// In steps.
    fn progress(&self, position: &Position, army: u8) -> i32 {
        let men = position.army(army)[..self.men].iter();
        let steps: i32 = men.map(|&man| self.worth(army, man)).sum();
        let licence = i32::from(position.captured >> army & 1) * i32::from(self.goal) / 2;
        // A colour that cannot go home yet may have to run its lap again.
        let waiting = self
            .rules
            .home
            .from
            .is_some_and(|lane| self.waits_for_colour(position, army, lane));
        licence + if waiting { steps / 4 } else { steps }
    }

    fn worth(&self, army: u8, man: Man) -> i32 {
        let (rules, step, goal) = (&self.rules, i32::from(man.step()), i32::from(self.goal));
        if man == Man::LOST || man == Man::WAITING {
            return 0;
        }
        if let Some(laps) = rules.laps.filter(|_| !rules.goal.gather.is_empty()) {
            let lap = i32::from(laps.from - laps.to + 1);
            let to_go = rules
                .goal
                .gather
                .iter()
                .map(|&place| (i32::from(place) - step).rem_euclid(lap))
                .min();
            return if to_go == Some(0) {
                3 * lap
            } else {
                lap - to_go.unwrap_or(0)
            };
        }
        let entered = if rules.entry.needs_grace {
            4 * self.pace
        } else {
            0
        };
        let alive = if rules.capture.enemy == Enemy::Lost {
            2 * goal
        } else {
            0
        };
        let in_lane = rules.home.from.is_some_and(|lane| man.step() >= lane);
        let secure = match self.army(army).track.stop(man.step()) {
            _ if step == goal => 2 * self.pace + goal / 4,
            _ if in_lane => goal / 4,
            stop if stop.safe => step / 8,
            _ => 0,
        };
        let licensed = man.has_captured() || (in_lane && rules.home.needs_capture.is_some());
        step + entered + alive + secure + i32::from(licensed) * goal
    }
}
