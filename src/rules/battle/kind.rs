//! A kind of piece: how it moves, and which mechanisms it takes part in.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::betza::{self, Path, Stride};
use super::compile::Context;
use super::freezing::{self, Freezing};
use super::gait::Gait;
use super::piece::{Kinds, letter_neighbours, names, naming};
use super::privilege::{self, Privilege};
use super::promotion::{self, Promotion};
use super::region::{self, Heading, Region};
use super::{meeting, passing, triumph};
use crate::rules::board::Board;
use crate::rules::components::Components;
use crate::rules::events::Event;
use crate::rules::setting::{Given, Mechanism, Neighbour, Setting};

pub const SETTINGS: &[Setting] = &[
    Setting::label("pieces.*.name", "one piece is called the {value}").worded(|_| String::new()),
    Setting::label("pieces.*.role", "the {1} is the game's {value}")
        .worded(|_| String::new())
        .about("A claim that names this role runs on this piece, whatever its letter. Bundled games use king, counsellor, elephant, horse, chariot and soldier for the six pieces of chess and what descends from them."),
    Setting::other("pieces.*.moves", "the {1} moves as `{value}` says", other_moves)
        .worded(|given| format!("the {{1}} {}", in_words(given)))
        .mechanisms(mechanisms)
        .about("In Betza's notation."),
    Setting::other("pieces.*.first_move", "until it has moved, the {1} goes as `{value}` says", other_moves)
        .worded(|given| format!("until it has moved, the {{1}} {}", in_words(given)))
        .mechanisms(privilege::mechanisms)
        .about("This takes the place of `moves`, for giving check too."),
    Setting::other("pieces.*.within", "the {1} stays within the {value}", |_, _| Vec::new())
        .worded(region::naming)
        .mechanism("confined-pieces", "Some pieces may not leave a part of the board"),
    Setting::other("pieces.*.extra.*.moves", "the {1} also goes as `{value}` says", added_moves)
        .worded(|given| format!("the {{1}} also {}", in_words(given)))
        .about("A further move, under a name of its own, so that another rule can give it."),
    Setting::other("pieces.*.extra.*.within", "the {1} has that move only within the {value}", |_, _| Vec::new())
        .worded(region::naming)
        .mechanism("moves-by-region", "A piece moves differently in one part of the board"),
    Setting::flag("pieces.*.passes_over", "the {1} passes over any pieces in its way")
        .otherwise("the {1} is stopped by a piece in its way"),
    Setting::flag("pieces.*.crosses_centre", "the {1} may cross the centre")
        .otherwise("the {1} never crosses the centre"),
    Setting::other("pieces.*.hops_over", "the {1} can hop only over a {value}", letter_neighbours)
        .worded(naming)
        .about("Unless told, any piece of any army will do for a move with `p`."),
    Setting::other("pieces.*.spares", "the {1} cannot capture a {value}", letter_neighbours)
        .worded(naming)
        .mechanism("immunity-by-kind", "Some pieces cannot capture a certain kind"),
    Setting::other("capture_as_they_move", "the {value} capture as they move", |_, _| Vec::new())
        .worded(|given| given.setting.sentence.replace("{value}", &names(given, given.text(), "and")))
        .about("For a source that gives moves and is silent on capture. Their `moves` then say nothing of capture and may not use `m`, so that this setting's rule answers for it."),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    name: Option<String>,
    role: Option<String>,
    moves: Option<String>,
    first_move: Option<String>,
    within: Option<String>,
    extra: BTreeMap<String, ExtraSettings>,
    passes_over: bool,
    crosses_centre: Option<bool>,
    hops_over: Option<String>,
    spares: Option<String>,
    privilege: Option<privilege::Settings>,
    promotion: Option<promotion::Settings>,
    en_passant: bool,
    freezes: Option<freezing::Range>,
    lost_on_meeting: bool,
    triumph: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ExtraSettings {
    moves: String,
    within: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub letter: char,
    pub name: String,
    pub role: Option<String>,
    pub usual: Gait,
    /// What it does instead, until it has moved.
    pub first: Option<Gait>,
    pub extras: Vec<Gait>,
    pub within: Option<Region>,
    pub passes_over: bool,
    pub crosses_centre: bool,
    /// The kinds over which it can hop.
    pub screens: Kinds,
    pub spares: Kinds,
    /// It moves differently forward and back, so which way it faces matters.
    pub faces: bool,
    /// It can never come back, as a pawn cannot.
    pub advances: bool,
    pub captures: Event,
    pub privilege: Option<Privilege>,
    pub promotion: Option<Promotion>,
    pub en_passant: Option<Event>,
    pub freezing: Option<Freezing>,
    pub meeting: Option<Event>,
    pub triumph: Option<Event>,
}

impl Kind {
    pub fn compile(
        letter: char,
        settings: &Settings,
        captures_as_it_moves: bool,
        context: &mut Context,
    ) -> Kind {
        let path = |key: &str| format!("pieces.{letter}.{key}");
        let name = settings.name.clone().unwrap_or_else(|| letter.to_string());
        let text = settings.moves.as_deref().unwrap_or_default();
        let usual = Gait::compile(text, path("moves"), format!("the {name} moves"), context);
        let strides = &usual.strides;

        let mirrored = |stride: &Stride| Stride {
            forward: -stride.forward,
            ..*stride
        };
        let always = |goes: fn(&Stride) -> bool| strides.iter().all(goes);
        let advances = settings
            .extra
            .values()
            .all(|extra| only_advances(&extra.moves))
            && (always(|it| it.forward > 0)
                || settings.promotion.is_some()
                    && (always(|it| it.right < 0) || always(|it| it.right > 0)));
        let first = settings.first_move.as_ref();
        // A piece that cannot come back need not remember a first move like any other.
        let first = first.filter(|text| !advances || betza::parse(text).as_ref() != Ok(strides));
        let special = "a piece makes its special first move";
        let extra = |(key, extra): (&String, &ExtraSettings)| {
            let what = format!("the {name} makes a move beyond its usual one");
            Gait {
                within: context.region(&path(&format!("extra.{key}.within")), &extra.within),
                ..Gait::compile(
                    &extra.moves,
                    path(&format!("extra.{key}.moves")),
                    what,
                    context,
                )
            }
        };
        let extras = settings.extra.iter().map(extra).collect();
        // Unless a rule answers for it, capture belongs to the family.
        let capture = if captures_as_it_moves {
            "capture_as_they_move"
        } else {
            "capture"
        };
        context.faults.require(
            settings.first_move.is_none() || settings.privilege.is_none(),
            &path("privilege"),
            "a piece may have a `first_move` or a `privilege`, but not both",
        );
        let kind = Kind {
            letter,
            role: settings.role.clone(),
            captures: context.events.add(capture, "a piece is captured"),
            first: first
                .map(|text| Gait::compile(text, path("first_move"), special.to_owned(), context)),
            extras,
            within: context.region(&path("within"), &settings.within),
            passes_over: settings.passes_over,
            crosses_centre: settings.crosses_centre.unwrap_or(true),
            screens: context
                .kinds(&path("hops_over"), &settings.hops_over)
                .unwrap_or(Kinds::ALL),
            spares: context
                .kinds(&path("spares"), &settings.spares)
                .unwrap_or_default(),
            faces: !strides
                .iter()
                .all(|stride| strides.contains(&mirrored(stride))),
            advances,
            privilege: (settings.privilege.as_ref())
                .map(|it| Privilege::compile(it, &path("privilege"), &name, context)),
            promotion: (settings.promotion.as_ref())
                .and_then(|it| Promotion::compile(it, &path("promotion"), &name, context)),
            en_passant: settings
                .en_passant
                .then(|| passing::register(path("en_passant"), context)),
            freezing: settings
                .freezes
                .map(|range| Freezing::compile(range, path("freezes"), context)),
            meeting: settings
                .lost_on_meeting
                .then(|| meeting::register(path("lost_on_meeting"), context)),
            triumph: settings
                .triumph
                .then(|| triumph::register(path("triumph"), context)),
            usual,
            name,
        };
        let gaits = kind
            .gaits(false)
            .chain(&kind.first)
            .chain(kind.privilege.as_ref().map(|it| &it.gait));
        for gait in gaits.filter(|_| captures_as_it_moves) {
            let why = "`capture_as_they_move` names this piece, so none of its moves may have `m`";
            context.faults.require(
                gait.strides.iter().all(|it| it.captures >= it.moves),
                &gait.setting,
                why,
            );
        }
        kind
    }

    pub fn fit(&mut self, board: &Board, headings: &[Heading]) {
        let privileged = self.privilege.as_mut().map(|privilege| &mut privilege.gait);
        let gaits = [&mut self.usual]
            .into_iter()
            .chain(&mut self.first)
            .chain(&mut self.extras);
        for gait in gaits.chain(privileged) {
            gait.fit(board, headings, self.crosses_centre, self.within.as_ref());
        }
    }

    /// Its ordinary gaits, before or after its first move.
    pub fn gaits(&self, fresh: bool) -> impl Iterator<Item = &Gait> {
        let first = self.first.as_ref().filter(|_| fresh);
        [first.unwrap_or(&self.usual)]
            .into_iter()
            .chain(&self.extras)
    }

    /// Whether a piece that has yet to use something differs from one that has.
    pub fn starts_fresh(&self) -> bool {
        self.first.is_some() || self.privilege.is_some()
    }

    /// Whether its move can change more than two cells, or its threats depend
    /// on more than which cells are empty.
    pub fn has_side_effects(&self) -> bool {
        self.freezing.is_some()
            || self.meeting.is_some()
            || self.triumph.is_some()
            || self.screens != Kinds::ALL
    }

    /// Whether it can be taken off for want of a promotion.
    pub fn can_forfeit(&self) -> bool {
        self.promotion.as_ref().is_some_and(Promotion::can_forfeit)
    }

    /// The path of one of its settings.
    pub fn setting(&self, key: &str) -> String {
        format!("pieces.{}.{key}", self.letter)
    }
}

fn only_advances(moves: &str) -> bool {
    betza::parse(moves).is_ok_and(|strides| strides.iter().all(|stride| stride.forward > 0))
}

/// Another setting of the piece that a setting belongs to.
pub fn of_piece<'r>(given: &Given<'r>, key: &str) -> &'r str {
    let value = given.get(&format!("pieces.{}.{key}", given.key(1)));
    value.and_then(|value| value.as_str()).unwrap_or_default()
}

