//! One record with very many claims. Each test would take minutes if a claim
//! cost as much as all those before it.

use serde_json::{Value, json};

use super::{column, empty};
use crate::support::Desk;

const CLAIMS: usize = 3_000;

fn import(desk: &Desk, record: &str, numbers: impl Iterator<Item = usize>, says: &str) {
    let claim = |n| {
        format!(
            "[[claim]]\nrecord = '{record}'\nid = 'c{n}'\nlocator = 'folio {n}'\n\
             statement = '{says}'\nuntestable = 'It is advice.'\n"
        )
    };
    let head = format!("format = 1\n[[record]]\nid = '{record}'\ngame = 'Lafo'\n");
    desk.write("claims.toml", head + &String::from_iter(numbers.map(claim)));
    desk.ok(&["import", "claims.toml"]);
}

fn claims(desk: &Desk, key: &str) -> Vec<String> {
    column(&desk.json(&["show", "R"])["claims"], key)
}

fn ids(numbers: impl Iterator<Item = usize>) -> Vec<String> {
    numbers.map(|n| format!("c{n}")).collect()
}

#[test]
fn claims_keep_their_order_through_a_correction_and_its_undoing() {
    let desk = empty();
    import(&desk, "R", 0..CLAIMS, "Old.");
    import(&desk, "R", (1..=CLAIMS).rev(), "New.");
    assert_eq!(claims(&desk, "claim"), ids(0..=CLAIMS));
    assert_eq!(claims(&desk, "statement")[..2], ["Old.", "New."]);
    desk.ok(&["undo"]);
    assert_eq!(claims(&desk, "statement"), ["Old."; CLAIMS]);
    desk.ok(&["undo", "3"]);
    assert_eq!(claims(&desk, "claim"), ids(0..=CLAIMS));
}

#[test]
fn each_claim_travels_with_only_what_it_replaces() {
    let (ada, ben) = (empty(), empty());
    for says in ["Old.", "New."] {
        import(&ada, "R", 0..CLAIMS, says);
        let work = ada.ok(&["export", "--mine"]);
        let sent: Value = serde_json::from_str(&work).unwrap();
        let replaces = sent["claims"][0]["signatures"][0]["replaces"].as_array();
        assert!(replaces.unwrap().len() <= 2);
        ben.write("work.json", work);
        assert_eq!(ben.json(&["import", "work.json"])["conflicts"], json!([]));
        assert_eq!(claims(&ben, "statement"), [says; CLAIMS]);
    }
    assert_eq!(ben.json(&["import", "work.json"])["change"], Value::Null);
}

#[test]
fn a_merge_keeps_the_claims_of_both_records() {
    let desk = empty();
    import(&desk, "R", 0..CLAIMS, "Old.");
    import(&desk, "S", 0..1, "Old.");
    import(&desk, "S", 1..2, "New.");
    desk.ok(&["merge", "S", "R"]);
    assert_eq!(claims(&desk, "claim")[CLAIMS..], ["c1-S"]);
}
