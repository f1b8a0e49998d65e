//! A user's own outlines, as GeoJSON has them.

use serde_json::{Map, Value};

use crate::evidence::place::Area;

/// The area that a feature draws, if it is a polygon and names no game.
pub fn area(feature: &Map<String, Value>) -> Option<Result<Area, String>> {
    let geometry = feature.get("geometry")?;
    let polygons = match geometry["type"].as_str()? {
        "Polygon" => std::slice::from_ref(&geometry["coordinates"]),
        "MultiPolygon" => geometry["coordinates"].as_array()?,
        _ => return None,
    };
    let properties = feature.get("properties").and_then(Value::as_object);
    let property = |name: &str| {
        let mut all = properties.into_iter().flatten();
        all.find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    };
    if ["game", "rules", "content"]
        .into_iter()
        .any(|key| property(key).is_some())
    {
        return None;
    }
    let name = ["name", "title", "nom", "nome", "nombre"]
        .into_iter()
        .find_map(property);
    let Some(name) = name.and_then(Value::as_str) else {
        return Some(Err(
            "this outline has no `name` among its properties: give it one".to_owned(),
        ));
    };
    let Some(outline) = rings(polygons) else {
        return Some(Err(
            "its coordinates are not rings of [longitude, latitude]".to_owned(),
        ));
    };
    let area = Area {
        name: name.trim().to_owned(),
        aliases: names(property("aliases")),
        within: names(property("within")),
        outline,
        ..Area::default()
    };
    let faults = area.faults();
    Some(match faults.is_empty() {
        true => Ok(area),
        false => Err(faults.join("; ")),
    })
}

/// A corner may also have an altitude.
fn rings(polygons: &[Value]) -> Option<Vec<Vec<[f64; 2]>>> {
    let corner = |corner: &Value| Some([corner[0].as_f64()?, corner[1].as_f64()?]);
    let mut rings = Vec::new();
    for polygon in polygons {
        for ring in polygon.as_array()? {
            rings.push(ring.as_array()?.iter().map(corner).collect::<Option<_>>()?);
        }
    }
    Some(rings)
}

/// A list, or a text in which `;` separates the names.
fn names(value: Option<&Value>) -> Vec<String> {
    let names = match value {
        Some(Value::Array(list)) => Vec::from_iter(list.iter().filter_map(Value::as_str)),
        Some(Value::String(text)) => text.split(';').collect(),
        _ => Vec::new(),
    };
    let names = names
        .into_iter()
        .map(str::trim)
        .filter(|name| !name.is_empty());
    names.map(str::to_owned).collect()
}

/// Gathers the features of one name into one area, as a map may draw each island apart.
pub fn gather(areas: &mut Vec<Area>, area: Area) {
    match areas.iter_mut().find(|known| known.name == area.name) {
        Some(known) => known.outline.extend(area.outline),
        None => areas.push(area),
    }
}
