//! Records in space and time: where the dots of a map and the bars of a
//! timeline go. The browser draws them as links, and [`plot`] for print.

pub mod cluster;
pub mod land;
pub mod map;
pub mod period;
pub mod plot;
pub mod timeline;
