//! What a rule denies, compares and calculates.

use super::cast::{Identity, Manner, Position};
use super::choice::can_be_filled;
use super::clause::{Clause, Piece};
use super::grammar::joint;
use super::lexicon::English;
use super::speaker::{Filled, Place, Speaker, Topic};
use crate::occam::{Constraint, Formula, Operator, Relation, Role, Rule, Term};
use crate::words::occam::terms::comparison;

impl English {
    /// What is so in a case that fails a negation or a constraint. `None` for any other condition.
    pub(super) fn contrary(
        &self,
        rule: &Rule,
        path: &[usize],
        filled: &[Filled],
    ) -> Option<Clause> {
        let checked = |rule: &Rule| {
            let spoken = self.speak_rule(rule, Manner::Checking, filled);
            spoken.clause_at(path).cloned()
        };
        if rule.constraint_at(path).is_some() {
            return checked(rule).map(|clause| denial(vec![clause], path));
        }
        let mut affirming = rule.clone();
        let term = affirming
            .term_at_mut(path)
            .filter(|term| term.is_negated())?;
        *term = term.affirmed().clone();
        checked(&affirming)
    }
}

impl Speaker<'_> {
    /// "it has no hole", or "its colour is not red".
    pub fn negated_role(&mut self, owner: &Identity, role: &Role, path: &[usize]) -> Clause {
        let affirmed = Role {
            filler: role.filler.affirmed().clone(),
            ..role.clone()
        };
        if let Some(clause) = self.own_negative(owner, &affirmed, path) {
            return clause;
        }
        let mut clauses = Vec::new();
        self.spoken.remove(path);
        self.role_and_rest(owner, &affirmed, path, &mut clauses);
        denial(clauses, path)
    }

    /// The lab's own way of denying a role, if it has one that leaves nothing unsaid.
    fn own_negative(&mut self, owner: &Identity, role: &Role, path: &[usize]) -> Option<Clause> {
        let topic = Topic::of_role(owner, role, path);
        let entry = self.phrase_for_role(topic)?.entry;
        let template = entry.negative.as_ref()?;
        let is_plain = matches!(&role.filler, Term::Frame(frame) if frame.roles.is_empty());
        if !is_plain || !self.with_subject(topic, |subject| can_be_filled(template, subject)) {
            return None;
        }
        let mut clause = Clause::about(path);
        self.fill(template, topic, &mut clause);
        Some(clause)
    }

    /// "the table is not fragile"
    pub fn negated_antecedent(&mut self, place: Place) -> Clause {
        let term = place.term.affirmed();
        let case = self.case.take();
        let mut clauses = Vec::new();
        // Like any antecedent it may speak of the case itself, even if another one has already.
        if term
            .frame()
            .is_some_and(|frame| self.is_about_the_case(term, frame, place.path))
        {
            self.case = Some(place.path.to_vec());
            self.described.insert(place.path.to_vec());
            self.rest(Place { term, ..place }, &mut clauses);
        }
        self.case = case;
        if clauses.is_empty() {
            clauses.push(self.statement(Place { term, ..place }, false));
            self.rest(Place { term, ..place }, &mut clauses);
        }
        denial(clauses, place.path)
    }

    /// Notes the variables of some constraints, so that each gets a noun to be referred to by.
    pub fn note_constraints(&mut self, constraints: &[Constraint]) {
        for name in constraints.iter().flat_map(Constraint::variables) {
            self.cast.count_use(&Identity::Variable(name.clone()));
        }
    }

    /// "the volume times the density is under 5", or "… comes to the weight".
    pub fn constraint(&mut self, constraint: &Constraint, path: &[usize]) -> Clause {
        let Constraint {
            left,
            relation,
            right,
        } = constraint;
        let mut clause = Clause::about(path);
        let (subject, object) = match constraint.equated() {
            Some(_) => (right, left),
            None => (left, right),
        };
        self.formula(subject, false, &mut clause);
        clause.push(" ");
        match relation {
            Relation::Equals => {
                clause.push_verb("comes", "come");
                clause.push(" to ");
            }
            Relation::Compares(sign) => {
                clause.push_verb("is", "be");
                clause.push(format!(" {} ", comparison(*sign)));
            }
        }
        self.formula(object, false, &mut clause);
        clause
    }

    fn formula(&mut self, formula: &Formula, has_brackets: bool, clause: &mut Clause) {
        match formula {
            Formula::Number(number) => clause.pieces.push(Piece {
                text: number.to_string(),
                is_value: true,
            }),
            Formula::Variable(name) => {
                let identity = Identity::Variable(name.clone());
                let mention = self
                    .cast
                    .mention(&identity, None, "number", Position::Subject);
                clause.push(mention.text);
            }
            Formula::Operation(..) if has_brackets => {
                clause.push("(");
                self.formula(formula, false, clause);
                clause.push(")");
            }
            Formula::Operation(left, operator, right) => {
                self.formula(left, operator.brackets_left(left), clause);
                clause.push(match operator {
                    Operator::Plus => " plus ",
                    Operator::Minus => " minus ",
                    Operator::Times => " times ",
                    Operator::DividedBy => " divided by ",
                });
                self.formula(right, operator.brackets_right(right), clause);
            }
        }
    }
}

/// One clause that says that some others aren't all so.
fn denial(mut clauses: Vec<Clause>, path: &[usize]) -> Clause {
    if let [only] = &mut clauses[..]
        && let Some(verb) = only.verb.take()
    {
        let form = &mut only.pieces[verb.piece].text;
        *form = match verb.infinitive {
            infinitive if infinitive == "be" => format!("{form} not"),
            infinitive if infinitive == *form => format!("do not {infinitive}"),
            infinitive => format!("does not {infinitive}"),
        };
        only.path = path.to_vec();
        only.speaks_of.push(path.to_vec());
        return clauses.remove(0);
    }
    let mut denial = Clause::about(path);
    let count = clauses.len();
    denial.push(if count > 1 {
        "it is not so both that "
    } else {
        "it is not so that "
    });
    for (position, clause) in clauses.into_iter().enumerate() {
        let before = if position > 0 {
            joint(position, count, "and that")
        } else {
            String::new()
        };
        denial.append(&before, clause);
    }
    denial
}
