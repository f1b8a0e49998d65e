//! `plot`.

use crate::support::Desk;

const FINDS: &str = "\
id,game,date,location,areas
a,Senet,1350-1151 BCE,\"30, 31\",
b,Senet,1250 BCE,\"30, 31\",
c,<Mehen> & co,after 2500 BCE,\"26, 32\",
d,Senet,,,Cyprus
e,,100 CE,,
";

fn with_finds() -> Desk {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk.write("finds.csv", FINDS);
    desk.ok(&["import", "finds.csv"]);
    desk
}

/// The words of a figure, with its lines joined.
fn words(figure: &str) -> String {
    let texts = figure.split("<text").skip(1);
    texts
        .filter_map(|text| text.split_once('>')?.1.split('<').next())
        .collect()
}

#[track_caller]
fn assert_says(figure: &str, all: &[&str]) {
    for said in all {
        assert!(words(figure).contains(said), "{said}: {}", words(figure));
    }
}

#[test]
fn a_map_has_a_legend_a_scale_and_a_caption_that_counts_what_is_left_out() {
    let desk = with_finds();
    desk.ok(&["plot", "map", "--by", "game", "-o", "map.svg"]);
    let figure = desk.read("map.svg");
    assert!(
        figure.contains("width=\"85mm\"") && !figure.contains("href") && !figure.contains("NaN")
    );
    assert_says(
        &figure,
        &[
            "Senet (3)",
            "&lt;Mehen&gt; &amp; co (1)",
            "km east to west at 31°N",
            "All records, by game. 4 records shown. 1 record placed only at the rough middle",
            "1 record left out for lack of a place",
            "Natural Earth",
        ],
    );
    // The two at one spot are one circle, the area is an open one, and the other game is no circle.
    let signs = figure
        .split("class=\"signs\"")
        .nth(1)
        .unwrap()
        .split("</g>")
        .next()
        .unwrap();
    assert_eq!(
        [
            signs.matches("<circle").count(),
            signs.matches("<polygon").count()
        ],
        [3, 1]
    );
}

#[test]
fn the_scale_bar_measures_the_map() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    // Ten degrees of the 60th parallel are 556 km.
    desk.write("two.csv", "game,location\nA,\"60, 10\"\nB,\"60, 20\"\n");
    desk.ok(&["import", "two.csv"]);
    let figure = desk.ok(&["plot", "map"]);
    let number = |text: &str| {
        text.split(['"', 'v', ' '])
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    let across = Vec::from_iter(figure.split("<circle cx=\"").skip(1).take(2).map(number));
    let bar = figure.split("6v4h").nth(1).unwrap();
    let km = number(bar.split("y=\"12\">").nth(1).unwrap());
    assert!(((across[0] - across[1]).abs() / number(bar) * km - 556.0).abs() < 3.0);
}

#[test]
fn a_timeline_names_its_query_and_its_groups() {
    let desk = with_finds();
    let figure = desk.ok(&["plot", "timeline", "--by", "game", "--width", "140"]);
    assert!(figure.contains("width=\"140mm\""));
    assert_says(
        &figure,
        &[
            "Senet (2)",
            "No game (1)",
            "1 record with an open end",
            "1 record left out for lack of a date",
        ],
    );
    let figure = desk.ok(&[
        "plot", "timeline", "--game", "Senet", "--region", "Egypt", "--by", "century",
    ]);
    assert_says(
        &figure,
        &[
            "Records of Senet, from Egypt, by century.",
            "1300–1201 BCE (2)",
        ],
    );
}

#[test]
fn nothing_to_draw_and_a_wrong_key_are_told() {
    let desk = with_finds();
    let none = desk.run(&[
        "plot", "map", "--from", "50CE", "--to", "150CE", "--within", "-o", "none.svg",
    ]);
    assert!(none.code == Some(0) && none.err.contains("nothing matched that has a place"));
    assert!(!desk.path("none.svg").exists());
    assert!(
        desk.run(&["plot", "map", "--by", "gmae"])
            .err
            .contains("`game`")
    );
    assert_eq!(desk.run(&["plot", "map", "-o", "map.png"]).code, Some(2));
}

#[test]
fn a_table_has_the_games_categories_and_periods_which_are_no_fields_of_the_record() {
    let desk = with_finds();
    desk.write("game.toml", "format = 1\n[[game]]\nname = \"Ladder\"\ncategories = [\"Race\", \"Dice\"]\nperiods = [\"Ancient\"]\n");
    desk.ok(&["import", "game.toml"]);
    desk.ok(&["edit", "e", "--set", "game=Ladder"]);
    desk.ok(&["export", "--game", "Ladder", "-o", "ladder.csv"]);
    let table = desk.read("ladder.csv");
    assert!(
        table.contains(",game_categories,game_periods,") && table.contains(",Race; Dice,Ancient,"),
        "{table}"
    );
    desk.ok(&["import", "ladder.csv"]);
    assert!(!desk.ok(&["show", "e", "--json"]).contains("game_periods"));
}
