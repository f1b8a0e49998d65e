//! A user's own changes: adding, editing, merging and removing.

mod attach;
mod game;
mod record;
mod source;

use std::collections::HashSet;

use super::merge::Merger;
use super::target::Target;
use super::wording::{counted, shell_word};
use super::{Catalogue, Error, Filter, Result, Step};
use crate::evidence::text::{fold, nearest, quoted};
use crate::store::{Action, Attribution, Change, Condition, Provenance, Stored};

pub use attach::Attach;

/// Values for a thing's fields, as text and by the fields' names.
#[derive(Debug, Default)]
pub struct Edit {
    /// Blank text clears the field. A field that is named again gains the text.
    pub set: Vec<(String, String)>,
    /// Further members or lines, added after `set` has had its way.
    pub append: Vec<(String, String)>,
    /// The file that a text came from, if one did.
    pub origin: Option<String>,
}

/// How a change is to be made.
#[derive(Debug, Default)]
pub struct Request {
    pub by: Attribution,
    /// Tells what would change, and changes nothing.
    pub dry_run: bool,
}

#[derive(Debug, Default)]
pub struct Done {
    /// What it was done to, each by its name in full.
    pub names: Vec<String>,
    /// `None` after a dry run, and when nothing changed.
    pub change: Option<i64>,
    pub steps: Vec<Step>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// One value for a field.
struct Assignment<'a, F> {
    field: F,
    text: &'a str,
    appends: bool,
}

impl Edit {
    /// `field` reads a field's name, and `grows` says whether it can hold several values.
    fn assignments<F: PartialEq>(
        &self,
        field: impl Fn(&str) -> std::result::Result<F, String>,
        grows: impl Fn(&F) -> bool,
    ) -> Result<Vec<Assignment<'_, F>>> {
        let mut assignments: Vec<Assignment<F>> = Vec::new();
        for (index, (name, text)) in self.set.iter().chain(&self.append).enumerate() {
            let field = field(name).map_err(Error::Usage)?;
            let appends = index >= self.set.len() || assignments.iter().any(|a| a.field == field);
            if appends && !grows(&field) {
                return Err(Error::Usage(format!(
                    "`{name}` takes one value, by one --set"
                )));
            }
            assignments.push(Assignment {
                field,
                text,
                appends,
            });
        }
        Ok(assignments)
    }
}

/// The field that a name means, whatever its case and number.
fn field_named<'a>(
    name: &str,
    noun: &str,
    fields: &[&'a str],
) -> std::result::Result<&'a str, String> {
    let key = fold(name).replace(' ', "_");
    let is_plural = |field: &&&str| {
        ["s", "es"]
            .iter()
            .any(|end| field.strip_suffix(end) == Some(&key))
    };
    let found = fields
        .iter()
        .find(|field| **field == key)
        .or_else(|| fields.iter().find(is_plural));
    found.copied().ok_or_else(|| {
        let mend = match nearest(name, fields.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("its fields are {}", fields.join(", ")),
        };
        format!("{} is no field of a {noun}: {mend}", quoted(name))
    })
}

/// A change that is under way.
struct Job<'a> {
    catalogue: &'a Catalogue,
    change: &'a Change<'a>,
    merger: Merger<'a>,
    done: Done,
}

impl Catalogue {
    pub fn add(&self, edit: &Edit, request: &Request) -> Result<Done> {
        self.correct(Action::Add, request, |job| job.add_record(edit))
    }

    /// Edits the things named, or else the records that pass the filter: all or none.
    pub fn edit(
        &self,
        names: &[String],
        filter: &Filter,
        edit: &Edit,
        request: &Request,
    ) -> Result<Done> {
        self.correct(Action::Edit, request, |job| {
            let mut vocabulary = None;
            for name in job.choose(names, filter)? {
                match self.target(&name)? {
                    Target::Record(record) => job.edit_record(&record, edit, &mut vocabulary)?,
                    Target::Source(source) => job.edit_source(&source, edit)?,
                    Target::Game(game) => job.edit_game(&game, edit)?,
                }
            }
            job.tell_of_abandoned_games()
        })
    }

    /// Removes all of the things or none. Records go first, and so free what they use.
    pub fn remove(&self, names: &[String], filter: &Filter, request: &Request) -> Result<Done> {
        self.correct(Action::Remove, request, |job| {
            let mut others = Vec::new();
            for name in job.choose(names, filter)? {
                match self.target(&name)? {
                    Target::Record(record) => job.remove(&*record)?,
                    other => others.push(other),
                }
            }
            others
                .iter()
                .try_for_each(|target| job.remove_unused(target))
        })
    }

