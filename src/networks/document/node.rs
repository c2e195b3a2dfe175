//! A node of the target, as a scenario file writes it.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::networks::FormatError;

/// The paper's output space: how many values a node has, or what each is called.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Values {
    Counted(usize),
    Named(Vec<String>),
}

impl Values {
    pub fn count(&self) -> usize {
        match self {
            Self::Counted(count) => *count,
            Self::Named(names) => names.len(),
        }
    }

    pub fn name(&self, value: u8) -> String {
        match self {
            Self::Counted(_) => value.to_string(),
            Self::Named(names) => names[usize::from(value)].clone(),
        }
    }

    /// Every value, in order.
    pub fn all(&self) -> std::ops::Range<u8> {
        0..self.count() as u8
    }

    pub fn names(&self) -> Vec<String> {
        self.all().map(|value| self.name(value)).collect()
    }

    /// Reads a list of names, or a count.
    fn read(written: &Value) -> Option<Self> {
        if let Some(count) = written.as_u64() {
            return Some(Self::Counted(count.try_into().unwrap_or(usize::MAX)));
        }
        Vec::deserialize(written).ok().map(Self::Named)
    }

    /// The value that an entry of a written table stands for.
    fn value(&self, entry: &Value) -> Option<u8> {
        let index = match self {
            Self::Counted(count) => entry.as_u64().filter(|&index| index < *count as u64)?,
            Self::Named(names) => names.iter().position(|name| entry == name)? as u64,
        };
        index.try_into().ok()
    }

    fn entry(&self, value: u8) -> Value {
        match self {
            Self::Counted(_) => value.into(),
            Self::Named(_) => self.name(value).into(),
        }
    }
}

/// An input, or a concept that is a function of its children.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Node {
    pub name: String,
    pub values: Values,
    /// A value for each combination of the children's values, the last child varying fastest.
    /// Without one, each trial draws a table at random.
    pub table: Option<Vec<u8>>,
    /// The rules from which its author last made the table. It is the table that counts.
    pub rules: String,
    pub children: Vec<Node>,
    /// Whether this is `{"same": NAME}`: a further use of a node that is written out elsewhere.
    /// A reference has a name and nothing else.
    pub is_reference: bool,
}

impl Node {
    pub fn new(name: impl Into<String>, values: Values) -> Self {
        Self {
            name: name.into(),
            values,
            table: None,
            rules: String::new(),
            children: Vec::new(),
            is_reference: false,
        }
    }

    /// A further use of the node with this name.
    pub fn same(name: impl Into<String>) -> Self {
        Self {
            is_reference: true,
            ..Self::new(name, Values::Counted(1))
        }
    }

    /// Leaves every table from here down to be drawn at random.
    pub fn forget_tables(&mut self) {
        self.visit_mut(&mut |node| {
            node.table = None;
            node.rules.clear();
        });
    }

    /// Visits this node and all below it, references included.
    pub fn visit_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        for child in &mut self.children {
            child.visit_mut(visit);
        }
    }

    /// The place where the node with this name is written out.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.subtree().find(|node| node.name == name)
    }

    pub fn find_mut(&mut self, name: &str) -> Option<&mut Self> {
        if self.name == name && !self.is_reference {
            return Some(self);
        }
        self.children
            .iter_mut()
            .find_map(|child| child.find_mut(name))
    }

    /// This node and all that are written out below it, each before its children.
    pub fn subtree(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            let children = node.children.iter().rev();
            waiting.extend(children.filter(|child| !child.is_reference));
            Some(node)
        })
    }
}

/// A node as a file has it, before its values and its table have been read.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a node with a name and values")]
struct Written {
    same: Option<String>,
    name: Option<String>,
    values: Option<Value>,
    table: Option<Vec<Value>>,
    #[serde(default)]
    rules: String,
    #[serde(default)]
    children: Vec<Node>,
}

impl TryFrom<Written> for Node {
    type Error = FormatError;

    fn try_from(written: Written) -> Result<Self, FormatError> {
        let Written {
            same,
            name,
            values,
            table,
            rules,
            children,
        } = written;
        if let Some(same) = same {
            let has_contents = table.is_some() || !rules.is_empty() || !children.is_empty();
            if name.is_some() || values.is_some() || has_contents {
                return Err(FormatError::CrowdedReference { node: same });
            }
            return Ok(Self::same(same));
        }
        let name = name.ok_or(FormatError::NoName)?;
        let values = values.ok_or_else(|| FormatError::NoValues { node: name.clone() })?;
        let values =
            Values::read(&values).ok_or_else(|| FormatError::Values { node: name.clone() })?;
        if table.is_none() && !rules.is_empty() {
            return Err(FormatError::RulesWithoutTable { node: name });
        }
        let value = |entry: &Value| {
            values.value(entry).ok_or_else(|| FormatError::TableEntry {
                node: name.clone(),
                entry: entry.to_string(),
            })
        };
        let table = table
            .map(|entries| entries.iter().map(value).collect())
            .transpose()?;
        Ok(Self {
            name,
            values,
            table,
            rules,
            children,
            is_reference: false,
        })
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if self.is_reference {
            map.serialize_entry("same", &self.name)?;
            return map.end();
        }
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("values", &self.values)?;
        if let Some(table) = &self.table {
            let entries: Vec<Value> = table
                .iter()
                .map(|&value| self.values.entry(value))
                .collect();
            map.serialize_entry("table", &entries)?;
        }
        if !self.rules.is_empty() {
            map.serialize_entry("rules", &self.rules)?;
        }
        if !self.children.is_empty() {
            map.serialize_entry("children", &self.children)?;
        }
        map.end()
    }
}
