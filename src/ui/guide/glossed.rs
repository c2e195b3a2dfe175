//! Text in which the lab's terms are buttons that show their definitions.

use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::ui::store::use_store;

#[wasm_bindgen]
extern "C" {
    /// Cuts a text into pieces, of which every second one is a term that the lab's guide defines.
    #[wasm_bindgen(js_name = splitAtTerms)]
    fn split_at_terms(lab: &str, text: &str) -> Vec<String>;
}

#[derive(PartialEq, Properties)]
pub struct GlossedProps {
    pub text: AttrValue,
}

/// A term is marked where it first appears in the text.
#[component]
pub fn Glossed(GlossedProps { text }: &GlossedProps) -> Html {
    let lab = use_store().scenario.lab.name();
    let pieces = use_memo((lab, text.clone()), |(lab, text)| split_at_terms(lab, text));
    html! {
        for (at, piece) in pieces.iter().enumerate() {
            if at % 2 == 0 {
                { piece }
            } else {
                // A real button would let the line break between it and the punctuation beside it.
                <span role="button" tabindex="0" class="term" data-lab={lab} data-words={piece.clone()} aria-haspopup="dialog">
                    { piece }
                </span>
            }
        }
    }
}
