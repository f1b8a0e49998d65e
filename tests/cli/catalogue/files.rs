//! The catalogue as a file: missing, foreign, older, newer and copied.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use super::{column, ids, stocked};
use crate::support::Desk;

/// Written by the first release, and never to be made again. See its README.
pub const FORMAT_1: &[u8] = include_bytes!("fixtures/format-1.db");

pub const CATALOGUE: &str = "data/ludarium/catalogue.db";
pub const INDEX: &str = "data/ludarium/catalogue.db.index";

#[test]
fn a_named_catalogue_is_made_only_by_init_or_import() {
    let desk = Desk::new();
    assert!(
        desk.refused(&["list", "--db", "a.db"])
            .contains("a.db: there is no catalogue")
    );
    assert!(!desk.path("a.db").exists());
    desk.ok(&["--db", "a.db", "init", "--empty"]);
    assert!(desk.refused(&["--db", "a.db", "init"]).contains("already"));
    let counted = desk
        .command(&["list", "--count"])
        .env("LUDARIUM_DB", "a.db")
        .output()
        .unwrap();
    assert_eq!(counted.stdout, b"0\n");

    desk.write("one.csv", "id,game\nG,Go\n");
    desk.write("empty.db", "");
    for name in ["new/b.db", "empty.db", ":memory:"] {
        desk.ok(&["--db", name, "import", "one.csv"]);
        desk.ok(&["--db", name, "show", "1983"]);
    }
}

#[test]
fn a_file_that_is_not_ours_is_left_alone() {
    let desk = Desk::new();
    desk.write("one.csv", "id,game\nG,Go\n");
    desk.write("letter.db", "Dear reader, ".repeat(100));
    desk.write("byte.db", "x");
    Connection::open(desk.path("other.db"))
        .unwrap()
        .execute_batch("CREATE TABLE records (id)")
        .unwrap();
    for name in ["letter.db", "byte.db", "other.db"] {
        let before = fs::read(desk.path(name)).unwrap();
        for command in [&["list"][..], &["init"], &["import", "one.csv"]] {
            let error = desk.refused(&[&["--db", name], command].concat());
            assert!(
                error.contains(&format!("{name}: this is not a Ludarium catalogue")),
                "{error}"
            );
        }
        assert_eq!(fs::read(desk.path(name)).unwrap(), before);
    }
}

#[test]
fn a_newer_or_damaged_catalogue_is_refused() {
    let desk = stocked();
    let whole = fs::read(desk.path(CATALOGUE)).unwrap();
    desk.write("cut.db", &whole[..whole.len() / 2]);
    assert!(
        desk.refused(&["--db", "cut.db", "list"])
            .contains("cut.db: the catalogue is damaged")
    );

    Connection::open(desk.path(CATALOGUE))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    let before = fs::read(desk.path(CATALOGUE)).unwrap();
    assert!(
        desk.refused(&["import", "finds.csv"])
            .contains("format 99, from a newer Ludarium")
    );
    assert_eq!(fs::read(desk.path(CATALOGUE)).unwrap(), before);
}

/// Every table's and view's columns, and every index's.
fn layout(desk: &Desk, name: &str) -> Vec<String> {
    let sql = "SELECT s.name || '.' || c.name || ' ' || c.type || c.\"notnull\"
               FROM sqlite_schema s, pragma_table_info(s.name) c
               UNION SELECT s.name || '.' || c.seqno || c.name
               FROM sqlite_schema s, pragma_index_info(s.name) c";
    let file = Connection::open(desk.path(name)).unwrap();
    let mut statement = file.prepare(sql).unwrap();
    statement
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_format_1_catalogue_migrates_to_what_init_makes() {
    let desk = Desk::new();
    desk.write("old.db", FORMAT_1);
    desk.ok(&["--db", "old.db", "list"]);
    desk.ok(&["--db", "new.db", "init"]);
    assert_eq!(layout(&desk, "old.db"), layout(&desk, "new.db"));
}

#[test]
fn a_format_1_catalogue_keeps_its_data_corrections_and_history() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("data/ludarium")).unwrap();
    desk.write(CATALOGUE, FORMAT_1);
    assert_eq!(
        ids(
            &desk,
            &["search", "passing limestone", "--region", "Cyprus"]
        ),
        ["F.1"]
    );
    assert_eq!(ids(&desk, &["list", "--region", "Denmark"]), ["F.2"]);
    assert_eq!(
        desk.json(&["show", "F.1"])["sources"][0]["work"]["title"],
        "Stones of the Island"
    );
    assert!(desk.ok(&["games", "Senet"]).contains("Five pieces a side."));
    let claim = &desk.json(&["show", "F.2"])["links"][0]["claims"][0];
    assert_eq!(
        [&claim["ruleset"], &claim["claim"], &claim["verdict"]],
        ["tenfold", "board", "holds"]
    );

    desk.write(
        "again.csv",
        "id,game,confidence\nF.1,Senet,60\nF.3,Senet,1\n",
    );
    let report = desk.json(&["import", "again.csv"]);
    assert_eq!(column(&report["corrections_kept"], "kept"), ["30"]);
    assert_eq!(report["left_removed"], json!(["F.3"]));

    desk.ok(&["undo"]);
    let restored = desk.json(&["show", "F.3"]);
    let expected = json!({
        "type": "Artifact", "game": "Senet", "named_ruleset": "Short", "location": "29.87, 31.22",
        "points": [[31.22, 29.87]], "areas": ["Egypt"], "rules": "Two players.", "content": "A lid.",
        "summary": "Lost.", "confidence": 90, "uncertainty": ["Broken"], "ages": ["Adult"],
        "social_status": ["Elite"], "genders": ["Female"], "spaces": ["Ritual"], "features": ["Dice"],
        "compiler": "A museum", "compiled_on": "2020", "verified": true, "extra": {"Shelf": "B7"},
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&restored[key], value, "{key}");
    }
    assert_eq!(restored["date"]["start_year"], -1400);
    assert_eq!(restored["sources"][0]["pages"], "3");
}

