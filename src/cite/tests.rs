use super::{Markup, Style, bibliography, notes};
use crate::evidence::source::{Citation, Source};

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
    let cited = notes(&citations, &Style::named("apa").unwrap());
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
