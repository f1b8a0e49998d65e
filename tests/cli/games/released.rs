//! What the first release wrote still loads, to the same results.

use serde_json::Value;

use crate::support::Desk;

const RESULTS: &str = include_str!("../../fixtures/format-1/results.tsv");

fn fixture(name: &str) -> String {
    format!(
        "{}/tests/fixtures/format-1/{name}",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn results() -> Vec<[&'static str; 6]> {
    let rows = RESULTS.lines().skip(1);
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('\t')).try_into().unwrap()));
    assert_eq!(rows.len(), 20);
    rows
}

fn ending(replayed: &Value) -> [&str; 2] {
    let result = &replayed["result"];
    [
        result["winner"].as_str().unwrap_or("draw"),
        result["reason"].as_str().unwrap(),
    ]
}

#[test]
fn a_copy_of_each_ruleset_counts_and_plays_as_it_did() {
    let desk = Desk::new();
    for [id, depth, count, winner, reason, position] in results() {
        let (copy, game) = (
            fixture(&format!("rulesets/{id}.toml")),
            fixture(&format!("games/{id}.game")),
        );
        assert_eq!(desk.ok(&["perft", &copy, depth]).trim(), count, "{id}");
        let replayed = desk.json(&["replay", &game, "--ruleset", &copy]);
        assert_eq!(ending(&replayed), [winner, reason], "{id}");
        assert_eq!(replayed["position"], position, "{id}");
        let hash = format!("hash: {}", replayed["hash"].as_str().unwrap());
        assert!(
            std::fs::read_to_string(game).unwrap().contains(&hash),
            "{id}"
        );
    }
}

#[test]
fn each_saved_game_comes_to_the_same_end_under_todays_ruleset() {
    let desk = Desk::new();
    for [id, _, _, winner, reason, _] in results() {
        let replayed = desk.json(&["replay", &fixture(&format!("games/{id}.game"))]);
        assert_eq!(ending(&replayed), [winner, reason], "{id}");
    }
}

#[test]
fn every_id_that_a_copy_may_cite_is_still_there() {
    let desk = Desk::new();
    let names = |explained: &Value| {
        let id = |one: &Value| one["id"].as_str().unwrap().to_owned();
        let mut all = Vec::from_iter(explained["rules"].as_array().unwrap().iter().map(id));
        for reading in explained["readings"].as_array().unwrap() {
            let name = reading["name"].as_str().unwrap();
            all.push(name.to_owned());
            all.extend(
                reading["options"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|option| format!("{name}={}", id(option))),
            );
        }
        all
    };
    for [id, ..] in results() {
        let copy = desk.json(&["rules", &fixture(&format!("rulesets/{id}.toml"))]);
        let today = names(&desk.json(&["rules", id]));
        for name in names(&copy) {
            assert!(today.contains(&name), "{id} has lost {name}");
        }
        let options = copy["readings"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|one| one["options"].as_array().unwrap());
        for rule in copy["rules"].as_array().unwrap().iter().chain(options) {
            assert_eq!(
                rule["missing_claims"],
                Value::Array(Vec::new()),
                "{id}: {}",
                rule["id"]
            );
        }
    }
}

/// Every value that was there is there still. Later releases may add keys.
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter()
                .for_each(|(key, old)| assert_keeps(old, &new[key], &format!("{path}.{key}")));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .for_each(|(old, new)| assert_keeps(old, new, path));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn a_package_opens_whole() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    desk.ok(&["import", &fixture("package")]);
    let before: Vec<Value> =
        serde_json::from_str(include_str!("../../fixtures/format-1/records.json")).unwrap();
    for mut record in before {
        let id = record["id"].as_str().unwrap().to_owned();
        let now = desk.json(&["show", &id]);
        let linked = record.as_object_mut().unwrap().remove("rulesets").unwrap();
        assert_keeps(&record, &now, &id);
        assert!(
            linked
                .as_array()
                .unwrap()
                .iter()
                .all(|one| now["rulesets"].as_array().unwrap().contains(one))
        );
    }
    assert_eq!(desk.ok(&["perft", "pebbles", "3"]), "1187\n");
    assert_eq!(desk.json(&["check", "Letter.1"])[0]["verdict"], "holds");
}

#[test]
fn an_evidence_file_opens_whole() {
    let desk = Desk::new();
    desk.ok(&["import", &fixture("evidence.toml")]);
    let find = desk.json(&["show", "Dig.17"]);
    assert_eq!(
        [&find["date"]["start_year"], &find["date"]["end_year"]],
        [101, 200]
    );
    assert_eq!(
        [&find["countries"][0], &find["extra"]["Material"]],
        ["IN", "schist"]
    );
    assert_eq!(
        desk.ok(&[
            "list", "--game", "Stones", "--region", "The Vale", "--count"
        ]),
        "1\n"
    );
    let checks = desk.json(&["check", "Letter.1"]);
    assert_eq!(
        [&checks[0]["verdict"], &checks[1]["verdict"]],
        ["holds", "untestable"]
    );
}
