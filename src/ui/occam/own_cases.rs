//! Answers the header's "Use your own data" with the dialog that imports cases.

use yew::prelude::*;

use super::import::ImportDialog;
use super::state::StateProps;
use crate::ui::modal::{Modal, use_modal};
use crate::ui::widgets::set;

#[component]
pub fn OwnCases(StateProps { state }: &StateProps) -> Html {
    let modal = use_modal();
    html! {
        if *modal == Some(Modal::OwnCases) {
            <ImportDialog state={state.clone()} onclose={set(&modal, None)} />
        }
    }
}
