//! From the cells of a row to a record.

use std::borrow::Cow;

use super::heading::Target;
use super::layout::{Column, Layout};
use crate::evidence::field::{Field, distinct};
use crate::evidence::record::Record;
use crate::evidence::text::split_outside_brackets;
use crate::import::{Event, Position, Result, Sink, limits};

/// What tables write for a missing number.
const MISSING: [&str; 10] = [
    "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none",
];

/// The text that a row gives for one target.
pub struct Given<'a> {
    pub index: usize,
    pub column: &'a Column,
    pub text: Cow<'a, str>,
}

/// A row on its way to being a record.
pub struct Row<'a> {
    pub layout: &'a Layout,
    pub record: Record,
    /// The heading and the value of the museum's number for it.
    pub key: Option<String>,
    /// A column gives its date in full.
    pub has_wording: bool,
    given: Vec<Given<'a>>,
    /// The indices of the cells that are kept under their headings.
    aside: Vec<usize>,
    faults: Vec<(usize, String)>,
    warnings: Vec<(usize, String)>,
}

impl<'a> Row<'a> {
    /// There may be fewer cells than columns.
    pub fn read(layout: &'a Layout, cells: &[&'a str]) -> Row<'a> {
        let mut row = Row {
            layout,
            record: Record::default(),
            key: None,
            has_wording: false,
            given: Vec::new(),
            aside: Vec::new(),
            faults: Vec::new(),
            warnings: Vec::new(),
        };
        for &index in &layout.order {
            row.sort(index, cells.get(index).map_or("", |cell| cell.trim()));
        }
        row.read_date(cells);
        row.read_place();
        row.fill_fields(cells);
        row
    }

    /// Tells of the row's warnings and faults, and whether it has no faults.
    pub fn report(&self, at: Position, sink: &mut Sink) -> Result<bool> {
        let faults = self
            .faults
            .iter()
            .map(|fault| (fault, Event::Fault as fn(_) -> _));
        let warnings = self
            .warnings
            .iter()
            .map(|warning| (warning, Event::Warning as fn(_) -> _));
        for ((index, message), event) in faults.chain(warnings) {
            let locus = sink.at(at).in_column(&self.layout.columns[*index].heading);
            sink.send(event(locus.remark(message)))?;
        }
        Ok(self.faults.is_empty())
    }

    pub fn take(&mut self, target: &Target) -> Option<Given<'a>> {
        let at = self
            .given
            .iter()
            .position(|given| given.column.target == *target)?;
        Some(self.given.swap_remove(at))
    }

    /// The cells for a target that are kept under their headings, the best first.
    pub fn kept_aside(&self, target: &Target, cells: &[&'a str]) -> Vec<Given<'a>> {
        let kept = self.aside.iter().map(|&index| Given {
            index,
            column: &self.layout.columns[index],
            text: cells[index].trim().into(),
        });
        kept.filter(|given| given.column.target == *target)
            .collect()
    }

    pub fn set_aside(&mut self, given: &Given) {
        self.aside.push(given.index);
    }

    pub fn fault(&mut self, given: &Given, message: impl ToString) {
        self.faults.push((given.index, message.to_string()));
    }

    pub fn warn(&mut self, given: &Given, message: impl ToString) {
        self.warnings.push((given.index, message.to_string()));
    }

    /// Gives a cell to its target, unless a better column has filled that.
    fn sort(&mut self, index: usize, cell: &'a str) {
        let column = &self.layout.columns[index];
        if cell.len() > limits::FIELD {
            return self
                .faults
                .push((index, limits::exceeded("the value", limits::FIELD)));
        }
        if cell.is_empty() || column.target == Target::Ignored || is_missing(&column.target, cell) {
            return;
        }
        if column.target == Target::Key {
            self.key
                .get_or_insert_with(|| format!("{} {cell}", column.key));
        }
        if matches!(column.target, Target::Extra | Target::Key | Target::Period) {
            return self.aside.push(index);
        }
        let text = if self.layout.is_ours {
            cell.into()
        } else {
            in_our_form(column, cell)
        };
        let earlier = self
            .given
            .iter_mut()
            .find(|given| given.column.target == column.target);
        let lost_a_label = column.target == Target::Field(Field::Areas) && text != cell;
        if lost_a_label || (earlier.is_some() && !column.joins) {
            self.aside.push(index);
        }
        match earlier {
            Some(earlier) if column.joins => *earlier.text.to_mut() += &format!("\n\n{text}"),
            Some(_) => {}
            None => self.given.push(Given {
                index,
                column,
                text,
            }),
        }
    }

    /// Sets what is left, in the order of the columns. A piece of a date or a
    /// place that found no use is kept under its heading.
    fn fill_fields(&mut self, cells: &[&'a str]) {
        let extra = |index: usize| Field::Extra(self.layout.columns[index].heading.clone());
        let given = self
            .given
            .drain(..)
            .map(|given| match &given.column.target {
                Target::Field(field) => (given.index, field.clone(), given.text),
                _ => (given.index, extra(given.index), given.text),
            });
        let aside = self
            .aside
            .iter()
            .map(|&index| (index, extra(index), cells[index].into()));
        let mut values: Vec<_> = given.chain(aside).collect();
        values.sort_by_key(|(index, ..)| *index);
        let from_location = std::mem::take(&mut self.record.areas);
        for (index, field, text) in values {
            if let Err(error) = field.set(&mut self.record, &text) {
                self.faults.push((index, error.to_string()));
            }
        }
        self.record.areas = distinct(from_location.into_iter().chain(self.record.areas.drain(..)));
    }
}

fn is_missing(target: &Target, cell: &str) -> bool {
    let is_number = matches!(
        target,
        Target::Field(Field::Confidence | Field::Verified | Field::Location)
            | Target::Latitude
            | Target::Longitude
            | Target::StartYear
            | Target::EndYear
            | Target::Approximate
    );
    is_number
        && MISSING
            .iter()
            .any(|missing| cell.eq_ignore_ascii_case(missing))
}

/// Undoes the habits of museums and of the DLP's portal.
fn in_our_form<'a>(column: &Column, cell: &'a str) -> Cow<'a, str> {
    match &column.target {
        // `Found/Acquired: Lachish; Made in: Egypt`
        Target::Field(Field::Areas) if cell.contains(": ") => {
            let places = split_outside_brackets(cell, &[';']);
            let names: Vec<_> = places
                .map(|place| place.split_once(": ").map_or(place, |(_, name)| name))
                .collect();
            names.join(";").into()
        }
        // `Gadd 1934 / A title; Woolley 1934 / Another`
        Target::Field(Field::Sources) if column.key == "bibreferences" => {
            let mut works = String::new();
            for part in cell.split("; ") {
                works += if works.is_empty() || part.contains(" / ") {
                    "\n"
                } else {
                    "; "
                };
                works += part;
            }
            works.into()
        }
        Target::Field(Field::Sources) if cell.contains(" , ") || cell.contains(" | ") => {
            cell.replace(" , ", "\n").replace(" | ", "\n").into()
        }
        _ => cell.into(),
    }
}
