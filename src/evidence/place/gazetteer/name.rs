//! The parts of a qualified name, such as `Ur (city), Iraq (?)`.

use crate::evidence::text::fold;

/// Words for a side or an age of a place, which leave it in its country.
const QUARTERS: &str = "north south east west northern southern eastern western northeast \
    northwest southeast southwest northeastern northwestern southeastern southwestern central \
    upper lower coast near ancient archaic medieval modern roman present day";

/// Words that say how sure someone is of a place.
const HEDGES: &str = "said to be from reportedly likely probably prob possibly perhaps presumably \
    assumed attributed uncertain doubtful unconfirmed wohl vermutlich unsicher probablement \
    incertain probabilmente incerto probablemente incierto";

/// Words with which museums say what kind of place a name is.
const KINDS: &str =
    "city town village state province district region river island pre post historic";

/// Towns in these states are often named after countries, as `Peru, Indiana` is.
const STATES: &str = "alabama,arizona,arkansas,california,colorado,connecticut,delaware,florida,\
    idaho,illinois,indiana,iowa,kansas,kentucky,louisiana,maine,maryland,massachusetts,michigan,\
    minnesota,mississippi,missouri,montana,nebraska,nevada,new hampshire,new jersey,new mexico,\
    new york,north carolina,north dakota,ohio,oklahoma,oregon,pennsylvania,rhode island,\
    south carolina,south dakota,tennessee,texas,utah,vermont,virginia,washington,west virginia,\
    wisconsin,wyoming";

fn is_among(lists: &[&str], word: &str) -> bool {
    lists
        .iter()
        .any(|list| list.split(' ').any(|own| own == word))
}

/// The names in it, in the order written. Words in lower case behind a name
/// in capitals are a remark: `China (find-spot not recorded)`.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &str| {
        word.contains(char::is_alphabetic) && !is_among(&[QUARTERS, HEDGES, KINDS], word)
    };
    let has_capital = |text: &str| text.contains(char::is_uppercase);
    let is_remark = move |part: &str| {
        name.starts_with(char::is_uppercase)
            && name.contains(&format!("({part}"))
            && !has_capital(part)
            && part.contains(char::is_lowercase)
    };
    let parts = name.split([',', ';', '(', ')', '>']).map(str::trim);
    parts.filter(move |part| {
        !format!(" {part}").contains(" or ")
            && fold(part).split(' ').any(is_name)
            && !is_remark(part)
    })
}

/// `egypt` for `probably Upper Egypt`.
pub fn core(part: &str) -> String {
    let part = fold(part);
    let words = part
        .split(' ')
        .filter(|word| !is_among(&[QUARTERS, HEDGES], word));
    Vec::from_iter(words).join(" ")
}

/// Whether it is a state of the USA, or could be the code of one.
pub fn may_be_state(part: &str) -> bool {
    let part = fold(part);
    part.replace(' ', "").len() == 2 || STATES.split(',').any(|state| state == part)
}
