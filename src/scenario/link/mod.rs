//! Links: a whole scenario in the fragment of an address.
//!
//! `#v1-NAME-PAYLOAD` is a zlib stream of the dictionary NAME followed by the scenario as compact
//! JSON, with the dictionary's part left out. So whatever the scenario shares with the dictionary
//! costs almost nothing, and zlib's checksum covers both. `#v1-PAYLOAD` uses no dictionary.
//! The payload is only letters and digits: URL-safe base64 with `Z`, `-` and `_` written as `Z0`,
//! `Z1` and `Z2`. `#example=NAME` is a bundled example as it stands today.

mod dictionary;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::examples::Example;
use super::{Error, LinkError, Scenario};
pub use dictionary::{DICTIONARIES, Dictionary};

/// In bytes, once decompressed.
const MAX_LINKED: usize = 5_000_000;
/// In characters. Firefox opens no address over a million, and Chromium none over two million.
const MAX_LENGTH: usize = 1_000_000;
/// So many bytes of a scenario are enough to tell which dictionary suits it.
const SAMPLE: usize = 8_192;
const COMPRESSION_LEVEL: i32 = 7;
const WINDOW_BITS: i32 = 15;
const ESCAPES: [(&str, &str); 3] = [("Z", "Z0"), ("-", "Z1"), ("_", "Z2")];

/// The scenario's fragment, starting with `#`.
pub fn write(scenario: &Scenario) -> Result<String, Error> {
    write_if_under(MAX_LINKED, scenario)
}

/// The same, for a scenario whose JSON has at most so many bytes.
pub(super) fn write_if_under(bytes: usize, scenario: &Scenario) -> Result<String, Error> {
    let json = scenario.to_json().to_string().into_bytes();
    if json.len() > bytes {
        return Err(LinkError::TooBig.into());
    }
    let dictionary = best_dictionary(&json);
    let mut payload = BASE64.encode(deflate(text_of(dictionary), &json));
    for (plain, escaped) in ESCAPES {
        payload = payload.replace(plain, escaped);
    }
    if payload.len() > MAX_LENGTH {
        return Err(LinkError::TooLong.into());
    }
    Ok(match dictionary {
        Some(dictionary) => format!("#v1-{}-{payload}", dictionary.name),
        None => format!("#v1-{payload}"),
    })
}

/// Reads a fragment or a whole address, as it may come out of a mail or a chat.
pub fn read(link: &str) -> Result<Scenario, Error> {
    let fragment = fragment_in(link);
    if let Some(name) = fragment.strip_prefix("example=") {
        return Example::open(name);
    }
    let (version, rest) = fragment.split_once('-').ok_or(LinkError::Damaged)?;
    let version = version
        .strip_prefix('v')
        .and_then(|number| number.parse::<u32>().ok());
    match version {
        Some(1) => {}
        Some(2..) => return Err(LinkError::FromLaterVersion.into()),
        _ => return Err(LinkError::Damaged.into()),
    }
    let (dictionary, payload) = match rest.rsplit_once('-') {
        Some((name, payload)) => (Some(dictionary_named(name)?), payload),
        None => (None, rest),
    };
    let mut payload = payload.to_owned();
    for (plain, escaped) in ESCAPES.into_iter().rev() {
        payload = payload.replace(escaped, plain);
    }
    let payload = BASE64.decode(payload).map_err(|_| LinkError::Damaged)?;
    Scenario::from_json(&inflate(text_of(dictionary), &payload, MAX_LINKED)?)
}

/// What follows the `#`, without the line breaks, punctuation and parameters that programs add.
fn fragment_in(link: &str) -> String {
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let fragment = link.rsplit('#').next().unwrap_or_default();
    let is_blank = |c: &char| c.is_whitespace() || *c == '\u{200b}';
    let belongs = |c: &char| c.is_ascii_alphanumeric() || "-=".contains(*c);
    fragment
        .chars()
        .filter(|c| !is_blank(c))
        .take_while(belongs)
        .collect()
}

pub(super) fn dictionary_named(name: &str) -> Result<&'static Dictionary, Error> {
    let found = DICTIONARIES
        .iter()
        .find(|dictionary| dictionary.name == name);
    found.ok_or_else(|| LinkError::UnknownExample(name.into()).into())
}

pub(super) fn best_dictionary(json: &[u8]) -> Option<&'static Dictionary> {
    let sample = &json[..json.len().min(SAMPLE)];
    let choices = [None].into_iter().chain(DICTIONARIES.iter().map(Some));
    choices.min_by_key(|&dictionary| deflate(text_of(dictionary), sample).len())?
}

/// Compresses JSON against a text that its reader has too.
pub(super) fn deflate(known: &[u8], json: &[u8]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(COMPRESSION_LEVEL, WINDOW_BITS, 0);
    let mut zlib = Box::new(CompressorOxide::new(flags));
    compress_to_output(&mut zlib, known, TDEFLFlush::Sync, |_| true);
    let mut payload = Vec::new();
    compress_to_output(&mut zlib, json, TDEFLFlush::Finish, |bytes| {
        payload.extend_from_slice(bytes);
        true
    });
    payload
}

pub(super) fn inflate(known: &[u8], payload: &[u8], limit: usize) -> Result<String, Error> {
    // The part left out comes back as zlib's header and one uncompressed block.
    let length = known.len() as u16;
    let mut stream = vec![0x78, 0x01, 0];
    stream.extend(length.to_le_bytes());
    stream.extend((!length).to_le_bytes());
    stream.extend(known);
    stream.extend(payload);
    match decompress_to_vec_zlib_with_limit(&stream, known.len() + limit) {
        Ok(mut text) => {
            String::from_utf8(text.split_off(known.len())).map_err(|_| LinkError::Damaged.into())
        }
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooBig.into()),
        Err(_) => Err(LinkError::Damaged.into()),
    }
}

fn text_of(dictionary: Option<&Dictionary>) -> &'static [u8] {
    dictionary.map_or(&[], |dictionary| dictionary.text)
}
