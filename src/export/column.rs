//! The flat view of a record, which CSV, its schema and GeoJSON share.

use std::borrow::Borrow;

use serde::Serialize;

use super::Entry;
use crate::evidence::date::{Date, Year};
use crate::evidence::field::Field;

/// A column: a field of the record, or something worked out from one.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Field(Field),
    StartYear,
    EndYear,
    Approximate,
    /// Of the first point. `location` has them all.
    Latitude,
    Longitude,
    Countries,
    Regions,
    /// The regions are its game's, for lack of a place of its own.
    RegionsInferred,
    Rulesets,
    Uid,
    GameCategories,
    GamePeriods,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Integer(i32),
    Number(f64),
    Boolean(bool),
}

impl Column {
    /// Every column but the extra ones, each derived one after its field.
    pub fn standard() -> Vec<Column> {
        let mut columns = Vec::new();
        for field in Field::ALL {
            let derived: &[Column] = match field {
                Field::Date => &[Column::StartYear, Column::EndYear, Column::Approximate],
                Field::Location => &[Column::Latitude, Column::Longitude],
                Field::Areas => &[Column::Countries, Column::Regions, Column::RegionsInferred],
                _ => &[],
            };
            columns.push(Column::Field(field));
            columns.extend_from_slice(derived);
        }
        columns.extend([
            Column::Rulesets,
            Column::GameCategories,
            Column::GamePeriods,
            Column::Uid,
        ]);
        columns
    }

    /// An extra column is always `extra.HEADING`: under its bare heading, an
    /// import might take it for a field.
    pub fn heading(&self) -> String {
        match self {
            Column::Field(Field::Sources) => "source",
            Column::Field(field) => return field.to_string(),
            Column::StartYear => "start_year",
            Column::EndYear => "end_year",
            Column::Approximate => "approximate",
            Column::Latitude => "latitude",
            Column::Longitude => "longitude",
            Column::Countries => "countries",
            Column::Regions => "regions",
            Column::RegionsInferred => "regions_inferred",
            Column::Rulesets => "rulesets",
            Column::Uid => "uid",
            Column::GameCategories => "game_categories",
            Column::GamePeriods => "game_periods",
        }
        .to_owned()
    }

    /// Its type in a Frictionless table schema.
    pub fn schema_type(&self) -> &'static str {
        match self {
            Column::StartYear | Column::EndYear | Column::Field(Field::Confidence) => "integer",
            Column::Latitude | Column::Longitude => "number",
            Column::Approximate | Column::RegionsInferred | Column::Field(Field::Verified) => {
                "boolean"
            }
            _ => "string",
        }
    }

    pub fn cell(&self, entry: &Entry) -> Option<Cell> {
        let record = entry.record;
        let date = record.date.as_ref();
        let year = |end: fn(&Date) -> Option<Year>| Some(Cell::Integer(end(date?)?.get()));
        let point = record.points.first();

        match self {
            Column::Field(Field::Confidence) => record.confidence.map(|n| Cell::Integer(n.into())),
            Column::Field(Field::Verified) => record.verified.map(Cell::Boolean),
            Column::Field(field) => field.get(record).map(Cell::Text),
            Column::StartYear => year(|date| date.start),
            Column::EndYear => year(|date| date.end),
            Column::Approximate => date.map(|date| Cell::Boolean(date.approximate)),
            Column::Latitude => point.map(|point| Cell::Number(point.latitude)),
            Column::Longitude => point.map(|point| Cell::Number(point.longitude)),
            Column::Countries => set(&entry.placement.countries),
            Column::Regions => set(&entry.placement.regions),
            Column::RegionsInferred => Some(Cell::Boolean(entry.placement.inferred)),
            Column::Rulesets => set(entry.rulesets),
            Column::Uid => record.uid.clone().map(Cell::Text),
            Column::GameCategories => set(&entry.game?.categories),
            Column::GamePeriods => set(&entry.game?.periods),
        }
    }
}

fn set<S: Borrow<str>>(members: &[S]) -> Option<Cell> {
    (!members.is_empty()).then(|| Cell::Text(members.join("; ")))
}
