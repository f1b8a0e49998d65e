//! The parts that capture. A hop is a step of its own; a trap takes men as the
//! result of a move; a row lets the player choose a man to remove.

pub mod approach;
pub mod custody;
pub mod enclosure;
pub mod hop;
pub mod mill;

use serde::Deserialize;

use super::compile::Builder;
use super::moves::{PIECES, other_side};
use super::position::{Piece, Position};
use super::rays::{ABOUT_ALONG, ALONG, Along, HEADING, Heading};
use super::scope::Scope;
use super::turn::{Act, Step};
use super::wording::specific;
use crate::rules::board::Places;
use crate::rules::events::Event;
use crate::rules::setting::{Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "capture.*.kind",
        &[
            Word::new(
                "hop",
                "a piece captures by hopping over an enemy to an empty place beyond",
            )
            .mechanism("capture-by-hop", "Capture by hopping over"),
            Word::new(
                "hop-own",
                "a piece captures by hopping over one of its own side onto an enemy",
            )
            .mechanism("capture-over-own", "Capture by hopping over one's own man"),
            Word::new(
                "custody",
                "a piece captures an enemy by moving so that it lies between two",
            )
            .mechanism("capture-by-custody", "Capture between two men"),
            Word::new(
                "surround",
                "a piece captures an enemy by closing it in on every side",
            ),
            Word::new(
                "intervention",
                "a piece captures two enemies by moving in between them",
            )
            .mechanism(
                "capture-by-intervention",
                "Capture by moving between two men",
            ),
            Word::new(
                "approach",
                "a piece captures an enemy by moving straight up to it",
            )
            .mechanism("capture-by-approach", "Capture by approach"),
            Word::new(
                "withdrawal",
                "a piece captures an enemy by moving straight away from it",
            )
            .mechanism("capture-by-withdrawal", "Capture by withdrawal"),
            Word::new("row", "a player who makes a row removes an enemy")
                .mechanism("capture-by-row", "Capture by making a row"),
            Word::new(
                "enclosure",
                "a group of enemies is captured when no empty place is left next to it",
            )
            .mechanism("capture-by-enclosure", "Capture of a group by enclosure"),
        ],
    )
    .worded(specific)
    .heads_table(),
    Setting::other(
        "capture.*.side",
        "only a piece does so in this way",
        other_side,
    )
    .worded(specific)
    .about("It names one side. The default is both."),
    Setting::choice("capture.*.piece", PIECES)
        .worded(specific)
        .about("The default is both men and kings."),
    Setting::choice("capture.*.along", ALONG)
        .worded(specific)
        .about(ABOUT_ALONG),
    Setting::choice("capture.*.heading", HEADING)
        .worded(specific)
        .about("For hops."),
    Setting::number(
        "capture.*.men",
        "a piece does so when its side has {value} left, or fewer",
    )
    .worded(specific),
    Setting::flag(
        "capture.*.on_placing",
        "a piece does so when it is placed, too",
    )
    .otherwise("a piece never does so when it is placed")
    .worded(specific),
    Setting::flag(
        "capture.*.run",
        "when a piece does so, it takes a whole unbroken line of enemies",
    )
    .otherwise("when a piece does so, it takes no line of several enemies")
    .worded(specific)
    .about("For custody, intervention, approach and withdrawal."),
];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Sort {
    Hop,
    HopOwn,
    Custody,
    Surround,
    Intervention,
    Approach,
    Withdrawal,
    Row,
    Enclosure,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    kind: Option<Sort>,
    side: Option<String>,
    piece: Option<Piece>,
    along: Option<Along>,
    heading: Option<Heading>,
    men: Option<u16>,
    on_placing: bool,
    run: bool,
    from_afar: bool,
    lands_afar: bool,
    turns_at_edge: bool,
    victim: Option<Piece>,
    besieged: bool,
    safe: Option<String>,
    hostile: Option<String>,
    round_corners: bool,
    protected: bool,
    unless_all: bool,
    each_row: bool,
    by_leaving: bool,
    ko: bool,
}

#[derive(PartialEq)]
pub struct Captor {
    /// `capture.NAME`
    pub path: String,
    pub kind: Kind,
    pub scope: Scope,
    pub on_placing: bool,
    pub event: Event,
}

#[derive(PartialEq)]
pub enum Kind {
    Hop(Box<hop::Hop>),
    Custody(custody::Custody),
    Surround(custody::Custody),
    Intervention(approach::Sweep),
    Approach(approach::Sweep),
    Withdrawal(approach::Sweep),
    Row(mill::Mill),
    Enclosure(enclosure::Enclosure),
}

