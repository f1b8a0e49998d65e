//! `mechanisms`, `diff`, `fit` and `summary`.

use serde_json::{Value, json};

use crate::support::{Desk, corpus};

fn rows(value: Value) -> Vec<Value> {
    serde_json::from_value(value).unwrap()
}

fn has(list: &Value, item: &str) -> bool {
    list.as_array().unwrap().contains(&json!(item))
}

#[test]
fn a_record_matches_a_mechanism_only_if_its_own_claims_attest_it() {
    let desk = Desk::new();
    let all = rows(desk.json(&["mechanisms"]));
    assert!(all.len() >= 60, "{}", all.len());
    let bare = all.iter().find(|one| one["id"] == "bare-king").unwrap();
    assert!(has(&bare["records"], "DLP.Evidence.1983"));
    // Shatranj has the rule, but only by our assumption.
    assert!(has(&bare["rulesets"], "shatranj") && !has(&bare["records"], "DLP.Evidence.1138"));

    let ids =
        |args: &[&str]| Value::from_iter(rows(desk.json(args)).iter().map(|one| one["id"].clone()));
    assert_eq!(ids(&["list", "--mechanism", "bare king"]), bare["records"]);
    assert_eq!(
        ids(&["rules", "--mechanism", "bare-king"]),
        bare["rulesets"]
    );
    let found = ids(&["search", "\"bare king\"", "--limit", "99"]);
    assert!(
        rows(bare["records"].clone())
            .iter()
            .all(|id| has(&found, id.as_str().unwrap()))
    );
    assert!(
        desk.refused(&["list", "--mechanism", "bare-kng"])
            .contains("bare-king")
    );
    assert!(
        desk.run(&["mechanisms", "--to", "9000BCE"])
            .err
            .contains("nothing matched")
    );
}

#[test]
fn a_game_has_the_kind_of_its_rulesets() {
    let desk = Desk::new();
    let games = rows(desk.json(&["games", "--category", "chess"]));
    let is_chess = |name| games.iter().any(|game| game["name"] == name);
    assert!(is_chess("Shatranj") && is_chess("Chaturaji") && !is_chess("Pachisi"));
}

#[test]
fn two_rulesets_are_compared_by_role() {
    let desk = Desk::new();
    let all = rows(desk.json(&["diff", "1983", "shatranj", "--all"]));
    let setting = |name| all.iter().find(|one| one["setting"] == name).unwrap();
    assert_eq!(setting("pieces.horse.moves")["same"], true);
    let elephant = setting("pieces.elephant.moves");
    assert_eq!(
        [&elephant["same"], &elephant["a"]["basis"]],
        [&json!(false), &json!("attested")]
    );
    assert!(
        elephant["a"]["source"]
            .as_str()
            .unwrap()
            .contains("DLP.Evidence.1983")
    );
    assert_eq!(desk.json(&["diff", "shatranj", "shatranj"]), json!([]));
    assert!(
        !desk
            .ok(&["diff", "1983", "shatranj"])
            .contains("pieces.horse.moves")
    );
}

#[test]
fn a_thin_record_fits_many_games_and_the_nearest_comes_first() {
    let desk = Desk::new();
    let add = |place: &str, date: &str| {
        let sets = [
            "rules=2x6 board.".to_owned(),
            format!("areas={place}"),
            format!("date={date}"),
        ];
        desk.ok(&[
            "add", "--set", &sets[0], "--set", &sets[1], "--set", &sets[2],
        ]);
    };
    add("Ghana", "1927");
    let fits = rows(desk.json(&["fit", "Local.1"]));
    assert!(
        fits.len() > 20
            && fits
                .iter()
                .all(|fit| fit["rank"] == 1 && fit["holds"] == 1 && fit["fails"] == 0)
    );
    assert_eq!(
        [&fits[0]["ruleset"], &fits[0]["km"], &fits[0]["years"]],
        [&json!("oware"), &json!(0), &json!(0)]
    );
    assert!(fits.iter().all(|fit| fit["ruleset"] != "shatranj"));
    assert!(
        desk.ok(&["fit", "Local.1"])
            .contains("A fit is no attestation")
    );
}

#[test]
fn a_declared_departure_is_a_failure_of_fit() {
    let desk = Desk::new();
    let fits = rows(desk.json(&["fit", "1142", "--game", "Shatranj"]));
    assert_eq!(
        [&fits[0]["ruleset"], &fits[0]["readings"]["double-step"]],
        ["shatranj", "alfonso"]
    );
    let combinations = rows(desk.json(&["fit", "mathura-chaupad"]));
    assert!(combinations.len() > 2 && combinations.iter().all(|fit| fit["fails"] != 0));
    let score = |fit: &Value| fit["holds"].as_i64().unwrap() - fit["fails"].as_i64().unwrap();
    assert!(combinations.is_sorted_by_key(|fit| -score(fit)));
}

#[test]
fn a_summary_spreads_each_closed_date_over_its_centuries() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    let finds = "id,game,date,areas\na,Go,1350-1151 BCE,China\nb,Go,1250 BCE,Japan\nc,Go,after 1400 BCE,China\nd,Nim,,\n";
    desk.write("finds.csv", finds);
    desk.ok(&["import", "finds.csv"]);
    let centuries = rows(desk.json(&["summary", "--by", "century"]));
    let brief = |one: &Value| {
        json!([
            one["key"],
            one["records"],
            one["weight"],
            one["start_year"],
            one["end_year"]
        ])
    };
    assert_eq!(
        Vec::from_iter(centuries.iter().map(brief)),
        [
            json!(["14th century BCE", 1, 0.25, -1400, -1301]),
            json!(["13th century BCE", 2, 1.5, -1300, -1201]),
            json!(["12th century BCE", 1, 0.25, -1200, -1101]),
        ]
    );
    assert!(
        desk.run(&["summary", "--by", "century"])
            .err
            .contains("2 records left out for lack of a date with both ends")
    );
    assert_eq!(
        desk.json(&["summary", "--by", "game"]),
        json!([
            {"key": "Go", "records": 3, "earliest": {"id": "c", "year": -1400}, "latest": {"id": "a", "year": -1151}},
            {"key": "Nim", "records": 1, "earliest": null, "latest": null},
        ])
    );
    assert!(
        desk.ok(&["summary", "--by", "country", "--csv"])
            .contains("Japan,1,b,-1250,b,-1250")
    );
    assert!(
        desk.run(&["summary", "--by", "centry"])
            .err
            .contains("did you mean `century`")
    );
}

#[test]
#[ignore = "needs the corpus"]
fn overlap_and_weight_differ_on_the_dump() {
    let desk = Desk::new();
    desk.ok(&["import", &corpus("dlp/ludiiGames.sql")]);
    let centuries = rows(desk.json(&["summary", "--game", "20 Squares", "--by", "century"]));
    let thirteenth = centuries
        .iter()
        .find(|one| one["start_year"] == -1300)
        .unwrap();
    assert_eq!(thirteenth["records"], 38);
    assert_eq!(thirteenth["weight"].as_f64().unwrap().round(), 14.0);
}
