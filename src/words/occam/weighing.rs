//! What the reviser weighs: the cases side by side, and the evidence for each change.

use super::english::{English, capitalized};
use super::{count, joined, listed};
use crate::occam::{ANY, Contrast, Evidence, Parting, Side, Term, Trait};

/// Up to this many cases are named. More are counted.
const MAX_NAMED: usize = 3;

fn named(cases: &[String]) -> String {
    if cases.len() > MAX_NAMED {
        return count(cases.len(), "case");
    }
    let quoted: Vec<String> = cases.iter().map(|case| format!("“{case}”")).collect();
    listed(&quoted)
}

/// The cases for a revision, or those against it.
pub fn cases_or_none(cases: &[String]) -> String {
    match cases {
        [] => "no case".into(),
        _ => named(cases),
    }
}

/// What a revision does to the known cases, in one sentence.
pub fn result(evidence: &Evidence) -> String {
    let Evidence {
        supporting,
        opposing,
        still_right,
        ..
    } = evidence;
    let comes = |cases: &[String]| if cases.len() == 1 { "comes" } else { "come" };
    let gain = match supporting.len() {
        0 => "No more cases come out right".to_owned(),
        _ => format!("{} now {} out right", named(supporting), comes(supporting)),
    };
    match (opposing.len(), still_right) {
        (1.., _) => format!(
            "{gain}, but {} {} out wrong.",
            named(opposing),
            comes(opposing)
        ),
        (0, 0) => format!("{gain}."),
        (0, 1) => format!("{gain}, and the one that was right still is."),
        (0, many) => format!("{gain}, and the {many} that were right still are."),
    }
}

/// The heading over one side's cases.
pub fn side(heading: &str, side: &Side) -> String {
    if side.count > side.shown.len() {
        format!("{heading} ({} of {})", side.shown.len(), side.count)
    } else {
        heading.into()
    }
}

/// The part that a trait belongs to, unless that is the whole case: "handle".
pub fn part(found: &Trait, english: &English) -> Option<String> {
    /// A variable with this many letters is a word, by which the rule's sentence calls the part.
    const LETTERS_IN_A_WORD: usize = 3;
    let role = found.within.last()?;
    if let Some(word) = found
        .variable
        .as_ref()
        .filter(|it| it.len() >= LETTERS_IN_A_WORD)
    {
        return Some(english.word(word));
    }
    let is_one_of_several = *found.owner != *ANY && !english.is_implied(&found.owner);
    Some(english.word(if is_one_of_several {
        &found.owner
    } else {
        role
    }))
}

/// "colour", or "handle’s attachment".
pub fn name(found: &Trait, english: &English) -> String {
    let mut name = english.word(&found.role);
    if let Some(part) = part(found, english) {
        name = format!("{part}’s {name}");
    }
    match &found.same_as {
        Some(other) => format!("{name}: the {}", english.word(other)),
        None => name,
    }
}

pub fn title(found: &Trait, english: &English) -> String {
    capitalized(&name(found, english))
}

/// What one case has for a trait.
pub fn cell(found: &Trait, values: &[Term], english: &English) -> String {
    match (&found.same_as, values) {
        (Some(_), []) => "no".into(),
        (Some(_), _) => "yes".into(),
        (None, []) => "none".into(),
        (None, _) => joined(values.iter().map(|value| english.value(value)), ", "),
    }
}

/// The answer to "Does it tell them apart?"
pub fn parting(found: &Trait, english: &English) -> String {
    match &found.parting {
        Parting::Always => "Yes, every time.".into(),
        Parting::Mostly { parted, of } => format!("In {parted} of {of} cases."),
        Parting::No(Some(shared)) if found.same_as.is_none() => {
            format!("No, both can be {}.", english.value(shared))
        }
        Parting::No(_) => "No.".into(),
    }
}

/// Where a role has several fillers, such as parts, the one that only one side's cases all have.
fn telling_member(found: &Trait) -> Option<&Term> {
    let cells = || found.rightly.iter().chain(&found.wrongly);
    cells().find(|cell| cell.len() > 1)?;
    let only_in = |these: &[Vec<Term>], those: &[Vec<Term>], member: &Term| {
        these.iter().all(|cell| cell.contains(member))
            && !those.iter().any(|cell| cell.contains(member))
    };
    cells().flatten().find(|member| {
        only_in(&found.rightly, &found.wrongly, member)
            || only_in(&found.wrongly, &found.rightly, member)
    })
}

/// How a rule's allowance for failing conditions has changed.
pub fn tolerance(before: u32, after: u32) -> String {
    let most = |count: u32| match count {
        0 => "none".to_owned(),
        _ => format!("up to {count}"),
    };
    format!(
        "Now {} of its conditions may fail. Before, {} could.",
        most(after),
        most(before)
    )
}

/// What the comparison has shown.
pub fn finding(contrast: &Contrast, english: &English) -> String {
    if contrast.rightly.count == 0 {
        return "So far it has accepted no case rightly, so there is little to go on. ".into();
    }
    let the = |found: &Trait| match telling_member(found) {
        Some(member) => format!("the {}", english.value(member)),
        None => format!("the {}", name(found, english)),
    };
    let always = contrast
        .traits
        .iter()
        .filter(|it| it.parting == Parting::Always);
    let always: Vec<String> = always.map(the).collect();
    let used = contrast.traits.iter().find(|found| found.is_used);
    match (&always[..], used) {
        ([only], _) => format!("Only {only} tells them apart. "),
        ([], Some(used)) => {
            format!(
                "Nothing tells them all apart, but {} does for most. ",
                the(used)
            )
        }
        ([], None) => "No one feature tells them apart. ".into(),
        (several, _) => format!("So far {} each tell them apart. ", listed(several)),
    }
}
