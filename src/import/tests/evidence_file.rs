use super::*;

pub const FILE: &str = r#"# Finds of one season
format = 1

[[area]]
name = "Gandhara"
within = ["Pakistan", "AF"]

[[game]]
name = "Pebbles"
aliases = ["Stones"]

[[record]]
id = "Dig.1"
game = "Pebbles"
date = 1892
location = "34.0, 71.5"
areas = ["Gandhara"]
confidence = 80
sources = ["Roe, A. 1901. Slabs. London: Hill. [at 5]"]
extra = { Material = "schist" }
"#;

#[test]
fn a_file_holds_areas_games_and_records() {
    let heard = accepted(FILE);
    assert!(matches!(&heard.others[..], [Item::Area(_), Item::Game(_)]));
    assert_eq!(
        [
            heard.years(),
            heard.column("confidence"),
            heard.column("extra.Material")
        ],
        [["1892"], ["80"], ["schist"]]
    );
    assert_eq!(heard.records[0].sources[0].pages.as_deref(), Some("5"));
}

#[test]
fn all_mistakes_are_shown_at_once_with_their_lines_and_mends() {
    let slips = [
        ("Pakistan", "Pakstan"),
        ("aliases", "aliasses"),
        ("confidence", "confidnce"),
        ("34.0", "95.0"),
    ];
    let heard = hear(slips.iter().fold(FILE.to_owned(), |text, (right, wrong)| {
        text.replace(right, wrong)
    }));
    let refusal = heard.refusal.unwrap();
    for part in [
        "4 mistakes",
        "`Pakistan`?",
        "`aliases`?",
        "f:10:",
        "`confidence`?",
        "f:18:",
        "latitude 95",
        "f:16:",
    ] {
        assert!(refusal.contains(part), "{part} is not in {refusal}");
    }
    assert!(heard.records.is_empty() && heard.others.is_empty());
}

#[test]
fn the_format_must_be_given_and_known() {
    assert_refused(
        FILE.replace("format = 1", "format = 3\nnovelty = 1"),
        "line 2: format 3 is newer",
    );
    assert_refused(FILE.replace("format = 1", ""), "`format = 2`");
    assert_refused(format!("format = 1\nx = {}", "[".repeat(10_000)), "mistake");
}

#[test]
fn a_file_with_a_family_is_a_ruleset() {
    let text = "format = 1\nfamily = \"battle\"\n[board]\n";
    assert!(matches!(&accepted(text).others[..], [Item::Ruleset(given)] if given == text));
}
