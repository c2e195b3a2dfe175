//! Foundational examples given directly: the first makes a rule, and later ones generalize it.

use std::collections::{HashMap, HashSet, VecDeque};

use super::state::{Revised, State};
use crate::occam::document::IF;
use crate::occam::engine::{
    CaseId, Choice, CompiledCase, CompiledRule, ConditionId, Database, Edge, FactId, Facts, Limit,
    Matcher, Node, Part, Pattern, Place, RuleId, Test, Tolerance, Variable, VariableId,
};
use crate::occam::report::{Event, Stop, describe};

/// Learns from a case that teaches the rule called `name`.
pub fn learn_rule(state: &mut State, name: &str, case: CaseId) -> Result<(), Stop> {
    let example =
        Example::of(&state.database.cases[case], &state.database).ok_or(Stop::MalformedExample)?;
    match state.knowledge.theory.named(name) {
        Some(rule) => generalize_rule(state, rule, &example, case),
        None => make_rule(state, name, &example),
    }
}

/// The parts of a foundational example.
struct Example {
    antecedents: Vec<Node>,
    link: Node,
    consequent: Node,
}

impl Example {
    fn of(case: &CompiledCase, database: &Database) -> Option<Self> {
        let is_antecedent = |edge: &&Edge| *database.name(edge.role) == *IF;
        let (before, after): (Vec<Edge>, Vec<Edge>) = case.given.iter().partition(is_antecedent);
        let [result] = after[..] else {
            return None;
        };
        if before.is_empty() || database.is_party(result.filler) {
            return None;
        }
        Some(Self {
            antecedents: before.iter().map(|edge| edge.filler).collect(),
            link: result.role,
            consequent: result.filler,
        })
    }
}

/// Any of the example's antecedents may meet any of the rule's.
impl Facts for Example {
    fn choices(&self, part: Part) -> impl Iterator<Item = Choice> {
        let frames = match part {
            Part::Case => &self.antecedents[..1],
            Part::Antecedent(_) | Part::Constraint(_) | Part::Negated(_) => &self.antecedents,
            Part::Conclusion(_) => std::slice::from_ref(&self.consequent),
        };
        frames.iter().enumerate().map(|(place, &frame)| Choice {
            fact: FactId::new(place),
            frame: Some(frame),
        })
    }
}

fn make_rule(state: &mut State, name: &str, example: &Example) -> Result<(), Stop> {
    let rule = CompiledRule {
        name: name.into(),
        link: state.database.name(example.link),
        all_but: 0,
        stratum: 0,
        pattern: MostSpecific::pattern(example, &state.database)?,
    };
    state
        .log
        .record(|| Event::RuleMade(describe::rule(&rule, &state.database)));
    state.knowledge.original.add(rule.clone());
    state.knowledge.theory.add(rule);
    state.version += 1;
    Ok(())
}

/// Drops the conditions of a rule that an example of it lacks.
fn generalize_rule(
    state: &mut State,
    id: RuleId,
    example: &Example,
    case: CaseId,
) -> Result<(), Stop> {
    let rule = &state.knowledge.theory[id];
    let pattern = &rule.pattern;
    state.explainer.workspace.clear();
    let matcher = Matcher {
        workspace: &state.explainer.workspace,
        pattern,
        order: pattern.order(),
        facts: example,
        tolerance: Tolerance::Unprotected,
    };
    let closest = matcher.closest()?;
    let with_same_result =
        closest.filter(|found| found.unmet.iter().all(|&id| !pattern[id].concludes));
    let Some(found) = with_same_result else {
        return Err(Stop::OtherRule {
            rule: rule.name.clone(),
        });
    };
    if rule.shortfall(&found) == 0 {
        state
            .log
            .record(|| Event::RuleHolds(describe::rule(rule, &state.database)));
        return Ok(());
    }

    let mut theory = state.knowledge.theory.clone();
    theory.revise(id, |rule| rule.drop_unmet(&found));
    if let Some(variable) = theory[id].pattern.lost_binding(pattern) {
        return Err(Stop::NeededBinding {
            rule: rule.name.clone(),
            variable: state.database.name(variable),
        });
    }
    Ok(state.adopt(&Revised {
        theory,
        rules: vec![id],
        cases: vec![case],
    })?)
}

