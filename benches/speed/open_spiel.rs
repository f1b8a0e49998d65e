//! Random games on one thread, beside the C++ rollouts of OpenSpiel.

use crate::bench::{Bench, Result};
use crate::play::{by_pairs, middle, simulate};

const RUNS: usize = 5;
const SCRIPT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/peers/open_spiel_peer.py"
);
/// Where `.ci/run` installs it.
const PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/python/bin/python3");

/// OpenSpiel's name for a game, how many are played, and the arguments that give its rules.
const GAMES: &[(&str, &str, &[&str])] = &[
    (
        "oware",
        "40000",
        &[
            "oware",
            "--reading",
            "grand-slam=takes-nothing",
            "--reading",
            "majority=stop",
        ],
    ),
    ("nine_mens_morris", "40000", &["nine-mens-morris"]),
    ("checkers", "10000", &["english-draughts"]),
];

/// The two take turns, so that a drift in the machine's speed falls on both.
pub fn run(bench: &Bench) -> Result {
    let has_peer = |python: &&str| bench.output(python, &["-c", "import pyspiel"]).is_ok();
    let python = [PYTHON, "python3"].into_iter().find(has_peer);
    for &(name, games, rules) in GAMES {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let (result, time) = simulate(
                bench,
                &[rules, &["--games", games, "--threads", "1"]].concat(),
            )?;
            ours.push(result["moves"].as_f64().unwrap_or_default() / time.as_secs_f64());
            if let Some(python) = python {
                theirs.push(
                    bench
                        .output(python, &[SCRIPT, "speed", name, games])?
                        .trim()
                        .parse()?,
                );
            }
        }
        report(&format!("random games of {}", rules[0]), &ours);
        if theirs.is_empty() {
            println!("open_spiel is not installed, so no peer was run");
        } else {
            report(&format!("OpenSpiel: rollouts of {name}"), &theirs);
            println!(
                "  Ludarium is {:.1} times as fast",
                by_pairs(&ours, &theirs)
            );
        }
    }
    Ok(())
}

fn report(label: &str, speeds: &[f64]) {
    let median = middle(speeds.to_vec());
    println!("{label:<58}{:>10.2} million moves/s", median / 1e6);
}
