//! What `import` does with what is there already.

use serde_json::json;

use super::{FINDS, column, import, stocked, tally};
use crate::support::Desk;

#[test]
fn importing_twice_changes_nothing() {
    let desk = stocked();
    let report = import(&desk, FINDS);
    assert_eq!(tally(&report), [0, 0, 6]);
    assert_eq!(report["change"], json!(null));
    assert_eq!(desk.json(&["history"]).as_array().unwrap().len(), 1);
}

#[test]
fn a_reimport_shows_each_field_that_changes_and_blanks_none() {
    let desk = stocked();
    desk.write(
        "more.csv",
        "id,game,confidence,rules\nF.2,Senet,75,\nF.30,Go,5,\n",
    );
    let out = desk.ok(&["import", "more.csv"]);
    assert!(
        out.contains("F.2 changed\n  confidence\n    - 60\n    + 75\n"),
        "{out}"
    );
    assert!(
        out.contains("records: 1 added, 1 changed, 0 unchanged"),
        "{out}"
    );
    assert_eq!(desk.json(&["show", "F.2"])["rules"], "3x10 board.");
}

#[test]
fn a_long_report_is_cut_short_and_the_history_is_not() {
    let desk = stocked();
    let table = |confidence: u8| {
        let rows: String = (0..60)
            .map(|n| format!("G.{n},Go,{confidence}\n"))
            .collect();
        format!("id,game,confidence\n{rows}")
    };
    import(&desk, &table(1));
    desk.write("more.csv", table(2));
    let out = desk.ok(&["import", "more.csv"]);
    assert!(
        out.contains("and 10 more") && out.contains("60 changed"),
        "{out}"
    );
    assert_eq!(
        desk.ok(&["history", "--change", "3"])
            .matches("+ 2")
            .count(),
        60
    );
}

#[test]
fn another_layout_of_the_same_values_is_no_change() {
    let desk = stocked();
    let first = "id,game,date,location,ages,content,source\n\
        G,Senet,0840-01-01 - 1140-12-31,\"51°31'10\"\"N, 0°7'37\"\"W\",Adult; Child,\"One\ntwo\",\"Amsel, R. 1920. Painted Boards. Leiden: Reed Press. [at 3]\"\n";
    let second = "id,game,date,location,ages,content,source\n\
        G,SENET,840-1140,\"51.519444, -0.126944\",Child; Adult,One two,\"Amsel, R.  1920. Painted boards. Leiden, Reed Press\"\n";
    import(&desk, first);
    assert_eq!(tally(&import(&desk, second)), [0, 0, 1]);
    assert_eq!(
        column(&desk.json(&["sources"]), "key"),
        ["amsel1920", "brandt1975"]
    );
}

#[test]
fn another_day_is_a_change_and_another_spelling_of_the_era_is_not() {
    let desk = stocked();
    import(&desk, "id,date\nG,14 March 1892\nH,0500BCE - 0400BCE\n");
    let report = import(
        &desk,
        "id,date\nG,14 April 1892\nH,0500 B.C. to 0400 B.C.\n",
    );
    assert_eq!(column(&report["steps"], "name"), ["G"]);
}

#[test]
fn files_that_disagree_settle_on_the_last_and_stay_settled() {
    let desk = stocked();
    desk.write("a.csv", "id,game,confidence\nF.1,Senet,10\n");
    desk.write("b.csv", "id,game,confidence\nF.1,Senet,20\n");
    let report = desk.json(&["import", "a.csv", "b.csv"]);
    let change = json!([{"field": "confidence", "before": "100", "after": "20"}]);
    assert_eq!(report["steps"][0]["fields"], change);
    assert_eq!(tally(&desk.json(&["import", "a.csv", "b.csv"])), [0, 0, 1]);
}

#[test]
fn the_pages_of_two_areas_add_up() {
    let desk = stocked();
    for area in ["Egypt", "Sudan", "Egypt"] {
        let page = format!(
            "Evidence in {area}\n1 pieces of evidence found.\nId DLP.Evidence.9001\nType Artifact\nGame Senet\nConfidence 100\n"
        );
        desk.write("page.txt", page);
        desk.ok(&["import", "page.txt"]);
    }
    assert_eq!(
        desk.json(&["show", "9001"])["areas"],
        json!(["Egypt", "Sudan"])
    );
}

#[test]
fn a_page_that_is_cut_off_shortens_nothing() {
    let desk = stocked();
    let page = "All Evidence\n1 pieces of evidence found.\nId DLP.Evidence.9001\nGame Senet\n\
        Location Upper Egypt\nDate 1500-01-01BCE - 1400-12-31BCE\nContent A board of slate.\n\
        Confidence 100\nSource Roe, A. 1901. Slabs. London: Hill.\n";
    desk.write("page.txt", page);
    desk.ok(&["import", "page.txt"]);
    for lost in [
        "net\n",
        " Egypt",
        "BCE\n",
        " slate",
        "0\nSource",
        "bs. London",
    ] {
        desk.write("cut.txt", &page[..page.find(lost).unwrap()]);
        let report = desk.json(&["import", "cut.txt"]);
        assert_eq!(report["change"], json!(null), "{lost}: {report}");
    }
}

