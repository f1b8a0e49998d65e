use std::collections::BTreeMap;
use std::fs;

use super::{assert_has, empty, ok, with_dump, with_finds};
use crate::support::Desk;

const CLAIM: &str = r#"format = 1

[[claim]]
record = "A1"
id = "board"
locator = "line 1"
statement = "The board is 3x10."
extracted_from = "thrice ten houses"
equipment = { board = "3x10" }
"#;

/// Exports a package, and gives the text of each of its files.
fn package(desk: &Desk, flags: &str) -> BTreeMap<String, String> {
    ok(
        desk,
        format!("export --format datapackage -o deposit {flags}").trim_end(),
    );
    let folders = ["deposit", "deposit/rulesets"].map(|name| fs::read_dir(desk.path(name)));
    let files = folders.into_iter().flatten().flatten().map(Result::unwrap);
    let files = files.filter(|file| file.path().is_file());
    let named = files.map(|file| (file.file_name().into_string().unwrap(), file.path()));
    named
        .map(|(name, path)| (name, fs::read_to_string(path).unwrap()))
        .collect()
}

fn assert_round_trips(desk: &Desk, flags: &str) {
    let exported = package(desk, flags);
    assert!(exported == package(desk, flags), "a second export differs");
    let other = empty();
    other.ok(&["import", desk.path("deposit").to_str().unwrap()]);
    let again = package(&other, flags);
    assert!(again.keys().eq(exported.keys()));
    for (name, text) in exported
        .iter()
        .filter(|(name, _)| *name != "datapackage.json")
    {
        for (before, after) in text.lines().zip(again[name].lines()) {
            assert_eq!(before, after, "{name}");
        }
    }
    assert_eq!(again["datapackage.json"], exported["datapackage.json"]);
}

#[test]
fn a_package_comes_back_byte_for_byte() {
    assert_round_trips(&with_finds(), "");
    assert_round_trips(&Desk::new(), "");
}

#[test]
#[ignore = "reads the corpus"]
fn the_dumps_package_comes_back_byte_for_byte() {
    let desk = with_dump();
    assert_round_trips(&desk, "");
    assert_round_trips(&desk, "--no-quotations");
}

#[test]
fn a_package_holds_the_rules_and_claims_of_its_records() {
    let desk = Desk::new();
    let files = package(&desk, "--game Dasapada");
    assert_eq!(files["dasapada.toml"], ok(&desk, "rules dasapada --toml"));
    assert!(!files.contains_key("shikaar.toml"));
    assert_has(&files["claims.toml"], &["DLP.Evidence.2016"]);
    assert!(!files["claims.toml"].contains("DLP.Evidence.1983"));
}

#[test]
fn a_users_own_ruleset_and_claims_travel_with_it() {
    let desk = with_finds();
    let ruleset =
        ok(&desk, "rules dasapada --toml").replacen("id = \"dasapada\"", "id = \"mine\"", 1);
    desk.write("mine.toml", ruleset);
    desk.write("claims.toml", CLAIM);
    ok(&desk, "import mine.toml claims.toml");
    assert_round_trips(&desk, "");
    let files = package(&desk, "");
    assert!(files.contains_key("mine.toml"));
    assert_has(&files["claims.toml"], &["thrice ten houses"]);
    let bare = &package(&desk, "--no-quotations")["claims.toml"];
    assert!(bare.contains("The board is 3x10.") && !bare.contains("thrice"));
}

#[test]
fn a_package_credits_its_author_and_the_dlp() {
    let files = package(&Desk::new(), "--author Quill,Hester --title Finds");
    assert_has(
        &files["CITATION.cff"],
        &[
            "title: \"Finds\"",
            "family-names: \"Quill\"",
            "Digital Ludeme Project",
        ],
    );
    assert!(!package(&with_finds(), "")["CITATION.cff"].contains("Ludeme"));
}

#[test]
fn quotations_can_be_left_out() {
    let desk = with_finds();
    let words = "3x10 board";
    desk.ok(&[
        "edit",
        "A1",
        "--set",
        &format!("rules={words}."),
        "--set",
        "summary=Mine",
    ]);
    let all = |flags| package(&desk, flags).into_values().collect::<String>();
    assert_has(&all(""), &[words, "alert(1)"]);
    let bare = all("--no-quotations");
    assert!(!bare.contains("alert(1)") && !bare.contains(words));
    assert_has(&bare, &["Mine", "57-58"]);
}

#[test]
fn a_changed_package_is_neither_imported_nor_replaced() {
    let desk = with_finds();
    let files = package(&desk, "");
    desk.write(
        "deposit/records.json",
        files["records.json"].replace("1400", "1300"),
    );
    assert_has(
        &desk.refused(&["import", "deposit"]),
        &["records.json", "checksum"],
    );
    let export = ["export", "--format", "datapackage", "-o", "deposit"];
    assert_has(&desk.refused(&export), &["records.json", "would be lost"]);
    assert_has(&desk.read("deposit/records.json"), &["1300"]);
}

#[test]
fn a_descriptor_that_we_cannot_trust_is_refused() {
    let desk = with_finds();
    let descriptor = &package(&desk, "")["datapackage.json"];
    for (old, new, cause) in [
        ("\"format\": 2", "\"format\": 3", "upgrade"),
        (
            "\"games.json\"",
            "\"../finds.csv\"",
            "leads out of the package",
        ),
        ("\"games.json\"", "\"gone.json\"", "does not hold it"),
        ("\"ludarium\":", "\"other\":", "another program"),
    ] {
        desk.write("deposit/datapackage.json", descriptor.replace(old, new));
        assert_has(
            &desk.refused(&["import", "deposit/datapackage.json"]),
            &[cause],
        );
    }
}
