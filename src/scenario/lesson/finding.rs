//! What the run showed, and how right that makes a prediction.

use std::rc::Rc;

use super::node::puzzle;
use super::sketch::Shape;
use super::{Blame, Kind, Outcome, Prediction, Step};
use crate::curves::{Curve, Difference, Estimate, Plan, Score};
use crate::networks::{NodeCost, Study, Variant};
use crate::occam::{self, Ending, Event, Walk};
use crate::scenario::{Lab, Scenario};

#[derive(Clone, Debug, PartialEq)]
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
    Curve {
        name: String,
        shape: Shape,
    },
    /// What losing each node costs, in extra mistakes or else in the error that it ends at.
    Costs {
        costs: Vec<NodeCost>,
        at_end: bool,
    },
    Misplaced(Vec<String>),
    Blamed(Vec<Blame>),
    /// The step asks for a reason, which no run can judge.
    Nothing,
}

/// How one of two compared curves did.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    /// Its mistakes or its last error, whichever the difference is measured in.
    pub figure: f64,
}

/// What has to be run before a step can be judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    pub lab: Lab,
    /// Is run in place of the lab's own curves.
    pub study: Option<Study>,
}

impl Finding {
    /// Which choice is right, if the step offers choices.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match self {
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
            _ => return None,
        })
    }

    /// The node whose loss costs most, and then any within the 95% interval of that cost.
    pub fn costliest(&self) -> Vec<&NodeCost> {
        let Self::Costs { costs, at_end } = self else {
            return Vec::new();
        };
        let cost = |node: &NodeCost| -> Estimate {
            if *at_end {
                node.final_error
            } else {
                node.extra_mistakes
            }
        };
        let Some(top) = costs
            .iter()
            .max_by(|a, b| cost(a).mean.total_cmp(&cost(b).mean))
        else {
            return Vec::new();
        };
        let least = cost(top).mean - cost(top).margin().unwrap_or(0.0);
        let is_as_costly = |other: &&NodeCost| other.node != top.node && cost(other).mean >= least;
        let others = costs.iter().filter(is_as_costly);
        [top].into_iter().chain(others).collect()
    }
}

impl Step {
    /// How right a prediction was, from 0 to 1. Only a sketch can be partly right.
    pub fn credit(&self, prediction: &Prediction, finding: &Finding) -> f64 {
        let is_right = match (prediction, finding) {
            (Prediction::Sketch(sketch), Finding::Curve { shape, .. }) => {
                return shape.credit(sketch);
            }
            (Prediction::Choice(place), _) => {
                let choice = self.choices.get(*place);
                choice.is_some_and(|choice| Some(choice.when) == finding.outcome())
            }
            (Prediction::Node(node), Finding::Misplaced(nodes)) => nodes.contains(node),
            (Prediction::Node(node), _) => finding.costliest().iter().any(|it| it.node == *node),
            (Prediction::Condition(condition), Finding::Blamed(blames)) => {
                blames.iter().any(|blame| condition.is(blame))
            }
            _ => false,
        };
        f64::from(u8::from(is_right))
    }

    /// What must be run, in a scenario where the step is done. Each curve that it compares is
    /// listed in the lab, since a reference that is only implied may not be run.
    pub fn experiment(&self, scenario: &Scenario) -> Option<Experiment> {
        if self.compare.is_empty() || !self.is_judged() {
            return None;
        }
        let mut listing = scenario.clone();
        if let Lab::Networks(lab) = &mut listing.lab {
            let [mut intact, flat, guess] = Variant::references();
            intact.method = lab.usual_method();
            for reference in [intact, flat, guess] {
                let name = &reference.name;
                if self.compare.contains(name) && self.place_of(name, scenario).is_none() {
                    Rc::make_mut(lab).variants.push(reference);
                }
            }
        }
        let study = match self.kind.fault() {
            Some(kind) => Some(Study::Sensitivity {
                variant: self.place_of(&self.compare[0], &listing)?,
                kind,
            }),
            None => None,
        };
        Some(Experiment {
            lab: listing.lab,
            study,
        })
    }

    /// What came of a step that asks for the costliest node, once its study has been run.
    pub fn finding_of_costs(&self, costs: Vec<NodeCost>) -> Finding {
        Finding::Costs {
            costs,
            at_end: self.at_end,
        }
    }

    /// Whether the step is done and, if it asks what becomes of a case, that has been told.
    pub(super) fn is_finished_in(&self, scenario: &Scenario) -> bool {
        let asks_about_a_case =
            !self.present.is_empty() && matches!(self.kind, Kind::Choice | Kind::BlamedCondition);
        if asks_about_a_case {
            self.finding(scenario, None).is_some()
        } else {
            self.is_done_in(scenario)
        }
    }

    /// What came of any other step. None until the student has acted and the run is over.
    pub fn finding(
        &self,
        scenario: &Scenario,
        run: Option<(&Plan, &[Rc<Curve>])>,
    ) -> Option<Finding> {
        if !self.present.is_empty()
            && let Some(as_predicted) = scenario.before_adopting()
            && self.is_done_in(&as_predicted)
        {
            return self.finding(&as_predicted, run);
        }
        if !self.is_done_in(scenario) {
            return None;
        }
        match (self.kind, &scenario.lab) {
            (Kind::Reason, _) => Some(Finding::Nothing),
            (Kind::MisplacedNode, _) => {
                let misplaced = puzzle(scenario).map(|puzzle| puzzle.misplaced);
                Some(Finding::Misplaced(misplaced.unwrap_or_default()))
            }
            (Kind::BlamedCondition, Lab::Occam(lab)) => {
                let events = events_of_the_last_case(lab, &scenario.view.occam)?;
                Some(Finding::Blamed(Blame::all_in(&events)))
            }
            (Kind::Choice, Lab::Occam(lab)) if !self.present.is_empty() => {
                Some(Finding::Presented {
                    case: self.present.last()?.clone(),
                    events: events_of_the_last_case(lab, &scenario.view.occam)?,
                })
            }
            (Kind::Choice, _) => self.comparison(scenario, run?),
            (Kind::Sketch, _) => {
                let (plan, curves) = run?;
                let series = self.series(0, scenario, plan)?;
                Some(Finding::Curve {
                    name: plan.series[series].name.clone(),
                    shape: Shape::of(&curves[series]),
                })
            }
            _ => None,
        }
    }

    fn comparison(
        &self,
        scenario: &Scenario,
        (plan, curves): (&Plan, &[Rc<Curve>]),
    ) -> Option<Finding> {
        let first = self.series(0, scenario, plan)?;
        let second = self.series(1, scenario, plan)?;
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

    /// The place in the plan of the first or the second curve that the step compares.
    fn series(&self, which: usize, scenario: &Scenario, plan: &Plan) -> Option<usize> {
        let name = self.compare.get(which)?;
        let by_name = || plan.series.iter().position(|series| series.name == *name);
        self.place_of(name, scenario).or_else(by_name)
    }
}

/// They aren't told before the student has stepped to the case's end.
fn events_of_the_last_case(lab: &occam::Lab, view: &occam::View) -> Option<Vec<Event>> {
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
    Some(events)
}
