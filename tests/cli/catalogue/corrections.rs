//! `add`, `edit`, `remove`, `history`, `undo` and `lint`.

use serde_json::{Value, json};

use super::{FINDS, column, field, ids, import, stocked, tally};
use crate::support::Desk;

#[test]
fn an_added_text_is_searchable_under_an_id_that_is_never_reused() {
    let desk = stocked();
    desk.write("notes.txt", "The hare runs widdershins.\n");
    let add = [
        "add",
        "--set",
        "game=Hare",
        "--content-file",
        "notes.txt",
        "--set",
        "source=amsel1920",
    ];
    assert_eq!(desk.json(&add)["id"], "Local.1");
    assert_eq!(
        ids(&desk, &["search", "widdershins source:painted"]),
        ["Local.1"]
    );
    desk.ok(&["remove", "Local.1"]);
    assert_eq!(desk.json(&add)["id"], "Local.2");
    assert!(
        desk.refused(&["add", "--set", "id=F.1"])
            .contains("exists already")
    );
}

#[test]
fn an_edit_sets_clears_and_appends() {
    let desk = stocked();
    desk.ok(&[
        "edit",
        "F.1",
        "--set",
        "rules=",
        "--set",
        "ages=Adult",
        "--set",
        "ages=Child",
    ]);
    desk.ok(&["edit", "F.1", "--append", "source=brandt1975"]);
    let record = desk.json(&["show", "F.1"]);
    assert_eq!(
        (&record["rules"], &record["ages"]),
        (&json!(null), &json!(["Adult", "Child"]))
    );
    assert_eq!(
        column(&record["sources"], "key"),
        ["amsel1920", "brandt1975"]
    );
    assert_eq!(
        desk.json(&["edit", "F.1", "--set", "game=senet"])["change"],
        json!(null)
    );
    assert!(
        desk.run(&["edit", "F.1", "--set", "date=sometime"])
            .err
            .contains("warning")
    );
}

#[test]
fn a_bad_edit_changes_nothing() {
    let desk = stocked();
    let before = desk.ok(&["list", "--json"]);
    desk.refused(&["edit", "F.1", "--set", "game=Go", "--set", "confidence=101"]);
    desk.refused(&["edit", "F.1", "--set", "id=G.1"]);
    desk.refused(&["edit", "F.1", "--content-file", "absent.txt"]);
    desk.refused(&["remove", "F.1", "F.404"]);
    for wrong in [&["--set", "colour=red"][..], &["--append", "game=Go"], &[]] {
        assert_eq!(desk.run(&[&["edit", "F.1"], wrong].concat()).code, Some(2));
    }
    assert_eq!(desk.ok(&["list", "--json"]), before);
}

#[test]
fn a_correction_survives_imports_until_it_is_undone() {
    let desk = stocked();
    desk.ok(&["edit", "F.2", "--set", "confidence=30", "--set", "rules="]);
    let newer = FINDS.replace("Pecked", "Cut");
    let report = import(&desk, &newer);
    assert_eq!(
        column(&report["corrections_kept"], "field"),
        ["rules", "confidence"]
    );
    assert_eq!(field(&desk, "F.2", "content"), "Cut into limestone.");
    assert_eq!(field(&desk, "F.2", "confidence"), 30);
    assert_eq!(field(&desk, "F.2", "rules"), json!(null));

    desk.ok(&["undo", "2"]);
    assert_eq!(field(&desk, "F.2", "rules"), "3x10 board.");
    assert_eq!(field(&desk, "F.2", "content"), "Cut into limestone.");
    assert_eq!(tally(&import(&desk, "id,confidence\nF.2,70\n")), [0, 1, 0]);
}

#[test]
fn an_import_only_fills_the_gaps_of_an_added_record() {
    let desk = stocked();
    desk.ok(&["add", "--set", "id=G", "--set", "game=Mehen"]);
    import(&desk, "id,game,confidence\nG,Senet,5\n");
    assert_eq!(
        [field(&desk, "G", "game"), field(&desk, "G", "confidence")],
        [json!("Mehen"), json!(5)]
    );
}

#[test]
fn a_removed_record_stays_out_until_it_is_brought_back_whole() {
    let desk = stocked();
    let before = desk.json(&["show", "F.1"]);
    desk.ok(&["remove", "F.1"]);
    assert_eq!(import(&desk, FINDS)["left_removed"], json!(["F.1"]));
    assert!(desk.refused(&["show", "F.1"]).contains("ludarium undo 2"));
    assert!(desk.ok(&["history", "F.1"]).contains("- A painted board."));
    desk.ok(&["undo"]);
    assert_eq!(desk.json(&["show", "F.1"]), before);
}

