use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::work;
use crate::evidence::source::{
    Citation, Kind, Name, Source, Work, cited_pages, unmatched_citations,
};

fn names(names: &[Name]) -> Vec<String> {
    names.iter().map(Name::family_first).collect()
}

/// The fields that a work has, in one line.
fn fields(work: &Work) -> String {
    let fields = [
        ("in", work.container.clone()),
        ("ed", Some(names(&work.editors).join("; "))),
        ("tr", Some(names(&work.translators).join("; "))),
        ("series", work.series.clone()),
        ("vol", work.volume.clone()),
        ("no", work.issue.clone()),
        ("pp", work.pages.clone()),
        ("at", work.place.clone()),
        ("by", work.publisher.clone()),
        ("date", work.issued.map(|date| date.to_string())),
        ("first", work.original.map(|date| date.to_string())),
    ];
    let given = fields
        .into_iter()
        .filter_map(|(name, value)| Some(format!("|{name} {}", value.filter(|v| !v.is_empty())?)));
    work.title.clone() + &given.collect::<String>()
}

const REFERENCES: [(&str, Kind, &str); 17] = [
    (
        "Quill, H. 1913. Old Boards: A Survey. Leeds: Longmans, Green & Co.\r\n",
        Kind::Book,
        "Old Boards: A Survey|at Leeds|by Longmans, Green & Co.|date 1913",
    ),
    (
        "Quill, H. 1846–50. Digs at Ur. The Tombs. Vol. 2. Spade Studies 7. New York and Paris.",
        Kind::Book,
        "Digs at Ur. The Tombs|series Spade Studies|vol 2|at New York and Paris|date 1846–1850",
    ),
    (
        "Quill, H. (2001). Old boards. Pawn Press.",
        Kind::Book,
        "Old boards|by Pawn Press|date 2001",
    ),
    (
        "Quill, Hester. Old Boards. Leeds: Pawn, 1913.",
        Kind::Book,
        "Old Boards|at Leeds|by Pawn|date 1913",
    ),
    (
        "Quill, H. (1892) 1961. Old Boards. Leeds: Pawn.",
        Kind::Book,
        "Old Boards|at Leeds|by Pawn|date 1961|first 1892",
    ),
    (
        "Quill, H. 1892. Old Boards. Leeds: Pawn. Reprint, York: Rook, 1961.",
        Kind::Book,
        "Old Boards|at York|by Rook|date 1961|first 1892",
    ),
    (
        "al-Bīrūnī. c. 1030. India. Trans. E. Reed. (1910). London: Pawn.",
        Kind::Book,
        "India|tr Reed, E.|at London|by Pawn|date 1910|first c. 1030",
    ),
    (
        "Reed, A. (ed.) 1991. Play. St. Louis, MO: Rook.",
        Kind::Book,
        "Play|ed Reed, A.|at St. Louis, MO|by Rook|date 1991",
    ),
    (
        "Quill, H. 1934. 'The king's men I.' Play & Games 4(10): 24-34.",
        Kind::Article,
        "The king's men I|in Play & Games|vol 4|no 10|pp 24–34|date 1934",
    ),
    (
        "Quill, H. 1938. Who plays? Dice. Africa: A Journal. 11: 208–\t220.",
        Kind::Article,
        "Who plays? Dice|in Africa: A Journal|vol 11|pp 208–220|date 1938",
    ),
    (
        "Quill, H. (2020). Dice. J. Board Stud., 12(3), 45-67. https://doi.org/10.1/x",
        Kind::Article,
        "Dice|in J. Board Stud|vol 12|no 3|pp 45–67|date 2020",
    ),
    (
        "Quill, Hester. “Dice.” Play 12, no. 3 (1990): 45–67.",
        Kind::Article,
        "Dice|in Play|vol 12|no 3|pp 45–67|date 1990",
    ),
    (
        "Quill, H. 2007. \"Dice.'In A. de Reed and B. Ash (eds), Play. Leeds: Pawn. pp. 3-9.",
        Kind::Chapter,
        "Dice|in Play|ed de Reed, A.; Ash, B.|pp 3–9|at Leeds|by Pawn|date 2007",
    ),
    (
        "Quill, H. 2007. “Dice.” In Play, edited by Ann Reed, 3–9. Leeds: Pawn.",
        Kind::Chapter,
        "Dice|in Play|ed Reed, Ann|pp 3–9|at Leeds|by Pawn|date 2007",
    ),
    (
        "Quill, H. 1990. Games: A Study. Unpublished Ph.D. dissertation, University of Leeds.",
        Kind::Thesis,
        "Games: A Study|by University of Leeds|date 1990",
    ),
    (
        "Quill, H. n.d. 'Dice.' Play Blog. https://example.org/d?a=1&b=2",
        Kind::Webpage,
        "Dice|in Play Blog",
    ),
    (
        "Quill, H. 1942. Digs at Ur: 1911–1931.",
        Kind::Document,
        "Digs at Ur: 1911–1931|date 1942",
    ),
];

