//! What a step of a lesson showed, and what the student had predicted.

use crate::curves::{Difference, Measure};
use crate::networks::NodeCost;
use crate::occam::Ending;
use crate::scenario::Lab;
use crate::scenario::lesson::sketch::{STOPS, Shape, Sketch};
use crate::scenario::lesson::{Blame, Finding, Prediction, Standing, Step};
use crate::words::difference::{interval, is_nil, size};
use crate::words::numbers::{amount, percent};
use crate::words::occam::english::English;
use crate::words::occam::events::ending;
use crate::words::runner::plain_name;

/// Reminds a student of their answer.
pub fn prediction(step: &Step, prediction: &Prediction) -> String {
    match prediction {
        Prediction::Choice(place) => {
            let choice = step.choices.get(*place);
            choice.map_or(String::new(), |it| format!("You predicted: {}.", it.text))
        }
        Prediction::Sketch(_) => "Your sketch is on the chart.".into(),
        Prediction::Node(node) => format!("You picked {node}."),
        Prediction::Condition(condition) => format!("You picked “{}”.", condition.says),
        Prediction::Reason(reason) => format!("You wrote: “{reason}”"),
    }
}

pub fn verdict(step: &Step, prediction: &Prediction, finding: &Finding) -> &'static str {
    match step.credit(prediction, finding) {
        _ if *finding == Finding::Nothing => "Your reason is kept.",
        1.0.. => "As you predicted.",
        ..=0.0 => "Not what you predicted.",
        _ => "Partly as you predicted.",
    }
}

/// What the run showed. If a student has made a `prediction`, it says how that fared too.
pub fn result(finding: &Finding, prediction: Option<&Prediction>, lab: &Lab) -> String {
    match finding {
        Finding::Presented { case, events } => ending(Ending::of(events), case),
        Finding::Compared {
            first,
            second,
            difference,
        } => {
            let standings = standings(first, second, difference.measure, lab);
            format!("{standings} {}", gap(*difference))
        }
        Finding::Curve { name, shape } => match prediction {
            Some(Prediction::Sketch(sketch)) => {
                format!(
                    "{} {}",
                    course(plain_name(name, lab), shape),
                    miss(shape, sketch)
                )
            }
            _ => course(plain_name(name, lab), shape),
        },
        Finding::Costs { costs, at_end } => {
            let mut told = finding.costliest();
            let is_picked = |it: &&NodeCost| prediction == Some(&Prediction::Node(it.node.clone()));
            told.extend(costs.iter().find(is_picked).filter(|it| !told.contains(it)));
            ranking(&told, *at_end)
        }
        Finding::Misplaced(nodes) => match &nodes[..] {
            [] => "Every node hangs in its right place.".into(),
            [node] => format!("It is {node} that hangs in the wrong place."),
            nodes => format!("These hang in the wrong place: {}.", nodes.join(", ")),
        },
        Finding::Blamed(blames) => blame(blames, lab),
        Finding::Nothing => String::new(),
    }
}

fn course(name: &str, shape: &Shape) -> String {
    format!(
        "“{}” went from {} error to {}.",
        name,
        percent(shape.0[0]),
        percent(shape.0[STOPS - 1])
    )
}

fn miss(shape: &Shape, sketch: &Sketch) -> String {
    format!(
        "Your sketch was {:.1} points off on average, and the best level line would be {:.1} off.",
        shape.miss(sketch) * 100.0,
        shape.miss_of_a_level_line() * 100.0
    )
}

/// The costliest node comes first.
fn ranking(nodes: &[&NodeCost], at_end: bool) -> String {
    let Some((top, others)) = nodes.split_first() else {
        return "There is no such node to lose.".into();
    };
    let cost = |node: &NodeCost| {
        if at_end {
            format!("ends at {} error", percent(node.final_error.mean))
        } else if node.extra_mistakes.mean < 0.0 {
            format!("makes {} fewer mistakes", amount(-node.extra_mistakes.mean))
        } else {
            format!("makes {} more mistakes", amount(node.extra_mistakes.mean))
        }
    };
    let mut text = format!("Losing {} costs most: the learner {}.", top.node, cost(top));
    for other in others {
        text += &format!(" Without {} it {}.", other.node, cost(other));
    }
    text
}

fn blame(blames: &[Blame], lab: &Lab) -> String {
    let (Lab::Occam(lab), [_, ..]) = (lab, blames) else {
        return "OCCAM blamed no condition.".into();
    };
    let english = English::of(lab);
    let mut phrases = Vec::new();
    for Blame { rule, path } in blames {
        let condition = english.condition(rule, path);
        let phrase = format!("“{condition}”, in the rule “{}”", rule.name);
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    format!("OCCAM blamed {}.", phrases.join(", and "))
}

fn standings(first: &Standing, second: &Standing, measure: Measure, lab: &Lab) -> String {
    match measure {
        Measure::Mistakes => format!(
            "“{}” made {:.1} mistakes and “{}” {:.1}.",
            plain_name(&first.name, lab),
            first.figure,
            plain_name(&second.name, lab),
            second.figure
        ),
        Measure::Error => format!(
            "“{}” ended at {} error and “{}” at {}.",
            plain_name(&first.name, lab),
            percent(first.figure),
            plain_name(&second.name, lab),
            percent(second.figure)
        ),
    }
}

fn gap(difference: Difference) -> String {
    if is_nil(difference) {
        return "They were level in every run.".into();
    }
    let judgement = if difference.estimate.is_clear() {
        "is clear"
    } else {
        "could be chance"
    };
    format!(
        "The gap of {} ({}) {judgement}.",
        size(difference),
        interval(difference.abs())
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curves::Estimate;

    #[test]
    fn only_results_that_never_differ_are_called_level() {
        let told = |gaps: [i64; 2]| {
            gap(Difference {
                estimate: Estimate::of(gaps, 1),
                measure: Measure::Mistakes,
            })
        };
        assert_eq!(told([0, 0]), "They were level in every run.");
        assert!(told([-1, 1]).ends_with("could be chance."));
    }
}
