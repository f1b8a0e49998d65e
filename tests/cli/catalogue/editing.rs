//! Correcting sources and games, merging, and changing many records at once.

use serde_json::{Value, json};

use super::{column, field, ids, import, stocked, tally};
use crate::support::Desk;

const AMSEL: &str = "Amsel, R. 1920. Painted Boards. Leiden: Reed Press.";

fn source(desk: &Desk, id: &str) -> Value {
    field(desk, id, "sources")[0].clone()
}

fn state(desk: &Desk) -> [Value; 3] {
    ["list", "games", "sources"].map(|command| desk.json(&[command]))
}

/// Importing the first files again changes nothing.
#[track_caller]
fn assert_settled(desk: &Desk) {
    let report = desk.json(&["import", "games.toml", "finds.csv"]);
    assert_eq!(report["change"], json!(null), "{report:#}");
}

#[test]
fn a_sources_wording_follows_its_fields_and_its_fields_its_wording() {
    let desk = stocked();
    let before = state(&desk);
    desk.ok(&[
        "edit",
        "source:amsel1920",
        "--set",
        "author=Ansell, R.",
        "--set",
        "year=1921",
    ]);
    assert_eq!(
        source(&desk, "F.9")["text"],
        AMSEL.replace("Amsel, R. 1920", "Ansell, R. 1921")
    );
    assert!(
        desk.ok(&["cite", "F.9", "--style", "apa"])
            .contains("Ansell, R. (1921)")
    );
    assert_eq!(ids(&desk, &["search", "source:ansell"]).len(), 2);
    assert_settled(&desk);

    let text = "text=Ansell, R. 1921. Painted Lids. Leiden: Reed Press.";
    desk.ok(&[
        "edit",
        "source:amsel1920",
        "--set",
        text,
        "--set",
        "shelfmark=B 7",
    ]);
    let work = &source(&desk, "F.1")["work"];
    assert_eq!(
        [&work["title"], &work["shelfmark"]],
        ["Painted Lids", "B 7"]
    );
    assert!(
        desk.ok(&["history", "source:amsel1920"])
            .contains("- Amsel, R.")
    );
    desk.ok(&["undo"]);
    desk.ok(&["undo"]);
    assert_eq!(state(&desk), before);
    assert_eq!(
        desk.run(&["edit", "source:amsel1920", "--set", "titel=A"])
            .code,
        Some(2)
    );
    desk.refused(&["edit", "source:amsel1920", "--set", "year=soon"]);
    assert!(
        desk.refused(&["edit", "source:amsel192", "--set", "year=1"])
            .contains("did you mean amsel1920")
    );
}

#[test]
fn a_mended_link_or_accent_stays_mended() {
    let desk = stocked();
    let table = "id,source\nG,\"Muller, E. 1950. Dice. Bern: Alder. <https://exmaple.org>\"\n";
    import(&desk, table);
    desk.ok(&[
        "edit",
        "source:muller1950",
        "--set",
        "url=https://example.org",
    ]);
    assert_eq!(import(&desk, table)["change"], json!(null));
    assert_eq!(source(&desk, "G")["url"], "https://example.org");

    desk.ok(&[
        "edit",
        "G",
        "--set",
        "source=Müller, E. 1950. Dice. Bern: Alder. <https://example.org/d>",
    ]);
    assert_eq!(import(&desk, table)["change"], json!(null));
    let mended = source(&desk, "G");
    assert_eq!(
        [&mended["work"]["authors"][0]["family"], &mended["url"]],
        ["Müller", "https://example.org/d"]
    );
}

#[test]
fn a_renamed_game_takes_its_records_and_description_along() {
    let desk = stocked();
    let before = state(&desk);
    desk.ok(&[
        "edit",
        "game:shatranj",
        "--set",
        "name=Chatrang",
        "--append",
        "category=chess",
    ]);
    let game = &desk.json(&["games", "Chatrang"])[0];
    assert_eq!(
        [&game["categories"], &game["records"]],
        [&json!(["war", "chess"]), &json!(1)]
    );
    assert_eq!(game["described_rulesets"][0]["name"], "Short game");
    assert_eq!(
        ids(&desk, &["list", "--game", "Shatranj"]),
        ["F.10", "F.11"]
    );
    assert_eq!(ids(&desk, &["search", "game:chatrang"]), ["F.11"]);
    assert_settled(&desk);
    assert_eq!(
        column(&desk.json(&["history", "game:Chatrang"]), "effect"),
        ["added", "removed", "added"]
    );
    assert!(
        desk.refused(&["edit", "game:Shatranj", "--set", "name=Senet"])
            .contains("merge game:Chatrang game:Senet")
    );
    desk.ok(&["undo"]);
    assert_eq!(state(&desk), before);
}

#[test]
fn rulesets_follow_a_renamed_game() {
    let desk = Desk::new();
    desk.ok(&["edit", "game:Dasapada", "--set", "name=Tenfold"]);
    desk.ok(&["edit", "game:Tenfold", "--set", "aliases="]);
    let record = desk.json(&["show", "2016"]);
    assert_eq!(
        [&record["game"], &record["rulesets"]],
        [&json!("Tenfold"), &json!(["dasapada"])]
    );
}

#[test]
fn a_new_name_that_is_near_a_known_one_is_queried() {
    let desk = stocked();
    let run = desk.run(&[
        "add",
        "--set",
        "game=Shatrang",
        "--set",
        "type=Artefact",
        "--set",
        "areas=Egipt",
    ]);
    for part in [
        "did you mean Shatranj",
        "did you mean Artifact",
        "did you mean Egypt",
        "cannot place Egipt",
    ] {
        assert!(run.err.contains(part), "{part}: {}", run.err);
    }
    let run = desk.run(&["edit", "F.9", "--set", "game=La-fo"]);
    assert!(
        run.err.contains("`ludarium merge game:Lafo game:La-fo`"),
        "{}",
        run.err
    );
    let report = import(&desk, "id,game\nG,Sennet\nH,Sennet\nI,Patolli\n");
    assert_eq!(
        column(&report["warnings"], "message"),
        ["the game `Sennet` is new; did you mean Senet?"]
    );
}

