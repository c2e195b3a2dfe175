//! Holds the batched engine to the plain one, example by example.

use faultline::curves::{Score, Stream};
use faultline::networks::{Distance, Engine, Method, Phase, Place, Values, outline};
use proptest::prelude::*;

use super::random_labs::*;
use super::watching::worked;
use super::*;

/// Between them, these reach every kind of table and every width of counter.
const SHAPES: [Shape; 8] = [
    shape(6, 2, 3),
    shape(30, 2, 4),
    shape(30, 4, 6),
    shape(12, 3, 20),
    shape(8, 2, 64),
    shape(60, 40, 3),
    shape(300, 300, 2),
    shape(14, 12, 2),
];

/// Both engines make the same mistakes and probes at every example, and so does the trial that
/// is watched.
fn assert_engines_agree(lab: &Lab, random: &mut Stream) {
    let method = lab.variants[0].method;
    let expected = scores(lab, Engine::Plain);
    assert_eq!(scores(lab, Engine::Fastest), expected, "{method:?}");

    let earlier = random.below(lab.examples);
    let watched = worked(lab, Place::Example(earlier + 1)).unwrap();
    let so_far = &expected[..=earlier as usize];
    let score = Phase::new(watched, Phase::END).score();
    assert_eq!(i64::from(score.mistakes), Score::mistakes_in(so_far));
    assert_eq!(
        score.probes,
        so_far.iter().map(|score| score.probes).sum::<u32>()
    );

    let is_later_mistake = |&number: &u32| expected[number as usize - 1].mistakes > 0;
    let next_mistake = (earlier + 1..=lab.examples).find(is_later_mistake);
    assert_eq!(
        worked(lab, Place::MistakeAfter(earlier)).map(|mistake| mistake.number),
        next_mistake
    );
}

#[test]
fn the_engines_agree_on_every_method_in_every_shape() {
    let random = &mut stream(1);
    for method in every_method() {
        for shape in SHAPES {
            let mut lab = random_lab(random, shape);
            lab.examples = lab.examples.min(300);
            lab.variants[0].method = method;
            lab.variants[0].flat = random.chance(0.3);
            damage(&mut lab, random, 2);
            assert_engines_agree(&lab, random);
        }
    }
}

#[test]
fn the_engines_agree_on_every_method_when_nodes_are_shared() {
    let random = &mut stream(2);
    for method in every_method() {
        for shape in [shape(8, 2, 3), shape(30, 2, 4), shape(20, 4, 6)] {
            let mut lab = random_graph(random, shape, 12);
            lab.examples = lab.examples.min(300);
            lab.variants[0].method = method;
            damage(&mut lab, random, 3);
            assert_engines_agree(&lab, random);
        }
    }
}

#[test]
fn the_engines_agree_on_ordinal_distances_of_thousands_of_steps() {
    let target = outline::balanced("40-1", &Values::Counted(64)).unwrap();
    let mut lab = Lab {
        target,
        examples: 300,
        block: 1,
        ..Lab::default()
    };
    for k in [1, 3] {
        lab.variants[0].method = Method {
            k,
            distance: Distance::Ordinal,
            ..Method::default()
        };
        assert_engines_agree(&lab, &mut stream(1));
    }
}

/// The flat learner groups its inputs by their values and by the length of the trial, and leaves
/// the greatest distances to the scan. Few inputs make examples recur, with new labels under noise.
#[test]
fn the_engines_agree_on_flat_learners_of_every_width() {
    let random = &mut stream(3);
    let widths = [
        ("9-1", 2),
        ("254-1", 2),
        ("255-1", 2),
        ("5-1", 4),
        ("31-1", 4),
        ("3-1", 16),
        ("3-1", 17),
        ("7-1", 64),
    ];
    for (levels, values) in widths {
        for method in every_method()
            .into_iter()
            .filter(|method| [1, 3, 16].contains(&method.k))
        {
            if random.chance(0.7) {
                continue;
            }
            let mut lab = Lab {
                target: outline::balanced(levels, &Values::Counted(values)).unwrap(),
                examples: 1 + random.below(900),
                block: 1 + random.below(40),
                ..Lab::default()
            };
            lab.variants[0].flat = true;
            lab.variants[0].method = method;
            let expected = scores(&lab, Engine::Plain);
            assert_eq!(
                scores(&lab, Engine::Fastest),
                expected,
                "{levels}, {method:?}"
            );
        }
    }
}

#[test]
fn the_engines_agree_on_a_file() {
    let text = std::fs::read_to_string("tests/frozen/data.json").unwrap();
    let mut lab = networks(&Scenario::from_json(&text).unwrap().lab);
    lab.block = 1;
    for method in every_method() {
        lab.variants[0].method = method;
        assert_engines_agree(&lab, &mut stream(1));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Only in a long trial does the batched engine keep a table of more than 256 cells.
    #[test]
    fn the_engines_agree_over_long_trials(seed: u64, faults in 0..8u32, papers: bool) {
        let random = &mut stream(seed);
        let shape = pick(random, &[shape(6, 2, 3), shape(12, 3, 12), shape(8, 2, 30), shape(14, 12, 2)]);
        let mut lab = random_lab(random, shape);
        lab.examples *= 4;
        if !papers {
            lab.variants[0].method = pick(random, &every_method());
        }
        damage(&mut lab, random, faults);
        assert_engines_agree(&lab, random);
    }
}
