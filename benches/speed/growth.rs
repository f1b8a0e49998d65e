//! Work that could grow faster than its input, timed at one and ten times the size.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::bench::{Bench, Result, median};

const RUNS: usize = 3;
/// Ten, with room for a logarithm and for noise.
const MOST_GROWTH: f64 = 15.0;

type Case = fn(&Bench, usize) -> Result<Duration>;

/// Each with the smaller of its two sizes.
const CASES: [(&str, usize, Case); 10] = [
    (
        "import rows that each cite an object's page",
        500,
        object_pages,
    ),
    ("import @online entries of one title", 500, online_entries),
    ("import distinct games", 3_000, distinct_games),
    ("show a rules text, in KB of statements", 100, statements),
    ("import and check claims on one record", 200, claims),
    (
        "correct, send and undo claims on one record",
        1_000,
        shared_claims,
    ),
    (
        "import twice and show citations on one record",
        1_000,
        citations,
    ),
    (
        "import twice and show games of one record",
        1_000,
        identifications,
    ),
    ("cite sources in Chicago", 1_000, cite),
    (
        "a record's page after abandoned bibliographies",
        20,
        abandoned,
    ),
];

pub fn run(bench: &Bench) -> Result {
    let mut steep = Vec::new();
    for (label, size, case) in CASES {
        let (small, large) = (case(bench, size)?, case(bench, size * 10)?);
        let growth = large.div_duration_f64(small);
        let [small, large] = [small, large].map(|time| time.as_secs_f64() * 1000.0);
        println!(
            "{label:<48}{size:>6}:{small:>7.0} ms{:>7}:{large:>7.0} ms{growth:>6.1} times",
            size * 10
        );
        steep.extend((growth > MOST_GROWTH).then_some(label));
    }
    match steep.is_empty() {
        true => Ok(()),
        false => Err(format!("these grow faster than their input: {}", steep.join("; ")).into()),
    }
}

fn time(bench: &Bench, args: &[&str]) -> Result<Duration> {
    bench.time("ludarium", &[&["--db", "growth.db"], args].concat())
}

/// Times the import of `head` and so many parts into an empty catalogue.
fn import(
    bench: &Bench,
    head: &str,
    size: usize,
    part: impl Fn(usize) -> String,
) -> Result<Duration> {
    let parts: String = (0..size).map(part).collect();
    fs::write(bench.path("input"), format!("{head}{parts}"))?;
    median(RUNS, || {
        bench.remove("growth.db");
        time(bench, &["init", "--empty"])?;
        time(bench, &["import", "input"])
    })
}

/// A name without digits, which is another for each number and in no order.
fn word(number: usize) -> String {
    let digits = number.to_string().into_bytes().into_iter().rev();
    digits
        .map(|digit| char::from(digit - b'0' + b'a'))
        .collect()
}

fn object_pages(bench: &Bench, size: usize) -> Result<Duration> {
    import(bench, "id,game,source\n", size, |n| {
        format!(
            "R{n},Senet,\"Museum. 2020. Collection online, object {n}. https://example.org/{n}\"\n"
        )
    })
}

fn online_entries(bench: &Bench, size: usize) -> Result<Duration> {
    import(bench, "", size, |n| {
        format!(
            "@online{{e{n}, author={{Museum}}, title={{Collection}}, date=2020, url={{https://example.org/{n}}}}}\n"
        )
    })
}

fn distinct_games(bench: &Bench, size: usize) -> Result<Duration> {
    import(bench, "id,game\n", size, |n| {
        format!("R{n},Game {}\n", word(n))
    })
}

fn statements(bench: &Bench, kilobytes: usize) -> Result<Duration> {
    const FIFTY_BYTES: &str = "3x10 board. Two players. Five pieces each player. ";
    import(bench, "id,game,rules\nR,Senet,", kilobytes * 20, |_| {
        FIFTY_BYTES.to_owned()
    })?;
    median(RUNS, || time(bench, &["show", "R"]))
}

const CLAIMANT: &str = "format = 1\n[[record]]\nid = 'R'\ngame = 'Shatranj'\n";

