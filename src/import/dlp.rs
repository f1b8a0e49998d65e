//! What the Digital Ludeme Project's dump and its portal have in common.

use super::{Position, Result, Sink};
use crate::evidence::field::Field;
use crate::evidence::record::Record;

pub use crate::evidence::record::DLP_PREFIX as ID_PREFIX;

pub fn id(number: &str) -> String {
    format!("{ID_PREFIX}{number}")
}

/// Sets a field. A user cannot mend the DLP's data, so a value that will not
/// do is kept as an extra field, with a warning, and the record with it.
pub fn fill(
    record: &mut Record,
    field: &Field,
    text: &str,
    at: Position,
    sink: &mut Sink,
) -> Result {
    let Err(error) = field.set(record, text) else {
        return Ok(());
    };
    let aside = Field::Extra(field.name().to_owned());
    aside.set(record, text).map_err(sink.failure())?;
    sink.warn(at, format!("{}: {error}; it is kept as {aside}", record.id))
}
