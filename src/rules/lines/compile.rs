//! From settings to a game. Each part compiles itself, with the help of a builder.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use super::evaluate::Guide;
use super::notation::POSITION_WORDS;
use super::position::Piece;
use super::rays::{Along, Heading, Rays};

use super::scope::{Kinds, Scope};
use super::{
    Lines, Parts, barred, blocked, capture, capturing, endings, moves, promotion, rows, setup,
};
use crate::rules::board::{self, Board, Places, Shape};
use crate::rules::components::{Components, check_names};
use crate::rules::events::Event;
use crate::rules::faults::{Faults, index_of};
use crate::rules::limits::Limits;

/// Of each sort: moves, captures, barriers and endings.
const MOST_PARTS: usize = 32;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    board: board::Settings,
    sides: Vec<String>,
    pub noun: BTreeMap<String, String>,
    first: Option<String>,
    men: BTreeMap<String, setup::Men>,
    pub kings: setup::Kings,
    #[serde(rename = "move")]
    moves: BTreeMap<String, moves::Settings>,
    barred: BTreeMap<String, barred::Settings>,
    promotion: promotion::Settings,
    capture: BTreeMap<String, capture::Settings>,
    capturing: capturing::Settings,
    rows: Option<rows::Settings>,
    turns: blocked::Settings,
    shrinking: bool,
    end: BTreeMap<String, endings::Settings>,
    limits: Limits,
    terms: BTreeMap<String, String>,
}

/// What follows from the parts, and lets the generator skip work.
#[derive(Default, PartialEq)]
pub struct Traits {
    pub kinds: Kinds,
    /// The pieces that can never come back to where they stood.
    pub one_way: Kinds,
    /// Some rule forbids steps that a part offers.
    pub restricts: bool,
    /// A move that is no hop may capture without the player choosing what.
    pub traps: bool,
    /// Two men that are placed together leave the same position in either order.
    pub pairs_commute: bool,
    /// A row earns one man, and nothing else in the turn takes any.
    pub removes_one: bool,
}

pub struct Builder<'f> {
    pub components: Components,
    /// The kinds of piece that can stand on the board.
    pub kinds: Kinds,
    pub faults: &'f mut Faults,
}

impl Builder<'_> {
    pub fn fault(&mut self, path: &str, key: &str, why: impl Into<String>) {
        self.faults.add(&format!("{path}.{key}"), why);
    }

    /// A part's `kind`, which it must have.
    pub fn kind<K>(&mut self, path: &str, kind: Option<K>, if_missing: &str) -> Option<K> {
        self.faults.take(
            &format!("{path}.kind"),
            kind.ok_or_else(|| if_missing.to_owned()),
        )
    }

    pub fn event(&mut self, path: &str, key: &str, what: &str) -> Event {
        self.components.events.add(format!("{path}.{key}"), what)
    }

    pub fn side(&mut self, setting: &str, name: Option<&str>) -> Option<usize> {
        self.faults
            .take(setting, index_of("side", name?, &self.components.seats))
    }

    pub fn region(&mut self, path: &str, key: &str, list: &Option<String>) -> Option<Places> {
        let region = self.components.board.region(list.as_ref()?);
        self.faults.take(&format!("{path}.{key}"), region)
    }

    pub fn everywhere(&self) -> Places {
        self.components.board.all().collect()
    }

    /// The pieces that a part's `side` and `piece` leave.
    pub fn kinds(&mut self, path: &str, side: &Option<String>, piece: Option<Piece>) -> Kinds {
        let only = self.side(&format!("{path}.side"), side.as_deref());
        Kinds::those(|side, kind| {
            self.kinds.has(side, kind)
                && only.is_none_or(|only| only == side)
                && piece.is_none_or(|piece| piece == kind)
        })
    }

    pub fn scope(
        &mut self,
        path: &str,
        kinds: Kinds,
        men: Option<u16>,
        from_move: Option<u8>,
    ) -> Scope {
        if from_move == Some(0) {
            self.fault(path, "from_move", "moves are counted from 1");
        }
        let from_move = from_move.unwrap_or(1);
        Scope {
            kinds,
            men,
            from_move,
        }
    }

    pub fn rays(&mut self, path: &str, along: Option<Along>) -> Rays {
        let rays = Rays::new(
            &self.components.board,
            along.unwrap_or_default(),
            Heading::Any,
            0,
        );
        if rays.is_empty() {
            self.fault(path, "along", "no two places of this board lie so");
        }
        rays
    }

    /// For each side.
    pub fn headed_rays(
        &mut self,
        path: &str,
        along: Option<Along>,
        heading: Option<Heading>,
    ) -> [Rays; 2] {
        let free = self.rays(path, along);
        let headed = |side, heading| {
            Rays::new(
                &self.components.board,
                along.unwrap_or_default(),
                heading,
                side,
            )
        };
        match heading.unwrap_or_default() {
            Heading::Any => [free.clone(), free],
            heading => [headed(0, heading), headed(1, heading)],
        }
    }

    /// Refuses each key that is given although the part's kind has no use for it.
    pub fn refuse_idle(&mut self, path: &str, keys: &[(&str, bool, bool)]) {
        for &(key, _, _) in keys
            .iter()
            .filter(|&&(_, is_given, is_used)| is_given && !is_used)
        {
            self.fault(path, key, "a part of this `kind` has no use for it");
        }
    }

    /// Compiles the tables under `prefix`, each by its path.
    fn each<S, P>(
        &mut self,
        prefix: &str,
        tables: &BTreeMap<String, S>,
        compile: impl Fn(&mut Self, String, &S) -> Option<P>,
    ) -> Vec<P> {
        let why = format!("there may be up to {MOST_PARTS} of these");
        self.faults.require(tables.len() <= MOST_PARTS, prefix, why);
        let tables = tables.iter().take(MOST_PARTS);
        tables
            .filter_map(|(name, table)| compile(self, format!("{prefix}.{name}"), table))
            .collect()
    }
}

