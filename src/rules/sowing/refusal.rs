//! Why a move is not legal, and what the player to move should know, each with
//! the setting behind it.

use super::Sowing;
use super::holes::hand;
use super::moves::Move;
use super::notation::Written;
use super::position::{Phase, Position};
use super::restriction::Restriction;
use super::special::Use;
use super::turn::{Question, Sower};
use crate::rules::family::Refusal;
use crate::rules::scene::Advice;

impl From<Advice> for Refusal {
    fn from(advice: Advice) -> Refusal {
        Refusal {
            setting: advice.setting,
            ..Refusal::plain(advice.text)
        }
    }
}

impl Sowing {
    /// What has to be done, where that is not to begin a turn.
    fn due(&self, position: &Position) -> Option<Advice> {
        let capture =
            |index: u8, key| format!("capture.{}.{key}", self.captures[usize::from(index)].name);
        Some(
            match (
                position.phase,
                position.pending.as_ref().map(|pending| pending.question),
            ) {
                (Phase::Arrange, _) => Advice::by(
                    if position.round > 1 {
                        "rounds"
                    } else {
                        "arrange"
                    },
                    format!(
                        "there are {} seeds in hand to lay out, in a hole that may take them",
                        position[hand(position.mover)]
                    ),
                ),
                (Phase::Swap, _) => Advice::by(
                    "arrange.swap",
                    "the choice is to `swap` sides or to `pass` and move first",
                ),
                (Phase::Deal(_), _) => Advice::by(
                    "rounds.kind",
                    "the round is over, and `deal` begins the next",
                ),
                (_, Some(Question::Offer(index))) => Advice::by(
                    capture(index, "optional"),
                    "a capture is to be made or declined",
                ),
                (_, Some(Question::Take(index, _))) => Advice::by(
                    capture(index, "choose"),
                    "a hole is to be chosen and captured",
                ),
                (_, Some(Question::Way(lap))) => Advice::by(
                    self.ways
                        .reverses
                        .first()
                        .map_or("capture", |reverse| &reverse.path),
                    format!(
                        "the direction of the next lap is to be chosen, at {}",
                        self.name(lap.hole)
                    ),
                ),
                (_, Some(Question::Stop)) => {
                    Advice::by("stop", "the choice is to sow on or to `pass`")
                }
                (_, None) => return None,
            },
        )
    }

    fn all_starts(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.any_start(position, |start| {
            moves.push(Move::Start(start));
            false
        });
        moves
    }

    /// The restriction that takes a move off the list.
    fn broken(&self, position: &Position, play: Move) -> Option<&Restriction> {
        let breaks =
            |rule, play| matches!(play, Move::Start(start) if self.breaks(rule, position, start));
        let legal = self.legal(position);
        let is_kept = |rule| !legal.iter().any(|&other| breaks(rule, other));
        let firm = self
            .restrictions
            .firm
            .iter()
            .find(|rule| breaks(rule, play));
        firm.or_else(|| {
            self.restrictions
                .soft
                .iter()
                .find(|rule| breaks(rule, play) && is_kept(rule))
        })
    }

