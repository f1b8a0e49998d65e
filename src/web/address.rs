//! The address of a page: read from a request, and changed to make links.

use std::fmt::{self, Display};
use std::str::FromStr;

use maud::{Markup, Render, html};

use super::problem::{Answer, Problem};
use crate::evidence::text::quoted;
use crate::mistake::unknown;

const MOST_PARAMETERS: usize = 100;
/// In characters, for any value but a list of moves.
pub const LONGEST_VALUE: usize = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    path: String,
    parameters: Vec<(String, String)>,
}

impl Address {
    pub fn new(path: &str) -> Address {
        Address::parse(path, b"")
    }

    pub fn parse(path: &str, query: &[u8]) -> Address {
        Address {
            path: path.to_owned(),
            parameters: form_urlencoded::parse(query).into_owned().collect(),
        }
    }

    /// `/records/ID`, whatever characters the id holds.
    pub fn of(collection: &str, id: &str) -> Address {
        let id: String = form_urlencoded::byte_serialize(id.as_bytes()).collect();
        Address::new(&format!("/{collection}/{}", id.replace('+', "%20")))
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// The same parameters, for another page.
    pub fn at(&self, path: &str) -> Address {
        Address {
            path: path.to_owned(),
            parameters: self.parameters.clone(),
        }
    }

    /// A file that belongs to this page.
    pub fn file(&self, name: &str) -> Address {
        self.at(&format!("{}/{name}", self.path))
    }

    /// Refuses what the page would otherwise ignore, and what is too long.
    pub fn allow(&self, names: &[&str]) -> Answer<()> {
        if self.parameters.len() > MOST_PARAMETERS {
            let cause = format!("an address may have {MOST_PARAMETERS} parameters at most");
            return Err(Problem::bad(cause));
        }
        for (name, value) in &self.parameters {
            if !names.contains(&name.as_str()) {
                return Err(Problem::bad(match names {
                    [] => format!("this page takes no parameter, but has {}", quoted(name)),
                    _ => unknown("parameter", name, names.iter().copied()),
                }));
            }
            if !["moves", "was"].contains(&name.as_str()) && value.chars().count() > LONGEST_VALUE {
                let cause = format!("`{name}` is longer than {LONGEST_VALUE} characters");
                return Err(Problem::bad(cause));
            }
        }
        Ok(())
    }

    fn given(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.parameters.iter().filter(move |(key, _)| key == name);
        named.map(|(_, value)| value.trim())
    }

    /// A form sends its blank fields too, and those count as absent.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.given(name).filter(|value| !value.is_empty())
    }

    pub fn text(&self, name: &str) -> Answer<Option<&str>> {
        let mut values = self.all(name);
        match (values.next(), values.next()) {
            (_, Some(_)) => Err(Problem::bad(format!("`{name}` is given twice"))),
            (value, None) => Ok(value),
        }
    }

    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Answer<Option<T>> {
        self.text(name)?.map(|text| read(name, text)).transpose()
    }

    pub fn values<T: FromStr<Err: Display>>(&self, name: &str) -> Answer<Vec<T>> {
        self.all(name).map(|text| read(name, text)).collect()
    }

    /// A whole number from `least` to `most`.
    pub fn number(&self, name: &str, least: usize, most: usize) -> Answer<Option<usize>> {
        let read = |text: &str| {
            let number = text.parse().ok().filter(|n| (least..=most).contains(n));
            number.ok_or_else(|| {
                let text = quoted(text);
                Problem::bad(format!(
                    "`{name}` must be from {least} to {most}, not {text}"
                ))
            })
        };
        self.text(name)?.map(read).transpose()
    }

    /// The bare name means yes.
    pub fn flag(&self, name: &str) -> Answer<bool> {
        match self.given(name).last() {
            None | Some("0" | "false" | "no") => Ok(false),
            Some("" | "1" | "true" | "yes" | "on") => Ok(true),
            Some(other) => {
                let cause = format!("`{name}` must be yes or no, not {}", quoted(other));
                Err(Problem::bad(cause))
            }
        }
    }

    /// With one more value. A blank one adds nothing.
    pub fn and(&self, name: &str, value: impl Display) -> Address {
        self.and_each(name, [value])
    }

    pub fn and_each(&self, name: &str, values: impl IntoIterator<Item: Display>) -> Address {
        let values = values.into_iter().map(|value| value.to_string());
        let values = values.filter(|value| !value.is_empty());
        let mut address = self.clone();
        let added = values.map(|value| (name.to_owned(), value));
        address.parameters.extend(added);
        address
    }

    /// With this value in place of any others of that name.
    pub fn with(&self, name: &str, value: impl Display) -> Address {
        self.without(name).and(name, value)
    }

    pub fn without(&self, name: &str) -> Address {
        self.keeping(|key, _| key != name)
    }

    pub fn keeping(&self, wanted: impl Fn(&str, &str) -> bool) -> Address {
        let mut address = self.clone();
        address.parameters.retain(|(key, value)| wanted(key, value));
        address
    }

    pub fn parameters(&self) -> &[(String, String)] {
        &self.parameters
    }

    /// With a fragment, so that the page opens at that element.
    pub fn to(&self, id: &str) -> String {
        format!("{self}#{}", encode(id))
    }

    /// A form that leads here, with its own fields added to these parameters.
    pub fn form(&self, class: &str, fields: Markup) -> Markup {
        html! {
            form class=(class) action=(self.path) autocomplete="off" {
                @for (name, value) in &self.parameters { input type="hidden" name=(name) value=(value); }
                (fields)
            }
        }
    }
}

fn read<T: FromStr<Err: Display>>(name: &str, text: &str) -> Answer<T> {
    text.parse()
        .map_err(|why| Problem::bad(format!("`{name}`: {why}")))
}

/// The punctuation of moves and positions stays legible, for links in print.
fn encode(text: &str) -> String {
    let pieces = form_urlencoded::byte_serialize(text.as_bytes());
    let legible = |piece| match piece {
        "%2C" => ",",
        "%2F" => "/",
        "%3A" => ":",
        "%3D" => "=",
        piece => piece,
    };
    pieces.map(legible).collect()
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.path)?;
        for (index, (name, value)) in self.parameters.iter().enumerate() {
            let joint = if index == 0 { '?' } else { '&' };
            write!(f, "{joint}{}={}", encode(name), encode(value))?;
        }
        Ok(())
    }
}

impl Render for Address {
    fn render_to(&self, buffer: &mut String) {
        self.to_string().render_to(buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_legible_and_reads_back_the_same() {
        let address = Address::of("play", "a b/c")
            .and("reading", "dice=two")
            .and("moves", "6,1 red:0-6 rot+ &#");
        let written = address.to_string();
        assert_eq!(
            written,
            "/play/a%20b%2Fc?reading=dice=two&moves=6,1+red:0-6+rot%2B+%26%23"
        );
        let (path, query) = written.split_once('?').unwrap();
        assert_eq!(Address::parse(path, query.as_bytes()), address);
    }

    #[test]
    fn a_blank_field_is_absent_but_a_bare_flag_is_set() {
        let address = Address::parse("/", b"game=&playable&from=1&from=2");
        assert_eq!(address.all("game").count(), 0);
        assert_eq!(address.flag("playable").ok(), Some(true));
        assert!(address.text("from").is_err());
    }
}
