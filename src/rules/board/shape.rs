//! Which settings each shape takes, and the places that they give.

use super::pattern::{Diagonals, Name, Pattern, Side};
use super::region::area;
use super::{Crossing, MOST_PLACES, Settings, Shape, Style, coordinates};
use crate::rules::faults::Faults;

/// Files are named by one letter.
const LONGEST_SIDE: i32 = 26;
const FARTHEST: f64 = 100.0;

impl Settings {
    pub(super) fn style(&self) -> Style {
        let has_lines = !self.lines.is_empty() || !self.curves.is_empty();
        self.style.unwrap_or(match self.shape {
            Shape::Grid | Shape::Rings | Shape::Cross => Style::Plain,
            Shape::Listed if !has_lines => Style::Plain,
            _ => Style::Points,
        })
    }

    /// Refuses the settings that the shape has no use for, or lacks.
    pub(super) fn check_shape(&self, faults: &mut Faults) -> Option<()> {
        use Shape::{Cross, Grid, Listed, Points, Rings, Squares, Star, Wheel};
        let (shape, files, ranks) = (self.shape, i32::from(self.files), i32::from(self.ranks));
        let (is_sized, needs) = match shape {
            Listed => (
                files == 0 && ranks == 0,
                "a listed board has `points` or `cells`, and no `files` or `ranks`",
            ),
            Squares => (
                files == 0 && (1..=12).contains(&ranks),
                "nested squares have `ranks`, from 1 to 12 squares, and no `files`",
            ),
            Star => (
                ranks == 0 && (5..=LONGEST_SIDE).contains(&files),
                "a star has `files`, from 5 to 26 tips, and no `ranks`",
            ),
            Wheel => (
                (3..=LONGEST_SIDE).contains(&files) && (1..=LONGEST_SIDE).contains(&ranks),
                "a wheel has `files`, from 3 to 26 spokes, and `ranks`, from 1 to 26 circles",
            ),
            _ => (
                [files, ranks]
                    .iter()
                    .all(|side| (1..=LONGEST_SIDE).contains(side)),
                "a board needs `files` and `ranks`, and may be from 1 to 26 cells across",
            ),
        };
        let has_middle = |side: &Side| match side {
            Side::Top | Side::Bottom => files % 2 == 1 && files >= 3,
            Side::Left | Side::Right => ranks % 2 == 1 && ranks >= 3,
            Side::Corners => {
                files >= 5 && ranks >= 5 && self.triangle_rows.is_none_or(|rows| rows <= 2)
            }
        };
        let size = if shape == Squares { "ranks" } else { "files" };
        let checks = [
            (is_sized, size, needs),
            (
                self.crossing == Crossing::None || (shape == Rings && files % 2 == 0),
                "crossing",
                "only rings with an even number of sectors have a centre to cross",
            ),
            (
                shape != Cross || files % 2 == 1 || !is_sized,
                "files",
                "the arms of a cross need an odd number of files",
            ),
            (
                self.diagonals == Diagonals::None || shape == Points,
                "diagonals",
                "only the shape `points` has a pattern of diagonals; list others under `lines`",
            ),
            (
                self.triangles.is_empty() || shape == Points,
                "triangles",
                "only the shape `points` takes triangles",
            ),
            (
                self.triangles.iter().all(has_middle),
                "triangles",
                "a triangle needs a side with a middle point, and those at the corners need sides of 5 points and at most 2 rows",
            ),
            (
                self.triangle_rows
                    .is_none_or(|rows| (1..=4).contains(&rows) && !self.triangles.is_empty()),
                "triangle_rows",
                "there must be `triangles`, with from 1 to 4 rows",
            ),
            (
                self.river
                    .is_none_or(|rank| shape == Points && (1..self.ranks).contains(&rank)),
                "river",
                "a river runs between two ranks of the shape `points`",
            ),
            (
                !self.centre || matches!(shape, Squares | Wheel),
                "centre",
                "only nested squares and wheels can be given a centre",
            ),
            (
                !matches!(shape, Wheel | Star) || (self.missing.is_none() && self.cells.is_none()),
                "shape",
                "a wheel or a star has all its points; list a board that has not",
            ),
            (
                !matches!(shape, Rings | Cross)
                    || (self.points.is_empty() && self.style != Some(Style::Points)),
                "shape",
                "rings and crosses are made of cells, and take no points",
            ),
            (
                matches!(shape, Grid | Rings | Cross) || self.style != Some(Style::Lines),
                "style",
                "only a grid can have a line for each file",
            ),
        ];
        for (holds, setting, why) in checks {
            faults.require(holds, &format!("board.{setting}"), why);
        }
        checks.iter().all(|check| check.0).then_some(())
    }

