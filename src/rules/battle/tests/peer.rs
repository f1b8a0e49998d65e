//! Holds every game that Fairy-Stockfish also knows against it, move by move
//! through random games. It plays today's rules, so where an old source differs
//! the moves concerned are set aside, by name.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rand::seq::IteratorRandom;

use super::{after, bundled};
use crate::play::agent::generator;
use crate::rules::Match;

const GAMES: u64 = 12;
const MOST_MOVES: usize = 200;

struct Variant {
    id: &'static str,
    readings: &'static str,
    theirs: &'static str,
    /// Our position and theirs, unless both start alike.
    start: Option<[&'static str; 2]>,
    /// The setting by which we refuse what they allow.
    stricter: Option<&'static str>,
    /// Whether a move, in either's spelling, is of a kind that the two play differently.
    differs: fn(&str) -> bool,
}

const fn same(id: &'static str, theirs: &'static str) -> Variant {
    Variant {
        id,
        readings: "",
        theirs,
        start: None,
        stricter: None,
        differs: |_| false,
    }
}

const JANGGI: &str = "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RBNA1ABNR w";

const VARIANTS: [Variant; 7] = [
    same("chess", "chess"),
    same("shatranj", "shatranj"),
    same("xiangqi", "xiangqi"),
    same("manzhouqi", "manchu"),
    // The Met has lost its first leap since Low's day.
    Variant {
        start: Some([
            "rnbq~kbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBKQ~BNR w",
            "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w",
        ]),
        ..same("mak-ruk", "makruk")
    },
    // A player may now pass at will, and generals may face each other.
    Variant {
        start: Some([JANGGI, JANGGI]),
        stricter: Some("king.never_faces"),
        differs: |text| text[..text.len() / 2] == text[text.len() / 2..],
        ..same("janggi", "janggicasual")
    },
    // Promotion has changed since Cox's day, and stalemate is now a draw.
    Variant {
        readings: "sin-capture=as-it-moves",
        start: Some([
            "r6r/1kbqnb2/2n1pppp/pppp4/4PPPP/PPPP1N2/2BNQBK1/R6R w",
            "r6r/1ksfns2/2n1pppp/pppp4/4PPPP/PPPP1N2/2SNFSK1/R6R[] w",
        ]),
        stricter: Some("endings.stalemate"),
        differs: |text| text.ends_with(char::is_alphabetic),
        ..same("sittuyin", "sittuyin")
    },
];

/// Debian installs it off the usual path.
fn engine() -> std::process::Child {
    let start = |program| {
        Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
    };
    let started = start("fairy-stockfish").or_else(|_| start("/usr/games/fairy-stockfish"));
    started.expect("fairy-stockfish is installed")
}

/// The moves that `go perft 1` lists.
fn read_moves(output: &mut impl BufRead) -> Vec<String> {
    let lines = output
        .lines()
        .map(Result::unwrap)
        .take_while(|line| !line.starts_with("Nodes searched"));
    lines
        .filter_map(|line| Some(line.strip_suffix(": 1")?.to_owned()))
        .collect()
}

/// Plays one game, and gives the number of positions on which the two agreed.
fn compare(
    variant: &Variant,
    mut current: Match,
    seed: u64,
    mut ask: impl FnMut(&str) -> Vec<String>,
) -> usize {
    let start = variant
        .start
        .map_or("startpos".to_owned(), |[_, fen]| format!("fen {fen}"));
    let (mut random, mut played) = (generator(seed, 0), Vec::new());
    while current.outcome().is_none() && played.len() < MOST_MOVES {
        // Their Met is written `m`.
        let our_way = |text: &String| {
            text.strip_suffix('m')
                .map_or(text.clone(), |cells| format!("{cells}q"))
        };
        let is_refused = |text: &str| {
            let setting = current
                .spell(text)
                .err()
                .and_then(|refusal| refusal.setting);
            setting.is_some() && setting.as_deref() == variant.stricter
        };
        let mut theirs = ask(&format!("{start} moves {}", played.join(" ")));
        theirs.retain(|text| {
            !((variant.differs)(text) || variant.stricter.is_some() && is_refused(text))
        });
        let ours: BTreeSet<String> = current
            .moves()
            .into_iter()
            .filter(|text| !(variant.differs)(text))
            .collect();
        let listed: BTreeSet<String> = theirs.iter().map(our_way).collect();
        assert_eq!(ours, listed, "{}: {}", variant.id, current.position());
        let Some(text) = theirs.into_iter().choose(&mut random) else {
            break;
        };
        assert!(current.enter(&our_way(&text)).is_ok());
        played.push(text);
    }
    played.len()
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn fairy_stockfish_finds_the_same_moves() {
    let mut peer = engine();
    let (mut input, mut output) = (
        peer.stdin.take().unwrap(),
        BufReader::new(peer.stdout.take().unwrap()),
    );
    writeln!(input, "uci").unwrap();
    for variant in &VARIANTS {
        writeln!(input, "setoption name UCI_Variant value {}", variant.theirs).unwrap();
        let game = bundled(variant.id, variant.readings);
        let start = after(&game, variant.start.map_or("", |[ours, _]| ours), "");
        let mut ask = |position: &str| {
            writeln!(input, "position {position}\ngo perft 1").unwrap();
            read_moves(&mut output)
        };
        let agreed: usize = (0..GAMES)
            .map(|seed| compare(variant, start.clone(), seed, &mut ask))
            .sum();
        assert!(agreed > 1000, "{}: only {agreed} positions", variant.id);
    }
    writeln!(input, "quit").unwrap();
    assert!(peer.wait().unwrap().success());
}
