//! A work as one line of free text, in the author-date form that `parse` reads.

use super::{Kind, Name, Work};

impl Work {
    /// `Quill, H. 1913. Old Boards. Leeds: Pawn.`
    pub fn wording(&self) -> String {
        let in_book = self.kind.is_in_book() && self.container.is_some();
        let title = match self.container {
            Some(_) => format!("“{}”", closed(&self.title)),
            None => self.title.clone(),
        };
        let mut parts = match self.byline(in_book) {
            Some(byline) => vec![Some(byline), Some(self.dates()), Some(title)],
            None => vec![Some(title), Some(self.dates())],
        };
        let credit = |role: &str, names: &[Name]| {
            let in_byline = names == self.creators();
            (!names.is_empty() && !in_byline).then(|| format!("{role} by {}", listed(names, false)))
        };
        parts.push(credit("Translated", &self.translators));
        if self.kind == Kind::Article {
            parts.push(self.journal());
        } else {
            if in_book {
                parts.push(self.book());
            } else {
                parts.extend([credit("Edited", &self.editors), self.container.clone()]);
            }
            parts.extend(self.publication());
        }
        parts.push(self.holding().filter(|_| !self.kind.is_published()));
        let sentences = parts.iter().flatten().filter(|part| !part.is_empty());
        let sentences: Vec<String> = sentences.map(|part| closed(part)).collect();
        sentences.join(" ")
    }

    fn byline(&self, in_book: bool) -> Option<String> {
        let role = match (self.authors.len(), self.editors.len()) {
            (0, 0) => " (trans.)",
            (0, _) if in_book => return None,
            (0, 1) => " (ed.)",
            (0, _) => " (eds.)",
            _ => "",
        };
        let names = self.creators();
        (!names.is_empty()).then(|| listed(names, true) + role)
    }

    fn dates(&self) -> String {
        let issued = self.issued.map(|date| date.to_string());
        let issued = issued.unwrap_or_else(|| "n.d.".to_owned());
        let letter = String::from_iter(self.letter);
        match self.original {
            Some(original) => format!("({original}) {issued}{letter}"),
            None => issued + &letter,
        }
    }

    fn journal(&self) -> Option<String> {
        let issue = self.issue.as_ref().map(|issue| format!("({issue})"));
        let number = joined([self.volume.clone(), issue], "");
        let journal = joined([self.container.clone(), number], " ");
        joined([journal, self.pages.clone()], ": ")
    }

    fn book(&self) -> Option<String> {
        let container = self.container.as_ref()?;
        Some(match (&self.editors[..], &self.container_authors[..]) {
            ([], []) => format!("In {container}"),
            ([], authors) => format!("In {}, {container}", listed(authors, false)),
            ([one], _) => format!("In {} (ed.), {container}", one.given_first()),
            (many, _) => format!("In {} (eds.), {container}", listed(many, false)),
        })
    }

    fn publication(&self) -> [Option<String>; 4] {
        let edition = self
            .edition
            .as_ref()
            .map(|edition| match edition.parse::<u32>() {
                Ok(_) => format!("Edition {edition}"),
                Err(_) => edition.clone(),
            });
        let (place, publisher) = (self.place.clone(), self.publisher.clone());
        let imprint = if self.kind == Kind::Thesis {
            let genre = self.genre.clone().unwrap_or_else(|| "Thesis".to_owned());
            joined([Some(genre), publisher, place], ", ")
        } else {
            joined([place, publisher], ": ")
        };
        [
            self.volume.as_ref().map(|volume| format!("Vol. {volume}")),
            edition,
            joined([self.series.clone(), self.series_number.clone()], " "),
            joined([imprint, self.pages.clone()], ", "),
        ]
    }
}

fn joined<const N: usize>(parts: [Option<String>; N], separator: &str) -> Option<String> {
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(separator))
}

/// The text with a full stop, unless it ends as a sentence does.
fn closed(text: &str) -> String {
    let ended = text.trim_end_matches(['”', ')']).ends_with(['.', '?', '!']);
    format!("{text}{}", if ended { "" } else { "." })
}

fn listed(names: &[Name], invert_first: bool) -> String {
    let mut list = String::new();
    for (i, name) in names.iter().enumerate() {
        list += match i {
            0 => "",
            _ if name.is_others() => " ",
            _ if i + 1 == names.len() => " and ",
            _ => ", ",
        };
        list += &if i == 0 && invert_first {
            name.family_first()
        } else {
            name.given_first()
        };
    }
    list
}
