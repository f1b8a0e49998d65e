//! Different things stay different, and one thing stays one.

use serde_json::json;

use super::{column, empty, field, ids, stocked, tally};

const THEBES: &str = "id,game,date,areas,content\n\
    1,Senet,1400 BCE,Thebes,An ivory box with a drawer\n\
    2,Senet,1300 BCE,Thebes,A painted lid\n";
const CYPRUS: &str = "id,game,date,areas\n1,Mehen,2300 BCE,Cyprus\n2,Senet,900 BCE,Cyprus\n";

#[test]
fn a_colleagues_local_1_arrives_as_its_own_record_once_in_every_format() {
    for format in ["json", "csv", "geojson", "datapackage"] {
        let [ada, ben] = [empty(), empty()];
        ada.ok(&["add", "--set", "game=Senet", "--set", "rules=3x10 board."]);
        ben.ok(&["add", "--set", "game=Mehen"]);
        let file = ada.path("out");
        let file = file.to_str().unwrap();
        ada.ok(&["export", "--format", format, "-o", file]);
        assert_eq!(
            ben.json(&["import", file])["renamed"],
            json!([{"from": "Local.1", "to": "Local.2"}])
        );
        assert_eq!(tally(&ben.json(&["import", file])), [0, 0, 1], "{format}");
        assert_eq!(column(&ben.json(&["list"]), "game"), ["Mehen", "Senet"]);
        assert_eq!(field(&ben, "Local.1", "rules"), json!(null));

        ben.ok(&["export", "--format", format, "-o", file]);
        assert_eq!(tally(&ada.json(&["import", file])), [1, 0, 1], "{format}");
        assert_eq!(column(&ada.json(&["list"]), "game"), ["Senet", "Mehen"]);
    }
}

#[test]
fn a_local_1_from_an_export_without_uids_is_not_ours_either() {
    let desk = empty();
    desk.ok(&["add", "--set", "game=Mehen"]);
    desk.write(
        "old.json",
        r#"[{"id": "Local.1", "game": "Senet", "rules": "3x10 board."}]"#,
    );
    assert_eq!(tally(&desk.json(&["import", "old.json"])), [1, 0, 0]);
    assert_eq!(tally(&desk.json(&["import", "old.json"])), [0, 0, 1]);
    assert_eq!(field(&desk, "Local.1", "rules"), json!(null));
}

#[test]
fn one_id_for_two_things_in_one_import_is_refused_with_both_places() {
    let desk = empty();
    desk.write("a.csv", THEBES);
    desk.write("b.csv", CYPRUS);
    desk.write(
        "north.csv",
        "Accession number,game,Museum,description\n1901.7,Senet,North,A slab\n",
    );
    desk.write(
        "south.csv",
        "Accession number,game,Museum,description\n1901.7,Senet,South,Two dice\n",
    );
    for [first, second] in [["a.csv", "b.csv"], ["north.csv", "south.csv"]] {
        let error = desk.refused(&["import", first, second]);
        for part in [
            &format!("{first}, row 2"),
            &format!("{second}, row 2"),
            "--id-prefix",
        ] {
            assert!(error.contains(part), "{error}");
        }
    }
    assert_eq!(desk.ok(&["list", "--count"]), "0\n");
}

#[test]
fn a_later_file_of_other_objects_needs_a_prefix_or_leave_to_overwrite() {
    let desk = empty();
    desk.write("a.csv", THEBES);
    desk.write("b.csv", CYPRUS);
    desk.ok(&["import", "a.csv"]);
    let error = desk.refused(&["import", "b.csv"]);
    for part in ["2 faults", "a.csv, row 3", "--id-prefix", "--overwrite"] {
        assert!(error.contains(part), "{error}");
    }
    for expected in [[2, 0, 0], [0, 0, 2]] {
        assert_eq!(
            tally(&desk.json(&["import", "b.csv", "--id-prefix", "C."])),
            expected
        );
    }
    assert_eq!(ids(&desk, &["list"]), ["C.1", "1", "2", "C.2"]);

    desk.ok(&["import", "b.csv", "--overwrite"]);
    assert_eq!(
        [field(&desk, "1", "game"), field(&desk, "1", "content")],
        [json!("Mehen"), json!(null)]
    );
    assert!(desk.ok(&["history", "1"]).contains("An ivory box"));
    desk.refused(&["import", "a.csv"]);
}

