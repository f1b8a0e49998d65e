use std::sync::Arc;

use rand::SeedableRng;

use crate::check::Library;
use crate::rules::{Family, Game, Match, Random, Ruleset, by_family};

fn bundled(id: &str) -> Arc<Game> {
    Library::bundled().find(id).unwrap().game().unwrap()
}

/// A game of white and black with these settings, or what is wrong with them.
fn own(settings: &str) -> Result<Game, String> {
    let text = format!(
        "format = 2\nid = 'own'\ngame = 'Own'\ntitle = 'Own'\nfamily = 'lines'\n\
         [[rule]]\nid = 'all'\nassumed = 'A test.'\n[rule.set]\nsides = ['white', 'black']\n{settings}"
    );
    let ruleset = Ruleset::parse("own.toml", &text).map_err(|error| error.to_string())?;
    Game::new(Arc::new(ruleset), &[]).map_err(|error| error.to_string())
}

fn at<'g>(game: &'g Game, position: &str) -> Match<'g> {
    Match::new(game, Some(position), None).unwrap()
}

fn moves(game: &Game, position: &str) -> String {
    let mut moves = at(game, position).moves();
    moves.sort();
    moves.join(" ")
}

fn counts(id: &str, deepest: usize) -> Vec<u64> {
    let game = bundled(id);
    let start = Match::new(&game, None, None).unwrap();
    (1..=deepest)
        .map(|depth| by_family!(start.state(), state => state.perft(depth)))
        .collect()
}

#[test]
fn english_draughts_has_the_published_counts() {
    assert_eq!(
        counts("english-draughts", 7),
        [7, 49, 302, 1469, 7361, 36768, 179_740]
    );
}

#[test]
fn international_draughts_has_the_published_counts() {
    assert_eq!(
        counts("international-draughts", 6),
        [9, 81, 658, 4265, 27117, 167_140]
    );
}

#[test]
fn morris_has_the_counts_worked_out_on_paper() {
    // The fifth move closes one of 16 rows in 6 orders, after any of 21 × 20
    // replies, and each then has two men to choose from.
    let placings = 24 * 23 * 22 * 21;
    let fifth = placings * 20 + 16 * 6 * 21 * 20;
    assert_eq!(
        counts("nine-mens-morris", 5),
        [24, 552, 12144, placings, fifth]
    );
}

#[test]
fn two_routes_to_one_position_are_one_move_and_either_can_be_played() {
    let game = bundled("english-draughts");
    let position = "black: Kc1; white: b2 d2 b4 d4 h8";
    assert_eq!(at(&game, position).moves().len(), 1);
    for route in ["c1xa3xc5xe3xc1", "c1xe3xc5xa3xc1", "c1e3c5a3c1"] {
        let mut current = at(&game, position);
        current.enter(route).unwrap();
        assert_eq!(current.position(), "black: Kc1; white: h8; turn: white");
    }
}

#[test]
fn a_chain_is_drafted_one_hop_at_a_time() {
    let game = bundled("alquerque");
    let current = at(&game, "white: a1; black: a2 b3 e5");
    let draft = current.draft(&["a1xa3"]).unwrap();
    assert_eq!(draft.complete.as_deref(), Some("a1xa3"));
    assert_eq!(
        Vec::from_iter(draft.next.iter().map(|next| &next.text)),
        ["a3xc3"]
    );
    assert_eq!(draft.scene.pieces.len(), 3);
    let whole = current.draft(&["a1xa3", "a3xc3"]).unwrap().complete;
    assert_eq!(whole.as_deref(), Some("a1xa3xc3"));
}

#[test]
fn a_captured_man_blocks_a_flying_king_until_the_turn_ends() {
    let game = bundled("international-draughts");
    assert_eq!(
        moves(&game, "white: Ke5; black: c3 i9"),
        "e5xa1 e5xb2 e5xj10"
    );
}

#[test]
fn a_hop_follows_a_circle_and_names_its_victim_where_it_must() {
    let game = own(
        "board = { shape = 'wheel', files = 4, ranks = 1, centre = true }\nmove.step.kind = 'step'\n\
         capture.hop.kind = 'hop'\ncapturing = { duty = 'compulsory', chain = false }",
    )
    .unwrap();
    assert_eq!(moves(&game, "white: a1; black: b1"), "a1xc1");
    assert_eq!(moves(&game, "white: a1; black: b1 d1"), "a1xc1/b1 a1xc1/d1");
    let refusal = at(&game, "white: a1; black: b1 d1")
        .spell("a1xc1")
        .unwrap_err();
    assert!(
        refusal.why.contains("a1xc1/b1 or a1xc1/d1"),
        "{}",
        refusal.why
    );
}

#[test]
fn two_men_placed_in_either_order_are_one_move() {
    let game = own(
        "board = { files = 3, ranks = 3 }\nmen = { white.hand = 3, black.hand = 2 }\n\
         move.place = { kind = 'place', count = 2, except = 'b2' }",
    )
    .unwrap();
    assert_eq!(at(&game, "start").moves().len(), 8 * 7 / 2);
    assert_eq!(at(&game, "start").spell("c3,a1").unwrap(), "a1,c3");
    assert_eq!(
        moves(&game, "white: a1-c1 a2; black: a3 b3; hand: white 1"),
        "c2 c3"
    );
}

