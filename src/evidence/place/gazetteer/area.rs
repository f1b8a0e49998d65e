//! A named area, and the bundled ones.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::region::{modern, modern_names};
use crate::evidence::place::Extent;
use crate::evidence::text::{fold, nearest, quoted};

/// A named area, and the modern countries or regions that it lies in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Area {
    pub name: String,
    pub aliases: Vec<String>,
    /// Countries, subregions or continents, by name or ISO code.
    pub within: Vec<String>,
    /// This and the next two are those of an [`Extent`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centre: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<Vec<[f64; 2]>>,
}

impl Area {
    pub fn extent(&self) -> Extent {
        Extent {
            centre: self.centre.clone(),
            radius: self.radius,
            outline: self.outline.clone(),
        }
    }

    pub fn with_extent(self, extent: Extent) -> Area {
        Area {
            centre: extent.centre,
            radius: extent.radius,
            outline: extent.outline,
            ..self
        }
    }

    /// With the countries of its extent, if it names none itself.
    pub fn completed(mut self) -> Area {
        let extent = self.extent();
        if self.within.is_empty() && extent.faults().is_empty() {
            self.within = extent.countries();
        }
        self
    }

    /// What keeps it from placing anything.
    pub fn faults(&self) -> Vec<String> {
        let unknown = self.within.iter().filter(|name| modern(name).is_none());
        let mut faults: Vec<String> = unknown
            .map(|name| {
                let near = nearest(name, modern_names().map(|(name, _)| name));
                let mend = near
                    .map(|near| format!(": did you mean `{near}`?"))
                    .unwrap_or_default();
                format!(
                    "{} is no country, subregion or continent{mend}",
                    quoted(name)
                )
            })
            .collect();
        let extent = self.extent();
        if fold(&self.name).is_empty() || (self.within.is_empty() && extent.is_empty()) {
            faults
                .push("an area needs a `name`, and the countries that it lies `within`".to_owned());
        }
        faults.extend(extent.faults());
        faults
    }
}

pub fn bundled() -> &'static [Area] {
    static AREAS: LazyLock<Vec<Area>> = LazyLock::new(|| {
        let area = |line: &str| {
            let mut cells = line.split('\t');
            let mut next = || cells.next().unwrap_or_default();
            let members = |cell: &str| cell.split_terminator('|').map(str::to_owned).collect();
            Area {
                name: next().to_owned(),
                aliases: members(next()),
                within: members(next()),
                ..Area::default()
            }
        };
        crate::bundle::AREAS.lines().map(area).collect()
    });
    &AREAS
}

/// By an area's folded name, or a country's code. They have a file of their
/// own, as most commands need none.
pub fn bundled_extents() -> &'static HashMap<String, Extent> {
    static EXTENTS: LazyLock<HashMap<String, Extent>> = LazyLock::new(|| {
        let lines = include_str!("../../../../data/gazetteer/extents.tsv").lines();
        let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines
            .map(|line| extent(line).expect("a test reads the bundled extents"))
            .collect()
    });
    &EXTENTS
}

fn extent(line: &str) -> Option<(String, Extent)> {
    let corner = |corner: &str| {
        let (north, east) = corner.split_once(',')?;
        Some([east.parse().ok()?, north.parse().ok()?])
    };
    let mut cells = line.split('\t');
    let name = cells.next()?;
    let mut extent = Extent {
        centre: Some(cells.next()?.to_owned()),
        ..Extent::default()
    };
    for cell in cells {
        match cell.strip_suffix(" km") {
            Some(km) => extent.radius = Some(km.parse().ok()?),
            None => extent
                .outline
                .push(cell.split(' ').map(corner).collect::<Option<_>>()?),
        }
    }
    let is_code = name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    Some((if is_code { name.to_owned() } else { fold(name) }, extent))
}
