//! Events as bits, until battle and race register their own.

use super::events::{Event, EventList, Log};

/// The mechanisms that one move set going, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events(pub u32);

impl Events {
    pub const NONE: Events = Events(0);
    /// No earlier position can come again, so the limits count afresh.
    pub const PROGRESS: Events = Events::bit(31);

    pub const fn bit(index: u8) -> Events {
        Events(1 << index)
    }

    #[inline]
    pub fn note(&mut self, happened: bool, event: Events) {
        self.0 |= event.0 * u32::from(happened);
    }

    pub fn has(self, event: Events) -> bool {
        self.0 & event.0 != 0
    }
}

impl std::ops::BitOrAssign for Events {
    fn bitor_assign(&mut self, other: Events) {
        self.0 |= other.0;
    }
}

/// Something that can happen in a move, and the setting that makes it so.
#[derive(Clone, Debug)]
pub struct Mechanism {
    pub event: Events,
    pub setting: String,
    pub what: String,
}

impl Mechanism {
    pub fn new(event: Events, setting: impl Into<String>, what: impl Into<String>) -> Mechanism {
        let (setting, what) = (setting.into(), what.into());
        Mechanism {
            event,
            setting,
            what,
        }
    }
}

pub fn register(all: Vec<Mechanism>, list: &mut EventList) -> Vec<(Events, Event)> {
    all.into_iter()
        .map(|one| (one.event, list.add(one.setting, one.what)))
        .collect()
}

pub fn report(bits: Events, listed: &[(Events, Event)], log: &mut impl Log) -> bool {
    for &(bit, event) in listed {
        log.note(bits.has(bit), event);
    }
    bits.has(Events::PROGRESS)
}
