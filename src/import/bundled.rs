//! The evidence that is compiled into the program.

use std::ops::ControlFlow;

use super::{Error, Event, Item, Options, Result, Sink, evidence_file};
use crate::bundle::EVIDENCE;

/// The games and records that a new catalogue starts with. Bundled claims stay
/// in the program, so that a later release can correct them.
pub fn bundled() -> Result<Vec<Item>> {
    let (mut items, mut fault) = (Vec::new(), None);
    let mut listener = |event| {
        match event {
            Event::Item(Item::Claim(_), _) => {}
            Event::Item(item, _) => items.push(item),
            Event::Fault(remark) | Event::Warning(remark) => fault = Some(remark),
            _ => {}
        }
        ControlFlow::Continue(())
    };
    for file in EVIDENCE {
        let mut sink = Sink::new(file.name, &mut listener);
        evidence_file::read(file.text, &Options::default(), &mut sink)?;
    }
    fault.map_or(Ok(items), |remark| Err(Error::Refused(remark)))
}
