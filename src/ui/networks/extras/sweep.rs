//! The controls of the sweep, whose curves take the place of the learning curves.

use yew::prelude::*;

use super::{Options, StudyView, Sweep, hint};
use crate::networks::{Scored, Share, Varied};
use crate::runner::FaultSettings;
use crate::runner::csv::Axis;
use crate::ui::run::Progress;

pub(super) fn varied(options: Options) -> Varied {
    match options.swept_share {
        Some(share) => Varied::Share(share),
        None => Varied::Faults {
            most: options.most_faults,
        },
    }
}

/// The chart of a sweep. While an earlier sweep's curves are still drawn, it keeps their axes.
pub(super) fn chart(progress: &Progress, options: Options) -> Sweep {
    let latest = progress.latest.as_ref();
    let (varied, scored) = match latest.and_then(|it| it.job.notes.fault_settings.as_ref()) {
        Some(&FaultSettings::Swept { varied, scored, .. }) => (varied, scored),
        _ => (varied(options), options.scored),
    };
    Sweep {
        progress: progress.clone(),
        axis: Axis::of_sweep(varied),
        x_title: match varied {
            Varied::Faults { .. } => "Random faults",
            Varied::Share(Share::Noise) => "Wrong probes, %",
            Varied::Share(Share::Probed) => "Examples probed, %",
        },
        y_title: match scored {
            Scored::AllExamples => "Error over all the examples",
            Scored::LastBlock => "Error in the last block",
        },
    }
}

pub(super) fn controls(panel: &StudyView) -> Html {
    let name = &panel.model.variant().name;
    let explanation = match panel.options.swept_share {
        None => format!(
            "Each trial gives “{name}” its own random faults, one more at each step, for as long as \
             one can be made."
        ),
        Some(Share::Noise) => format!(
            "At each step “{name}” starts again on the same examples, and more of its probes give \
             a wrong value."
        ),
        Some(Share::Probed) => format!(
            "At each step “{name}” starts again on the same examples, and can probe its concepts \
             in more of them. It is always told the class."
        ),
    };
    html! {
        <>
            <div class="row transport" role="group" aria-label="What to vary">
                { panel.option("Random faults", |options| options.swept_share = None) }
                { panel.option("Wrong probes", |options| options.swept_share = Some(Share::Noise)) }
                { panel.option("Share probed", |options| options.swept_share = Some(Share::Probed)) }
            </div>
            <div class="row transport">
                { panel.option("Last block", |options| options.scored = Scored::LastBlock) }
                { panel.option("All examples", |options| options.scored = Scored::AllExamples) }
                <span class="spacer" />
                if panel.options.swept_share.is_none() {
                    { panel.count("Most faults", |options| &mut options.most_faults) }
                }
            </div>
            { hint(&explanation) }
        </>
    }
}
