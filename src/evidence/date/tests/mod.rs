mod languages;
mod properties;
mod qualifiers;

use super::*;

fn years(text: &str) -> (Option<i32>, Option<i32>) {
    let date = Date::read(text);
    (date.start.map(Year::get), date.end.map(Year::get))
}

fn kinds(text: &str) -> Vec<&'static str> {
    Date::read(text)
        .doubts(&[])
        .iter()
        .map(|doubt| doubt.kind)
        .collect()
}

/// Each date has these years, this flag and no doubt.
#[track_caller]
fn assert_read(approximate: bool, cases: &[(&str, i32, i32)]) {
    for &(text, start, end) in cases {
        assert_eq!(
            years(text),
            (
                Year::new(start).map(Year::get),
                Year::new(end).map(Year::get)
            ),
            "{text}"
        );
        assert_eq!(Date::read(text).approximate, approximate, "{text}");
        assert_eq!(kinds(text), [""; 0], "{text}");
    }
}

/// Stands for an open end in [`assert_read`].
const OPEN: i32 = 0;

#[test]
fn each_end_has_its_era_unless_one_stands_outside_both() {
    assert_read(
        false,
        &[
            ("2592-01-01BCE - 0001-12-31BCE", -2592, -1),
            ("0100-01-01BCE - 699-12-31", -100, 699),
            ("0100-01-01BC - 0050-12-31", -100, 50),
            ("300-200 BC", -300, -200),
            ("BC 300-200", -300, -200),
            ("300 B.C.E. to 200 C.E.", -300, 200),
            ("27 BC–AD 14", -27, 14),
            ("100-44 BC", -100, -44),
            ("700BC-612BC", -700, -612),
            ("AD 79", 79, 79),
            ("500BCE", -500, -500),
            ("500 (BC)", -500, -500),
            ("10,000 BC", -10000, -10000),
            ("500 v. Chr.", -500, -500),
            ("52 av. J.-C.", -52, -52),
            ("between 1500 and 1600", 1500, 1600),
            ("from 1500 to 1600", 1500, 1600),
            ("1500--1600", 1500, 1600),
            ("1500 -1600", 1500, 1600),
            ("1-300", 1, 300),
            ("１８９２", 1892, 1892),
            ("1892.0", 1892, 1892),
            ("[1892]", 1892, 1892),
        ],
    );
}

#[test]
fn centuries_decades_and_their_parts() {
    assert_read(
        false,
        &[
            ("5th century BCE", -500, -401),
            ("5th c. B.C.", -500, -401),
            ("fifth-fourth centuries BC", -500, -301),
            ("1st century BC - 1st century AD", -100, 100),
            ("7thC BC", -700, -601),
            ("1stC-3rdC", 1, 300),
            ("C19", 1801, 1900),
            ("XIXe siècle", 1801, 1900),
            ("19. Jh.", 1801, 1900),
            ("19thC(early)", 1801, 1833),
            ("mid-19th-century", 1834, 1866),
            ("19thC (late)", 1867, 1900),
            ("early 5th century BCE", -500, -468),
            ("late 19thC-early 20thC", 1867, 1933),
            ("18thC(late)-19thC(early)", 1767, 1833),
            ("early to mid 19th century", 1801, 1866),
            ("second half of the 2nd century BC", -150, -101),
            ("last quarter of the 12th century", 1176, 1200),
            ("first third of the 3rd century", 201, 233),
            ("3rd millennium BC", -3000, -2001),
            ("1590s", 1590, 1599),
            ("440s BC", -449, -440),
            ("late 1920s", 1926, 1929),
            ("early 1892", 1892, 1892),
        ],
    );
}

#[test]
fn circa_sets_the_flag_and_widens_nothing() {
    assert_read(
        true,
        &[
            ("c. 9th century", 801, 900),
            ("c.1030", 1030, 1030),
            ("1815-1819 (?)", 1815, 1819),
            ("1833 (c)", 1833, 1833),
            ("1811 (circa ?)", 1811, 1811),
            ("1300BC-900BC (about)", -1300, -900),
            ("ca. -500", -500, -500),
            ("5th or 6th century", 401, 600),
            ("750 CE ± 120", 630, 870),
            ("1789 (after?)", 1789, OPEN),
        ],
    );
}

