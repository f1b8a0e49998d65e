//! What can happen in a move, so that each happening leads to its rule.

/// One thing that can happen in a move of this game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Event(u16);

/// An event in words, and the setting that brings it about.
#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    pub setting: String,
    /// `a piece is promoted`
    pub what: String,
}

/// Every event of one game. Each mechanism adds its own as it is compiled.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EventList(Vec<Happening>);

impl EventList {
    pub fn add(&mut self, setting: impl Into<String>, what: impl Into<String>) -> Event {
        let happening = Happening {
            setting: setting.into(),
            what: what.into(),
        };
        let known = self.0.iter().position(|known| *known == happening);
        Event(known.unwrap_or_else(|| {
            self.0.push(happening);
            self.0.len() - 1
        }) as u16)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Event, &Happening)> {
        (0..).map(Event).zip(&self.0)
    }

    /// A log in which nothing has happened yet.
    pub fn log(&self) -> Events {
        Events(vec![false; self.0.len()])
    }
}

/// Is told what happens in a move.
pub trait Log {
    fn note(&mut self, happened: bool, event: Event);
}

/// Searches and counts keep no log, and pay for none.
impl Log for () {
    #[inline]
    fn note(&mut self, _happened: bool, _event: Event) {}
}

/// Which events have happened, in one move or in a whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Events(Vec<bool>);

impl Log for Events {
    #[inline]
    fn note(&mut self, happened: bool, event: Event) {
        if happened && let Some(noted) = self.0.get_mut(usize::from(event.0)) {
            *noted = true;
        }
    }
}

impl Events {
    pub fn has(&self, event: Event) -> bool {
        self.0.get(event.index()) == Some(&true)
    }

    pub fn iter(&self) -> impl Iterator<Item = Event> {
        let noted = (0..).map(Event).zip(&self.0);
        noted.filter_map(|(event, &happened)| happened.then_some(event))
    }
}

impl Event {
    pub fn index(self) -> usize {
        self.0.into()
    }
}
