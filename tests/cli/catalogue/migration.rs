//! What the first release stored, opened by this one. See the fixtures' README.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::files::CATALOGUE;
use super::{column, empty, field, tally};
use crate::support::Desk;

const BUNDLED: &[u8] = include_bytes!("fixtures/format-1-bundled.db");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

fn old() -> Desk {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("data/ludarium")).unwrap();
    desk.write(CATALOGUE, BUNDLED);
    desk
}

/// Everything in `old` is in `new` as it was. Objects may have gained keys.
#[track_caller]
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => {
            for (key, old) in old.iter().filter(|(key, _)| *key != "rulesets") {
                assert_holds(&new[key], old, &format!("{place}.{key}"));
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter()
                .zip(old)
                .for_each(|(new, old)| assert_holds(new, old, place));
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn a_package_and_a_json_export_open_whole() {
    let records = format!("{FIXTURES}/records.json");
    let expected: Value = serde_json::from_str(&fs::read_to_string(&records).unwrap()).unwrap();
    for file in ["package", "package/records.json"] {
        let desk = empty();
        desk.ok(&["import", &format!("{FIXTURES}/{file}")]);
        let mut found = desk.json(&["list"]);
        // A lone JSON file holds no additions to the gazetteer.
        for (found, expected) in found
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .zip(expected.as_array().unwrap())
        {
            for key in ["countries", "regions", "regions_inferred"]
                .iter()
                .filter(|_| file != "package")
            {
                found[key] = expected[key].clone();
            }
        }
        assert_holds(&found, &expected, file);
        assert_eq!(
            desk.json(&["import", &format!("{FIXTURES}/{file}")])["change"],
            json!(null)
        );
    }
}

#[test]
fn a_catalogue_gains_the_new_bundled_records_but_not_those_that_were_removed() {
    let (desk, new) = (old(), Desk::new());
    let mut expected = column(&new.json(&["list"]), "id");
    expected.retain(|id| id != "DLP.Evidence.2016");
    expected.push("Local.1".to_owned());
    let mut found = column(&desk.json(&["list"]), "id");
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
    assert_eq!(field(&desk, "1983", "confidence"), 80);
}

#[test]
fn its_own_records_get_one_identity_in_every_copy_and_through_undo() {
    let (desk, copy) = (old(), old());
    let uid = field(&desk, "Local.1", "uid");
    assert!(uid.is_string() && uid == field(&copy, "Local.1", "uid"));
    assert_eq!(
        field(&desk, "Local.1", "sources")[0]["url"],
        "https://example.org/slabs"
    );
    for change in ["6", "3"] {
        desk.ok(&["undo", change]);
    }
    assert_eq!(
        [
            field(&desk, "Local.1", "uid"),
            field(&desk, "Local.1", "summary")
        ],
        [uid, json!(null)]
    );
    assert!(field(&desk, "Local.2", "uid").is_string());
    desk.ok(&["undo", "2"]);
}

#[test]
fn its_corrections_can_be_sent_to_a_colleague() {
    let (desk, other) = (old(), Desk::new());
    other.write("work.json", desk.ok(&["export", "--mine", "--by", "Ada"]));
    assert_eq!(tally(&other.json(&["import", "work.json"]))[..2], [1, 1]);
    assert_eq!(field(&other, "1983", "confidence"), 80);
    other.refused(&["show", "2016"]);
    assert!(other.ok(&["history", "1983"]).contains("read again"));
}

#[test]
fn a_migration_that_fails_leaves_the_file_as_it_was() {
    let desk = old();
    // The last table that the migration makes is in its way.
    let file = Connection::open(desk.path(CATALOGUE)).unwrap();
    file.execute_batch("CREATE TABLE identities (own)").unwrap();
    drop(file);
    let before = fs::read(desk.path(CATALOGUE)).unwrap();
    assert!(
        desk.refused(&["list"])
            .contains("from format 1 to the current one, and is as it was")
    );
    assert!(fs::read(desk.path(CATALOGUE)).unwrap() == before);
}

#[test]
fn a_date_that_this_release_reads_otherwise_is_found_and_mended() {
    let desk = old();
    let file = Connection::open(desk.path(CATALOGUE)).unwrap();
    file.execute_batch("UPDATE records SET start_year = 7 WHERE id = 'Local.1'")
        .unwrap();
    let findings = desk.json(&["lint", "--game", "Pebbles"]);
    assert_eq!(
        [&findings[0]["kind"], &findings[0]["mend"]],
        ["stale-date", "ludarium edit Local.1 --set date=1900"]
    );
    desk.ok(&["edit", "Local.1", "--set", "date=1900"]);
    assert_eq!(field(&desk, "Local.1", "date")["start_year"], 1900);
}
