//! One turn from the first lift to the last seed: laps, what follows each, and
//! the choices that may interrupt them.

use super::Sowing;
use super::holes::{HELD, Hole, Holes, NOWHERE};
use super::position::Position;
use super::sow::Endless;
use crate::rules::events::{Event, Log};
use crate::rules::family::MOST_SEATS;

/// A relay that has not ended after this many laps is taken to be endless. Some
/// repeat only after more laps than could ever be played.
const MOST_LAPS: u32 = 2000;
/// Shorter relays are not searched for a repetition.
const SHORT_RELAY: u32 = 32;

/// The player in the middle of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sower {
    pub seat: u8,
    pub clockwise: bool,
    pub lap: LapKind,
    /// The hole that was last lifted.
    pub origin: Hole,
    /// Where the last seed fell.
    pub last: Hole,
    /// How many seeds this lap began with, and how many are still in hand.
    pub lifted: u8,
    pub left: u8,
    /// The last seed of this lap passed over a hole.
    pub skipped: bool,
    /// A second hole has been lifted in this turn.
    pub relayed: bool,
    /// Seeds sown in the whole turn.
    pub dropped: u16,
    /// The holes sown in this lap, and in the whole turn.
    pub sown: Holes,
    pub reached: Holes,
    /// The holes lifted, and those captured from, in the whole turn.
    pub emptied: Holes,
    pub took: Holes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LapKind {
    First,
    Relay,
    Resown,
}

/// A lap that is about to be sown. It takes in any captured seeds that are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lap {
    pub hole: Hole,
    pub entry: Entry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The hole's own seeds are lifted.
    Lift,
    After,
    Into,
    /// It begins at the end of the inner row that its direction leads from.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// A later lap, whose direction may have to be chosen.
    Begin(Lap),
    Sow(Lap),
    Land,
    Ask(Question),
    /// The player moves again, perhaps in a set direction.
    Again(Option<bool>),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whether to make the capture of this index.
    Offer(u8),
    /// Which hole that capture is to take, of so many that it still may.
    Take(u8, u8),
    Way(Lap),
    /// Whether to stop here or sow on.
    Stop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pending {
    pub question: Question,
    pub sower: Sower,
}

/// A moment in a turn that is worth showing.
#[derive(Clone, Copy, Debug)]
pub enum Sight {
    Lap,
    /// So many seeds were captured from these holes.
    Capture(u8, Holes),
    Claim(Holes),
    /// So many were moved in one handful.
    Shift(u8),
}

/// Is told of the events of a turn, and shown it as it goes.
pub trait Witness {
    #[inline]
    fn note(&mut self, _event: Event) {}
    #[inline]
    fn see(&mut self, _position: &Position, _sower: &Sower, _sight: Sight) {}
}

impl Witness for () {}

pub struct Logged<'l, L>(pub &'l mut L);

impl<L: Log> Witness for Logged<'_, L> {
    #[inline]
    fn note(&mut self, event: Event) {
        self.0.note(true, event);
    }
}

impl Sower {
    #[inline]
    pub const fn new(seat: u8, clockwise: bool) -> Sower {
        Sower {
            seat,
            clockwise,
            lap: LapKind::First,
            origin: NOWHERE,
            last: NOWHERE,
            lifted: 0,
            left: 0,
            skipped: false,
            relayed: false,
            dropped: 0,
            sown: Holes::NONE,
            reached: Holes::NONE,
            emptied: Holes::NONE,
            took: Holes::NONE,
        }
    }

    /// A player who has yet to lift anything.
    #[inline]
    pub fn idle(seat: u8, clockwise: bool) -> &'static Sower {
        const fn both_ways(seat: u8) -> [Sower; 2] {
            [Sower::new(seat, false), Sower::new(seat, true)]
        }
        static IDLE: [[Sower; 2]; MOST_SEATS] =
            [both_ways(0), both_ways(1), both_ways(2), both_ways(3)];
        &IDLE[usize::from(seat) % MOST_SEATS][usize::from(clockwise)]
    }

    #[inline]
    pub fn has_captured(&self) -> bool {
        !self.took.is_empty()
    }
}

impl Lap {
    pub fn lift(hole: Hole) -> Lap {
        let entry = Entry::Lift;
        Lap { hole, entry }
    }
}

impl Pending {
    pub fn digest(&self) -> [u8; 4] {
        let [kind, detail] = match self.question {
            Question::Offer(capture) => [1, capture],
            Question::Take(capture, left) => [8 + capture, left],
            Question::Way(lap) => [2 + lap.entry as u8, lap.hole],
            Question::Stop => [7, 0],
        };
        [kind, detail, self.sower.last, self.sower.origin]
    }
}

/// Finds a relay that has come back to where it was, by Brent's method.
#[derive(Default)]
struct Cycle {
    laps: u32,
    remembered: Option<Box<(Position, Lap, bool)>>,
}

