//! The settings of the experiment, as a file holds them.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::repair::Repair;
use crate::occam::notation::Rule;

/// The experiment of Figure 3, on any domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    pub seed: u64,
    /// Each has its own order of cases and its own faults, which all variants share.
    pub trials: u32,
    pub variants: Vec<Variant>,
    /// The numbers of training cases after which to test. If empty, an even spread.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub faults: Faults,
    #[serde(skip_serializing_if = "is_default")]
    pub predict_from: PredictFrom,
    #[serde(skip_serializing_if = "is_default")]
    pub test_on: TestOn,
    /// The chance that a training case is given a wrong outcome.
    #[serde(skip_serializing_if = "is_default")]
    pub noise: f64,
    /// Draws a new domain for each trial, in place of the lab's rules and cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generate: Option<Generator>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            seed: 1,
            trials: 100,
            variants: vec![Variant::Correct, Variant::Faulty, Variant::Repaired],
            examples: Vec::new(),
            faults: Faults::default(),
            predict_from: PredictFrom::default(),
            test_on: TestOn::default(),
            noise: 0.0,
            generate: None,
        }
    }
}

impl Design {
    /// A first experiment on a lab's own rules and cases. It draws no faults, and it has a
    /// `correct` and a `faulty` theory only if the author has marked some condition as a fault.
    pub fn for_rules(rules: &[Rule]) -> Self {
        if rules.iter().any(Rule::has_faults) {
            return Self::default();
        }
        Self {
            variants: vec![Variant::Written, Variant::Repaired],
            ..Self::default()
        }
    }

    /// A first experiment on generated domains, in which each rule borrows one wrong condition.
    pub fn for_generated_domains() -> Self {
        Self {
            generate: Some(Generator::default()),
            faults: Faults {
                borrowed: 1,
                ..Faults::default()
            },
            ..Self::default()
        }
    }

    /// This experiment, with the reviser too if that is the repair which the lab has chosen.
    pub fn covering(mut self, repair: Repair) -> Self {
        if repair == Repair::Nearest {
            self.variants.push(Variant::Nearest);
        }
        self
    }

    /// Adds a learner to the experiment, or takes it out.
    pub fn set_variant(&mut self, variant: Variant, is_wanted: bool) {
        let is_in = |&other: &Variant| {
            if other == variant {
                is_wanted
            } else {
                self.variants.contains(&other)
            }
        };
        self.variants = Variant::ALL.into_iter().filter(is_in).collect();
    }

    /// Turns generated domains on or off. The points at which to test are cleared, since they were
    /// chosen for another number of cases.
    pub fn set_generated(&mut self, is_wanted: bool) {
        self.generate = is_wanted.then(Generator::default);
        self.examples.clear();
    }
}

/// One learner of the experiment, and so one curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    /// The theory without its faults.
    Correct,
    /// The theory with them, left as it is.
    Faulty,
    /// The faulty theory under the paper's repair.
    Repaired,
    /// The faulty theory under repair from the failed explanation.
    Nearest,
    /// The rules as they are written, with no drawn fault and no repair.
    Written,
}

impl Variant {
    pub const ALL: [Self; 5] = [
        Self::Correct,
        Self::Faulty,
        Self::Repaired,
        Self::Nearest,
        Self::Written,
    ];

    /// Its name in files and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Faulty => "faulty",
            Self::Repaired => "repaired",
            Self::Nearest => "nearest",
            Self::Written => "written",
        }
    }
}

/// Faults drawn anew for each trial, on top of those marked `~` in the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Faults {
    /// The dial: how many conditions each rule borrows from the others of its class.
    #[serde(skip_serializing_if = "is_default")]
    pub borrowed: u32,
    /// The dial's last stop, and the paper's: each rule borrows all that it can.
    #[serde(skip_serializing_if = "is_default")]
    pub borrow_all: bool,
    /// Also borrow conditions that contradict the rule, so that it can never apply.
    #[serde(skip_serializing_if = "is_default")]
    pub contradictions: bool,
    /// How many rules get one condition on a feature that is picked at random from the cases.
    #[serde(skip_serializing_if = "is_default")]
    pub random: u32,
    /// How many rules lose one of their conditions, and so come to ask too little.
    #[serde(skip_serializing_if = "is_default")]
    pub removed: u32,
}

/// A stop of the dial: how many conditions each rule borrows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Borrowing {
    Count(u32),
    All,
}

impl Faults {
    pub fn borrowing(&self) -> Borrowing {
        if self.borrow_all {
            Borrowing::All
        } else {
            Borrowing::Count(self.borrowed)
        }
    }

    pub fn set_borrowing(&mut self, borrowing: Borrowing) {
        self.borrow_all = borrowing == Borrowing::All;
        self.borrowed = match borrowing {
            Borrowing::Count(count) => count,
            Borrowing::All => 0,
        };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PredictFrom {
    #[default]
    Schemata,
    Rules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestOn {
    /// The cases not yet learnt from, and those held back.
    #[default]
    Unseen,
    /// Only the cases held back.
    HeldBack,
    /// Each case in turn, after learning from all the others.
    LeaveOneOut,
}

/// The shape of a generated domain: chains of rules, each from an action to a response and an
/// outcome. Two chains share each action, differ on one feature, and end in opposite outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Generator {
    pub chains: u32,
    /// Rules in each chain, at least two.
    pub steps: u32,
    /// Features that a chain's first rule tests, besides the action.
    pub conditions: u32,
    /// Features of each case. Those that its chain doesn't test are drawn independently.
    pub features: u32,
    /// Values of each feature.
    pub values: u32,
    pub cases: u32,
    pub held_back: u32,
    /// The chance that a case breaks one of its chain's conditions. It is then negative, unless
    /// the other chain of its action applies.
    pub near_misses: f64,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            chains: 6,
            steps: 3,
            conditions: 2,
            features: 12,
            values: 2,
            cases: 15,
            held_back: 100,
            near_misses: 0.0,
        }
    }
}
