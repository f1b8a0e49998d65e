use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A title, a header in row 3, and two records with a gap and a day among their cells.
pub const XLSX_ROWS: &str = r#"<row r="1"><c r="A1" t="str"><v>Finds</v></c></row>
<row r="3"><c r="B3" t="str"><v>Game</v></c><c r="C3" t="str"><v>Date</v></c><c r="D3" t="str"><v>Confidence</v></c></row>
<row r="4"><c r="B4" t="str"><v>Go</v></c><c r="C4"><v>1892</v></c></row>
<row r="6"><c r="B6" t="str"><v>Tab</v></c><c r="C6" s="1"><v>1892</v></c><c r="D6"><v>80</v></c></row>"#;

/// Plain, a day, years BC, years of either era, a percentage, a time and a length.
const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0&quot; BC&quot;"/>
<numFmt numFmtId="165" formatCode="&quot;AD &quot;0;[Red]0\ \B\C"/><numFmt numFmtId="166" formatCode="0&quot; cm&quot;"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="9"/><xf numFmtId="20"/><xf numFmtId="166"/></cellXfs></styleSheet>"#;

/// A workbook whose first sheet holds notes, and whose second has these rows.
pub fn xlsx(rows: &[u8]) -> Vec<u8> {
    xlsx_with(rows, "visible", "")
}

/// With the state of the second sheet, and what stands behind the rows.
pub fn xlsx_with(rows: &[u8], state: &str, behind: &str) -> Vec<u8> {
    let close = format!("</sheetData>{behind}</worksheet>");
    let sheet = |rows: &[u8]| [b"<worksheet><sheetData>", rows, close.as_bytes()].concat();
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind, target| {
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let links = |links: &[String]| format!("<Relationships>{}</Relationships>", links.concat());
    let sheets =
        format!(r#"<sheet name="Notes" r:id="a"/><sheet name="Finds" state="{state}" r:id="b"/>"#);
    zipped(&[
        (
            "_rels/.rels",
            links(&[link("w", "officeDocument", "xl/workbook.xml")]).as_bytes(),
        ),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{kinds}"><sheets>{sheets}</sheets></workbook>"#)
                .as_bytes(),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            links(&[
                link("a", "worksheet", "worksheets/a.xml"),
                link("b", "worksheet", "worksheets/b.xml"),
            ])
            .as_bytes(),
        ),
        ("xl/styles.xml", STYLES.as_bytes()),
        (
            "xl/worksheets/a.xml",
            &sheet(br#"<row r="1"><c r="A1" t="str"><v>Read me</v></c></row>"#),
        ),
        ("xl/worksheets/b.xml", &sheet(rows)),
    ])
}

/// The same records, with the empty rows that LibreOffice pads a sheet with.
pub const ODS_ROWS: &str = r#"<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>
<table:table-row><table:table-cell office:value-type="string"><text:p>Game</text:p></table:table-cell><table:table-cell office:value-type="string"><text:p>Date</text:p></table:table-cell><table:table-cell office:value-type="string"><text:p>Confidence</text:p></table:table-cell></table:table-row>
<table:table-row><table:table-cell office:value-type="string"><text:p>Go</text:p></table:table-cell><table:table-cell office:value-type="float" office:value="1892"/></table:table-row>
<table:table-row><table:table-cell office:value-type="string"><text:p>Tab</text:p></table:table-cell><table:table-cell office:value-type="date" office:date-value="1905-03-06"/><table:table-cell office:value-type="float" office:value="80"/></table:table-row>
<table:table-row table:number-rows-repeated="1048570"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>"#;

pub fn ods(rows: &[u8]) -> Vec<u8> {
    let open = br#"<office:document-content><office:body><office:spreadsheet><table:table table:name="Finds">"#;
    let close = b"</table:table></office:spreadsheet></office:body></office:document-content>";
    zipped(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", &[open, rows, close].concat()),
    ])
}

#[test]
fn workbooks_give_the_records_of_the_same_table_in_csv() {
    let csv = accepted("game,date,confidence\nGo,1892,\nTab,1905-03-06,80\n").records;
    let excel = accepted(xlsx(XLSX_ROWS.as_bytes()));
    assert_eq!(excel.records, csv);
    assert_remarks(&excel.warnings, &["sheet \"Notes\" is left out"]);
    assert_eq!(accepted(ods(ODS_ROWS.as_bytes())).records, csv);
}

#[test]
fn a_fault_is_named_by_the_sheet_and_row_that_a_user_sees() {
    let excel = hear(xlsx(XLSX_ROWS.replace(">80<", ">180<").as_bytes()));
    assert_remarks(
        &excel.faults,
        &["f, sheet \"Finds\", row 6, column \"Confidence\""],
    );
    let calc = hear(ods(ODS_ROWS.replace("\"80\"", "\"180\"").as_bytes()));
    assert_remarks(
        &calc.faults,
        &["f, sheet \"Finds\", row 5, column \"Confidence\""],
    );
    assert_refused(xlsx(b""), "no sheet holds evidence");
}

#[test]
fn a_zipped_dump_is_the_dump() {
    let zip = zipped(&[
        ("db/games.sql", dump::DUMP.as_bytes()),
        ("__MACOSX/._games.sql", b"\0"),
        ("README.txt", b"Hello"),
        ("lud/A.lud", b"(game)"),
        ("lud/B.lud", b"(game)"),
    ]);
    let heard = accepted(&zip);
    assert_eq!(heard.records, accepted(dump::DUMP).records);
    assert_remarks(
        &heard.warnings,
        &[
            "\"README.txt\" and 2 more members are left out",
            "f, db/games.sql, line 8",
            "line 7",
        ],
    );
    assert_refused(&zip[..zip.len() / 2], "cut off");
    assert_refused(
        zipped(&[("inner.zip", &zip)]),
        "an archive inside an archive",
    );
}

#[test]
fn what_would_unpack_past_the_limit_is_refused() {
    let claiming = |size: u32| {
        let mut zip = zipped(&[("a.csv", table::CLEAN.as_bytes())]);
        let directory = zip
            .windows(4)
            .position(|bytes| bytes == b"PK\x01\x02")
            .unwrap();
        zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        zip
    };
    assert_refused(claiming(3 << 30), "over the limit of 1024 MiB");
    assert_refused(claiming(10), "damaged");
    let filled = ODS_ROWS.replace(
        "\"16384\"",
        "\"16384\" office:value-type=\"float\" office:value=\"1\"",
    );
    assert_refused(ods(filled.as_bytes()), "limit of 10000000 cells");
}
