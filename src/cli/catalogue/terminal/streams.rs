//! Standard output and standard error. All that the program prints passes here.

#![expect(
    clippy::disallowed_methods,
    reason = "this is where they are made safe"
)]

use std::io::{self, BufWriter, Write};

use anstream::AutoStream;

use crate::escape::Escaped;

pub type Out = BufWriter<Escaped<AutoStream<io::StdoutLock<'static>>>>;

/// Buffered standard output, which drops styles unless it is a terminal.
pub fn stdout() -> Out {
    BufWriter::new(Escaped::styled(anstream::stdout().lock()))
}

/// The same a line at a time, for a person who is waiting to answer.
pub fn unbuffered() -> impl Write {
    Escaped::styled(anstream::stdout())
}

/// Buffered standard output for a file's content, which has no styles.
pub fn data() -> impl Write {
    BufWriter::new(Escaped::new(io::stdout().lock()))
}

pub fn stderr() -> impl Write {
    Escaped::styled(anstream::stderr())
}

/// `None` for a pipe or a file.
pub fn measured_width() -> Option<usize> {
    terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
}
