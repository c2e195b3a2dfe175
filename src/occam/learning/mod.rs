//! Learning from cases, and repairing the theory when it can't explain one.
//!
//! | Module | Job |
//! |---|---|
//! | `knowledge` | The theory and the memory, with the history of revisions |
//! | `state` | The steps that every repair shares: predicting, explaining and adopting a revision |
//! | `foundation` | Making and generalizing rules from foundational examples |
//! | `blame` | The paper's repair, sections 2.2 and 2.3 |
//! | `reviser` | A second repair, which is not the paper's: it weighs all the cases, and mends rules that ask too much or too little |
//! | `learner` | Presenting a case, section 2.1, which calls on all of these |

mod blame;
mod foundation;
mod knowledge;
mod learner;
mod log;
mod reviser;
mod state;

pub use knowledge::Knowledge;
pub use learner::Learner;
