//! From a board's settings to the board, with each mistake at its setting.

use super::line::distance;
use super::pattern::{Diagonals, Name, Pattern, Side};
use super::region::area;
use super::{Board, Cell, Crossing, Line, MOST_PLACES, Settings, Shape, Style, coordinates};
use crate::rules::faults::{Faults, is_plain_name};

/// Files are named by one letter.
const LONGEST_SIDE: i32 = 26;
/// Places that are nearer than this cannot both be drawn.
const NEAREST: f64 = 0.2;
const FARTHEST: f64 = 100.0;

impl Board {
    pub fn compile(settings: &Settings, faults: &mut Faults) -> Option<Board> {
        settings.check_shape(faults)?;
        let pattern = settings.pattern(faults)?;
        let mut board = Board::lay_out(settings, &pattern);
        board.check_spacing(settings, faults)?;
        board.draw_lines(settings, &pattern, faults)?;
        for (name, list) in &settings.regions {
            let setting = format!("board.regions.{name}");
            let is_word = is_plain_name(name) && !name.contains(|c: char| c.is_ascii_digit());
            faults.require(
                is_word,
                &setting,
                "a region's name is a word with no digits, such as `castle`",
            );
            let places = faults
                .take(&setting, board.region(list))
                .unwrap_or_default();
            board.regions.push((name.clone(), places));
        }
        for (&mark, list) in &settings.marks {
            let cells = faults
                .take("board.marks", board.cells(list))
                .unwrap_or_default();
            (board.marks).extend(cells.into_iter().map(|cell| (cell, mark)));
        }
        Some(board)
    }

    fn lay_out(settings: &Settings, pattern: &Pattern) -> Board {
        let (files, ranks) = settings.frame(pattern);
        let (places, points): (Vec<Name>, _) = pattern.points().unzip();
        let mut grid = vec![None; (files * ranks) as usize];
        for (cell, &(file, rank)) in (0..).zip(&places) {
            grid[(rank * files + file) as usize] = Some::<Cell>(cell);
        }
        let mut board = Board {
            shape: settings.shape,
            style: settings.style(),
            files: files as u8,
            ranks: ranks as u8,
            stated: (settings.files, settings.ranks),
            crossing: settings.crossing,
            marks: Vec::new(),
            hub: None,
            centre: None,
            places: places
                .iter()
                .map(|&(file, rank)| (file as u8, rank as u8))
                .collect(),
            points,
            grid,
            lines: Vec::new(),
            regions: Vec::new(),
        };
        board.centre = pattern.centre.and_then(|(file, rank)| board.at(file, rank));
        if settings.shape == Shape::Cross {
            board.hub = board
                .at(files / 2, ranks / 2)
                .map(|cell| (cell, settings.files));
        }
        board
    }

    fn check_spacing(&self, settings: &Settings, faults: &mut Faults) -> Option<()> {
        let mut is_spaced = true;
        for name in settings.points.keys() {
            let cell = self.cell(name).ok()?;
            let is_near =
                |&other: &Cell| other != cell && distance(self.xy(cell), self.xy(other)) < NEAREST;
            if let Some(other) = self.all().find(is_near) {
                let other = self.name(other);
                let why =
                    format!("it is too near to {other}: neighbouring places are about 1 apart");
                faults.add(&format!("board.points.{name}"), why);
                is_spaced = false;
            }
        }
        is_spaced.then_some(())
    }

    fn draw_lines(
        &mut self,
        settings: &Settings,
        pattern: &Pattern,
        faults: &mut Faults,
    ) -> Option<()> {
        let at = |(file, rank): Name| self.at(file, rank);
        let generated = pattern.links.iter().filter_map(|&[a, b]| at(a).zip(at(b)));
        let mut links: Vec<(Cell, Cell)> = if settings.points.is_empty() {
            generated.collect()
        } else {
            // A point that was added may lie on a link of the pattern.
            generated
                .flat_map(|(a, b)| self.links_between(a, b))
                .collect()
        };
        let circle = |names: &Vec<Name>| Line {
            places: names.iter().copied().filter_map(at).collect(),
            curved: true,
            closed: true,
        };
        let mut curves = Vec::from_iter(pattern.circles.iter().map(circle));
        let mut is_whole = true;
        let mut refuse = |setting: &str, index: usize, text: &str, why: String| {
            faults.add(
                &format!("board.{setting}.{index}"),
                format!("in `{text}`, {why}"),
            );
            is_whole = false;
        };
        for (index, text) in settings.lines.iter().enumerate() {
            match self.read_line(text) {
                Ok(line) => links.extend(line),
                Err(why) => refuse("lines", index, text, why),
            }
        }
        for (index, text) in settings.curves.iter().enumerate() {
            match self.read_curve(text) {
                Ok(curve) => curves.push(curve),
                Err(why) => refuse("curves", index, text, why),
            }
        }
        is_whole.then_some(())?;
        self.lines = self.straight_lines(links);
        self.lines.extend(curves);
        self.check_joined(settings, faults)
    }

    /// Where men stand on lines, a point on none is a slip in the coordinates.
    fn check_joined(&self, settings: &Settings, faults: &mut Faults) -> Option<()> {
        let joined = super::Places::from_iter(
            self.lines
                .iter()
                .flat_map(|line| line.places.iter().copied()),
        );
        let Some(alone) = self
            .all()
            .find(|&cell| self.is_lined() && !joined.has(cell))
        else {
            return Some(());
        };
        let name = self.name(alone);
        let setting = match settings.points.contains_key(&name) {
            true => format!("board.points.{name}"),
            false if settings.cells.is_some() => "board.cells".to_owned(),
            false => "board.shape".to_owned(),
        };
        faults.add(
            &setting,
            format!("no line passes through {name}: mend its position, or add a line"),
        );
        None
    }
}

impl Settings {
    fn style(&self) -> Style {
        let has_lines = !self.lines.is_empty() || !self.curves.is_empty();
        self.style.unwrap_or(match self.shape {
            Shape::Grid | Shape::Rings | Shape::Cross => Style::Plain,
            Shape::Listed if !has_lines => Style::Plain,
            _ => Style::Points,
        })
    }

    /// Refuses the settings that the shape has no use for, or lacks.
    fn check_shape(&self, faults: &mut Faults) -> Option<()> {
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
    fn frame(&self, pattern: &Pattern) -> Name {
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
    fn pattern(&self, faults: &mut Faults) -> Option<Pattern> {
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
