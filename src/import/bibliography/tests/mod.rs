mod bibtex;
mod ris;

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Format, read};
use crate::evidence::source::{Issued, Kind, Source};
use crate::import::{Event, Item, Sink};

const BIBTEX: &str = r#"% Encoding: UTF-8
@string{pawn = "Pawn \& Sons"}
@Comment{jabref-meta: {a@example.org}}
@InCollection{dice,
  author   = {Ann de R{\'e}ed and Rhys Quill, H.},
  % checked
  % twice
  title    = {Dice of \emph{A\d{s}\d{t}\={a}pada}},
  pages    = "3--9",
  url      = {https://example.org/d?a=1&b=2--3},
  crossref = {play},
}
@Book(play, editor = {{Toy and Game Museum}}, title = {Play}, date = {2007-03},
  publisher = pawn, location = Leeds, crossref = {dice})
"#;

const RIS: &str = "TY  - CHAP\r\nAU  - de Réed, Ann\nAU  - Rhys Quill, H.\r\nTI  - Dice of\r\n\
    Aṣṭāpada\r\nT2  - Play\r\nA2  - Toy and Game Museum\r\nPY  - 2007\r\nDA  - 2007/03//\r\n\
    SP  - 3\r\nEP  - 9\r\nCY  - Leeds\r\nPB  - Pawn & Sons\r\n\
    UR  - https://example.org/d?a=1&b=2--3\r\nER  -";

const CSL_JSON: &str = r#"[{"id": 1, "type": "chapter", "title": "Dice of <i>Aṣṭāpada</i>",
  "author": [{"family": "Réed", "non-dropping-particle": "de", "given": "Ann"},
             {"family": "Rhys Quill", "given": "H."}],
  "editor": [{"literal": "Toy and Game Museum"}], "container-title": "Play", "page": "3-9",
  "issued": {"date-parts": [["2007", 3]]}, "publisher": "Pawn & Sons", "publisher-place": "Leeds",
  "URL": "https://example.org/d?a=1&b=2--3"}]"#;

const ZOTERO: &str = "\u{feff}\"Key\",\"Item Type\",\"Publication Year\",\"Author\",\"Title\",\
    \"Publication Title\",\"Url\",\"Date\",\"Pages\",\"Publisher\",\"Place\",\"Editor\"\n\
    A1,bookSection,2007,\"de Réed, Ann; Rhys Quill, H.\",Dice of Aṣṭāpada,Play,\
    https://example.org/d?a=1&b=2--3,2007-03,3-9,Pawn & Sons,Leeds,Toy and Game Museum\n";

const SAMPLES: [(Format, &str); 4] = [
    (Format::Bibtex, BIBTEX),
    (Format::Ris, RIS),
    (Format::CslJson, CSL_JSON),
    (Format::ZoteroCsv, ZOTERO),
];

#[derive(Default)]
struct Reading {
    sources: Vec<Source>,
    warnings: Vec<String>,
    faults: Vec<String>,
}

fn reading(format: Format, text: &str) -> Reading {
    let mut reading = Reading::default();
    let mut listener = |event| {
        match event {
            Event::Item(Item::Source(source), _) => reading.sources.push(*source),
            Event::Warning(remark) => reading.warnings.push(remark.to_string()),
            Event::Fault(remark) => reading.faults.push(remark.to_string()),
            _ => {}
        }
        ControlFlow::Continue(())
    };
    let outcome = read(format, text, &mut Sink::new("file", &mut listener));
    reading
        .faults
        .extend(outcome.err().map(|error| error.to_string()));
    reading
}

fn issued(field: &str) -> Option<Issued> {
    let read = reading(Format::Bibtex, &format!("@book{{a, title={{T}}, {field}}}"));
    read.sources[0].work.as_ref().unwrap().issued
}

#[test]
fn every_format_gives_the_same_source() {
    let expected = reading(Format::CslJson, CSL_JSON).sources.remove(0);
    assert_eq!(
        expected.text,
        "de Réed, Ann and H. Rhys Quill. 2007. “Dice of Aṣṭāpada.” \
         In Toy and Game Museum (ed.), Play. Leeds: Pawn & Sons, 3–9."
    );
    assert_eq!(
        expected.url.as_deref(),
        Some("https://example.org/d?a=1&b=2--3")
    );
    let work = expected.work.as_ref().unwrap();
    assert_eq!(
        (work.kind, work.issued.unwrap().month),
        (Kind::Chapter, Some(3))
    );
    for (format, text) in SAMPLES {
        assert_eq!(Format::detect(text), Some(format));
        let read = reading(format, text);
        assert_eq!(read.faults, [""; 0]);
        assert_eq!(read.sources[0], expected, "{format:?}");
    }
}

#[test]
fn a_type_is_read_in_any_case_or_else_named() {
    let json = r#"[{"type": "Book ", "title": "A"}, {"type": "bok", "title": "B"}, {"type": "map", "title": "C"}]"#;
    let read = reading(Format::CslJson, json);
    assert_eq!(read.sources[0].work.as_ref().unwrap().kind, Kind::Book);
    assert!(read.warnings.len() == 1 && read.warnings[0].contains("`bok` is no type"));
}

#[test]
fn records_are_no_bibliography() {
    for text in [
        r#"[{"type": "manuscript", "title": "A leaf", "game": "Go"}]"#,
        "id,content\n1,\"See\n@book{a, title={T}}\"\n",
        "Title,Item Type,Year\nA board,Toy,1900\n",
    ] {
        assert_eq!(Format::detect(text), None, "{text}");
    }
}

#[test]
fn each_field_has_its_own_way_with_bce() {
    for (field, years) in [
        ("date={-0115}", "116 BCE"),
        ("date={0000}", "1 BCE"),
        ("date={-0115/-0026}", "116–27 BCE"),
        ("date={0840~/1140~}", "c. 840–1140"),
        ("year={-116}", "116 BCE"),
        ("year={116 BC}", "116 BCE"),
        ("year={1846--1850}", "1846–1850"),
        ("year={Spring 1990}", "1990"),
        ("year={1911/12}", "1911–1912"),
        ("year={1908-09}", "1908–1909"),
        ("year={1999/00}", "1999–2000"),
        ("year={1912-21}", "1912–1921"),
        ("year={2015-04}", "2015"),
        ("date={1911-12}", "1911"),
        ("date={1911/12}", "1911–1912"),
        ("date={1912-21}", "1912"),
        ("date={2001-23/2001-24}", "2001"),
        ("date={2001-24/2002-21}", "2001–2002"),
        ("date={1912-04?}", "c. 1912"),
    ] {
        assert_eq!(issued(field).unwrap().to_string(), years, "{field}");
    }
}

#[test]
fn a_masked_or_foreign_year_dates_nothing() {
    for year in [
        "189?",
        "1299 H.",
        "1299h",
        "1390 SH",
        "Saka 1850",
        "Before 1900",
    ] {
        assert_eq!(issued(&format!("year={{{year}}}")), None, "{year}");
    }
}

#[test]
fn a_volumes_own_year_comes_before_the_date_of_its_set() {
    let set = "@mvbook{set, title={S}, date={1988/2009}";
    let year = issued(&format!("year={{1992}}, crossref={{set}}}}\n{set}"));
    assert_eq!(year, Issued::in_year(1992));
}

#[test]
fn wording_that_is_no_date_is_kept_and_named() {
    let read = reading(Format::Bibtex, "\n@book{a, title={T}, year={in press}}");
    let work = read.sources[0].work.as_ref().unwrap();
    assert_eq!(
        (work.issued, work.note.as_deref()),
        (None, Some("Date: in press"))
    );
    assert_eq!(
        read.warnings,
        ["file, line 2: `in press` is no date, and is kept as a note"]
    );
}

#[test]
fn zoteros_date_is_read_in_any_plain_form_or_else_named() {
    for (date, month, day, warnings) in [
        ("2007-03-05", Some(3), Some(5), 0),
        ("March 5th, 2007", Some(3), Some(5), 0),
        ("5. März 2007", Some(3), Some(5), 0),
        ("Sept 2007", Some(9), None, 0),
        ("27/03/2007", Some(3), Some(27), 0),
        ("3/27/2007", Some(3), Some(27), 0),
        ("2007", None, None, 0),
        ("03/05/2007", None, None, 1),
        ("Mar-07", None, None, 1),
        ("Spring 2007", None, None, 1),
    ] {
        let text = ZOTERO.replace("2007-03", &format!("\"{date}\""));
        let read = reading(Format::ZoteroCsv, &text);
        let issued = read.sources[0].work.as_ref().unwrap().issued;
        let expected = Issued::in_year(2007).map(|year| year.on(month, day));
        assert_eq!(
            (issued, read.warnings.len()),
            (expected, warnings),
            "{date}"
        );
    }
}

#[test]
fn an_undefined_string_stands_as_written() {
    let warnings = reading(Format::Bibtex, BIBTEX).warnings;
    assert_eq!(
        warnings,
        ["file: no @string defines these, so they stand as written: Leeds"]
    );
}

#[test]
fn every_fault_is_placed_and_the_rest_is_read() {
    let bib = "@book{a,\n title {A}}\n@book{b, title={B}}\n@book{c}\n@book{d, title={D}\n";
    let read = reading(Format::Bibtex, bib);
    assert_eq!(read.sources.len(), 1);
    let places: Vec<_> = read.faults.iter().map(|f| &f[..12]).collect();
    assert_eq!(places, ["file, line 2", "file, line 4", "file, line 5"]);

    let read = reading(
        Format::Ris,
        "TY  - BOOK\nTI  - A\nER  - \nTY  - BOOK\nTI  - B",
    );
    assert_eq!(read.sources.len(), 1);
    assert!(read.faults[0].starts_with("file, line 4: the file ends inside"));

    let read = reading(Format::CslJson, r#"[{"title": "A"}, 3, {"type": "book"}]"#);
    assert_eq!((read.sources.len(), read.faults.len()), (1, 2));
}

#[test]
fn strings_that_double_and_deep_braces_stay_small() {
    let doubling = (0..60).map(|n| format!("@string{{s{} = s{n} # s{n}}}\n", n + 1));
    let nested = format!("{}T{}", r"\emph{".repeat(50_000), "}".repeat(50_000));
    let entry = format!("@book{{a, title={{{nested}}}, note=s60}}");
    let read = reading(Format::Bibtex, &(doubling.collect::<String>() + &entry));
    let work = read.sources[0].work.as_ref().unwrap();
    assert_eq!(work.title, "T");
    assert!(work.note.as_ref().unwrap().len() <= 10_000);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1892),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_file_gives_whole_sources_or_faults(
        which in 0..SAMPLES.len(),
        edits in prop::collection::vec((0..520usize, 0..12usize, r#"[ {}()@#%=,"\\/é0-9\n-]{0,3}"#), 1..5),
    ) {
        let (format, text) = SAMPLES[which];
        let mut chars: Vec<char> = text.chars().collect();
        for (at, cut, insert) in edits {
            let at = at % chars.len();
            chars.splice(at..(at + cut).min(chars.len()), insert.chars());
        }
        for source in reading(format, &String::from_iter(chars)).sources {
            prop_assert!(!source.text.trim().is_empty());
            prop_assert!(source.work.is_none_or(|work| !work.title.is_empty()));
        }
    }
}