pub fn in_words(given: &Given) -> String {
    let silent = given
        .get("capture_as_they_move")
        .and_then(|letters| letters.as_str());
    let both = match silent.is_some_and(|letters| letters.contains(given.key(1))) {
        true => "moves",
        false => "moves and captures",
    };
    betza::describe(&betza::parse(given.text()).unwrap_or_default(), both)
}

fn other_moves(given: &Given, _: &Components) -> Vec<Neighbour> {
    betza::neighbours(given.text(), "", &format!("the {}", given.name(1)))
}

/// The same, for moves that come on top of the usual ones.
pub fn added_moves(given: &Given, _: &Components) -> Vec<Neighbour> {
    let it = format!("the {}, in that special case,", given.name(1));
    betza::neighbours(given.text(), of_piece(given, "moves"), &it)
}

fn mechanisms(given: &Given) -> Vec<Mechanism> {
    let strides = betza::parse(given.text()).unwrap_or_default();
    let role = of_piece(given, "role");
    let any = |is: fn(&Stride) -> bool| strides.iter().any(is);
    let slides = any(|it| (it.leap(), it.path) == ((1, 1), Path::Direct) && it.range() > 2);
    let all = [
        (
            role == "counsellor" && slides,
            "long-queen",
            "The counsellor moves any distance, as the modern queen does",
        ),
        (
            role == "counsellor" && !any(|it| it.range() > 1),
            "short-counsellor",
            "The counsellor moves one cell",
        ),
        (
            role == "elephant" && slides,
            "long-bishop",
            "The elephant slides diagonally, as the modern bishop does",
        ),
        (
            role == "elephant" && any(|it| it.leap() == (2, 2)),
            "diagonal-elephant",
            "The elephant goes two cells diagonally",
        ),
        (
            role == "elephant" && any(|it| it.leap().1 == 0 && it.forward < 0),
            "straight-elephant",
            "The elephant goes along ranks and files",
        ),
        (
            any(|it| it.path == Path::Hop),
            "cannon",
            "A piece goes by hopping over another",
        ),
        (
            any(|it| it.path == Path::Blockable),
            "blockable-leap",
            "A leap can be blocked",
        ),
        (
            any(|it| matches!(it.path, Path::Bent(_))),
            "bent-move",
            "A piece turns a corner in one move",
        ),
    ];
    all.into_iter()
        .filter_map(|(has, id, text)| has.then_some(Mechanism::new(id, text)))
        .collect()
}
