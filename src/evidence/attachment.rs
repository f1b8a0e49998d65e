//! A photograph or a drawing that is attached to a record.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The bytes of the largest picture.
pub const LARGEST: usize = 20 << 20;

/// Each kind of picture: its media type and its extension. None can hold a
/// script, as SVG and PDF can.
const PNG: (&str, &str) = ("image/png", "png");
const JPEG: (&str, &str) = ("image/jpeg", "jpg");
const GIF: (&str, &str) = ("image/gif", "gif");
const WEBP: (&str, &str) = ("image/webp", "webp");
const TIFF: (&str, &str) = ("image/tiff", "tif");

/// What a record says of a picture. The bytes are kept apart, by their digest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attachment {
    /// The name of the file that it came from.
    pub name: String,
    pub caption: Option<String>,
    /// Who made it, and on what terms it may be used.
    pub credit: Option<String>,
    pub media_type: String,
    pub bytes: u64,
    pub sha256: String,
}

impl Attachment {
    pub fn extension(&self) -> &'static str {
        let mut kinds = [PNG, JPEG, GIF, WEBP, TIFF].into_iter();
        let kind = kinds.find(|(media_type, _)| *media_type == self.media_type);
        kind.map_or("bin", |(_, extension)| extension)
    }

    /// Whether browsers can draw it.
    pub fn is_for_screens(&self) -> bool {
        self.media_type != TIFF.0
    }
}

/// `board.jpg (3f2a9c01): From above. Credit: A museum`
impl fmt::Display for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({:.8})", self.name, self.sha256)?;
        if let Some(caption) = &self.caption {
            write!(f, ": {}", caption.trim_end_matches('.'))?;
        }
        match &self.credit {
            Some(credit) => write!(f, ". Credit: {credit}"),
            None => Ok(()),
        }
    }
}

/// Bytes that are known to begin as a picture does, and to be within the limit.
pub struct Picture {
    bytes: Vec<u8>,
    media_type: &'static str,
    sha256: String,
}

#[derive(Debug, thiserror::Error)]
pub enum NoPicture {
    #[error("it is over the limit of {} MiB: attach a smaller copy", LARGEST >> 20)]
    TooLarge,
    #[error(
        "it is no PNG, JPEG, GIF, WebP or TIFF picture; SVG and PDF can hold scripts, \
         so save such a drawing as PNG"
    )]
    OtherKind,
}

impl Picture {
    /// The kind is told by the content, never by a file's name.
    pub fn new(bytes: Vec<u8>) -> Result<Picture, NoPicture> {
        if bytes.len() > LARGEST {
            return Err(NoPicture::TooLarge);
        }
        let opens = |signature: &[u8]| bytes.starts_with(signature);
        let (media_type, _) = match () {
            () if opens(b"\x89PNG\r\n\x1a\n") => PNG,
            () if opens(b"\xff\xd8\xff") => JPEG,
            () if opens(b"GIF87a") || opens(b"GIF89a") => GIF,
            () if opens(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => WEBP,
            () if opens(b"II*\0") || opens(b"MM\0*") => TIFF,
            () => return Err(NoPicture::OtherKind),
        };
        Ok(Picture {
            sha256: digest(&bytes),
            bytes,
            media_type,
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// With no caption and no credit yet.
    pub fn attachment(&self, name: &str) -> Attachment {
        Attachment {
            name: name.to_owned(),
            media_type: self.media_type.to_owned(),
            bytes: self.bytes.len() as u64,
            sha256: self.sha256.clone(),
            ..Attachment::default()
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.media_type, self.sha256)
    }
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
