//! Real processes that are killed, that race, and that cannot write.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::Connection;

use super::files::{CATALOGUE, FORMAT_1, INDEX};
use super::stocked;
use crate::support::Desk;

const STOCK: usize = 6;
const ROWS: usize = 600;

/// Writes `WORD.csv`, in which every record has the word.
fn write_table(desk: &Desk, word: &str) -> String {
    let row = |n| format!("{word}.{n},Senet,1900,A {word} board from sondage {n}.\n");
    let rows: String = (0..ROWS).map(row).collect();
    let name = format!("{word}.csv");
    desk.write(&name, format!("id,game,date,content\n{rows}"));
    name
}

fn start(desk: &Desk, args: &[&str]) -> Child {
    let mut command = desk.command(args);
    command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[track_caller]
fn count(desk: &Desk, args: &[&str]) -> usize {
    desk.ok(&[args, &["--count"]].concat())
        .trim()
        .parse()
        .unwrap()
}

#[track_caller]
fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_sound(desk: &Desk) {
    let file = Connection::open(desk.path(CATALOGUE)).unwrap();
    let verdict: String = file
        .query_row("PRAGMA integrity_check", [], |row| row.get(0))
        .unwrap();
    assert_eq!(verdict, "ok");
    assert!(
        !file
            .prepare("PRAGMA foreign_key_check")
            .unwrap()
            .exists([])
            .unwrap()
    );
}

#[test]
fn a_killed_import_is_all_there_or_not_at_all() {
    let desk = stocked();
    let began = Instant::now();
    desk.ok(&["import", &write_table(&desk, "whole")]);
    let duration = began.elapsed();

    let mut moments = ChaCha8Rng::seed_from_u64(1);
    let (mut records, mut lost) = (STOCK + ROWS, 0);
    for round in 0..12 {
        let word = format!("round{round}");
        let mut import = start(&desk, &["import", &write_table(&desk, &word)]);
        let part = (f64::from(round) + moments.random::<f64>()) / 12.0;
        std::thread::sleep(duration.mul_f64(part));
        import.kill().unwrap();
        import.wait().unwrap();

        let arrived = count(&desk, &["list"]) - records;
        assert!(arrived == 0 || arrived == ROWS, "{arrived} records arrived");
        assert_eq!(count(&desk, &["search", &word]), arrived);
        assert_sound(&desk);
        records += arrived;
        lost += usize::from(arrived == 0);
    }
    assert!(lost > 0, "no kill came before a commit");
    assert_eq!(count(&desk, &["search", "sondage"]), records - STOCK);
}

#[test]
fn two_imports_and_searches_at_once_even_on_first_use() {
    let desk = Desk::new();
    let tables = ["north", "south"].map(|word| write_table(&desk, word));
    let mut imports = tables.map(|table| start(&desk, &["import", &table]));
    loop {
        assert_eq!(count(&desk, &["search", "sondage"]) % ROWS, 0);
        if imports
            .iter_mut()
            .all(|import| import.try_wait().unwrap().is_some())
        {
            break;
        }
    }
    for import in imports {
        let output = import.wait_with_output().unwrap();
        assert!(
            !String::from_utf8_lossy(&output.stderr).contains("warning"),
            "{output:?}"
        );
        assert!(succeeded(output).contains(&format!("{ROWS} added")));
    }
    assert_eq!(count(&desk, &["search", "sondage"]), 2 * ROWS);
    assert_sound(&desk);
}

/// Runs with a limit on the size of files, in blocks of 512 bytes. A write
/// past it fails as on a full disk, which a test cannot mount for itself.
fn with_little_room(desk: &Desk, blocks: usize, args: &[&str]) -> Output {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"");
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        &script,
        "sh",
        env!("CARGO_BIN_EXE_ludarium"),
        "--db",
        CATALOGUE,
    ]);
    shell
        .args(args)
        .current_dir(desk.path(""))
        .output()
        .unwrap()
}

#[test]
fn a_full_disk_refuses_an_import_and_spoils_nothing() {
    let desk = stocked();
    let table = write_table(&desk, "large");
    let output = with_little_room(&desk, 128, &["import", &table]);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("is the disk full?")
    );
    assert_eq!(count(&desk, &["list"]), STOCK);
    assert_sound(&desk);
    desk.ok(&["import", &table]);

    fs::remove_dir_all(desk.path(INDEX)).unwrap();
    let found = succeeded(with_little_room(
        &desk,
        0,
        &["search", "sondage", "--count"],
    ));
    assert_eq!(found, format!("{ROWS}\n"));
    assert_eq!(count(&desk, &["search", "sondage"]), ROWS);
}

/// Runs with the catalogue's folder and all in it read-only. Root may write
/// anywhere, so it runs as nobody, from a link that nobody can reach.
fn read_only(desk: &Desk, args: &[&str]) -> Output {
    let chmod = |mode| {
        let status = Command::new("chmod")
            .args(["-R", mode])
            .arg(desk.path("data"))
            .status();
        assert!(status.unwrap().success());
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludarium"));
    if desk.path("").metadata().unwrap().uid() == 0 {
        let (program, link) = (command.get_program(), desk.path("ludarium"));
        if !link.exists() && fs::hard_link(program, &link).is_err() {
            // A copy made by this process could be open in a child as it starts.
            assert!(
                Command::new("cp")
                    .arg(program)
                    .arg(&link)
                    .status()
                    .unwrap()
                    .success()
            );
        }
        fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
        command = Command::new(link);
        command.uid(65534).gid(65534);
    }
    chmod("a-w,a+rX");
    let output = command
        .args(["--db", CATALOGUE])
        .args(args)
        .current_dir(desk.path(""))
        .output();
    chmod("u+w");
    output.unwrap()
}

#[test]
fn a_read_only_catalogue_can_be_listed_and_searched() {
    let desk = stocked();
    assert_eq!(succeeded(read_only(&desk, &["list", "--count"])), "6\n");
    assert!(succeeded(read_only(&desk, &["search", "ivory"])).starts_with("F.11"));
    fs::remove_dir_all(desk.path(INDEX)).unwrap();
    assert!(succeeded(read_only(&desk, &["search", "ivory"])).starts_with("F.11"));
    let refusal = read_only(&desk, &["remove", "F.1"]);
    assert_eq!(refusal.status.code(), Some(1));
    assert!(
        String::from_utf8(refusal.stderr)
            .unwrap()
            .contains("read-only")
    );
}

#[test]
fn a_read_only_catalogue_of_format_1_is_read_and_left_as_it_is() {
    let desk = stocked();
    fs::remove_dir_all(desk.path(INDEX)).unwrap();
    desk.write(CATALOGUE, FORMAT_1);
    assert!(succeeded(read_only(&desk, &["search", "limestone"])).starts_with("F.1"));
    let refusal = read_only(&desk, &["remove", "F.1"]);
    assert!(
        String::from_utf8(refusal.stderr)
            .unwrap()
            .contains("read-only")
    );
    assert!(fs::read(desk.path(CATALOGUE)).unwrap() == FORMAT_1);
}
