//! Makes a move, and says which mechanisms it set going.

use super::moves::{Move, Step};
use super::piece::Piece;
use super::{Battle, Position};
use crate::rules::board::Cell;
use crate::rules::legacy::{Events, Mechanism};

// Bits 1 to 15 say which kind moved.
const CAPTURE: Events = Events::bit(16);
const PROMOTION: Events = Events::bit(17);
const FIRST_MOVE: Events = Events::bit(18);
const CROSSING: Events = Events::bit(19);
const ROTATION: Events = Events::bit(20);
const FREEZE: Events = Events::bit(21);
const MEETING: Events = Events::bit(22);
const TRIUMPH: Events = Events::bit(23);
pub const COMMAND: Events = Events::bit(24);
pub const RANSOM: Events = Events::bit(25);
const PASS: Events = Events::bit(26);
const FORFEIT: Events = Events::bit(27);
const LAST_PROMOTION: Events = Events::bit(28);

impl Battle {
    #[inline]
    pub(super) fn make(&self, position: &mut Position, play: Move) -> Events {
        let mut events = if play == Move::PASS {
            PASS
        } else {
            Events::NONE
        };
        for step in play.steps() {
            events |= self.apply(position, step);
        }
        position.throw = None;
        position.turn = self.next_army(position);
        if position.outcome.is_none() {
            position.outcome = self.judge(position);
        }
        events
    }

    /// The next army that has a piece left. Of two, the other in any case.
    #[inline]
    fn next_army(&self, position: &Position) -> u8 {
        let armies = self.armies().end;
        if armies == 2 {
            return position.turn ^ 1;
        }
        let mut later = (position.turn + 1..armies).chain(0..position.turn);
        later
            .find(|&army| position.army(army).any())
            .unwrap_or(position.turn)
    }

    /// Makes one step and all that follows from it, but does not end the turn.
    #[inline]
    pub(super) fn apply(&self, position: &mut Position, step: Step) -> Events {
        let mut events = if step.is_rotation() {
            self.rotate(position, step);
            ROTATION
        } else {
            self.shift(position, step)
        };
        if self.freezers != super::Kinds::NONE {
            let before = position.frozen;
            position.frozen = self.frozen(position);
            events.note((position.frozen & !before).any(), FREEZE);
        }
        events
    }

    #[inline]
    fn shift(&self, position: &mut Position, Step { from, to, becomes }: Step) -> Events {
        let promotion = match becomes {
            0 => Events::NONE,
            _ if self.promotions(position, from, to).1 == "last" => LAST_PROMOTION,
            _ => PROMOTION,
        };
        let piece = position.lift(from);
        let (kind, reach) = (self.kind(piece.kind()), self.reach(piece, from));
        let victim = position.at(to);
        let mut events = Events::bit(piece.kind());
        if victim != Piece::NONE {
            self.capture(position, to);
            events |= CAPTURE;
        }
        let crossed = reach.crossings.has(to);
        let arrival = match becomes {
            0 => piece.unmoved(false).turned_if(crossed && kind.faces),
            kind => Piece::new(piece.army(), kind),
        };
        position.put(to, arrival, self.king);
        events |= promotion;
        events.note(piece.is_unmoved(), FIRST_MOVE);
        events.note(crossed, CROSSING);

        if self.side_effects {
            if becomes == 0 && reach.promotions.has(to) && kind.is_lost_unpromoted() {
                position.lift(to);
                events |= FORFEIT;
            } else {
                events.note(kind.lost_on_meeting && self.meet(position, to), MEETING);
                events.note(kind.triumph && self.triumph(position, to), TRIUMPH);
            }
        }
        if self.kings.are_held() {
            events |= self.hold_court(position, piece, to, victim);
        }
        let lasting = Events(CAPTURE.0 | promotion.0 | TRIUMPH.0 | COMMAND.0 | RANSOM.0);
        events.note(kind.advances || events.has(lasting), Events::PROGRESS);
        events
    }

    /// The army to move takes the piece on `cell`.
    #[inline]
    pub(super) fn capture(&self, position: &mut Position, cell: Cell) {
        let victim = position.lift(cell);
        if self.kings.are_held() {
            self.credit_capture(position, victim);
        }
    }

    pub(super) fn list_mechanisms(&self) -> Vec<Mechanism> {
        let mut all = Vec::new();
        let mut add = |present: bool, event: Events, setting: &str, what: &str| {
            if present && all.iter().all(|listed: &Mechanism| listed.event != event) {
                all.push(Mechanism::new(event, setting, what));
            }
        };
        for (id, kind) in (1..).zip(&self.kinds) {
            add(
                true,
                Events::bit(id),
                &kind.setting("moves"),
                &format!("the {} moves", kind.name),
            );
        }
        // Capture belongs to the family, and no setting makes it.
        add(true, CAPTURE, "capture", "a piece is captured");
        for kind in &self.kinds {
            if let Some(promotion) = &kind.promotion {
                let setting = |key| kind.setting(&format!("promotion.{key}"));
                add(
                    true,
                    PROMOTION,
                    &setting(promotion.usual_key()),
                    "a piece is promoted",
                );
                add(
                    promotion.favours_the_last(),
                    LAST_PROMOTION,
                    &setting("last"),
                    &format!("the last {} is promoted freely", kind.name),
                );
            }
            add(
                kind.is_lost_unpromoted(),
                FORFEIT,
                &kind.setting("promotion.otherwise"),
                "a piece is lost unpromoted",
            );
            add(
                kind.first_strides.is_some(),
                FIRST_MOVE,
                &kind.setting("first_move"),
                "a piece makes its special first move",
            );
            add(
                kind.freezes.is_some(),
                FREEZE,
                &kind.setting("freezes"),
                "a piece is frozen",
            );
            add(
                kind.lost_on_meeting,
                MEETING,
                &kind.setting("lost_on_meeting"),
                "two pieces meet and are lost",
            );
            add(
                kind.triumph,
                TRIUMPH,
                &kind.setting("triumph"),
                "a square of four is completed",
            );
        }
        let crossing = self
            .reach
            .iter()
            .flatten()
            .any(|reach| reach.crossings.any());
        add(
            crossing,
            CROSSING,
            "board.crossing",
            "a piece crosses the centre",
        );
        add(
            self.rotation.is_some(),
            ROTATION,
            "rotation",
            "the ring is turned",
        );
        let commands = self
            .thrones
            .as_ref()
            .is_some_and(|thrones| thrones.settings.commands_ally);
        add(
            commands,
            COMMAND,
            "thrones.commands_ally",
            "an ally's throne is mounted",
        );
        add(self.kings.ransom, RANSOM, "ransom", "a king is ransomed");
        add(self.passes(), PASS, "throws", "a turn is lost");
        all
    }
}
