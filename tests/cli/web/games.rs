//! Rulesets, and play by following links, as a browser without scripts does.

use super::{Page, Reply, Site};

pub const CHESS: &str = "/play/chaturanga-al-adli";

pub fn moves(page: &Page) -> String {
    let query = page.address.split(['?', '#']).nth(1).unwrap_or_default();
    let mut parameters = form_urlencoded::parse(query.as_bytes());
    parameters
        .find(|(name, _)| name == "moves")
        .unwrap_or_default()
        .1
        .into_owned()
}

pub fn load(site: &Site, saved: &str) -> Reply {
    let body = form_urlencoded::Serializer::new(String::new())
        .append_pair("game", saved)
        .finish();
    site.send("POST", "/play", &site.host, &body)
}

#[test]
fn switching_a_reading_changes_the_verdicts() {
    let site = Site::bundled();
    let default = site.page("/rulesets/chaturanga-al-adli");
    assert!(
        !default
            .says(&["attested", "assumed"])
            .text()
            .contains("contradicted")
    );
    let switched = site.click(&default, "choose-stalemate=draw");
    switched.says(&[
        "This option changes 1 verdict.",
        "holds → ✗contradicted",
        "1 contradicted",
    ]);
    assert!(
        site.click(&switched, ">Play")
            .address
            .ends_with("?reading=stalemate=draw")
    );
    assert_eq!(
        site.click(&switched, "Restore the defaults").html,
        default.html
    );
}

#[test]
#[ignore = "opens every ruleset, which is slow"]
fn every_ruleset_has_a_page_that_warns_first_and_can_be_played_by_links() {
    let site = Site::bundled();
    let index = site.page("/rulesets");
    for ruleset in site.desk.json(&["rules"]).as_array().unwrap() {
        let id = ruleset["id"].as_str().unwrap();
        let rules = site.click(&index, &format!("\"/rulesets/{id}\""));
        let mut table = site.page(&format!("/play/{id}?seed=1"));
        assert!(
            table.html.contains("The aim</h2><p>") && !table.html.contains("The aim</h2><p></p>"),
            "{id}"
        );
        if let Some(warning) = ruleset["warning"].as_str() {
            for page in [&rules, &table] {
                let above = Page {
                    address: page.address.clone(),
                    html: page.html.split("<h1").next().unwrap().to_owned(),
                };
                above.says(&[warning]);
            }
        }
        for _ in 0..6 {
            let ways = ["button gesture", "\"target\"", "\"movable\"", "id=\"go\""];
            let can_aim = table.link("\"target\"").is_some() && !table.html.contains("choosing");
            let way = ways[usize::from(can_aim)..]
                .iter()
                .find(|way| table.link(way).is_some());
            table = site.click(&table, way.expect(id));
        }
        assert!(!moves(&table).is_empty(), "{id}");
        site.desk.ok(&["moves", id, "--moves", &moves(&table)]);
    }
}

#[test]
fn a_piece_is_picked_up_moved_and_its_rule_is_shown() {
    let site = Site::bundled();
    let held = site.click(&site.page(CHESS), "Pick up the Ashva on c1");
    assert_eq!(held.html.matches("class=\"target\"").count(), 2);
    let moved = site.click(&held, "Ashva c1 to d3");
    assert_eq!(moves(&moved), "c1d3");
    moved.says(&[
        "Black to move.",
        "leaps as a knight does",
        "DLP.Evidence.1983",
    ]);
    assert_eq!(moves(&site.click(&moved, ">Undo")), "");
    site.click(&moved, "id=\"back\"")
        .says(&["White to move.", "Moves (1)"]);
}

#[test]
fn the_page_tells_the_aim_the_pieces_and_what_a_throw_is_worth() {
    let site = Site::bundled();
    site.page("/play/oware").says(&[
        "The aimThe player with the most seeds wins.",
        "Seeds are sown anticlockwise.",
    ]);
    site.page(CHESS).says(&["The pieces", "H Ashva"]);
    site.page("/play/chaturaji?moves=4")
        .says(&["Elephant", "blocked"]);
    site.page("/play/senet-bell?moves=0").says(&["counts 5"]);
    site.page("/play/mathura-chaupad")
        .says(&["South plays red and green."]);
    site.page("/play/chaupar")
        .says(&["South and North are allies."]);
}

#[test]
fn a_throw_is_split_step_by_step() {
    let site = Site::bundled();
    let thrown = site.page("/play/mathura-chaupad/next?enter=1,6,5");
    let first = site.click(&thrown, "Green from 7 to 13");
    first.says(&["So far: green:7-13"]);
    let second = site.click(&first, "Green from 7 to 12");
    let last = site.click(&second, "Green from 7 to 8");
    last.says(&["North to throw."]);
    assert!(moves(&last).starts_with("6,5,1 green:"), "{}", moves(&last));
}

#[test]
fn the_computer_plays_a_seat_and_undo_takes_back_its_reply_too() {
    let site = Site::bundled();
    let waiting = site.page(&format!(
        "{CHESS}?computer=black&level=weak&seed=7&moves=e2e3"
    ));
    assert!(waiting.link("\"movable\"").is_none());
    let replied = site.click(&waiting, "Let the computer play Black");
    assert_eq!(moves(&replied).split(' ').count(), 2);
    assert_eq!(
        site.click(&waiting, "Let the computer play").address,
        replied.address
    );
    assert_eq!(moves(&site.click(&replied, ">Undo")), "");
}

#[test]
fn a_game_is_downloaded_replayed_and_loaded() {
    let site = Site::bundled();
    let address = "/play/ashta-kashte?players=3&moves=4+0-1";
    let table = site.page(address);
    let saved = site.click(&table, "Download the game").html;
    site.desk.write("evening.game", &saved);
    assert!(
        site.desk
            .ok(&["replay", "evening.game"])
            .contains("South throws 4")
    );
    assert_eq!(load(&site, &saved).header("location"), address);
    let figure = site.desk.ok(&[
        "board",
        "ashta-kashte",
        "--svg",
        "--players",
        "3",
        "--moves",
        "4 0-1",
    ]);
    assert_eq!(
        site.click(&table, "Download the figure").html,
        figure.trim_end()
    );

    let older = load(&site, &saved.replace("hash: ", "hash: 0"));
    site.page(older.header("location"))
        .says(&["The ruleset has changed"]);
    let damaged = load(&site, &saved.replace("1. ", "2. "));
    assert_eq!(damaged.status, 400);
    Page::from(damaged).says(&["move 1 should come here"]);
}

#[test]
fn a_users_ruleset_is_played_once_imported_and_never_from_its_file() {
    let site = Site::bundled();
    let copy = site.page("/rulesets/dasapada/ruleset.toml").html;
    site.desk.write(
        "mine.toml",
        copy.replacen("id = \"dasapada\"", "id = \"mine\"", 1),
    );
    site.refuses("/play/mine.toml", 404, "ruleset");
    let saved = load(
        &site,
        "ludarium game 1\nruleset: mine\nfile: mine.toml\nhash: 0\n",
    );
    Page::from(saved).says(&["import that file first"]);
    site.desk.ok(&["import", "mine.toml"]);
    site.page("/rulesets").says(&["mineimported"]);
    site.page("/play/mine").says(&["Conjecture", "to throw."]);
}
