//! Two people keep a catalogue each, and do things at random. A failure names
//! its seed, and the same seed does the same things again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use super::*;
use crate::evidence::record::Record;
use crate::store::Stored;

const SEEDS: u64 = 24;
const STEPS: usize = 45;
const GAMES: [&str; 3] = ["Senet", "Mehen", "Go"];
const FIELDS: [&str; 4] = ["content", "rules", "compiler", "extra.Shelf"];

struct Person {
    name: &'static str,
    catalogue: Catalogue,
    /// Every value that a command took without objection.
    accepted: BTreeSet<String>,
}

struct World {
    random: ChaCha8Rng,
    folder: TempDir,
    count: usize,
    /// For each uid, the summary that its record was made with. Nothing edits one.
    made: BTreeMap<String, String>,
    log: Vec<String>,
}

/// The made-up values in a text. Each is `zq`, a number and `x`.
fn values(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words
        .filter(|word| word.starts_with("zq"))
        .map(str::to_owned)
        .collect()
}

impl Person {
    fn request(&self) -> Request {
        let by = Attribution {
            author: Some(self.name.to_owned()),
            reason: None,
        };
        Request { by, dry_run: false }
    }

    fn records(&self) -> Vec<Record> {
        let all = self.catalogue.select(&Filter::default()).unwrap().found;
        let record = |&number| self.catalogue.store.record(number).unwrap().0;
        all.numbers.iter().map(record).collect()
    }

    /// Every record, source and game, as text.
    fn state(&self) -> String {
        let records = Vec::from_iter(self.records().iter().map(Record::texts));
        let sources = self.catalogue.store.sources().unwrap();
        let sources = Vec::from_iter(sources.iter().map(Stored::texts));
        format!(
            "{records:#?}{sources:#?}{:#?}",
            self.catalogue.all_games().unwrap()
        )
    }

    /// All that `history` shows.
    fn history(&self) -> String {
        let changes = self.catalogue.changes().unwrap().into_iter();
        let steps = changes.flat_map(|change| self.catalogue.steps(change.number).unwrap());
        steps
            .map(|step| format!("{:?}{:?}", step.differences, step.overruled))
            .collect()
    }

    fn import(&self, files: &[PathBuf], overwrite: bool) -> Result<Report> {
        let by = self.request().by;
        let import = Import {
            files: files.to_vec(),
            overwrite,
            by,
            most_steps: usize::MAX,
            ..Import::default()
        };
        self.catalogue.import(&import, |_, _| {})
    }
}

