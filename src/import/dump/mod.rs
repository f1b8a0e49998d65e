//! The Digital Ludeme Project's MySQL dump. Columns are read by name, as later
//! dumps have more.

mod columns;
mod evidence;
mod games;
mod lexer;
mod links;
mod scan;

use super::encoding::Text;
use super::{Event, Item, Options, Position, Result, Sink};
use crate::evidence::source::Source;
use crate::evidence::text::one_line;
use links::{Junction, Sets};
use scan::{Row, Tables};

/// Whether a text opens as SQL does.
pub fn is_dump(head: &str) -> bool {
    let opens = |line: &str, words: &[&str]| {
        words.iter().any(|word| {
            line.get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        })
    };
    let mut lines = head
        .split(['\n', '\r'])
        .map(str::trim_start)
        .filter(|line| !line.is_empty());
    let signs = [
        "CREATE TABLE ",
        "INSERT INTO ",
        "-- phpMyAdmin",
        "-- MySQL dump",
        "-- MariaDB dump",
    ];
    let openings = [
        "--", "/*", "#", "SET ", "CREATE ", "INSERT ", "DROP ", "USE ", "LOCK ", "START ", "BEGIN",
        "PRAGMA ",
    ];
    lines
        .clone()
        .next()
        .is_some_and(|line| opens(line, &openings))
        && lines.any(|line| opens(line, &signs))
}

pub fn read(text: &Text, options: &Options, sink: &mut Sink) -> Result {
    sink.send(Event::Format(
        "a MySQL dump of the Digital Ludeme Project".to_owned(),
    ))?;
    let junctions = evidence::JUNCTIONS.iter().chain(&games::JUNCTIONS);
    let mut wanted = vec![
        "Evidence",
        "EvidenceTypes",
        "Games",
        "GameRulesets",
        "RulesetTypes",
    ];
    wanted.extend(
        junctions
            .clone()
            .flat_map(|junction| [junction.table, junction.members]),
    );
    let scan = |escapes| scan::scan(text.reader().map_err(|error| (1, error))?, &wanted, escapes);
    // In ANSI SQL a backslash is a character like any other, and a dump need not say so.
    let tables = scan(true)
        .or_else(|failure| scan(false).map_err(|_| failure))
        .map_err(|(line, error)| sink.refusal(Position::Line(line), error))?;
    if let Some(table) = ["Evidence", "Games"]
        .into_iter()
        .find(|table| tables.rows(table).is_empty())
    {
        let cause = format!(
            "the dump has no rows of a table `{table}`: it is cut off, or not the Digital Ludeme Project's"
        );
        return Err(sink.refusal(Position::Whole, cause));
    }
    columns::check(&tables, junctions, sink)?;
    for row in tables.rows("Sources") {
        if let Some(source) = source(row) {
            sink.item(Position::Line(row.line), Item::Source(Box::new(source)))?;
        }
    }
    games::read(&tables, sink)?;
    evidence::read(&tables, options, sink)
}

fn source(row: &Row) -> Option<Source> {
    Some(Source {
        url: row.get("URL").map(one_line),
        ..Source::given(links::term(row)?)
    })
}

/// The sets of each junction, with a warning for each link that leads nowhere.
fn sets<'a, const N: usize>(
    tables: &'a Tables,
    junctions: &[Junction; N],
    sink: &mut Sink,
) -> Result<[Sets<'a>; N]> {
    let sets = junctions
        .each_ref()
        .map(|junction| Sets::new(tables, junction));
    for (line, complaint) in sets.iter().flat_map(|sets| &sets.dangling) {
        sink.warn(Position::Line(*line), complaint)?;
    }
    Ok(sets)
}
