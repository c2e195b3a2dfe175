//! Quick ways to write a target: an indented outline, or the sizes of its levels.
//!
//! An outline has a node on each line, as `name`, `name: 3` or `name: low, medium, high`.
//! `name: same` is a further use of a node that is written out on another line.
//! A name with a colon, a comma or anything else in the way goes in double quotes.

mod list;

use std::collections::HashMap;

use serde_json::Value;

use super::target::{MAX_DEPTH, MAX_NODES, MAX_REFERENCES, check_depth, check_values};
use super::{Error, Node, OutlineError, Quantity, TargetError, Values};
use crate::sheet::tidy;
use list::Item;

const DEFAULT_VALUES: Values = Values::Counted(4);
/// Stands in the place of the values, in a further use of a node.
const SAME: &str = "same";
/// The quotation marks that word processors put in, each with those that may close it.
const CURLY_QUOTES: [(char, &[char]); 5] = [
    ('“', &['”', '"']),
    ('”', &['”']),
    ('„', &['“', '”']),
    ('«', &['»']),
    ('‘', &['’']),
];

pub fn print(node: &Node) -> String {
    if node.is_reference {
        return format!("{}: {SAME}\n", quoted(&node.name));
    }
    let mut text = format!("{}: {}\n", quoted(&node.name), print_values(&node.values));
    for child in &node.children {
        for line in print(child).lines() {
            text += &format!("  {line}\n");
        }
    }
    text
}

pub fn print_values(values: &Values) -> String {
    match values {
        Values::Counted(count) => count.to_string(),
        Values::Named(names) if names.len() == 1 => in_quotes(&names[0]),
        Values::Named(names) => names
            .iter()
            .map(|name| quoted(name))
            .collect::<Vec<_>>()
            .join(", "),
    }
}

/// A name as it must be written to be read back the same.
fn quoted(name: &str) -> String {
    let is_plain = !name.is_empty()
        && tidy(name) == name
        && !name.contains(|c: char| c.is_control() || ":,\"".contains(c))
        && closing_quotes(name).is_none()
        && !list::may_start_with_marker(name);
    if is_plain {
        name.to_owned()
    } else {
        in_quotes(name)
    }
}

/// A name as a JSON string, with nothing in it that could end a line.
pub(super) fn in_quotes(name: &str) -> String {
    let json = Value::from(name).to_string();
    json.replace('\u{2028}', "\\u2028")
        .replace('\u{2029}', "\\u2029")
}

pub fn parse(text: &str) -> Result<Node, Error> {
    let most_lines = MAX_NODES + MAX_REFERENCES;
    let items = list::items(text, most_lines).ok_or(TargetError::TooManyNodes)?;
    let mut branch = Branch::default();
    let mut written_on = HashMap::new();
    for item in &items {
        let on_its_line = |cause| Error::OnLine(item.line, Box::new(cause));
        let node = parse_node(item.text).map_err(on_its_line)?;
        if !node.is_reference
            && let Some(line) = written_on.insert(node.name.clone(), item.line)
        {
            let node = node.name;
            return Err(on_its_line(OutlineError::Repeated { node, line }.into()));
        }
        branch.add(item, node).map_err(on_its_line)?;
    }
    if written_on.len() > MAX_NODES {
        return Err(TargetError::TooManyNodes.into());
    }
    branch.root().ok_or(OutlineError::Empty.into())
}

/// The nodes on the way from the root to the last line that was read.
#[derive(Default)]
struct Branch(Vec<Indented>);

struct Indented {
    indent: usize,
    node: Node,
}

impl Branch {
    fn add(&mut self, item: &Item, node: Node) -> Result<(), Error> {
        let name = &node.name;
        let mut sibling_indent = item.indent;
        while self.0.last().is_some_and(|last| last.indent >= item.indent) {
            sibling_indent = self
                .close_last()
                .ok_or_else(|| OutlineError::SecondRoot(name.clone()))?;
        }
        if sibling_indent != item.indent {
            return Err(OutlineError::Misaligned(name.clone()).into());
        }
        if let Some(parent) = self.0.last().filter(|parent| parent.node.is_reference) {
            return Err(OutlineError::UnderReference(parent.node.name.clone()).into());
        }
        check_depth(self.0.len())?;
        let indent = item.indent;
        self.0.push(Indented { indent, node });
        Ok(())
    }

    /// Hangs the last node under its parent, and gives its indent. The root has no parent.
    fn close_last(&mut self) -> Option<usize> {
        let last = self.0.pop()?;
        self.0.last_mut()?.node.children.push(last.node);
        Some(last.indent)
    }

    fn root(mut self) -> Option<Node> {
        while self.0.len() > 1 {
            self.close_last();
        }
        self.0.pop().map(|root| root.node)
    }
}

