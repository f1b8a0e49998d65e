//! Text in whatever encoding it was saved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Position, Result, Sink, limits};
use crate::evidence::text::{prose, quoted};

const CHUNK: usize = 1 << 16;

/// A text file, and its encoding.
pub struct Text {
    file: File,
    encoding: &'static Encoding,
}

impl Text {
    /// Refuses what is not text, and UTF-8 that is damaged. A byte-order mark
    /// overrules the encoding that the user has `named`.
    pub fn new(mut file: File, named: Option<&'static Encoding>, sink: &mut Sink) -> Result<Text> {
        let head = head(&mut file).map_err(sink.failure())?;
        let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        if let Some(encoding) = marked
            .filter(|&e| e != UTF_8)
            .or(named.filter(|&e| e != UTF_8 && marked.is_none()))
            .or_else(|| unmarked_utf16(&head))
        {
            return Ok(Text { file, encoding });
        }
        let survey = Survey::of(&mut file).map_err(sink.failure())?;
        if let Some(line) = survey.first_nul {
            let cause = "this is no format of evidence that Ludarium reads: text has no NUL bytes, and here is one";
            return Err(sink.refusal(Position::Line(line), cause));
        }
        let encoding = match survey.first_invalid {
            None => UTF_8,
            Some(line) if marked.or(named).is_some() || survey.valid > survey.invalid => {
                let cause =
                    "the file is UTF-8, but this line is not: mend it, or save the file again";
                return Err(sink.refusal(Position::Line(line), cause));
            }
            Some(_) => survey.legacy_encoding(),
        };
        if encoding != UTF_8 {
            let warning = format!(
                "read as {}, by a guess, which gives {}: if that is wrong, name the encoding, \
                 as in --encoding windows-1250, or save the file as UTF-8",
                encoding.name(),
                quoted(&survey.example(encoding))
            );
            sink.warn(Position::Whole, warning)?;
        }
        Ok(Text { file, encoding })
    }

    pub fn encoding(&self) -> &'static str {
        self.encoding.name()
    }

    /// The text from its start, as UTF-8 with no byte-order mark.
    pub fn reader(&self) -> io::Result<impl BufRead> {
        (&self.file).rewind()?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding(Some(self.encoding))
            .strip_bom(true)
            .bom_override(true);
        Ok(BufReader::with_capacity(CHUNK, decoder.build(&self.file)))
    }

    /// Enough of the text to tell its format by.
    pub fn head(&self) -> io::Result<String> {
        let mut head = Vec::new();
        self.reader()?.take(CHUNK as u64).read_to_end(&mut head)?;
        Ok(prose(&String::from_utf8_lossy(&head)))
    }

    /// All of the text, with `\n` for line ends.
    pub fn whole(&self, limit: usize) -> io::Result<String> {
        if self.file.metadata()?.len() > limit as u64 {
            return Err(io::Error::other(limits::exceeded("the file", limit)));
        }
        Ok(prose(&io::read_to_string(self.reader()?)?))
    }
}

/// The encoding of a name. Fit for a clap value parser.
pub fn named(name: &str) -> std::result::Result<&'static Encoding, String> {
    let label = match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
        "macroman" => "macintosh",
        _ => name,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        "that is no encoding: try utf-8, windows-1252, windows-1250, windows-1254, macintosh or shift_jis"
            .to_owned()
    })
}

/// The first bytes of a file.
pub fn head(file: &mut File) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(512).read_to_end(&mut head)?;
    file.rewind()?;
    Ok(head)
}

/// In UTF-16, headings and labels have a zero for every other byte.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side: usize| {
        head.iter()
            .skip(side)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 4 > head.len() => Some(UTF_16LE),
        (even, 0) if even * 4 > head.len() => Some(UTF_16BE),
        _ => None,
    }
}

/// How much of a file is UTF-8. The first accent may come in its last line.
#[derive(Default)]
struct Survey {
    lines: usize,
    /// The continuation bytes of sound characters, and the sequences that are unsound.
    valid: usize,
    invalid: usize,
    first_invalid: Option<usize>,
    first_nul: Option<usize>,
    /// Stretches that are not UTF-8, to guess their encoding from.
    sample: Vec<u8>,
}

impl Survey {
    fn of(file: &mut File) -> io::Result<Survey> {
        let (mut survey, mut bytes) = (Survey::default(), Vec::new());
        while file.take(CHUNK as u64).read_to_end(&mut bytes)? > 0 && survey.first_nul.is_none() {
            // A character may straddle two chunks, so its first bytes wait for the next.
            let last = bytes.iter().rev().take(3).position(|&byte| byte >= 0xc0);
            let whole = bytes.len() - last.map_or(0, |back| back + 1);
            survey.add(&bytes[..whole]);
            bytes.drain(..whole);
        }
        // A file that is cut off inside a character is still UTF-8.
        if survey.valid == 0
            || str::from_utf8(&bytes).is_err_and(|error| error.error_len().is_some())
        {
            survey.add(&bytes);
        }
        Ok(survey)
    }

    fn add(&mut self, bytes: &[u8]) {
        // This validates several times as fast as the standard library does.
        if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
            return self.add_valid(&text);
        }
        for chunk in bytes.utf8_chunks() {
            self.add_valid(chunk.valid());
            if !chunk.invalid().is_empty() {
                self.invalid += 1;
                self.first_invalid.get_or_insert(self.lines + 1);
            }
        }
        if self.sample.len() < 4 * CHUNK {
            self.sample.extend(bytes);
        }
    }

    fn add_valid(&mut self, text: &str) {
        let line_ends = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            self.first_nul
                .get_or_insert(self.lines + line_ends(&text[..at]) + 1);
        }
        self.lines += line_ends(text);
        self.valid += text.len() - text.chars().count();
    }

    /// A handful of accents cannot tell the Latin code pages apart, and
    /// Windows-1252 is by far the commonest.
    fn legacy_encoding(&self) -> &'static Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.sample, false);
        let guess = detector.guess(None, Utf8Detection::Deny);
        let in_words = self
            .sample
            .windows(4)
            .any(|run| run.iter().all(|byte| !byte.is_ascii()));
        match (in_words, self.invalid) {
            (false, _) if self.is_mac_roman() => MACINTOSH,
            (false, ..32) => WINDOWS_1252,
            _ => guess,
        }
    }

    /// The detector does not know Mac Roman, whose small accented letters are
    /// capitals and signs in Windows-1252, and so stand oddly after small letters.
    fn is_mac_roman(&self) -> bool {
        let count = |test: fn(u8) -> bool| {
            let pairs = self.sample.windows(2);
            pairs
                .filter(|pair| pair[0].is_ascii_lowercase() && test(pair[1]))
                .count()
        };
        count(|byte| matches!(byte, 0x87..=0x8b | 0x8d..=0x90 | 0x98)) > count(|byte| byte >= 0xdf)
    }

    /// The first few words that have a letter beyond ASCII, for the user to judge by.
    fn example(&self, encoding: &'static Encoding) -> String {
        let (text, _) = encoding.decode_without_bom_handling(&self.sample);
        let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
        Vec::from_iter(
            words
                .filter(|word| !word.is_ascii() && word.chars().count() > 1)
                .take(3),
        )
        .join(" ")
    }
}
