//! What all the claims of one file share is stated once, in its `defaults`.

use toml::de::{DeTable, DeValue};

/// Takes `defaults` out of a file, and gives its keys to each claim that lacks
/// them. A claim of another record is not `also_in` the default's companions.
pub fn apply_defaults(file: &mut DeTable) {
    let Some(defaults) = file
        .get("defaults")
        .and_then(|table| table.get_ref().as_table())
    else {
        return;
    };
    let defaults = defaults.clone();
    file.remove("defaults");
    let Some(DeValue::Array(claims)) = file.get_mut("claim").map(|claims| claims.get_mut()) else {
        return;
    };
    for claim in claims.iter_mut() {
        let DeValue::Table(claim) = claim.get_mut() else {
            continue;
        };
        let own_record = claim.contains_key("record") && defaults.contains_key("record");
        for (key, value) in &defaults {
            if !(claim.contains_key(key) || own_record && key.get_ref() == "also_in") {
                claim.insert(key.clone(), value.clone());
            }
        }
    }
}
