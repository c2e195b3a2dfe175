//! The fault finder's verdict, its proof, and its repairs.

use yew::prelude::*;

use super::{Answer, Mark, MarkKind, Overlay, StudyView, finding, headings, hint, table};
use crate::networks::plain::mending::{Compared, Proof, ProofKind};
use crate::networks::{Finding, Findings, Id, VariantEdit, View};
use crate::runner::Results;
use crate::runner::csv::{Cell, Table};
use crate::scenario::Notice;
use crate::ui::export::Offer;
use crate::ui::networks::{Model, edit_variant, show};
use crate::ui::store::Store;
use crate::ui::widgets::button;
use crate::words::networks::{Examples, Mending};

pub(super) fn controls(panel: &StudyView) -> Html {
    html! {
        <div class="row transport">
            { panel.count("Examples to probe every node on", |options| &mut options.examples_to_probe) }
        </div>
    }
}

pub(super) fn answer(panel: &StudyView, results: &Results) -> Answer {
    let model = panel.model;
    let Some(findings) = results.findings() else {
        return Answer::default();
    };
    let words = Mending {
        target: &model.target,
        examples: Examples::of(&model.lab),
    };
    let proof = findings.proof.as_ref().map(|it| ProofTable::new(words, it));
    let repairs = words.repairs(&findings.mends);
    let html = html! {
        <>
            { finding(&words.verdict(findings)) }
            if !findings.mends.is_empty() {
                <div class="row">
                    { button("primary", &words.repair_button(&findings.mends), repair(panel.store, findings)) }
                </div>
            }
            if !repairs.is_empty() {
                <p>{ repairs.join(" ") }</p>
            }
            { proof.as_ref().map(ProofTable::draw) }
            { hint(&words.basis(findings)) }
        </>
    };
    Answer {
        html,
        overlay: suspects(model, findings),
        offers: html! {
            <>
                { offer_findings(model, results, findings) }
                { proof.map(ProofTable::offer) }
            </>
        },
    }
}

/// Adds the repaired variant, and closes the panel so that its curve and its sentence have room.
fn repair(store: &Store, findings: &Findings) -> Callback<MouseEvent> {
    let edit = edit_variant(VariantEdit::Repair(findings.repaired.clone()));
    let store = store.clone();
    Callback::from(move |_| {
        store.act(edit.clone());
        let history = store.workbench.history();
        if !matches!(history.notice, Some(Notice::Refusal(_))) {
            store.act(show(View {
                panel: None,
                ..history.scenario.view.networks
            }));
        }
    })
}

/// Marks each concept that lacks something, and the nodes that they need.
fn suspects(model: &Model, findings: &Findings) -> Overlay {
    let in_use = findings.concepts.iter().filter(|it| it.is_in_use);
    let mut lacking: Vec<_> = in_use.filter_map(|it| it.repair.as_ref()).collect();
    lacking.retain(|change| !change.gained.is_empty());
    let mut overlay = Overlay::default();
    for change in &lacking {
        overlay.legend = "The finder marks each suspect concept, and what it needs.".into();
        overlay.marks.push(Mark {
            node: change.concept,
            kind: MarkKind::Suspect,
            note: "suspect".into(),
            spoken: "other children would explain it better".into(),
        });
    }
    for change in lacking {
        for &node in &change.gained {
            if overlay.marks.iter().all(|mark| mark.node != node) {
                overlay.marks.push(Mark {
                    node,
                    kind: MarkKind::Needed,
                    note: "needed".into(),
                    spoken: format!("needed by {}", model.name(change.concept)),
                });
            }
        }
    }
    overlay
}

fn offer_findings(model: &Model, results: &Results, findings: &Findings) -> Html {
    const COLUMNS: [&str; 8] = [
        "variant",
        "concept",
        "examples",
        "repeats",
        "wrong",
        "needs",
        "wrong_after_repair",
        "needless",
    ];
    let names = |nodes: &[Id]| {
        let names: Vec<String> = nodes.iter().map(|&node| model.name(node)).collect();
        Cell::text(&names.join("; "))
    };
    let row = |finding: &Finding| {
        let repair = finding.repair.as_ref();
        let cells = vec![
            Cell::text(&model.variant().name),
            Cell::text(&model.name(finding.node)),
            findings.examples.into(),
            finding.agreement.repeats.into(),
            finding.agreement.exceptions.into(),
            repair.map(|change| names(&change.gained)).into(),
            repair.map(|change| change.after.exceptions).into(),
            repair.map(|change| names(&change.lost)).into(),
        ];
        // The study has a single series.
        (0, cells)
    };
    let rows: Vec<_> = findings.concepts.iter().map(row).collect();
    let results = results.clone();
    let table = Callback::from(move |()| results.study_table(&COLUMNS, rows.clone()));
    html! { <Offer name="Findings" file="findings" {table} /> }
}

/// Two examples side by side.
struct ProofTable {
    headings: [String; 4],
    /// The children that agree, then the concept, then the nodes that differ.
    rows: Vec<Vec<String>>,
    concept_row: usize,
}

impl ProofTable {
    fn new(words: Mending, proof: &Proof) -> Self {
        let row = |compared: &Compared, comparison: &str| {
            let node = &words.target[compared.node];
            let [first, second] = compared.values.map(|value| node.values.name(value));
            vec![node.name.clone(), first, second, comparison.to_owned()]
        };
        let [of_concept, of_others] = match proof.kind {
            ProofKind::Conflict => ["yet different", "different too"],
            ProofKind::Sufficiency => ["the same too", "different, to no effect"],
        };
        let mut rows: Vec<_> = proof.same.iter().map(|it| row(it, "the same")).collect();
        rows.push(row(&proof.concept, of_concept));
        rows.extend(proof.differing.iter().map(|it| row(it, of_others)));
        let [first, second] = proof.examples.map(|it| words.examples.numbered(it));
        Self {
            headings: ["Proof".into(), first, second, "These are".into()],
            rows,
            concept_row: proof.same.len(),
        }
    }

    fn headings(&self) -> [&str; 4] {
        self.headings.each_ref().map(String::as_str)
    }

    fn draw(&self) -> Html {
        table(
            "",
            headings(&self.headings()),
            &self.rows,
            Some(self.concept_row),
        )
    }

    fn offer(self) -> Html {
        let table = Callback::from(move |()| {
            let cells = |row: &Vec<String>| row.iter().map(|text| Cell::text(text)).collect();
            Table::new(&self.headings(), self.rows.iter().map(cells).collect())
        });
        html! { <Offer name="Proof" file="proof" {table} /> }
    }
}
