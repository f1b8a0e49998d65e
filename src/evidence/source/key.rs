//! Keys: the short, readable names by which sources are cited.

use super::Source;
use super::mention::Byline;
use crate::evidence::text::fold;

const LONGEST_WORD: usize = 24;

impl Source {
    /// The key that it gets unless another source has it: `murray1913`, or for
    /// an undated work its first two telling words, `ovid-tristia`.
    pub fn key_stem(&self) -> String {
        let byline = Byline::of(self);
        let title = self.work.as_ref().map_or(&self.text, |work| &work.title);
        let title = fold(title);
        let mut words = title.split(' ').map(ascii).filter(|word| word.len() > 3);
        let name = Some(ascii(&byline.surname)).filter(|name| !name.is_empty());
        let name = name.or_else(|| words.next());
        let name = name.unwrap_or_else(|| "source".to_owned());
        match byline.years.first() {
            Some(year) if *year < 0 => format!("{name}{}bce", -year),
            Some(year) => format!("{name}{year}{}", String::from_iter(byline.letter)),
            None => match words.find(|word| !name.contains(word.as_str())) {
                Some(word) => format!("{name}-{word}"),
                None => name,
            },
        }
    }

    /// A key that is not taken: the one that it came with, or `murray1913`, or
    /// `murray1913-2`. Letters are left to compilers, whose `1913a` may be
    /// another work.
    pub fn free_key<E>(
        &self,
        mut is_taken: impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<String, E> {
        if let Some(own) = self.key.as_ref().filter(|key| is_key(key))
            && !is_taken(own)?
        {
            return Ok(own.clone());
        }
        let stem = self.key_stem();
        let numbered = |number: u64| match number {
            1 => stem.clone(),
            _ => format!("{stem}-{number}"),
        };
        // By doubling and halving, since thousands of a museum's pages share a stem.
        let (mut taken, mut free) = (0, 1);
        while is_taken(&numbered(free))? {
            (taken, free) = (free, free * 2);
        }
        while free - taken > 1 {
            let middle = taken.midpoint(free);
            match is_taken(&numbered(middle))? {
                true => taken = middle,
                false => free = middle,
            }
        }
        Ok(numbered(free))
    }
}

/// BibTeX takes only ASCII in a key.
fn ascii(folded: &str) -> String {
    let letters = folded.chars().filter(char::is_ascii_lowercase);
    letters.take(LONGEST_WORD).collect()
}

/// Whether every format that we write can carry this as a key.
pub fn is_key(text: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | ':' | '.');
    (1..=100).contains(&text.len()) && text.chars().all(allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_readable() {
        for (text, key) in [
            ("Quill, H. J. 1913. Old Boards. Leeds: Pawn.", "quill1913"),
            ("de Brék, A. 2019a. Dice. Gent: Zet.", "debrek2019a"),
            ("Varro, M. 116 BCE. On Play. Rome: Atticus.", "varro116bce"),
            ("Quill, H. The Last Throw. Leeds: Pawn.", "quill-last"),
            ("Ovid. Tristia.", "ovid-tristia"),
            ("Quill 1913", "quill1913"),
            ("شطرنج", "source"),
        ] {
            let stem = Source::given(text).parsed().key_stem();
            assert_eq!(stem, key);
            assert!(is_key(&stem));
        }
    }

    #[test]
    fn the_next_key_is_found_in_few_steps() {
        let source = Source::given("Quill 1913");
        let mut taken = std::collections::HashSet::new();
        for number in 1..=1000 {
            let mut steps = 0;
            let key = source.free_key(|key| {
                steps += 1;
                Ok::<_, ()>(taken.contains(key))
            });
            let key = key.unwrap();
            assert!(is_key(&key) && steps <= 20, "{key}: {steps}");
            assert!(number == 1 || key == format!("quill1913-{number}"));
            taken.insert(key);
        }
    }
}
