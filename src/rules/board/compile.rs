//! From a board's settings to the board, with each mistake at its setting.

use super::line::distance;
use super::pattern::{Name, Pattern};
use super::{Board, Cell, Line, Places, Settings, Shape};
use crate::rules::faults::{Faults, is_plain_name};

/// Places that are nearer than this cannot both be drawn.
const NEAREST: f64 = 0.2;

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
        let joined = Places::from_iter(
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
