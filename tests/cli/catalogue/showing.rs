//! `show`, `games`, `sources`, and how tables reach a terminal or a pipe.

use std::process::Stdio;

use serde_json::json;

use super::{column, import, stocked};
use crate::support::Desk;

#[test]
fn the_first_command_creates_the_catalogue_from_the_bundled_records() {
    let desk = Desk::new();
    let out = desk.ok(&["show", "1983"]);
    for part in [
        "DLP.Evidence.1983",
        "840–1140",
        "A History of Chess",
        "Cite as",
    ] {
        assert!(out.contains(part), "{part}: {out}");
    }
}

#[test]
fn show_has_the_record_and_where_it_came_from() {
    let desk = stocked();
    let out = desk.ok(&["show", "f.1"]);
    for part in [
        "2600–2500 BCE",
        "Egypt",
        "3x10 board.",
        "[amsel1920]",
        "finds.csv, row 2",
    ] {
        assert!(out.contains(part), "{part}: {out}");
    }
    assert!(
        desk.ok(&["show", "F.3"])
            .contains("Africa (inferred from the game)")
    );
    let record = desk.json(&["show", "F.1"]);
    assert_eq!(record["points"], json!([[31.22, 29.87]]));
    assert_eq!(record["regions"], json!(["Northern Africa", "Africa"]));
}

#[test]
fn an_unknown_id_gets_the_nearest() {
    let error = Desk::new().refused(&["show", "1938"]);
    assert!(error.contains("did you mean DLP.Evidence.1983,"), "{error}");
}

#[test]
fn games_and_sources_are_counted_under_the_filters() {
    let desk = stocked();
    let games = desk.json(&["games"]);
    assert_eq!(
        column(&games, "name"),
        ["Senet", "Lafo", "Shatranj", "Shatranj (Persian)"]
    );
    assert_eq!(games[0]["records"], 3);
    assert_eq!(
        column(&desk.json(&["games", "--from", "1900"]), "name"),
        ["Lafo"]
    );
    assert_eq!(desk.json(&["sources"])[0]["records"], 2);
    let sources = desk.json(&["sources", "--game", "Lafo"]);
    assert_eq!(
        (column(&sources, "key"), &sources[0]["records"]),
        (vec!["amsel1920".into()], &json!(1))
    );
    assert!(
        desk.ok(&["games", "Zatrikion"])
            .contains("Each side begins with four pawns.")
    );
}

#[test]
fn output_fits_the_terminal_and_carries_no_control_codes() {
    let desk = stocked();
    let content = format!("{}\\u001b[2J", "A long song. ".repeat(20));
    desk.write(
        "song.json",
        format!(r#"[{{"id": "G", "game": "Go", "content": "{content}"}}]"#),
    );
    desk.ok(&["import", "song.json"]);
    for args in [
        &["list"][..],
        &["sources"],
        &["games"],
        &["history"],
        &["search", "song"],
        &["show", "G"],
    ] {
        let out = desk
            .command(args)
            .env("COLUMNS", "50")
            .output()
            .unwrap()
            .stdout;
        let out = String::from_utf8(out).unwrap();
        assert!(
            out.lines().count() > 1 && out.lines().all(|line| line.chars().count() <= 50),
            "{out}"
        );
    }
    let mut coloured = desk.command(&["show", "G"]);
    let out = coloured
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap()
        .stdout;
    assert!(!String::from_utf8(out).unwrap().contains("\u{1b}[2J"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = stocked();
    import(&desk, "id,game\nG,Go\n");
    for args in [
        &["list"][..],
        &["list", "--json"],
        &["show", "G", "--json"],
        &["search", "go"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk
            .command(args)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}
