//! Puts what the engines report into English, for the page, the trace and the lessons.

pub mod difference;
pub mod lesson;
pub mod marking;
pub mod networks;
pub mod numbers;
pub mod occam;
mod occam_import;
pub mod platforms;
mod runner;
pub mod scenario;
mod sheet;
mod text;

/// The text with a capital letter, to start a sentence or a label.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
