//! Files of evidence, from the command line to the catalogue and back.

mod corpus;
mod gazetteer;

use serde_json::{Value, json};

use crate::support::Desk;

const FINDS: &str = "\
id;game;date;latitude;longitude;place;content;Material
Cyprus;Senet;c. 2000 BC;34,71;32,86;;=1+1;limestone
Thebes;Senet;1550-1295 BC;;;Thebes (Upper Egypt);<script>;ebony
Lost;Senet;sometime;;;;A board;
Taveuni;Konane;19thC(early);-16,8;-179,95;;A mat;
Taxila;Pebbles;100 BC - AD 50;;;Gandhara;A slab;
";

fn desk_with_finds() -> Desk {
    let desk = Desk::new();
    desk.write("finds.csv", FINDS);
    desk.write(
        "games.toml",
        "format = 1\n[[game]]\nname = \"Senet\"\nregions = [\"Northern Africa\"]\n",
    );
    desk.ok(&["init", "--empty"]);
    desk.ok(&["import", "finds.csv", "games.toml"]);
    desk
}

fn ids(desk: &Desk, args: &[&str]) -> Vec<String> {
    let records = desk.json(args);
    let id = |record: &Value| record["id"].as_str().unwrap().to_owned();
    records.as_array().unwrap().iter().map(id).collect()
}

#[test]
fn a_region_is_the_records_own_before_it_is_its_games() {
    let desk = desk_with_finds();
    assert_eq!(
        ids(&desk, &["list", "--region", "Africa"]),
        ["Thebes", "Lost"]
    );
    assert_eq!(ids(&desk, &["list", "--region", "cyprus"]), ["Cyprus"]);
    assert_eq!(ids(&desk, &["list", "--region", "Thebes"]), ["Thebes"]);
    assert_eq!(
        ids(&desk, &["list", "--near", "-16.8,179.9,20"]),
        ["Taveuni"]
    );
    assert_eq!(desk.json(&["show", "Lost"])["regions_inferred"], true);
}

#[test]
fn an_imported_area_places_records_that_are_already_there() {
    let desk = desk_with_finds();
    assert!(ids(&desk, &["list", "--region", "South Asia"]).is_empty());
    desk.write(
        "areas.toml",
        "format = 1\n[[area]]\nname = \"Gandhāra\"\nwithin = [\"Pakistan\"]\n",
    );
    desk.ok(&["import", "areas.toml"]);
    assert_eq!(ids(&desk, &["list", "--region", "South Asia"]), ["Taxila"]);
}

#[test]
fn filters_take_dates_as_files_write_them() {
    let desk = desk_with_finds();
    assert_eq!(
        ids(&desk, &["list", "--to", "1500BCE"]),
        ["Cyprus", "Thebes"]
    );
    assert_eq!(
        ids(
            &desk,
            &[
                "list",
                "--from",
                "1st century",
                "--to",
                "early 19th century"
            ]
        ),
        ["Taxila", "Taveuni"]
    );
    assert_eq!(desk.run(&["list", "--from", "sometime"]).code, Some(2));
    let date = json!({"text": "c. 2000 BC", "edtf": "-1999~", "start_year": -2000, "end_year": -2000, "approximate": true});
    assert_eq!(desk.json(&["show", "Cyprus"])["date"], date);
}

#[test]
fn a_column_that_maps_to_nothing_is_searchable() {
    assert_eq!(ids(&desk_with_finds(), &["search", "ebony"]), ["Thebes"]);
}

#[test]
fn our_exports_come_back_through_standard_input_as_no_change() {
    let desk = desk_with_finds();
    for format in ["csv", "json", "geojson"] {
        let export = desk.ok(&["export", "--format", format]);
        let run = desk.run_with_input(&["import", "-", "--json"], export);
        let report: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(report["unchanged"], 5, "{format}: {report}");
    }
}

#[test]
fn what_show_and_search_print_comes_back_as_no_change() {
    let desk = desk_with_finds();
    for args in [["show", "Thebes", "--json"], ["search", "ebony", "--json"]] {
        desk.write("again.json", desk.ok(&args));
        assert_eq!(
            desk.json(&["import", "again.json"])["unchanged"],
            1,
            "{args:?}"
        );
    }
}

#[test]
fn a_zipped_data_package_is_read_as_a_package() {
    let desk = desk_with_finds();
    desk.ok(&["export", "--format", "datapackage", "-o", "deposit"]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("deposit.zip")).unwrap());
    let mut paths = vec![desk.path("deposit")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(desk.path("")).unwrap().to_str().unwrap();
            zip.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            std::io::copy(&mut std::fs::File::open(&path).unwrap(), &mut zip).unwrap();
        }
    }
    zip.finish().unwrap();
    desk.ok(&["--db", "copy.db", "init", "--empty"]);
    desk.ok(&["--db", "copy.db", "import", "deposit.zip"]);
    assert_eq!(
        desk.json(&["--db", "copy.db", "list"]),
        desk.json(&["list"])
    );
}

#[test]
fn the_manuals_evidence_file_imports() {
    let manual = include_str!("../../../docs/import.md");
    let (_, example) = manual.split_once("```toml\n").unwrap();
    let desk = Desk::new();
    desk.write("finds.toml", example.split_once("```").unwrap().0);
    desk.ok(&["import", "finds.toml"]);
    assert_eq!(
        desk.json(&["show", "Dig.17"])["countries"],
        json!(["PK", "AF"])
    );
}