#[test]
fn a_saved_pages_footer_is_no_part_of_its_last_record() {
    let desk = stocked();
    desk.write(
        "page.html",
        "<html><h1>All Evidence</h1><p>Id DLP.Evidence.9001<p>Game Senet<p>Content A slab.\
         <footer>Write to us<br>Our address</footer></html>",
    );
    assert_eq!(desk.json(&["import", "page.html"])["warnings"], json!([]));
    assert_eq!(desk.json(&["show", "9001"])["content"], "A slab.");
}

#[test]
fn a_bad_row_refuses_every_file_unless_it_may_be_skipped() {
    let desk = stocked();
    desk.write("good.csv", "id,game\nG.1,Mehen\n");
    desk.write(
        "bad.csv",
        "id,game,latitude,longitude,confidence\nG.2,Go,95,0,\nG.3,Go,1,1,\nG.4,Go,,,high\n",
    );
    let error = desk.refused(&["import", "good.csv", "bad.csv"]);
    assert!(
        error.contains("bad.csv, row 2, column \"latitude\""),
        "{error}"
    );
    assert!(
        error.contains("bad.csv, row 4, column \"confidence\""),
        "{error}"
    );
    desk.refused(&["import", "good.csv", "absent.csv", "--skip-invalid"]);
    assert_eq!(desk.ok(&["list", "--count"]), "6\n");
    let report = desk.json(&["import", "good.csv", "bad.csv", "--skip-invalid"]);
    assert_eq!((tally(&report), &report["skipped"]), ([2, 0, 0], &json!(2)));
}

#[test]
fn a_dry_run_explains_and_leaves_no_trace() {
    let desk = Desk::new();
    desk.write("finds.csv", FINDS);
    let out = desk.ok(&["--db", "new.db", "import", "finds.csv", "--dry-run"]);
    for line in [
        "\"source\" → sources",
        "9th century → 801–900",
        "→ Cyprus",
        "6 added",
    ] {
        assert!(out.contains(line), "{line}: {out}");
    }
    assert!(!desk.path("new.db").exists());
    desk.ok(&["init", "--empty"]);
    assert_eq!(
        tally(&desk.json(&["import", "finds.csv", "--dry-run"])),
        [6, 0, 0]
    );
    assert_eq!(desk.ok(&["list", "--count"]), "0\n");
}

#[test]
fn a_key_stays_with_its_source() {
    let desk = stocked();
    import(
        &desk,
        "id,source\nG,\"Amsel, A. 1920. Abacus and Board. Bern: Alder.\"\n",
    );
    let key = |id| desk.json(&["show", id])["sources"][0]["key"].clone();
    assert_eq!([key("F.1"), key("G")], ["amsel1920", "amsel1920-2"]);
}

#[test]
fn a_bibliography_enriches_a_source_whichever_comes_first() {
    let entry = "@book{x, author = {Amsel, Ruth}, title = {Painted Boards}, year = 1920}";
    for order in [["finds.csv", "own.bib"], ["own.bib", "finds.csv"]] {
        let desk = Desk::new();
        desk.write("finds.csv", FINDS);
        desk.write("own.bib", entry);
        desk.ok(&["init", "--empty"]);
        let changes = [order, order]
            .concat()
            .into_iter()
            .map(|file| desk.json(&["import", file])["change"].clone());
        assert_eq!(
            changes.collect::<Vec<_>>(),
            [json!(1), json!(2), json!(null), json!(null)]
        );
        let cited = &desk.json(&["show", "F.1"])["sources"][0];
        assert_eq!(
            cited["text"],
            "Amsel, R. 1920. Painted Boards. Leiden: Reed Press."
        );
        assert_eq!(cited["work"]["authors"][0]["given"], "Ruth");
        assert_eq!(cited["pages"], "14");
        assert_eq!(desk.json(&["sources"]).as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_long_report_only_counts_its_changes_to_what_was_bundled() {
    let desk = Desk::new();
    desk.write("one.csv", "id,game\nMine,Go\n");
    desk.ok(&["import", "one.csv"]);
    let all = desk.json(&["list"]);
    let all = all.as_array().unwrap();
    let row = |record: &serde_json::Value| format!("{},{},7\n", record["id"], record["game"]);
    let rows = String::from_iter(
        all.iter()
            .filter(|record| record["game"].is_string())
            .map(row),
    );
    desk.write("all.csv", format!("id,game,shelf\n{rows}"));
    let report = desk.ok(&["import", "all.csv"]);
    let count = format!("{} changes to the bundled", rows.lines().count() - 1);
    assert!(
        report.starts_with("Mine changed") && report.contains(&count),
        "{report}"
    );
    assert!(
        report.lines().count() < 10 && report.contains("history --change 3"),
        "{report}"
    );
    assert!(
        desk.ok(&["history", "--change", "3"])
            .contains("DLP.Evidence.1983")
    );
}
