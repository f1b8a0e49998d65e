//! The bundled data has the dump's facts, and none of its sentences.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Desk, corpus};

/// A run of this many words is a quotation.
const RUN: usize = 12;

fn dump_alone() -> Vec<Value> {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk.ok(&["import", &corpus("dlp/ludiiGames.sql")]);
    serde_json::from_value(desk.json(&["list"])).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn bundled_records_have_the_dumps_facts_and_merge_with_it() {
    let desk = Desk::new();
    let by_id = |desk: &Desk| -> HashMap<String, Value> {
        let records: Vec<Value> = serde_json::from_value(desk.json(&["list"])).unwrap();
        records
            .into_iter()
            .map(|record| (record["id"].to_string(), record))
            .collect()
    };
    let bundled = by_id(&desk);
    desk.ok(&["import", &corpus("dlp/ludiiGames.sql")]);
    let (merged, mut compared) = (by_id(&desk), 0);
    let cited = |record: &Value| {
        let sources = record["sources"].as_array().unwrap().iter();
        Vec::from_iter(sources.map(|source| [source["text"].clone(), source["pages"].clone()]))
    };
    for theirs in dump_alone() {
        let id = theirs["id"].to_string();
        let Some(ours) = bundled.get(&id) else {
            continue;
        };
        for key in ["type", "game", "date", "points", "areas"] {
            assert_eq!(ours[key], theirs[key], "{id} {key}");
        }
        // Where the dump links no source, we give the one that its text names.
        assert!(
            cited(&theirs).is_empty() || cited(ours) == cited(&theirs),
            "{id}"
        );
        assert!(
            ours["summary"].is_string() && ours["content"].is_null() && ours["rules"].is_null(),
            "{id}"
        );
        assert_eq!(
            [&merged[&id]["summary"], &merged[&id]["content"]],
            [&ours["summary"], &theirs["content"]]
        );
        assert_eq!(cited(&merged[&id]).len(), cited(ours).len(), "{id}");
        compared += 1;
    }
    assert!(compared > 250, "{compared}");
}

fn words(text: &str) -> Vec<String> {
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn no_bundled_file_shares_twelve_words_running_with_the_dump() {
    let records = dump_alone();
    let mut runs = HashMap::new();
    for record in &records {
        for text in ["rules", "content"]
            .iter()
            .filter_map(|&key| record[key].as_str())
        {
            runs.extend(
                words(text)
                    .windows(RUN)
                    .map(|run| (run.join(" "), &record["id"])),
            );
        }
    }
    assert!(runs.len() > 100_000);
    let mut shared = Vec::new();
    for path in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data")) {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        // The title of a book is a fact, as is a row of numbers.
        let own = text.lines().filter(|line| !line.starts_with("sources = "));
        let own = words(&Vec::from_iter(own).join("\n"));
        let is_prose =
            |run: &&[String]| run.iter().any(|word| word.chars().all(char::is_alphabetic));
        let mut found = own
            .windows(RUN)
            .filter(is_prose)
            .filter_map(|run| runs.get_key_value(&run.join(" ")));
        shared.extend(
            found
                .next()
                .map(|(run, id)| format!("{}: {id}: {run}", path.display())),
        );
    }
    assert_eq!(shared, [""; 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn most_stated_rules_are_played_and_each_of_the_rest_has_a_reason() {
    let desk = Desk::new();
    desk.ok(&["import", &corpus("dlp/ludiiGames.sql")]);
    let records: Vec<Value> = serde_json::from_value(desk.json(&["coverage"])).unwrap();
    let of_the_dump = records
        .iter()
        .filter(|one| one["record"].as_str().unwrap().starts_with("DLP."));
    let played = of_the_dump.filter(|one| one["played"] != "no").count();
    assert!(played >= 250, "{played}");
    for one in &records {
        assert_eq!(one["played"] == "full", one["reason"].is_null(), "{one}");
    }
}
