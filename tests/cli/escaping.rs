//! Text from a file stays text, whichever command prints it.

use crate::support::Desk;

const CODES: &str = "\u{1b}]0;title\u{7}\u{1b}[2J\u{9b}2J";

#[track_caller]
fn assert_inert(desk: &Desk, line: &str) {
    let run = desk.run_with_input(&Vec::from_iter(line.split(' ')), "quit\n");
    assert_eq!(run.code, Some(0), "{line}: {}", run.err);
    let printed = format!("{}{}", run.out, run.err).replace("\r\n", "\n");
    assert!(
        printed.contains("2J"),
        "{line} does not print the text:\n{printed}"
    );
    let is_code = |c: char| c.is_control() && c != '\n' && c != '\t';
    assert!(!printed.contains(is_code), "{line}: {printed:?}");
}

/// A copy of a bundled ruleset, with a caveat that is no mere text.
pub fn write_ruleset(desk: &Desk) {
    let caveat = "caveat = \"Guess,=1+1 \\u0001\\u009b2J\"\n";
    let bundled = desk.ok(&["rules", "shatranj", "--toml"]);
    let own = bundled.replacen("id = \"shatranj\"\n", &format!("id = \"own\"\n{caveat}"), 1);
    desk.write("own.toml", own);
}

#[test]
fn a_records_control_codes_reach_no_terminal_and_no_file_loses_them() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    let source = format!("\"Quill, H. 1913. Old {CODES} Boards. Leeds: Pawn.\"");
    desk.write(
        "finds.csv",
        format!("id,game,content,source\nA,Senet,A {CODES} slab,{source}\n"),
    );
    desk.ok(&["import", "finds.csv"]);
    for line in [
        "show A",
        "show A --json",
        "list --json",
        "sources",
        "cite",
        "cite --format ris",
        "cite --format csl-json",
        "export --format csv",
        "export --format geojson",
    ] {
        assert_inert(&desk, line);
    }
    let content = format!("A {CODES} slab");
    assert_eq!(desk.json(&["show", "A"])["content"], content.as_str());
    desk.ok(&["export", "-o", "out.csv"]);
    let table = desk.read("out.csv");
    assert!(table.contains(&content), "{table}");
}

#[test]
fn a_rulesets_caveat_is_no_code_and_no_formula() {
    let desk = Desk::new();
    write_ruleset(&desk);
    let simulate = "simulate own.toml --games 2 --csv";
    for line in [
        "board own.toml",
        "board own.toml --svg",
        "play own.toml",
        "rules own.toml",
        simulate,
    ] {
        assert_inert(&desk, line);
    }
    assert!(
        desk.ok(&Vec::from_iter(simulate.split(' ')))
            .contains("Guess,'=1+1")
    );
}
