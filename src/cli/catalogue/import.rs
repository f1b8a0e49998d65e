//! `import`: its flags, and what it shows while it reads.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;

use super::change::{Reason, offer_undo};
use super::open::{announced, update_index};
use super::report::{self, Seen};
use super::terminal::{self, STRONG, safe, write_wrapped};
use crate::catalogue::{self, Catalogue, wording};
use crate::cli::{Context, Outcome};
use crate::evidence::date::Year;
use crate::evidence::field::Field;
use crate::evidence::place::{Gazetteer, countries_of};
use crate::evidence::record::Record;
use crate::import::{Event, Item, Mapping, Options, Remark};

/// How many warnings a real import prints. A dry run prints them all.
const MOST_WARNINGS: usize = 100;
/// How many changed things the report shows. JSON has them all.
const MOST_STEPS: usize = 50;
const PROGRESS_STEPS: u64 = 1000;

#[derive(Args)]
pub struct Import {
    /// A dump, portal page, table, JSON, bibliography, ruleset or data package; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing; show the mapping, how dates and places are read, and what would change
    #[arg(long)]
    dry_run: bool,
    /// Leave out bad rows instead of refusing the whole import
    #[arg(long)]
    skip_invalid: bool,
    /// Say which field a column fills; repeatable
    #[arg(long, value_name = "COLUMN=FIELD")]
    map: Vec<Mapping>,
    /// Give a value to the records that have none of their own; repeatable
    #[arg(long, value_name = "FIELD=VALUE", value_parser = Field::assignment)]
    set: Vec<(Field, String)>,
    /// The encoding of text that is not UTF-8, such as macintosh or windows-1254
    #[arg(long, value_name = "NAME", value_parser = crate::import::encoding_named)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// Put this before every id but the DLP's, to keep apart files that use the same ids
    #[arg(long, value_name = "TEXT", value_parser = id_prefix)]
    id_prefix: Option<String>,
    /// Let a row replace another object of its id, and a colleague's correction your own
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    why: Reason,
}

fn id_prefix(text: &str) -> Result<String, &'static str> {
    let is_bad = |c: char| c.is_control() || "#\"'".contains(c);
    match text.trim_start() {
        prefix if prefix.is_empty() || prefix.contains(is_bad) => {
            Err("give a few letters, such as BM., without # or quotes")
        }
        prefix => Ok(prefix.to_owned()),
    }
}

impl Import {
    pub(super) fn run(self, context: &Context) -> Outcome {
        let path = context.catalogue_path()?;
        let catalogue = announced(match self.dry_run {
            true => Catalogue::open_or_imagine(&path)?,
            false => Catalogue::open_or_create(&path)?,
        });
        let import = catalogue::Import {
            files: self.files,
            options: Options {
                map: self.map,
                set: self.set,
                encoding: self.encoding,
                ..Options::default()
            },
            dry_run: self.dry_run,
            skip_invalid: self.skip_invalid,
            id_prefix: self.id_prefix,
            overwrite: self.overwrite,
            by: self.why.into(),
            most_steps: if context.json { usize::MAX } else { MOST_STEPS },
        };
        let mut watcher = Watcher::new(catalogue.gazetteer()?, self.dry_run, context.json);
        let report = catalogue.import(&import, |file, event| watcher.see(file, event));
        if report.is_ok() && !self.dry_run {
            watcher.progress.set_message("indexing");
            update_index(&catalogue);
        }
        for warning in report.iter().flat_map(|report| &report.warnings) {
            watcher.warn(warning);
        }
        let seen = watcher.finish()?;
        let report = report?;
        for fault in &report.faults {
            terminal::warn(format_args!("skipped {fault}"));
        }
        for id in &report.displaced {
            terminal::warn(format_args!(
                "in this catalogue your {id} takes the place of the bundled ruleset; \
                 give it another id to have both"
            ));
        }
        if context.json {
            return terminal::print_json(&report::json(&report, self.dry_run, seen));
        }
        terminal::print(|out| report::write(out, &report, self.dry_run))?;
        offer_undo(report.change);
        Ok(())
    }
}

struct Watcher {
    gazetteer: Gazetteer,
    dry_run: bool,
    json: bool,
    progress: ProgressBar,
    seen: Seen,
    /// The first failure to print, which need not stop the reading.
    printed: io::Result<()>,
}