#[test]
fn a_refusal_names_the_setting_that_forbids_the_move() {
    let morris = "white: a1 d1 g4 b2; black: a7 d7 g7 c3";
    for (id, position, text, setting) in [
        (
            "english-draughts",
            "black: c3; white: h8",
            "c3-b2",
            "move.man.heading",
        ),
        (
            "english-draughts",
            "black: c3; white: h8",
            "c3-c4",
            "move.man.kind",
        ),
        (
            "english-draughts",
            "black: c3; white: b2",
            "c3xa1",
            "capture.man.heading",
        ),
        (
            "english-draughts",
            "black: c3; white: d4",
            "c3-b4",
            "capturing.duty",
        ),
        (
            "english-draughts",
            "black: c3; white: d4 f6",
            "c3xe5",
            "capturing.must_finish",
        ),
        (
            "international-draughts",
            "white: c3; black: b4 d4 f6",
            "c3xa5",
            "capturing.most",
        ),
        (
            "baghchal",
            "goats: a1; tigers: a2",
            "a1xa3",
            "capture.hop.side",
        ),
        (
            "baghchal",
            "goats: a1; tigers: e5; hand: goats 1",
            "a1-a2",
            "move.place.compulsory",
        ),
        (
            "baghchal",
            "goats: a2 b3; tigers: a1; turn: tigers",
            "a1xa3xc3",
            "capturing.chain",
        ),
        ("nine-mens-morris", morris, "g4-g1", "capture.mill.kind"),
        (
            "nine-mens-morris",
            morris,
            "g4-g1xa7",
            "capture.mill.protected",
        ),
        ("nine-mens-morris", morris, "b2-e5", "move.fly.men"),
    ] {
        let game = bundled(id);
        let refusal = at(&game, position).spell(text).unwrap_err();
        assert_eq!(
            refusal.setting.as_deref(),
            Some(setting),
            "{text}: {}",
            refusal.why
        );
        assert!(game.rule_of(setting).is_some(), "{setting}");
    }
}

#[test]
fn what_is_no_move_or_no_position_is_refused_with_the_cause() {
    let game = bundled("baghchal");
    for text in ["", "x", "-", "c3-", "z9", "é", "c3/", "K", "c3 c4", "3"] {
        assert!(
            at(&game, "start").spell(text).unwrap_err().unreadable,
            "{text}"
        );
    }
    for (position, why) in [
        ("", "it is empty"),
        ("goats: a1; tigers: a1", "a1 is given twice"),
        ("goats: Ka1", "has no king"),
        ("goats: a1*0", "a number of men"),
        ("goats: edge*2", "up to 8 heaps"),
        ("goat: a1", "did you mean `goats`"),
        ("start; hand: goats 999", "more than 400"),
        ("goats: a1; huff: a1", "just moved"),
    ] {
        let error = Match::new(&game, Some(position), None).err().unwrap();
        assert!(error.contains(why), "{position}: {error}");
    }
}

#[test]
fn a_mistake_is_shown_at_its_own_line() {
    let step = "move.step.kind = 'step'\n";
    for (settings, place, why) in [
        (
            "board.shape = 'listed'\nboard.cells = 'a1 c1'\nboard.lines = [\n'a1-c1',\n'a1-c2',\n]",
            "own.toml:16:1",
            "`c2` is no",
        ),
        (
            "board = { files = 3, ranks = 3 }\nmove.step.count = 2",
            "own.toml:13:19",
            "no use for it",
        ),
        (
            "board = { files = 3, ranks = 3 }\ncapture.hop.kind = 'hop'",
            "own.toml:13:20",
            "must set `capturing.duty`",
        ),
        (
            "board = { files = 3, ranks = 3 }\nmen.white.start = 'a1'\nmen.black.start = 'a1'",
            "own.toml:13:19",
            "a piece on it already",
        ),
    ] {
        let error = own(&format!("{step}{settings}")).err().unwrap();
        assert!(error.contains(place) && error.contains(why), "{error}");
    }
}

#[test]
fn a_random_move_of_morris_is_drawn_evenly_where_rows_can_be_closed() {
    const EACH: usize = 200;
    let game = bundled("nine-mens-morris");
    for position in [
        "white: a1 d1 g4 g7; black: b2 d2 f2 c3 e5; hand: white 2, black 2",
        "white: a1 a7 d7 g4 g1 d2 b4; black: b6 d6 f6 c3 e5",
        "white: a1 d1 e5; black: b6 d6 f6",
        "white: d1 d3 b2 f2 g1; black: a7 d7 c5 e5",
    ] {
        let current = at(&game, position);
        let mut random = Random::seed_from_u64(1);
        let counts = by_family!(current.state(), state => {
            let moves = state.moves();
            let mut counts = vec![0_usize; moves.len()];
            for _ in 0..EACH * moves.len() {
                let drawn = state.family.sample(state.position(), &mut random, &mut Vec::new());
                counts[moves.iter().position(|&play| Some(play) == drawn).unwrap()] += 1;
            }
            counts
        });
        assert!(
            current.moves().iter().any(|text| text.contains('x')),
            "{position}"
        );
        assert!(
            counts.iter().all(|count| count.abs_diff(EACH) < EACH / 3),
            "{position}: {counts:?}"
        );
    }
}
