//! How a setting names throws: by their faces, or by what they have in common.

use toml::Value;

use crate::rules::components::Components;
use crate::rules::dice::Dice;
use crate::rules::setting::{Given, Neighbour, list};

/// From the widest name to the narrowest, which overrules the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    /// `any`
    Any,
    /// `with-6`
    With(u8),
    /// `2-up`, of lots that are told apart.
    Up(u8),
    /// `doubles`
    Doubles,
    /// `6,1`
    Faces,
}

impl Name {
    pub fn of(text: &str) -> Name {
        let with = text
            .strip_prefix("with-")
            .and_then(|face| face.parse().ok());
        let up = text
            .strip_suffix("-up")
            .and_then(|count| count.parse().ok());
        match text {
            "any" => Name::Any,
            "doubles" => Name::Doubles,
            _ => with
                .map(Name::With)
                .or(up.map(Name::Up))
                .unwrap_or(Name::Faces),
        }
    }

    /// Names of one rank cannot overrule each other.
    pub fn is_like(self, other: Name) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// The index of every throw that goes by one of these names.
pub fn throws_named<S: AsRef<str>>(names: &[S], dice: &Dice) -> Result<Vec<u8>, String> {
    let mut all = Vec::new();
    for text in names.iter().map(S::as_ref) {
        let name = Name::of(text);
        let exact = (name == Name::Faces).then(|| dice.read(text)).transpose()?;
        let exact = exact.map(|throw| alike(&dice.throws[usize::from(throw)].faces, dice));
        let fits = |faces: &[u8]| match name {
            Name::Any => true,
            Name::With(face) => faces.contains(&face),
            Name::Up(count) => {
                faces.iter().all(|&face| face <= 1) && faces.iter().sum::<u8>() == count
            }
            Name::Doubles => faces.len() > 1 && faces.iter().all(|&face| face == faces[0]),
            Name::Faces => exact == Some(alike(faces, dice)),
        };
        let before = all.len();
        all.extend(
            (0..)
                .zip(&dice.throws)
                .filter(|(_, throw)| fits(&throw.faces))
                .map(|(index, _)| index),
        );
        if all.len() == before {
            return Err(format!("no throw of the {} is `{text}`", dice.name));
        }
    }
    all.sort_unstable();
    all.dedup();
    Ok(all)
}

/// Like dice are the same throw in any order, even where their order is kept.
fn alike(faces: &[u8], dice: &Dice) -> Vec<u8> {
    let mut faces = faces.to_vec();
    if dice.faces.is_some() {
        faces.sort_unstable();
    }
    faces
}

/// `a throw with 5 up`
pub fn words(name: &str, given: &Given) -> String {
    match Name::of(name) {
        Name::Any => "a throw with no rule of its own".to_owned(),
        Name::With(face) => format!("a throw with a {face}"),
        Name::Up(count) => format!("a throw with {count} up"),
        Name::Doubles => "a double".to_owned(),
        Name::Faces if given.get("dice.lots").is_some() => format!("a throw with {name} up"),
        Name::Faces => format!("a throw of {name}"),
    }
}

/// The throw that the first name in a setting's path stands for.
pub fn in_path(given: &Given) -> String {
    words(given.key(1), given)
}

/// The throws that a setting lists.
pub fn listed(given: &Given) -> String {
    let names = given
        .value
        .as_array()
        .map_or(std::slice::from_ref(given.value), Vec::as_slice);
    let all: Vec<String> = (names.iter().filter_map(Value::as_str))
        .map(|name| words(name, given))
        .collect();
    list(&all.into()).replace(" and ", " or ")
}

/// A list of throws with each left out, and with each of the two highest
/// others added.
pub fn neighbours(given: &Given, components: &Components) -> Vec<Neighbour> {
    let items = given.value.as_array().map_or(&[][..], Vec::as_slice);
    let mut all: Vec<Neighbour> = Neighbour::each_left_out(items).collect();
    let Some(dice) = &components.dice else {
        return all;
    };
    let names: Vec<&str> = items.iter().filter_map(Value::as_str).collect();
    let members = throws_named(&names, dice).unwrap_or_default();
    let others: Vec<_> = (0..)
        .zip(&dice.throws)
        .filter(|(index, _)| !members.contains(index))
        .collect();
    for (_, throw) in others.iter().rev().take(2) {
        all.push(Neighbour::new(
            [items, &[throw.text.as_str().into()]].concat(),
        ));
    }
    all
}
