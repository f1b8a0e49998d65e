use super::{Later, Markup, Style, bibliography, notes};
use crate::evidence::source::{Citation, Issued, Kind, Name, Source, Work};

const SOURCES: [&str; 11] = [
    "Quill, H. 1935. Old Boards. Leeds: Pawn.",
    "Quill, H. J. 1935. New Dice. Leeds: Pawn.",
    "Ash, B. 1900. 'Mancala.' Play 2: 3-9.",
    "Ash, B. 1900. 'Senet.' Play 2: 10-19.",
    "Elm, C. n.d. Counters. Leeds: Pawn.",
    "Elm, C. n.d. Tokens. Leeds: Pawn.",
    "Reed, A. and B. Ash (eds.) 1991. Play. York: Rook.",
    "de Brek, W. et al. 1892. Digs. York: Rook.",
    "al-Bīrūnī. 840–1140. On India. Ghazna: Court.",
    "Varro, M. (116 BCE) 1938. On Play. Rome: Atticus.",
    "Codex Quillianus.",
];

fn sources() -> Vec<Source> {
    SOURCES.map(|text| Source::given(text).parsed()).to_vec()
}

fn listed(style: &Style) -> Vec<String> {
    let references = bibliography(&sources(), style).into_iter();
    references
        .map(|reference| reference.text.render(Markup::Text))
        .collect()
}

#[test]
fn chicago_keeps_every_name_role_and_year() {
    assert_eq!(
        listed(&Style::named("chicago").unwrap()),
        [
            "al-Bīrūnī. 840–1140. On India. Court.",
            "Ash, B. 1900a. “Mancala.” Play 2: 3–9.",
            "Ash, B. 1900b. “Senet.” Play 2: 10–19.",
            "Codex Quillianus.",
            "de Brek, W., et al. 1892. Digs. Rook.",
            "Elm, C. n.d.-a. Counters. Pawn.",
            "Elm, C. n.d.-b. Tokens. Pawn.",
            "Quill, H. 1935a. Old Boards. Pawn.",
            "Quill, H. J. 1935b. New Dice. Pawn.",
            "Reed, A., and B. Ash, eds. 1991. Play. Rook.",
            "Varro, M. (116 BCE) 1938. On Play. Atticus.",
        ]
    );
}

#[test]
fn a_citation_has_the_letter_of_its_reference() {
    let citations: Vec<Citation> = sources().into_iter().map(Citation::from).collect();
    let cited = notes(&citations, &Style::named("apa").unwrap(), Later::Full);
    assert_eq!(cited[3].text.render(Markup::Text), "(Ash, 1900b)");
    assert_eq!(cited[7].text.render(Markup::Text), "(de Brek et al., 1892)");
}

#[test]
#[ignore = "loads each of some 80 styles, which is slow"]
fn every_bundled_style_prints_every_source_and_no_wrong_era() {
    for (names, _) in Style::bundled() {
        let listed = listed(&Style::named(names[0]).unwrap());
        assert_eq!(listed.len(), SOURCES.len(), "{}", names[0]);
        let all = listed.join("\n");
        assert!(all.contains("Codex Quillianus."), "{}: {all}", names[0]);
        assert!(
            !all.contains("115") && !all.contains("117"),
            "{}: {all}",
            names[0]
        );
        assert_eq!(
            all.contains("840"),
            all.contains("840–1140"),
            "{}: {all}",
            names[0]
        );
    }
}

fn entry(kind: Kind, change: impl FnOnce(&mut Work)) -> Source {
    let mut work = Work {
        kind,
        authors: vec![Name::new("Quill", "Hester")],
        issued: Issued::in_year(1912),
        title: "Dice".to_owned(),
        ..Work::default()
    };
    change(&mut work);
    Source::from_entry(work, None)
}

fn set(source: &Source, style: &str) -> String {
    let references = bibliography(std::slice::from_ref(source), &Style::named(style).unwrap());
    references[0].text.render(Markup::Text)
}

#[test]
fn what_a_style_would_spoil_or_leave_out_is_printed() {
    let text = |text: &str| Some(text.to_owned());
    let report = entry(Kind::Report, |work| {
        (work.issue, work.doi) = (text("TR-1998-007"), text("doi:10.1/a"));
    });
    let earl = entry(Kind::Book, |work| work.authors[0].given = text("Earl of"));
    let unsigned = entry(Kind::Entry, |work| {
        (work.authors, work.container) = (Vec::new(), text("Lexicon"));
    });
    let manuscript = entry(Kind::Manuscript, |work| {
        (work.library, work.shelfmark) = (text("Toy Library"), text("MS 007-2"));
    });
    for style in ["chicago", "apa", "mla"] {
        for (source, parts) in [
            (&report, ["TR-1998-007", "https://doi.org/10.1/a"]),
            (&earl, ["Quill, Earl of", "1912"]),
            (&unsigned, ["Dice", "Lexicon"]),
            (&manuscript, ["Toy Library", "MS 007-2"]),
        ] {
            let reference = set(source, style);
            let once = |part: &&str| reference.matches(part).count() == 1;
            assert!(parts.iter().all(once), "{style}: {reference}");
        }
    }
}

#[test]
fn a_long_list_is_sorted_lettered_and_numbered_as_one() {
    // APA puts the undated first, and we hand them over last.
    let sources = Vec::from_iter((0..130).map(|n| {
        entry(Kind::Book, |work| {
            work.title = format!("Dice {n:03}");
            work.issued = Issued::in_year(1900).filter(|_| n >= 60);
        })
    }));
    let listed = |style| {
        let references = bibliography(&sources, &Style::named(style).unwrap()).into_iter();
        Vec::from_iter(references.map(|reference| reference.text.render(Markup::Text)))
    };
    let (apa, ieee) = (listed("apa"), listed("ieee"));
    for (n, reference) in apa.iter().enumerate() {
        assert!(reference.contains(&format!("Dice {n:03}")), "{reference}");
        assert!(ieee[n].starts_with(&format!("[{}]", n + 1)), "{}", ieee[n]);
    }
    assert!(apa[129].contains("(1900br)"), "{}", apa[129]);
}

#[test]
fn later_notes_can_be_short_and_without_addresses() {
    let mut source = Source::given("Quill, H. 1913. Old Boards: A Survey. Leeds: Pawn.").parsed();
    source.url = Some("https://example.org/find".to_owned());
    let citations = ["5", "9"].map(|pages| {
        let mut citation = Citation::from(source.clone());
        citation.pages = Some(pages.to_owned());
        citation
    });
    let mut style = Style::named(Style::NOTES).unwrap();
    style.urls = false;
    let notes = notes(&citations, &style, Later::Short).into_iter();
    assert_eq!(
        Vec::from_iter(notes.map(|note| note.text.render(Markup::Text))),
        [
            "H. Quill, Old Boards: A Survey (Pawn, 1913), 5.",
            "Quill, Old Boards, 9."
        ]
    );
}
