//! The fault finder. It knows a variant's wiring and what the probes gave, and nothing of the
//! target but each node's number of values and whether it can be observed.
//!
//! It takes each concept to be a table over its children, with some unknown share of exceptions,
//! and scores a repair by how much likelier that makes the probed values.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inquiry::{Inquiry, series};
use super::{Measurement, Measurements};
use crate::curves::fingerprint;
use crate::networks::examples::{Domain, Fit, Sample};
use crate::networks::experiment::Design;
use crate::networks::{Concept, Error, Id, Lab, Quantity, Standing};

const MAX_EXAMPLES: u64 = 10_000;
/// A repair must make the probes this much likelier, as a natural logarithm: 20 to 1.
const ENOUGH_EVIDENCE: f64 = 3.0;

pub struct Finder {
    pub sample: Sample,
    domain: Arc<Domain>,
    design: Design,
}

/// What the probes say about one concept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub node: Id,
    pub children: Vec<Id>,
    /// Examples whose children's values an earlier example had. Only these test the node.
    pub repeats: usize,
    /// The fewest of those that any table would get wrong.
    pub exceptions: usize,
    pub repair: Option<Repair>,
}

/// A node to bring under a concept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    pub node: Id,
    /// How many of the concept's exceptions would then be left.
    pub exceptions: usize,
    /// The natural logarithm of how much likelier the repair makes all the probes.
    pub evidence: f64,
}

impl Finding {
    /// A finding for each concept, once the study's only series has been measured. Those with a
    /// repair come first, by their evidence, and then the rest by their exceptions.
    pub fn all(measured: &Measurements) -> &[Self] {
        match measured.trial(0) {
            Some(Measurement::Finder(findings)) => findings,
            _ => &[],
        }
    }

    /// Evidence counts only to the hundredth, so that rounding errors don't break ties.
    fn strength(&self) -> impl Ord + use<> {
        let evidence = self.repair.map_or(0.0, |repair| repair.evidence);
        ((evidence * 100.0) as u32, self.exceptions)
    }
}

/// One trial of one series, which looks at a concept in each step.
pub(super) fn inquiry(
    lab: &Lab,
    domain: Arc<Domain>,
    variant: usize,
    examples: u32,
) -> Result<Inquiry<Measurement>, Error> {
    let finder = Arc::new(Finder::on(lab, domain.clone(), variant, examples)?);
    let concepts = finder.design.concepts().len();
    let noise = finder.design.method.noise.to_bits();
    let key = fingerprint(&(
        "finder",
        domain.key(),
        &finder.design.hierarchy,
        examples,
        noise,
    ));
    let seconds = 1e-8 * (concepts * domain.target.ids().len() * finder.sample.count) as f64;
    let mut plan = lab.plan(Vec::new());
    plan.series.push(series("", key, seconds));
    plan.trials = 1;
    Ok(Inquiry::new(plan, move |_, _| {
        let finder = finder.clone();
        let mut findings = Vec::new();
        Box::new(move || {
            // Of equal findings, the one nearer the root comes first.
            let mut from_root = finder.design.concepts().iter().rev();
            if let Some(concept) = from_root.nth(findings.len()) {
                findings.push(finder.finding(concept));
                return None;
            }
            findings.sort_by_key(|finding| Reverse(finding.strength()));
            Some(vec![Measurement::Finder(std::mem::take(&mut findings))])
        })
    }))
}

impl Finder {
    /// Probes every concept on the first examples of the first trial, with the variant's noise.
    pub fn new(lab: &Lab, variant: usize, examples: u32) -> Result<Self, Error> {
        lab.require_rows()?;
        Self::on(lab, Domain::new(lab)?, variant, examples)
    }

    fn on(lab: &Lab, domain: Arc<Domain>, variant: usize, examples: u32) -> Result<Self, Error> {
        Quantity::ExamplesToProbe.check(examples.into(), 2..=MAX_EXAMPLES)?;
        let design = lab.studied_design(&domain, variant)?;
        let available = domain.rows.as_ref().map_or(examples, |rows| rows.count);
        let sample = Sample::new(&domain, examples.min(available), design.method.noise)?;
        Ok(Self {
            sample,
            domain,
            design,
        })
    }

    fn finding(&self, concept: &Concept) -> Finding {
        let groups = self.groups(&concept.children);
        let fit = self.sample.fit(&groups, None, concept.id);
        Finding {
            node: concept.id,
            children: concept.children.clone(),
            repeats: self.sample.count - fit.cells,
            exceptions: fit.exceptions,
            repair: self.best_repair(concept, &groups, fit),
        }
    }

