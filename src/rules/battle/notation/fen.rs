//! The board as a FEN: `4k3/8/8/8/8/8/8/R3K3 w`.

use super::MARKS;
use crate::evidence::text::quoted;
use crate::rules::battle::cells::{Cell, Cells};
use crate::rules::battle::piece::Piece;
use crate::rules::battle::{Battle, Position};

const MISSING: char = '*';

impl<C: Cells> Battle<C> {
    pub(super) fn write_fen(&self, position: &Position<C>) -> String {
        let ranks = (0..self.board().ranks.into()).rev();
        let rows: Vec<String> = ranks.map(|rank| self.write_rank(position, rank)).collect();
        let mut text = format!("{} {}", rows.join("/"), self.initial(position.turn));
        if self.has_fen_rights() {
            let passed = position
                .rights()
                .passed
                .map_or("-".to_owned(), |cell| self.cell_name(cell));
            text += &format!(" {} {passed}", self.write_castlings(position));
        }
        text
    }

    /// Whether a FEN says who may castle, and where a piece has just passed.
    fn has_fen_rights(&self) -> bool {
        self.castling.is_some() || self.kinds.iter().any(|kind| kind.en_passant.is_some())
    }

    fn write_rank(&self, position: &Position<C>, rank: i32) -> String {
        let cells: Vec<Option<Cell>> = (0..self.board().files.into())
            .map(|file| self.board().at(file, rank).map(|cell| cell as Cell))
            .collect();
        let vacant =
            |cell: &Option<Cell>| cell.is_some_and(|cell| position.at(cell) == Piece::NONE);
        let runs = cells.chunk_by(|a, b| vacant(a) && vacant(b));
        let write = |run: &[Option<Cell>]| match run[0] {
            None => MISSING.to_string(),
            cell if vacant(&cell) => run.len().to_string(),
            Some(cell) => {
                let piece = position.at(cell);
                let letter = self.kind(piece.kind()).letter;
                let name = match (self.components.seats.len(), piece.army()) {
                    (2, 0) => letter.to_string(),
                    (2, _) => letter.to_ascii_lowercase().to_string(),
                    (_, army) => format!("{}{letter}", self.initial(army)),
                };
                name + &self.marks(piece, cell)
            }
        };
        runs.map(write).collect()
    }

    /// Reads the board and the turn, and gives the fields that follow them.
    pub(super) fn read_fen<'t>(
        &self,
        position: &mut Position<C>,
        fen: &'t str,
    ) -> Result<Vec<(&'t str, &'t str)>, String> {
        let mut words = fen.split_whitespace();
        let rows: Vec<&str> = words.next().unwrap_or_default().split('/').collect();
        let ranks = usize::from(self.board().ranks);
        if rows.len() != ranks {
            return Err(format!(
                "the board has {ranks} ranks, but {} are given",
                rows.len()
            ));
        }
        for (rank, row) in (0..ranks as i32).rev().zip(rows) {
            self.read_rank(position, rank, row)
                .map_err(|why| format!("in rank {} ({}), {why}", rank + 1, quoted(row)))?;
        }
        position.turn = match words.next() {
            Some(word) => self.army_by(word)?,
            None => {
                return Err(format!(
                    "say who is to move after the board, as in ` {}`",
                    self.initial(0)
                ));
            }
        };
        let fields = super::FEN_FIELDS
            .into_iter()
            .filter(|_| self.has_fen_rights());
        let fields = fields.zip(words.by_ref()).collect();
        // Chess programs add dashes and move counters, which hold nothing for us.
        match words.find(|&word| word != "-" && word.parse::<u32>().is_err()) {
            Some(word) => Err(format!(
                "{} after the side to move means nothing here",
                quoted(word)
            )),
            None => Ok(fields),
        }
    }

    fn read_rank(&self, position: &mut Position<C>, rank: i32, row: &str) -> Result<(), String> {
        let (board, letters) = (self.board(), &self.letters);
        let files = i32::from(board.files);
        let (mut file, mut rest) = (0, row);
        let cell = |file: i32| match board.at(file, rank) {
            None if file >= files => Err(format!("there are more than {files} cells")),
            cell => cell.map(|cell| cell as Cell).ok_or_else(|| {
                format!(
                    "cell {} is missing from the board, so write `{MISSING}` there",
                    file + 1
                )
            }),
        };
        while let Some(first) = rest.chars().next() {
            if first.is_ascii_digit() {
                let digits;
                (digits, rest) = rest.split_at(
                    rest.find(|c: char| !c.is_ascii_digit())
                        .unwrap_or(rest.len()),
                );
                for _ in 0..digits.parse().unwrap_or(u32::MAX) {
                    cell(file)?;
                    file += 1;
                }
                continue;
            }
            let mut chars = rest[first.len_utf8()..].chars();
            if first == MISSING {
                if file >= files || board.at(file, rank).is_some() {
                    return Err(format!("cell {} is not one that the board lacks", file + 1));
                }
                rest = chars.as_str();
            } else {
                let (army, letter) = match self.components.seats.len() {
                    2 => (u8::from(first.is_lowercase()), first.to_ascii_uppercase()),
                    _ => (
                        self.army_by(&first.to_string())?,
                        chars.next().ok_or("the last piece has no letter")?,
                    ),
                };
                rest = chars.as_str().trim_start_matches(MARKS);
                let marks = &chars.as_str()[..chars.as_str().len() - rest.len()];
                self.place_marked(position, army, letters.kind(letter)?, cell(file)?, marks)?;
            }
            file += 1;
        }
        if file < files {
            return Err(format!("there are {file} cells, not {files}"));
        }
        Ok(())
    }
}
