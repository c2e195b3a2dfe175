//! Takes from an HTML file whatever may hold a student's work.

use html_escape::decode_html_entities;

/// Tags that may stand in the middle of a word. Any other ends a line.
const INLINE: [&str; 10] = [
    "a", "b", "code", "em", "font", "i", "span", "strong", "u", "wbr",
];
/// Tags whose attributes may hold an address.
const ADDRESSED: [&str; 3] = ["a", "iframe", "meta"];

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// What a reader sees, with the addresses in its tags and comments on lines of their own.
    pub text: String,
    /// The scenario that a one-file copy of Faultline opens on.
    pub scenario: Option<String>,
}

struct Tag<'a> {
    /// All of it, from `<` to `>`.
    text: &'a str,
    /// In lower case. A comment has none.
    name: String,
    is_closing: bool,
}

impl Page {
    pub fn read(html: &str) -> Self {
        let mut page = Self::default();
        let mut rest = html;
        while let Some(start) = rest.find('<') {
            page.text += &rest[..start];
            rest = &rest[start..];
            if let Some(tag) = Tag::starting(rest) {
                rest = page.take(&tag, &rest[tag.text.len()..]);
            } else {
                page.text.push('<');
                rest = &rest[1..];
            }
        }
        page.text += rest;
        page.text = decode_html_entities(&page.text).into();
        page
    }

    /// Takes in a tag, and any content that isn't shown as text. Returns what is left to read.
    fn take<'a>(&mut self, tag: &Tag, after: &'a str) -> &'a str {
        let name = tag.name.as_str();
        if !tag.is_closing && ["script", "style", "title"].contains(&name) {
            let (content, rest) = after.split_at(closing_tag(after, name));
            if name == "title" && self.title.is_empty() {
                self.title = decode_html_entities(content).trim().into();
            } else if tag.text.contains("id=\"scenario\"") {
                self.scenario = Some(content.into());
            }
            return rest;
        }
        // A browser that saves a page notes its address in a comment.
        if !tag.is_closing && (name.is_empty() || ADDRESSED.contains(&name)) {
            self.text.extend(["\n", tag.text, "\n"]);
        } else if !INLINE.contains(&name) {
            self.text.push('\n');
        }
        after
    }
}

impl<'a> Tag<'a> {
    /// The tag that `html` starts with, unless its `<` is only a sign.
    fn starting(html: &'a str) -> Option<Self> {
        let is_closing = html.starts_with("</");
        let inside = &html[1 + usize::from(is_closing)..];
        if !inside.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!') {
            return None;
        }
        let ending = if inside.starts_with("!--") {
            "-->"
        } else {
            ">"
        };
        let length = html.find(ending).map_or(html.len(), |at| at + ending.len());
        let name = inside.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
        Some(Self {
            text: &html[..length],
            name: name.to_ascii_lowercase(),
            is_closing,
        })
    }
}

/// Where the tag that closes an element starts, or else the end.
fn closing_tag(html: &str, name: &str) -> usize {
    let mut starts = html.match_indices('<').map(|(at, _)| at);
    let closes = |&at: &usize| {
        let rest = html[at..].strip_prefix("</");
        let own_name = rest.and_then(|rest| rest.get(..name.len()));
        own_name.is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    starts.find(closes).unwrap_or(html.len())
}