/// Builds the rule that fits an example and as little else as possible. Each party that the
/// example names becomes a variable with all that party's features.
struct MostSpecific<'a> {
    database: &'a Database,
    pattern: Pattern,
    /// The parties that the example itself names, as opposed to those that only they name.
    named: HashSet<Node>,
    described: HashSet<Node>,
    variables: HashMap<Node, VariableId>,
}

/// A filler of the example that is still to become a condition.
struct Unwritten {
    place: Place,
    node: Node,
    /// Whether it lies inside the description of a party.
    is_inside_party: bool,
}

impl<'a> MostSpecific<'a> {
    fn pattern(example: &Example, database: &'a Database) -> Result<Pattern, Limit> {
        let mut builder = Self {
            database,
            pattern: Pattern::default(),
            named: named_parties(example, database),
            described: HashSet::new(),
            variables: HashMap::new(),
        };
        for (number, &antecedent) in (0..).zip(&example.antecedents) {
            builder.add_part(Part::Antecedent(number), antecedent)?;
        }
        builder.add_part(Part::Conclusion(0), example.consequent)?;
        builder.pattern.arrange();
        Ok(builder.pattern)
    }

    /// Goes breadth first, so that a party is described in the role nearest the top.
    fn add_part(&mut self, part: Part, node: Node) -> Result<(), Limit> {
        let mut queue = VecDeque::from([Unwritten {
            place: Place::Top(part),
            node,
            is_inside_party: false,
        }]);
        while let Some(next) = queue.pop_front() {
            self.add_condition(&next, &mut queue);
            self.pattern.check_size()?;
        }
        Ok(())
    }

    fn add_condition(&mut self, filler: &Unwritten, queue: &mut VecDeque<Unwritten>) {
        let Unwritten {
            place,
            node,
            is_inside_party,
        } = *filler;
        let is_named = self.named.contains(&node);
        let id = self.pattern.add(place, Test::Any);
        let is_described_elsewhere =
            is_named && (is_inside_party || self.described.contains(&node));
        let only_refers = is_described_elsewhere && !self.pattern[id].is_top();
        if !only_refers {
            self.pattern[id].test = Test::Is(self.database.graph.head(node));
        }
        if is_named {
            self.pattern[id].variable = Some(self.variable(node, id));
        }
        // Of a party that only another party's description names, the head is enough.
        if only_refers || self.database.is_party(node) && !is_named {
            return;
        }
        self.described.insert(node);
        for edge in self.database.graph.edges(node) {
            queue.push_back(Unwritten {
                place: Place::Role {
                    parent: id,
                    role: edge.role,
                },
                node: edge.filler,
                is_inside_party: is_inside_party || is_named,
            });
        }
    }

    /// A party's variable, which is named after the first condition that it fills.
    fn variable(&mut self, party: Node, condition: ConditionId) -> VariableId {
        *self.variables.entry(party).or_insert_with(|| {
            let name = self.pattern[condition].name();
            self.pattern.variables.push(Variable::new(name, false))
        })
    }
}

/// The parties that an example names in its own frames, at any depth.
fn named_parties(example: &Example, database: &Database) -> HashSet<Node> {
    let mut pending = example.antecedents.clone();
    pending.push(example.consequent);
    let mut seen = HashSet::new();
    while let Some(node) = pending.pop() {
        if seen.insert(node) && !database.is_party(node) {
            pending.extend(database.graph.edges(node).iter().map(|edge| edge.filler));
        }
    }
    seen.retain(|&node| database.is_party(node));
    seen
}
