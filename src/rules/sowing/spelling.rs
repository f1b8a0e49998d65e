//! Counts of seeds by hole, as positions and starting layouts write them.

use super::holes::Hole;
use super::layout::cells;
use crate::evidence::text::quoted;
use crate::rules::board::Board;

/// A number of seeds, or none for `?`.
pub fn read_count(text: &str) -> Result<Option<u8>, String> {
    match text {
        "?" => Ok(None),
        _ => (text.parse().map(Some))
            .map_err(|_| format!("{} should be a number from 0 to 255", quoted(text))),
    }
}

/// Reads rows, as in `4 4 0x4 / 1 ? 2x4`, or single holes, as in `a1=3 c2-e2=1 rest=0`.
/// Rows may be left off the end.
pub fn read_counts(text: &str, board: &Board) -> Result<Vec<(Hole, Option<u8>)>, String> {
    if text.contains('=') {
        return read_named(text, board);
    }
    let mut counts = Vec::new();
    for (rank, row) in (0..).zip(text.split('/')) {
        let holes = (0..board.files.into()).filter_map(|file| board.at(file, rank));
        let holes: Vec<Hole> = holes.map(|cell| cell as Hole).collect();
        let mut seeds = Vec::new();
        for item in row.split_whitespace() {
            let (count, times) = item.split_once('x').unwrap_or((item, "1"));
            let times: u8 = times
                .parse()
                .map_err(|_| format!("{} should be like `4x6`", quoted(item)))?;
            seeds.extend(std::iter::repeat_n(read_count(count)?, times.into()));
        }
        if seeds.len() != holes.len() {
            return Err(format!(
                "row {} has {} holes, not {}",
                rank + 1,
                holes.len(),
                seeds.len()
            ));
        }
        counts.extend(holes.into_iter().zip(seeds));
    }
    Ok(counts)
}

fn read_named(text: &str, board: &Board) -> Result<Vec<(Hole, Option<u8>)>, String> {
    let mut counts: Vec<(Hole, Option<u8>)> = Vec::new();
    for item in text.split_whitespace() {
        let pair = item.split_once('=');
        let (names, count) =
            pair.ok_or_else(|| format!("{} should be like `c1=3`", quoted(item)))?;
        let is_given = |hole: &Hole| counts.iter().any(|(given, _)| given == hole);
        let holes = match names {
            "rest" => (0..board.size() as Hole)
                .filter(|hole| !is_given(hole))
                .collect(),
            _ => cells(board, names)?,
        };
        if let Some(&twice) = holes.iter().find(|hole| is_given(hole)) {
            return Err(format!("{} is given twice", board.name(twice.into())));
        }
        let count = read_count(count)?;
        counts.extend(holes.into_iter().map(|hole| (hole, count)));
    }
    Ok(counts)
}

/// The holes of each row, from the first player's and from his left.
pub fn rows(board: &Board) -> Vec<Vec<Hole>> {
    let row = |rank| {
        let cells = (0..board.files.into()).filter_map(|file| board.at(file, rank));
        cells.map(|cell| cell as Hole).collect()
    };
    (0..board.ranks.into()).map(row).collect()
}

pub fn write_rows(board: &Board, count: impl Fn(Hole) -> String) -> String {
    let row = |holes: Vec<Hole>| holes.into_iter().map(&count).collect::<Vec<_>>().join(" ");
    rows(board)
        .into_iter()
        .map(row)
        .collect::<Vec<_>>()
        .join(" / ")
}
