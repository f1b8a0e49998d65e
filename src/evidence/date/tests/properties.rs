use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn any_year() -> impl Strategy<Value = Year> {
    prop_oneof![-12_000..=2100, -120..=120].prop_filter_map("there is no year 0", Year::new)
}

fn any_date() -> impl Strategy<Value = Date> {
    let end = || proptest::option::weighted(0.9, any_year());
    (end(), end(), any::<bool>())
        .prop_map(|(start, end, approximate)| Date {
            text: String::new(),
            start,
            end,
            approximate,
        })
        .prop_filter("a date has a year", Date::has_years)
}

fn any_wording() -> impl Strategy<Value = String> {
    let word = "[0-9]{1,7}|[-–/ .,;:()?±~\\[\\]]|\\[= |th|s|c|BC|AD|century|mill|early|half|last|May|or|after|later|Ming|Dynasty|Han|AH|\\PC";
    proptest::collection::vec(word, 0..10).prop_map(|words| words.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_shown_date_reads_back(date in any_date()) {
        let text = date.to_string();
        prop_assert_eq!(Date::read(&text), Date { text, ..date });
    }

    #[test]
    fn edtf_reads_back(date in any_date()) {
        if let Some(edtf) = date.edtf() {
            let back = Date::from_edtf(&edtf).unwrap();
            prop_assert_eq!(Date { text: String::new(), ..back }, date);
        }
    }

    #[test]
    fn a_gloss_overrules_any_wording(wording in any_wording(), date in any_date()) {
        let glossed = Date::glossed(Some(&wording), date.start, date.end, date.approximate);
        prop_assert_eq!(Date { text: String::new(), ..Date::read(&glossed.text) }, date);
    }

    #[test]
    fn the_thirds_of_a_century_tile_it(n in 1..=40, era in "BCE|CE") {
        let part = |part| years(&format!("{part} {n}th century {era}"));
        let (whole, early, mid, late) = (part(""), part("early"), part("mid"), part("late"));
        prop_assert_eq!((early.0, late.1), whole);
        prop_assert_eq!((early.1.map(|y| y + 1), mid.1.map(|y| y + 1)), (mid.0, late.0));
    }

    #[test]
    fn filters_read_any_wording_as_files_do_and_no_reversal_is_silent(text in any_wording()) {
        let date = Date::read(&text);
        if let Ok(filter) = text.parse::<Date>() {
            prop_assert_eq!(&filter, &date);
        } else {
            prop_assert!(!date.doubts(&[]).is_empty());
        }
    }
}

/// A date, with the least and the greatest number of a year in it.
fn any_core() -> impl Strategy<Value = (String, i32, i32)> {
    prop_oneof![
        (101..2000_i32).prop_map(|year| (year.to_string(), year, year)),
        (101..1900, 1..100).prop_map(|(year, more)| (String::new(), year, year + more)),
        (4..20).prop_map(|n| (format!("{n}th century"), n * 100 - 99, n * 100)),
        (4..19).prop_map(|n| (
            format!("{n}th-{}th century", n + 1),
            n * 100 - 99,
            n * 100 + 100
        )),
        (4..20).prop_map(|n| (format!("{n}. Jh."), n * 100 - 99, n * 100)),
    ]
}

/// What a qualifier does to the years.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Nothing,
    OpensStart,
    OpensEnd,
    /// Only a person could say.
    Unknown,
}

/// Each is put in the place of `_`. Those that are marked must be read, and with no doubt.
const QUALIFIERS: &[(&str, Effect, bool)] = {
    use Effect::*;
    &[
        ("_", Nothing, true),
        ("c. _", Nothing, true),
        ("prob. _", Nothing, true),
        ("_ (?)", Nothing, true),
        ("[_]", Nothing, true),
        ("(_)", Nothing, true),
        ("_ (board)", Nothing, true),
        ("um _", Nothing, true),
        ("Edo period, _", Nothing, true),
        ("before _", OpensStart, true),
        ("vor _", OpensStart, true),
        ("_ or before", OpensStart, true),
        ("_ or earlier", OpensStart, true),
        ("_, or slightly earlier", OpensStart, true),
        ("_ (or earlier)", OpensStart, true),
        ("_ [or before]", OpensStart, true),
        ("_ (before)", OpensStart, true),
        ("no later than _", OpensStart, true),
        ("in or before _", OpensStart, true),
        ("_ ou avant", OpensStart, true),
        ("_ o prima", OpensStart, true),
        ("after _", OpensEnd, true),
        ("après _", OpensEnd, true),
        ("_ or later", OpensEnd, true),
        ("_ and after", OpensEnd, true),
        ("_ (or later)", OpensEnd, true),
        ("_ oder später", OpensEnd, true),
        ("not before _", OpensEnd, true),
        ("_ onwards", OpensEnd, true),
        ("_; or later", OpensEnd, false),
        ("_ (or much later)", OpensEnd, false),
        ("_, or long before", OpensStart, false),
        ("well before: _", OpensStart, false),
        ("before the Edo period, _", OpensStart, false),
        ("not _", Unknown, false),
        ("_ (forgery)", Unknown, false),
        ("style of, _", Unknown, false),
        ("copy of a work (_)", Unknown, false),
        ("_ or", Unknown, false),
        ("_ years ago", Unknown, false),
        ("_ (AH)", Unknown, false),
        ("_ (not the Edo period)", Unknown, false),
    ]
};

const ERAS: [(&str, bool); 9] = [
    ("_", false),
    ("_ AD", false),
    ("AD _", false),
    ("_ n. Chr.", false),
    ("_ BC", true),
    ("_ (B.C.E.)", true),
    ("BC _", true),
    ("_ av. J.-C.", true),
    ("_ a.C.", true),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 6000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn with_any_qualifiers_era_and_brackets_the_years_are_right_or_doubted(
        (core, low, high) in any_core(),
        (era, is_bce) in select(&ERAS[..]),
        inner in select(QUALIFIERS),
        outer in prop_oneof![Just(QUALIFIERS[0]), select(QUALIFIERS)],
    ) {
        let core = match (core.split_once("th-"), is_bce) {
            _ if core.is_empty() && is_bce => format!("{high}-{low}"),
            _ if core.is_empty() => format!("{low}-{high}"),
            (Some(_), true) => format!("{}th-{}th century", high / 100, high / 100 - 1),
            _ => core,
        };
        let text = outer.0.replace('_', &inner.0.replace('_', &era.replace('_', &core)));
        // Another qualifier may complete these, as in `not after 1400`.
        let is_unfinished = |qualifier| ["not _", "_ or"].contains(&qualifier);
        prop_assume!(outer.0 == "_" || !(is_unfinished(inner.0) || is_unfinished(outer.0)));
        let has = |effect| inner.1 == effect || outer.1 == effect;
        let (first, last) = if is_bce { (-high, -low) } else { (low, high) };
        let right = (
            Some(first).filter(|_| !has(Effect::OpensStart)),
            Some(last).filter(|_| !has(Effect::OpensEnd)),
        );
        if kinds(&text).is_empty() {
            prop_assert!(!has(Effect::Unknown), "{}", text);
            prop_assert_eq!(years(&text), right, "{}", text);
        } else {
            prop_assert!(!(inner.2 && outer.0 == "_"), "{} is doubted", text);
        }
    }
}
