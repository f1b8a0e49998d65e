//! Importing files: one thread parses while another stores.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, panic, thread};

use super::{FileState, Merger, Report};
use crate::catalogue::indexing::HeadStart;
use crate::catalogue::vocabulary::Vocabulary;
use crate::catalogue::{Catalogue, Error, Result};
use crate::import::{self, Event, Item};
use crate::store::{Action, Attribution};

/// Events cross between the threads in batches, which saves most wake-ups.
const BATCH: usize = 128;
const BATCHES_AHEAD: usize = 16;

/// Below this, indexing meanwhile saves less than it costs to begin.
const LARGE_BYTES: u64 = 4_000_000;
/// In events: few enough that their records are still in the processor's cache.
const INDEX_EVERY: usize = 256;

#[derive(Debug, Default)]
pub struct Import {
    pub files: Vec<PathBuf>,
    pub options: import::Options,
    pub dry_run: bool,
    /// Leaves out bad rows instead of refusing everything.
    pub skip_invalid: bool,
    /// Put before every id but the DLP's.
    pub id_prefix: Option<String>,
    /// Lets the files prevail over another object of the same id, and in a conflict.
    pub overwrite: bool,
    pub by: Attribution,
    /// How many changed things the report may hold, with their texts old and new.
    pub most_steps: usize,
}

impl Catalogue {
    /// Imports all of the files or nothing. `watch` sees all that each gives.
    pub fn import(&self, import: &Import, mut watch: impl FnMut(&Path, &Event)) -> Result<Report> {
        let sizes = import.files.iter().filter_map(|file| file.metadata().ok());
        let is_large = sizes.map(|file| file.len()).sum::<u64>() > LARGE_BYTES;
        let mut index = HeadStart::new(self, is_large && !import.dry_run);
        let change = self.store.begin(Action::Import, &import.by)?;
        let mut merger = Merger::new(&change)?;
        merger.id_prefix = import.id_prefix.as_deref();
        merger.overwrite = import.overwrite;
        merger.vocabulary = Some(Vocabulary::of(self)?);
        let (number, mut events) = (change.number, 0_usize);
        for file in &import.files {
            let options = import::Options {
                periods: merger.periods()?,
                ..import.options.clone()
            };
            merger.take_file(file, &options, &mut |event| {
                watch(file, event);
                events += 1;
                if events.is_multiple_of(INDEX_EVERY) {
                    index.keep_up(number);
                }
            })?;
        }
        merger.apply_new_periods()?;
        let mut report = merger.into_report(import.most_steps)?;
        if !report.faults.is_empty() && !import.skip_invalid {
            return Err(Error::Faults(report.faults));
        }
        if !import.dry_run {
            let files = Vec::from_iter(import.files.iter().map(|file| in_full(file)));
            report.change = index.finish(number, || Ok(change.commit(&files.join(", "))?))?;
        }
        Ok(report)
    }
}

fn in_full(file: &Path) -> String {
    match std::path::absolute(file) {
        _ if file == "-" => "standard input".to_owned(),
        path => path.as_deref().unwrap_or(file).display().to_string(),
    }
}

impl Merger<'_> {
    fn take_file(
        &mut self,
        file: &Path,
        options: &import::Options,
        watch: &mut dyn FnMut(&Event),
    ) -> Result {
        self.file = FileState {
            number: self.file.number + 1,
            path: (file != "-").then(|| (file.display().to_string(), in_full(file))),
            ..FileState::default()
        };
        thread::scope(|scope| -> Result {
            let (sender, batches) = sync_channel(BATCHES_AHEAD);
            let reader = scope.spawn(move || read(file, options, &sender));
            for batch in batches {
                for event in batch {
                    watch(&event);
                    self.take_event(event)?;
                }
            }
            Ok(reader
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic))?)
        })?;
        self.settle_waiting()
    }

    fn take_event(&mut self, event: Event) -> Result {
        match event {
            Event::Item(item, locus) => self.take(item, &locus)?,
            Event::Fault(fault) => self.report.faults.push(fault),
            Event::Partial(field) => self.file.partial.push(field),
            Event::CutOff(id, field) => drop(self.file.cut_off.insert(id, field)),
            _ => {}
        }
        Ok(())
    }
}

/// Stops early if the other thread has given up.
fn read(file: &Path, options: &import::Options, sender: &SyncSender<Vec<Event>>) -> import::Result {
    let mut batch = Vec::new();
    let outcome = import::read(file, options, &mut |event| {
        let is_large = matches!(event, Event::Item(Item::Picture(_), _));
        batch.push(event);
        if (batch.len() == BATCH || is_large) && sender.send(mem::take(&mut batch)).is_err() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    sender.send(batch).map_err(|_| import::Error::Stopped)?;
    outcome
}