impl Watcher {
    fn new(gazetteer: Gazetteer, dry_run: bool, json: bool) -> Watcher {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
        let progress = match dry_run && !json {
            true => ProgressBar::hidden(),
            false => ProgressBar::new(PROGRESS_STEPS),
        };
        progress.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Watcher {
            gazetteer,
            dry_run,
            json,
            progress: progress.with_finish(ProgressFinish::AndClear),
            seen: Seen::default(),
            printed: Ok(()),
        }
    }

    fn see(&mut self, file: &Path, event: &Event) {
        match event {
            Event::Format(format) => {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                let file = file.display().to_string();
                self.explain("", || {
                    format!("{STRONG}{}{STRONG:#}: {}", safe(&file), safe(format))
                });
                self.seen
                    .files
                    .push(json!({"file": file, "format": format, "columns": []}));
                self.progress.set_position(0);
                self.progress
                    .set_message(terminal::clipped(&safe(&name), 30).into_owned());
            }
            Event::Columns(columns) => self.see_columns(columns),
            Event::Item(Item::Record(record), _) if self.dry_run => self.see_record(record),
            Event::Warning(warning) => self.warn(warning),
            Event::Progress(part) => self
                .progress
                .set_position((part * PROGRESS_STEPS as f64) as u64),
            _ => {}
        }
    }

    fn warn(&mut self, warning: &Remark) {
        if self.dry_run || self.seen.warnings.len() < MOST_WARNINGS {
            self.progress.suspend(|| terminal::warn(warning));
        }
        self.seen.warnings.push(warning.clone());
    }

    fn see_columns(&mut self, columns: &[(String, String)]) {
        for (heading, field) in columns {
            self.explain("  ", || {
                safe(&format!("column {heading:?} → {field}")).into_owned()
            });
        }
        if let Some(file) = self.seen.files.last_mut() {
            let column =
                |(heading, field): &(String, String)| json!({"column": heading, "field": field});
            file["columns"] = columns.iter().map(column).collect();
        }
    }

    fn see_record(&mut self, record: &Record) {
        let placement = self
            .gazetteer
            .place(&countries_of(&record.points), &record.areas, &[]);
        let points = Vec::from_iter(record.points.iter().map(|p| [p.longitude, p.latitude]));
        if self.json {
            let date = record.date.as_ref().map(|date| {
                let [start, end] = [date.start, date.end].map(|year| year.map(Year::get));
                json!({"text": date.text, "start_year": start, "end_year": end, "approximate": date.approximate})
            });
            self.seen.readings.push(json!({
                "id": record.id, "date": date, "location": record.location, "points": points,
                "areas": record.areas, "countries": placement.countries, "regions": placement.regions,
            }));
            return;
        }
        let date = record.date.iter().map(|date| match date.precision() {
            Some(precision) => format!("date {} → {date} (to the {precision})", date.text),
            None => format!("date {} → not read", date.text),
        });
        let degrees = points
            .iter()
            .map(|[lon, lat]| format!("lat {lat:.4}, lon {lon:.4}"));
        let degrees = Vec::from_iter(degrees).join("; ");
        let location = record
            .location
            .iter()
            .map(|text| format!("location {text} → {degrees}"));
        let lies_in = match (wording::countries(&placement), placement.regions.first()) {
            (_, None) => "no known place".to_owned(),
            (countries, Some(region)) if countries.is_empty() => (*region).to_owned(),
            (countries, Some(_)) => countries,
        };
        let place = match Field::Areas.get(record) {
            Some(areas) => Some(format!("place {areas} → {lies_in}")),
            None => (!points.is_empty()).then(|| format!("place → {lies_in}")),
        };
        let lines = Vec::from_iter(date.chain(location).chain(place)).join("\n");
        self.explain(&format!("  {}  ", safe(&record.id)), || {
            safe(&lines).into_owned()
        });
    }

    fn explain(&mut self, lead: &str, text: impl FnOnce() -> String) {
        if self.dry_run && !self.json && self.printed.is_ok() {
            let mut out = terminal::stdout();
            self.printed = write_wrapped(&mut out, lead, &text()).and_then(|()| out.flush());
        }
    }

    fn finish(self) -> io::Result<Seen> {
        self.progress.finish_and_clear();
        let untold = self.seen.warnings.len().saturating_sub(MOST_WARNINGS);
        if untold > 0 && !self.dry_run {
            terminal::warn(format_args!(
                "… and {untold} more, which --dry-run and --json list"
            ));
        }
        self.printed.map(|()| self.seen)
    }
}
