//! The engine's speed, beside Fairy-Stockfish and an earlier build, and the
//! opponents' strength.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::bench::{Bench, Result, compare, median};

const RUNS: usize = 5;
const PERFT: &str = "19864709";
const STOCKFISH: &str =
    "uci\nsetoption name UCI_Variant value shatranj\nposition startpos\ngo perft 6\nquit\n";

/// Names the program of an earlier build, to be timed beside this one.
const BASELINE: &str = "LUDARIUM_BASELINE";
/// Work that both can do, each piece of it on one thread.
const BESIDE_BASELINE: &[&str] = &[
    "perft shatranj 6",
    "perft shikaar 5",
    "perft shatranj-at-tamma 5",
    "perft chaturaji 7",
    "simulate chaturanga-al-adli --games 20000",
    "simulate chaturaji --games 20000",
    "simulate shikaar --games 10000",
    "simulate shatranj-at-tamma --games 5000",
    "simulate royal-game-of-ur-finkel --games 40000",
    "simulate mathura-chaupad --games 10",
    "simulate ashta-kashte --games 10000",
    "simulate pachisi --games 3000",
    "simulate xii-scripta-murray --games 50",
];

pub fn engine(bench: &Bench) -> Result {
    perft(bench)?;
    match std::env::var(BASELINE) {
        Ok(path) => {
            // Commands run in a scratch folder.
            let program =
                fs::canonicalize(&path).map_err(|why| format!("{BASELINE}: {path}: {why}"))?;
            for work in BESIDE_BASELINE {
                beside(bench, &program.to_string_lossy(), work)?;
            }
        }
        Err(_) => println!("{BASELINE} is not set, so no earlier build was run"),
    }
    for ruleset in ["chaturanga-al-adli", "chaturaji", "ashta-kashte"] {
        playouts(bench, ruleset)?;
    }
    bench.quick(
        "moves chaturaji",
        "ludarium",
        &["moves", "chaturaji", "--throw", "5"],
    )?;
    // It ends too soon to be watched, so GNU time is asked for its peak.
    let measured = [
        "-f",
        "%M",
        "-o",
        "peak",
        env!("CARGO_BIN_EXE_ludarium"),
        "moves",
        "chaturaji",
    ];
    match bench.output("time", &measured) {
        Ok(_) => println!(
            "  its peak is {} kB",
            fs::read_to_string(bench.path("peak"))?.trim()
        ),
        Err(_) => println!("GNU time is not installed, so memory was not measured"),
    }
    Ok(())
}

fn perft(bench: &Bench) -> Result {
    fs::write(bench.path("commands"), STOCKFISH)?;
    let time = |program: &str, args: &[&str]| -> Result<Duration> {
        let time = median(RUNS, || {
            let began = Instant::now();
            let output = bench
                .command(program, args)
                .stdin(fs::File::open(bench.path("commands"))?)
                .output()?;
            let right = String::from_utf8_lossy(&output.stdout).contains(PERFT);
            if right {
                Ok(began.elapsed())
            } else {
                Err(format!("{program} did not count {PERFT}").into())
            }
        })?;
        println!(
            "{:<58}{:>10.2} s",
            format!("{program}: perft shatranj 6"),
            time.as_secs_f64()
        );
        Ok(time)
    };
    let ours = time("ludarium", &["perft", "shatranj", "6"])?;
    // Debian installs it off the usual path.
    let mut places = ["fairy-stockfish", "/usr/games/fairy-stockfish"].into_iter();
    match places.find(|peer| bench.output(peer, &["quit"]).is_ok()) {
        Some(peer) => compare(ours, time(peer, &[])?),
        None => println!("fairy-stockfish is not installed, so no peer was run"),
    }
    Ok(())
}

