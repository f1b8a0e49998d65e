//! The programs that users will open our files with, on the whole dump.

use std::process::Command;

use serde_json::Value;

use super::{assert_has, json, ok, with_dump, with_finds};
use crate::support::Desk;

const SOURCES: usize = 542;

/// The standard output of another program, which must be there and succeed.
pub fn other(desk: &Desk, line: &str) -> String {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    let run = command.args(words).current_dir(desk.path("")).output();
    let run = run.unwrap_or_else(|error| panic!("{line}: {error}"));
    let [out, err] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(run.status.success(), "{line}\n{out}{err}");
    out
}

fn through_pandoc(desk: &Desk, format: &str) -> Vec<Value> {
    ok(desk, &format!("cite --format {format} -o sources"));
    let line = format!("pandoc sources -t csljson -f {}", format.replace('-', ""));
    serde_json::from_str(&other(desk, &line)).unwrap()
}

#[test]
#[ignore = "needs pandoc and the corpus"]
fn pandoc_reads_every_source_with_its_year() {
    let desk = with_dump();
    let dated = |items: Vec<Value>| {
        let year = |item: &Value| item["issued"]["date-parts"][0][0].as_i64();
        let mut dated = Vec::from_iter(items.iter().map(|i| (i["id"].to_string(), year(i))));
        dated.sort();
        dated
    };
    let ours = dated(json(&desk, "cite --format csl-json"));
    assert_eq!(ours.len(), SOURCES);
    for format in ["biblatex", "csl-json"] {
        assert_eq!(dated(through_pandoc(&desk, format)), ours, "{format}");
    }
    assert_eq!(through_pandoc(&desk, "bibtex").len(), SOURCES);
}

#[test]
#[ignore = "needs pandoc"]
fn pandoc_reads_our_escapes_and_eras() {
    let read = Value::from(through_pandoc(&with_finds(), "biblatex")).to_string();
    assert_has(
        &read,
        &[
            "50% of Board #3",
            "Longmans, Green & Co.",
            "?a=1&b=2",
            "[[-116]]",
            "[[840],[1140]]",
        ],
    );
}

#[test]
#[ignore = "needs bibutils and the corpus"]
fn ris2xml_reads_every_source() {
    let desk = with_dump();
    ok(&desk, "cite -o sources.ris");
    let mods = other(&desk, "ris2xml sources.ris");
    assert_eq!(mods.matches("<mods ID=").count(), SOURCES);
    assert_has(&mods, &["<title>A History of Chess</title>"]);
}

#[test]
#[ignore = "needs gdal-bin and the corpus"]
fn ogrinfo_reads_the_years_as_integers() {
    let desk = with_dump();
    ok(&desk, "export -o finds.geojson");
    let layer = other(&desk, "ogrinfo -ro -so -al finds.geojson");
    assert_has(
        &layer,
        &[
            "Feature Count: 1266",
            "start_year: Integer",
            "end_year: Integer",
        ],
    );
}

#[test]
#[ignore = "needs frictionless and the corpus"]
fn frictionless_accepts_the_package() {
    for (desk, rows) in [(with_dump(), 1266), (with_finds(), 3)] {
        ok(&desk, "export --format datapackage -o deposit");
        let report = other(
            &desk,
            "frictionless validate --json deposit/datapackage.json",
        );
        let report: Value = serde_json::from_str(&report).unwrap();
        assert_eq!(report["valid"], true);
        let tasks = report["tasks"].as_array().unwrap();
        assert!(
            tasks.iter().any(|task| task["stats"]["rows"] == rows),
            "{report}"
        );
    }
}
