//! What a network does once it has answered: the paper's Table 2, and an alternative to it.

use std::collections::HashSet;

use super::mending::Doubt;
use super::{Network, Record};
use crate::networks::Id;

/// Decides which nodes to probe, and which to update or rewire. One diagnosis lasts a whole trial,
/// so it may remember earlier examples.
pub trait Diagnosis: CloneDiagnosis {
    /// Learns from the example that the network has just answered.
    fn learn(&mut self, network: &mut Network);

    /// Is told that a concept has been rewired, and has relearnt its cells from this record.
    fn take_over(&mut self, _a: Id, _record: Record) {}

    /// Its reason, if it has one, to doubt the wiring and so to probe every concept.
    fn doubt(&self) -> Option<Doubt> {
        None
    }
}

/// Lets a trial be copied midway. Any diagnosis that is `Clone` has this.
pub trait CloneDiagnosis {
    fn clone_diagnosis(&self) -> Box<dyn Diagnosis>;
}

impl<D: Diagnosis + Clone + 'static> CloneDiagnosis for D {
    fn clone_diagnosis(&self) -> Box<dyn Diagnosis> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Diagnosis> {
    fn clone(&self) -> Self {
        self.as_ref().clone_diagnosis()
    }
}

/// Blame descends from the root through the wrong nodes. A wrong node whose children were all
/// right is the one that learns.
#[derive(Clone)]
pub struct PapersDiagnosis;

impl Diagnosis for PapersDiagnosis {
    fn learn(&mut self, network: &mut Network) {
        an_learning(network, network.root(), &mut HashSet::new());
    }
}

/// Table 2, in the paper's variables. Returns whether node `a` was right.
fn an_learning(network: &mut Network, a: Id, found_wrong: &mut HashSet<Id>) -> bool {
    let mut flag = true;
    if network.probe_or_presume(a) == network[a].last_value {
        return true;
    }
    // A concept that feeds several others is blamed only once.
    if !found_wrong.insert(a) {
        return false;
    }
    for n in network[a].children.clone() {
        if !an_learning(network, n, found_wrong) {
            flag = false;
        }
    }
    if !flag {
        return false;
    }
    if let Some(true_value) = network.probe(a) {
        network.update(a, network[a].last_input.clone(), true_value);
    }
    false
}

/// Every concept is probed, from the root down. Then, right or wrong, each learns its own probed
/// value from its children's.
#[derive(Clone)]
pub struct ProbeEveryNode;

impl Diagnosis for ProbeEveryNode {
    fn learn(&mut self, network: &mut Network) {
        let concepts = network.concepts();
        for &a in concepts.iter().rev() {
            network.probe(a);
        }
        for a in concepts {
            if let Some(output) = network.probe(a) {
                let input = network.probe_or_presume_children(a);
                network.update(a, input, output);
            }
        }
    }
}