/// The two take turns, so that a drift in the machine's speed falls on both.
/// Random games are compared by the move, for they need not be the same games.
fn beside(bench: &Bench, baseline: &str, work: &str) -> Result {
    let mut args: Vec<&str> = work.split(' ').collect();
    let plays = args[0] == "simulate";
    if plays {
        args.extend(["--seed", "1", "--threads", "1", "--json"]);
    }
    let mut rates = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        for (program, rates) in ["ludarium", baseline].into_iter().zip(&mut rates) {
            let began = Instant::now();
            let output: Value = serde_json::from_str(&bench.output(program, &args)?)?;
            let count = if plays { &output["moves"] } else { &output };
            rates.push(
                count.as_f64().ok_or("no count was printed")? / began.elapsed().as_secs_f64() / 1e6,
            );
        }
    }
    let (ours, times) = (middle(rates[0].clone()), by_pairs(&rates[0], &rates[1]));
    println!("{work:<58}{ours:>10.2} million/s, {times:.2} times the baseline");
    Ok(())
}

pub fn middle(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median ratio of two rates that were taken one just after the other.
pub fn by_pairs(ours: &[f64], theirs: &[f64]) -> f64 {
    middle(
        ours.iter()
            .zip(theirs)
            .map(|(ours, theirs)| ours / theirs)
            .collect(),
    )
}

pub fn simulate(bench: &Bench, args: &[&str]) -> Result<(Value, Duration)> {
    let began = Instant::now();
    let output = bench.output(
        "ludarium",
        &[&["simulate", "--seed", "1", "--json"], args].concat(),
    )?;
    Ok((serde_json::from_str(&output)?, began.elapsed()))
}

/// One thread and two take turns, so that a drift in the machine's speed falls on both.
fn playouts(bench: &Bench, ruleset: &str) -> Result {
    let mut speeds = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        for (threads, speeds) in ["1", "2"].into_iter().zip(&mut speeds) {
            let (result, time) =
                simulate(bench, &[ruleset, "--games", "40000", "--threads", threads])?;
            speeds.push(result["moves"].as_f64().unwrap_or_default() / time.as_secs_f64() / 1e6);
        }
    }
    let [one, two] = speeds.map(middle);
    println!(
        "{:<58}{one:>10.1} million moves/s",
        format!("random games of {ruleset}")
    );
    println!("  two threads are {:.2} times as fast", two / one);
    Ok(())
}

/// The default search against random play, with the games shared among the seats.
pub fn opponents(bench: &Bench) -> Result {
    for (ruleset, seats, each) in [
        ("chaturanga-al-adli", &["white", "black"][..], 50),
        ("shikaar", &["white", "black"], 50),
        ("chakravyuh", &["white", "black"], 50),
        ("chaturaji", &["red", "green", "yellow", "black"], 25),
        ("ashta-kashte", &["south", "north"], 50),
        ("mathura-chaupad", &["south", "north"], 20),
        ("oware", &["south", "north"], 50),
        ("alquerque", &["white", "black"], 50),
        ("nine-mens-morris", &["white", "black"], 50),
        ("baghchal", &["goats"], 50),
        ("baghchal", &["tigers"], 50),
        ("hus-damara", &["south", "north"], 50),
    ] {
        let (mut wins, mut limits) = (0, 0);
        for seat in seats {
            let (result, _) = simulate(
                bench,
                &[
                    ruleset,
                    "--games",
                    &each.to_string(),
                    "--agent",
                    &format!("{seat}=medium"),
                ],
            )?;
            wins += result["wins"][seat].as_u64().unwrap_or_default();
            limits += result["limits"].as_u64().unwrap_or_default();
        }
        // One game against itself, on one thread, gives the time that it thinks.
        let (alone, time) = simulate(bench, &[ruleset, "--games", "1", "--agent", "medium"])?;
        let thought = time.as_secs_f64() * 1000.0 / alone["moves"].as_f64().unwrap_or(1.0);
        println!(
            "{ruleset:<24}won {wins} of {}, {limits} stopped at a limit; {thought:.0} ms a move",
            each * seats.len()
        );
    }
    Ok(())
}
