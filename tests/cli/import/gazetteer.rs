//! Historical regions and named periods, bundled and a user's own.

use super::*;

const FINDS: &str = "\
id,game,date,latitude,longitude,place
point,Go,Dynasty 18,32.54,44.42,
site,Go,Edo period,,,Nineveh (Iraq)
vague,Go,1400,,,Iraq
named,Go,1400,,,Mesopotamia
desert,Go,1400,31.5,42.2,Iraq
Surat,Go,1400,21.17,72.83,
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk.write("finds.csv", FINDS);
    desk.ok(&["import", "finds.csv"]);
    desk
}

fn notes(desk: &Desk, region: &str) -> String {
    desk.run(&["list", "--region", region]).err
}

#[test]
fn a_region_finds_what_lies_in_its_outline_and_names_what_it_cannot_test() {
    let desk = desk();
    assert_eq!(
        ids(&desk, &["list", "--region", "Mesopotamia"]),
        ["point", "named", "site"]
    );
    let told = notes(&desk, "Mesopotamia");
    assert!(
        told.contains("2 records placed by an area's outline (approximate)"),
        "{told}"
    );
    assert!(
        told.contains("1 record could not be tested (vague)"),
        "{told}"
    );
    let told = notes(&desk, "Gujarat");
    assert!(
        told.contains("(Surat), as `Gujarat` has no outline"),
        "{told}"
    );
}

#[test]
fn a_users_outline_is_kept_with_its_holes_and_can_be_undone() {
    let desk = desk();
    let rings =
        "[[[40,30],[46,30],[46,34],[40,34],[40,30]], [[44,32],[45,32],[45,33],[44,33],[44,32]]]";
    let feature = format!(
        r#"{{"type": "Feature", "properties": {{"name": "Steppe"}}, "geometry": {{"type": "Polygon", "coordinates": {rings}}}}}"#
    );
    desk.write(
        "steppe.geojson",
        format!(r#"{{"type": "FeatureCollection", "features": [{feature}]}}"#),
    );
    let change = desk.json(&["import", "steppe.geojson"])["change"].to_string();
    assert_eq!(ids(&desk, &["list", "--region", "Steppe"]), ["desert"]);
    desk.ok(&["undo", &change]);
    assert!(ids(&desk, &["list", "--region", "Steppe"]).is_empty());
}

#[test]
fn a_users_period_dates_old_and_new_records_and_goes_with_a_package() {
    let desk = desk();
    let start = |id| desk.json(&["show", id])["date"]["start_year"].clone();
    assert_eq!(desk.json(&["show", "point"])["date"]["inferred"], true);
    assert!(start("site").is_null());
    desk.write(
        "periods.toml",
        "format = 2\n[[period]]\nname = \"Edo period\"\ndate = \"1603-1868\"\n",
    );
    desk.ok(&["import", "periods.toml"]);
    assert_eq!(start("site"), 1603);
    assert!(
        desk.ok(&["show", "site"])
            .contains("inferred from the name Edo period")
    );
    assert_eq!(desk.json(&["import", "finds.csv"])["changed"], 0);
    desk.ok(&["edit", "vague", "--set", "date=late Edo"]);
    assert_eq!(start("vague"), 1780);

    desk.ok(&["export", "--format", "datapackage", "-o", "package"]);
    let report = desk.json(&["--db", "other.db", "import", "package"]);
    assert_eq!(report["periods"]["added"], 1);
    let shown = desk.json(&["--db", "other.db", "show", "site"]);
    assert_eq!(shown["date"], desk.json(&["show", "site"])["date"]);
}
