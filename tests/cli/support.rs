//! A scratch folder with a catalogue of its own, and the corpus.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A user's desk: an empty folder, with their data folder in it.
///
/// `LUDARIUM_DATA` puts it there. Windows heeds neither `HOME` nor `XDG_DATA_HOME`.
pub struct Desk(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ludarium"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env("LUDARIUM_DATA", self.path("data/ludarium"))
            .env_remove("LUDARIUM_DB")
            .env_remove("COLUMNS");
        command
    }

    pub fn run_with_input(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(args));
        let output = command.write_stdin(input).output().unwrap();
        let run = Run {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(!run.err.contains("panicked"), "{args:?}: {}", run.err);
        run
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        let run = self.run(args);
        assert_eq!(run.code, Some(0), "{args:?}\n{}{}", run.out, run.err);
        run.out
    }

    /// The same with `--json`, parsed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[args, &["--json"]].concat())).unwrap()
    }

    /// The standard error of a command that must exit with 1.
    #[track_caller]
    pub fn refused(&self, args: &[&str]) -> String {
        let run = self.run(args);
        assert_eq!(run.code, Some(1), "{args:?}\n{}{}", run.out, run.err);
        run.err
    }
}

/// The path of a file in the corpus: `LUDARIUM_CORPUS`, or else
/// `../shared/corpus`. A missing file fails the test.
pub fn corpus(name: &str) -> String {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let folder = std::env::var_os("LUDARIUM_CORPUS").map_or_else(beside, PathBuf::from);
    let path = folder.join(name);
    assert!(path.exists(), "the corpus lacks {}", path.display());
    path.to_str().unwrap().to_owned()
}
