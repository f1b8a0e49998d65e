//! Evidence that is read without being imported: the records that are compiled
//! into the program, and the claims that lie beside a ruleset's file.

use std::ops::ControlFlow;

use super::{Error, Event, Item, Options, Result, Sink, evidence_file};
use crate::bundle::{GAMES, RECORDS};
use crate::evidence::claim::Claim;
use crate::evidence::record::Record;

/// The games and records that a new catalogue starts with. Bundled claims stay
/// in the program, so that a later release can correct them.
pub fn bundled() -> Result<Vec<Item>> {
    let records = RECORDS.iter().map(|(_, table)| *table);
    read_bundled(&String::from_iter([GAMES].into_iter().chain(records)))
}

pub fn bundled_record(id: &str) -> Option<Record> {
    let (_, table) = RECORDS.iter().find(|(known, _)| *known == id)?;
    match read_bundled(table).ok()?.pop()? {
        Item::Record(record) => Some(*record),
        _ => None,
    }
}

/// The claims of an evidence file.
pub fn claims_in(name: &str, text: &str) -> Result<Vec<Claim>> {
    let claim = |item| match item {
        Item::Claim(claim) => Some(*claim),
        _ => None,
    };
    Ok(items(name, text)?.into_iter().filter_map(claim).collect())
}

fn read_bundled(tables: &str) -> Result<Vec<Item>> {
    items("the bundled records", &format!("format = 2\n{tables}"))
}

fn items(name: &str, text: &str) -> Result<Vec<Item>> {
    let (mut items, mut fault) = (Vec::new(), None);
    let mut listener = |event| {
        match event {
            Event::Item(item, _) => items.push(item),
            Event::Fault(remark) => fault = Some(remark),
            _ => {}
        }
        ControlFlow::Continue(())
    };
    evidence_file::read(
        text,
        &Options::default(),
        &mut Sink::new(name, &mut listener),
    )?;
    fault.map_or(Ok(items), |remark| Err(Error::Refused(remark)))
}