#[test]
fn a_shortened_end_is_completed() {
    assert_read(
        false,
        &[
            ("1148–9 A.D.", 1148, 1149),
            ("1148–9", 1148, 1149),
            ("1913/14", 1913, 1914),
            ("1899/00", 1899, 1900),
            ("1815-19", 1815, 1819),
            ("432/1 BC", -432, -431),
            ("480/79 BC", -480, -479),
        ],
    );
}

#[test]
fn masked_digits_span_all_that_they_could_be() {
    assert_read(
        false,
        &[
            ("[19--]", 1900, 1999),
            ("18??", 1800, 1899),
            ("18XX", 1800, 1899),
            ("189u", 1890, 1899),
            ("19--25 CE", 19, 25),
        ],
    );
    assert_read(
        true,
        &[
            ("[189-?]", 1890, 1899),
            ("c. 18--", 1800, 1899),
            ("AD 189?", 189, 189),
            ("c. 189?", 189, 189),
        ],
    );
}

#[test]
fn shorthand_with_two_meanings_is_doubted() {
    for (text, start, end) in [
        ("1479–25 BC", Some(-1479), -25),
        ("198-7 BC", Some(-198), -7),
        ("100-50", Some(100), 150),
        ("185-", Some(1850), 1859),
        ("189?", Some(1890), 1899),
        ("–500", None, 500),
    ] {
        assert_eq!(years(text), (start, Some(end)), "{text}");
        assert_eq!(kinds(text), ["ambiguous-date"], "{text}");
    }
}

#[test]
fn an_era_or_a_calendar_is_never_passed_over() {
    assert_read(false, &[("500 (a.C.)", -500, -500), ("79 d.C.", 79, 79)]);
    for text in [
        "500 (BC, it seems)",
        "500 (до н. э.)",
        "Years BC: 500",
        "AH: 535",
        "Saka (1070)",
        "1200 (Hijra)",
        "2400 (Buddhist Era)",
    ] {
        assert_eq!(years(text), (None, None), "{text}");
    }
}

#[test]
fn days_and_months() {
    assert_read(
        false,
        &[
            ("1500-02-29", 1500, 1500),
            ("1892-03", 1892, 1892),
            ("1996-11", 1996, 1996),
            ("03/1892", 1892, 1892),
            ("25/12/1892", 1892, 1892),
            ("12/25/1892", 1892, 1892),
            ("17 June 1996", 1996, 1996),
            ("June 17th, 1996", 1996, 1996),
            ("17-Jun-1996", 1996, 1996),
            ("3-5 June 1996", 1996, 1996),
            ("May-June 1996", 1996, 1996),
            ("3 May - 5 June 1996", 1996, 1996),
            ("November 1996 - May 1997", 1996, 1997),
            ("15 March 44 BC", -44, -44),
            ("1892-03-04T00:00:00Z", 1892, 1892),
            ("1892-03-04 00:00:00 - 1893-01-01 00:00:00", 1892, 1893),
            ("2900-01-00BCE - 2600-12-31BCE", -2900, -2600),
        ],
    );
    let precision = |text| Date::read(text).precision();
    assert_eq!(precision("2900-01-01BCE"), Some("day"));
    assert_eq!(precision("2900-01-00BCE"), Some("month"));
    assert_eq!(precision("0202-00-01BCE"), Some("year"));
}

#[test]
fn open_ends() {
    assert_read(
        false,
        &[
            ("2321-01-01BCE -", -2321, OPEN),
            ("- 0908-12-31", OPEN, 908),
            ("1774 (after)", 1774, OPEN),
            ("before 500 BC", OPEN, -500),
            ("before -500", OPEN, -500),
            ("pre-1900", OPEN, 1900),
            ("1500 or later", 1500, OPEN),
            ("1500/..", 1500, OPEN),
            ("../1500", OPEN, 1500),
        ],
    );
}

#[test]
fn remarks_labels_and_lists() {
    assert_read(
        false,
        &[
            ("20thC(early) (before 1926)", 1901, 1926),
            ("15thC (board); 18thC (pieces)", 1401, 1800),
            ("Dynasty 18, 1550–1295 B.C.", -1550, -1295),
            ("New Kingdom (1550-1069 BC)", -1550, -1069),
            ("AH 535 (1140 CE)", 1140, 1140),
            ("1140 (AH 535)", 1140, 1140),
            ("New Kingdom [= 1550–1069 BCE]", -1550, -1069),
        ],
    );
}

