//! The home lane: who may enter it, and in what order.

use serde::Deserialize;

use super::Race;
use super::forks::When;
use super::position::{Crowd, Man, Position, crowd_of};
use super::settings::Settings;
use super::wiring::{Bars, Wiring};
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::number("home.from", "the home lane begins at step {value}")
        .about("Men in it do not meet men on the way out, even on the same cell."),
    Setting::choice(
        "home.needs_capture",
        &[
            Word::new(
                "player",
                "a player must have captured before any man enters the home lane",
            ),
            Word::new(
                "colour",
                "a colour must have captured before its men enter the home lane",
            ),
            Word::new(
                "man",
                "a man must itself have captured before it enters the home lane",
            ),
        ],
    )
    .mechanism(
        "capture-before-home",
        "A capture must be made before a man can go home",
    ),
    Setting::flag(
        "home.in_order",
        "a player's colours enter the home lane and finish one after the other, and share no cell of it",
    ),
    Setting::flag(
        "home.spare_dice_void",
        "dice that are left when a colour's last man finishes are dropped",
    )
    .otherwise("a colour's last man finishes only if the whole throw is played")
    .about("It does not apply to a last colour that has `last_colour_any_dice`."),
    Setting::flag(
        "home.last_colour_any_dice",
        "with all its men in the home lane, the last colour may play part of a throw",
    ),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    pub from: Option<u8>,
    pub needs_capture: Option<Credit>,
    in_order: bool,
    spare_dice_void: bool,
    last_colour_any_dice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    Player,
    Colour,
    Man,
}

#[derive(PartialEq)]
pub struct Home {
    pub rules: Written,
    uncredited: Bars,
    lane_order: Bars,
    pub finish_order: Bars,
    /// Closed while the lane is open, against a further lap.
    lane_open: Bars,
    pub entered: Event,
}

impl Home {
    pub fn compile(settings: &Settings, wiring: &mut Wiring) -> Home {
        let rules = settings.home;
        let needs_lane =
            rules.needs_capture.is_some() || rules.in_order || rules.last_colour_any_dice;
        match rules.from {
            Some(lane) => wiring.step("home.from", lane),
            None => (wiring.faults).require(
                !needs_lane,
                "home",
                "say where the lane begins, with `home.from`",
            ),
        }
        let bars = &mut wiring.bars;
        let (credit, why) = (
            "home.needs_capture",
            "a capture must come before the home lane",
        );
        let in_order = "the colours go home one after the other, and share no cell of the lane";
        let laps = settings.laps.is_some_and(|laps| laps.when == When::Barred);
        Home {
            rules,
            uncredited: match rules.needs_capture {
                Some(Credit::Man) => bars.add_fixed(credit, why),
                other => bars.add_if(other.is_some(), credit, why),
            },
            lane_order: bars.add_if(rules.in_order, "home.in_order", in_order),
            finish_order: bars.add_if(rules.in_order, "home.in_order", in_order),
            lane_open: bars.add_if(
                laps,
                "laps.when",
                "a man that may enter the home lane does not go round again",
            ),
            entered: wiring.event_if(
                rules.from.is_some(),
                "home.from",
                "a man enters the home lane",
            ),
        }
    }

    /// The bars before a man that comes to this step, to stay or to pass.
    pub fn reaching(&self, step: u8, marked: bool) -> Bars {
        match self.rules.needs_capture {
            _ if self.rules.from != Some(step) => 0,
            Some(Credit::Man) if marked => self.lane_order,
            _ => self.lane_order | self.uncredited,
        }
    }

    /// The bars before a lap that is only for men who may not enter the lane.
    pub fn lapping(&self, marked: bool) -> Bars {
        if self.rules.needs_capture == Some(Credit::Man) && !marked {
            0
        } else {
            self.lane_open
        }
    }
}

impl Race {
    #[inline]
    pub(super) fn closed_by_home(&self, position: &Position, army: u8) -> Bars {
        let home = &self.home;
        let Some(lane) = home.rules.from else {
            return 0;
        };
        let mut closed = 0;
        if home.rules.needs_capture != Some(Credit::Man) && position.state.captured >> army & 1 == 0
        {
            closed |= home.uncredited;
        }
        if self.waits_for_colour(position, army, lane) {
            closed |= home.lane_order;
        }
        if closed == 0 {
            closed = home.lane_open;
        }
        if self.waits_for_colour(position, army, self.track(army).goal) {
            closed |= home.finish_order;
        }
        closed
    }

    /// Whether a colour that goes first has a man short of `step`.
    #[inline]
    pub(super) fn waits_for_colour(&self, position: &Position, army: u8, step: u8) -> bool {
        let mut earlier = self.colours_of(self.army(army).seat).start..army;
        self.home.rules.in_order
            && earlier.any(|colour| self.track(colour).step(position.hindmost(colour)) < step)
    }

    /// The seat's other colours, if this army may not share this step with them.
    pub(super) fn rivals_in_lane(&self, army: u8, step: u8) -> Crowd {
        let rules = &self.home.rules;
        let apart = rules.in_order && rules.from.is_some_and(|lane| step >= lane);
        let others =
            (self.colours_of(self.army(army).seat)).filter(|&colour| apart && colour != army);
        others.map(|colour| crowd_of(colour, u8::MAX)).sum()
    }

    /// Notes that an army has captured, where the home lane asks for that.
    pub(super) fn credit(&self, position: &mut Position, army: u8) {
        let credited = match self.home.rules.needs_capture {
            Some(Credit::Player) => self.colours_of(self.army(army).seat),
            Some(Credit::Colour) => army..army + 1,
            Some(Credit::Man) | None => 0..0,
        };
        credited.for_each(|colour| position.state.captured |= 1 << colour);
    }

    /// Whether this army has its own rule for playing part of a throw.
    fn picks_its_dice(&self, army: u8) -> bool {
        self.home.rules.last_colour_any_dice
            && army + 1 == self.colours_of(self.army(army).seat).end
    }

    /// Whether this army may stop part of the way through its throw.
    pub(super) fn may_stop_short(&self, position: &Position, army: u8) -> bool {
        let hindmost = self.track(army).step(position.hindmost(army));
        self.picks_its_dice(army) && self.home.rules.from.is_some_and(|lane| hindmost >= lane)
    }

    /// Whether what is left of a throw is dropped, now that the army has moved.
    pub(super) fn drops_spare_dice(&self, position: &Position, army: u8, won: bool) -> bool {
        let finished = self.home.rules.spare_dice_void && position.hindmost(army) >= Man::HOME;
        (won || finished) && !self.picks_its_dice(army)
    }
}
