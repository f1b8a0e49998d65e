//! What no bundled claim shows: standard games, positions in writing, faults.

mod peer;

use std::sync::Arc;

use crate::check::Library;
use crate::evidence::claim::Roles;
use crate::rules::{Choice, Game, Match, Ruleset, Trial, by_family, demonstrate};

fn bundled(id: &str, readings: &str) -> Game {
    let choices: Vec<Choice> = readings
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect();
    let game = Library::bundled().find(id).unwrap().game().unwrap();
    Game::new(game.ruleset.clone(), &choices).unwrap()
}

/// A game of two kings with these further settings, or what is wrong with them.
fn own(settings: &str) -> Result<Game, String> {
    let text = format!(
        "format = 2\nid = 'own'\ngame = 'Own'\ntitle = 'Own'\nfamily = 'battle'\n\
         [[rule]]\nid = 'all'\nassumed = 'A test.'\n[rule.set]\narmies = ['gold', 'silver']\n\
         pieces.K.moves = 'K'\nsetup.gold.K = 'a1'\nsetup.silver.K = 'h8'\n{settings}"
    );
    let ruleset = Ruleset::parse("own.toml", &text).map_err(|error| error.to_string())?;
    Game::new(Arc::new(ruleset), &[]).map_err(|error| error.to_string())
}

fn after<'g>(game: &'g Game, position: &str, moves: &str) -> Match<'g> {
    let mut current = Match::new(game, Some(position).filter(|it| !it.is_empty()), None).unwrap();
    current
        .enter_all(moves)
        .map_err(|illegal| illegal.to_string())
        .unwrap();
    current
}

fn perft(game: &Game, depth: usize) -> u64 {
    by_family!(after(game, "", "").state(), state => state.perft(depth))
}

fn trial(game: &Game, line: &str, roles: &[(&str, &str)]) -> Trial {
    let roles: Roles = roles
        .iter()
        .map(|&(letter, role)| (letter.into(), role.into()))
        .collect();
    demonstrate(game, &line.parse().unwrap(), &roles, |_| {})
}

#[test]
fn chess_has_its_published_count_at_depth_five() {
    assert_eq!(perft(&bundled("chess", ""), 5), 4_865_609);
}

#[test]
fn xiangqi_has_its_published_count_at_depth_four() {
    assert_eq!(perft(&bundled("xiangqi", ""), 4), 3_290_240);
}

#[test]
fn a_fen_of_chess_has_its_rights() {
    let chess = bundled("chess", "");
    let ends_with = |moves, end| {
        assert!(
            after(&chess, "", moves).position().ends_with(end),
            "{moves}"
        )
    };
    ends_with("e2e4", " b KQkq -");
    ends_with("e2e4 a7a6 e4e5 d7d5", " w KQkq d6");
    ends_with("h2h4 e7e6 h1h2 e8e7", " w Q -");
    let listed = "white: Ke1 Ra1 Rh1 Pe5; black: Ke8 Pd5; may castle: K; en passant: d6";
    assert_eq!(
        after(&chess, listed, "").position(),
        "4k3/8/8/3pP3/8/8/8/R3K2R w K d6"
    );
    for wrong in ["4k3/8/8/8/8/8/8/4K3 w K -", "4k3/8/8/8/8/8/8/4K3 w - e6"] {
        assert!(Match::new(&chess, Some(wrong), None).is_err(), "{wrong}");
    }
}

#[test]
fn a_refusal_names_the_setting_that_forbids_the_move() {
    for (id, position, text, setting) in [
        (
            "chess",
            "white: Ke1 Rh1; black: Ke8 Rf8",
            "e1g1",
            "castling",
        ),
        (
            "xiangqi",
            "red: Kd1; black: Ke10",
            "d1e1",
            "king.never_faces",
        ),
        (
            "xiangqi",
            "red: Kd1; black: Ke10",
            "d1c1",
            "pieces.K.within",
        ),
        ("xiangqi", "", "b3b8", "pieces.C.moves"),
        ("janggi", "", "a4a5", "deployment.left.pieces"),
        ("janggi", "", "N@g1", "deployment.left.within"),
        (
            "shatranj",
            "white: Kh1 Bd4; black: Ka8 Bf6",
            "d4f6",
            "pieces.B.spares",
        ),
        (
            "main-chator",
            "white: Kd1; black: Ke8",
            "d1d3",
            "pieces.K.privilege.needs",
        ),
        ("parsi-chess", "", "b2b4", "pieces.P.privilege"),
        (
            "parsi-chess",
            "white: Kg6 Ra1; black: Kh8 Bg8",
            "a1a8",
            "endings.stalemate",
        ),
        (
            "acedrex-de-los-cuatros-tiempos",
            "green: Kh8 Rd5; red: Ka8; black: Ka1 Rd2",
            "d5d2",
            "prey",
        ),
    ] {
        let game = bundled(id, "");
        let refusal = after(&game, position, "").spell(text).unwrap_err();
        assert_eq!(
            refusal.setting.as_deref(),
            Some(setting),
            "{id} {text}: {}",
            refusal.why
        );
    }
}

