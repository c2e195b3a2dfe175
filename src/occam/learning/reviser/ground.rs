//! A theory laid over the known cases, so that any revision of it can be tried on them all at once.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use index_vec::IndexVec;

use super::bits::Bits;
use super::column::{Column, Entry};
use super::grounding::{Grounding, Matches};
use super::network::Network;
use super::prices::{self, Cost, Prices};
use super::survey::{Subject, Survey};
use crate::occam::engine::{
    CaseId, ConditionId, Label, Node, Part, Pattern, Place, RuleId, Test, Theory, Workspace,
};

pub struct Ground {
    /// The theory that revisions start from.
    pub theory: Theory,
    /// The known cases. A set of cases has a bit for each, in this order.
    pub cases: Vec<CaseId>,
    pub network: Network,
    pub matches: IndexVec<RuleId, Matches>,
    pub prices: Prices,
    pub workspace: Workspace,
    /// How many words of bits have been worked on: a measure of time that is the same everywhere.
    pub work: Cell<u64>,
    /// The features of the cases themselves, which most rules share.
    survey_of_cases: OnceCell<Rc<Survey>>,
    price_of_addition: OnceCell<Cost>,
    studies: IndexVec<RuleId, Study>,
}

/// What is worked out about a rule only once some revision of it is tried.
#[derive(Clone, Default)]
struct Study {
    speaks_of_the_case: OnceCell<bool>,
    columns: OnceCell<IndexVec<ConditionId, Option<Rc<Column>>>>,
    anchors: OnceCell<Vec<Anchor>>,
}

/// A premise that new conditions can hang on, with some that could.
#[derive(Clone)]
pub struct Anchor {
    pub condition: ConditionId,
    pub survey: Rc<Survey>,
}

impl Ground {
    pub fn new(grounding: Grounding, workspace: Workspace) -> Self {
        let Grounding {
            theory,
            cases,
            mut network,
            matches,
            ..
        } = grounding;
        network.sort(&|rule| theory[rule].stratum);
        Self {
            prices: Prices::new(cases.len()),
            studies: vec![Study::default(); matches.len()].into(),
            survey_of_cases: OnceCell::new(),
            price_of_addition: OnceCell::new(),
            work: Cell::new(0),
            theory,
            cases,
            network,
            matches,
            workspace,
        }
    }

    fn survey_of_cases(&self) -> &Rc<Survey> {
        self.survey_of_cases.get_or_init(|| {
            let roots = self.cases.iter().enumerate().map(|(row, &case)| Entry {
                row,
                node: self.workspace.database.cases[case].root,
            });
            let roots = subject(roots.collect(), self.network.words);
            Survey::of_features(&roots, &self.workspace).into()
        })
    }

    /// What choosing a new condition costs, which depends on how many the cases offer.
    pub fn price_of_addition(&self) -> Cost {
        *self.price_of_addition.get_or_init(|| {
            let columns = self.survey_of_cases().columns.iter();
            prices::of_choosing_among(columns.map(|column| column.choices()).sum())
        })
    }

    pub fn pattern(&self, rule: RuleId) -> &Pattern {
        &self.theory[rule].pattern
    }

    pub fn count_work(&self, words: usize) {
        /// What trying anything costs besides its words.
        const OVERHEAD: usize = 100;
        self.work.set(self.work.get() + (words + OVERHEAD) as u64);
    }

    /// Whether a rule speaks of anything that a case gives. If not, it only passes conclusions on.
    pub fn can_change_checks(&self, rule: RuleId) -> bool {
        *self.studies[rule].speaks_of_the_case.get_or_init(|| {
            let pattern = self.pattern(rule);
            let matches = &self.matches[rule];
            let is_frame = |&filler: &Node| self.workspace.database.is_frame(filler);
            matches.fillers.iter().flatten().flatten().any(is_frame)
                || pattern
                    .premises()
                    .iter()
                    .any(|&id| pattern[id].is_constraint())
        })
    }

    /// The column that one of a rule's own conditions tests, if its test may be changed.
    pub fn column(&self, rule: RuleId, id: ConditionId) -> Option<&Rc<Column>> {
        let columns = self.studies[rule].columns.get_or_init(|| {
            let ids = self.pattern(rule).conditions.indices();
            ids.map(|id| self.find_column(rule, id).map(Rc::new))
                .collect()
        });
        columns[id].as_ref()
    }

