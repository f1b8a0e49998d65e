//! Each format, from bytes in a file to what a listener hears.

mod archive;
mod dump;
mod evidence_file;
mod json;
mod mutation;
mod portal;
mod silence;
mod table;
mod workbook;

use std::io::Write;

use super::*;
use crate::evidence::record::Record;

/// All that reading a file told.
#[derive(Debug, Default)]
struct Heard {
    records: Vec<Record>,
    others: Vec<Item>,
    warnings: Vec<String>,
    faults: Vec<String>,
    refusal: Option<String>,
}

impl Heard {
    /// The text of a field in each record, with `-` for none.
    fn column(&self, field: &str) -> Vec<String> {
        let field: Field = field.parse().unwrap();
        self.records
            .iter()
            .map(|record| field.get(record).unwrap_or("-".into()))
            .collect()
    }

    /// The years of each record's date, as they are shown.
    fn years(&self) -> Vec<String> {
        let dates = self.records.iter().map(|record| record.date.as_ref());
        dates
            .map(|date| date.map_or("-".into(), ToString::to_string))
            .collect()
    }
}

/// Reads the bytes as a file named `f`. Flags are `map A=B`, `set A=B` or `encoding A`.
fn hear_with(bytes: impl AsRef<[u8]>, flags: &[&str]) -> Heard {
    let values = |name| flags.iter().filter_map(move |flag| flag.strip_prefix(name));
    let options = Options {
        map: values("map ").map(|text| text.parse().unwrap()).collect(),
        set: values("set ")
            .map(|text| Field::assignment(text).unwrap())
            .collect(),
        encoding: values("encoding ")
            .next()
            .map(|name| encoding_named(name).unwrap()),
        ..Options::default()
    };
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    let mut heard = Heard::default();
    let mut listener = |event| {
        match event {
            Event::Item(Item::Record(record), _) => heard.records.push(*record),
            Event::Item(item, _) => heard.others.push(item),
            Event::Warning(remark) => heard.warnings.push(remark.to_string()),
            Event::Fault(remark) => heard.faults.push(remark.to_string()),
            _ => {}
        }
        ControlFlow::Continue(())
    };
    let outcome = read_file(file, false, &options, &mut Sink::new("f", &mut listener));
    Heard {
        refusal: outcome.err().map(|error| error.to_string()),
        ..heard
    }
}

fn hear(bytes: impl AsRef<[u8]>) -> Heard {
    hear_with(bytes, &[])
}

/// A file that is read to its end with no fault.
#[track_caller]
fn accepted(bytes: impl AsRef<[u8]>) -> Heard {
    let heard = hear(bytes);
    assert_eq!((&heard.refusal, &heard.faults[..]), (&None, &[][..]));
    heard
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let refusal = hear(bytes).refusal.unwrap_or_default();
    assert!(refusal.contains(cause), "{cause:?} is not in {refusal:?}");
}

/// There is one remark for each expected text, and it contains that text.
#[track_caller]
fn assert_remarks(remarks: &[String], expected: &[&str]) {
    let all_match = remarks
        .iter()
        .zip(expected)
        .all(|(remark, text)| remark.contains(text));
    assert!(all_match && remarks.len() == expected.len(), "{remarks:#?}");
}

#[test]
fn what_is_no_evidence_is_refused_with_the_cause() {
    assert_refused("", "empty");
    assert_refused(
        "A note on a game.\nIt has commas, rules, and more.\nThe end.\n",
        "--content-file",
    );
    assert_refused("name,salary\nAda,3\n", "`name`, `salary`, use --map");
    assert_refused("<html><body><p>Not found</p></body></html>", "no records");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "NUL");
    assert_refused(b"\x1f\x8b\x08\0", "gunzip");
    assert_refused(
        b"game,content\nGo,\xc3\xa9\xc3\xa9\nGo,caf\xe9 noir\n",
        "f, line 3: the file is UTF-8",
    );
}

#[test]
fn a_listener_hears_of_progress_and_can_stop_the_reading() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    let rows = (0..4000).map(|id| format!("{id},Go,{}\n", "stone ".repeat(20)));
    write!(file, "id,game,content\n{}", rows.collect::<String>()).unwrap();
    let mut shares = Vec::new();
    let outcome = read(file.path(), &Options::default(), &mut |event| {
        if let Event::Progress(share) = event {
            shares.push(share);
        }
        if shares.len() < 8 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(matches!(outcome, Err(Error::Stopped)));
    assert!(
        shares.is_sorted() && shares[0] < shares[7] && shares[7] < 1.0,
        "{shares:?}"
    );
}

#[test]
fn the_bundled_records_are_summaries_marked_as_a_models() {
    let items = bundled().unwrap();
    let records = items.iter().filter_map(|item| {
        if let Item::Record(record) = item {
            Some(record)
        } else {
            None
        }
    });
    assert!(records.clone().count() > 250);
    for record in records {
        assert!(
            record
                .summary
                .as_ref()
                .unwrap()
                .ends_with("(Model-written summary.)"),
            "{}",
            record.id
        );
        assert!(
            record.rules.is_none() && record.content.is_none() && record.game.is_some(),
            "{}",
            record.id
        );
    }
}
