//! Where evidence is from: points, named areas, and today's countries and regions.

mod boundaries;
mod circle;
mod coordinates;
mod extent;
mod gazetteer;
mod world;

use serde::{Deserialize, Serialize};

pub use boundaries::countries_of;
pub use circle::Circle;
pub use coordinates::{Axis, Location};
pub use extent::{Bounds, Extent};
pub use gazetteer::{Area, Gazetteer, Placement, Region, Stated};
pub use world::{country_name, is_continent};

/// A point in decimal degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub longitude: f64,
    pub latitude: f64,
}

impl Point {
    /// Databases write 0, 0 for a place that they do not know. It is open sea.
    pub fn is_placeholder(&self) -> bool {
        self.latitude == 0.0 && self.longitude == 0.0
    }
}

/// Why a text is no place.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PlaceError(String);
