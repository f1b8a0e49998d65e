use super::*;

pub const CLEAN: &str = "\
game,date,latitude,longitude,content,Material
Senet,1550-1295 BC,25.74,32.6,\"A box, \"\"inlaid\"\".\",ébène
Pachisi,1892,27.49,-77.67,\"Two\nlines\",cloth
";

const SEMICOLONS: &str = "\
Game ;DATE; Latitude;Longitude (°);Content;Material
Senet;1550-1295 BC;25,74;32,6;\"A box, \"\"inlaid\"\".\";ébène
Pachisi;1892;27,49;-77,67; \"Two\nlines\" ;cloth
";

#[test]
fn however_a_table_was_saved_it_gives_the_same_records() {
    let clean = accepted(CLEAN);
    assert_eq!(
        clean.column("content"),
        ["A box, \"inlaid\".", "Two\nlines"]
    );
    assert_eq!(clean.column("location"), ["25.74, 32.6", "27.49, -77.67"]);
    assert_eq!(clean.column("extra.Material"), ["ébène", "cloth"]);
    let tabs = SEMICOLONS.replace(';', "\t");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    for (variant, bytes) in [
        ("a byte-order mark", format!("\u{feff}{CLEAN}").into_bytes()),
        ("semicolons", SEMICOLONS.into()),
        ("Excel's hint", format!("sep=;\n{SEMICOLONS}").into()),
        (
            "UTF-16",
            utf16(&format!("\u{feff}{tabs}"), u16::to_le_bytes),
        ),
        ("unmarked UTF-16", utf16(&tabs, u16::to_be_bytes)),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("no last line end", CLEAN.trim_end().into()),
        (
            "titles",
            format!("Finds, by game\nDate,2024\n,,,\n\n{CLEAN}\n,,,,,\n").into(),
        ),
    ] {
        let heard = accepted(bytes);
        assert_eq!(
            (&heard.records, &heard.warnings[..]),
            (&clean.records, &[][..]),
            "{variant}"
        );
    }
}

#[test]
fn a_guessed_encoding_is_warned_of_and_can_be_named() {
    let western = accepted(encoding_rs::WINDOWS_1252.encode(SEMICOLONS).0);
    assert_eq!(western.records, accepted(CLEAN).records);
    assert_remarks(
        &western.warnings,
        &["windows-1252, by a guess, which gives `ébène`"],
    );
    let mac = accepted(encoding_rs::MACINTOSH.encode(SEMICOLONS).0);
    assert_eq!(mac.records, western.records);
    let turkish = encoding_rs::WINDOWS_1254
        .encode("game,content\nDama,taş\n")
        .0;
    assert_remarks(&accepted(&turkish).warnings, &["--encoding"]);
    let named = hear_with(&turkish, &["encoding cp1254"]);
    assert_eq!(
        (named.column("content"), named.warnings),
        (vec!["taş".into()], vec![])
    );
}

#[test]
fn an_encoding_is_judged_by_the_whole_file() {
    let filler: String = (0..9000).map(|id| format!("{id},Go,plain\n")).collect();
    let late = [
        format!("id,game,content\n{filler}x,Go,caf").as_bytes(),
        b"\xe9",
    ]
    .concat();
    assert_eq!(accepted(late).column("content")[9000], "café");
    let russian = accepted(
        encoding_rs::WINDOWS_1251
            .encode("game,content\nШашки,Доска найдена в Новгороде\n")
            .0,
    );
    assert_eq!(russian.column("game"), ["Шашки"]);
    assert_remarks(&russian.warnings, &["windows-1251"]);
}

#[test]
fn rows_without_ids_get_ones_that_never_change() {
    let ids = accepted(CLEAN).column("id");
    assert_eq!(ids, ["Local.ab1a5e4b3e3d", "Local.39b13436fff4"]);
    let resaved = "Stuff,text,lon,lat,year,game\ncloth,Two lines,-77.670,27.490,1892.0,Pachisi\n";
    assert_eq!(accepted(resaved).column("id"), ids[1..]);
    let twins = accepted("game,content\nGo,stone\nGo,stone\n");
    assert_eq!(twins.records[1].id, format!("{}-2", twins.records[0].id));
    assert_remarks(&twins.warnings, &["row 3: it repeats row 2"]);
}

