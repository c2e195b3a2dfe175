//! Every case against the theory as it is written, with repair off. Marks come from here too.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::occam::document::{Lab, LabError, Repair};
use crate::occam::engine::{
    CaseId, Chaining, CompiledCase, Database, Explainer, FactId, Limit, Mode, SLICE, StoredSchema,
    Theory, compile,
};
use crate::occam::learning::Learner;
use crate::occam::notation::Term;
use crate::occam::report::{Explanation, describe};

/// What scoring a case costs besides its conditions, in the same unit.
const STEPS_TO_SCORE: u64 = 200;
/// The same for writing out a verdict.
const STEPS_TO_EXPLAIN: u64 = 2_000;

/// How the rules do on one case.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Explained(Explanation),
    /// A negative case, of which the rules rightly predict nothing.
    Default,
    /// The rules lead to an outcome that didn't happen, perhaps beside the one that did.
    Wrong {
        predicted: Term,
        how: Explanation,
    },
    /// With the attempt that has the fewest unmet conditions, if any comes near.
    Unexplained(Option<Explanation>),
    NoOutcome,
    /// A foundational example, which has nothing to predict.
    Foundational,
    Stopped(Limit),
}

impl Verdict {
    /// Whether the theory gets the case right. `None` for a case that isn't scored.
    pub fn is_right(&self) -> Option<bool> {
        match self {
            Self::Explained(_) | Self::Default => Some(true),
            Self::Wrong { .. } | Self::Unexplained(_) | Self::Stopped(_) => Some(false),
            Self::NoOutcome | Self::Foundational => None,
        }
    }

    /// The explanation, or the attempt at one, that shows why.
    pub fn explanation(&self) -> Option<&Explanation> {
        match self {
            Self::Explained(how) | Self::Wrong { how, .. } => Some(how),
            Self::Unexplained(attempt) => attempt.as_ref(),
            _ => None,
        }
    }
}

/// Cases right, out of those scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub right: u32,
    pub cases: u32,
}

impl Tally {
    /// The percentage right, if any case was scored.
    pub fn percentage(self) -> Option<f64> {
        (self.cases > 0).then(|| 100.0 * f64::from(self.right) / f64::from(self.cases))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub shown: Tally,
    pub held_back: Tally,
    /// How many cases met a [`Limit`]. Each counts as a mistake.
    pub stopped: u32,
}

impl Marks {
    pub fn total(self) -> Tally {
        Tally {
            right: self.shown.right + self.held_back.right,
            cases: self.shown.cases + self.held_back.cases,
        }
    }
}

/// The judging of a lab's cases, which goes on a few milliseconds at a time.
///
/// The theory is the lab's rules, and what its foundational examples teach.
pub struct Table {
    /// It is shown the foundational examples, and no other case.
    learner: Learner,
    examples_to_learn: VecDeque<CaseId>,
    /// The foundational examples that taught nothing because they met a limit.
    stopped_examples: BTreeMap<CaseId, Limit>,
    explainer: Explainer,
    /// For each case that has been scored so far, whether it is a mistake.
    mistakes: Vec<bool>,
    marks: Marks,
    /// The verdicts on the cases that were last asked for.
    verdicts: BTreeMap<usize, Verdict>,
}

impl Table {
    pub fn new(lab: &Lab) -> Result<Self, LabError> {
        lab.check()?;
        let (database, theory) = compile(lab);
        let database = Arc::new(database);
        let is_example = |&id: &CaseId| database.cases[id].teaches.is_some();
        Ok(Self {
            examples_to_learn: database.cases.indices().filter(is_example).collect(),
            stopped_examples: BTreeMap::new(),
            explainer: Explainer::new(database.clone()),
            learner: Learner::new(database, theory, Repair::Off, None),
            mistakes: Vec::new(),
            marks: Marks::default(),
            verdicts: BTreeMap::new(),
        })
    }

    /// Works for a few milliseconds: first on the verdicts for the cases `in_sight`, and then on
    /// the scores of all. Says whether all that is done.
    pub fn advance(&mut self, in_sight: &[usize]) -> bool {
        self.verdicts.retain(|case, _| in_sight.contains(case));
        let steps_before = self.steps();
        let mut overhead = 0;
        while self.steps() - steps_before + overhead < SLICE {
            let unjudged = in_sight
                .iter()
                .find(|case| !self.verdicts.contains_key(case));
            if self.learn_next_example() {
                overhead += STEPS_TO_EXPLAIN;
            } else if let Some(&case) = unjudged {
                let verdict = self.verdict(case);
                self.verdicts.insert(case, verdict);
                overhead += STEPS_TO_EXPLAIN;
            } else if self.marks().is_none() {
                self.score_next();
                overhead += STEPS_TO_SCORE;
            } else {
                return true;
            }
        }
        false
    }

