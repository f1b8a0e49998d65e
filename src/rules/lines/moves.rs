//! The parts that move a piece without capturing by the move itself.

use serde::Deserialize;

use super::compile::Builder;
use super::placing::Placing;
use super::position::{Piece, Position};
use super::rays::{ABOUT_ALONG, ALONG, Along, HEADING, Heading, Rays};
use super::scope::Scope;
use super::turn::{Act, Step};
use super::wording::specific;
use crate::rules::board::{Cell, Places, region_neighbours};
use crate::rules::components::Components;
use crate::rules::events::Event;
use crate::rules::setting::{Given, Neighbour, Setting, Word};

pub const PIECES: &[Word] = &[
    Word::new("man", "only a piece does so in this way"),
    Word::new("king", "only a piece does so in this way"),
];

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "move.*.kind",
        &[
            Word::new("place", "a piece is placed from hand on an empty place")
                .mechanism("placing", "Men are placed from hand"),
            Word::new("step", "a piece steps to the next place, if it is empty"),
            Word::new(
                "slide",
                "a piece slides in a straight line over empty places",
            )
            .mechanism("sliding", "Men slide over several places"),
            Word::new("fly", "a piece flies to any empty place")
                .mechanism("flying", "Men fly to any empty place"),
            Word::new("pass", "a player may pass"),
        ],
    )
    .worded(specific)
    .heads_table(),
    Setting::other(
        "move.*.side",
        "only a piece does so in this way",
        other_side,
    )
    .worded(specific)
    .about("It names one side. The default is both."),
    Setting::choice("move.*.piece", PIECES)
        .worded(specific)
        .about("The default is both men and kings."),
    Setting::choice("move.*.along", ALONG)
        .worded(specific)
        .about(ABOUT_ALONG),
    Setting::choice("move.*.heading", HEADING).worded(specific),
    Setting::number("move.*.range", "a piece does so at most {value} places").worded(specific),
    Setting::other(
        "move.*.from",
        "a piece does so from {value}",
        region_neighbours,
    )
    .worded(specific)
    .about("It is a region, and so are `to` and `except`."),
    Setting::other(
        "move.*.to",
        "a piece ends on {value} when it does so",
        region_neighbours,
    )
    .worded(specific),
    Setting::other(
        "move.*.except",
        "a piece never ends on {value} when it does so",
        region_neighbours,
    )
    .worded(specific),
    Setting::other(
        "move.*.beside_enemy",
        "a piece does so to {value} only from beside an enemy",
        region_neighbours,
    )
    .worded(specific),
    Setting::number(
        "move.*.men",
        "a piece does so when its side has {value} left, or fewer",
    )
    .worded(specific)
    .about("Men in hand are counted."),
    Setting::number(
        "move.*.from_move",
        "a piece does so from move {value} of the game on",
    )
    .worded(specific)
    .about("The moves of both sides are counted."),
    Setting::flag(
        "move.*.compulsory",
        "while a piece can be placed, its side makes no other move",
    )
    .otherwise("a side may move while it still has men in hand")
    .worded(specific),
];

pub fn other_side(given: &Given, components: &Components) -> Vec<Neighbour> {
    let others = components.seats.iter().filter(|side| *side != given.text());
    others.map(|side| Neighbour::new(side.as_str())).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Sort {
    Place,
    Step,
    Slide,
    Fly,
    Pass,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    kind: Option<Sort>,
    side: Option<String>,
    piece: Option<Piece>,
    along: Option<Along>,
    heading: Option<Heading>,
    range: Option<u8>,
    from: Option<String>,
    to: Option<String>,
    except: Option<String>,
    beside_enemy: Option<String>,
    men: Option<u16>,
    from_move: Option<u8>,
    compulsory: bool,
    pub count: Option<u8>,
    pub first: Option<String>,
    pub up_to: Option<u16>,
    pub unlimited: bool,
}

#[derive(PartialEq)]
pub struct Mover {
    /// `move.NAME`
    pub path: String,
    pub kind: Kind,
    pub scope: Scope,
    pub from: Places,
    /// Where it may end: `to` without `except`.
    pub to: Places,
    pub except: Places,
    /// The places that it enters only from beside an enemy, and what lies beside what.
    pub guarded: Option<(Places, Rays)>,
    pub compulsory: bool,
    pub event: Event,
}

#[derive(PartialEq)]
pub enum Kind {
    Place(Placing),
    /// A step is a slide with a range of 1.
    Slide {
        rays: Box<[Rays; 2]>,
        range: usize,
        /// Some of its rays run level or backward.
        can_return: bool,
    },
    Fly,
    Pass,
}

impl Builder<'_> {
    pub fn mover(&mut self, path: String, settings: &Settings, start: &Position) -> Option<Mover> {
        let word = self.kind(
            &path,
            settings.kind,
            "a move needs a `kind`: place, step, slide, fly or pass",
        )?;
        self.refuse_idle(&path, &settings.keys(word));
        let mut kinds = self.kinds(&path, &settings.side, settings.piece);
        let mut slide = |range: usize| {
            let rays = self.headed_rays(&path, settings.along, settings.heading);
            let can_return = !rays[0].only_rise(&self.components.board);
            Kind::Slide {
                rays: rays.into(),
                range,
                can_return,
            }
        };
        let (kind, what) = match word {
            Sort::Step => (slide(1), "a piece steps"),
            Sort::Slide => (
                slide(settings.range.map_or(usize::MAX, usize::from)),
                "a piece slides",
            ),
            Sort::Fly => (Kind::Fly, "a piece flies"),
            Sort::Pass => (Kind::Pass, "a player passes"),
            Sort::Place => (
                Kind::Place(self.placing(&path, settings, start, &mut kinds)),
                "a piece is placed",
            ),
        };
        if settings.range == Some(0) {
            self.fault(&path, "range", "must be 1 or more");
        }
        let everywhere = self.everywhere();
        let except = self
            .region(&path, "except", &settings.except)
            .unwrap_or_default();
        Some(Mover {
            kind,
            scope: self.scope(&path, kinds, settings.men, settings.from_move),
            from: self
                .region(&path, "from", &settings.from)
                .unwrap_or(everywhere),
            to: self.region(&path, "to", &settings.to).unwrap_or(everywhere) - except,
            except,
            guarded: self
                .region(&path, "beside_enemy", &settings.beside_enemy)
                .map(|places| (places, self.rays(&path, None))),
            compulsory: settings.compulsory,
            event: self.event(&path, "kind", what),
            path,
        })
    }
}