    /// Folds the first thing into the second.
    pub fn merge(&self, from: &str, into: &str, request: &Request) -> Result<Done> {
        self.correct(Action::Merge, request, |job| {
            let (from, into) = (self.target(from)?, self.target(into)?);
            job.done.names = vec![from.name(), into.name()];
            if from.name() == into.name() {
                return Err(Error::Refused(format!(
                    "both names lead to {}",
                    into.name()
                )));
            }
            let by = Provenance::default();
            match (&from, &into) {
                (Target::Record(from), Target::Record(into)) => {
                    job.tell_of_losses(&**from, &**into, &["id", "uid", "sources", "attachments"]);
                    job.merger.absorb_record(from, into, by)
                }
                (Target::Source(from), Target::Source(into)) => {
                    job.merger.absorb_source(from, into, by)
                }
                (Target::Game(from), Target::Game(into)) => {
                    job.tell_of_losses(&**from, &**into, &["name"]);
                    job.merger.absorb_game(from, into, by)
                }
                _ => Err(Error::Usage(
                    "merge two records, two sources or two games".to_owned(),
                )),
            }
        })
    }

    fn correct(
        &self,
        action: Action,
        request: &Request,
        work: impl FnOnce(&mut Job) -> Result,
    ) -> Result<Done> {
        let change = self.store.begin(action, &request.by)?;
        let mut job = Job {
            catalogue: self,
            change: &change,
            merger: Merger::new(&change)?,
            done: Done::default(),
        };
        work(&mut job)?;
        let mut done = job.done;
        done.steps = self.steps(change.number)?;
        if !request.dry_run {
            done.change = change.commit(&target_of(action, &done.names))?;
        }
        Ok(done)
    }
}

/// What the list of changes says that one was of.
fn target_of(action: Action, names: &[String]) -> String {
    const MOST_NAMED: usize = 10;
    match names.len().checked_sub(MOST_NAMED) {
        _ if action == Action::Merge => names.join(" into "),
        Some(more @ 1..) => format!("{} and {more} more", names[..MOST_NAMED].join(", ")),
        _ => names.join(", "),
    }
}

impl Job<'_> {
    /// The names in full, each once. A filter narrows the records that are named.
    fn choose(&mut self, names: &[String], filter: &Filter) -> Result<Vec<String>> {
        let catalogue = self.catalogue;
        let mut chosen = Vec::new();
        if filter.is_empty() {
            for name in names {
                chosen.push(catalogue.target(name)?.name());
            }
            let mut seen = HashSet::new();
            chosen.retain(|name| seen.insert(name.clone()));
        } else {
            let selected = match names {
                [] => catalogue.select(filter)?,
                ids => catalogue.select_ids(ids, filter)?,
            };
            self.done.notes.extend(selected.notes);
            for number in selected.found.numbers {
                chosen.push(catalogue.store.outline(number)?.id);
            }
        }
        self.done.names.clone_from(&chosen);
        Ok(chosen)
    }

    fn remove<T: Stored>(&mut self, thing: &T) -> Result {
        self.merger
            .retire(thing.name(), Some(thing), None, Provenance::default())
    }

    fn remove_unused(&mut self, target: &Target) -> Result {
        let store = self.change.store;
        let (users, flag, name) = match target {
            Target::Record(record) => return self.remove(&**record),
            Target::Source(source) => {
                (Condition::citing(&[source.name()]), "source", source.name())
            }
            Target::Game(game) => {
                let possibly = Condition::numbers(&store.select_possibly(&[&game.name])?);
                (
                    Condition::games(&[&game.name]).or(possibly),
                    "game",
                    &*game.name,
                )
            }
        };
        match (store.count(&users)?, target) {
            (0, Target::Source(source)) => self.remove(&**source),
            (0, Target::Game(game)) => self.remove(&**game),
            (count, _) => Err(Error::Refused(format!(
                "{} is used by {}: `ludarium list --{flag} {}` shows them, \
                 and `merge` moves them to another {flag}",
                target.name(),
                counted(count, "record"),
                shell_word(name),
            ))),
        }
    }

    /// Warns of each value of `from` that `into` has another for. Lists add up.
    fn tell_of_losses<T: Stored>(&mut self, from: &T, into: &T, silent: &[&str]) {
        let lists = from.fields();
        for difference in from.differences(into) {
            let field = &difference.field;
            let adds_up = lists.get(field).is_some_and(|value| value.is_array());
            if let (Some(lost), Some(kept)) = (&difference.before, &difference.after)
                && !adds_up
                && !silent.contains(&&**field)
            {
                self.done.warnings.push(format!(
                    "{field} stays {}; the history keeps the {} of {}",
                    quoted(kept),
                    quoted(lost),
                    from.name()
                ));
            }
        }
    }
}