    /// The node that it would help most to bring under a concept, counting the loss to its parent.
    /// The concept's children make these `groups` of the examples, and fit them this well.
    fn best_repair(
        &self,
        concept: &Concept,
        groups: &[Vec<usize>],
        present: Fit,
    ) -> Option<Repair> {
        if present.exceptions == 0 {
            return None;
        }
        let present = self.likelihood(concept.id, present);
        let mut best: Option<Repair> = None;
        let nodes = self.domain.target.ids();
        for node in nodes.filter(|&node| self.could_feed(node, concept)) {
            let fit = self.sample.fit(groups, Some(node), concept.id);
            let own_gain = self.likelihood(concept.id, fit) - present;
            if own_gain < ENOUGH_EVIDENCE {
                continue;
            }
            let evidence = self.net_of_old_parent(own_gain, node);
            if evidence > best.map_or(ENOUGH_EVIDENCE, |best| best.evidence) {
                best = Some(Repair {
                    node,
                    exceptions: fit.exceptions,
                    evidence,
                });
            }
        }
        best
    }

    /// Whether a node could become a further child of a concept.
    fn could_feed(&self, node: Id, concept: &Concept) -> bool {
        let hierarchy = &self.design.hierarchy;
        self.domain.target[node].observed
            && hierarchy.standing(node) != Standing::Ablated
            && !concept.children.contains(&node)
            && !hierarchy.is_at_or_below(concept.id, node)
    }

    /// A gain from moving a node, together with what its present parent gains or loses by that.
    fn net_of_old_parent(&self, gain: f64, node: Id) -> f64 {
        let hierarchy = &self.design.hierarchy;
        let Some(parent) = hierarchy.parent(node).filter(|_| hierarchy.is_kept(node)) else {
            return gain;
        };
        let mut children = hierarchy.children(parent);
        let with_node = self.likelihood_given(parent, &children);
        children.retain(|&child| child != node);
        gain - with_node + self.likelihood_given(parent, &children)
    }

    fn groups(&self, inputs: &[Id]) -> Vec<Vec<usize>> {
        self.sample.groups(&self.domain.target, inputs)
    }

    fn likelihood_given(&self, node: Id, inputs: &[Id]) -> f64 {
        self.likelihood(node, self.sample.fit(&self.groups(inputs), None, node))
    }

    /// The log-likelihood of a node's probes: any label is as likely as another in each cell, and
    /// the exceptions come at whatever rate fits best.
    fn likelihood(&self, node: Id, fit: Fit) -> f64 {
        let values = self.domain.target[node].values.count() as f64;
        let count = self.sample.count as f64;
        let wrong = fit.exceptions as f64;
        let right = count - wrong;
        let of_right = right * (right / count).ln();
        let of_wrong = if fit.exceptions > 0 {
            wrong * (wrong / count / (values - 1.0)).ln()
        } else {
            0.0
        };
        let of_labels = fit.cells as f64 * values.ln();
        of_right + of_wrong - of_labels
    }

    /// Two examples in which a node's children agree and the node doesn't. Of all such pairs, one
    /// that the most other examples repeat, since a single probe may be noise.
    pub fn proof(&self, finding: &Finding) -> Option<[usize; 2]> {
        // The node that a repair would bring in must differ too.
        let mut differing = vec![finding.node];
        differing.extend(finding.repair.map(|repair| repair.node));
        let groups = self.groups(&finding.children);
        let conflicts = groups
            .iter()
            .filter_map(|group| self.conflict(group, &differing));
        let strongest = conflicts.min_by_key(|conflict| Reverse(conflict.support))?;
        Some(strongest.examples)
    }

    /// In one group, an example of the commonest kind, and one of the commonest kind that differs
    /// from it in all these nodes. Examples are of a kind if they agree in the nodes.
    fn conflict(&self, group: &[usize], nodes: &[Id]) -> Option<Conflict> {
        let kind = |example: usize| -> Vec<u8> {
            nodes
                .iter()
                .map(|&id| self.sample.value(example, id))
                .collect()
        };
        let mut counts: HashMap<Vec<u8>, usize> = HashMap::new();
        for &example in group {
            *counts.entry(kind(example)).or_default() += 1;
        }
        let support = |example: usize| counts[&kind(example)];
        let first = group
            .iter()
            .copied()
            .min_by_key(|&example| Reverse(support(example)))?;
        let differs = |&other: &usize| {
            nodes
                .iter()
                .all(|&id| self.sample.value(other, id) != self.sample.value(first, id))
        };
        let others = group.iter().copied().filter(differs);
        let second = others.min_by_key(|&example| Reverse(support(example)))?;
        Some(Conflict {
            examples: [first.min(second), first.max(second)],
            support: support(second),
        })
    }
}

/// Two examples that no one table can fit.
struct Conflict {
    examples: [usize; 2],
    /// How many examples are like the rarer of the two.
    support: usize,
}