impl Builder<'_> {
    pub fn captor(&mut self, path: String, settings: &Settings, has_rows: bool) -> Option<Captor> {
        let sort = self.kind(
            &path,
            settings.kind,
            "a capture needs a `kind`, such as hop, custody or row",
        )?;
        self.refuse_idle(&path, &settings.keys(sort));
        if sort == Sort::Row && !has_rows {
            self.fault(&path, "kind", "say how long a row is, with `rows.length`");
        }
        let (kind, what) = match sort {
            Sort::Hop | Sort::HopOwn => (
                Kind::Hop(self.hop(&path, settings).into()),
                "a piece is captured by a hop",
            ),
            Sort::Custody => (
                Kind::Custody(self.custody(&path, settings)),
                "a piece is captured between two",
            ),
            Sort::Surround => (
                Kind::Surround(self.custody(&path, settings)),
                "a piece is closed in on every side",
            ),
            Sort::Intervention => (
                Kind::Intervention(self.sweep(&path, settings)),
                "pieces are captured by intervention",
            ),
            Sort::Approach => (
                Kind::Approach(self.sweep(&path, settings)),
                "pieces are captured by approach",
            ),
            Sort::Withdrawal => (
                Kind::Withdrawal(self.sweep(&path, settings)),
                "pieces are captured by withdrawal",
            ),
            Sort::Row => (
                Kind::Row(mill::Mill::new(settings)),
                "a row is made, and a piece removed",
            ),
            Sort::Enclosure => (
                Kind::Enclosure(self.enclosure(&path, settings)),
                "an enclosed group is captured",
            ),
        };
        let kinds = self.kinds(&path, &settings.side, settings.piece);
        Some(Captor {
            kind,
            scope: self.scope(&path, kinds, settings.men, None),
            on_placing: settings.on_placing || sort == Sort::Enclosure,
            event: self.event(&path, "kind", what),
            path,
        })
    }
}

impl Settings {
    /// Each key, whether it is given, and whether a part of this kind uses it.
    fn keys(&self, sort: Sort) -> [(&'static str, bool, bool); 17] {
        use Sort::{
            Approach, Custody, Enclosure, Hop, HopOwn, Intervention, Row, Surround, Withdrawal,
        };
        let shuts_in = matches!(sort, Custody | Surround);
        [
            ("along", self.along.is_some(), sort != Row),
            (
                "heading",
                self.heading.is_some(),
                matches!(sort, Hop | HopOwn),
            ),
            (
                "on_placing",
                self.on_placing,
                shuts_in || matches!(sort, Intervention | Row),
            ),
            (
                "run",
                self.run,
                matches!(sort, Custody | Intervention | Approach | Withdrawal),
            ),
            ("from_afar", self.from_afar, sort == Hop),
            ("lands_afar", self.lands_afar, sort == Hop),
            ("turns_at_edge", self.turns_at_edge, sort == Hop),
            ("victim", self.victim.is_some(), shuts_in),
            (
                "besieged",
                self.besieged,
                sort == Custody && self.hostile.is_some(),
            ),
            ("safe", self.safe.is_some(), shuts_in),
            ("hostile", self.hostile.is_some(), shuts_in),
            ("round_corners", self.round_corners, sort == Custody),
            ("protected", self.protected, sort == Row),
            ("unless_all", self.unless_all, sort == Row),
            ("each_row", self.each_row, sort == Row),
            ("by_leaving", self.by_leaving, sort == Row),
            ("ko", self.ko, sort == Enclosure),
        ]
    }
}

impl Captor {
    pub fn is_hop(&self) -> bool {
        matches!(self.kind, Kind::Hop(_))
    }

    pub fn is_trap(&self) -> bool {
        !matches!(self.kind, Kind::Hop(_) | Kind::Row(_))
    }

    /// A step that could capture both by approach and by withdrawal does only one.
    pub fn is_exclusive(&self) -> bool {
        matches!(self.kind, Kind::Approach(_) | Kind::Withdrawal(_))
    }

    pub fn removes_one(&self) -> bool {
        matches!(&self.kind, Kind::Row(mill) if !mill.each_row)
    }

    pub fn restricts(&self) -> bool {
        matches!(self.kind, Kind::Enclosure(_))
    }

    /// Whether a step that is yet to be made sets this part off.
    #[inline]
    pub fn answers(&self, position: &Position, step: &Step) -> bool {
        let by_act = match step.act {
            Act::Move(_) => true,
            Act::Place(..) => self.on_placing,
            _ => false,
        };
        by_act
            && self.scope.kinds.has(position.mover(), step.piece(position))
            && self.scope.unmet(position).is_none()
    }

    /// The men that a step, which is yet to be made, takes by this trap.
    pub fn victims(&self, position: &Position, step: &Step) -> Places {
        if !self.answers(position, step) {
            return Places::NONE;
        }
        let mut own = *position.own();
        own.remove(step.from);
        own.insert(step.to);
        match &self.kind {
            Kind::Custody(custody) => custody.between(position, &own, step.to),
            Kind::Surround(custody) => custody.surrounded(position, &own, step.to),
            Kind::Intervention(sweep) => sweep.on_both_sides(position, step),
            Kind::Approach(sweep) => sweep.ahead(position, step),
            Kind::Withdrawal(sweep) => sweep.behind(position, step),
            Kind::Enclosure(enclosure) => enclosure.enclosed(&own, position.enemy(), step.to),
            Kind::Hop(_) | Kind::Row(_) => Places::NONE,
        }
    }
}
