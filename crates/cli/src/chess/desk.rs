//! Where a run's output arrives, in order, from whichever thread has it.

use std::io::{self, Write};
use std::ops::Range;

use fairyland_grid::Stop;
use fairyland_source::{Error, Source};

use super::progress::Progress;
use super::protocol::Protocol;
use crate::failure::Result;
use crate::session::Session;

pub enum Event {
    /// A problem starts, and names this protocol file at this place, or none.
    Start(Option<(String, Range<usize>)>),
    Text(String),
    /// The search may now take long, so what is printed so far should show.
    Flush,
    Warning(Error),
    Error(Error),
    /// Ctrl-C or the time limit cut a search short.
    Incomplete,
}

pub struct Desk<'a> {
    session: &'a mut Session,
    source: &'a Source,
    progress: &'a Progress,
    protocol: Protocol,
    stop: Stop,
    failure: Option<io::Error>,
}

impl<'a> Desk<'a> {
    /// `stop` is requested if standard output fails.
    pub fn new(
        session: &'a mut Session,
        source: &'a Source,
        progress: &'a Progress,
        stop: Stop,
    ) -> Self {
        Self { session, source, progress, protocol: Protocol::default(), stop, failure: None }
    }

    pub fn take(&mut self, event: Event) {
        if self.failure.is_none() {
            let _hidden = self.progress.hide();
            self.failure = self.handle(event).err();
            self.failure.iter().for_each(|_| self.stop.request());
        }
    }

    /// Takes the whole output of a problem that is solved already.
    pub fn take_all(&mut self, events: Vec<Event>) {
        let lasting = events.into_iter().filter(|event| !matches!(event, Event::Flush));
        lasting.for_each(|event| self.take(event));
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        let mut logged = Ok(());
        match event {
            Event::Start(file) => logged = self.protocol.switch_to(file),
            Event::Text(text) => {
                self.session.out.write_all(text.as_bytes())?;
                logged = self.protocol.append(&text);
            }
            Event::Flush => self.session.out.flush()?,
            Event::Warning(warning) => self.session.warn(warning),
            Event::Error(error) => self.session.reject(error),
            Event::Incomplete => self.session.mark_incomplete(),
        }
        logged.unwrap_or_else(|fault| self.session.reject(self.source.locate(fault)));
        Ok(())
    }

    /// Says that Ctrl-C left the rest of the file unread.
    pub fn interrupted(&mut self) {
        let warning = "interrupted: the later problems were not solved";
        self.take(Event::Warning(Error::new(self.source.name(), warning)));
        self.take(Event::Incomplete);
    }

    pub fn finish(self) -> Result {
        self.failure.map_or(Ok(()), |error| Err(error.into()))
    }
}
