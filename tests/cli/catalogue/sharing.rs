//! `export --mine`, and what becomes of it in a colleague's catalogue.

use serde_json::{Value, json};

use super::{column, empty, field, ids, stocked, tally};
use crate::support::Desk;

/// Runs a command whose arguments are parted by bars, under a name.
#[track_caller]
fn by(author: &str, desk: &Desk, line: &str) {
    desk.ok(&Vec::from_iter(line.split('|').chain(["--by", author])));
}

/// Sends one person's work to another, and gives the report.
#[track_caller]
fn send(from: &Desk, to: &Desk, flags: &[&str]) -> Value {
    to.write("work.json", from.ok(&["export", "--mine"]));
    to.json(&[&["import", "work.json"], flags].concat())
}

fn state(desk: &Desk) -> [Value; 3] {
    ["list", "games", "sources"].map(|command| desk.json(&[command]))
}

fn work(ada: &Desk) {
    by(
        "Ada",
        ada,
        "edit|F.1|--set|confidence=30|--set|rules=|--reason|seen in person",
    );
    by("Ada", ada, "add|--set|game=Mehen|--set|source=brandt1975");
    by("Ada", ada, "remove|F.10|--reason|a forgery");
    by("Ada", ada, "merge|F.3|F.2");
    by("Ada", ada, "edit|source:amsel1920|--set|author=Ansell, R.");
    by("Ada", ada, "edit|game:Shatranj|--set|name=Chatrang");
}

#[test]
fn corrections_arrive_under_their_authors_name_and_outlast_the_next_import() {
    let ada = stocked();
    work(&ada);
    for format in ["json", "datapackage"] {
        let ben = stocked();
        let (before, file) = (state(&ben), ben.path("work"));
        let file = file.to_str().unwrap();
        ada.ok(&["export", "--mine", "--format", format, "-o", file]);
        assert_eq!(
            ben.json(&["import", file, "--by", "Ben"])["conflicts"],
            json!([])
        );
        assert_eq!(state(&ben), state(&ada), "{format}");
        assert_eq!(ben.json(&["import", file])["change"], json!(null));

        let report = ben.json(&["import", "games.toml", "finds.csv"]);
        assert_eq!(
            [&report["change"], &report["left_removed"]],
            [&json!(null), &json!(["F.10", "F.3"])]
        );
        assert_eq!(
            column(&report["corrections_kept"], "author"),
            ["Ada", "Ada"]
        );
        let step = &ben.json(&["history", "F.1"])[1];
        assert_eq!(
            [&step["author"], &step["reason"], &step["imported_by"]],
            ["Ada", "seen in person", "Ben"]
        );
        assert!(ben.ok(&["history", "F.10"]).contains("by Ada: a forgery"));
        assert_eq!(send(&ben, &ada, &[])["change"], json!(null));
        ben.ok(&["undo"]);
        assert_eq!(state(&ben), before);
    }
}

#[test]
fn corrections_hold_though_they_come_before_what_they_correct() {
    let (ada, ben) = (stocked(), empty());
    work(&ada);
    send(&ada, &ben, &[]);
    let files = ["games.toml", "finds.csv"].map(|name| ada.path(name));
    ben.ok(&[
        "import",
        files[0].to_str().unwrap(),
        files[1].to_str().unwrap(),
    ]);
    assert_eq!(ben.json(&["list"]), ada.json(&["list"]));
    assert_eq!(ben.json(&["sources"]), ada.json(&["sources"]));
}

#[test]
fn a_field_that_both_changed_shows_both_values_and_stays() {
    let (ada, ben) = (stocked(), stocked());
    by(
        "Ada",
        &ada,
        "edit|F.1|--set|confidence=30|--set|summary=A lid.|--reason|worn",
    );
    by("Ada", &ada, "remove|F.2");
    by("Ben", &ben, "edit|F.1|F.2|--set|confidence=70");
    let conflicts = &send(&ada, &ben, &[])["conflicts"];
    let expected = json!({
        "kind": "record", "name": "F.1", "field": "confidence", "kept": "70", "offered": "30",
        "author": "Ada", "reason": "worn",
    });
    assert_eq!(
        [&conflicts[0], &conflicts[1]["offered"]],
        [&expected, &json!("(removed)")]
    );
    assert_eq!(
        [
            field(&ben, "F.1", "confidence"),
            field(&ben, "F.1", "summary")
        ],
        [json!(70), json!("A lid.")]
    );
    let out = ben.ok(&["import", "work.json"]);
    assert!(
        out.contains("here:   70") && out.contains("theirs: 30"),
        "{out}"
    );
    assert_eq!(
        column(&send(&ben, &ada, &[])["conflicts"], "kept"),
        ["30", "(removed)"]
    );

    send(&ada, &ben, &["--overwrite"]);
    assert_eq!(state(&ben), state(&ada));
}

#[test]
fn a_correction_of_a_correction_is_no_conflict_and_an_old_file_reverts_nothing() {
    let (ada, ben) = (stocked(), stocked());
    by("Ada", &ada, "edit|F.1|--set|confidence=30");
    ben.write("first.json", ada.ok(&["export", "--mine"]));
    ben.ok(&["import", "first.json"]);
    by("Ben", &ben, "edit|F.1|--set|confidence=40");
    assert_eq!(send(&ben, &ada, &[])["conflicts"], json!([]));
    assert_eq!(field(&ada, "F.1", "confidence"), 40);
    let report = ben.json(&["import", "first.json"]);
    assert_eq!(
        [&report["change"], &report["conflicts"]],
        [&json!(null), &json!([])]
    );
}

