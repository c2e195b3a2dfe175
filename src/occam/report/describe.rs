//! From nodes and compiled patterns back to the notation.

use crate::occam::engine::{
    CompiledRule, ConditionId, Database, Label, Match, Node, Part, Pattern, Place, Test,
    VariableId, Workspace,
};
use crate::occam::notation::{
    Constraint, Formula, Frame, MAX_NESTING, Name, Path, Role, Rule, Term,
};

/// A description is cut short after this many frames.
const MAX_FRAMES: usize = 500;
/// What stands for the frames that are left out.
const ELLIPSIS: &str = "...";

/// A node as a term, with parties by name.
pub fn node(workspace: &Workspace, node: Node) -> Term {
    NodeWriter::new(workspace).term(node, false)
}

/// The same, but with the features of the parties that it names.
pub fn node_in_full(workspace: &Workspace, node: Node) -> Term {
    NodeWriter::new(workspace).term(node, true)
}

/// All that a match found in the role that a condition asks about.
pub fn fillers_found(
    workspace: &Workspace,
    pattern: &Pattern,
    id: ConditionId,
    found: &Match,
) -> Vec<Term> {
    let Place::Role { parent, role } = pattern[id].place else {
        return Vec::new();
    };
    let subjects = found.fillers[parent].into_iter();
    let fillers = subjects.flat_map(|subject| workspace.fillers(subject, role));
    fillers.map(|filler| node(workspace, filler)).collect()
}

/// What fills each of a pattern's conditions, by the path that `path_of` gives it. A frame is
/// written as its head alone.
pub fn filled(
    workspace: &Workspace,
    found: &Match,
    path_of: &dyn Fn(ConditionId) -> Path,
) -> Vec<(Path, Term)> {
    let database = &workspace.database;
    let mut filled = Vec::new();
    for (id, &filler) in found.fillers.iter_enumerated() {
        let Some(filler) = filler else { continue };
        let term = match database.label(filler) {
            Label::Frame if !filler.is_calculated() => {
                Term::symbol(database.name(workspace.head(filler)))
            }
            _ => node(workspace, filler),
        };
        filled.push((path_of(id), term));
    }
    filled
}

struct NodeWriter<'a> {
    workspace: &'a Workspace,
    /// The frames that are open, since frames can name each other in a circle.
    open: Vec<Node>,
    frames_written: usize,
}

impl<'a> NodeWriter<'a> {
    fn new(workspace: &'a Workspace) -> Self {
        Self {
            workspace,
            open: Vec::new(),
            frames_written: 0,
        }
    }

    fn term(&mut self, node: Node, describes_parties: bool) -> Term {
        if let Some(number) = self.workspace.as_number(node) {
            return Term::Number(number);
        }
        match self.workspace.database.label(node) {
            Label::Symbol(name) => Term::symbol(name.clone()),
            Label::Number(number) => Term::Number(*number),
            Label::Party(name) if !describes_parties => Term::Party(name.clone()),
            // The parties that a party names are only named.
            Label::Party(_) => self.frame(node, false),
            Label::Frame => self.frame(node, describes_parties),
        }
    }

    fn frame(&mut self, node: Node, describes_parties: bool) -> Term {
        self.frames_written += 1;
        let is_too_much = self.open.len() >= MAX_NESTING || self.frames_written > MAX_FRAMES;
        if is_too_much || self.open.contains(&node) {
            return Term::symbol(ELLIPSIS);
        }
        let workspace = self.workspace;
        let mut frame = Frame::new(workspace.database.name(workspace.head(node)));
        self.open.push(node);
        for edge in workspace.edges(node) {
            let filler = self.term(edge.filler, describes_parties);
            frame = frame.with(workspace.database.name(edge.role), filler);
        }
        self.open.pop();
        Term::Frame(frame)
    }
}

/// Writes the conditions of one pattern.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pattern: &'a Pattern,
    database: &'a Database,
}

impl<'a> Conditions<'a> {
    pub fn new(pattern: &'a Pattern, database: &'a Database) -> Self {
        Self { pattern, database }
    }

    /// What a condition asks of its filler, with all the conditions under it.
    pub fn term(self, id: ConditionId) -> Term {
        self.term_with(id, &|_| true)
    }

    /// The same without any of the conditions under it.
    pub fn bare_term(self, id: ConditionId) -> Term {
        self.named(id, Vec::new())
    }

    /// The same with those under it that are `shown`.
    pub fn term_with(self, id: ConditionId, shown: &impl Fn(ConditionId) -> bool) -> Term {
        let role = |child: ConditionId| Role {
            name: self.database.name(self.pattern[child].name()),
            filler: self.term_with(child, shown),
            mark: self.pattern[child].mark,
        };
        let children = self.pattern.children(id).filter(|&child| shown(child));
        self.named(id, children.map(role).collect())
    }

    /// A condition's constraint, if it stands for one.
    pub fn constraint(self, id: ConditionId) -> Option<Constraint> {
        let named = &mut |&it: &VariableId| Some(Formula::Variable(self.variable_name(it)));
        self.pattern.constraint(id)?.replacing(named)
    }

