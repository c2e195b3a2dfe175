//! Lessons: steps in which a student predicts, acts, and is told what the run showed.
//!
//! A step holds no answer. Which choice was right is worked out from the run itself.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Error, Lab, Scenario};
use crate::curves::{Curve, Difference, Plan, Score};
use crate::networks::{self, Hierarchy, Target, Variant};
use crate::occam::{self, Ending, Event, Walk};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The question, and the choices to predict from.
    pub ask: String,
    pub choices: Vec<Choice>,
    /// What to do, in words. The next three say when it has been done.
    pub act: String,
    /// Variants that must be on the chart, under any names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub make: Vec<Variant>,
    /// Values that keys of the lab must have.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub set: Map<String, Value>,
    /// The cases that must have been presented, in order. The last one decides the outcome.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub present: Vec<String>,
    /// The two curves whose paired difference decides the outcome, if no case does. Each is a name
    /// from `make`, a name on the chart, or `shown` for the student's own changed variant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compare: Vec<String>,
    /// Compares their errors at the last point, and not their mistakes over the whole run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub at_end: bool,
    /// What to take from it.
    pub moral: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: String,
    /// The outcome that makes this choice right.
    pub when: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The first curve is clearly better than the second, clearly worse, or neither.
    Better,
    Worse,
    Unclear,
    /// The last case was predicted, was explained, led to a revised rule, or stopped the learner.
    Predicted,
    Explained,
    Revised,
    Stopped,
}

/// What the run showed, once a step has been done.
pub enum Finding {
    Compared {
        first: Standing,
        second: Standing,
        difference: Difference,
    },
    Presented {
        case: String,
        events: Vec<Event>,
    },
}

/// How one of two compared curves did.
pub struct Standing {
    pub name: String,
    /// Its mistakes or its last error, whichever the difference is measured in.
    pub figure: f64,
}

impl Finding {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Compared { difference, .. } if !difference.estimate.is_clear() => {
                Outcome::Unclear
            }
            Self::Compared { difference, .. } if difference.favours_first() => Outcome::Better,
            Self::Compared { .. } => Outcome::Worse,
            Self::Presented { events, .. } => match Ending::of(events) {
                Ending::AlreadyKnown => Outcome::Predicted,
                Ending::Explained(_) => Outcome::Explained,
                Ending::Revised(_) | Ending::RuleMade(_) => Outcome::Revised,
                Ending::Stopped(_) | Ending::Conflict => Outcome::Stopped,
            },
        }
    }
}

impl Step {
    pub(super) fn check(&self) -> Result<(), Error> {
        let compares = self.compare.len() == 2;
        let presents = !self.present.is_empty();
        if self.choices.is_empty() || compares == presents {
            return Err(Error::UndecidedStep {
                ask: self.ask.clone(),
            });
        }
        Ok(())
    }

    /// Whether the page can do what the step asks. It can't find a student's own answer.
    pub fn is_scripted(&self) -> bool {
        !self.compare.iter().any(|name| name == SHOWN)
    }

    /// The scenario once the student has done what the step asks.
    pub fn performed(&self, scenario: &Scenario) -> Result<Scenario, Error> {
        let mut next = scenario.clone();
        if !self.set.is_empty() {
            let mut keys = Value::from(scenario.lab.keys());
            merge(&mut keys, &self.set.clone().into());
            next.lab = Lab::read(&scenario.lab.name().into(), keys)?;
        }
        if let Lab::Networks(lab) = &mut next.lab {
            for variant in &self.make {
                if find_wired_like(lab, variant).is_none() {
                    next.view.networks.variant = lab.variants.len();
                    Rc::make_mut(lab).variants.push(variant.clone());
                }
            }
        }
        if !self.present.is_empty() {
            next.view = occam::View::presenting(self.present.clone()).into();
        }
        Ok(next)
    }

    /// What came of the step. None until the student has acted and the run is over.
    pub fn finding(
        &self,
        scenario: &Scenario,
        run: Option<(&Plan, &[Rc<Curve>])>,
    ) -> Option<Finding> {
        if !self.present.is_empty()
            && let Some(as_predicted) = scenario.before_adopting()
        {
            return self.finding(&as_predicted, run);
        }
        if !self.is_done_in(scenario) {
            return None;
        }
        if let Lab::Occam(lab) = &scenario.lab
            && !self.present.is_empty()
        {
            return presented(lab, &scenario.view.occam);
        }
        let (plan, curves) = run?;
        let first = self.series(self.compare.first()?, scenario, plan)?;
        let second = self.series(self.compare.get(1)?, scenario, plan)?;
        let last = plan.points.len() - 1;
        let standing = |series: usize| Standing {
            name: plan.series[series].name.clone(),
            figure: if self.at_end {
                curves[series].error(last).mean
            } else {
                curves[series].mean(1, &Score::mistakes_in).mean
            },
        };
        let difference = if self.at_end {
            Difference::in_error(&curves[first], &curves[second], last)
        } else {
            Difference::in_mistakes(&curves[first], &curves[second])
        };
        Some(Finding::Compared {
            first: standing(first),
            second: standing(second),
            difference,
        })
    }

