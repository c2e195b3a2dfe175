//! The numbers behind the experiment's chart: the tests at one point, and the table of all points.

use yew::prelude::*;

use super::experiment::comparison;
use super::parts::{Label, choice};
use super::state::StateProps;
use crate::curves::{Curve, Score};
use crate::runner::Results;
use crate::scenario::Part;
use crate::ui::chart::ResultsTable;
use crate::ui::run::use_progress;
use crate::words::numbers::{percent, plus_minus};
use crate::words::occam::count;

#[component]
pub fn Numbers(StateProps { state }: &StateProps) -> Html {
    let progress = use_progress();
    let chosen = use_state(|| usize::MAX);
    let at_one_point = |results: &Results| {
        let point = (*chosen).min(results.plan().points.len() - 1);
        let setter = chosen.setter();
        let onpick = Callback::from(move |point| setter.set(point));
        let tests = comparison(results, point).map(|comparison| comparison.tests());
        html! {
            <>
                { breakdown(results, point, onpick) }
                for test in tests.unwrap_or_default() { <p class="test">{ test }</p> }
            </>
        }
    };
    html! {
        <div class="stack">
            { progress.finished().map(at_one_point) }
            if state.shows(Part::Table) { <ResultsTable progress={progress.clone()} counted="cases" /> }
        </div>
    }
}

/// The error as wrong answers and missing ones, since a repair can trade one mistake for the other.
fn breakdown(results: &Results, point: usize, onpick: Callback<usize>) -> Html {
    let points = &results.plan().points;
    let places: Vec<usize> = (0..points.len()).collect();
    let name = |place: usize| format!("After {}", count(points[place].examples as usize, "case"));
    html! {
        <table class="numbers breakdown">
            <tbody>
                <tr>
                    <td>{ choice(Label::Hidden("Point to compare"), &places, name, point, onpick) }</td>
                    <th>{ "error" }</th>
                    <th>{ "wrong answer" }</th>
                    <th>{ "no answer" }</th>
                </tr>
                for (series, curve) in results.curves.iter().enumerate() {
                    { shares(results.job.plain_label(series), curve, point) }
                }
            </tbody>
        </table>
    }
}

/// One learner's row of the breakdown.
fn shares(name: &str, curve: &Curve, point: usize) -> Html {
    let error = curve.error(point);
    let tested = curve.points()[point].tested;
    let share = |count: fn(&Score) -> u32| {
        let estimate = curve.mean(tested, &|scores| count(&scores[point]).into());
        percent(estimate.mean)
    };
    html! {
        <tr>
            <th>{ name }</th>
            <td>{ percent(error.mean) + &plus_minus(error.margin(), 100.0) }</td>
            <td>{ share(|score| score.mistakes - score.unanswered) }</td>
            <td>{ share(|score| score.unanswered) }</td>
        </tr>
    }
}
