//! Remember: the pattern that the case leaves in memory, and any that were rebuilt.

use yew::prelude::*;

use crate::occam::Event;
use crate::ui::occam::foot::CaseProps;
use crate::ui::occam::parts::paged;
use crate::ui::occam::pattern::{self, Contrast};

#[component]
pub fn Remember(CaseProps { state, moment, .. }: &CaseProps) -> Html {
    let mut patterns = Vec::new();
    for event in moment.events_of_this_act() {
        match event {
            Event::Generalized(schema) => {
                patterns.push(pattern::titled(state, schema, Contrast::None));
            }
            Event::Rebuilt(all) => {
                for rebuilt in all {
                    let contrast = Contrast::Earlier(&rebuilt.old);
                    patterns.push(pattern::titled(state, &rebuilt.new, contrast));
                }
            }
            _ => {}
        }
    }
    paged(patterns)
}
