//! How far a run has got, and the bar that shows it.

use yew::prelude::*;

use crate::runner::Results;
use crate::ui::widgets::button;

#[derive(Clone, PartialEq)]
pub enum Status {
    /// There is no experiment.
    Idle,
    /// With the share that is done.
    Running(f64),
    Paused(f64),
    /// The lecturer is holding the results back.
    Held,
    /// A long run hasn't been started. With a guess at its seconds.
    Waiting(f64),
    Done,
    Failed(String),
}

#[derive(Clone, PartialEq)]
pub struct Progress {
    /// The latest results, which may be an earlier job's.
    pub latest: Option<Results>,
    /// Whether they are an earlier job's.
    pub stale: bool,
    pub status: Status,
    /// Pauses, resumes, starts or reveals the run.
    pub toggle: Callback<MouseEvent>,
}

impl Progress {
    /// The results of the job as it is now, finished or not.
    pub fn current(&self) -> Option<&Results> {
        self.latest.as_ref().filter(|_| !self.stale)
    }

    pub fn finished(&self) -> Option<&Results> {
        self.current().filter(|results| results.is_complete())
    }

    /// A progress bar with its button, for a run that isn't over in a moment.
    pub fn bar(&self) -> Html {
        let bar = |class: &'static str, share: f64, text: String, action: &str| {
            html! {
                <div class={classes!("progress", class)}>
                    <progress aria-label="Progress of the run" value={share.to_string()} />
                    <span>{ text }</span>
                    { button("", action, self.toggle.clone()) }
                </div>
            }
        };
        match &self.status {
            Status::Idle | Status::Done => Html::default(),
            Status::Running(share) => {
                bar("running", *share, format!("{:.0}%", share * 100.0), "Stop")
            }
            Status::Paused(share) => bar(
                "",
                *share,
                format!("Stopped at {:.0}%", share * 100.0),
                "Resume",
            ),
            Status::Waiting(seconds) => bar(
                "",
                0.0,
                format!("A long run: perhaps {}", duration(*seconds)),
                "Start",
            ),
            Status::Held => html! {
                <div class="progress held">
                    <b>{ "What do you predict?" }</b>
                    { button("leading", "Reveal", self.toggle.clone()) }
                </div>
            },
            Status::Failed(cause) => {
                html! { <p class="progress problem" role="alert">{ cause }</p> }
            }
        }
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{:.0} seconds", (seconds / 10.0).ceil() * 10.0),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.0} hours", seconds / 3600.0),
    }
}
