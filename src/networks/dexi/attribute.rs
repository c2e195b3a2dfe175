//! The attributes of a DEXi model, as its XML has them.

use super::Problem;
use crate::curves::unused_name;
use crate::networks::target::{MAX_NODES, MAX_REFERENCES, MAX_VALUES, check_depth};
use crate::networks::{Error, Quantity, TargetError};

pub type Element<'a> = roxmltree::Node<'a, 'a>;

pub struct Attribute<'a> {
    pub name: &'a str,
    /// The names of its values, or why it has none.
    pub scale: Result<Vec<String>, Problem>,
    pub children: Vec<Attribute<'a>>,
    pub element: Element<'a>,
}

impl<'a> Attribute<'a> {
    /// The top-level attributes of a model.
    pub fn all_in(model: Element<'a>) -> Result<Vec<Self>, Error> {
        let attributes = model
            .descendants()
            .filter(|it| it.has_tag_name("ATTRIBUTE"));
        if attributes.count() > MAX_NODES + MAX_REFERENCES {
            return Err(TargetError::TooManyNodes.into());
        }
        Self::all_under(model, 0)
    }

    fn all_under(parent: Element<'a>, depth: usize) -> Result<Vec<Self>, Error> {
        let mut attributes = Vec::new();
        for element in children(parent, "ATTRIBUTE") {
            check_depth(depth)?;
            let name = text_of(element, "NAME");
            attributes.push(Self {
                name,
                scale: scale(name, element)?,
                children: Self::all_under(element, depth + 1)?,
                element,
            });
        }
        Ok(attributes)
    }

    /// This attribute and all below it, each before its children.
    pub fn subtree(&self) -> Vec<&Self> {
        let mut found = vec![self];
        for child in &self.children {
            found.extend(child.subtree());
        }
        found
    }
}

/// DEXi lets a value go without a name, or share one. Those get numbers, to be told apart.
fn scale(name: &str, attribute: Element) -> Result<Result<Vec<String>, Problem>, Error> {
    let Some(scale) = child(attribute, "SCALE") else {
        return Ok(Err(Problem::NoScale));
    };
    if child(scale, "CONTINUOUS").is_some() {
        return Ok(Err(Problem::ContinuousScale));
    }
    let count = children(scale, "SCALEVALUE").count();
    if count == 0 {
        return Ok(Err(Problem::NoScale));
    }
    Quantity::Values(name.into()).check(count as u64, 1..=MAX_VALUES as u64)?;
    let mut names: Vec<String> = Vec::new();
    for (place, value) in children(scale, "SCALEVALUE").enumerate() {
        let name = match text_of(value, "NAME") {
            "" => (place + 1).to_string(),
            name => name.to_owned(),
        };
        names.push(unused_name(&name, &|name| {
            names.iter().any(|it| it == name)
        }));
    }
    Ok(Ok(names))
}

pub fn children<'a>(parent: Element<'a>, tag: &'static str) -> impl Iterator<Item = Element<'a>> {
    parent
        .children()
        .filter(move |child| child.has_tag_name(tag))
}

pub fn child<'a>(parent: Element<'a>, tag: &'static str) -> Option<Element<'a>> {
    children(parent, tag).next()
}

/// The text of a child element, which is empty if there is none.
pub fn text_of<'a>(parent: Element<'a>, tag: &'static str) -> &'a str {
    let text = child(parent, tag).and_then(|child| child.text());
    text.unwrap_or_default().trim()
}
