//! A board as a ruleset writes it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::pattern::{Diagonals, Side};
use super::region::region_neighbours;
use super::{Mark, Shape, Style};
use crate::rules::components::Components;
use crate::rules::setting::{Given, Neighbour, Setting, Word};

pub const SETTINGS: &[Setting] = &[
    Setting::choice(
        "board.shape",
        &[
            Word::new("grid", "the board is a grid"),
            Word::new("rings", "the board is round, in rings and sectors")
                .mechanism("round-board", "The board is round"),
            Word::new("cross", "the board is a cross")
                .mechanism("cross-board", "The board is a cross"),
            Word::new("points", "pieces stand where the lines of the board cross"),
            Word::new("squares", "the board is of squares, one within another, joined at the middles of their sides")
                .mechanism("nested-squares", "The board is of nested squares"),
            Word::new("wheel", "the board is a wheel of spokes and circles")
                .mechanism("round-board", "The board is round"),
            Word::new("star", "the board is a star"),
            Word::new("listed", "the board has a shape of its own"),
        ],
    ),
    Setting::other("board.files", "the board has {value} files", other_widths)
        .worded(|given| {
            match shape(given) {
                "wheel" => "the wheel has {value} spokes",
                "star" => "the star has {value} tips",
                "points" => "the board is {value} points wide",
                _ => "the board has {value} files",
            }
            .to_owned()
        })
        .about("They are the sectors of rings, the width of an arm of a cross, the spokes of a wheel, and the tips of a star."),
    Setting::number("board.ranks", "the board has {value} ranks")
        .worded(|given| {
            match shape(given) {
                "wheel" if given.value.as_integer() == Some(1) => "the wheel has one circle",
                "wheel" => "the wheel has {value} circles",
                "squares" => "there are {value} squares",
                "points" => "the board is {value} points deep",
                _ => "the board has {value} ranks",
            }
            .to_owned()
        })
        .about("They are the rings or circles from the rim, the length of an arm of a cross, and the number of nested squares."),
    Setting::other("board.missing", "the board lacks {value}", |_, _| Vec::new())
        .about("A hyphen spans a rectangle, as in `a1-b2`."),
    Setting::other("board.cells", "the board has only {value}", one_place_more)
.about("A hyphen spans a rectangle. On a listed board, each stands where its name says."),
    Setting::choice(
        "board.crossing",
        &[
            Word::new("none", "no move passes through the centre"),
            Word::new("straight", "only straight moves pass through the centre"),
            Word::new("any", "any move may pass through the centre"),
        ],
    ),
    Setting::choice(
        "board.diagonals",
        &[
            Word::new("none", "the board has no diagonal lines"),
            Word::new("alquerque", "diagonal lines run through every other point")
                .mechanism("alquerque-board", "The board has the alquerque pattern"),
            Word::new("crossed", "every square has both diagonals, with a point where they cross"),
        ],
    )
    .about("With `crossed`, the points within the squares have files and ranks of their own."),
    Setting::words(
        "board.triangles",
        "a triangle is attached by its apex {value}",
        &[
            Word::new("top", "at the top"),
            Word::new("bottom", "at the bottom"),
            Word::new("left", "on the left"),
            Word::new("right", "on the right"),
            Word::new("corners", "at each corner"),
        ],
    )
    .mechanism("attached-triangles", "Triangles are attached to the board")
    .about("Files and ranks are counted from the outer edge of the triangles."),
    Setting::number("board.triangle_rows", "each triangle has {value} rows of three points")
        .about("The default is 2."),
    Setting::flag("board.centre", "the lines meet in a point at the centre")
        .otherwise("there is no point at the centre")
        .about("The centre of a wheel is named `o`."),
    Setting::label("board.river", "a river is drawn above rank {value}"),
    Setting::other("board.points.*", "the board has a place {1}", one_place_more)
        .about("It adds a place at `[x, y]`, or moves one. Its name is a letter and a number. On a grid, c5 is at `[3, 5]`."),
    Setting::other("board.lines", "straight lines join {value}", each_line)
        .about("`a1-c1-c3` runs straight from each place to the next, through every place on the way. Lines that carry straight on from one another are one line."),
    Setting::other("board.curves", "curved lines run through {value}", each_line)
        .about("Each lists all its places, as in `a1 b2 c1`, and is closed if it ends where it began."),
    Setting::other("board.regions.*", "the {1} takes in {value}", region_neighbours)
        .about("A setting that takes a region may then give this name."),
    Setting::label("board.style", "the board is drawn in the style {value}")
        .about("The styles are `plain`, `chequered`, `holes`, `lines` (one for each file) and `points`."),
    Setting::places("board.marks.*", "a {1} marks {value}")
        .about("The marks are `cross`, `rosette` and `dot`."),
];

fn shape<'r>(given: &Given<'r>) -> &'r str {
    let shape = given.sibling("shape").and_then(toml::Value::as_str);
    shape.unwrap_or_default()
}

/// One less and one more; and for a square board, which some games need, the next square.
fn other_widths(given: &Given, _: &Components) -> Vec<Neighbour> {
    let files = given.value.as_integer().unwrap_or_default();
    let mut all = Vec::from([files - 1, files + 1].map(Neighbour::new));
    if given.sibling("ranks") == Some(given.value) {
        let larger = Neighbour::new(files + 1).along_with("board.ranks", Some((files + 1).into()));
        all.push(larger.leaving_open(format!(
            "nothing rules out that the board is {0} by {0}",
            files + 1
        )));
    }
    all
}

/// Play may need every place of a listed board, so that none can be left out.
fn one_place_more(given: &Given, components: &Components) -> Vec<Neighbour> {
    let [_, (right, top)] = components.board.extent();
    let points = given.get("board.points").and_then(toml::Value::as_table);
    // One neighbour stands for all the points.
    let is_first = points.is_none_or(|points| {
        points
            .keys()
            .next()
            .is_some_and(|first| first == given.key(1))
    });
    let more = Neighbour::new(given.value.clone())
        .along_with("board.points.z255", Some(vec![right + 1.0, top].into()))
        .leaving_open("nothing rules out that the board has more places");
    Vec::from_iter((components.board.shape == Shape::Listed && is_first).then_some(more))
}

fn each_line(given: &Given, _: &Components) -> Vec<Neighbour> {
    let lines = given.value.as_array().map_or(&[][..], Vec::as_slice);
    let open = |(fewer, line): (Neighbour, &toml::Value)| {
        let line = line.as_str().unwrap_or_default();
        fewer.leaving_open(format!("nothing shows that there is a line {line}"))
    };
    Neighbour::each_left_out(lines)
        .zip(lines)
        .map(open)
        .collect()
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(super) shape: Shape,
    pub(super) style: Option<Style>,
    /// For a cross, those of one arm.
    pub(super) files: u8,
    pub(super) ranks: u8,
    pub(super) missing: Option<String>,
    /// Every cell, where that is shorter than listing the missing ones.
    pub(super) cells: Option<String>,
    pub(super) crossing: Crossing,
    pub(super) diagonals: Diagonals,
    pub(super) triangles: Vec<Side>,
    pub(super) triangle_rows: Option<u8>,
    pub(super) centre: bool,
    pub(super) river: Option<u8>,
    pub(super) points: BTreeMap<String, [f64; 2]>,
    pub(super) lines: Vec<String>,
    pub(super) curves: Vec<String>,
    pub(super) regions: BTreeMap<String, String>,
    pub(super) marks: BTreeMap<Mark, String>,
}

/// Which moves may pass through the centre of a board of rings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crossing {
    #[default]
    None,
    Straight,
    Any,
}