#[test]
fn every_bad_row_is_named_by_its_row_and_column() {
    let heard = hear(
        "id,game,latitude,longitude,confidence\r\n\r\nA,\"Go\r\n\",95,10,150\r\nB,Go,10,,\r\nC,Go,1,2,3,4\r\n\
         D,Go,NA,NA,NA\r\nD,Go,,,\r\n,,1,2,\r\nE,\"Go,,,\r\nF,\"Go\",,,\r\nG,\"Go",
    );
    assert_eq!(heard.column("id"), ["D"]);
    assert_remarks(
        &heard.faults,
        &[
            "f, row 3, column \"latitude\": the latitude 95",
            "f, row 3, column \"confidence\": `150`",
            "row 4, column \"latitude\": a point needs both",
            "row 5: `4` stands beyond",
            "row 7: the id `D` was already used at row 6",
            "row 8: it names no game",
            "row 9: a quoted cell goes on",
            "row 10: a quote is never closed",
        ],
    );
}

#[test]
fn tsv_without_quoting_keeps_its_quotes() {
    let heard = accepted("game\tcontent\nTab\t\"Tab\" is a race.\nGo\t\"Unclosed\n");
    assert_eq!(
        heard.column("content"),
        ["\"Tab\" is a race.", "\"Unclosed"]
    );
}

#[test]
fn map_and_set_settle_what_the_headings_do_not() {
    let table = "Nr,Spielname,Notiz,Mehr,Date,Intern\n1,Mühle,a,b,2020,x\n2,,c,,2021,y\n";
    assert_refused(table, "--set game=NAME");
    let flags = [
        "map nr=id",
        "map Spielname=game",
        "map Notiz=content",
        "map Mehr=content",
        "map Date=extra",
        "map Intern=ignore",
        "set game=Unknown",
    ];
    let heard = hear_with(table, &flags);
    assert_eq!(heard.column("game"), ["Mühle", "Unknown"]);
    assert_eq!(heard.column("content"), ["a\n\nb", "c"]);
    assert_eq!(
        (&heard.records[0].date, &heard.records[0].extra[..]),
        (&None, &[("Date".into(), "2020".into())][..])
    );
    assert!(
        hear_with(table, &["map Spielnam=game"])
            .refusal
            .unwrap()
            .contains("did you mean `Spielname`")
    );
    assert!(
        "a=lattitude"
            .parse::<Mapping>()
            .unwrap_err()
            .0
            .contains("`latitude`")
    );
}

#[test]
fn a_museums_export_goes_in_as_it_is() {
    let export = "Museum number,Description,Production date,Production place,Find spot,Location,Bib references,Joined\n\
        No: 1,A board,19thC(early),Made in: Kerala,Found/Acquired: Kenya (coast;?),Not on display,Roe 1901 / Games; old; Doe 1902 / Toys\n\
        No: 2,A board,,Made in: Japan,,On display (G1),\n";
    let heard = hear_with(export, &["set game=Unidentified"]);
    assert_eq!(heard.column("areas"), ["Kenya (coast;?)", "Japan"]);
    assert_eq!(
        heard.column("extra.Production place"),
        ["Made in: Kerala", "Made in: Japan"]
    );
    assert_eq!(
        heard.column("extra.Location"),
        ["Not on display", "On display (G1)"]
    );
    assert_eq!(
        heard.column("sources")[0],
        "Roe 1901 / Games; old\nDoe 1902 / Toys"
    );
    assert_remarks(
        &heard.warnings,
        &["row 2: the row is shorter", "row 3: the date is empty"],
    );
    let revised = hear_with(export.replace("A board", "A box"), &["set game=Oware"]);
    assert_eq!(revised.column("id"), heard.column("id"));
}

