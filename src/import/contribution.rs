//! What `export --mine` wrote: a colleague's additions, corrections and removals.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::{Event, Item, Position, Result, Sink};
use crate::evidence::attachment::Picture;
use crate::evidence::contribution::{Contribution, FORMAT, MARK};
use crate::evidence::field::{Field, FieldError};
use crate::evidence::record::Record;
use crate::evidence::text::one_line;

pub fn is_contribution(head: &str) -> bool {
    head.trim_start().starts_with('{') && head.contains(&format!("\"{MARK}\":"))
}

pub fn read(text: &str, sink: &mut Sink) -> Result {
    #[derive(Deserialize)]
    struct Stamp {
        ludarium_changes: u32,
    }
    let broken = |error: serde_json::Error| {
        sink.refusal(
            Position::Line(error.line().max(1)),
            format!("these changes are cut off or damaged: {error}"),
        )
    };
    let format = serde_json::from_str::<Stamp>(text)
        .map_err(broken)?
        .ludarium_changes;
    if format > FORMAT {
        let cause = format!(
            "these changes are in format {format}, and this release reads format {FORMAT}: upgrade Ludarium"
        );
        return Err(sink.refusal(Position::Whole, cause));
    }
    let mut work: Contribution = serde_json::from_str(text).map_err(broken)?;
    check(&mut work).map_err(sink.failure())?;
    sink.send(Event::Format("a colleague's changes".to_owned()))?;
    for encoded in std::mem::take(&mut work.pictures) {
        let bytes = BASE64_STANDARD
            .decode(encoded)
            .map_err(|error| error.to_string());
        let picture =
            bytes.and_then(|bytes| Picture::new(bytes).map_err(|error| error.to_string()));
        let picture = picture
            .map_err(|cause| format!("a picture is refused: {cause}"))
            .map_err(sink.failure())?;
        sink.item(Position::Whole, Item::Picture(picture))?;
    }
    sink.item(Position::Whole, Item::Contribution(Box::new(work)))
}

/// The file may come from anyone, so it is held to what any other must meet.
fn check(work: &mut Contribution) -> std::result::Result<(), String> {
    for record in work.records.iter_mut().flat_map(|signed| signed.versions()) {
        reread(record).map_err(|FieldError(cause)| format!("{}: {cause}", record.id))?;
    }
    for game in work.games.iter_mut().flat_map(|signed| signed.versions()) {
        game.name = one_line(&game.name);
    }
    let nameless = work
        .records
        .iter_mut()
        .flat_map(|r| r.versions())
        .any(|r| r.id.is_empty())
        || work
            .games
            .iter_mut()
            .flat_map(|g| g.versions())
            .any(|g| g.name.is_empty())
        || work
            .sources
            .iter_mut()
            .flat_map(|s| s.versions())
            .any(|s| s.text.trim().is_empty());
    let claims = work.claims.iter().flat_map(|claim| claim.value.faults());
    let areas = work.areas.iter().flat_map(|area| area.value.faults());
    let areas = areas.chain(work.periods.iter().flat_map(|period| period.value.faults()));
    let names = nameless.then(|| "a record, a game or a source has no name".to_owned());
    claims.chain(areas).chain(names).next().map_or(Ok(()), Err)
}

/// Years and points are read from their wording, and not taken on trust.
fn reread(record: &mut Record) -> std::result::Result<(), FieldError> {
    for field in [
        Field::Id,
        Field::Game,
        Field::Date,
        Field::Location,
        Field::Confidence,
    ] {
        field.set(record, &field.get(record).unwrap_or_default())?;
    }
    Ok(())
}
