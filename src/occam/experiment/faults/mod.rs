//! Making a theory overly specific on purpose, as in section 3 of the paper, or overly general.
//!
//! A wrong condition is copied from another pattern into the same place in a rule. That pattern is
//! another rule of the class, or the `survey` of the features that the cases show. Links promise
//! the same numbers for ever, so the order of the draws here must never change.

mod asked;
mod loan;
mod survey;

use std::collections::{HashMap, HashSet};

use loan::Loan;
use survey::Survey;

use crate::curves::Stream;
use crate::occam::document::{Faults, Lab};
use crate::occam::engine::{ConditionId, Database, Pattern, RuleId, Source, Theory};
use crate::occam::notation::{Mark, Name};
use crate::occam::report::describe::Conditions;

/// All that faults can be drawn from, found once for all trials.
pub struct Injector {
    faults: Faults,
    classes: Vec<Class>,
    survey: Survey,
}

/// Rules that lend each other conditions.
#[derive(Default)]
struct Class {
    rules: Vec<RuleId>,
    /// Their ordinary conditions. Of those that read alike, only the first is here.
    conditions: Vec<Source>,
}

impl Injector {
    pub fn new(lab: &Lab, faults: Faults, database: &Database, theory: &Theory) -> Self {
        let borrows = faults.borrow_all || faults.borrowed > 0;
        Self {
            faults,
            classes: if borrows {
                classes(lab, database, theory)
            } else {
                Vec::new()
            },
            survey: if faults.random > 0 {
                Survey::of(database)
            } else {
                Survey::default()
            },
        }
    }

    /// The faulty theory of one trial.
    pub fn inject(&self, database: &Database, written: &Theory, stream: &mut Stream) -> Theory {
        let mut theory = written.clone();
        for class in &self.classes {
            let mut conditions = class.conditions.clone();
            for &rule in &class.rules {
                self.borrow(&mut theory, rule, written, &mut conditions, stream);
            }
        }

        let mut rules: Vec<RuleId> = theory.ids().collect();
        stream.shuffle(&mut rules);
        let mut wanted = self.faults.random;
        for rule in rules {
            if wanted > 0 && self.add_at_random(&mut theory, rule, database, stream) {
                wanted -= 1;
            }
        }
        if self.faults.removed > 0 {
            self.remove_conditions(&mut theory, written, stream);
        }
        theory
    }

    /// Takes one true condition from each of some rules. Those without a fault yet go first.
    fn remove_conditions(&self, theory: &mut Theory, written: &Theory, stream: &mut Stream) {
        let mut rules: Vec<RuleId> = theory.ids().collect();
        rules.retain(|&rule| !removable(&written[rule].pattern).is_empty());
        stream.shuffle(&mut rules);
        let (sound, faulty): (Vec<RuleId>, Vec<RuleId>) = rules
            .iter()
            .partition(|&&rule| theory.is_untouched_since(written, rule));
        for rule in sound
            .into_iter()
            .chain(faulty)
            .take(self.faults.removed as usize)
        {
            let conditions = removable(&written[rule].pattern);
            let removed = conditions[stream.below(conditions.len() as u32) as usize];
            theory.revise(rule, |rule| rule.pattern[removed].dropped = true);
        }
    }

    /// Draws from `conditions`, without putting back, until a rule has borrowed enough of them.
    fn borrow(
        &self,
        theory: &mut Theory,
        rule: RuleId,
        written: &Theory,
        conditions: &mut [Source],
        stream: &mut Stream,
    ) {
        let mut borrowed = 0;
        for drawn in 0..conditions.len() {
            if borrowed == self.faults.borrowed && !self.faults.borrow_all {
                break;
            }
            let pick = drawn + stream.below((conditions.len() - drawn) as u32) as usize;
            conditions.swap(drawn, pick);
            let lender = &written[conditions[drawn].rule].pattern;
            let condition = conditions[drawn].condition;
            let loan = Loan {
                lender,
                condition,
                test: lender[condition].test.clone(),
            };
            if loan.give_to(theory, rule, self.faults.contradictions) {
                borrowed += 1;
            }
        }
    }

    /// Gives a rule a condition on a role that varies among the cases, and says whether it could.
    fn add_at_random(
        &self,
        theory: &mut Theory,
        rule: RuleId,
        database: &Database,
        stream: &mut Stream,
    ) -> bool {
        let mut roles: Vec<usize> = (0..self.survey.varying_roles()).collect();
        stream.shuffle(&mut roles);
        roles.into_iter().any(|role| {
            let loan = self.survey.draw(role, database, stream);
            loan.give_to(theory, rule, self.faults.contradictions)
        })
    }
}

/// The true conditions that a rule can do without, and still say whom its conclusion is about.
fn removable(pattern: &Pattern) -> Vec<ConditionId> {
    let is_true = |id| {
        pattern
            .lineage(id)
            .all(|above| pattern[above].mark != Mark::Fault)
    };
    let features = pattern.features();
    features
        .filter(|&id| is_true(id) && !pattern[id].essential)
        .collect()
}

/// The classes in the order of their first rules. If no rule names a class, all are of one.
fn classes(lab: &Lab, database: &Database, theory: &Theory) -> Vec<Class> {
    let has_classes = lab.rules.iter().any(|rule| !rule.class.is_empty());
    let mut classes: Vec<Class> = Vec::new();
    let mut places: HashMap<Name, usize> = HashMap::new();
    let mut listed = HashSet::new();
    for (rule, written) in theory.ids().zip(&lab.rules) {
        if has_classes && written.class.is_empty() {
            continue;
        }
        let place = *places
            .entry(Name::new(&written.class))
            .or_insert(classes.len());
        if place == classes.len() {
            classes.push(Class::default());
        }
        classes[place].rules.push(rule);
        let pattern = &theory[rule].pattern;
        for condition in pattern.features() {
            if pattern[condition].mark == Mark::Plain
                && !pattern[condition].negated
                && listed.insert((place, wording(pattern, condition, database)))
            {
                classes[place].conditions.push(Source { rule, condition });
            }
        }
    }
    classes
}

/// The words of a condition, from its antecedent's head down to its filler.
fn wording(pattern: &Pattern, id: ConditionId, database: &Database) -> Name {
    let head = database.name(pattern[pattern.top_of(id)].test.head());
    format!("{head} {}", Conditions::new(pattern, database).text(id)).into()
}
