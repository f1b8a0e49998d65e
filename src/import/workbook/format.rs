//! What a cell's number format adds to its value: `1500` may be shown as
//! `1500 BC`, `0.8` as `80%`, and a small number as a time of day.

use calamine::Data;

use crate::evidence::date::Date;

/// One section of a format code, for numbers of one sign.
#[derive(Clone, Debug, Default)]
struct Section {
    prefix: String,
    suffix: String,
    /// What stands for the value: `0.00`, `h:mm`.
    pattern: String,
}

#[derive(Clone, Debug, Default)]
pub struct Format(Vec<Section>);

impl Format {
    pub fn new(code: &str) -> Format {
        let (mut sections, mut section) = (Vec::new(), Section::default());
        let mut chars = code.chars();
        while let Some(c) = chars.next() {
            let literal: String = match c {
                ';' => {
                    sections.push(std::mem::take(&mut section));
                    continue;
                }
                '"' => chars.by_ref().take_while(|&c| c != '"').collect(),
                '\\' => chars.next().into_iter().collect(),
                ' ' => " ".to_owned(),
                // A colour, a condition or a locale.
                '[' => {
                    chars.find(|&c| c == ']');
                    continue;
                }
                // Padding, with the character that it is made of.
                '_' | '*' => {
                    chars.next();
                    continue;
                }
                c => {
                    section.pattern.push(c.to_ascii_lowercase());
                    continue;
                }
            };
            match section.pattern.is_empty() {
                true => section.prefix += &literal,
                false => section.suffix += &literal,
            }
        }
        sections.push(section);
        Format(sections)
    }

    /// The text of a cell. Units such as `cm` are left off, as they change no value.
    pub fn text(&self, data: &Data) -> String {
        match *data {
            Data::Float(number) => self.shown(number),
            Data::Int(number) => self.shown(number as f64),
            Data::DateTime(moment)
                if moment.is_duration() || self.is_time() || moment.as_f64() < 1.0 =>
            {
                (moment.as_f64() >= 0.0).then(|| clock(moment.as_f64()))
            }
            Data::DateTime(moment) if moment.as_f64() < 3e6 => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                Some(format!("{year:04}-{month:02}-{day:02}"))
            }
            Data::DateTimeIso(ref moment) => Some(match moment.strip_prefix("1899-12-30T") {
                Some(time) => time.to_owned(),
                None => moment.trim_end_matches("T00:00:00").to_owned(),
            }),
            _ => None,
        }
        .unwrap_or_else(|| data.to_string())
    }

    fn is_time(&self) -> bool {
        let has = |letters: &[char]| {
            self.0
                .iter()
                .any(|section| section.pattern.contains(letters))
        };
        has(&['h', 's']) && !has(&['y', 'd'])
    }

    fn shown(&self, number: f64) -> Option<String> {
        let (section, number) = match &self.0[..] {
            [_, negative, ..] if number < 0.0 && negative.has_words() => (negative, -number),
            [first, ..] => (first, number),
            [] => return None,
        };
        if section.pattern.contains('%') {
            return Some(percent(number));
        }
        let shown = || format!("{}{number}{}", section.prefix, section.suffix);
        section
            .has_words()
            .then(shown)
            .filter(|shown| changes_value(shown))
    }
}

impl Section {
    fn has_words(&self) -> bool {
        [&self.prefix, &self.suffix]
            .iter()
            .any(|text| text.contains(|c: char| c.is_alphabetic() || "?~".contains(c)))
    }
}

/// Whether the words round a number are an era, a calendar, a doubt or a hemisphere.
pub fn changes_value(shown: &str) -> bool {
    let shown = shown.trim();
    let ends_in = |end: &str| {
        shown
            .strip_suffix(end)
            .is_some_and(|rest| !rest.ends_with(char::is_alphabetic))
    };
    ["N", "S", "E", "W", "BP", "AH"].into_iter().any(ends_in)
        || shown.starts_with("AH")
        || Date::read(shown).has_years()
}

/// Rounded, as 0.07 times 100 is not quite 7.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1e10).round() / 1e8)
}

fn clock(days: f64) -> String {
    let seconds = (days * 86_400.0).round() as u64;
    format!(
        "{:02}:{:02}:{:02}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}
