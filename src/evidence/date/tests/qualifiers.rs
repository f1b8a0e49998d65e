use super::*;

#[test]
fn a_limit_opens_the_side_that_it_names() {
    assert_read(
        false,
        &[
            ("1148 or before", OPEN, 1148),
            ("1148 and after", 1148, OPEN),
            ("1400-1450 or later", 1400, OPEN),
            ("1400-1450 or earlier", OPEN, 1450),
            ("before 1400 - 1450", OPEN, 1450),
            ("1400 - after 1450", 1400, OPEN),
            ("1400 - before 1450", 1400, 1450),
            ("after 1400, before 1450", 1400, 1450),
            ("after 1400 and before 1450", 1400, 1450),
            ("after 1400 (before 1450)", 1400, 1450),
            ("1892-03 or later", 1892, OPEN),
            ("1950-present", 1950, OPEN),
            ("later 19th century", 1867, 1900),
        ],
    );
}

#[test]
fn an_end_takes_what_only_the_other_says() {
    assert_read(
        false,
        &[
            ("1st-2nd quarter 15th century", 1401, 1450),
            ("15th century, 1st-2nd quarter", 1401, 1450),
            ("14th - 1st quarter 15th century", 1301, 1425),
            ("19thC (early-mid)", 1801, 1866),
            ("1st century BC/AD", -100, 100),
            ("1920s-30s", 1920, 1939),
        ],
    );
}

#[test]
fn a_timestamp_has_the_years_of_iso_8601() {
    assert_read(
        false,
        &[
            ("+1283-01-01T00:00:00Z", 1283, 1283),
            ("+00000001283-01-01T00:00:00Z", 1283, 1283),
            ("-2599-01-01T00:00:00Z", -2600, -2600),
            ("0000-01-01T00:00:00Z", -1, -1),
            (
                "-2599-01-01T00:00:00Z/-2499-12-31T23:59:59+01:00",
                -2600,
                -2500,
            ),
            ("1892-03-04T00:00:00-1893-03-04T00:00:00", 1892, 1893),
        ],
    );
}

#[test]
fn dates_side_by_side() {
    assert_read(
        false,
        &[
            ("1010 AH/AD 1601", 1601, 1601),
            ("dated A.H. 1010/ A.D. 1601–2", 1601, 1602),
            ("1601/1010 AH", 1601, 1601),
            ("1010 H./1601", 1601, 1601),
            ("Edo period (1615–1868), 18th century", 1701, 1800),
            ("the year 105 CE", 105, 105),
            ("1835, engraved 1840", 1835, 1840),
            ("1835 (engraved 1840)", 1835, 1840),
            ("cal AD 680-770 (68.2%), 790-880 (27.2%)", 680, 880),
            ("cal BC 800-700 (60%), 650-600 (35%)", -800, -600),
            ("1400 (Ming (early))", 1400, 1400),
            ("Tang dynasty 618-907", 618, 907),
            ("Late Bronze Age (1550-1200 BC)", -1550, -1200),
            ("Qing dynasty (1644–1911), 18th century", 1701, 1800),
            (
                "Dynasty 18, reign of Amenhotep III, 1390-1353 BC",
                -1390,
                -1353,
            ),
        ],
    );
    assert_read(
        true,
        &[("prob. 300 BC", -300, -300), ("1500 (or 1600)", 1500, 1600)],
    );
}

#[test]
fn what_cannot_be_accounted_for_is_doubted() {
    for (text, start, end, kind) in [
        ("1300 (Ming (early))", 1300, 1300, "suspect-date"),
        ("Dynasty 18, 1400", 1400, 1400, "suspect-date"),
        ("AH 1010/AD 1701", 1701, 1701, "suspect-date"),
        ("1500 (or long after)", 1500, 1500, "partly-read-date"),
        ("a copy, 1500", 1500, 1500, "partly-read-date"),
        ("1500 (1600)", 1500, 1500, "ambiguous-date"),
        ("300; 200 BC", -200, 300, "ambiguous-date"),
    ] {
        assert_eq!(years(text), (Some(start), Some(end)), "{text}");
        assert_eq!(kinds(text), [kind], "{text}");
    }
    for text in [
        "1010/1011 AH",
        "500 BC/AD",
        "-500 AD",
        "1500 or",
        "500 years ago",
        "500 years",
        "'400",
        "500 AC",
        "1450<",
        "1400 a",
        "s. xiv in.",
        "1500, 12",
        "14:30:00",
        "Babylon, 1st Dynasty",
        "Third Dynasty of Ur",
        "Early Dynastic III",
        "Jin dynasty",
        "before 1400 or after 1450",
    ] {
        assert_eq!(years(text), (None, None), "{text}");
    }
}

#[test]
fn a_named_period_gives_its_years_and_is_marked() {
    for (text, shown) in [
        ("Dynasty 18", "c. 1550–1295 BCE"),
        ("Twenty-sixth Dynasty", "c. 664–525 BCE"),
        ("18th-19th Dynasty", "c. 1550–1186 BCE"),
        ("1st Dynasty; 2nd Dynasty", "c. 3000–2686 BCE"),
        ("New Kingdom, Dynasty XIX", "c. 1295–1186 BCE"),
        ("Early Dynastic (Egypt)", "c. 3000–2686 BCE"),
        ("Tang dynasty", "c. 618–907"),
        ("early Ming", "c. 1368–1459"),
        ("Song or Yuan", "c. 960–1368"),
        ("Han dynasty or later", "from c. 206 BCE"),
    ] {
        let date = Date::read(text);
        assert_eq!(
            (date.to_string().as_str(), date.is_from_name()),
            (shown, true),
            "{text}"
        );
        assert_eq!(kinds(text), ["inferred-date"], "{text}");
    }
    let regional = Date::read("Late Bronze Age").doubts(&[]);
    assert!(regional[0].message.contains("depend on the region"));
}

#[test]
fn a_users_periods_overrule_the_bundled_and_travel_in_the_text() {
    let period = |name: &str, date: &str| NamedPeriod {
        name: name.into(),
        date: date.into(),
        ..NamedPeriod::default()
    };
    let periods = Periods::new(&[
        period("Edo period", "1603-1868"),
        period("18th Dynasty", "1539-1292 BC"),
    ]);
    let edo = periods.read("late Edo");
    assert_eq!(edo.text, "late Edo [= c. 1780–1868, from its name]");
    assert!(Date::read(&edo.text) == edo && edo.is_from_name());
    assert_eq!(periods.read("Dynasty 18").to_string(), "c. 1539–1292 BCE");
    assert_eq!(periods.read("Edo period, 1700").text, "Edo period, 1700");
    assert_eq!(period("1500", "1600-").faults().len(), 2);
}

#[test]
fn edtf_has_sets_and_unknown_years() {
    let shown = |text| Date::from_edtf(text).unwrap().to_string();
    assert_eq!(shown("[..1850]"), "until 1850");
    assert_eq!(shown("[1667,1668,1670..1672]"), "1667–1672");
    assert_eq!(shown("{1960,1961-12..}"), "from 1960");
    assert_eq!(shown("XXXX/1850"), "until 1850");
    assert!(!Date::from_edtf("XXXX-12-XX").unwrap().has_years());
}
