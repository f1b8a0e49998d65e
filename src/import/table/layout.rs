//! The columns of one table, each with its target.

use super::heading::{self, Target, recognise, squash};
use crate::evidence::date::Periods;
use crate::evidence::field::Field;
use crate::evidence::game::Game;
use crate::evidence::record::Record;
use crate::evidence::text::{nearest, one_line, quoted};
use crate::import::Options;

/// Columns that we work out for an export, and would work out again.
const DERIVED: [&str; 3] = ["countries", "regions", "rulesets"];
const SOMETIMES_DERIVED: [&str; 6] = [
    "regions_inferred",
    "links",
    "score",
    "snippet",
    "snippet_field",
    "highlights",
];

/// Those of our export that tell of the record's game.
const OF_THE_GAME: [&str; 2] = ["game_categories", "game_periods"];

/// Beside a heading that begins so, `data` is a date.
const ITALIAN: &str =
    "gioco luogo localita titolo descrizione paese fonte autore oggetto provenienza";

#[derive(Debug)]
pub struct Column {
    /// Unique in its table, and never empty.
    pub heading: String,
    pub target: Target,
    /// Of several columns for one target the lowest comes first. `--map` gives 0.
    pub rank: usize,
    /// Whether its value is added to that of a better column, or only kept aside.
    pub joins: bool,
    /// The heading squashed, for the few that say more than their target.
    pub key: String,
}

#[derive(Debug)]
pub struct Layout {
    pub columns: Vec<Column>,
    /// The indices of the columns, by rank.
    pub order: Vec<usize>,
    /// The table is one that we exported.
    pub is_ours: bool,
    pub periods: Periods,
}

impl Layout {
    pub fn new(headings: &[&str], options: &Options) -> Layout {
        let is_ours = DERIVED.iter().all(|name| headings.contains(name));
        let is_italian = headings.iter().any(|heading| {
            let key = squash(&heading[..heading.floor_char_boundary(60)]);
            ITALIAN.split(' ').any(|word| key.starts_with(word))
        });
        let mut columns: Vec<Column> = Vec::new();
        for (index, heading) in headings.iter().enumerate() {
            let mut heading = one_line(heading);
            let (target, rank) = match target_of(&heading, options) {
                _ if is_ours
                    && (DERIVED.contains(&heading.as_str())
                        || OF_THE_GAME.contains(&heading.as_str())
                        || SOMETIMES_DERIVED.contains(&heading.as_str())) =>
                {
                    (Target::Ignored, 0)
                }
                Some((_, 1..)) if squash(&heading) == "data" && !is_italian => {
                    (Target::Extra, usize::MAX)
                }
                known => known.unwrap_or((Target::Extra, usize::MAX)),
            };
            let joins = match &target {
                Target::Field(Field::Areas | Field::Sources) => {
                    rank == 0 || !heading::is_stand_in(&heading)
                }
                Target::Field(Field::Rules | Field::Content | Field::Summary) => rank == 0,
                _ => false,
            };
            let key = squash(&heading);
            if heading.is_empty() || columns.iter().any(|column| column.heading == heading) {
                heading = one_line(&format!("{heading} (column {})", index + 1));
            }
            columns.push(Column {
                heading,
                target,
                rank,
                joins,
                key,
            });
        }
        let mut order: Vec<usize> = (0..columns.len()).collect();
        order.sort_by_key(|&index| columns[index].rank);
        Layout {
            columns,
            order,
            is_ours,
            periods: options.periods.clone(),
        }
    }

