//! What a workbook shows beside its bare values.

use super::archive::{ods, xlsx, xlsx_with};
use super::*;

/// Each cell is a text, empty, or a number with its style: `1500@2`.
fn rows(rows: &[&[&str]]) -> String {
    let row = |(number, cells): (usize, &&[&str])| {
        let cells = ('A'..)
            .zip(*cells)
            .map(|(letter, cell)| match cell.split_once('@') {
                Some((value, style)) => {
                    format!(r#"<c r="{letter}{number}" s="{style}"><v>{value}</v></c>"#)
                }
                None if cell.is_empty() => String::new(),
                None => format!(r#"<c r="{letter}{number}" t="str"><v>{cell}</v></c>"#),
            });
        format!(r#"<row r="{number}">{}</row>"#, String::from_iter(cells))
    };
    (1..).zip(rows).map(row).collect()
}

#[test]
fn a_number_is_read_as_its_format_shows_it() {
    let heard = accepted(xlsx(
        rows(&[
            &["game", "date", "confidence", "width"],
            &["A", "1500@2", "0.07@4", "12@6"],
            &["B", "-300@3", "1@4"],
            &["C", "79@3"],
            &["D", "0.5@5"],
        ])
        .as_bytes(),
    ));
    assert_eq!(heard.years(), ["1500 BCE", "300 BCE", "79 CE", "12:00:00"]);
    assert_eq!(heard.column("confidence")[..2], ["7", "100"]);
    assert_eq!(heard.column("extra.width")[0], "12");
}

#[test]
fn merged_cells_are_filled_down_and_hidden_ones_are_named() {
    let table = rows(&[&["game", "place"], &["A", "Egypt"], &["B", ""], &["C", ""]]);
    let table = table.replace(r#"<row r="4""#, r#"<row r="4" hidden="1""#);
    let merges = r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    let heard = accepted(xlsx_with(table.as_bytes(), "hidden", merges));
    assert_eq!(heard.column("areas"), ["Egypt", "Egypt", "-"]);
    assert_remarks(
        &heard.warnings,
        &[
            "sheet \"Finds\" is hidden",
            "rows or columns are hidden",
            "Notes",
        ],
    );
}

#[test]
fn so_it_is_in_an_ods_file() {
    let cell = |attributes: &str, text: &str| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let text = |text| cell(r#"office:value-type="string""#, text);
    let year = r#"table:number-rows-spanned="2" office:value-type="float" office:value="1500""#;
    let share = r#"office:value-type="percentage" office:value="0.8""#;
    let rows = [
        ("", text("game") + &text("date") + &text("confidence")),
        (
            "",
            text("A") + &cell(year, "1500 BC") + &cell(share, "80 %"),
        ),
        (
            r#" table:visibility="collapse""#,
            text("B") + "<table:covered-table-cell/>",
        ),
    ];
    let rows =
        rows.map(|(state, cells)| format!("<table:table-row{state}>{cells}</table:table-row>"));
    let heard = accepted(ods(rows.concat().as_bytes()));
    assert_eq!(heard.years(), ["1500 BCE", "1500 BCE"]);
    assert_eq!(heard.column("confidence"), ["80", "-"]);
    assert_remarks(&heard.warnings, &["hidden"]);
}
