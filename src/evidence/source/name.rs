//! The names of authors, editors and translators.

use serde::{Deserialize, Serialize};

/// A person, or a body or ancient author that goes by one name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Name {
    /// With its particles: `de Voogt`, `al-Bīrūnī`.
    pub family: String,
    pub given: Option<String>,
    /// `Jr.`
    pub suffix: Option<String>,
}

impl Name {
    /// Stands last in a list that its source cut short.
    pub const OTHERS: &str = "et al.";

    /// A blank given name is none.
    pub fn new(family: &str, given: &str) -> Name {
        let given = given.trim();
        Name {
            family: family.trim().to_owned(),
            given: (!given.is_empty()).then(|| given.to_owned()),
            suffix: None,
        }
    }

    /// A name that has no parts.
    pub fn whole(name: &str) -> Name {
        Name::new(name, "")
    }

    /// Reads `Family, Given` or `Family, Given, Suffix`. Without a comma, the
    /// name stays whole.
    pub fn inverted(text: &str) -> Name {
        let mut parts = text.splitn(3, ',').map(str::trim);
        let name = Name::new(parts.next().unwrap_or(""), parts.next().unwrap_or(""));
        Name {
            suffix: parts.next().filter(|s| !s.is_empty()).map(str::to_owned),
            ..name
        }
    }

    /// Reads `Alex de Voogt`: the surname is the last word, or starts at the
    /// first particle.
    pub fn forward(text: &str) -> Name {
        let words: Vec<&str> = text.split_whitespace().collect();
        let particle = words.iter().position(|w| w.starts_with(char::is_lowercase));
        let (given, family) = words.split_at(particle.unwrap_or(words.len().saturating_sub(1)));
        Name::new(&family.join(" "), &given.join(" "))
    }

    /// Reads names as a reference lists them: `Quill, H., A. Reed and B. Ash`.
    pub fn list(text: &str) -> Option<Vec<Name>> {
        super::parse::names(text)
    }

    /// What stands for the given name, as the names proper and a title that
    /// goes before the surname: `George, Earl of`. The `Sir` of `Sir Leonard`
    /// is neither.
    pub fn given_and_title(&self) -> (Option<&str>, Option<&str>) {
        const RANKS: &str = "baron baroness baronne comte comtesse conde conte count countess duc \
            duchess duke earl freiherr graf gräfin king lord maharaja marchioness marquess marquis \
            prince princess queen raja vicomte viscount bishop archbishop";
        const FORMS: &str = "sir dame lord lady rev revd reverend dr prof professor mr mrs miss \
            capt captain col colonel lieut lt gen hon viscount";
        let is_in = |list: &str, word: &str| {
            let word = word.trim_end_matches(['.', ',']).to_lowercase();
            list.split(' ').any(|listed| listed == word)
        };
        let given = self.given.as_deref().unwrap_or("");
        let words: Vec<&str> = given.split(' ').collect();
        let length = |words: &[&str]| words.iter().map(|word| word.len() + 1).sum::<usize>();
        let title = match words[..] {
            // `Earl` alone is a given name.
            [.., rank, link] if is_in(RANKS, rank) && (link == "of" || is_particle(link)) => {
                let is_ordinal = |word: &&str| word.starts_with(char::is_numeric);
                words.len() - 2 - usize::from(words.iter().rev().nth(2).is_some_and(is_ordinal))
            }
            _ if words.iter().all(|word| is_in(FORMS, word)) => 0,
            _ => words.len(),
        };
        let forms = words[..title].iter().take_while(|word| is_in(FORMS, word));
        let offset = |count: usize| length(&words[..count]).min(given.len());
        let (start, end) = (offset(forms.count()), offset(title));
        let parts = [
            given[start..end].trim_end_matches([' ', ',']),
            &given[end..],
        ];
        parts
            .map(|part| Some(part).filter(|part| !part.is_empty()))
            .into()
    }

    pub fn is_others(&self) -> bool {
        self.family == Name::OTHERS
    }

    /// `de Voogt, Alex`, as [`Name::inverted`] reads it.
    pub fn family_first(&self) -> String {
        let parts = [
            Some(&self.family),
            self.given.as_ref(),
            self.suffix.as_ref(),
        ];
        let parts: Vec<&str> = parts.into_iter().flatten().map(String::as_str).collect();
        parts.join(", ")
    }

    /// `Alex de Voogt`.
    pub fn given_first(&self) -> String {
        let parts = [
            self.given.as_ref(),
            Some(&self.family),
            self.suffix.as_ref(),
        ];
        let parts: Vec<&str> = parts.into_iter().flatten().map(String::as_str).collect();
        parts.join(" ")
    }
}

/// Whether a word is one that surnames begin with, in lower case.
pub(super) fn is_particle(word: &str) -> bool {
    const PARTICLES: [&str; 24] = [
        "al", "ben", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos",
        "du", "el", "ibn", "la", "le", "ten", "ter", "van", "von", "y", "zu",
    ];
    let head = word.split(['-', '\'', '’']).next().unwrap_or(word);
    PARTICLES.contains(&head) || (head == "d" && word.len() > 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_no_given_name() {
        for (written, given, title) in [
            ("Earl of", None, Some("Earl of")),
            ("George, 5th Earl of", Some("George"), Some("5th Earl of")),
            ("Comte de", None, Some("Comte de")),
            ("Lord", None, Some("Lord")),
            ("Sir Leonard", Some("Leonard"), None),
            ("Rev. Dr. H. J.", Some("H. J."), None),
            ("Earl", Some("Earl"), None),
            ("", None, None),
        ] {
            let name = Name::new("Quill", written);
            assert_eq!(name.given_and_title(), (given, title), "{written}");
        }
    }
}
