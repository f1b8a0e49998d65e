//! Tables whose dates or places would be lost or wrong without a word.

use super::*;

#[track_caller]
fn assert_warned(table: &str, expected: &[&str]) {
    assert_remarks(&accepted(table).warnings, expected);
}

#[test]
fn headings_are_known_in_five_languages() {
    for header in [
        "game;creation_date;place",
        "Spiel;Entstehungszeit;Fundort",
        "Jeu;Date de création;Lieu de découverte",
        "Gioco;Data;Luogo di ritrovamento",
        "Juego;Fecha;País",
    ] {
        let heard = accepted(format!("{header}\nTab;1283;Toledo\n"));
        assert_eq!(
            [heard.years(), heard.column("areas")],
            [["1283"], ["Toledo"]],
            "{header}"
        );
    }
    assert_eq!(
        accepted("game,datebegin,dateend\nA,1400,1450\n").years(),
        ["1400–1450"]
    );
    assert_eq!(accepted("game,data\nA,1400\n").years(), ["-"]);
    let untitled = hear_with(
        "Titre;Date de création;Collection\nJeu de l'oie;vers 1750;A\n",
        &["set game=Goose"],
    );
    assert_eq!(untitled.years(), ["c. 1750"]);
}

#[test]
fn a_column_that_was_not_understood_is_named_with_the_mend() {
    assert_warned(
        "game,Acq date,Count,Epoka,Kraj\nA,1920,3,1400-1450,Egypt\n",
        &["--map 'Epoka=date'", "--map 'Kraj=areas'"],
    );
    assert_warned(
        r#"[{"game": "A", "site": "Ur", "made_date": "once"}]"#,
        &["--map 'made_date=date'"],
    );
    assert_warned(
        "game,Colour\nA,red\n",
        &["no column gave a date or a place"],
    );
    assert_warned("game,date,Colour\nA,1400,red\n", &[]);
}

#[test]
fn half_a_pair_of_columns_is_warned_of_once() {
    assert_warned(
        "game,Oldest,end_year\nA,1400,1450\nB,1500,1550\n",
        &[
            "`end_year` is half of a pair, so its dates have no start: use --map 'Oldest=start_year'",
        ],
    );
    assert_warned(
        "game,date,lat,east\nA,1400,30,31\nB,1400,32,33\n",
        &["`lat` is half of a pair, so it gives no points: use --map 'east=longitude'"],
    );
}

#[test]
fn a_minus_beside_ranges_may_be_a_dash() {
    assert_warned(
        "game,date\nA,-1950\nB,1890-1931\nC,-1960\n",
        &[
            "row 2: the date `-1950`",
            "row 4: the date `-1960`",
            "a minus sign is read as BCE",
        ],
    );
}

#[test]
fn numbers_that_disagree_with_the_wording_are_told_of() {
    assert_warned(
        "game,date,from,to\nA,19th century,1800,1899\nB,1148 or before,1100,1148\nC,c. 1500,1475,1525\n\
         D,after 1148,1100,1148\nE,1400-1450,1400,1550\nF,Tang dynasty,1400,1500\n",
        &[
            "row 5",
            "it is read as 1400–1450, and they say 1400–1550",
            "outside the period",
        ],
    );
    assert_warned(
        "game,date,year\nA,1400-1450,1420\nB,1400 BC,1400\n",
        &["row 3, column \"year\""],
    );
}

#[test]
fn a_period_stands_in_for_a_missing_date() {
    let table = "game,date,Culture,Dynasty\nA,,New Kingdom,Dynasty 19\nB,1500 BC,New Kingdom,\nC,,Iron Age,\n";
    let heard = accepted(table);
    assert_eq!(heard.years(), ["c. 1295–1186 BCE", "1500 BCE", "-"]);
    assert_remarks(
        &heard.warnings,
        &["row 4: the date is empty", "row 2: the years are inferred"],
    );
    let unread = hear_with(table, &["map Culture=extra", "map Dynasty=extra"]);
    assert_eq!(heard.column("id"), unread.column("id"));
}

#[test]
fn a_point_that_cannot_be_right_is_warned_of() {
    let heard = accepted(
        "game,latitude,longitude,country\nA,0,0,Italy\nB,12.49,41.9,Italy\nC,41.9,12.49,Italy\n",
    );
    assert_eq!(
        heard.column("location"),
        ["-", "12.49, 41.9", "41.9, 12.49"]
    );
    assert_remarks(
        &heard.warnings,
        &["look swapped", "row 2: latitude 0, longitude 0"],
    );
}

#[test]
fn a_polygon_with_a_name_is_an_area() {
    let feature = |properties: &str, ring: &str| {
        format!(
            r#"{{"type": "Feature", "properties": {properties}, "geometry": {{"type": "Polygon", "coordinates": [{ring}]}}}}"#
        )
    };
    let ring = "[[31,25,0],[33,25,0],[33,27,0],[31,25,0]]";
    let [Item::Area(area)] = &accepted(feature(r#"{"NAME": "Thebaid"}"#, ring)).others[..] else {
        panic!()
    };
    assert_eq!(
        (area.name.as_str(), &area.within[..]),
        ("Thebaid", &["EG".to_owned()][..])
    );
    assert_remarks(&hear(feature("null", ring)).faults, &["no `name`"]);
    let projected = feature(r#"{"name": "A"}"#, "[[5e5,4e6],[6e5,4e6],[6e5,5e6]]");
    assert_remarks(&hear(projected).faults, &["reproject"]);
    assert_eq!(
        accepted(feature(r#"{"game": "Go"}"#, ring)).records.len(),
        1
    );
}