#[test]
fn an_edited_copy_merges_under_its_own_name_or_another() {
    let desk = empty();
    desk.write("a.csv", THEBES);
    desk.ok(&["import", "a.csv"]);
    desk.write(
        "a-2.csv",
        THEBES.replace("1300 BCE,Thebes", "700 BCE,Abydos"),
    );
    assert_eq!(tally(&desk.json(&["import", "a-2.csv"])), [0, 1, 1]);
    desk.write(
        "a-2.csv",
        THEBES.replace(
            "Senet,1300 BCE,Thebes,A painted lid",
            "Go,1900,Japan,Stones",
        ),
    );
    let report = desk.json(&["import", "a-2.csv"]);
    assert_eq!(tally(&report), [0, 1, 1]);
    assert!(
        report["warnings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("taken as edited")
    );
}

#[test]
fn a_value_that_a_later_file_of_the_import_replaces_is_in_the_history() {
    let desk = empty();
    desk.write("a.csv", "id,game,compiler\n1,Senet,Quill\n");
    desk.write("b.csv", "id,game,compiler\n1,Senet,Reed\n");
    assert!(
        desk.run(&["import", "a.csv", "b.csv"])
            .err
            .contains("`Quill` from a.csv, row 2")
    );
    assert_eq!(
        desk.json(&["history", "1"])[0]["overruled"],
        json!([{"field": "compiler", "value": "Quill", "origin": "a.csv, row 2"}])
    );
}

#[test]
fn rows_that_share_a_museum_number_keep_their_records_in_any_order() {
    let desk = empty();
    let import = |rows: &[&str]| {
        desk.write(
            "m.csv",
            format!("Museum number,game,date,content\n{}\n", rows.join("\n")),
        );
        tally(&desk.json(&["import", "m.csv"]))
    };
    let (lid, box_) = ("7,Senet,1400 BCE,A painted lid", "7,Senet,,An ivory box");
    import(&[lid, box_]);
    let before = desk.json(&["list"]);
    assert_eq!(import(&[box_, lid]), [0, 0, 2]);
    assert_eq!(desk.json(&["list"]), before);

    assert_eq!(
        import(&[
            "7,Go,1900,Black stones",
            "7,Senet,,An ivory box now lost",
            lid
        ]),
        [1, 1, 1]
    );
    let second = before[1]["id"].as_str().unwrap();
    assert_eq!(
        [
            field(&desk, second, "content"),
            field(&desk, second, "date")
        ],
        [json!("An ivory box now lost"), json!(null)]
    );
    desk.ok(&["remove", second]);
    assert_eq!(import(&["7,Senet,,An ivory box now lost", lid]), [0, 0, 1]);
}

#[test]
fn a_link_belongs_to_the_citation_that_gave_it() {
    let desk = empty();
    let table = "id,game,source\n\
        1,Senet,Museum. Collection online. <https://example.org/1>\n\
        2,Senet,Museum. Collection online. <https://example.org/2>\n\
        3,Senet,Museum. Collection online.\n";
    desk.write("a.csv", table);
    desk.ok(&["import", "a.csv"]);
    assert_eq!(desk.json(&["import", "a.csv"])["change"], json!(null));
    let other = empty();
    other.write("a.json", desk.ok(&["export", "--json"]));
    other.ok(&["import", "a.json"]);
    for desk in [desk, other] {
        let links = ["1", "2", "3"].map(|id| field(&desk, id, "sources")[0]["url"].clone());
        assert_eq!(
            json!(links),
            json!(["https://example.org/1", "https://example.org/2", null])
        );
        assert_eq!(desk.json(&["sources"]).as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_source_and_a_game_go_with_the_last_import_that_needed_them() {
    let desk = empty();
    for id in ["1", "2"] {
        desk.write(
            "a.csv",
            format!("id,game,source\n{id},Go,\"Roe, A. 1901. Slabs. York: Elm.\"\n"),
        );
        desk.ok(&["import", "a.csv"]);
    }
    desk.ok(&["undo", "1"]);
    assert_eq!(column(&desk.json(&["sources"]), "key"), ["roe1901"]);
    desk.ok(&["undo", "2"]);
    assert_eq!(
        [desk.json(&["sources"]), desk.json(&["games"])],
        [json!([]), json!([])]
    );
    desk.ok(&["undo", "4"]);
    assert_eq!(field(&desk, "2", "sources")[0]["key"], "roe1901");
}

#[test]
fn other_possible_games_are_found_and_marked() {
    let desk = stocked();
    let error = desk.refused(&["edit", "F.11", "--set", "game=Senet; 20 Squares"]);
    assert!(error.contains("or_games=20 Squares"), "{error}");
    desk.write("two.csv", "id,game\nG,Senet; Go\n");
    assert!(
        desk.refused(&["import", "two.csv"])
            .contains("two.csv, row 2")
    );

    desk.ok(&["edit", "F.11", "--set", "or_games=lafo; Go"]);
    assert_eq!(field(&desk, "F.11", "or_games"), json!(["Lafo", "Go"]));
    assert_eq!(ids(&desk, &["list", "--game", "Lafo"]), ["F.9", "F.11"]);
    let run = desk.run(&["list", "--game", "Go"]);
    assert!(
        run.out.contains("Shatranj, or Lafo, or Go (uncertain)"),
        "{run:?}"
    );
    assert!(
        run.err.contains("1 record let in only by another possible"),
        "{run:?}"
    );
    assert!(desk.refused(&["remove", "game:Go"]).contains("1 record"));
}

#[test]
fn geojson_gives_its_ids_and_altitudes() {
    let desk = empty();
    desk.write(
        "a.geojson",
        r#"{"type": "FeatureCollection", "features": [{"type": "Feature", "id": "Dig.4",
            "geometry": {"type": "Point", "coordinates": [31.2, 29.8, 61.5]}, "properties": {"game": "Senet"}}]}"#,
    );
    desk.ok(&["import", "a.geojson"]);
    assert_eq!(field(&desk, "Dig.4", "points"), json!([[31.2, 29.8]]));
    assert_eq!(field(&desk, "Dig.4", "extra"), json!({"altitude": "61.5"}));
}

#[test]
fn another_catalogue_is_to_be_exported_first() {
    let desk = empty();
    desk.ok(&["--db", "other.db", "init", "--empty"]);
    assert!(
        desk.refused(&["import", "other.db"])
            .contains("--db FILE export")
    );
}