    /// Whether the student has done what the step asks.
    pub fn is_done_in(&self, scenario: &Scenario) -> bool {
        let cases = scenario
            .view
            .occam
            .cases
            .iter()
            .map(|presented| &presented.case);
        let has_presented = self.present.is_empty() || cases.eq(&self.present);
        has_presented
            && self
                .performed(scenario)
                .is_ok_and(|done| done.lab == scenario.lab)
    }

    /// The place in the plan of the curve that one of `compare`'s names stands for.
    fn series(&self, name: &str, scenario: &Scenario, plan: &Plan) -> Option<usize> {
        if let Lab::Networks(lab) = &scenario.lab {
            if let Some(made) = self.make.iter().find(|variant| variant.name == name) {
                return find_wired_like(lab, made);
            }
            if name == SHOWN {
                return students_own(lab, scenario);
            }
        }
        plan.series.iter().position(|series| series.name == name)
    }
}

impl Scenario {
    /// The step of its lesson that the student has come to.
    pub fn lesson_step(&self) -> Option<&Step> {
        let steps = &self.task.as_ref()?.steps;
        let place = self.work.step.min(self.work.predictions.len());
        steps.get(place).or(steps.last())
    }

    pub fn is_on_its_last_step(&self) -> bool {
        let last = self.task.as_ref().and_then(|task| task.steps.last());
        self.lesson_step() == last
    }

    /// Notes the rules that the student's latest prediction was about, when revised ones are
    /// adopted in their place. After any other change the student's new rules are the ones judged.
    pub(super) fn follow_rules(&mut self, before: &occam::Lab, is_adopting: bool) {
        let Lab::Occam(after) = &self.lab else { return };
        let work = &mut self.work;
        if work.predictions.is_empty() || before.rules == after.rules {
            return;
        }
        if is_adopting {
            work.rules_before_adopting
                .get_or_insert_with(|| before.rules.clone());
        } else {
            work.rules_before_adopting = None;
        }
    }

    fn before_adopting(&self) -> Option<Self> {
        let rules = self.work.rules_before_adopting.clone()?;
        let mut before = self.clone();
        before.work.rules_before_adopting = None;
        if let Lab::Occam(lab) = &mut before.lab {
            Rc::make_mut(lab).rules = rules;
        }
        Some(before)
    }
}

/// The variant on show, unless it is one that the lesson started with.
fn students_own(lab: &networks::Lab, scenario: &Scenario) -> Option<usize> {
    let Lab::Networks(start) = &scenario.start.as_ref()?.lab else {
        return None;
    };
    let shown = scenario.view.networks.variant;
    (!start.variants.contains(&lab.variants[shown])).then_some(shown)
}

/// In `compare`, the name that stands for the student's own variant.
const SHOWN: &str = "shown";

/// Sets the keys that `changes` has, at any depth, and leaves the others.
fn merge(into: &mut Value, changes: &Value) {
    match (into.as_object_mut(), changes) {
        (Some(into), Value::Object(changes)) => {
            for (key, change) in changes {
                merge(into.entry(key).or_insert(Value::Null), change);
            }
        }
        _ => *into = changes.clone(),
    }
}

/// The lab's first variant that is `wanted` in all but its name and the order of its faults.
fn find_wired_like(lab: &networks::Lab, wanted: &Variant) -> Option<usize> {
    let target = Target::new(lab).ok()?;
    let essence = |variant: &Variant| {
        let wiring = Hierarchy::new(&target, variant).ok()?.learners(&target);
        Some((
            wiring,
            Variant {
                name: String::new(),
                faults: Vec::new(),
                hierarchy: None,
                ..variant.clone()
            },
        ))
    };
    let wanted = essence(wanted)?;
    lab.variants
        .iter()
        .position(|variant| essence(variant).as_ref() == Some(&wanted))
}

/// What came of the last case presented. It isn't told before the student has stepped to its end.
fn presented(lab: &occam::Lab, view: &occam::View) -> Option<Finding> {
    let turns = view.turns(lab);
    let (&last, earlier) = turns.split_last()?;
    if view.step.is_some_and(|step| (step as usize) < turns.len()) {
        return None;
    }
    let mut walk = Walk::new(lab).ok()?;
    for &turn in earlier {
        walk.present(turn);
    }
    let events = walk.present(last);
    let is_on_last_case = view.step.is_some_and(|step| step as usize == turns.len());
    if is_on_last_case && !view.cue.is_at_the_end_of(&events) {
        return None;
    }
    let case = lab.cases[last.case].name.clone();
    Some(Finding::Presented { case, events })
}
