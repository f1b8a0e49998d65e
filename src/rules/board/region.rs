//! Regions: sets of places, written as names, rectangles and other regions.

use super::pattern::Name;
use super::{Board, Cell, Places, coordinates};
use crate::evidence::text::quoted;
use crate::mistake::unknown;
use crate::rules::components::Components;
use crate::rules::setting::{Given, Neighbour};

/// The regions that every board has whose places lie on a grid.
const BUILT_IN: [&str; 4] = ["edge", "corners", "middles", "centre"];

impl Board {
    /// The places of a list such as `a1-c3 e5 castle`, where a hyphen spans a
    /// rectangle and a word names a region.
    pub fn region(&self, list: &str) -> Result<Places, String> {
        let mut places = Places::NONE;
        for item in list.split_whitespace() {
            places |= match self.cell(item) {
                Ok(cell) => Places::of(cell),
                Err(_) if is_word(item) => self.named_region(item)?,
                Err(_) if item.contains('-') => self.rectangle(item)?,
                Err(why) => return Err(why),
            };
        }
        Ok(places)
    }

    fn rectangle(&self, text: &str) -> Result<Places, String> {
        let inside = area(text, (self.files.into(), self.ranks.into()))?;
        let is_inside = |&cell: &Cell| inside(self.place(cell)) && Some(cell) != self.centre;
        let places = Places::from_iter(self.all().filter(is_inside));
        (places.any().then_some(places))
            .ok_or_else(|| format!("{} takes in no place of this board", quoted(text)))
    }

    fn named_region(&self, name: &str) -> Result<Places, String> {
        if let Some(&(_, places)) = self.regions.iter().find(|(known, _)| known == name) {
            return Ok(places);
        }
        let built_in = if self.is_lattice() {
            &BUILT_IN[..]
        } else {
            &[]
        };
        if !built_in.contains(&name) {
            let names = self.regions.iter().map(|(name, _)| name.as_str());
            return Err(unknown(
                "region",
                name,
                names.chain(built_in.iter().copied()),
            ));
        }
        let is_inside = |&cell: &Cell| {
            let (file, rank) = self.place(cell);
            let both = [(file, i32::from(self.files)), (rank, i32::from(self.ranks))];
            let ends = both
                .iter()
                .filter(|&&(n, count)| n == 0 || n + 1 == count)
                .count();
            let middles = both
                .iter()
                .filter(|&&(n, count)| (2 * n + 1 - count).abs() <= 1)
                .count();
            match name {
                "edge" => ends > 0,
                "corners" => ends == 2,
                "middles" => ends == 1 && middles == 1,
                _ => middles == 2,
            }
        };
        let places = Places::from_iter(self.all().filter(is_inside));
        (places.any().then_some(places)).ok_or_else(|| format!("this board has no {name}"))
    }
}

fn is_word(item: &str) -> bool {
    !item.contains(|c: char| c.is_ascii_digit())
}

/// Tells whether a name lies in `a9`, or in the rectangle `e1-h2`.
pub(super) fn area(
    text: &str,
    (files, ranks): Name,
) -> Result<impl Fn(Name) -> bool + use<>, String> {
    let corner = |name: &str| {
        let inside = |&(file, rank): &Name| file < files && (0..ranks).contains(&rank);
        let corner = coordinates(name).filter(inside);
        corner.ok_or_else(|| format!("`{name}` is not on the board"))
    };
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let (from, to) = (corner(from)?, corner(to)?);
    let spans = |a: i32, b: i32, n: i32| (a.min(b)..=a.max(b)).contains(&n);
    Ok(move |(file, rank): Name| spans(from.0, to.0, file) && spans(from.1, to.1, rank))
}

/// A region that is given by its name is tested place by place where it is
/// defined, and one that every board has is held against the others.
pub fn region_neighbours(given: &Given, components: &Components) -> Vec<Neighbour> {
    let (board, text) = (&components.board, given.text());
    if BUILT_IN.contains(&text) {
        return BUILT_IN
            .into_iter()
            .filter(|&other| other != text)
            .map(Neighbour::new)
            .collect();
    }
    if board.regions.iter().any(|(name, _)| name == text) {
        return Vec::new();
    }
    given.places(
        board,
        &Vec::from_iter(board.region(text).unwrap_or_default().iter()),
    )
}
