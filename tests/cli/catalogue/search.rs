//! `search`.

use serde_json::json;

use super::{ids, import, stocked};
use crate::support::Desk;

#[track_caller]
fn found(desk: &Desk, query: &str) -> String {
    let mut ids = ids(desk, &["search", query]);
    ids.sort();
    ids.join(" ")
}

#[test]
fn spellings_find_one_another() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    let table = "id,content\n\
        a,The aṣṭāpada of al-ʿAdlī. Murray 1913: 57\n\
        b,Kalhan\u{323}a on Chatura\u{304}ji\u{304}\n\
        c,Kalhaṇa saw the king stalemated. Murray 1913: 58 AD\n\
        d,चतुरङ्ग شَطْرَنْج 象棋\n\
        e,चतुर شطر 棋象 ashtapada\n";
    import(&desk, table);
    for (query, expected) in [
        ("Murray 1913: 57", "a"),
        ("al-'Adli", "a"),
        ("adli", "a"),
        ("king's", "c"),
        ("\"stalemate", "c"),
        ("astapada", "a"),
        ("ashtapada", "a e"),
        ("aṣṭāpada", "a e"),
        ("\"the ashtapada of\"", "a"),
        ("kalhana", "b c"),
        ("Kalhan\u{323}a", "b c"),
        ("chaturaji", "b"),
        ("चतुरङ्ग", "d"),
        ("चतुर", "e"),
        ("شطرنج", "d"),
        ("شَطْرَنْج", "d"),
        ("象棋", "d"),
        ("(*?", ""),
    ] {
        assert_eq!(found(&desk, query), expected, "{query}");
    }
}

#[test]
fn operators() {
    let desk = stocked();
    for (query, expected) in [
        ("painted board", "F.1 F.9"),
        ("\"a painted board\"", "F.1"),
        ("\"board painted\"", ""),
        ("3 x 10", "F.1 F.2"),
        ("song OR ivory", "F.11 F.3"),
        ("senet song OR ivory", "F.3"),
        ("senet -limestone", "F.1 F.3"),
        ("-senet -game:shatranj", "F.9"),
        ("game:ivory", ""),
        ("source:painted", "F.1 F.9"),
        ("source:\"stones of the island\" 3x10", "F.2"),
        ("Zatrikion", "F.11"),
    ] {
        assert_eq!(found(&desk, query), expected, "{query}");
    }
}

#[test]
fn the_best_come_first_with_snippets() {
    let desk = stocked();
    let padding = "and other things ".repeat(30);
    import(
        &desk,
        &format!("id,content,Shelf\nlong,{padding}cowries,\nshort,Four cōwries,B7\n"),
    );
    let hits = desk.json(&["search", "cowry"]);
    assert_eq!(super::column(&hits, "id"), ["short", "long"]);
    assert_eq!(hits[0]["snippet"], "Four cōwries");
    assert_eq!(hits[0]["highlights"], json!([[5, 12]]));
    assert!(desk.ok(&["search", "b7"]).contains("Shelf: B7"));
    let mut coloured = desk.command(&["search", "cowry"]);
    let out = coloured
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap()
        .stdout;
    assert!(
        String::from_utf8(out)
            .unwrap()
            .contains("mcōwries\u{1b}[0m")
    );
}

#[test]
fn the_limit_applies_after_the_filters_and_not_to_the_count() {
    let desk = stocked();
    assert_eq!(
        ids(
            &desk,
            &["search", "senet", "--limit", "1", "--region", "Asia"]
        ),
        ["F.2"]
    );
    assert_eq!(
        desk.ok(&["search", "senet", "--limit", "1", "--count"]),
        "3\n"
    );
    assert!(
        desk.run(&["search", "senet", "--limit", "2"])
            .err
            .contains("best 2 of 3")
    );
}

#[test]
fn the_index_follows_every_kind_of_change() {
    let desk = stocked();
    desk.ok(&["edit", "F.3", "--set", "content=A hymn."]);
    assert_eq!(found(&desk, "song"), "");
    assert_eq!(found(&desk, "hymn"), "F.3");
    desk.ok(&["remove", "F.3"]);
    assert_eq!(found(&desk, "hymn"), "");
    desk.ok(&["undo"]);
    assert_eq!(found(&desk, "hymn"), "F.3");
    desk.write(
        "alias.toml",
        "format = 1\n[[game]]\nname = \"Senet\"\naliases = [\"Passing\"]\n",
    );
    desk.ok(&["import", "alias.toml"]);
    assert_eq!(found(&desk, "passing"), "F.1 F.2 F.3");
}

#[test]
fn a_record_is_found_by_its_id_its_labels_and_any_form_of_a_letter() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    let table = "id,game,content,features,areas\n\
        Dig.7,Senet,مهره بالشطرنج,Certain squares are lucky,\n\
        Dig.70,Senet,מלך,,Hazor\n\
        Note,Senet,Like Dig.7 and dig 7,,\n";
    import(&desk, table);
    for (query, expected) in [
        ("مہرہ", "Dig.7"),
        ("شطرنج", "Dig.7"),
        ("מלכ", "Dig.70"),
        ("\"certain squares are lucky\"", "Dig.7"),
        ("hazor", "Dig.70"),
        ("dig.70", "Dig.70"),
        ("dig", "Note"),
        ("senet -Dig.70", "Dig.7 Note"),
    ] {
        assert_eq!(found(&desk, query), expected, "{query}");
    }
    assert_eq!(ids(&desk, &["search", "Dig.7"]), ["Dig.7", "Note"]);
}

#[test]
fn a_games_name_says_whose_alias_it_also_is() {
    let desk = Desk::new();
    desk.ok(&["init", "--empty"]);
    let games =
        "format = 1\n[[game]]\nname = 'Tables'\n[[game]]\nname = 'Nard'\naliases = ['Tables']\n";
    desk.write("games.toml", games);
    desk.ok(&["import", "games.toml"]);
    let said = desk.run(&["list", "--game", "tables"]).err;
    assert!(said.contains("also an alias of Nard"), "{said}");
    assert!(
        !desk
            .run(&["list", "--game", "Tables", "--game", "Nard"])
            .err
            .contains("alias")
    );
}
