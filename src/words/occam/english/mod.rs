//! Rules, cases, schemata, proofs and failures as sentences, made from the phrases that a lab
//! holds. No domain's word is written here. `docs/occam-format.md` says how phrases are written.
//!
//! Start at [`English`]. It hands a rule or frame to a `Speaker`, which takes the most specific
//! phrase for it, and then makes one more [`Clause`] for each role that is still unspoken.
//!
//! | File | Job |
//! |---|---|
//! | `lexicon`, `bundled` | A lab's phrases and names, its own or borrowed |
//! | `choice`, `plain` | Which template speaks of a frame or role |
//! | `cast`, `grammar` | What each participant is called |
//! | `speaker`, `statement`, `filling` | From frames and templates to clauses |
//! | `provisos` | What a rule denies, compares and calculates |
//! | `rules`, `facts`, `failures`, `proofs`, `offers` | What the page asks for |
//!
//! A new kind of filler needs its words in `English::value`, and a line in `Speaker::is_value`.
//! A new kind of antecedent needs a branch in `Speaker::antecedent`.

mod bundled;
mod cast;
mod choice;
mod clause;
mod facts;
mod failures;
mod filling;
mod grammar;
mod lexicon;
mod offers;
mod plain;
mod proofs;
mod provisos;
mod rules;
mod speaker;
mod statement;

pub use clause::{Clause, Part, Piece, Sentence};
pub use grammar::capitalized;
pub use lexicon::English;
pub use offers::{Offer, Owner};
pub use proofs::{Leaf, SpokenFact};
pub use speaker::Filled;