fn parse_node(line: &str) -> Result<Node, Error> {
    let (name, rest) = split_name(line, &[':', '：'])?;
    let values = match rest.map(str::trim) {
        Some(word) if word.eq_ignore_ascii_case(SAME) => return Ok(Node::same(name)),
        None | Some("") => DEFAULT_VALUES,
        Some(values) => parse_values(values)?,
    };
    check_values(&name, &values)?;
    Ok(Node::new(name, values))
}

/// Reads a count, or names with commas between them. Without any comma, semicolons will do.
pub fn parse_values(text: &str) -> Result<Values, Error> {
    if let Ok(count) = tidy(text).trim_end_matches(['.', ';']).parse::<i64>() {
        let count = count.max(0).try_into().unwrap_or(usize::MAX);
        return Ok(Values::Counted(count));
    }
    let commas = [',', '，'];
    let separators: &[char] = if text.contains(commas) {
        &commas
    } else {
        &[';']
    };
    let mut names = Vec::new();
    let mut rest = text;
    while !rest.trim().is_empty() {
        let (name, after) = split_name(rest, separators)?;
        names.push(name);
        rest = after.unwrap_or_default();
    }
    Ok(Values::Named(names))
}

/// The name at the start of `text`, and what follows the separator after it.
fn split_name<'a>(text: &'a str, separators: &[char]) -> Result<(String, Option<&'a str>), Error> {
    let text = text.trim();
    let Some((name, rest)) = split_quotation(text)? else {
        let (name, rest) = text.split_once(separators).unzip();
        return Ok((tidy(name.unwrap_or(text)).into(), rest));
    };
    let rest = rest.trim();
    match rest.strip_prefix(separators) {
        None if !rest.is_empty() => Err(OutlineError::MissingSeparator {
            separator: separators[0],
            after: name,
        }
        .into()),
        rest => Ok((name, rest)),
    }
}

/// If `text` starts with a quotation: what is quoted, and what follows it.
pub(super) fn split_quotation(text: &str) -> Result<Option<(String, &str)>, Error> {
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let name = strings
            .next()
            .and_then(Result::ok)
            .ok_or(OutlineError::OpenQuote)?;
        return Ok(Some((name, &text[strings.byte_offset()..])));
    }
    let Some((inside, closing)) = closing_quotes(text) else {
        return Ok(None);
    };
    let (name, rest) = inside.split_once(closing).ok_or(OutlineError::OpenQuote)?;
    Ok(Some((tidy(name).into(), rest)))
}

/// If `text` starts with a curly quotation mark: what follows it, and the marks that close it.
fn closing_quotes(text: &str) -> Option<(&str, &'static [char])> {
    let mut pairs = CURLY_QUOTES.iter();
    pairs.find_map(|&(opening, closing)| Some((text.strip_prefix(opening)?, closing)))
}

/// A balanced tree from level sizes such as `16-8-4-2-1`, with nodes named as `L2.1` is: the first
/// of level 2. The sizes may run either way, and the root may be left out.
pub fn balanced(sizes: &str, values: &Values) -> Result<Node, Error> {
    let mut below: Vec<Node> = Vec::new();
    for (level, size) in level_sizes(sizes)?.into_iter().enumerate() {
        let node = |at| Node::new(format!("L{level}.{at}"), values.clone());
        let mut nodes: Vec<Node> = (1..=size).map(node).collect();
        let children = below.len();
        for (at, child) in below.into_iter().enumerate() {
            nodes[at * size / children].children.push(child);
        }
        below = nodes;
    }
    Ok(below.remove(0))
}

/// The size of each level, from the inputs to the root.
fn level_sizes(text: &str) -> Result<Vec<usize>, Error> {
    let size = |word: &str| match word.parse::<u32>() {
        Ok(size @ 1..) => Ok(size as usize),
        _ => Err(OutlineError::NotASize(word.into())),
    };
    let words = text.split(|c: char| c.is_whitespace() || "-–—,".contains(c));
    let words = words.filter(|word| !word.is_empty());
    let mut sizes = words.map(size).collect::<Result<Vec<_>, _>>()?;
    if sizes.first() < sizes.last() {
        sizes.reverse();
    }
    match sizes.last() {
        None => return Err(OutlineError::NoSizes.into()),
        Some(1) => {}
        Some(_) => sizes.push(1),
    }
    if let Some(pair) = sizes.windows(2).find(|pair| pair[0] < pair[1]) {
        return Err(OutlineError::LevelTooSmall {
            size: pair[0],
            above: pair[1],
        }
        .into());
    }
    let depth = sizes.len() as u64 - 1;
    Quantity::Depth.check(depth, 1..=MAX_DEPTH as u64)?;
    if sizes.iter().map(|&size| size as u64).sum::<u64>() > MAX_NODES as u64 {
        return Err(TargetError::TooManyNodes.into());
    }
    Ok(sizes)
}
