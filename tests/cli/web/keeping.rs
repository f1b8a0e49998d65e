//! No click and no file loses a game, or who is playing it.

use super::games::{CHESS, load, moves};
use super::{Page, Site};

const FORMAT_1: &str = include_str!("../../fixtures/games/format-1.game");

#[test]
fn looking_back_keeps_the_game_until_a_different_move_starts_a_new_line() {
    let site = Site::bundled();
    let whole = "e2e3 e7e6 a1a3 a8a6";
    let earlier = site.page(&format!("{CHESS}?moves={}&at=1", whole.replace(' ', "+")));
    earlier.says(&["This is an earlier position, after 1 of 4 moves"]);
    assert!(earlier.link(">Undo").is_none());
    let held = site.click(&earlier, "Pick up the Bhata on e7");
    held.says(&["This is an earlier position", "Moves (4)"]);
    site.click(&held, "Bhata e7 to e6")
        .says(&["after 2 of 4 moves"]);

    let other = site.click(&earlier, "Bhata d7 to d6");
    other.says(&[
        "Moves (2)",
        "Another line is kept, which differs from move 2 on",
    ]);
    assert_eq!(moves(&site.click(&other, ">Undo")), whole);
    let longer = site.click(&other, "Bhata a2 to a3");
    let returned = site.click(&longer, "Return to that line");
    assert_eq!(moves(&returned), whole);
    returned.says(&["Another line is kept"]);
}

#[test]
fn undo_passes_over_a_forced_pass_as_the_terminal_does() {
    let site = Site::bundled();
    let script = "4 0-1 2 1-3 2 pass";
    let page = site.page(&format!(
        "/play/ashta-kashte?moves={}",
        script.replace(' ', "+")
    ));
    assert_eq!(moves(&site.click(&page, ">Undo")), "4 0-1 2");
    let args = [
        "play",
        "ashta-kashte",
        "--against",
        "human",
        "--seed",
        "1",
        "--moves",
        script,
    ];
    let run = site
        .desk
        .run_with_input(&[&args[..], &["--json"]].concat(), "undo\n");
    let undone: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let expected = site
        .desk
        .json(&["moves", "ashta-kashte", "--moves", "4 0-1 2"]);
    assert_eq!(undone["position"], expected["position"]);
}

#[test]
fn taking_over_a_seat_or_loading_a_game_leaves_the_other_seats_alone() {
    let site = Site::bundled();
    let page = site.page("/play/chaturaji?computer=red&computer=green&level=weak");
    let taken = site.click(&page, "Take over");
    assert!(
        taken.address.ends_with("?computer=green&level=weak#table"),
        "{}",
        taken.address
    );
    assert!(taken.html.contains(
        "type=\"hidden\" name=\"computer\" value=\"green\"><input type=\"hidden\" name=\"level\""
    ));
    let saved = site.click(&taken, "Download the game").html;
    let body =
        form_urlencoded::Serializer::new("computer=green&computer=white&level=weak".to_owned())
            .append_pair("game", &saved)
            .finish();
    let loaded = site.send("POST", "/play", &site.host, &body);
    assert_eq!(
        loaded.header("location"),
        "/play/chaturaji?computer=green&level=weak"
    );
}

#[test]
fn a_run_of_the_computers_moves_is_skipped_as_far_as_a_persons_turn() {
    let site = Site::bundled();
    let page = site
        .page("/play/chaturaji?computer=red&computer=green&computer=yellow&level=random&seed=1");
    site.click(&page, "Skip ahead")
        .says(&["Black to throw.", "Moves (3)"]);
}

#[test]
fn the_browser_and_replay_say_the_same_of_a_file_that_was_cut_off() {
    let site = Site::bundled();
    let saved = site
        .page(&format!("{CHESS}/saved.game?moves=e2e3+e7e6"))
        .html;
    let old = FORMAT_1.replace("\r\n", "\n");
    let last_line = old.trim_end().rfind('\n').unwrap();
    for (text, status, words) in [
        (&saved[..saved.len() - 4], 400, "the file is cut off"),
        (&saved[..saved.len() - 6], 400, "the file is cut off"),
        (&old[..=last_line], 200, "and is now \"unfinished\""),
        (&old[..last_line], 200, "may have been cut off"),
    ] {
        site.desk.write("cut.game", text);
        let replayed = site.desk.run(&["replay", "cut.game"]);
        assert!(replayed.err.contains(words), "{}", replayed.err);
        assert_eq!(replayed.code, Some(i32::from(status == 400)));
        let loaded = load(&site, text);
        assert_eq!(loaded.status, status);
        Page::from(loaded).says(&[words]);
    }
    site.page(load(&site, FORMAT_1).header("location"))
        .says(&["South wins"]);
}