#[test]
fn a_date_may_be_spread_over_columns() {
    let years = accepted(
        "game,date,start_year,end_year\nA,,-1550,-1069\nB,New Kingdom,-1550,-1069\nC,,100,50\nD,,1500,\nE,ca. 1550,1545,1555\n",
    );
    assert_eq!(
        years.years(),
        [
            "1550–1069 BCE",
            "1550–1069 BCE",
            "100 CE–50 CE",
            "from 1500",
            "c. 1550"
        ]
    );
    assert_eq!(years.column("date")[1], "New Kingdom [= 1550–1069 BCE]");
    assert_eq!(years.column("extra.start_year")[4], "1545");
    assert_remarks(
        &years.warnings,
        &[
            "row 4: the date `100 - 50 [= 100 CE–50 CE]` is reversed",
            "row 2: a minus sign is read as BCE",
        ],
    );
    assert_eq!(
        accepted("game,edtf\nA,-1550/-1069\n").years(),
        ["1551–1070 BCE"]
    );
    assert_eq!(
        accepted("game,year,era\nA,500,B.C.\nB,500,AD\nC,1700,Edo\n").years(),
        ["500 BCE", "500", "1700"]
    );
    assert_eq!(
        accepted("game,Date (BC)\nA,300-200\n").years(),
        ["300–200 BCE"]
    );
    assert_eq!(
        accepted("game,DateStart,DateStartBC,DateEnd,DateEndBC\nA,0100-01-01,1,0050-12-31,0\n")
            .years(),
        ["100 BCE–50 CE"]
    );
}

#[test]
fn another_calendars_year_is_not_taken_for_ours() {
    let heard = accepted("game,year,era\nA,1500,cal BP\nB,535,A.H.\nC,New Kingdom,BC\n");
    assert_eq!(heard.years(), ["1500 BP", "535 AH", "c. 1550–1069 BCE"]);
    let heard = hear_with("game,Date (AH)\nA,535\n", &["map Date (AH)=date"]);
    assert_eq!(heard.years(), ["535 AH"]);
    assert_remarks(&heard.warnings, &["calendars are not converted"]);
    let heard = hear_with("game,Date AD/BC\nA,535\n", &["map Date AD/BC=date"]);
    assert_eq!(heard.years(), ["535"]);
}

#[test]
fn years_that_gainsay_the_wording_are_warned_of() {
    let heard = accepted("game,date,from,to\nA,c. 1500,1490,1510\nB,1500,-1510,-1490\n");
    assert_eq!(heard.years(), ["c. 1500", "1500"]);
    assert_remarks(&heard.warnings, &["the years differ from the date `1500`"]);
}

#[test]
fn a_date_that_cannot_be_read_is_kept_with_a_warning() {
    let heard = accepted("id,game,date\nA,Go,sometime\nB,Go,03/04/1892\nC,Go,\n");
    assert_eq!(heard.years(), ["sometime", "1892", "-"]);
    assert_remarks(
        &heard.warnings,
        &[
            "A: the date `sometime` gives no years",
            "day or the month first",
            "row 4: the date is empty",
        ],
    );
}

#[test]
fn a_formulas_guard_is_taken_off_and_other_apostrophes_stay() {
    let heard = accepted("game,content\nA,'=1+1\nB,''=1+1\nC,'Adli\nD,=1+1\n");
    assert_eq!(heard.column("content"), ["=1+1", "'=1+1", "'Adli", "=1+1"]);
}

#[test]
fn totals_comments_and_repeated_headers_are_no_records() {
    let heard = accepted("game,count\nGo,1\n---,---\ngame,count\n# checked\nTab,2\nTotal,3\n");
    assert_eq!(heard.column("game"), ["Go", "Tab"]);
    assert_remarks(
        &heard.warnings,
        &["row 5", "row 7", "no column gave a date"],
    );
}

#[test]
fn a_field_or_a_table_past_its_limit_is_refused() {
    let long = hear(format!(
        "game,content\nGo,{}\n",
        "x".repeat(limits::FIELD + 1)
    ));
    assert_remarks(
        &long.faults,
        &["row 2, column \"content\": the value is over the limit of 16 MiB"],
    );
    assert_refused(
        format!("game,id{}\nGo\n", ",x".repeat(limits::COLUMNS)),
        "limit of 2000 columns",
    );
}