    /// The constraints in force.
    pub fn constraints(self) -> Vec<Constraint> {
        let premises = self.pattern.premises().iter();
        premises.filter_map(|&id| self.constraint(id)).collect()
    }

    fn named(self, id: ConditionId, roles: Vec<Role>) -> Term {
        let term = self.affirmed(id, roles);
        if self.pattern[id].negated {
            Term::Not(term.into())
        } else {
            term
        }
    }

    /// A condition's description, under its variable if it has one.
    fn affirmed(self, id: ConditionId, roles: Vec<Role>) -> Term {
        let condition = &self.pattern[id];
        let is_blank = roles.is_empty() && condition.test == Test::Any && !condition.is_top();
        let Some(variable) = condition.variable else {
            return self.description(id, roles);
        };
        let name = self.pattern.variables[variable].name;
        if !self.pattern.variables[variable].is_role {
            let description = (!is_blank).then(|| self.description(id, roles).into());
            Term::Variable(self.variable_name(variable), description)
        } else if is_blank && !self.is_role_of_schema(id, name) {
            Term::Same(self.database.name(name))
        } else {
            self.description(id, roles)
        }
    }

    /// Whether a condition is that very role of a schema's event which `=ROLE` refers to. In a rule
    /// the role is in the hidden antecedent, and is never written.
    fn is_role_of_schema(self, id: ConditionId, role: Node) -> bool {
        let parent = Pattern::ROOT;
        if self.pattern[id].place != (Place::Role { parent, role }) {
            return false;
        }
        let mut conditions = self.pattern.conditions.iter();
        !conditions.any(|condition| condition.place == Place::Top(Part::Case))
    }

    fn description(self, id: ConditionId, roles: Vec<Role>) -> Term {
        let condition = &self.pattern[id];
        let database = self.database;
        match &condition.test {
            Test::Any => Term::Frame(Frame {
                head: database.name(Node::ANY),
                roles,
            }),
            Test::Is(node) => match database.label(*node) {
                Label::Party(name) => Term::Party(name.clone()),
                Label::Number(number) if roles.is_empty() && !condition.is_top() => {
                    Term::Number(*number)
                }
                _ => Term::Frame(Frame {
                    head: database.name(*node),
                    roles,
                }),
            },
            Test::OneOf(values) => {
                Term::OneOf(values.iter().map(|&value| database.name(value)).collect())
            }
            Test::Bound(comparison, bound) => Term::Bound(*comparison, *bound),
        }
    }

    /// A schema draws its variables from several rules, so a name that clashes gets a number.
    fn variable_name(self, id: VariableId) -> Name {
        let variables = &self.pattern.variables;
        let name = variables[id].name;
        let earlier = variables[..id].iter();
        let namesakes = earlier.filter(|other| other.name == name && !other.is_role);
        match namesakes.count() {
            0 => self.database.name(name),
            clashes => format!("{}-{}", self.database.name(name), clashes + 1).into(),
        }
    }

    /// The roles down to a condition and its filler, as in `OBJECT SIZE (SMALL)`.
    pub fn text(self, id: ConditionId) -> String {
        if let Some(constraint) = self.constraint(id) {
            return constraint.to_string();
        }
        let mut text = String::new();
        for role in self.pattern.roles_to(id) {
            text += &self.database.name(role);
            text.push(' ');
        }
        if self.pattern[id].negated {
            return text + &self.term(id).to_string();
        }
        text + &self.bare_term(id).to_string()
    }

    /// A condition's place among those that aren't dropped. In a hidden antecedent it has none.
    pub fn path(self, id: ConditionId) -> Path {
        let pattern = self.pattern;
        if pattern.part_of(id) == Part::Case {
            return Path::new();
        }
        if pattern[id].is_constraint() {
            let earlier = pattern.premises().iter().take_while(|&&other| other != id);
            let earlier = earlier.filter(|&&other| pattern[other].is_constraint());
            return vec![pattern.tops().count() + earlier.count()];
        }
        let place = |id: ConditionId| match pattern[id].parent() {
            Some(parent) => pattern
                .children(parent)
                .take_while(|&other| other != id)
                .count(),
            None => pattern.tops().take_while(|&other| other != id).count(),
        };
        let mut path: Path = pattern.lineage(id).map(place).collect();
        path.reverse();
        path
    }
}

/// A rule as the user would write it, without `about` and `class`.
pub fn rule(rule: &CompiledRule, database: &Database) -> Rule {
    let conditions = Conditions::new(&rule.pattern, database);
    let antecedents = rule.pattern.tops().filter(|&id| id != rule.consequent());
    let antecedents = antecedents.map(|id| conditions.term(id));
    let consequent = conditions.term(rule.consequent()).into_frame();
    Rule {
        constraints: conditions.constraints(),
        all_but: rule.all_but,
        ..instance(rule, antecedents.collect(), consequent)
    }
}

/// A rule with the name and link of `rule`, and other contents.
pub fn instance(rule: &CompiledRule, antecedents: Vec<Term>, consequent: Frame) -> Rule {
    Rule {
        name: rule.name.clone(),
        about: String::new(),
        class: String::new(),
        antecedents,
        constraints: Vec::new(),
        all_but: 0,
        link: rule.link.clone(),
        consequent,
    }
}
