//! Import, search and filters, beside `sqlite-utils` and the `sqlite3` shell.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::bench::{Bench, QUICK_RUNS, Result, by_turns, compare, median, peak_megabytes};

const IMPORT_RUNS: usize = 3;
const COLUMNS: [&str; 9] = [
    "id", "type", "game", "date", "location", "areas", "rules", "content", "source",
];
const FTS5: &str = "SELECT rowid, snippet(records_fts, -1, '[', ']', '…', 28) FROM records_fts
                    WHERE records_fts MATCH 'board' ORDER BY rank LIMIT 20";

pub fn dump(bench: &Bench) -> Result {
    copy_dump(bench)?;
    Import::new("ludarium", "own.db", &["--db own.db import dump.sql"])
        .alone(bench, "import the dump")?;
    queries(bench, &["show 1983", "check", "cite", "search board"])
}

/// The dump's records ten and a hundred times over, from CSV.
pub fn large(bench: &Bench) -> Result {
    copy_dump(bench)?;
    // Without the bundled records, so that the copies are of the dump alone.
    let bare = |line: &str| bench.output("ludarium", &words(&format!("--db bare.db {line}")));
    bare("init --empty")?;
    bare("import dump.sql")?;
    let records: Vec<Value> = serde_json::from_str(&bare("list --json")?)?;
    let ours = || Import::new("ludarium", "own.db", &["--db own.db import large.csv"]);
    ours().alone(bench, &write_copies(bench, &records, 10)?)?;
    let label = write_copies(bench, &records, 100)?;
    if bench.output("sqlite-utils", &["--version"]).is_ok() {
        beside_peers(bench, ours(), &label)?;
    } else {
        ours().alone(bench, &label)?;
        println!("sqlite-utils is not installed, so no peer was run");
    }
    let lines = [
        "search board",
        "list --count --game Senet",
        "list --count --from 500BCE --to 500",
        "list --count --region Africa",
        "list --count --game Senet --to 1500BCE --region Africa",
    ];
    queries(bench, &lines)
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn copy_dump(bench: &Bench) -> Result {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let corpus = std::env::var_os("LUDARIUM_CORPUS").map_or_else(beside, PathBuf::from);
    let dump = corpus.join("dlp/ludiiGames.sql");
    fs::copy(&dump, bench.path("dump.sql")).map_err(|error| format!("{dump:?}: {error}"))?;
    Ok(())
}

fn queries(bench: &Bench, lines: &[&str]) -> Result {
    let time = |line: &&str| bench.quick(line, "ludarium", &words(&format!("--db own.db {line}")));
    lines.iter().try_for_each(|line| time(line).map(drop))
}

/// Writes `large.csv`, and says what importing it is.
fn write_copies(bench: &Bench, records: &[Value], copies: usize) -> Result<String> {
    let path = bench.path("large.csv");
    let mut csv = csv::Writer::from_path(&path)?;
    csv.write_record(COLUMNS)?;
    for copy in 0..copies {
        for record in records {
            csv.write_record(COLUMNS.map(|column| cell(record, column, copy)))?;
        }
    }
    csv.flush()?;
    let megabytes = path.metadata()?.len() / 1_000_000;
    Ok(format!(
        "import {} records, {megabytes} MB",
        records.len() * copies
    ))
}

fn beside_peers(bench: &Bench, mut ours: Import, label: &str) -> Result {
    let steps = &[
        "insert peer.db records large.csv --csv",
        "enable-fts peer.db records game rules content source",
    ];
    let mut peer = Import::new("sqlite-utils", "peer.db", steps);
    let [own, other] = by_turns(IMPORT_RUNS, || ours.time(bench), || peer.time(bench))?;
    ours.report(label, own);
    peer.report("sqlite-utils insert and enable-fts", other);
    compare(own, other);
    if bench.output("sqlite3", &["--version"]).is_err() {
        println!("sqlite3 is not installed, so FTS5 was not run");
        return Ok(());
    }
    let search = || bench.time("ludarium", &words("--db own.db search board"));
    let times = by_turns(QUICK_RUNS, search, || {
        bench.time("sqlite3", &["peer.db", FTS5])
    })?;
    for (label, time) in ["search board, by turns with", "sqlite3, FTS5, board"]
        .iter()
        .zip(times)
    {
        println!("{label:<58}{:>9.1} ms", time.as_secs_f64() * 1000.0);
    }
    compare(times[0], times[1]);
    Ok(())
}

/// Steps that build a database, each time from nothing.
struct Import {
    program: &'static str,
    database: &'static str,
    steps: &'static [&'static str],
    /// In megabytes, over all runs.
    peak: Option<u64>,
}

impl Import {
    fn new(
        program: &'static str,
        database: &'static str,
        steps: &'static [&'static str],
    ) -> Import {
        Import {
            program,
            database,
            steps,
            peak: None,
        }
    }

    fn time(&mut self, bench: &Bench) -> Result<Duration> {
        bench.remove(self.database);
        let began = Instant::now();
        for step in self.steps {
            self.peak = self
                .peak
                .max(peak_megabytes(bench.command(self.program, &words(step)))?);
        }
        Ok(began.elapsed())
    }

    fn alone(mut self, bench: &Bench, label: &str) -> Result {
        let time = median(IMPORT_RUNS, || self.time(bench))?;
        self.report(label, time);
        Ok(())
    }

    fn report(&self, label: &str, time: Duration) {
        let peak = self
            .peak
            .map(|peak| format!("{peak} MB"))
            .unwrap_or_default();
        println!("{label:<58}{:>10.2} s{peak:>10}", time.as_secs_f64());
    }
}

fn cell(record: &Value, column: &str, copy: usize) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let members = |key: &str| record[key].as_array().into_iter().flatten();
    match column {
        "id" => format!("Copy{copy}.{}", text(&record["id"])),
        "date" => text(&record["date"]["text"]),
        "areas" => Vec::from_iter(members("areas").map(text)).join("; "),
        "source" => Vec::from_iter(members("sources").map(|s| text(&s["text"]).replace('\n', " ")))
            .join("\n"),
        _ => text(&record[column]),
    }
}
