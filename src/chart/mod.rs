//! Records in space and time: where the dots of a map and the bars of a
//! timeline go. It knows nothing of pages or files, which draw them.

pub mod cluster;
pub mod map;
pub mod period;
pub mod timeline;