#[test]
fn references_come_apart_into_their_fields() {
    for (text, kind, expected) in REFERENCES {
        let work = work(text).unwrap_or_else(|| panic!("{text}"));
        assert_eq!((work.kind, fields(&work).as_str()), (kind, expected));
    }
}

#[test]
fn our_own_wording_reads_back() {
    for (text, ..) in REFERENCES {
        let read = work(text).unwrap();
        let again = work(&read.wording()).unwrap();
        assert_eq!(again.authors, read.authors);
        assert_eq!(fields(&again), fields(&read), "{}", read.wording());
    }
}

#[test]
fn no_part_of_a_name_is_lost() {
    for (text, expected) in [
        ("Rhys Davids, T.", &["Rhys Davids, T."][..]),
        ("de Voogt, A.", &["de Voogt, A."]),
        ("al-Bīrūnī.", &["al-Bīrūnī"]),
        ("Quill,H.J.R", &["Quill, H. J. R."]),
        ("Quill. H.", &["Quill, H."]),
        ("Quill, H. and V. Roca.", &["Quill, H.", "Roca, V."]),
        (
            "Quill, H, A.-E. van der Reed And B. Ash.",
            &["Quill, H.", "van der Reed, A.-E.", "Ash, B."],
        ),
        (
            "Quill, H., Reed, A., & Ash, B.",
            &["Quill, H.", "Reed, A.", "Ash, B."],
        ),
        (
            "Quill, Hester, and Ann de Reed.",
            &["Quill, Hester", "de Reed, Ann"],
        ),
        ("Quill HJ, de Reed A.", &["Quill, H. J.", "de Reed, A."]),
        ("Quill, Reed & Co.", &["Quill, Reed & Co"]),
        ("Alfonso X.", &["Alfonso X"]),
        ("Quill, Reed and Ash", &["Quill", "Reed", "Ash"]),
        ("Quill, H., Jr. et al.", &["Quill, H., Jr.", "et al."]),
        ("Museum of Toys and Games.", &["Museum of Toys and Games"]),
    ] {
        let work = work(&format!("{text} 1913. Old Boards. Leeds: Pawn."));
        assert_eq!(names(&work.expect(text).authors), expected);
    }
}

#[test]
fn what_is_unclear_is_not_guessed() {
    for text in [
        "",
        "Quill 1913",
        "Ovid. Tristia.",
        "Codex Quillianus.",
        "Seen by the compiler in 2016, in a shop.",
        "Quill, H. 1913. Boards. Dice. Counters. Cards.",
        "MS Add. 1515. Leeds Library.",
        "Leeds Museum 7515. A board.",
        "Quill, H. 1299 AH. Old Boards. Cairo: Pawn.",
        "Quill, H. Games of 1066. Leeds: Pawn.",
        "Quill, H. Hastings 1066. Leeds: Pawn.",
        "Quill, H. 19130. Old Boards. Leeds: Pawn.",
    ] {
        assert_eq!(work(text).and_then(|work| work.issued), None, "{text}");
    }
}

#[test]
fn what_stands_for_a_year_is_no_part_of_the_title() {
    for year in ["19--", "[189-?]", "forthcoming", "(in press)", "AH 1299"] {
        let text = format!("Quill, H. {year}. Old Boards. Leeds: Pawn.");
        assert_eq!(work(&text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1913),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_reference_is_read_or_left(
        which in 0..REFERENCES.len(),
        edits in prop::collection::vec((0..120usize, 0..9usize, "[ .,:()'\"“é–0-9AIn\u{301}\n]{0,3}"), 1..5),
    ) {
        let mut chars: Vec<char> = REFERENCES[which].0.chars().collect();
        for (at, cut, insert) in edits {
            let at = at.min(chars.len());
            chars.splice(at..(at + cut).min(chars.len()), insert.chars());
        }
        let text = String::from_iter(chars);
        let source = Source::given(&text).parsed();
        prop_assert!(crate::evidence::source::key::is_key(&source.key_stem()));
        if let Some(work) = &source.work {
            prop_assert!(!work.title.is_empty() && !work.creators().is_empty());
            prop_assert!(cited_pages(&text, work).is_none_or(|pages| !pages.is_empty()));
        }
        let unmatched = unmatched_citations(&text, &[Citation::given(&text)]);
        prop_assert!(unmatched.len() <= unmatched_citations(&text, &[]).len());
    }
}