    fn find_column(&self, rule: RuleId, id: ConditionId) -> Option<Column> {
        let condition = &self.pattern(rule)[id];
        let Place::Role { parent, role } = condition.place else {
            return None;
        };
        let is_premise = !self.matches[rule].fillers.get(id)?.is_empty();
        if !is_premise || condition.protected || condition.negated {
            return None;
        }
        let asked = subject(self.fillers(rule, parent), self.matches[rule].present.len()).rows;
        let fillers = self.candidates(rule, id);
        let is_asked = asked.has_any();
        is_asked.then(|| Column::new(role, asked, &fillers, &self.workspace))
    }

    /// What filled a condition in each row.
    fn fillers(&self, rule: RuleId, id: ConditionId) -> Vec<Entry> {
        let fillers = self.matches[rule].fillers[id].iter().enumerate();
        let entry = |(row, &node): (usize, &Option<_>)| Some(Entry { row, node: node? });
        fillers.filter_map(entry).collect()
    }

    /// What could fill it. That is any filler of its role, unless others hang on the choice.
    fn candidates(&self, rule: RuleId, id: ConditionId) -> Vec<Entry> {
        let condition = &self.pattern(rule)[id];
        match condition.place {
            Place::Role { parent, role } if !condition.is_choice() => {
                let in_role = |Entry { row, node }| {
                    let fillers = self.workspace.fillers(node, role);
                    fillers.map(move |node| Entry { row, node })
                };
                self.fillers(rule, parent)
                    .into_iter()
                    .flat_map(in_role)
                    .collect()
            }
            _ => self.fillers(rule, id),
        }
    }

    /// The conditions that a rule might gain.
    pub fn anchors(&self, rule: RuleId) -> &[Anchor] {
        self.studies[rule].anchors.get_or_init(|| {
            let mut anchors = Vec::new();
            for &condition in self.pattern(rule).premises() {
                let surveys = self.surveys(rule, condition).into_iter();
                anchors.extend(surveys.map(|survey| Anchor { condition, survey }));
            }
            anchors
        })
    }

    /// The features of what fills a premise, and its relations to what fills the others.
    fn surveys(&self, rule: RuleId, id: ConditionId) -> Vec<Rc<Survey>> {
        let pattern = self.pattern(rule);
        let matches = &self.matches[rule];
        if !matches.present.has_any() || !self.can_take_roles(pattern, id) {
            return Vec::new();
        }
        let database = &self.workspace.database;
        let mut entries = self.candidates(rule, id);
        if !pattern[id].is_choice() {
            entries.retain(|entry| self.workspace.passes(entry.node, &pattern[id].test));
        }
        if !entries.iter().any(|entry| database.is_frame(entry.node)) {
            return Vec::new();
        }
        let is_the_case = |entry: &Entry| {
            let case = self.cases.get(entry.row);
            case.is_some_and(|&case| database.cases[case].root == entry.node)
        };
        let is_of_cases = matches.present.len() == self.network.words
            && entries.len() == matches.present.count()
            && entries.iter().all(is_the_case);
        let subject = subject(entries, matches.present.len());
        let features = if is_of_cases {
            self.survey_of_cases().clone()
        } else {
            Survey::of_features(&subject, &self.workspace).into()
        };

        let mut relations = Survey::default();
        for &other in pattern.premises() {
            let fillers = &matches.fillers[other];
            let is_a_thing = pattern[other].variable.is_some()
                || fillers.iter().flatten().any(|&it| database.is_party(it));
            let is_found = !pattern[other].is_constraint() && !pattern[other].negated;
            if is_a_thing && is_found && other != id && pattern[other].parent() != Some(id) {
                relations.add_relations(&subject, other, fillers, &self.workspace);
            }
        }
        vec![features, relations.into()]
    }

    /// Whether the notation could write roles under a premise.
    fn can_take_roles(&self, pattern: &Pattern, id: ConditionId) -> bool {
        let condition = &pattern[id];
        let has_head = match condition.test {
            Test::Any => true,
            Test::Is(head) => matches!(self.workspace.database.label(head), Label::Symbol(_)),
            Test::OneOf(_) | Test::Bound(..) => false,
        };
        let is_role_of_case = condition
            .variable
            .is_some_and(|it| pattern.variables[it].is_role);
        let is_written = matches!(pattern.part_of(id), Part::Antecedent(_));
        has_head && is_written && !is_role_of_case && !condition.negated
    }
}

fn subject(entries: Vec<Entry>, words: usize) -> Subject {
    let mut rows = Bits::none(words);
    for entry in &entries {
        rows.insert(entry.row);
    }
    Subject { rows, entries }
}
