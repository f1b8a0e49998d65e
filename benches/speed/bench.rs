//! Runs and times whole processes.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub const QUICK_RUNS: usize = 21;

/// A scratch folder, in which every command runs.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Result<Bench> {
        Ok(Bench(TempDir::new()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn quick(&self, label: &str, program: &str, args: &[&str]) -> Result<Duration> {
        let time = median(QUICK_RUNS, || self.time(program, args))?;
        println!("{label:<58}{:>9.1} ms", time.as_secs_f64() * 1000.0);
        Ok(time)
    }

    pub fn time(&self, program: &str, args: &[&str]) -> Result<Duration> {
        let began = Instant::now();
        self.output(program, args)?;
        Ok(began.elapsed())
    }

    /// Removes a database and its index, if they are there.
    pub fn remove(&self, database: &str) {
        let _ = fs::remove_dir_all(self.path(&format!("{database}.index")));
        let _ = fs::remove_file(self.path(database));
    }

    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(match program {
            "ludarium" => env!("CARGO_BIN_EXE_ludarium"),
            peer => peer,
        });
        command.args(args).current_dir(self.0.path());
        command
            .env("LUDARIUM_DATA", self.0.path())
            .stdin(Stdio::null())
            .env_remove("LUDARIUM_DB");
        command
    }

    pub fn output(&self, program: &str, args: &[&str]) -> Result<String> {
        let output = self.command(program, args).output()?;
        if !output.status.success() {
            return Err(format!("{args:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

pub fn median(runs: usize, mut run: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    let mut times = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[runs / 2])
}

/// The medians of two jobs that run by turns, so that a drift in the machine's
/// speed falls on both.
pub fn by_turns(
    runs: usize,
    mut ours: impl FnMut() -> Result<Duration>,
    mut theirs: impl FnMut() -> Result<Duration>,
) -> Result<[Duration; 2]> {
    let mut others = Vec::new();
    let first = median(runs, || {
        others.push(theirs()?);
        ours()
    })?;
    others.sort();
    Ok([first, others[runs / 2]])
}

/// Runs a command to its end, reading its high-water mark every few milliseconds.
pub fn peak_megabytes(mut command: Command) -> Result<Option<u64>> {
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let status = format!("/proc/{}/status", child.id());
    let read = || {
        let status = fs::read_to_string(&status).ok()?;
        let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024 / 1_000_000)
    };
    let mut peak = None;
    loop {
        peak = peak.max(read());
        match child.try_wait()? {
            Some(exit) if exit.success() => return Ok(peak),
            Some(exit) => return Err(format!("{command:?}: {exit}").into()),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

pub fn compare(ours: Duration, theirs: Duration) {
    println!(
        "  Ludarium is {:.1} times as fast",
        theirs.div_duration_f64(ours)
    );
}