    fn generate(&self) -> Pattern {
        let (files, ranks) = (i32::from(self.files), i32::from(self.ranks));
        match self.shape {
            Shape::Grid | Shape::Rings => Pattern::grid(files, ranks),
            Shape::Cross => Pattern::cross(files, ranks),
            Shape::Points => {
                let river = self.river.map_or(0, i32::from);
                let mut pattern = Pattern::crossing_lines(files, ranks, self.diagonals, river);
                if !self.triangles.is_empty() {
                    pattern.attach(&self.triangles, self.triangle_rows.map_or(2, i32::from));
                }
                pattern
            }
            Shape::Squares => Pattern::squares(ranks, self.centre),
            Shape::Wheel => Pattern::wheel(files, ranks, self.centre),
            Shape::Star => Pattern::star(files),
            Shape::Listed if self.cells.is_some() => Pattern::grid(LONGEST_SIDE, LONGEST_SIDE),
            Shape::Listed => Pattern::default(),
        }
    }

    /// The files and ranks that are named, which for cells may include empty ones.
    pub(super) fn frame(&self, pattern: &Pattern) -> Name {
        let (files, ranks) = (i32::from(self.files), i32::from(self.ranks));
        let least = match self.shape {
            Shape::Grid | Shape::Rings => (files, ranks),
            Shape::Cross => (files + 2 * ranks, files + 2 * ranks),
            _ => (0, 0),
        };
        let used = pattern.frame();
        (least.0.max(used.0), least.1.max(used.1))
    }

    /// The shape's own places, less those that are missing, with those that are listed.
    pub(super) fn pattern(&self, faults: &mut Faults) -> Option<Pattern> {
        let mut pattern = self.generate();
        let frame = pattern.frame();
        if frame.0 > LONGEST_SIDE || (frame.1 > LONGEST_SIDE && self.shape != Shape::Wheel) {
            faults.add(
                "board.files",
                format!("a board may be from 1 to {LONGEST_SIDE} cells across"),
            );
            return None;
        }
        for (setting, list, is_kept) in [
            ("board.missing", &self.missing, false),
            ("board.cells", &self.cells, true),
        ] {
            let Some(list) = list else { continue };
            let areas = list.split_whitespace().map(|text| area(text, frame));
            let areas = faults.take(setting, areas.collect::<Result<Vec<_>, String>>())?;
            pattern.retain(|name| areas.iter().any(|inside| inside(name)) == is_kept);
        }
        let mut is_whole = true;
        for (text, &[x, y]) in &self.points {
            let name =
                coordinates(text).filter(|&(_, rank)| rank >= 0 && !text[1..].starts_with('0'));
            let name = name.ok_or(
                "a point's name is a small letter and a number from 1 to 255, such as `p1`"
                    .to_owned(),
            );
            let is_near = x.abs() <= FARTHEST && y.abs() <= FARTHEST;
            let name = name.and_then(|name| {
                is_near.then_some(name).ok_or(format!(
                    "a position is from -{FARTHEST} to {FARTHEST} each way"
                ))
            });
            match faults.take(&format!("board.points.{text}"), name) {
                Some(name) => pattern.put(name, (x, y)),
                None => is_whole = false,
            }
        }
        is_whole.then_some(())?;
        let size = pattern.points().count();
        if !(2..=MOST_PLACES).contains(&size) {
            let setting = if self.shape == Shape::Listed {
                "board.shape"
            } else {
                "board.files"
            };
            faults.add(
                setting,
                format!("this board has {size} cells, and may have from 2 to {MOST_PLACES}"),
            );
            return None;
        }
        Some(pattern)
    }
}
