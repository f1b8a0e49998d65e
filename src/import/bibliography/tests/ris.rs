use super::{Format, reading};
use crate::evidence::source::{Name, Work};

/// `tags` are written `A2 Ash, B.|T2 Play`.
fn entry(kind: &str, tags: &str) -> Work {
    let lines: String = tags
        .split('|')
        .map(|tag| format!("{}  -{}\n", &tag[..2], &tag[2..]))
        .collect();
    let mut read = reading(Format::Ris, &format!("TY  - {kind}\n{lines}ER  - \n"));
    *read.sources.remove(0).work.unwrap()
}

fn surnames(names: &[Name]) -> String {
    Vec::from_iter(names.iter().map(|name| name.family.as_str())).join("+")
}

#[test]
fn a_role_depends_on_the_type_of_entry() {
    let people = "TI T|T2 S|AU Ash, A.|A2 Birch, B.|A3 Cedar, C.|A4 Dale, D.|C2 Elm, E.";
    for (kind, editors, series_editors, contributors, book_authors) in [
        ("BOOK", "Cedar", "Birch", "", ""),
        ("EDBOOK", "Ash+Cedar", "Birch", "", ""),
        ("CHAP", "Birch", "Cedar", "", "Elm"),
        ("THES", "", "", "Birch+Cedar", ""),
        ("CONF", "Birch", "Cedar", "Dale", ""),
    ] {
        let work = entry(kind, people);
        let roles = [
            work.editors,
            work.series_editors,
            work.contributors,
            work.container_authors,
        ];
        let expected = [editors, series_editors, contributors, book_authors];
        assert_eq!(roles.map(|names| surnames(&names)), expected, "{kind}");
    }
    assert_eq!(
        surnames(&entry("THES", "TI T|AU Ann May Reed").authors),
        "Reed"
    );
    let authors = entry("BOOK", "TI T|AU H. J. Quill|AU Ash B.|AU Toy Museum").authors;
    assert_eq!(surnames(&authors), "Quill+Ash+Toy Museum");
    let body = entry("BOOK", "TI T|AU Office of Toys, Games and Dice,");
    assert_eq!(
        body.authors,
        [Name::whole("Office of Toys, Games and Dice")]
    );
}

#[test]
fn so_does_a_field() {
    for (kind, tags, wording) in [
        ("SER", "TI T|T2 Studies|M1 7|PY 1900", "T. 1900. Studies 7."),
        (
            "JOUR",
            "TI <i>Ur</i> &amp; Kish|T2 Play|VL 4|M1 2|PY 1911/12",
            "“Ur & Kish.” 1911–1912. Play 4(2).",
        ),
        ("JOUR", "TI T|T2 Play|PY 1911/12//", "“T.” 1911. Play."),
        (
            "CONF",
            "TI T|T2 Meeting|C3 Acts|C1 York|PY 1900",
            "“T.” 1900. In Acts. York.",
        ),
        (
            "MANSCPT",
            "TI T|DB Toy Library|AN Box 2|CN MS 12",
            "T. n.d. Toy Library, Box 2, MS 12.",
        ),
    ] {
        assert_eq!(entry(kind, tags).wording(), wording);
    }
    let report = entry(
        "RPRT",
        "TI T|SN R-7|M3 doi:10.1/a|N1 <p>One.</p><p><b>Two</b>.</p>",
    );
    let read = [
        report.issue,
        report.isbn,
        report.doi,
        report.genre,
        report.note,
    ];
    assert_eq!(
        read.map(Option::unwrap_or_default),
        ["R-7", "", "10.1/a", "", "One. Two."]
    );
}
