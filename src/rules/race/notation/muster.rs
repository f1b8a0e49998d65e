//! What a demonstration may ask about a position: an army's men, any other
//! field, or what the throw that has fallen is worth.

use crate::rules::fields::items;
use crate::rules::race::position::Position;
use crate::rules::race::{Race, worth};

impl Race {
    /// `wanted` and what is really so, spelt alike.
    pub(in crate::rules::race) fn compare(
        &self,
        position: &Position,
        field: &str,
        wanted: &str,
    ) -> Result<[String; 2], String> {
        let men = self.seats.men(position.state.playing);
        let fallen = || {
            position
                .state
                .throw
                .ok_or(format!("`{field}` needs a throw that has just fallen"))
        };
        let found = match field {
            "men each" => men.to_string(),
            "throws earned" => fallen().map(|_| self.earned_by_throw(position).to_string())?,
            "throw counts" => {
                let cancels = self
                    .saving
                    .as_ref()
                    .is_some_and(|saving| saving.cancels(position));
                let found = match self.meaning(fallen()?) {
                    _ if cancels || self.is_void(position) => worth::words(&worth::read("0")?),
                    meaning => meaning.worth.clone(),
                };
                return Ok([worth::words(&worth::read(wanted)?), found]);
            }
            _ => match self.write_field(position, field) {
                Some(found) if found.is_empty() => "none".to_owned(),
                Some(found) => found.join(", "),
                None => {
                    let army = self.army_named(field)?;
                    let both = [&self.read_men(army, wanted, men)?[..], position.army(army)];
                    return Ok(both.map(|all| self.write_men(army, all)));
                }
            },
        };
        Ok([items(wanted).collect::<Vec<_>>().join(", "), found])
    }
}
