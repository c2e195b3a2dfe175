//! A task as a SCORM 1.2 package, and the forms in which a platform keeps a student's work on it.
//! `ui::scorm` talks to the platform.

mod answers;
mod change;
mod local_copy;
mod package;
mod receipt;
mod saved_file;
mod suspended;

pub use answers::LostAnswer;
pub use local_copy::{LocalCopy, Standing};
pub use package::package;
pub use receipt::Receipt;
pub use suspended::{Restored, Suspended, Unreadable};

/// Starts whatever a platform is given to keep. A change to any of these forms needs a new number,
/// and a reader for the old one.
const FORMAT: &str = "faultline1";

/// The most characters that a strict platform takes in one response.
const MAX_RESPONSE: usize = 255;

/// A hand-in link's fragment, cut into responses that any platform takes.
pub fn responses(fragment: &str) -> impl Iterator<Item = &str> {
    let pieces = fragment.as_bytes().chunks(MAX_RESPONSE);
    pieces.map(|piece| str::from_utf8(piece).expect("a fragment is ASCII"))
}