    /// Keeps a column of latitudes or of longitudes as text if the other is
    /// missing, and gives the warning for that.
    pub fn drop_half_point(&mut self) -> Option<String> {
        let (given, missing) = match (self.has(&Target::Latitude), self.has(&Target::Longitude)) {
            (true, false) => (Target::Latitude, Target::Longitude),
            (false, true) => (Target::Longitude, Target::Latitude),
            _ => return None,
        };
        let at = self
            .columns
            .iter()
            .position(|column| column.target == given)?;
        let is_unused = |column: &&Column| column.target == Target::Extra;
        let beside = if given == Target::Latitude {
            at + 1
        } else {
            at.wrapping_sub(1)
        };
        let other = self.columns.get(beside).filter(is_unused);
        let warning = format!(
            "the column {} is half of a pair, so it gives no points: use --map '{}={missing}'",
            quoted(&self.columns[at].heading),
            other.map_or("COLUMN", |column| &column.heading)
        );
        let halves = self
            .columns
            .iter_mut()
            .filter(|column| column.target == given);
        halves.for_each(|column| (column.target, column.rank) = (Target::Extra, 0));
        Some(warning)
    }

    /// The record's game with its labels, if a row of our own export gives any.
    pub fn game(&self, record: &Record, cells: &[&str]) -> Option<Game> {
        let name = record.game.clone().filter(|_| self.is_ours)?;
        let [categories, periods] = OF_THE_GAME.map(|heading| {
            let at = self
                .columns
                .iter()
                .position(|column| column.heading == heading);
            let labels = at
                .and_then(|at| cells.get(at))
                .into_iter()
                .flat_map(|cell| cell.split(';'));
            Vec::from_iter(labels.map(one_line).filter(|label| !label.is_empty()))
        });
        (!categories.is_empty() || !periods.is_empty()).then(|| Game {
            name,
            categories,
            periods,
            ..Game::default()
        })
    }

    pub fn has(&self, target: &Target) -> bool {
        self.columns.iter().any(|column| column.target == *target)
    }

    pub fn has_dates(&self) -> bool {
        let dating = [
            Target::Field(Field::Date),
            Target::StartYear,
            Target::EndYear,
            Target::Edtf,
        ];
        dating.iter().any(|target| self.has(target))
    }

    /// Each heading, with what becomes of its column.
    pub fn describe(&self) -> Vec<(String, String)> {
        let fate = |column: &Column| {
            let better = self
                .order
                .iter()
                .map(|&index| &self.columns[index])
                .find(|other| other.target == column.target);
            match (&column.target, better) {
                (Target::Extra, _) if self.is_ours && column.heading == "uid" => "uid".to_owned(),
                (Target::Extra, _) => "extra".to_owned(),
                (Target::Key, _) => "extra, and the seed of the id".to_owned(),
                (Target::Period, _) => "extra, and the date if there is none".to_owned(),
                (Target::Ignored, _)
                    if self.is_ours && OF_THE_GAME.contains(&column.heading.as_str()) =>
                {
                    "the game".to_owned()
                }
                (Target::Ignored, _) => "ignored".to_owned(),
                (Target::Field(Field::Location), _)
                    if self.has(&Target::Field(Field::Areas)) && column.rank > 0 =>
                {
                    "location if it has coordinates, else extra".to_owned()
                }
                (target, Some(better)) if better.heading != column.heading && !column.joins => {
                    format!(
                        "{target} if {} is empty, else extra",
                        quoted(&better.heading)
                    )
                }
                (target, _) => target.to_string(),
            }
        };
        self.columns
            .iter()
            .map(|column| (column.heading.clone(), fate(column)))
            .collect()
    }
}

/// The user's word on a heading, or else ours.
pub fn target_of(heading: &str, options: &Options) -> Option<(Target, usize)> {
    match options
        .map
        .iter()
        .rfind(|mapping| mapping.applies_to(heading))
    {
        Some(mapping) => Some((mapping.target.clone(), 0)),
        None => recognise(heading).map(|(target, rank)| (target, rank + 1)),
    }
}

/// What is wrong if `--map` names a column that is not among `headings`.
pub fn unused_mapping(headings: &[String], options: &Options) -> Option<String> {
    let unused = options
        .map
        .iter()
        .find(|mapping| !headings.iter().any(|heading| mapping.applies_to(heading)))?;
    let near = nearest(&unused.column, headings.iter().map(String::as_str));
    let mend = near
        .map(|near| format!(": did you mean {}?", quoted(near)))
        .unwrap_or_default();
    Some(format!(
        "--map names the column {}, which is not there{mend}",
        quoted(&unused.column)
    ))
}