#[test]
fn the_flat_view_has_a_row_for_each_record() {
    let desk = stocked();
    desk.ok(&["edit", "F.1", "--set", "confidence=1"]);
    let file = Connection::open(desk.path(CATALOGUE)).unwrap();
    let sql = "SELECT (SELECT count(*) FROM evidence), start_year, latitude, imported_from
               FROM evidence WHERE id = 'F.1'";
    let row: (i64, i64, f64, String) = file.query_row(sql, [], |row| row.try_into()).unwrap();
    assert_eq!(row, (6, -2600, 29.87, "finds.csv, row 2".to_owned()));
}

#[test]
fn a_copy_without_the_index_can_be_searched() {
    let desk = stocked();
    fs::copy(desk.path(CATALOGUE), desk.path("copy.db")).unwrap();
    assert_eq!(
        ids(&desk, &["--db", "copy.db", "search", "ivory"]),
        ["F.11"]
    );
}

#[test]
fn an_index_of_another_past_is_not_trusted() {
    let desk = stocked();
    fs::copy(desk.path(CATALOGUE), desk.path("copy.db")).unwrap();
    desk.ok(&["edit", "F.3", "--set", "content=A hymn."]);
    desk.ok(&[
        "--db",
        "copy.db",
        "edit",
        "F.3",
        "--set",
        "content=A dirge.",
    ]);
    fs::copy(desk.path("copy.db"), desk.path(CATALOGUE)).unwrap();
    assert_eq!(desk.ok(&["search", "hymn", "--count"]), "0\n");
    assert_eq!(ids(&desk, &["search", "dirge"]), ["F.3"]);
}

#[test]
fn a_deleted_or_damaged_index_is_rebuilt() {
    let desk = stocked();
    let index_files = || {
        fs::read_dir(desk.path(INDEX))
            .unwrap()
            .map(|file| file.unwrap().path())
    };
    type Harm = fn(Vec<u8>) -> Option<Vec<u8>>;
    let harms: [Harm; 3] = [
        |_| None,
        |bytes| Some(bytes[..bytes.len() / 2].to_vec()),
        |mut bytes| {
            let half = bytes.len() / 2;
            bytes[..half].fill(0x55);
            Some(bytes)
        },
    ];
    for harm in harms {
        for extension in ["json", "idx", "pos", "term", "fast", "fieldnorm"] {
            for file in
                index_files().filter(|file| file.extension().is_some_and(|e| e == extension))
            {
                match harm(fs::read(&file).unwrap()) {
                    Some(bytes) => fs::write(file, bytes).unwrap(),
                    None => fs::remove_file(file).unwrap(),
                }
            }
            assert_eq!(
                ids(&desk, &["search", "\"ivory elephant\""]),
                ["F.11"],
                "{extension}"
            );
        }
    }
    fs::remove_dir_all(desk.path(INDEX)).unwrap();
    assert_eq!(ids(&desk, &["search", "ivory"]), ["F.11"]);
    assert!(desk.path(INDEX).join("meta.json").exists());
}

#[test]
fn the_default_catalogue_is_where_ludarium_data_says() {
    let desk = Desk::new();
    let made = desk.json(&["init", "--empty"]);
    assert_eq!(
        std::path::Path::new(made["path"].as_str().unwrap()),
        desk.path(CATALOGUE)
    );
}