#[test]
fn history_has_each_earlier_value_and_its_origin() {
    let desk = stocked();
    import(&desk, "id,confidence\nF.2,70\n");
    desk.ok(&[
        "edit",
        "F.2",
        "--set",
        "confidence=80",
        "--reason",
        "seen in person",
    ]);
    let history = desk.json(&["history", "F.2"]);
    assert_eq!(column(&history, "action"), ["import", "import", "edit"]);
    assert_eq!(
        [&history[0]["origin"], &history[1]["origin"]],
        ["finds.csv, row 3", "more.csv, row 2"]
    );
    assert_eq!(
        history[1]["fields"],
        json!([{"field": "confidence", "before": "60", "after": "70"}])
    );
    assert_eq!(history[2]["reason"], "seen in person");
    assert_eq!(
        column(&desk.json(&["history", "--change", "2"]), "name"),
        ["F.2"]
    );
}

#[test]
fn undo_walks_back_and_can_itself_be_undone() {
    let desk = stocked();
    let state = || ["list", "games", "sources"].map(|command| desk.json(&[command]));
    let first = state();
    import(
        &desk,
        "id,game,source,Shelf\nF.1,Mehen,\"Cole, D. 2001. Coils. York: Elm.\",4\nG,Go,,\n",
    );
    let second = state();
    desk.ok(&["edit", "G", "--set", "date=1900"]);
    desk.ok(&["undo"]);
    assert_eq!(state(), second);
    assert_eq!(
        desk.json(&["undo"]),
        json!({"undone": 2, "change": 5, "restored": 0, "changed": 1, "removed": 1})
    );
    assert_eq!(state(), first);
    desk.ok(&["undo", "5"]);
    assert_eq!(state(), second);
    desk.ok(&["undo"]);
    desk.ok(&["undo"]);
    assert_eq!(state(), [json!([]), json!([]), json!([])]);
    assert!(desk.refused(&["undo"]).contains("nothing to undo"));
    assert_eq!(tally(&import(&desk, FINDS)), [6, 0, 0]);
}

#[test]
fn undo_refuses_to_lose_a_later_change() {
    let desk = stocked();
    desk.ok(&["edit", "F.1", "--set", "confidence=1"]);
    desk.ok(&["edit", "F.1", "--set", "confidence=2"]);
    for change in ["1", "2"] {
        assert!(
            desk.refused(&["undo", change])
                .contains("by change 3; undo that first")
        );
    }
    assert!(desk.refused(&["undo", "4"]).contains("no change 4"));
    assert_eq!(desk.ok(&["list", "--count"]), "6\n");
}

#[test]
fn a_new_release_mends_its_own_data_and_nobody_elses() {
    let desk = Desk::new();
    let bundled = desk.json(&["show", "1983"]);
    import(&desk, "id,type\nDLP.Evidence.1983,Imported type\n");
    desk.ok(&["edit", "1983", "--set", "date=850"]);
    desk.ok(&["remove", "2016"]);
    let file = rusqlite::Connection::open(desk.path("data/ludarium/catalogue.db")).unwrap();
    let as_an_older_release_left_it =
        "UPDATE catalogue SET bundled = '0.0.1 old'; UPDATE record_details SET summary = 'Old.'";
    file.execute_batch(as_an_older_release_left_it).unwrap();

    assert!(desk.run(&["list"]).err.contains("history --change 5"));
    let record = desk.json(&["show", "1983"]);
    assert_eq!(record["summary"], bundled["summary"]);
    assert_eq!(
        [&record["type"], &record["date"]["text"]],
        ["Imported type", "850"]
    );
    assert_eq!(
        column(&desk.json(&["history", "1983"]), "action"),
        ["bundle", "import", "edit", "bundle"]
    );
    desk.refused(&["show", "2016"]);
}

#[test]
fn lint_names_each_kind_of_doubt() {
    let desk = stocked();
    let table = "id,game,date,areas,content,source\n\
        reversed,Go,0900-01-01 - 0800-12-31,,,amsel1920\n\
        day,Go,1905-03-06,,,\"Dunn, E. 1892. Old Games. London: Ash.\"\n\
        miscited,Go,,,See Amsel 1925: 14.,amsel1920\n\
        bare,Go,,,,\n\
        lost,Go,,Quillmark,,\"Amsel, R. 1921. Painted Board. Leiden: Reed Press.\"\n\
        vague,Go,,,,a letter from a friend\n";
    import(&desk, table);
    let findings = desk.json(&["lint", "--game", "Go"]);
    let told = |f: &Value| {
        format!(
            "{} {}",
            f["record"].as_str().unwrap_or("-"),
            f["kind"].as_str().unwrap()
        )
    };
    let expected = [
        "reversed reversed-date",
        "day suspect-date",
        "bare no-source",
        "lost unknown-area",
        "miscited unmatched-citation",
        "- unparsed-source",
        "- near-duplicate-source",
    ];
    assert_eq!(
        Vec::from_iter(findings.as_array().unwrap().iter().map(told)),
        expected
    );
    assert_eq!(desk.json(&["lint", "--game", "Lafo"]), json!([]));
}
