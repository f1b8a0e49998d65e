//! How a command ends when it does not succeed.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Refused input, a failed check or an illegal move: exit 1.
    Refused(String),
    /// Wrong usage: exit 2.
    Usage(String),
    /// The reader of our output has gone, which is no error.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Failure::Refused(message) => (message, 1),
            Failure::Usage(message) => (message, 2),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(
            super::catalogue::terminal::stderr(),
            "error: {}",
            message.trim_end()
        );
        ExitCode::from(code)
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Failure {
        let error: &(dyn Error + 'static) = &error;
        if std::iter::successors(Some(error), |&error| error.source()).any(is_closed_pipe) {
            Failure::ClosedPipe
        } else {
            Failure::Refused(error.to_string())
        }
    }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let direct = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let json = || error.downcast_ref::<serde_json::Error>()?.io_error_kind();
    direct.or_else(json) == Some(io::ErrorKind::BrokenPipe)
}
