//! The conditions that a rule might gain: on whatever it speaks of, and on the parts of that.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::bits::Bits;
use super::column::{Column, Entry, Step};
use crate::occam::engine::{ConditionId, Node, Test, Workspace};

/// How many frames down a new condition may reach.
const MAX_DEPTH: usize = 3;
const MAX_COLUMNS: usize = 2_000;

/// A condition that could be put on a column.
pub struct Offer {
    pub column: Rc<Column>,
    pub test: Test,
    pub is_negated: bool,
    pub fails: Rc<Bits>,
}

/// All that can be asked of one thing that a rule speaks of.
#[derive(Default)]
pub struct Survey {
    pub columns: Vec<Rc<Column>>,
    offers: OnceCell<Vec<Offer>>,
}

/// What one thing that a rule speaks of is in each of its rows.
pub struct Subject {
    /// The rows that have it.
    pub rows: Bits,
    pub entries: Vec<Entry>,
}

impl Subject {
    /// The fillers of each of its roles.
    fn roles(entries: &[Entry], workspace: &Workspace) -> BTreeMap<Node, Vec<Entry>> {
        let mut roles: BTreeMap<Node, Vec<Entry>> = BTreeMap::new();
        for &Entry { row, node } in entries {
            for edge in workspace.edges(node) {
                let node = edge.filler;
                roles
                    .entry(edge.role)
                    .or_default()
                    .push(Entry { row, node });
            }
        }
        roles
    }
}

impl Survey {
    /// The features of a subject, and those of its parts.
    pub fn of_features(subject: &Subject, workspace: &Workspace) -> Self {
        let mut survey = Self::default();
        survey.visit(&subject.entries, &[], &subject.rows, workspace);
        survey
    }

    /// Adds the roles of a subject that are ever filled by what fills the condition `other`.
    pub fn add_relations(
        &mut self,
        subject: &Subject,
        other: ConditionId,
        others_fillers: &[Option<Node>],
        workspace: &Workspace,
    ) {
        for (role, mut fillers) in Subject::roles(&subject.entries, workspace) {
            fillers.retain(|filler| others_fillers[filler.row] == Some(filler.node));
            if !fillers.is_empty() {
                let mut column = Column::new(role, subject.rows.clone(), &fillers, workspace);
                column.same_as = Some(other);
                self.columns.push(column.into());
            }
        }
    }

    fn visit(&mut self, entries: &[Entry], way: &[Step], asked: &Bits, workspace: &Workspace) {
        for (role, fillers) in Subject::roles(entries, workspace) {
            if self.columns.len() >= MAX_COLUMNS {
                return;
            }
            let mut column = Column::new(role, asked.clone(), &fillers, workspace);
            column.way = way.to_vec();
            self.columns.push(column.into());

            let mut parts: BTreeMap<Node, Vec<Entry>> = BTreeMap::new();
            for filler in fillers {
                if way.len() + 1 < MAX_DEPTH && workspace.database.is_frame(filler.node) {
                    parts
                        .entry(workspace.head(filler.node))
                        .or_default()
                        .push(filler);
                }
            }
            for (head, part) in parts {
                let way = [way, &[Step { role, head }]].concat();
                self.visit(&part, &way, asked, workspace);
            }
        }
    }

    /// Each condition on its columns that some rows meet and others don't.
    pub fn offers(&self, workspace: &Workspace) -> &[Offer] {
        self.offers.get_or_init(|| {
            let mut offers = Vec::new();
            for column in &self.columns {
                add_offers(column, &mut offers, workspace);
            }
            offers
        })
    }
}

fn add_offers(column: &Rc<Column>, offers: &mut Vec<Offer>, workspace: &Workspace) {
    for test in column.new_tests(workspace) {
        let can_be_denied = column.way.is_empty()
            && matches!(test, Test::Is(_) | Test::Any)
            && !column.has_plain_opposite(&test, workspace);
        for is_negated in [false, true] {
            if is_negated && !can_be_denied {
                continue;
            }
            let fails = column.failing(&test, is_negated, workspace);
            if fails.has_any() && fails != column.asked {
                offers.push(Offer {
                    column: column.clone(),
                    test: test.clone(),
                    is_negated,
                    fails: fails.into(),
                });
            }
        }
    }
}
