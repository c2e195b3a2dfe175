//! The networks lab: the hierarchy on the left, and what it costs on the right.

mod curves;
mod drawing;
mod extras;
mod grid;
mod inspector;
mod labelled;
mod layout;
mod results;
mod sentence;
mod settings;
mod shapes;
mod stepper;
mod studies;
mod tools;
mod tree;
mod variants;
mod walk;

use std::rc::Rc;

use yew::prelude::*;

use super::store::{Store, use_store};
use super::widgets::Shared;
use crate::networks::{
    Edit, Hierarchy, Id, Lab, Target, TargetEdit, Variant, VariantEdit, View, WorkedExample,
};
use crate::scenario::{Action, Part};
use extras::Overlay;
use inspector::Inspector;
use labelled::LabelledDiagram;
use results::ResultsCard;
use stepper::Stepper;
use tools::{Tool, ToolState, Tools};
use tree::Tree;
use variants::Palette;
use walk::Walk;

const CONCEALED: &str = "This task hides the true hierarchy. Choose another variant.";

/// The lab as checked, with the variant on show.
pub struct Model {
    pub lab: Rc<Lab>,
    pub shown: usize,
    pub target: Target,
    pub hierarchy: Hierarchy,
    /// The task hides the true hierarchy, so nothing may show how the variant differs from it.
    pub secret: bool,
}

impl Model {
    fn new(lab: Rc<Lab>, shown: usize, secret: bool) -> Self {
        let target = Target::new(&lab).expect("the scenario has been checked");
        let hierarchy =
            Hierarchy::new(&target, &lab.variants[shown]).expect("the scenario has been checked");
        Self {
            lab,
            shown,
            target,
            hierarchy,
            secret,
        }
    }

    pub fn variant(&self) -> &Variant {
        &self.lab.variants[self.shown]
    }

    /// Whether the variant on show has the very hierarchy that the task hides.
    pub fn is_concealed(&self) -> bool {
        self.secret && self.variant().has_true_shape()
    }

    pub fn name(&self, id: Id) -> String {
        self.target[id].name.clone()
    }
}

fn edit_target(edit: TargetEdit) -> Action {
    Action::Networks(Edit::Target(edit))
}

fn edit_variant(edit: VariantEdit) -> Action {
    Action::Networks(Edit::Variant(edit))
}

fn show(view: View) -> Action {
    Action::View(view.into())
}

#[derive(PartialEq, Properties)]
pub struct LabProps {
    pub lab: Shared<Lab>,
}

#[component]
pub fn NetworksLab(LabProps { lab }: &LabProps) -> Html {
    let store = use_store();
    let scenario = &store.scenario;
    let view = scenario.view.networks;
    let secret = !scenario.shows(Part::World);
    let model = Shared(use_memo(
        (lab.clone(), view.variant, secret),
        |(lab, shown, secret)| Model::new(lab.0.clone(), *shown, *secret),
    ));
    let example = view.example.filter(|_| scenario.shows(Part::Steps));
    let stepping = use_stepping(&model, example, view.phase);
    let tool_state = use_state_eq(ToolState::default);
    let tool = tool_state.tool.or_first_offered(scenario);
    let screen = Screen {
        tool: tool.filter(|_| example.is_none()),
        overlay: use_state_eq(Rc::default),
        store,
        model,
        stepping,
        tool_state,
    };
    let labelled = use_labelled_diagram(&screen);
    html! {
        <div class="lab networks">
            { screen.hierarchy_card(labelled) }
            { screen.results_card() }
        </div>
    }
}

/// The phase of the example that is being stepped through, or why there can be none.
type Stepping = Option<Result<Shared<Walk>, String>>;

/// Working an example out takes a while, so that is not done again for each of its phases.
#[hook]
fn use_stepping(model: &Shared<Model>, example: Option<u32>, phase: u32) -> Stepping {
    let worked = use_memo((model.clone(), example), |(model, example)| {
        example.map(|example| work_out(model, example))
    });
    let stepping = use_memo((Shared(worked), phase), |(worked, phase)| {
        let walk = |worked| Shared(Rc::new(Walk::new(model, worked, *phase)));
        Option::clone(worked).map(|worked| worked.map(walk))
    });
    (*stepping).clone()
}

fn work_out(model: &Model, example: u32) -> Result<Rc<WorkedExample>, String> {
    if model.is_concealed() {
        return Err(CONCEALED.into());
    }
    let worked = WorkedExample::at(&model.lab, model.shown, example);
    worked.map(Rc::new).map_err(|error| error.to_string())
}

#[hook]
fn use_labelled_diagram(screen: &Screen) -> Rc<LabelledDiagram> {
    // An overlay that only changes the chart is no reason to lay the diagram out again.
    let marks = (!screen.overlay.marks.is_empty()).then(|| (*screen.overlay).clone());
    let walk = screen.walk().cloned();
    use_memo(
        (screen.model.clone(), screen.tool, walk, marks),
        |(model, tool, walk, marks)| match tool {
            Some(Tool::Draw) => LabelledDiagram::of_target(model),
            _ => LabelledDiagram::of_learner(
                model,
                walk.as_deref(),
                &marks.clone().unwrap_or_default(),
            ),
        },
    )
}

/// What the two cards are drawn from.
struct Screen {
    store: Store,
    model: Shared<Model>,
    stepping: Stepping,
    tool_state: UseStateHandle<ToolState>,
    /// None while stepping through, or if the task offers no tool.
    tool: Option<Tool>,
    overlay: UseStateHandle<Rc<Overlay>>,
}

impl Screen {
    fn walk(&self) -> Option<&Shared<Walk>> {
        self.stepping.as_ref()?.as_ref().ok()
    }

    /// Ablating and pruning act at once, so they select nothing.
    fn selected(&self) -> Option<Id> {
        match self.tool {
            Some(Tool::Ablate | Tool::Prune) => None,
            _ => self.tool_state.selected(&self.model),
        }
    }

    fn hierarchy_card(&self, labelled: Rc<LabelledDiagram>) -> Html {
        let tools = Tools {
            store: self.store.clone(),
            model: self.model.clone(),
            labelled: labelled.clone(),
            tool_state: self.tool_state.clone(),
            tool: self.tool,
        };
        let class = classes!(
            "card",
            "hierarchy",
            self.tool.map_or("stepping", Tool::class)
        );
        html! {
            <section {class} aria-label="Hierarchy">
                { tools.bar() }
                <Tree labelled={Shared(labelled)} selected={self.selected()} opened={self.store.piece}
                    onpick={tools.onpick()} ondrop={tools.ondrop()} />
                if self.tool != Some(Tool::Draw) { <Palette model={self.model.clone()} /> }
            </section>
        }
    }

    fn results_card(&self) -> Html {
        html! {
            <ResultsCard model={self.model.clone()} overlay={self.overlay.clone()} details={self.details()} />
        }
    }

    /// What stepping or drawing needs beside the diagram.
    fn details(&self) -> Option<Html> {
        let model = self.model.clone();
        match &self.stepping {
            Some(Ok(walk)) => {
                Some(html! { <Stepper {model} walk={walk.clone()} selected={self.selected()} /> })
            }
            Some(Err(cause)) => Some(html! { <p class="problem">{ cause }</p> }),
            None if self.tool == Some(Tool::Draw) => {
                let selected = self.selected().map(|id| model.name(id));
                let state = self.tool_state.clone();
                let onselect = Callback::from(move |name| state.set(state.holding(Some(name))));
                Some(html! { <Inspector {model} {selected} {onselect} /> })
            }
            None => None,
        }
    }
}