impl Settings {
    /// Each key, whether it is given, and whether a part of this kind uses it.
    fn keys(&self, word: Sort) -> [(&'static str, bool, bool); 13] {
        let follows_lines = matches!(word, Sort::Step | Sort::Slide);
        let (is_placing, is_moving) = (word == Sort::Place, follows_lines || word == Sort::Fly);
        [
            ("piece", self.piece.is_some(), word != Sort::Pass),
            ("along", self.along.is_some(), follows_lines),
            ("heading", self.heading.is_some(), follows_lines),
            ("range", self.range.is_some(), word == Sort::Slide),
            ("from", self.from.is_some(), is_moving),
            ("to", self.to.is_some(), word != Sort::Pass),
            ("except", self.except.is_some(), word != Sort::Pass),
            ("beside_enemy", self.beside_enemy.is_some(), is_moving),
            ("compulsory", self.compulsory, is_placing),
            ("count", self.count.is_some(), is_placing),
            ("first", self.first.is_some(), is_placing),
            ("up_to", self.up_to.is_some(), is_placing),
            ("unlimited", self.unlimited, is_placing),
        ]
    }
}

impl Mover {
    #[inline]
    pub fn places_pairs(&self) -> bool {
        matches!(&self.kind, Kind::Place(placing) if placing.count > 1)
    }

    pub fn can_return(&self) -> bool {
        match self.kind {
            Kind::Slide { can_return, .. } => can_return,
            Kind::Fly => true,
            Kind::Place(_) | Kind::Pass => false,
        }
    }

    /// Whether a piece is kept from `to` because it stands beside no enemy.
    #[inline]
    pub fn is_kept_out(&self, position: &Position, from: Cell, to: Cell) -> bool {
        self.guarded.as_ref().is_some_and(|(places, rays)| {
            places.has(to)
                && !rays
                    .from(from)
                    .iter()
                    .any(|ray| position.enemy().has(ray.next))
        })
    }

    /// The steps of the piece on `from`. `index` is this part's among the moves.
    #[inline]
    pub fn steps(
        &self,
        index: u8,
        position: &Position,
        blocked: &Places,
        from: Cell,
        emit: &mut impl FnMut(Step),
    ) {
        let side = position.mover();
        if !self.scope.kinds.has(side, position.piece(from)) || !self.from.has(from) {
            return;
        }
        let step = |to| Step::new(Act::Move(index), from, to);
        let mut emit = |step: Step| {
            if self.to.has(step.to) && !self.is_kept_out(position, from, step.to) {
                emit(step);
            }
        };
        match &self.kind {
            Kind::Slide { rays, range: 1, .. } => {
                for ray in rays[side].from(from) {
                    if !blocked.has(ray.next) {
                        emit(step(ray.next).on(ray.course));
                    }
                }
            }
            Kind::Slide { rays, range, .. } => {
                for ray in rays[side].from(from) {
                    let way = rays[side].ahead(ray).iter().take(*range);
                    let free = way.take_while(|&&to| !blocked.has(to));
                    free.for_each(|&to| emit(step(to).on(ray.course)));
                }
            }
            Kind::Fly => (self.to - *blocked).iter().for_each(|to| emit(step(to))),
            Kind::Place(_) | Kind::Pass => {}
        }
    }
}
