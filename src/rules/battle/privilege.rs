//! A privilege: a further move that a piece has on conditions, and can lose.
//! The king's leap is one. It may capture, but it gives no check.

use serde::Deserialize;

use super::betza;
use super::cells::{Cell, Cells};
use super::compile::Context;
use super::gait::Gait;
use super::kind::{added_moves, in_words, of_piece};
use super::moves::{Manner, Move, Step};
use super::piece::Piece;
use super::reach::Reach;
use super::region::{self, Region};
use super::{Battle, Position};
use crate::rules::family::Refusal;
use crate::rules::setting::{Given, Mechanism, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::other(
        "pieces.*.privilege.moves",
        "by a privilege the {1} also goes as `{value}` says",
        added_moves,
    )
    .worded(|given| format!("by a privilege the {{1}} also {}", in_words(given)))
    .mechanisms(mechanisms)
    .heads_table()
    .about("Only a piece that has it from the start does, and it gives no check."),
    Setting::words(
        "pieces.*.privilege.until",
        "the {1} loses its privilege {value}",
        &[
            Word::new("moved", "when it moves"),
            Word::new("used", "when it uses it"),
            Word::new("checked", "once its king has had to answer a check"),
            Word::new("first-turn", "after its army's first turn"),
            Word::new("ordinary-move", "when its army makes an ordinary move"),
            Word::new("first-capture", "at the first capture of the game"),
        ],
    )
    .about("The default is `[\"moved\"]`."),
    Setting::choice(
        "pieces.*.privilege.needs",
        &[
            Word::new("check", "the {1} can use its privilege only in check"),
            Word::new("no-check", "the {1} cannot use its privilege in check"),
            Word::new(
                "master",
                "the {1} can use its privilege only while the piece that began behind it is there",
            ),
            Word::new(
                "unopposed",
                "the {1} cannot use its privilege to pass a cell on which an enemy {1} could take it",
            ),
        ],
    ),
    Setting::other(
        "pieces.*.privilege.from",
        "the {1} has its privilege only if it starts on the {value}",
        |_, _| Vec::new(),
    )
    .worded(region::naming),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    moves: String,
    until: Option<Vec<Until>>,
    needs: Option<Need>,
    from: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Until {
    Moved,
    Used,
    Checked,
    FirstTurn,
    OrdinaryMove,
    FirstCapture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Need {
    Check,
    NoCheck,
    Master,
    Unopposed,
}

#[derive(Debug, PartialEq)]
pub struct Privilege {
    pub gait: Gait,
    /// In order, and without what the others imply.
    until: Vec<Until>,
    needs: Option<Need>,
    /// Where a piece must start to have it.
    pub from: Option<Region>,
}

/// What privileges must know of the position in which a move was made.
#[derive(Clone, Copy)]
pub struct Before {
    in_check: bool,
    pieces: usize,
}

impl Privilege {
    pub fn compile(
        settings: &Settings,
        path: &str,
        name: &str,
        context: &mut Context,
    ) -> Privilege {
        let given = settings.until.clone().unwrap_or(vec![Until::Moved]);
        let used_in_check = settings.needs == Some(Need::Check) && given.contains(&Until::Checked);
        let mut until = given.clone();
        until.retain(|&until| match until {
            _ if given.contains(&Until::FirstTurn) => until == Until::FirstTurn,
            Until::Used => !(given.contains(&Until::Moved) || used_in_check),
            _ => true,
        });
        until.sort_unstable();
        until.dedup();
        let what = format!("the {name} uses its privilege");
        Privilege {
            gait: Gait::compile(&settings.moves, format!("{path}.moves"), what, context),
            until,
            needs: settings.needs,
            from: context.region(&format!("{path}.from"), &settings.from),
        }
    }

    /// Whether the piece keeps it after a move of its own.
    pub fn outlasts(&self, manner: Manner) -> bool {
        let ends = |until: &Until| {
            *until == Until::Moved || *until == Until::Used && manner == Manner::Privileged
        };
        !self.until.iter().any(ends)
    }
}

/// Those of a privilege, or of a first move that is longer than the usual one.
pub fn mechanisms(given: &Given) -> Vec<Mechanism> {
    let mechanism = match of_piece(given, "role") {
        _ if betza::parse(given.text()) == betza::parse(of_piece(given, "moves")) => None,
        "king" => Some(("king-leap", "The king has a special leap")),
        "counsellor" => Some(("counsellor-leap", "The counsellor has a special leap")),
        "soldier" => Some(("double-step", "A soldier may begin with a longer step")),
        _ => None,
    };
    mechanism
        .map(|(id, text)| Mechanism::new(id, text))
        .into_iter()
        .collect()
}

impl<C: Cells> Battle<C> {
    fn privilege(&self, piece: Piece) -> Option<&Privilege> {
        self.kind(piece.kind()).privilege.as_ref()
    }

    pub(super) fn privileged_reach(&self, piece: Piece, from: Cell) -> &Reach<C> {
        let gait = self.privilege(piece).map(|privilege| &privilege.gait);
        self.tables
            .privileges
            .get(piece, from, || self.work_out(piece, from, gait.into_iter()))
    }

    pub(super) fn privileged_steps(
        &self,
        position: &Position<C>,
        from: Cell,
        visit: &mut dyn FnMut(Step),
    ) {
        let piece = position.at(from);
        if !piece.is_fresh()
            || self
                .privilege(piece)
                .is_none_or(|it| self.unmet(it, position, from).is_some())
        {
            return;
        }
        let (reach, prey) = (self.privileged_reach(piece, from), self.prey(position));
        let usual = self.targets(position, from, self.reach(piece, from), prey);
        for to in (self.targets(position, from, reach, prey) & !usual).each() {
            let step = Step::by(Manner::Privileged, from, to);
            match reach.promotions.has(to) {
                true => self.promotion_steps(position, step, &mut |step| visit(step)),
                false => visit(step),
            }
        }
    }

    /// Why the piece on `from` cannot use its privilege just now, if it cannot.
    fn unmet(
        &self,
        privilege: &Privilege,
        position: &Position<C>,
        from: Cell,
    ) -> Option<&'static str> {
        let piece = position.at(from);
        let along = |steps| self.heading(piece.army()).ahead(self.board(), from, steps);
        let stayed = |cell| position.at(cell).fresh(false) == self.start.at(cell).fresh(false);
        match privilege.needs? {
            Need::Check => (!self.in_check(position, piece.army())).then_some("only in check"),
            Need::NoCheck => self
                .in_check(position, piece.army())
                .then_some("only when not in check"),
            Need::Master => (!along(-1).is_some_and(stayed))
                .then_some("only while the piece behind it has stayed"),
            Need::Unopposed => (along(1)
                .is_some_and(|cell| self.is_watched(position, piece, cell)))
            .then_some("only where it passes no enemy of its kind"),
        }
    }

    /// Why a step that a privilege describes cannot be made by it.
    pub(super) fn fault_in_privilege(
        &self,
        position: &Position<C>,
        step: Step,
        it: &str,
    ) -> Option<Refusal> {
        let piece = position.at(step.from);
        let privilege = self.privilege(piece)?;
        if !self
            .privileged_reach(piece.fresh(true), step.from)
            .includes(step.to)
        {
            return None;
        }
        let (key, why) = match self.unmet(privilege, position, step.from) {
            _ if !piece.is_fresh() => (
                "privilege",
                format!("{it} has lost that move, or never had it"),
            ),
            Some(need) => ("privilege.needs", format!("{it} has that move {need}")),
            None => (
                "privilege.moves",
                format!("{it} cannot make its special move there"),
            ),
        };

        Some(Refusal::by(self.kind(piece.kind()).setting(key), why))
    }

    pub(super) fn before_move(&self, position: &Position<C>) -> Before {
        let mut privileges = self.kinds.iter().filter_map(|kind| kind.privilege.as_ref());
        let matters = privileges.any(|privilege| privilege.until.contains(&Until::Checked));
        Before {
            in_check: matters && self.in_check(position, position.turn),
            pieces: position.occupied.size(),
        }
    }

    /// Takes away the privileges that the move which `mover` has just made ends.
    pub(super) fn expire_privileges(
        &self,
        position: &mut Position<C>,
        mover: u8,
        play: Move,
        before: Before,
    ) {
        let captured = position.occupied.size() < before.pieces;
        let ordinary = play.steps().all(|step| step.manner != Manner::Privileged);
        for cell in position.occupied.each() {
            let piece = position.at(cell);
            let ends = |until: &Until| match until {
                Until::FirstCapture => captured,
                _ if piece.army() != mover => false,
                Until::Moved | Until::Used => false,
                Until::Checked => before.in_check,
                Until::FirstTurn => true,
                Until::OrdinaryMove => ordinary,
            };
            if piece.is_fresh()
                && self
                    .privilege(piece)
                    .is_some_and(|it| it.until.iter().any(ends))
            {
                position.lift(cell);
                position.put(cell, piece.fresh(false), self.king);
            }
        }
    }
}
