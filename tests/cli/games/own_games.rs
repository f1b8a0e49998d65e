//! A historian's own rulesets and claims.

use serde_json::json;

use crate::support::Desk;

/// The code blocks of a page that are in one language.
pub fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language))
        .collect()
}

const RECIPE: &str = include_str!("../../../docs/add-a-game.md");

fn desk_with_the_recipes_files() -> Desk {
    let desk = Desk::new();
    for (name, text) in ["ferry.claims.toml", "ferry.toml"]
        .into_iter()
        .zip(blocks(RECIPE, "toml\n"))
    {
        desk.write(name, text);
    }
    desk
}

#[test]
fn the_recipe_for_adding_a_game_works() {
    let desk = desk_with_the_recipes_files();
    for line in blocks(RECIPE, "sh\n").concat().lines() {
        desk.ok(&line.split(' ').skip(1).collect::<Vec<_>>());
    }
    assert_eq!(
        desk.json(&["show", "Example.Letter"])["rulesets"],
        json!(["ferry"])
    );
    let checks = desk.json(&["check", "Example.Letter"]);
    assert_eq!(
        Vec::from_iter(
            checks
                .as_array()
                .unwrap()
                .iter()
                .map(|check| &check["verdict"])
        ),
        ["holds"; 3]
    );
    assert_eq!(desk.ok(&["perft", "Example.Letter", "2"]), "16\n");
    let copy = desk.ok(&["rules", "ferry", "--toml"]);
    assert!(copy.starts_with(&desk.read("ferry.toml")) && copy.contains("[[convention]]"));
}

#[test]
fn a_rule_is_not_shown_as_attested_unless_its_claims_bear_it_out() {
    let desk = desk_with_the_recipes_files();
    std::fs::rename(desk.path("ferry.claims.toml"), desk.path("letter.toml")).unwrap();
    let basis = || desk.json(&["rules", "ferry.toml"])["rules"][1]["basis"].take();
    assert_eq!(basis(), "unsupported", "its claims are not imported");
    assert!(
        desk.run(&["check", "ferry.toml"])
            .err
            .contains("no such claim")
    );
    desk.ok(&["import", "letter.toml"]);
    assert_eq!(basis(), "attested");
    desk.write(
        "ferry.toml",
        desk.read("ferry.toml").replace("fmW fcF", "fmW2 fcF"),
    );
    assert_eq!(basis(), "unsupported");
    assert!(
        desk.refused(&["check", "ferry.toml"])
            .contains("man of Example.Letter (line 2)")
    );
}

#[test]
fn every_mistake_is_shown_at_its_line_at_once() {
    let desk = desk_with_the_recipes_files();
    let slips = [
        ("title =", "titel = \"x\"\ntitle =", "did you mean `title`"),
        ("fmW fcF", "fmW fcX", "`X` is not in Betza's notation"),
        (
            "\"stalemated-loses\"",
            "\"stalemated-looses\"",
            "did you mean `stalemated-loses`",
        ),
        ("a4-d4", "a5-d5", "`a5` is no cell"),
        ("promotion.to", "promotoin.to", "did you mean `promotion`"),
        (
            "assumed = \"As in",
            "asumed = \"As in",
            "did you mean `assumed`",
        ),
    ];
    let text = slips
        .iter()
        .fold(desk.read("ferry.toml"), |text, (right, wrong, _)| {
            text.replace(right, wrong)
        });
    desk.write("ferry.toml", &text);
    for args in [["moves", "ferry.toml"], ["import", "ferry.toml"]] {
        let error = desk.refused(&args);
        assert!(error.contains("has 6 mistakes"), "{error}");
        for (_, wrong, mend) in slips {
            let line = 1 + text[..text.find(wrong).unwrap()].matches('\n').count();
            assert!(
                error.contains(mend) && error.contains(&format!("ferry.toml:{line}:")),
                "{wrong}: {error}"
            );
        }
    }
    assert!(!desk.ok(&["rules"]).contains("ferry"));
}

#[test]
fn limits_and_newer_formats_are_refused() {
    let desk = desk_with_the_recipes_files();
    let (battle, race) = (
        desk.read("ferry.toml"),
        desk.ok(&["rules", "ashta-kashte", "--toml"]),
    );
    for (text, cause) in [
        (battle.replace("format = 2", "format = 3"), "upgrade"),
        (
            battle.replace("files = 4, ranks = 4", "files = 20, ranks = 20"),
            "400 cells, and in this family may have from 2 to 256",
        ),
        (
            battle.replace("set.armies", "set.board.files = 5, set.armies"),
            "already set on line 9",
        ),
        (
            battle.replace("attested = [\"board\"],", ""),
            "give one basis",
        ),
        (race.replace("men = 4", "men = 200"), "from 1 to 24 men"),
        (race.replace("lots = 4", "lots = 99"), "from 1 to 10 lots"),
    ] {
        desk.write("bad.toml", text);
        let error = desk.refused(&["board", "bad.toml"]);
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn rulesets_written_in_format_1_play_as_they_did() {
    let desk = Desk::new();
    // The counts are those of the release that first read the format.
    for (text, depth, count) in [
        (
            include_str!("../../fixtures/games/format-1-battle.toml"),
            "4",
            "10000\n",
        ),
        (
            include_str!("../../fixtures/games/format-1-race.toml"),
            "2",
            "49322\n",
        ),
    ] {
        desk.write("old.toml", text);
        assert_eq!(desk.ok(&["perft", "old.toml", depth]), count);
    }
}
