//! GeoJSON (RFC 7946) for QGIS: a feature for each record, with flat properties.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::Entry;
use super::column::Column;
use super::json::{Array, positions};
use crate::evidence::field::Field;
use crate::evidence::record::Record;

pub struct Layer<W> {
    features: Array<W>,
    columns: Vec<Column>,
}

impl<W: Write> Layer<W> {
    pub fn new(mut out: W) -> io::Result<Layer<W>> {
        out.write_all(br#"{"type":"FeatureCollection","features":"#)?;
        let mut columns = Column::standard();
        columns.retain(|column| !matches!(column, Column::Latitude | Column::Longitude));
        let features = Array::new(out);
        Ok(Layer { features, columns })
    }

    /// The years are plain integer properties, since GDAL ignores `when`.
    pub fn push(&mut self, entry: &Entry) -> io::Result<()> {
        let record = entry.record;
        let extra = record.extra.iter();
        let extra = extra.map(|(heading, _)| Column::Field(Field::Extra(heading.clone())));
        let columns = self.columns.iter().cloned().chain(extra);
        let properties = columns.map(|column| (column.heading(), json!(column.cell(entry))));
        self.features.push(&json!({
            "type": "Feature",
            "id": record.id,
            "geometry": geometry(record),
            "properties": properties.collect::<Map<_, _>>(),
        }))
    }

    pub fn finish(self) -> io::Result<()> {
        let mut out = self.features.finish()?;
        out.write_all(b"}\n")?;
        out.flush()
    }
}

fn geometry(record: &Record) -> Value {
    match &positions(record)[..] {
        [] => Value::Null,
        [one] => json!({"type": "Point", "coordinates": one}),
        many => json!({"type": "MultiPoint", "coordinates": many}),
    }
}
