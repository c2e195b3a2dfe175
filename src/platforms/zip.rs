//! Opens a zip. Its directory is held to the limits before anything is unpacked.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use rawzip::{CompressionMethod, Crc32, ZipArchive};

use super::{Error, MAX_ENTRIES, MAX_SWELLING, MAX_UNPACKED};
use crate::sheet::Pause;
use crate::text::MAX_DATA_FILE;

/// So many bytes are unpacked between pauses.
const SLICE: usize = 1 << 16;
/// What operating systems add to a zip, besides names that start with a dot.
const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// A file in a zip, still packed.
pub struct Entry<'a> {
    pub path: String,
    /// Its size once unpacked, as the directory gives it.
    pub size: u64,
    packed: &'a [u8],
    method: CompressionMethod,
    checksum: u32,
}

pub struct Zip<'a>(rawzip::ZipSliceArchive<&'a [u8]>);

impl<'a> Zip<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let archive = ZipArchive::from_slice(bytes)?;
        if archive.entries_hint() > MAX_ENTRIES as u64 {
            return Err(Error::TooManyEntries);
        }
        Ok(Self(archive))
    }

    /// Its files in order, without folders and litter.
    pub fn entries(&self) -> Result<Vec<Entry<'_>>, Error> {
        let mut entries = Vec::new();
        let mut count = 0;
        for record in self.0.entries() {
            let record = record?;
            count += 1;
            if count > MAX_ENTRIES {
                return Err(Error::TooManyEntries);
            }
            if record.flags().is_encrypted() {
                return Err(Error::EncryptedZip);
            }
            let path = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
            if !path.ends_with('/') && !is_litter(&path) {
                entries.push(Entry {
                    path,
                    size: record.uncompressed_size_hint(),
                    packed: self.0.get_entry(record.wayfinder())?.data(),
                    method: record.compression_method(),
                    checksum: record.crc32(),
                });
            }
        }
        if count as u64 != self.0.entries_hint() {
            return Err(Error::DamagedZip);
        }
        Ok(entries)
    }

    /// Refuses to unpack so many bytes from this zip, if they are too many.
    pub fn check_unpacked_size(&self, bytes: u64) -> Result<(), Error> {
        let plausible = self.0.get_ref().len() as u64 * MAX_SWELLING as u64;
        if bytes > MAX_UNPACKED as u64 {
            Err(Error::UnpacksTooLarge)
        } else if bytes > plausible.max(MAX_DATA_FILE as u64) {
            Err(Error::SwellsTooMuch)
        } else {
            Ok(())
        }
    }
}

pub fn is_litter(path: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with('.') && part != "." && part != "..";
    path.split('/')
        .any(|part| is_hidden(part) || LITTER.contains(&part))
}

impl Entry<'_> {
    pub async fn unpack(&self, pause: &mut impl Pause) -> Result<Vec<u8>, Error> {
        let bytes = match self.method {
            CompressionMethod::STORE if self.packed.len() as u64 == self.size => self.packed.into(),
            CompressionMethod::STORE => return Err(Error::DamagedZip),
            CompressionMethod::DEFLATE => self.inflate(pause).await?,
            _ => return Err(Error::UnusualZip),
        };
        let mut crc = Crc32::new();
        for slice in bytes.chunks(SLICE) {
            crc.update(slice);
            pause.pause().await;
        }
        if crc.checksum() != self.checksum {
            return Err(Error::DamagedZip);
        }
        Ok(bytes)
    }

    /// Stops as soon as there is more than the directory said.
    async fn inflate(&self, pause: &mut impl Pause) -> Result<Vec<u8>, Error> {
        let mut state = InflateState::new_boxed(DataFormat::Raw);
        let mut packed = self.packed;
        let mut slice = vec![0; SLICE];
        let mut bytes = Vec::new();
        while bytes.len() as u64 <= self.size {
            let step = inflate(&mut state, packed, &mut slice, MZFlush::None);
            packed = &packed[step.bytes_consumed..];
            bytes.extend_from_slice(&slice[..step.bytes_written]);
            match step.status {
                Ok(MZStatus::StreamEnd) if bytes.len() as u64 == self.size => return Ok(bytes),
                Ok(MZStatus::Ok) if step.bytes_consumed + step.bytes_written > 0 => {}
                _ => break,
            }
            pause.pause().await;
        }
        Err(Error::DamagedZip)
    }
}