impl Cycle {
    #[inline]
    fn is_endless(&mut self, position: &Position, lap: Lap, clockwise: bool) -> bool {
        self.laps += 1;
        self.laps >= SHORT_RELAY && self.repeats(position, lap, clockwise)
    }

    #[cold]
    fn repeats(&mut self, position: &Position, lap: Lap, clockwise: bool) -> bool {
        let is_same = |then: &(Position, Lap, bool)| {
            (then.1, then.2) == (lap, clockwise) && then.0 == *position
        };
        if self.laps > MOST_LAPS || self.remembered.as_deref().is_some_and(is_same) {
            return true;
        }
        if self.laps.is_power_of_two() {
            self.remembered = Some(Box::new((position.clone(), lap, clockwise)));
        }
        false
    }
}

impl Sowing {
    #[inline]
    pub(super) fn idle(&self, seat: u8) -> &'static Sower {
        Sower::idle(seat, self.ways.usual())
    }

    /// Plays on from `step` until the turn ends or a choice is due. Returns
    /// whether the player has earned another move.
    #[inline(always)]
    pub(super) fn run(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        mut step: Step,
        witness: &mut impl Witness,
    ) -> bool {
        if let Step::Land = step {
            step = self.land(position, sower, witness);
        }
        if let Step::End = step {
            self.end_turn(position, sower, witness);
            return false;
        }
        self.run_on(position, sower, step, witness)
    }

    /// The same for a turn that is more than one lap.
    #[inline(never)]
    fn run_on(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        mut step: Step,
        witness: &mut impl Witness,
    ) -> bool {
        let mut cycle = Cycle::default();
        loop {
            step = match step {
                Step::Land => self.land(position, sower, witness),
                Step::Begin(lap) => self.choose_way(position, sower, lap),
                Step::Sow(lap) if cycle.is_endless(position, lap, sower.clockwise) => {
                    self.give_up(position, sower, witness)
                }
                Step::Sow(lap) => {
                    self.sow_lap(position, sower, lap, witness);
                    Step::Land
                }
                Step::Ask(question) => {
                    let sower = *sower;
                    position.pending = Some(Box::new(Pending { question, sower }));
                    return false;
                }
                Step::Again(bound) => {
                    self.end_turn(position, sower, witness);
                    // Nobody gains a move while the opening race is being run.
                    if position.lead.is_none() {
                        (position.mover, position.bound) = (sower.seat, bound);
                    }
                    return position.lead.is_none();
                }
                Step::End => {
                    self.end_turn(position, sower, witness);
                    return false;
                }
            };
        }
    }

    /// What the last seed of a lap brings about.
    #[inline(always)]
    fn land(&self, position: &mut Position, sower: &mut Sower, witness: &mut impl Witness) -> Step {
        if self.only_captures {
            return self
                .capture_last(position, sower, None, witness)
                .unwrap_or(Step::End);
        }
        match self.offer(position, sower) {
            Some(capture) => Step::Ask(Question::Offer(capture)),
            None => self.land_unasked(position, sower, witness),
        }
    }

    /// The same, once no capture is on offer.
    #[inline(never)]
    pub(super) fn land_unasked(
        &self,
        position: &mut Position,
        sower: &mut Sower,
        witness: &mut impl Witness,
    ) -> Step {
        let (hole, is_marked) = (sower.last, self.is_to_be_marked(position, sower));
        let step = (self.claim_last(position, sower, witness))
            .or_else(|| self.capture_last(position, sower, None, witness))
            .unwrap_or_else(|| self.carry_on(position, sower, witness));
        if is_marked {
            position.marked |= Holes::of(hole);
        }
        step
    }

    #[cold]
    fn give_up(&self, position: &mut Position, sower: &Sower, witness: &mut impl Witness) -> Step {
        position.shift(HELD, sower.last, u8::MAX);
        witness.note(self.sow.endless_event);
        if self.sow.endless != Endless::TurnEnds {
            let winner =
                (self.sow.endless == Endless::Loses).then(|| self.layout.before(sower.seat));
            self.conclude(position, winner, self.sow.endless_ending);
        }
        Step::End
    }

    /// Counts the turn, and gives the move to whoever is next.
    #[inline(always)]
    pub(super) fn end_turn(
        &self,
        position: &mut Position,
        sower: &Sower,
        witness: &mut impl Witness,
    ) {
        position.mover = self.layout.after(sower.seat);
        position.bound = None;
        if self.memory.onward {
            let onward = self.next(position, sower.seat, sower.clockwise, sower.last);
            position.onward =
                Some(onward).filter(|&hole| sower.has_captured() && self.layout.all.has(hole));
        }
        let turns = &mut position.turns[usize::from(sower.seat)];
        if *turns < self.memory.turns {
            *turns += 1;
            if *turns == 1 {
                self.race(position, sower, witness);
            }
        }
    }
}