#[test]
fn a_bare_minus_is_bce_except_in_edtf() {
    assert_read(
        false,
        &[
            ("-1550 / -1069", -1550, -1069),
            ("-1550--1069", -1550, -1069),
            ("−50 to 50", -50, 50),
        ],
    );
    assert!(Date::read("-1550 / -1069").has_bare_minus());
    assert!(!Date::read("1550-1069 BC").has_bare_minus());
    let iso = Date::from_edtf("-1550/-1069").unwrap();
    assert_eq!(iso.text, "-1550/-1069 [= 1551–1070 BCE]");
    assert_eq!(years(&iso.text), (Some(-1551), Some(-1070)));
    assert_eq!(Date::from_edtf("19XX").unwrap().to_string(), "1900–1999");
    assert_eq!(Date::from_edtf("1148-09").unwrap().to_string(), "1148");
    assert_eq!(Date::from_edtf("1148-1149"), None);
}

#[test]
fn doubtful_dates_keep_their_years_and_say_why() {
    for (text, start, end, kind) in [
        ("1148-9", 1148, 1149, "ambiguous-date"),
        ("03/04/1892", 1892, 1892, "ambiguous-date"),
        ("1800s", 1800, 1899, "ambiguous-date"),
        ("300 BC - 200", -300, 200, "ambiguous-date"),
        ("1920-1829", 1920, 1829, "reversed-date"),
        ("1050-900", 1050, 900, "reversed-date"),
        ("1892-05-01 - 1892-04-01", 1892, 1892, "reversed-date"),
        (
            "0122-01-01BCE - 1220-12-31BCE",
            -122,
            -1220,
            "reversed-date",
        ),
        ("0100-01-01 - 0050-12-31BCE", 100, -50, "reversed-date"),
        (
            "1813-1829 (the shop's years)",
            1813,
            1829,
            "partly-read-date",
        ),
        ("1501-02-29", 1501, 1501, "suspect-date"),
        ("2500", 2500, 2500, "suspect-date"),
        (
            "1923-01-01 (era flag 127) - 1923-12-31",
            1923,
            1923,
            "suspect-date",
        ),
    ] {
        assert_eq!(years(text), (Some(start), Some(end)), "{text}");
        assert_eq!(kinds(text), [kind], "{text}");
    }
}

#[test]
fn what_is_no_date_keeps_its_wording_and_gets_no_years() {
    for text in [
        "sometime",
        "n.d.",
        "0",
        "33674",
        "03/04/92",
        "Jun-96",
        "the 90s",
        "Dynasty 32",
        "Late Bronze Age",
        "AH 535",
        "3000 BP",
        "535 (AH)",
        "Room (2)",
        "1892 1893",
        "1.892",
        "not 1892, 1893",
        "-",
        "c.",
    ] {
        assert_eq!(
            (Date::read(text).text.as_str(), years(text)),
            (text, (None, None))
        );
        assert_eq!(kinds(text), ["unread-date"], "{text}");
        assert!(text.parse::<Date>().is_err(), "{text}");
    }
}

#[test]
fn a_year_that_a_spreadsheet_turned_into_a_day_is_suspected() {
    let doubts = |text, source| Date::read(text).doubts(&[Year::new(source).unwrap()]);
    assert!(
        doubts("1905-03-06", 1892)[0]
            .message
            .contains("turned the year 1892 into a day")
    );
    assert_eq!(doubts("1905-03-06", 1913), []);
    assert_eq!(doubts("1905", 1892), []);
}

#[test]
fn shown_and_exported_forms() {
    for (text, shown, edtf) in [
        (
            "2592-01-01BCE - 0001-12-31BCE",
            "2592–1 BCE",
            Some("-2591/0000"),
        ),
        (
            "0100-01-01BCE - 699-12-31",
            "100 BCE–699 CE",
            Some("-0099/0699"),
        ),
        ("c. 9th century", "c. 801–900", Some("0801~/0900~")),
        ("AD 79", "79 CE", Some("0079")),
        ("after 1774", "from 1774", Some("1774/..")),
        ("1920-1829", "1920 CE–1829 CE", None),
        ("sometime", "sometime", None),
    ] {
        let date = Date::read(text);
        assert_eq!(
            (date.to_string().as_str(), date.edtf().as_deref()),
            (shown, edtf)
        );
    }
}
