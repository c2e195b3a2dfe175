//! Takes a file to bytes in which ASCII stands for itself, and back again with nothing lost.

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    /// UTF-8, or anything else that extends ASCII. Its bytes are left as they are.
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// UTF-16 is known by its byte-order mark.
    pub fn of(file: &[u8]) -> Self {
        match file {
            [0xff, 0xfe, ..] => Self::Utf16Little,
            [0xfe, 0xff, ..] => Self::Utf16Big,
            _ => Self::Bytes,
        }
    }

    /// UTF-16 becomes UTF-8, with its byte-order mark.
    pub fn decode(self, file: Vec<u8>) -> Result<Vec<u8>, text::Error> {
        let unit_from = match self {
            Self::Bytes => return Ok(file),
            Self::Utf16Little => u16::from_le_bytes,
            Self::Utf16Big => u16::from_be_bytes,
        };
        let (pairs, []) = file.as_chunks() else {
            return Err(text::Error::NotUtf8);
        };
        let units: Vec<u16> = pairs.iter().copied().map(unit_from).collect();
        let text = String::from_utf16(&units).map_err(|_| text::Error::NotUtf8)?;
        Ok(text.into_bytes())
    }

    pub fn encode(self, bytes: Vec<u8>) -> Vec<u8> {
        let bytes_of = match self {
            Self::Bytes => return bytes,
            Self::Utf16Little => u16::to_le_bytes,
            Self::Utf16Big => u16::to_be_bytes,
        };
        let text = String::from_utf8_lossy(&bytes);
        text.encode_utf16().flat_map(bytes_of).collect()
    }
}
