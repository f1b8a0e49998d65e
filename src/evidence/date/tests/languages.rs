use super::*;

#[test]
fn german() {
    assert_read(
        false,
        &[
            ("vor 1400", OPEN, 1400),
            ("1. H. 15. Jh.", 1401, 1450),
            ("nach 1400", 1400, OPEN),
            ("2. Hälfte 15. Jh.", 1451, 1500),
            ("1.-2. Viertel des 15. Jahrhunderts", 1401, 1450),
            ("5.-4. Jh. v. Chr.", -500, -301),
            ("Ende 18./Anfang 19. Jh.", 1767, 1833),
            ("letztes Drittel 3. Jh.", 267, 300),
            ("zwischen 1400 und 1450", 1400, 1450),
            ("von 1400 bis 1450", 1400, 1450),
            ("1920er Jahre", 1920, 1929),
            ("im Jahre 1920", 1920, 1920),
            ("3. März 1892", 1892, 1892),
            ("2.500 v. Chr.", -2500, -2500),
            ("3. Jt. v. u. Z.", -3000, -2001),
        ],
    );
    assert_read(true, &[("wohl um 1400", 1400, 1400)]);
}

#[test]
fn french() {
    assert_read(
        false,
        &[
            ("avant 1400", OPEN, 1400),
            ("Ier siècle avant J.-C.", -100, -1),
            ("1ère moitié du XVe siècle", 1401, 1450),
            ("3e quart 15e siècle", 1451, 1475),
            ("fin du XVème s.", 1467, 1500),
            ("au XVe siècle", 1401, 1500),
            ("de 1400 à 1450", 1400, 1450),
            ("du XIVe au XVe siècle", 1301, 1500),
            ("jusqu'en 1450", OPEN, 1450),
            ("années 1920", 1920, 1929),
            ("1er août 1892", 1892, 1892),
            ("50 de notre ère", 50, 50),
        ],
    );
    assert_read(true, &[("vers 1400", 1400, 1400)]);
}

#[test]
fn italian() {
    assert_read(
        false,
        &[
            ("II sec. a.C.", -200, -101),
            ("sec. XV", 1401, 1500),
            ("secc. XIV-XV", 1301, 1500),
            ("prima del 1400", OPEN, 1400),
            ("prima metà del XV secolo", 1401, 1450),
            ("metà del XV secolo", 1434, 1466),
            ("sec. II, terzo quarto", 151, 175),
            ("primo quarto del Cinquecento", 1501, 1525),
            ("dal 1400 al 1450", 1400, 1450),
            ("fino al 1450", OPEN, 1450),
            ("I sec. a.C. - I sec. d.C.", -100, 100),
            ("10.000 a.C.", -10000, -10000),
        ],
    );
    assert_read(
        true,
        &[("intorno al 1400", 1400, 1400), ("1400 circa", 1400, 1400)],
    );
}

#[test]
fn spanish() {
    assert_read(
        false,
        &[
            ("siglo XIII", 1201, 1300),
            ("s. II a. de C.", -200, -101),
            ("siglos XIV-XV", 1301, 1500),
            ("a mediados del siglo XV", 1434, 1466),
            ("segunda mitad del s. XV", 1451, 1500),
            ("último tercio del siglo III", 267, 300),
            ("entre 1400 y 1450", 1400, 1450),
            ("anterior a 1400", OPEN, 1400),
            ("después de 1400", 1400, OPEN),
            ("década de 1920", 1920, 1929),
            ("17 de junio de 1892", 1892, 1892),
        ],
    );
    assert_read(true, &[("hacia 1283", 1283, 1283), ("h. 1283", 1283, 1283)]);
}

#[test]
fn periods() {
    for (text, english) in [
        ("18. Dynastie", "Dynasty 18"),
        ("Neues Reich", "New Kingdom"),
        ("Ming-Zeit", "Ming dynasty"),
        ("XVIIIe dynastie", "Dynasty 18"),
        ("dynastie des Tang", "Tang dynasty"),
        ("XXVI dinastia", "Dynasty 26"),
        ("dinastía Song", "Song dynasty"),
    ] {
        assert!(Date::read(text).is_from_name(), "{text}");
        assert_eq!(years(text), years(english), "{text}");
    }
}