impl World {
    fn value(&mut self) -> String {
        self.count += 1;
        format!("zq{}x", self.count)
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> Option<T> {
        from.choose(&mut self.random).cloned()
    }

    fn citation(&mut self) -> String {
        let (work, link) = (self.random.random_range(0..3), self.value());
        format!("Roe, A. 190{work}. Slabs {work}. York: Elm. <https://example.org/{link}>")
    }

    fn file(&mut self, text: &[u8]) -> PathBuf {
        let name = self.value().replace("zq", "file");
        let path = self.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    }

    fn edit(set: &[(&str, &str)]) -> Edit {
        let set = set
            .iter()
            .map(|(field, text)| (field.to_string(), text.to_string()));
        Edit {
            set: set.collect(),
            ..Edit::default()
        }
    }

    /// Gives the number of the change, if it made one.
    fn act(&mut self, me: &mut Person, other: &Person) -> Result<Option<i64>> {
        let ids = Vec::from_iter(me.records().into_iter().map(|record| record.id));
        let [id, second] = [(); 2].map(|()| self.pick(&ids).unwrap_or_default());
        let (value, game) = (self.value(), self.pick(&GAMES).unwrap());
        let (catalogue, request, all) = (&me.catalogue, me.request(), Filter::default());
        let mut edit = |name: &str, field: &str, text: &str| {
            let done = catalogue.edit(
                &[name.to_owned()],
                &all,
                &World::edit(&[(field, text)]),
                &request,
            )?;
            me.accepted.extend(values(text));
            Ok(done.change)
        };
        let action = self.random.random_range(0..16);
        self.log.push(format!(
            "{}: {action} {id} {second} {game} {value}",
            me.name
        ));
        match action {
            0 | 1 => {
                let source = self.citation();
                let set = World::edit(&[("game", game), ("summary", &value), ("source", &source)]);
                let done = catalogue.add(&set, &request)?;
                self.made.insert(
                    catalogue.entry(&done.names[0])?.record.uid.unwrap(),
                    value.clone(),
                );
                me.accepted.extend(values(&format!("{value} {source}")));
                Ok(done.change)
            }
            2..=4 => edit(&id, self.pick(&FIELDS).unwrap(), &value),
            5 => edit(&id, "source", &self.citation()),
            6 => edit(
                &format!("source:roe190{}", self.random.random_range(0..3)),
                "publisher",
                &value,
            ),
            7 => edit(
                &format!("game:{game}"),
                self.pick(&["name", "description"]).unwrap(),
                &value,
            ),
            8 => Ok(catalogue.remove(&[id], &all, &request)?.change),
            9 => Ok(catalogue.merge(&id, &second, &request)?.change),
            10 | 11 => self.import_tables(me),
            12..=14 => self.exchange(me, other),
            _ => {
                let changes =
                    Vec::from_iter(catalogue.changes()?.iter().map(|change| change.number));
                Ok(Some(catalogue.undo(self.pick(&changes), &request.by)?.by))
            }
        }
    }

    /// One or two tables, whose ids may well be in use.
    fn import_tables(&mut self, me: &mut Person) -> Result<Option<i64>> {
        let (mut files, mut rows) = (Vec::new(), Vec::new());
        for _ in 0..self.random.random_range(1..=2) {
            let (id, field) = (self.random.random_range(1..5), self.pick(&FIELDS).unwrap());
            let row = format!(
                "T.{id},{},{},\"{}\"",
                self.pick(&GAMES).unwrap(),
                self.value(),
                self.citation()
            );
            files.push(self.file(format!("id,game,{field},source\n{row}\n").as_bytes()));
            rows.push(row);
        }
        let report = me.import(&files, self.random.random_bool(0.3))?;
        rows.retain(|row| !report.left_removed.contains_key(&row[..3]));
        let declined = values(&format!("{:?}", report.corrections));
        // A change that did nothing is not kept, and the report then says what gave way.
        if report.change.is_some() {
            me.accepted.extend(&values(&rows.join("\n")) - &declined);
        }
        Ok(report.change)
    }

    fn exchange(&mut self, me: &mut Person, other: &Person) -> Result<Option<i64>> {
        let (catalogue, mut text) = (&other.catalogue, Vec::new());
        let selection = catalogue.select(&Filter::default())?.found;
        let exporter = Exporter {
            catalogue,
            selection: &selection,
            quotations: true,
        };
        let mut offered = BTreeSet::new();
        let is_their_work = self.random.random_bool(0.7);
        if is_their_work {
            let work = catalogue.mine(None)?.contribution;
            let before = values(&(me.state() + &me.history()));
            for record in work.records.iter().filter(|record| !record.removed) {
                let texts = record.value.texts();
                let signed = record
                    .signatures
                    .iter()
                    .flat_map(|signature| &signature.fields);
                offered.extend(
                    signed
                        .filter_map(|field| texts.get(field))
                        .flat_map(|text| values(text)),
                );
            }
            offered = &offered - &before;
            exporter.write_changes(work, &mut text).unwrap();
        } else {
            exporter.write_json(&mut text).unwrap();
        }
        let file = [self.file(&text)];
        let report = me.import(&file, false)?;
        me.accepted
            .extend(&offered - &values(&format!("{:?}", report.conflicts)));
        if is_their_work {
            let again = me.import(&file, false)?;
            assert_eq!(
                again.change, None,
                "it arrived twice: {:?}\n{:#?}",
                again.changed, self.log
            );
        }
        Ok(report.change)
    }

    fn step(&mut self, me: &mut Person, other: &Person) {
        let before = me.state();
        match self.act(me, other) {
            Ok(Some(change)) if self.random.random_bool(0.25) => {
                let (after, by) = (me.state(), me.request().by);
                let undone = me.catalogue.undo(Some(change), &by);
                let undone = undone.unwrap_or_else(|error| panic!("{error}: {:#?}", self.log));
                assert!(
                    me.state() == before,
                    "undo: {before}{}{:#?}",
                    me.state(),
                    self.log
                );
                me.catalogue.undo(Some(undone.by), &by).unwrap();
                assert!(
                    me.state() == after,
                    "redo: {after}{}{:#?}",
                    me.state(),
                    self.log
                );
            }
            Ok(_) => {}
            Err(error @ Error::Store(_)) => panic!("{error}: {:#?}", self.log),
            Err(_) => assert_eq!(me.state(), before, "{:#?}", self.log),
        }
    }

    fn check(&self, person: &Person) {
        let found = values(&(person.state() + &person.history()));
        let lost = &person.accepted - &found;
        assert!(
            lost.is_empty(),
            "{} lost {lost:?}: {:#?}",
            person.name,
            self.log
        );
        let mut uids = BTreeSet::new();
        for record in person.records() {
            if let Some(uid) = record.uid {
                assert_eq!(
                    record.summary.as_ref(),
                    self.made.get(&uid),
                    "fused: {:#?}",
                    self.log
                );
                assert!(
                    uids.insert(uid),
                    "{} is here twice: {:#?}",
                    record.id,
                    self.log
                );
            }
        }
    }
}

/// Gives how many values were accepted.
fn run(seed: u64) -> usize {
    let mut world = World {
        random: ChaCha8Rng::seed_from_u64(seed),
        folder: TempDir::new().unwrap(),
        count: 0,
        made: BTreeMap::new(),
        log: vec![format!("seed {seed}")],
    };
    let [mut ada, mut ben] = ["Ada", "Ben"].map(|name| Person {
        name,
        catalogue: Catalogue::create(&world.folder.path().join(name), false).unwrap(),
        accepted: BTreeSet::new(),
    });
    for _ in 0..STEPS {
        match world.random.random() {
            true => world.step(&mut ada, &ben),
            false => world.step(&mut ben, &ada),
        }
    }
    world.check(&ada);
    world.check(&ben);
    ada.accepted.len() + ben.accepted.len()
}

#[test]
fn every_value_that_was_accepted_is_in_the_catalogue_or_its_history() {
    let runs = Vec::from_iter((0..SEEDS).map(|seed| std::panic::catch_unwind(|| run(seed)).ok()));
    let failed = Vec::from_iter((0..SEEDS).filter(|&seed| runs[seed as usize].is_none()));
    assert!(failed.is_empty(), "the seeds {failed:?} failed");
    let accepted: usize = runs.into_iter().flatten().sum();
    assert!(
        accepted > SEEDS as usize * STEPS / 2,
        "only {accepted} values were accepted"
    );
}