fn claim(n: usize) -> String {
    format!(
        "[[claim]]\nrecord = 'R'\nid = 'c{n}'\nlocator = 'folio {n}'\n\
         statement = 'A soldier steps ahead.'\n[[claim.demonstration]]\nlegal = 'e2e3'\n"
    )
}

fn claims(bench: &Bench, size: usize) -> Result<Duration> {
    let imported = import(bench, CLAIMANT, size, claim)?;
    Ok(imported + median(RUNS, || time(bench, &["check", "R"]))?)
}

fn shared_claims(bench: &Bench, size: usize) -> Result<Duration> {
    import(bench, CLAIMANT, size, claim)?;
    let corrected = fs::read_to_string(bench.path("input"))?.replace("folio", "leaf");
    fs::write(bench.path("input"), corrected)?;
    median(RUNS, || {
        let lines: [&[&str]; 5] = [
            &["import", "input"],
            &["export", "--mine", "-o", "mine.json"],
            &["undo"],
            &["import", "mine.json"],
            &["undo"],
        ];
        let _ = fs::remove_file(bench.path("mine.json"));
        lines.into_iter().map(|line| time(bench, line)).sum()
    })
}

/// For one record, whose last cell holds so many parts.
fn crowded(bench: &Bench, heading: &str, parts: impl Iterator<Item = String>) -> Result<Duration> {
    let table = format!(
        "id,game,{heading}\nR,Senet,\"{}\"\n",
        String::from_iter(parts)
    );
    let imported = import(bench, &table, 0, word)?;
    let again = || Ok(time(bench, &["import", "input"])? + time(bench, &["show", "R"])?);
    Ok(imported + median(RUNS, again)?)
}

/// Every other one is of the same book.
fn citations(bench: &Bench, size: usize) -> Result<Duration> {
    let book = |n| word(if n % 2 == 0 { 0 } else { n });
    let citation = |n| format!("Q{}, H. 1913. Boards. Leeds: Pawn. [at {n}]\n", book(n));
    crowded(bench, "source", (0..size).map(citation))
}

fn identifications(bench: &Bench, size: usize) -> Result<Duration> {
    crowded(
        bench,
        "or_games",
        (0..size).map(|n| format!("Game {};", word(n))),
    )
}

fn import_books(bench: &Bench, size: usize) -> Result<Duration> {
    import(bench, "id,game,source\n", size, |n| {
        let (author, year) = (word(n / 3), 1900 + n % 2);
        format!(
            "R{n},Senet,\"Q{author}, H. {year}. Boards of {}. Leeds: Pawn.\"\n",
            word(n)
        )
    })
}

fn cite(bench: &Bench, size: usize) -> Result<Duration> {
    import_books(bench, size)?;
    median(RUNS, || time(bench, &["cite", "--style", "chicago"]))
}

fn abandoned(bench: &Bench, size: usize) -> Result<Duration> {
    import_books(bench, 500)?;
    let mut command = bench.command("ludarium", &["--db", "growth.db", "serve", "--port", "0"]);
    let mut server = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut url = String::new();
    BufReader::new(server.stdout.take().ok_or("the server has no output")?).read_line(&mut url)?;
    let host = url
        .trim()
        .trim_start_matches("http://")
        .trim_end_matches('/');
    let ask = |path: &str| -> Result<TcpStream> {
        let mut stream = TcpStream::connect(host)?;
        stream.write_all(format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").as_bytes())?;
        Ok(stream)
    };
    let time = median(RUNS, || {
        for _ in 0..size {
            let _dropped = ask("/bibliography?style=apa")?;
            // Long enough for the server to take the request up.
            std::thread::sleep(Duration::from_millis(3));
        }
        // Several, since one page is too quick to time among busy threads.
        let (began, mut page) = (Instant::now(), String::new());
        for _ in 0..10 {
            page.clear();
            ask("/records/R0")?.read_to_string(&mut page)?;
        }
        match page.split(' ').nth(1) {
            Some("200") => Ok(began.elapsed() / 10),
            _ => Err(page.into()),
        }
    });
    server.kill()?;
    server.wait()?;
    time
}