    /// The verdict on a case in sight, once [`Self::advance`] has come to it.
    pub fn verdict_in_sight(&self, case: usize) -> Option<&Verdict> {
        self.verdicts.get(&case)
    }

    /// Whether a case has been scored, and as a mistake.
    pub fn is_mistake(&self, case: usize) -> bool {
        self.mistakes.get(case) == Some(&true)
    }

    /// The marks, once every case is scored.
    pub fn marks(&self) -> Option<Marks> {
        (self.mistakes.len() == self.database().cases.len()).then_some(self.marks)
    }

    /// Works out the verdict on the lab's case number `number`, from 0.
    pub fn verdict(&mut self, number: usize) -> Verdict {
        while self.learn_next_example() {}
        let id = CaseId::new(number);
        if let Some(&limit) = self.stopped_examples.get(&id) {
            return Verdict::Stopped(limit);
        }
        let case = match self.learner.database().cases.get(id) {
            Some(case) if case.teaches.is_some() => return Verdict::Foundational,
            Some(case) if case.has_outcome() => case,
            _ => return Verdict::NoOutcome,
        };
        let theory = &self.learner.knowledge().theory;
        match judge(&mut self.explainer, theory, id, case) {
            Ok(Finding::Explained(chaining, goal)) => {
                Verdict::Explained(Explanation::of(chaining, goal))
            }
            Ok(Finding::Wrong(chaining, fact)) => wrong_outcome(chaining, fact),
            Ok(Finding::Default) => Verdict::Default,
            Ok(Finding::Unexplained) => {
                Verdict::Unexplained(Explanation::nearest_miss(&mut self.explainer, theory, case))
            }
            Err(limit) => Verdict::Stopped(limit),
        }
    }

    fn database(&self) -> &Database {
        self.learner.database()
    }

    fn steps(&self) -> u64 {
        self.learner.steps() + self.explainer.workspace.steps()
    }

    /// Learns from one more foundational example. False if none was left.
    fn learn_next_example(&mut self) -> bool {
        let Some(example) = self.examples_to_learn.pop_front() else {
            return false;
        };
        self.learner.admit(example);
        if let Err(limit) = self.learner.learn_next() {
            self.stopped_examples.insert(example, limit);
        }
        true
    }

    fn score_next(&mut self) {
        let id = CaseId::new(self.mistakes.len());
        let case = &self.learner.database().cases[id];
        if !case.has_outcome() {
            self.mistakes.push(false);
            return;
        }
        let finding = judge(
            &mut self.explainer,
            &self.learner.knowledge().theory,
            id,
            case,
        );
        let is_right = matches!(finding, Ok(Finding::Explained(..) | Finding::Default));
        let tally = if case.held_back {
            &mut self.marks.held_back
        } else {
            &mut self.marks.shown
        };
        tally.cases += 1;
        tally.right += u32::from(is_right);
        self.marks.stopped += u32::from(finding.is_err());
        self.mistakes.push(!is_right);
    }
}

/// A verdict before it is written out, with the chaining and the fact that it rests on.
enum Finding<'a> {
    Explained(Chaining<'a>, FactId),
    Wrong(Chaining<'a>, FactId),
    Default,
    Unexplained,
}

/// The one place where a case is scored. A wrong outcome spoils it, whatever else is concluded.
fn judge<'a>(
    explainer: &'a mut Explainer,
    theory: &'a Theory,
    id: CaseId,
    case: &'a CompiledCase,
) -> Result<Finding<'a>, Limit> {
    let mut chaining = explainer.chain(theory, case, Mode::Strict);
    while chaining.next_fact()?.is_some() {}
    let mut facts = chaining.graph().facts.indices();
    if let Some(fact) = facts.find(|&fact| chaining.is_wrong_outcome(fact)) {
        return Ok(Finding::Wrong(chaining, fact));
    }
    if case.negative {
        return Ok(Finding::Default);
    }
    for goal in chaining.graph().facts.indices() {
        if chaining.is_goal(goal) && StoredSchema::from_goal(&mut chaining, goal, id, 0)?.is_some()
        {
            return Ok(Finding::Explained(chaining, goal));
        }
    }
    Ok(Finding::Unexplained)
}

fn wrong_outcome(chaining: Chaining, fact: FactId) -> Verdict {
    let frame = chaining.graph().facts[fact].frame;
    Verdict::Wrong {
        predicted: describe::node(chaining.workspace(), frame),
        // That it disagrees with what happened is the whole verdict.
        how: Explanation {
            disagrees: None,
            ..Explanation::of(chaining, fact)
        },
    }
}

impl Lab {
    /// Scores the theory on all the cases, without a pause.
    pub fn score(&self) -> Result<Marks, LabError> {
        let mut table = Table::new(self)?;
        while !table.advance(&[]) {}
        Ok(table.marks)
    }
}
