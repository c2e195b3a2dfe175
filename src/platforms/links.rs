//! Finds links to scenarios in text that people, mail programs and platforms have written around them.

use percent_encoding::percent_decode_str;

/// One student's text is searched for this many links at most.
const MAX_LINKS: usize = 100;
/// A link that was wrapped goes on after a line of this many characters. Few words are as long.
const FULL_LINE: usize = 20;
/// What programs put in a long word so that it can break. None of it can be seen.
const INVISIBLE: [char; 5] = ['\u{ad}', '\u{200b}', '\u{200c}', '\u{2060}', '\u{feff}'];

/// A link's fragment. If it was wrapped, only its checksum can tell where it ends.
pub struct Link {
    /// From the `#` to the furthest that it may reach, without the breaks.
    joined: String,
    /// The places in `joined` where there was a break, and its end.
    breaks: Vec<usize>,
}

impl Link {
    /// The link up to its first break, and then the longer ways of reading it that are likely.
    pub fn readings(&self) -> impl Iterator<Item = &str> {
        let last_few = self.breaks.len().saturating_sub(3).max(1);
        let ends = self.breaks[..1].iter().chain(&self.breaks[last_few..]);
        ends.map(|&end| self.joined[..end].trim_end_matches('-'))
    }

    /// The link that `text` starts with, if it is what follows the `#` of one.
    fn starting(text: &str) -> Option<Self> {
        if let Some(name) = text.strip_prefix("example=") {
            let joined = format!("#example={}", leading_piece(name));
            let breaks = vec![joined.len()];
            return Some(Self { joined, breaks });
        }
        let mut joined = String::from("#");
        let mut breaks = Vec::new();
        let mut rest = text;
        loop {
            let piece = leading_piece(rest);
            joined += piece;
            breaks.push(joined.len());
            // A mail program puts ">" before each line that it quotes.
            rest = rest[piece.len()..].trim_start_matches(|c: char| c.is_whitespace() || c == '>');
            let is_near_start = breaks.len() == 1 || joined.len() < FULL_LINE;
            let may_go_on = is_near_start || piece.len() >= FULL_LINE;
            if !may_go_on || leading_piece(rest).is_empty() {
                return has_version(&joined).then_some(Self { joined, breaks });
            }
        }
    }
}

pub fn links_in(text: &str) -> Vec<Link> {
    // An address that a mail filter has put inside its own may be encoded twice.
    let text = percent_decoded(&percent_decoded(text)).replace(INVISIBLE, "");
    let after_signs = text.split('#').skip(1);
    after_signs
        .filter_map(Link::starting)
        .take(MAX_LINKS)
        .collect()
}

pub fn has_link(text: &str) -> bool {
    text.contains(['#', '%']) && !links_in(text).is_empty()
}

/// The start of `text`, for as long as it could be part of a link.
pub fn leading_piece(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    &text[..end.unwrap_or(text.len())]
}

/// Whether it starts as `#v1-` does.
fn has_version(fragment: &str) -> bool {
    let version = fragment
        .strip_prefix("#v")
        .and_then(|it| it.split_once('-'));
    version.is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

fn percent_decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}
