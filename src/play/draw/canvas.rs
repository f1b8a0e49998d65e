//! A sheet of styled characters, which can be written on anywhere.

use anstyle::Style;

pub const FAINT: Style = Style::new().dimmed();

/// Styled characters, row by row.
#[derive(Default)]
pub struct Canvas(Vec<Vec<(char, Style)>>);

pub type Label = Vec<(char, Style)>;

pub fn label(text: &str, style: Style) -> Label {
    text.chars().map(|c| (c, style)).collect()
}

impl Canvas {
    /// Puts a label down with its middle at `column`.
    pub fn centre(&mut self, row: usize, column: usize, label: &[(char, Style)]) {
        let start = column.saturating_sub(label.len() / 2);
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let row = &mut self.0[row];
        row.resize(row.len().max(start + label.len()), (' ', Style::new()));
        row[start..start + label.len()].copy_from_slice(label);
    }

    pub fn finish(self) -> String {
        let mut text = String::new();
        for row in self.0 {
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let (style, chars) = (run[0].1, run.iter().map(|&(c, _)| c).collect::<String>());
                text += &format!("{style}{chars}{style:#}");
            }
            text.push('\n');
        }
        text
    }
}