impl Lines {
    pub(super) fn build(settings: &Settings, faults: &mut Faults) -> Option<Lines> {
        let board = Board::compile(&settings.board, faults);
        settings.limits.check(faults);
        let is_pair = settings.sides.len() == 2;
        faults.require(
            is_pair,
            "sides",
            "there must be two, such as `[\"white\", \"black\"]`",
        );
        let has_sides = is_pair && check_names(&settings.sides, POSITION_WORDS, "sides", faults);
        let board = board.filter(|_| has_sides)?;
        if matches!(board.shape, Shape::Rings | Shape::Cross) {
            faults.add("board.shape", "this family has no rings or cross of cells: take a `wheel`, or a grid with `cells`");
            return None;
        }
        let mut builder = Builder {
            components: Components::new(board, settings.sides.clone(), settings.limits),
            kinds: Kinds::default(),
            faults,
        };
        let parts = builder.parts(settings);
        let names = builder.names(settings);
        let Builder {
            mut components,
            faults,
            ..
        } = builder;
        components.pieces = (0..2).map(|side| parts.start.left(side)).collect();
        components.endings.rename(&settings.terms, faults);
        faults.is_empty().then(|| Lines {
            sampler: OnceLock::new(),
            guide: Guide::new(&components.board, &parts),
            components,
            parts,
            names,
        })
    }
}

impl Builder<'_> {
    fn parts(&mut self, settings: &Settings) -> Parts {
        let start = self.start(&settings.men, settings.first.as_deref());
        let has_kings = |side: usize| {
            settings.promotion.far_rank
                || start.hand[side][1] > 0
                || (start.men[side] & start.kings).any()
        };
        self.kinds = Kinds::those(|side, piece| piece == Piece::Man || has_kings(side));
        let rows = settings.rows.as_ref().map(|rows| self.rows(rows));
        let movers = self.each("move", &settings.moves, |builder, path, table| {
            builder.mover(path, table, &start)
        });
        self.faults.require(
            !settings.moves.is_empty(),
            "move",
            "a game needs a move, such as `move.step.kind = \"step\"`",
        );
        let has_rows = rows.is_some();
        let captors = self.each("capture", &settings.capture, |builder, path, table| {
            builder.captor(path, table, has_rows)
        });
        let capturing = self.capturing(&settings.capturing, &captors);
        let goals = self.each("end", &settings.end, |builder, path, table| {
            builder.goal(path, table, has_rows, start.men.iter().all(Places::any))
        });
        let froms = movers.iter().map(|mover| mover.scope.from_move);
        let mut parts = Parts {
            opening: froms.fold(capturing.chain_from_move, u8::max),
            barriers: self.each("barred", &settings.barred, Builder::barrier),
            promotion: (settings.promotion.far_rank).then(|| self.promotion(&settings.promotion)),
            turns: self.turns(&settings.turns),
            shrinks: settings.shrinking,
            goals: endings::Goals::new(&goals, &start),
            traits: Traits::default(),
            start,
            movers,
            captors,
            capturing,
            rows,
        };
        parts.traits = Traits::of(&parts, self.kinds);
        parts
    }
}

impl Traits {
    fn of(parts: &Parts, kinds: Kinds) -> Traits {
        let (movers, captors) = (parts.movers.iter(), parts.captors.iter());
        let can_return = |side, piece| {
            movers
                .clone()
                .any(|mover| mover.scope.kinds.has(side, piece) && mover.can_return())
        };
        Traits {
            kinds,
            one_way: Kinds::those(|side, piece| !can_return(side, piece)),
            restricts: parts.shrinks
                || !parts.barriers.is_empty()
                || parts.rows.as_ref().is_some_and(rows::Rows::restricts)
                || captors.clone().any(capture::Captor::restricts),
            traps: captors.clone().any(capture::Captor::is_trap),
            pairs_commute: !captors.clone().any(|captor| captor.on_placing) && !parts.shrinks,
            removes_one: matches!(&parts.captors[..], [only] if only.removes_one())
                && !movers.clone().any(moves::Mover::places_pairs),
        }
    }
}