#[test]
fn what_was_merged_away_stays_away_and_its_name_still_leads_on() {
    let desk = stocked();
    let before = state(&desk);
    desk.ok(&["merge", "source:brandt1975", "source:amsel1920"]);
    desk.ok(&["merge", "game:Shatranj", "game:Lafo"]);
    let run = desk.run(&["merge", "F.2", "F.3"]);
    assert!(run.err.contains("Pecked into limestone"), "{}", run.err);
    assert_settled(&desk);

    let merged = desk.json(&["show", "F.2"]);
    assert_eq!([&merged["id"], &merged["rules"]], ["F.3", "Two players."]);
    assert_eq!(
        [&merged["confidence"], &merged["points"]],
        [&json!(60), &json!([[32.86, 34.71]])]
    );
    assert_eq!(
        ids(&desk, &["list", "--source", "brandt1975"]),
        ["F.1", "F.3", "F.9"]
    );
    assert_eq!(
        ids(&desk, &["list", "--game", "Shatranj"]),
        ["F.10", "F.9", "F.11"]
    );
    desk.ok(&["edit", "F.11", "--set", "source=brandt1975"]);
    assert_eq!(source(&desk, "F.11")["key"], "amsel1920");
    assert_eq!(desk.run(&["merge", "F.1", "game:Lafo"]).code, Some(2));
    desk.refused(&["merge", "F.2", "F.3"]);
    (0..4).for_each(|_| drop(desk.ok(&["undo"])));
    assert_eq!(state(&desk), before);
}

#[test]
fn the_claims_of_a_merged_record_go_with_it() {
    let desk = stocked();
    desk.write(
        "claims.toml",
        "format = 1\n[[claim]]\nrecord = \"F.9\"\nid = \"mat\"\nlocator = \"p. 2\"\n\
         statement = \"It is played on a mat.\"\nuntestable = \"It is no rule.\"\n",
    );
    desk.ok(&["import", "claims.toml"]);
    assert!(
        desk.ok(&["search", "played"])
            .contains("claim: It is played on a mat")
    );
    desk.ok(&["merge", "F.9", "F.11"]);
    assert!(desk.ok(&["show", "F.11"]).contains("played on a mat"));
    assert_eq!(ids(&desk, &["search", "played"]), ["F.11"]);
    assert_eq!(desk.json(&["import", "claims.toml"])["change"], json!(null));
}

#[test]
fn only_what_nothing_uses_can_be_removed() {
    let desk = stocked();
    assert!(
        desk.refused(&["remove", "source:amsel1920"])
            .contains("2 records")
    );
    desk.refused(&["remove", "game:Shatranj"]);
    desk.ok(&[
        "remove",
        "game:Shatranj",
        "source:brandt1975",
        "F.11",
        "F.2",
    ]);
    assert_settled(&desk);
    assert_eq!(column(&desk.json(&["sources"]), "key"), ["amsel1920"]);
    assert!(
        desk.refused(&["edit", "game:Shatranj", "--set", "date=1"])
            .contains("ludarium undo 2")
    );
}

#[test]
fn many_records_change_at_once_after_a_dry_run() {
    let desk = stocked();
    let before = state(&desk);
    let edit = ["edit", "--type", "Artifact", "--set", "type=Object"];
    let tried = desk.json(&[&edit[..], &["--dry-run"]].concat());
    assert_eq!(column(&tried["steps"], "name"), ["F.1", "F.2", "F.11"]);
    desk.ok(&["remove", "--game", "Senet", "--dry-run"]);
    desk.ok(&["merge", "F.1", "F.2", "--dry-run"]);
    assert_eq!(state(&desk), before);
    assert_eq!(desk.json(&edit)["steps"], tried["steps"]);
    desk.ok(&["edit", "F.3", "F.9", "--set", "type=Object"]);
    assert_eq!(desk.ok(&["list", "--type", "Object", "--count"]), "5\n");
    assert_eq!(tally(&import(&desk, "id,type\nF.1,Artifact\n")), [0, 0, 1]);
    for everything in [&["edit", "--set", "type=X"][..], &["remove"]] {
        assert_eq!(desk.run(everything).code, Some(2));
    }
}

#[cfg(unix)]
#[test]
fn the_commands_that_lint_prints_mend_its_findings() {
    let desk = stocked();
    import(
        &desk,
        "id,game,date,areas,source\n\
         Go's 1,Go,0900-01-01 - 0800-12-31,Japan; Egipt,amsel1920\n\
         2,Go,,,\"Amsel, R. 1921. Painted Board. Leiden: Reed Press.\"\n",
    );
    let mends = column(&desk.json(&["lint", "--game", "Go"]), "mend");
    assert_eq!(mends.len(), 3, "{mends:?}");
    for mend in mends {
        assert!(desk.ok(&["lint"]).contains(&mend[..14]));
        let words = std::process::Command::new("sh")
            .args(["-c", &format!("printf '%s\\n' {mend}")])
            .output();
        let words = String::from_utf8(words.unwrap().stdout).unwrap();
        desk.ok(&Vec::from_iter(words.lines().skip(1)));
    }
    assert_eq!(desk.json(&["lint", "--game", "Go"]), json!([]));
    assert_eq!(field(&desk, "Go's 1", "areas"), json!(["Japan", "Egypt"]));
}
