//! The spellings under which a word is found.

use unicode_normalization::UnicodeNormalization;

use super::words::{is_apostrophe, is_invisible};

/// Arabic's article, alone and with the conjunctions and prepositions that join it.
const ARTICLES: [&str; 12] = [
    "ال", "بال", "كال", "لل", "وال", "وبال", "وكال", "ولل", "فال", "فبال", "فكال", "فلل",
];

/// The word in lower case, without the marks that writers add or omit at will.
pub fn plain(word: &str) -> String {
    let word = without_possessive(word);
    if word.is_ascii() {
        return word.to_ascii_lowercase().replace(is_apostrophe, "");
    }
    let mut plain = String::new();
    let letters = word.chars().filter(|&c| !is_apostrophe(c));
    for c in letters.nfkd().flat_map(char::to_lowercase) {
        match base_letters(c) {
            Some(letters) => plain.push_str(letters),
            None if is_optional(c) => {}
            None => plain.push(western_digit(c).unwrap_or(c)),
        }
    }
    plain
}

/// Another spelling in common use: `ashtapada` for the scholar's `aṣṭāpada`,
/// or an Arabic word without its article.
pub fn familiar(word: &str) -> Option<String> {
    if word.is_ascii() {
        return None;
    }
    let plain = plain(word);
    if let Some(noun) = ARTICLES
        .iter()
        .find_map(|article| plain.strip_prefix(article))
    {
        return (noun.chars().count() > 2).then(|| noun.to_owned());
    }
    let letters: Vec<char> = word.nfc().flat_map(char::to_lowercase).collect();
    // Only in transliterated Sanskrit is a bare c sounded as in "chess".
    let indic = letters.iter().any(|&c| "āīūṛṅṭḍṇṣṃḥ".contains(c));
    let mut respelled = String::new();
    for (at, &c) in letters.iter().enumerate() {
        match c {
            'ṣ' | 'ś' | 'š' | 'ş' => respelled.push_str("sh"),
            'č' => respelled.push_str("ch"),
            'c' if indic && letters.get(at + 1) != Some(&'h') => respelled.push_str("ch"),
            'ṛ' => respelled.push_str("ri"),
            'ǧ' => respelled.push('j'),
            'ḫ' | 'ḵ' => respelled.push_str("kh"),
            'ä' => respelled.push_str("ae"),
            'ö' => respelled.push_str("oe"),
            'ü' => respelled.push_str("ue"),
            _ => respelled.push(c),
        }
    }
    Some(self::plain(&respelled)).filter(|familiar| *familiar != plain)
}

fn without_possessive(word: &str) -> &str {
    word.strip_suffix(['s', 'S'])
        .and_then(|rest| rest.strip_suffix(is_apostrophe))
        .unwrap_or(word)
}

/// Letters that Unicode does not decompose, and variants of one letter.
fn base_letters(c: char) -> Option<&'static str> {
    Some(match c {
        '×' => "x",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'þ' => "th",
        'ħ' => "h",
        'ı' => "i",
        'ς' => "σ",
        'ٱ' => "ا",
        // Persian, Urdu, Pashto and Kurdish keyboards have their own forms of these.
        'ی' | 'ى' | 'ے' | 'ې' | 'ۍ' | 'ێ' => "ي",
        'ک' | 'ڪ' => "ك",
        'ہ' | 'ھ' | 'ە' | 'ة' | 'ۃ' => "ه",
        'ں' => "ن",
        // Hebrew's forms for the end of a word.
        'ך' => "כ",
        'ם' => "מ",
        'ן' => "נ",
        'ף' => "פ",
        'ץ' => "צ",
        'װ' => "וו",
        'ױ' => "וי",
        'ײ' => "יי",
        _ => return None,
    })
}

/// The digits of Arabic, Persian, Devanagari and Bengali.
fn western_digit(c: char) -> Option<char> {
    let value = |zero: char| char::from_digit(u32::from(c).checked_sub(zero.into())?, 10);
    ['٠', '۰', '०', '০'].into_iter().find_map(value)
}

/// Indic vowel signs and viramas are not among these: they spell the word.
fn is_optional(c: char) -> bool {
    is_invisible(c)
        || matches!(c,
            '\u{300}'..='\u{36f}' | '\u{1dc0}'..='\u{1dff}' // accents
            | '\u{591}'..='\u{5c7}'                         // Hebrew points
            | '\u{610}'..='\u{61a}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' // Arabic vowels
            | '\u{951}'..='\u{954}'                         // Vedic accents
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn optional_marks_are_dropped() {
        assert_eq!(plain("Kalhaṇa's"), "kalhana");
        assert_eq!(plain("Chatura\u{304}ji\u{304}"), "chaturaji");
        assert_eq!(plain("Masʿūdī"), plain("Mas'udi"));
        assert_eq!(plain("شَطْرَنْج"), "شطرنج");
        assert_eq!(plain("ΠΕΣΣΟΣ"), plain("πεσσός"));
        assert_eq!(plain("चतुरङ्ग"), "चतुरङ्ग");
    }

    #[test]
    fn the_forms_of_one_letter_are_one() {
        for (typed, written) in [
            ("مہرہ", "مهره"),
            ("رقعه", "رقعة"),
            ("خانۂ", "خانۀ"),
            ("מלכ", "מֶלֶךְ"),
            ("64", "۶۴"),
        ] {
            assert_eq!(plain(typed), plain(written), "{written}");
        }
    }

    #[test]
    fn transliterations_have_a_familiar_spelling() {
        assert_eq!(familiar("aṣṭāpada").unwrap(), "ashtapada");
        assert_eq!(familiar("caturaṅga").unwrap(), "chaturanga");
        for joined in ["الشطرنج", "بالشطرنج", "وللشطرنج"] {
            assert_eq!(familiar(joined).unwrap(), "شطرنج");
        }
        assert_eq!(familiar("بالغ"), None);
        assert_eq!(familiar("Chaturājī"), None);
        assert_eq!(familiar("café"), None);
    }
}
