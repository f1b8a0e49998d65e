//! Imports that are large enough to be indexed while they are stored.

use super::files::INDEX;
use crate::support::Desk;

const ROWS: usize = 1_000;

/// A catalogue of one record, and over 4 MB of others in `large.csv`.
fn desk(last_row: &str) -> Desk {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk.write(
        "one.csv",
        "id,game,content,source\nOld,Mehen,A coiled board,\n",
    );
    desk.ok(&["import", "one.csv"]);
    let padding = "-".repeat(4_100);
    let row = |n: usize| {
        let source = "\"Quill, H. 1913. Slabs. Leeds: Pawn.\"";
        format!(
            "R{n},Senet,A {}board {padding} find,{source}\n",
            "broken ".repeat(n % 7)
        )
    };
    let rows: String = (0..ROWS).map(row).collect();
    desk.write(
        "large.csv",
        format!("id,game,content,source\n{rows}{last_row}"),
    );
    desk
}

fn index_files(desk: &Desk) -> Vec<std::path::PathBuf> {
    let entries = std::fs::read_dir(desk.path(INDEX)).unwrap();
    let mut files = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    files.sort();
    files
}

#[track_caller]
fn assert_found(desk: &Desk, counts: [usize; 3]) {
    let files = index_files(desk);
    let count = |query| {
        desk.ok(&["search", query, "--count"])
            .trim()
            .parse::<usize>()
            .unwrap()
    };
    assert_eq!(
        ["board", "game:senet source:quill", "coiled"].map(count),
        counts
    );
    assert_eq!(index_files(desk), files, "a search had to mend the index");
}

#[test]
fn every_record_is_indexed_once() {
    let desk = desk("");
    desk.ok(&["import", "large.csv"]);
    assert_found(&desk, [ROWS + 1, ROWS, 1]);
    // A filter has every match ranked, where a bare search keeps only the best.
    let best = ["search", "broken", "--limit", "9"];
    assert_eq!(
        desk.ok(&best),
        desk.ok(&[&best[..], &["--game", "Senet"]].concat())
    );
}

#[test]
fn a_record_that_changes_late_is_indexed_as_it_ends() {
    let desk = desk("Old,Mehen,A spiral board,\n");
    desk.ok(&["import", "large.csv", "--overwrite"]);
    assert_found(&desk, [ROWS + 1, ROWS, 0]);
}

#[test]
fn a_refused_import_leaves_nothing_in_the_index() {
    let desk = desk("R0,Senet,The same id again,\n");
    let before = index_files(&desk);
    desk.refused(&["import", "large.csv"]);
    assert_eq!(index_files(&desk), before);
    assert_found(&desk, [1, 0, 1]);
}
