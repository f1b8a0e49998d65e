//! `attach`, and how pictures and packages travel.

use std::fs;
use std::io::Write;

use serde_json::json;

use super::{empty, field, stocked};
use crate::support::Desk;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and what follows";

fn with_picture() -> Desk {
    let desk = stocked();
    desk.write("lid.jpg", PNG);
    desk.ok(&[
        "attach",
        "F.1",
        "lid.jpg",
        "--credit",
        "H. Quill",
        "--caption",
        "From above",
    ]);
    fs::remove_file(desk.path("lid.jpg")).unwrap();
    desk
}

/// The bytes of F.1's picture, as a package has them.
fn picture(desk: &Desk) -> Vec<u8> {
    desk.ok(&["export", "--format", "datapackage", "-o", "out"]);
    let digest = field(desk, "F.1", "attachments")[0]["sha256"].clone();
    fs::read(desk.path(&format!("out/attachments/{}.png", digest.as_str().unwrap()))).unwrap()
}

#[test]
fn a_picture_travels_with_its_credit_in_a_package_and_in_ones_work() {
    let desk = with_picture();
    assert!(
        desk.ok(&["show", "F.1"])
            .contains("From above. Credit: H. Quill")
    );
    assert_eq!(picture(&desk), PNG);
    desk.ok(&["export", "--mine", "-o", "work.json"]);
    desk.ok(&["export", "--mine", "--format", "datapackage", "-o", "work"]);
    for name in ["out", "work.json", "work"] {
        let other = empty();
        other.ok(&["import", desk.path(name).to_str().unwrap()]);
        assert_eq!(
            field(&other, "F.1", "attachments"),
            field(&desk, "F.1", "attachments")
        );
        assert_eq!(picture(&other), PNG, "{name}");
    }
    let other = empty();
    other.write("records.json", desk.ok(&["export", "--json"]));
    assert!(
        other
            .run(&["import", "records.json"])
            .err
            .contains("`lid.jpg` is left out")
    );
}

#[test]
fn a_picture_that_was_taken_off_stays_off_until_that_is_undone() {
    let desk = with_picture();
    picture(&desk);
    desk.ok(&["attach", "F.1", "lid.jpg", "--remove"]);
    desk.ok(&["import", "out"]);
    assert_eq!(field(&desk, "F.1", "attachments"), json!([]));
    desk.ok(&["undo", "3"]);
    assert_eq!(picture(&desk), PNG);
    desk.ok(&[
        "export",
        "--format",
        "datapackage",
        "-o",
        "out",
        "--no-quotations",
    ]);
    assert!(!desk.path("out/attachments").exists());
}

#[test]
fn what_could_run_or_is_too_large_is_refused() {
    let desk = stocked();
    desk.write(
        "a.png",
        "<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>",
    );
    desk.write("b.png", [PNG, &vec![0; 20 << 20]].concat());
    for (file, cause) in [
        ("a.png", "no PNG"),
        ("b.png", "20 MiB"),
        ("absent.png", "absent.png"),
    ] {
        assert!(
            desk.refused(&["attach", "F.1", file]).contains(cause),
            "{file}"
        );
    }
    assert_eq!(desk.json(&["history"]).as_array().unwrap().len(), 1);
}

#[test]
fn a_package_is_replaced_though_a_file_manager_has_been_in_it() {
    let desk = with_picture();
    picture(&desk);
    desk.write("out/.DS_Store", "x");
    desk.write("out/attachments/Thumbs.db", "x");
    assert_eq!(picture(&desk), PNG);
    desk.write("out/attachments/own.png", PNG);
    desk.refused(&["export", "--format", "datapackage", "-o", "out"]);
}

#[test]
fn a_package_that_was_zipped_with_backslashes_is_read() {
    let desk = with_picture();
    picture(&desk);
    let other = empty();
    let mut zip = zip::ZipWriter::new(fs::File::create(other.path("out.zip")).unwrap());
    let mut folders = vec![desk.path("out")];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let name = path.strip_prefix(desk.path("")).unwrap().to_str().unwrap();
            zip.start_file(
                name.replace('/', "\\"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
            zip.write_all(&fs::read(&path).unwrap()).unwrap();
        }
    }
    zip.finish().unwrap();
    other.ok(&["import", "out.zip"]);
    assert_eq!(picture(&other), PNG);
}