#[test]
fn claims_and_rulesets_follow_a_record_to_its_new_id() {
    let (ada, ben) = (empty(), empty());
    ben.ok(&["add", "--set", "game=Mehen"]);
    ada.ok(&["add", "--set", "game=Dasapada"]);
    let ruleset = ada
        .ok(&["rules", "dasapada", "--toml"])
        .replacen("\"dasapada\"", "\"tens\"", 1);
    ada.write("tens.toml", ruleset.replace("DLP.Evidence.2016", "Local.1"));
    ada.write(
        "claims.toml",
        "format = 1\n[[claim]]\nrecord = \"Local.1\"\nid = \"board\"\nlocator = \"face\"\n\
         statement = \"It has ten rows of ten.\"\nequipment = { board = \"10x10\" }\n",
    );
    ada.ok(&["import", "claims.toml", "tens.toml"]);
    send(&ada, &ben, &[]);
    assert!(ben.ok(&["show", "Local.2"]).contains("ten rows of ten"));
    assert!(!ben.ok(&["show", "Local.1"]).contains("ten rows of ten"));
    let toml = ben.ok(&["rules", "tens", "--toml"]);
    assert!(
        toml.contains("Local.2") && !toml.contains("Local.1"),
        "{toml}"
    );
    let passed_on: Value = serde_json::from_str(&ben.ok(&["export", "--mine"])).unwrap();
    assert_eq!(
        [&passed_on["claims"], &passed_on["rulesets"]],
        [&json!([]); 2]
    );
}

#[test]
fn mine_is_neither_bundled_nor_imported_nor_undone_nor_anothers() {
    let desk = Desk::new();
    desk.write("one.csv", "id,game\nG,Go\n");
    desk.ok(&["import", "one.csv"]);
    by("Ada", &desk, "edit|1983|--set|confidence=5");
    by(
        "Ben",
        &desk,
        "edit|2016|--set|content=A quotation.|--set|confidence=6",
    );
    by("Ada", &desk, "edit|2050|--set|confidence=5");
    desk.ok(&["undo"]);
    let mine = |flags: &[&str]| {
        let work = desk.json(&[&["export", "--mine"], flags].concat());
        let record = |r: &Value| json!([r["value"]["id"], r["signatures"][0]["fields"]]);
        Value::from_iter(work["records"].as_array().unwrap().iter().map(record))
    };
    let adas = json!(["DLP.Evidence.1983", ["confidence"]]);
    assert_eq!(
        mine(&[]),
        json!([adas, ["DLP.Evidence.2016", ["confidence", "content"]]])
    );
    assert_eq!(mine(&["--by", "Ada"]), json!([adas]));
    assert_eq!(mine(&["--no-quotations"])[1][1], json!(["confidence"]));
    assert_eq!(desk.json(&["history"])[3]["author"], "Ben");
}

#[test]
fn a_correction_to_another_object_of_that_id_is_refused() {
    let (ada, ben) = (stocked(), empty());
    by("Ada", &ada, "edit|F.1|--set|confidence=30");
    ben.write(
        "own.csv",
        "id,game,date,content\nF.1,Go,1900,Black stones\n",
    );
    ben.ok(&["import", "own.csv"]);
    ben.write("work.json", ada.ok(&["export", "--mine"]));
    assert!(
        ben.refused(&["import", "work.json"])
            .contains("--id-prefix")
    );
    assert_eq!(
        tally(&ben.json(&["import", "work.json", "--id-prefix", "Ada."])),
        [1, 0, 0]
    );
}

#[test]
fn damaged_or_newer_changes_are_refused() {
    let (ada, ben) = (stocked(), empty());
    by("Ada", &ada, "edit|F.1|--set|confidence=30");
    let work = ada.ok(&["export", "--mine"]);
    for (text, cause) in [
        (work[..work.len() / 2].to_owned(), "cut off"),
        (work.replace("changes\": 2", "changes\": 3"), "upgrade"),
        (
            work.replace("\"confidence\": 30", "\"confidence\": 130"),
            "no confidence",
        ),
        (
            work.replace("\"pictures\": []", "\"pictures\": [\"PHN2Zz4=\"]"),
            "no PNG",
        ),
    ] {
        ben.write("work.json", text);
        assert!(
            ben.refused(&["import", "work.json"]).contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn chosen_records_are_exported_by_id_with_only_their_sources() {
    let desk = stocked();
    assert_eq!(ids(&desk, &["export", "F.9", "F.3"]), ["F.9", "F.3"]);
    desk.refused(&["export", "F.404", "--json"]);
    desk.ok(&["export", "F.2", "--format", "datapackage", "-o", "one"]);
    let all = desk.read("one/sources.json") + &desk.read("one/games.json");
    assert!(
        all.contains("Brandt") && !all.contains("Amsel") && !all.contains("Lafo"),
        "{all}"
    );
}
