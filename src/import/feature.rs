//! A GeoJSON feature, as the keys of a record.

use serde_json::{Map, Value, json};

type Object = Map<String, Value>;

/// The properties of a GeoJSON feature, with its id and its geometry among them.
pub fn out_of_feature(mut object: Object) -> Object {
    let is_feature = object.get("type").is_some_and(|kind| kind == "Feature");
    let Some(Value::Object(mut properties)) = object
        .get_mut("properties")
        .filter(|_| is_feature)
        .map(Value::take)
    else {
        return object;
    };
    let geometry = object.remove("geometry").unwrap_or_default();
    let has_id =
        |(key, value): (&String, &Value)| key.eq_ignore_ascii_case("id") && !value.is_null();
    if let Some(id) = object
        .remove("id")
        .filter(|_| !properties.iter().any(has_id))
    {
        properties.insert("id".to_owned(), id);
    }
    let (key, mut value) = match geometry["type"].as_str() {
        Some("Point") => ("points", json!([geometry["coordinates"]])),
        Some("MultiPoint") => ("points", geometry["coordinates"].clone()),
        _ => ("geometry", geometry),
    };
    if key == "points"
        && let Some(altitudes) = take_altitudes(&mut value)
    {
        properties.entry("altitude").or_insert(altitudes.into());
    }
    properties.entry(key).or_insert(value);
    properties
}

/// Leaves each position with two numbers, and gives the third of those that had one.
fn take_altitudes(positions: &mut Value) -> Option<String> {
    let positions = positions
        .as_array_mut()?
        .iter_mut()
        .filter_map(Value::as_array_mut);
    let altitudes = positions.filter_map(|position| position.drain(position.len().min(2)..).next());
    let altitudes = Vec::from_iter(altitudes.map(|altitude| altitude.to_string()));
    (!altitudes.is_empty()).then(|| altitudes.join("; "))
}
