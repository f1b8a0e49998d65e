//! What a demonstration expects of a position, beside what is so.

use super::{FRESH, MOVES_LEFT, SPENT};
use crate::rules::battle::cells::Cells;
use crate::rules::battle::piece::Kinds;
use crate::rules::battle::{Battle, Position};

impl<C: Cells> Battle<C> {
    /// For an army, compares only the kinds that `wanted` names: by their
    /// cells, as in `Ke1`, or by their number, as in `P=8`.
    pub(crate) fn compare(
        &self,
        position: &Position<C>,
        field: &str,
        wanted: &str,
    ) -> Result<[String; 2], String> {
        if field == MOVES_LEFT {
            let left = position.rights().moves_left;
            return Ok([
                wanted.to_owned(),
                left.map_or("none".to_owned(), |left| left.to_string()),
            ]);
        }
        let army = self.components.seat(field)?;
        let (counted, placed): (Vec<&str>, Vec<&str>) = wanted
            .split_whitespace()
            .partition(|word| word.contains('='));
        let mut written = Position::empty();
        self.read_army(&mut written, army, &placed.join(" "))?;
        let named = if wanted.trim().is_empty() {
            Kinds::ALL
        } else {
            written.kinds(army).collect()
        };
        // Whether a first move is spent is compared only where it is asked.
        let unasked: &[char] = if wanted.contains([SPENT, FRESH]) {
            &[]
        } else {
            &[SPENT, FRESH]
        };
        let [mut wanted, mut found] = [&written, position].map(|position| {
            let write = |cell| {
                let piece = position.at(cell);
                let marks = self.marks(piece, cell).replace(unasked, "");
                format!(
                    "{}{}{marks}",
                    self.kind(piece.kind()).letter,
                    self.cell_name(cell)
                )
            };
            let cells = position
                .army(army)
                .each()
                .filter(|&cell| named.has(position.at(cell).kind()));
            cells.map(write).collect::<Vec<_>>()
        });
        for (letter, number) in counted.iter().filter_map(|word| word.split_once('=')) {
            wanted.push(format!("{letter}={number}"));
            found.push(format!(
                "{letter}={}",
                self.strength(position, army, self.letters.one(letter)?)
            ));
        }
        Ok([wanted.join(" "), found.join(" ")])
    }
}