    /// The special move that keeps the player from a plain sowing.
    fn compelled(&self, position: &Position, suits: impl Fn(Use, u8) -> bool) -> Option<Advice> {
        let special = self.specials.iter().find(|special| {
            self.special_holes(special, position)
                .iter()
                .any(|hole| suits(special.r#use, hole))
        })?;
        let legal = self.legal(position);
        let example = legal.first().map_or(String::new(), |&play| {
            format!(", as with `{}`", self.spell(play, &legal))
        });
        let text = format!("the special move “{}” is to be made{example}", special.name);
        Some(Advice::by(format!("special.{}.steps", special.name), text))
    }

    pub(super) fn refuse_start(&self, position: &Position, written: Written) -> Refusal {
        if position.phase == Phase::Arrange
            && self.layout.all.has(written.hole)
            && !self.can_be_paired(position, written.hole)
        {
            return Refusal::by(
                "arrange.pairs",
                "too few seeds would be left to give every hole that has some its pair",
            );
        }
        if let Some(due) = self.due(position) {
            return due.into();
        }
        let (hole, starts) = (written.hole, self.all_starts(position));
        let name = self.name(hole);
        if let Some(rule) = self
            .meant(written, &starts)
            .into_iter()
            .find_map(|play| self.broken(position, play))
        {
            return Refusal::by(&rule.setting, &rule.words);
        }
        let either_way = Written {
            clockwise: None,
            ..written
        };
        if !self.meant(either_way, &starts).is_empty() {
            let way = if written.clockwise == Some(true) {
                "clockwise"
            } else {
                "anticlockwise"
            };
            let setting = self
                .ways
                .reverses
                .first()
                .map_or("sow.direction", |reverse| &reverse.path);
            let setting = if position.bound.is_some() {
                "again"
            } else {
                setting
            };
            return Refusal::by(setting, format!("{name} cannot be sown {way} now"));
        }
        let displaces =
            |r#use, at| r#use == Use::Compulsory || (r#use == Use::Instead && at == hole);
        let from = self
            .sow
            .from
            .holes(self, position, &Sower::new(position.mover, false));
        match position.claimer(hole) {
            _ if !self.layout.all.has(hole) => Refusal::by(
                "special",
                format!("nothing can be played so from the {name} now"),
            ),
            Some(seat) => Refusal::by(
                "claim",
                format!(
                    "{name} is claimed by {}, and nobody sows from it",
                    self.seat_name(seat)
                ),
            ),
            _ if position.closed.has(hole) => Refusal::by(
                "rounds.unfilled",
                format!("{name} is closed for this round"),
            ),
            _ if position.waiting.has(hole) => {
                Refusal::by("rounds.unfilled", format!("{name} has yet to be filled"))
            }
            _ if !from.has(hole) => Refusal::by(
                "sow",
                format!(
                    "{name} is not a hole that {} sows from",
                    self.seat_name(position.mover)
                ),
            ),
            _ => match self.compelled(position, displaces) {
                Some(advice) => advice.into(),
                None if position[hole] == 0 => Refusal::by("sow", format!("{name} is empty")),
                None => Refusal::by(
                    "sow",
                    format!("{name} offers no such choice: all its seeds are lifted and sown"),
                ),
            },
        }
    }

    pub(super) fn refuse_other(&self, position: &Position, play: Move) -> Refusal {
        match (play, self.due(position)) {
            (Move::Take(hole), Some(due)) if position.pending.is_some() => Refusal {
                why: format!("{} cannot be captured now", self.name(hole)),
                ..due.into()
            },
            (_, Some(due)) => due.into(),
            (Move::Pass, None) => Refusal::by("turns.pass", "a player who can sow may not pass"),
            (Move::Deal, None) => Refusal::by("rounds.kind", "the round is not over"),
            (Move::Swap, None) => {
                Refusal::by("arrange.swap", "the board cannot be turned round now")
            }
            (_, None) => Refusal::by("capture", "no capture is waiting to be chosen"),
        }
    }

    pub(super) fn advise(&self, position: &Position) -> Vec<Advice> {
        if let Phase::Over(_) = position.phase {
            return Vec::new();
        }
        if let Some(due) = self.due(position) {
            return vec![due];
        }
        let legal = self.legal(position);
        if legal == [Move::Pass] {
            return vec![Advice::by("turns.pass", "there is nothing to sow")];
        }
        let mut advice =
            Vec::from_iter(self.compelled(position, |r#use, _| r#use == Use::Compulsory));
        for play in self
            .all_starts(position)
            .into_iter()
            .filter(|play| !legal.contains(play))
        {
            let clause = self
                .broken(position, play)
                .map(|rule| Advice::by(&rule.setting, &rule.words));
            advice.extend(clause.filter(|clause| !advice.contains(clause)));
        }
        advice
    }
}