#[test]
fn a_soldier_that_is_forfeit_shields_no_king() {
    let game = bundled("shatranj-at-tamma", "");
    let current = after(&game, "white: Ka8 Pb7 Qa1; black: Kj1 Nc8 Rj8", "");
    assert!(!current.moves().contains(&"b7c8".to_owned()));
}

#[test]
fn a_ransom_needs_the_players_own_king() {
    let game = bundled("chaturaji", "");
    let before = "red: Pa5; yellow: Kb2; black: Kc3; green: Pg4; turn: yellow; \
                  held: red by green, green by red; commanded: yellow";
    assert!(
        after(&game, before, "5 b2c3")
            .position()
            .contains("red by green")
    );
}

#[test]
fn all_the_kings_on_an_allys_throne_are_paid_for_once() {
    let game = bundled("chaturaji", "");
    let before = "red: Ke2 Pa5; yellow: Kd1; turn: red; held: green by red, black by red";
    assert_eq!(after(&game, before, "5 e2d1").scores(), Some([4, 0, 0, 0]));
}

#[test]
fn a_game_for_points_is_won_on_points() {
    let game = bundled("chaturaji", "scoring=al-biruni-points");
    let before = "red: Kg4 Ph7; green: Kg1; yellow: Kd1; black: Ka5; score: green 3";
    let outcome = after(&game, before, "5 g4h4").outcome().unwrap();
    let endings = &game.components().endings;
    assert_eq!(
        (outcome.winner, endings.reason(outcome.ending)),
        (Some(1), "sinhasana")
    );
    assert_eq!(
        endings.words(outcome.ending),
        "points, in a game ended by sinhasana"
    );
}

#[test]
fn a_throw_says_what_it_moves() {
    let game = bundled("chaturaji", "");
    assert_eq!(
        after(&game, "", "4").advice()[0].text,
        "a 4 moves the Elephant, which is blocked"
    );
}

#[test]
fn a_demonstration_crosses_letters_and_seats() {
    let game = own("board = { files = 8, ranks = 8 }\nfirst = 'silver'\npieces.X = { role = 'horse', moves = 'N' }").unwrap();
    let horse = [("H", "horse"), ("E", "elephant")];
    for line in [
        "at white: Ka1 Hd4; black: Kh8 | play d4f5 | then white: Hf5 | turn black",
        "at 7k/8/8/8/3h4/8/8/K7 b | legal d4f5 | then black: H=1",
        "legal a1a2",
    ] {
        assert_eq!(trial(&game, line, &horse), Trial::Passed, "{line}");
    }
    let lacking = trial(&game, "at white: Ka1 Ed4; black: Kh8 | legal d4f6", &horse);
    assert_eq!(
        lacking,
        Trial::Unfit("this ruleset has no elephant".to_owned())
    );
}

#[test]
fn a_line_crosses_the_halves_of_the_widest_board() {
    let game = own("board = { files = 16, ranks = 16 }\npieces.Q.moves = 'Q'").unwrap();
    let moves = after(&game, "gold: Qp16; silver: Kp2", "").moves();
    assert_eq!(moves.len(), 15 + 15 + 14);
    assert!(
        own("board = { files = 17, ranks = 16 }")
            .err()
            .unwrap()
            .contains("256")
    );
}

#[test]
fn a_setting_that_cannot_work_is_refused() {
    for (settings, fault) in [
        ("pieces.K.within = 'palace'", "palace"),
        (
            "regions.palace = 'd1-z3'\npieces.K.within = 'palace'",
            "not on the board",
        ),
        (
            "castling = 'K'\nking = { piece = 'K', safety = 'check' }",
            "king's rank",
        ),
        (
            "pieces.N.moves = 'mN'\ncapture_as_they_move = 'N'",
            "may have `m`",
        ),
        (
            "regions.all = 'a1-h8'\nking.piece = 'K'\ndeployment.a = { pieces = 'K', within = 'all' }",
            "on the board",
        ),
        (
            "counting.with.X = 3\nking.piece = 'K'",
            "no piece of this game",
        ),
    ] {
        let error = own(&format!("board = {{ files = 8, ranks = 8 }}\n{settings}"))
            .err()
            .unwrap();
        assert!(error.contains(fault), "{error}");
    }
}
