//! The columns that we expect a dump to have. One that was renamed would
//! otherwise leave its field empty in silence.

use super::links::Junction;
use super::scan::Tables;
use crate::evidence::text::quoted;
use crate::import::{Position, Result, Sink};

/// Each with its table, and what follows from its lack.
const EXPECTED: [(&str, &str, &str); 13] = [
    ("Games", "Id", "no record has a game"),
    ("Games", "Name", "no game is read"),
    ("Evidence", "GameId", "no record has a game"),
    ("Evidence", "TypeId", "no record has a type"),
    ("Evidence", "DateStart", "no date has a start"),
    ("Evidence", "DateStartBC", "every start is read as CE"),
    ("Evidence", "DateEnd", "no date has an end"),
    ("Evidence", "DateEndBC", "every end is read as CE"),
    ("Evidence", "Location", "no record has a point"),
    ("Evidence", "KML", "no record has a named area"),
    ("Evidence", "Rules", "no record has rules"),
    ("Evidence", "Misc", "no record has content"),
    ("Sources", "Id", "no record has a source"),
];

pub fn check<'a>(
    tables: &Tables,
    junctions: impl Iterator<Item = &'a Junction>,
    sink: &mut Sink,
) -> Result {
    let of_links = junctions.flat_map(|junction| {
        [junction.owner, junction.member]
            .map(|column| (junction.table, column, "its links are lost"))
    });
    let expected = Vec::from_iter(EXPECTED.into_iter().chain(of_links));
    for &(table, column, result) in &expected {
        let rows = tables.rows(table);
        let Some(first) = rows.first() else { continue };
        if rows.iter().any(|row| row.has_column(column)) {
            continue;
        }
        let is_unknown = |name: &&String| {
            let is_expected =
                |&(of, own, _): &(&str, &str, &str)| of == table && own.eq_ignore_ascii_case(name);
            !expected.iter().any(is_expected) && !name.eq_ignore_ascii_case("Id")
        };
        let mut others = first.columns().iter().filter(is_unknown);
        let mend = match others.find(|name| is_renamed(column, name)) {
            Some(name) => format!(
                "if it is now {}, give that its old name in the dump",
                quoted(name)
            ),
            None => "if it was renamed, give it its old name in the dump".to_owned(),
        };
        let warning = format!("the table {table} has no column `{column}`, so {result}: {mend}");
        sink.warn(Position::Line(first.line), warning)?;
    }
    if !tables.rows("Sources").is_empty() && tables.rows("EvidenceSources").is_empty() {
        let warning = "the dump has no rows of a table `EvidenceSources`, so no record has a \
            source: if it was renamed, give it its old name in the dump";
        sink.warn(Position::Whole, warning)?;
    }
    Ok(())
}

/// Whether a name has the words of the old one in any order, but for `Date` or `Id`.
fn is_renamed(old: &str, new: &str) -> bool {
    let letters = |name: &str| {
        let name = name.to_lowercase().replace("date", "").replace("id", "");
        let mut letters = Vec::from_iter(name.chars().filter(char::is_ascii_alphabetic));
        letters.sort_unstable();
        letters
    };
    letters(old) == letters(new)
}
