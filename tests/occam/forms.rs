//! What the fields of a form do to an item, and that nothing is removed unannounced.

use faultline::occam::{
    Comparison, Content, Design, EarlierFillers, FieldEdit, FieldError, Generator, Item, Kind, Lab,
    Mark, Sort, Variant, Within,
};
use faultline::words::occam::forms;

use crate::{EXAMPLES, example, frame, lab, learn, party};

/// An open form for one of a lab's rules.
struct Form {
    lab: Lab,
    content: Content,
    earlier_fillers: EarlierFillers,
}

impl Form {
    fn open(lab: &Lab, rule: usize) -> Self {
        Self {
            lab: lab.clone(),
            content: lab.content(Item::Rule(rule)).unwrap(),
            earlier_fillers: EarlierFillers::default(),
        }
    }

    fn of(rule: &str) -> Self {
        let mut lab = lab(&[rule], &["(E A (X) OUTCOME (YES))"]);
        lab.parties.push(party("US", "(POLITY)"));
        Self::open(&lab, 0)
    }

    /// Gives the remark that the edit brings.
    fn edit(&mut self, edit: FieldEdit) -> Option<String> {
        let removed = self.content.edit(edit.clone()).unwrap();
        self.earlier_fillers.follow(&edit);
        forms::removed_roles(&removed)
    }

    fn change_sort(&mut self, path: &[usize], sort: Sort) -> Option<String> {
        let vocabulary = self.lab.vocabulary();
        let fillers = &mut self.earlier_fillers;
        let edit = fillers.change_sort(&self.content, path, sort, &vocabulary);
        self.edit(edit.unwrap())
    }

    fn filler(&self, path: &[usize]) -> String {
        self.content.role(path).unwrap().filler.to_string()
    }
}

#[test]
fn any_sort_of_any_condition_can_be_changed_and_changed_back() {
    let mut rows_with_conditions = 0;
    for mut lab in EXAMPLES.map(example) {
        lab.parties.push(party("SOMEONE", "(PARTY)"));
        for (index, rule) in lab.rules.iter().enumerate() {
            rule.visit(&mut |path, role| {
                let mut form = Form::open(&lab, index);
                for &sort in form.content.within(path).sorts() {
                    let before = form.content.role(path).unwrap().filler.roles().len();
                    let remark = form.change_sort(path, sort);
                    let after = form.content.role(path).unwrap().filler.roles().len();
                    assert!(after >= before || remark.is_some(), "{role:?} as {sort:?}");
                }
                form.change_sort(path, role.filler.sort());
                assert_eq!(form.content, Content::Rule(rule.clone()));
                rows_with_conditions += usize::from(!role.filler.roles().is_empty());
            });
        }
    }
    assert!(rows_with_conditions > 10);
}

#[test]
fn a_change_of_sort_names_what_it_removes() {
    let mut form = Form::of("(E ACTOR ?X:(POLITY EXPORTS ?Y ECONOMY (FREE))) L (YES)");
    assert_eq!(form.change_sort(&[0, 0], Sort::Value), None);
    assert_eq!(form.filler(&[0, 0]), "(POLITY EXPORTS ?Y ECONOMY (FREE))");
    form.change_sort(&[0, 0], Sort::Variable);
    assert_eq!(
        form.change_sort(&[0, 0], Sort::Party).unwrap(),
        "That also removed “actor polity”, “exports ?Y” and “economy free”. Undo brings them back."
    );
}

#[test]
fn conditions_that_are_set_aside_are_named_until_they_are_back() {
    let mut form = Form::of("(E A (X B (Y))) L (YES)");
    form.change_sort(&[0, 0], Sort::Party);
    let reminder =
        |sort| forms::roles_set_aside(form.earlier_fillers.set_aside(&form.content, &[0, 0], sort));
    assert!(reminder(Sort::Same).unwrap().contains("has lost “b y”"));
    assert_eq!(reminder(Sort::Variable), None);
}

#[test]
fn conditions_come_back_after_other_edits() {
    let mut form = Form::of("(E A (X)) (F B (Y) C (Z D (W))) L (YES BY (P Q (R)))");
    form.change_sort(&[1, 1], Sort::OneOf);
    form.change_sort(&[2, 0], Sort::Party);
    form.edit(FieldEdit::Filler(vec![1, 1], "u, v".into()));
    form.edit(FieldEdit::RoleName(vec![1, 1], "renamed".into()));
    form.edit(FieldEdit::RemoveRole(vec![1, 0]));
    form.edit(FieldEdit::RemoveAntecedent(0));
    form.edit(FieldEdit::AddAntecedent(1, frame("(G)")));
    form.change_sort(&[0, 0], Sort::Value);
    form.change_sort(&[2, 0], Sort::Value);
    assert_eq!(form.filler(&[0, 0]), "(Z D (W))");
    assert_eq!(form.filler(&[2, 0]), "(P Q (R))");
}

#[test]
fn an_earlier_filler_never_undoes_a_later_edit() {
    let mut form = Form::of("(E A (X B (Y) C (Z)) N <6) L (YES)");
    form.change_sort(&[0, 0], Sort::Variable);
    form.edit(FieldEdit::RemoveRole(vec![0, 0, 0]));
    form.change_sort(&[0, 0], Sort::Value);
    assert_eq!(form.filler(&[0, 0]), "(X C (Z))");

    form.change_sort(&[0, 1], Sort::Bound(Comparison::Over));
    form.edit(FieldEdit::Filler(vec![0, 1], "7".into()));
    form.change_sort(&[0, 1], Sort::Bound(Comparison::Under));
    assert_eq!(form.filler(&[0, 1]), "<7");
}

#[test]
fn removing_a_role_or_an_antecedent_names_what_was_under_it() {
    let mut form = Form::of("(E A (X B (Y C (Z))) D (W)) (F G <2) L (YES)");
    assert_eq!(form.edit(FieldEdit::RemoveRole(vec![0, 1])), None);
    assert_eq!(
        form.edit(FieldEdit::RemoveRole(vec![0, 0])).unwrap(),
        "That also removed “b y (c z)”. Undo brings it back."
    );
    assert_eq!(
        form.edit(FieldEdit::RemoveAntecedent(1)).unwrap(),
        "That also removed “g under 2”. Undo brings it back."
    );
}

#[test]
fn retyping_a_field_keeps_the_conditions_under_it() {
    let mut form = Form::of("(E A ?X:(P B (Y)) C (Q D (Z))) L (YES)");
    form.edit(FieldEdit::Filler(vec![0, 0], "v".into()));
    form.edit(FieldEdit::Description(vec![0, 0], String::new()));
    form.edit(FieldEdit::Filler(vec![0, 1], "5".into()));
    assert_eq!(form.filler(&[0, 0]), "?V:(* B (Y))");
    assert_eq!(form.filler(&[0, 1]), "(5 D (Z))");
}

#[test]
fn a_field_that_cannot_be_read_is_refused() {
    let mut content = Form::of("(E N <6) L (YES)").content;
    let refusals = [
        (FieldEdit::Name(" ".into()), FieldError::NoName),
        (FieldEdit::Link(" ".into()), FieldError::NoWord),
        (
            FieldEdit::Filler(vec![0, 0], "few".into()),
            FieldError::NotABound("few".into()),
        ),
        (
            FieldEdit::AllBut("-1".into()),
            FieldError::NotAWholeNumber("-1".into()),
        ),
        (
            FieldEdit::Mark(vec![0, 1], Mark::Kept),
            FieldError::NoSuchField,
        ),
    ];
    let before = content.clone();
    for (edit, refusal) in refusals {
        assert_eq!(content.edit(edit), Err(refusal));
    }
    assert_eq!(content, before);
    assert_eq!(content.within(&[1, 0]), Within::Consequent);
}

#[test]
fn a_removed_kind_names_its_members() {
    let mut kind = Kind {
        name: "WARM".into(),
        members: Vec::new(),
    };
    assert_eq!(forms::removed_kind(&kind), None);
    kind.members = vec!["RED".into(), "ORANGE".into()];
    let remark = forms::removed_kind(&kind).unwrap();
    assert!(remark.contains("red and orange. Undo"), "{remark}");
}

#[test]
fn turning_generated_domains_off_names_the_settings_that_go() {
    let mut design = Design::for_generated_domains();
    assert_eq!(forms::cleared_settings(&design), None);
    design.examples = vec![2, 5];
    design.generate = Some(Generator {
        chains: 4,
        ..Generator::default()
    });
    let remark = forms::cleared_settings(&design).unwrap();
    assert!(
        remark.contains("after 2 and 5 cases and your settings"),
        "{remark}"
    );
    design.set_generated(false);
    assert_eq!((design.generate, design.examples), (None, vec![]));
}

#[test]
fn adopting_names_the_conditions_that_go() {
    let cases = [
        "(E A (X) B (X) OUTCOME (YES))",
        "(E A (X) B (Y) OUTCOME (YES))",
    ];
    let (walk, _) = learn(&lab(&["(E A (X) B (X)) RESULT (YES)"], &cases));
    let remark = forms::adopted(&walk.revisions());
    assert!(remark.contains("“r1” (drop B (X)). Undo"), "{remark}");
}

#[test]
fn choosing_one_learner_leaves_the_others() {
    let mut design = Design::for_rules(&[]);
    design.set_variant(Variant::Nearest, true);
    design.set_variant(Variant::Repaired, false);
    assert_eq!(design.variants, [Variant::Nearest, Variant::Written]);
}

#[test]
fn a_variable_can_be_described_by_any_sort() {
    let mut form = Form::of("(E A ?X) L (YES OF ?X)");
    let mut described = Vec::new();
    for sort in Within::Antecedent
        .descriptions()
        .into_iter()
        .take(4)
        .map(Some)
        .chain([None])
    {
        let edit = form
            .content
            .redescribe(&[0, 0], sort, &form.lab.vocabulary());
        form.edit(edit.unwrap());
        described.push(form.filler(&[0, 0]));
    }
    assert_eq!(described, ["?X:(X)", "?X:@US", "?X:{X}", "?X:<0", "?X"]);
}

#[test]
fn a_described_filler_becomes_a_variable_of_its_own() {
    let mut form = Form::of("(E A (P B (Q)) C ?Z) L (YES OF ?Z)");
    form.change_sort(&[0, 0], Sort::Variable);
    assert_eq!(form.filler(&[0, 0]), "?Y:(P B (Q))");
}

#[test]
fn a_repeated_word_in_a_list_counts_once() {
    let names = faultline::occam::read_names("red, Orange, RED, orange, pink");
    assert_eq!(faultline::occam::write_names(&names), "RED, ORANGE, PINK");
}

#[test]
fn an_item_is_followed_through_edits_and_back() {
    use faultline::occam::Edit;
    let before = example("grain-embargo");
    let after = |edit| {
        let mut lab = before.clone();
        lab.apply(edit).unwrap();
        lab
    };
    for item in [
        Item::Rule(0),
        Item::Party(0),
        Item::Case(0),
        Item::Question(0),
    ] {
        let second = item.list().item(1);
        let moved = after(Edit::Move(item, 1));
        assert_eq!(moved.successor(&before, item), Some(second));
        assert_eq!(before.successor(&moved, second), Some(item));
    }
    let mut rule = before.rules[2].clone();
    rule.name = "renamed".into();
    let renamed = after(Edit::Rule(2, rule));
    assert_eq!(
        before.successor(&renamed, Item::Rule(2)),
        Some(Item::Rule(2))
    );
    let copied = after(Edit::Duplicate(Item::Rule(1)));
    assert_eq!(before.successor(&copied, Item::Rule(2)), None);
    assert_eq!(
        before.successor(&copied, Item::Rule(3)),
        Some(Item::Rule(2))
    );
}

#[test]
fn the_phrases_on_offer_come_from_the_words_in_use() {
    let lab = example("grain-embargo");
    let english = faultline::words::occam::english::English::of(&lab);
    let vocabulary = lab.vocabulary();
    let rule = lab.content(Item::Rule(0)).unwrap();
    let owners = english.owners(&rule);
    let buyer = &owners
        .iter()
        .find(|owner| owner.name == "the buyer")
        .unwrap()
        .path;
    let phrases = |offers: Vec<faultline::words::occam::english::Offer>| -> Vec<String> {
        offers.into_iter().map(|offer| offer.phrase).collect()
    };
    assert_eq!(
        phrases(english.additions(&rule, buyer, "exp", &vocabulary)),
        ["the buyer exports the goods"]
    );
    assert_eq!(
        phrases(english.alternatives(&rule, &[0, 2, 1], &vocabulary)),
        ["the buyer has a controlled economy"]
    );
}

#[test]
fn a_phrase_is_denied_as_it_is_added_and_brings_no_warning() {
    let mut form = Form::of("(E A (X)) L (YES)");
    let fact = FieldEdit::AddAntecedent(1, frame("(VETO)"));
    form.edit(FieldEdit::AddNegated(fact.into()));
    let role = frame("(E B (Y))").roles.remove(0);
    form.edit(FieldEdit::AddNegated(
        FieldEdit::AddRole(vec![0], role).into(),
    ));
    form.edit(FieldEdit::AddAntecedent(2, frame("(UNHEARD-OF)")));

    let negated = [&[0, 0][..], &[0, 1], &[1], &[2]].map(|path| form.content.is_negated(path));
    assert_eq!(negated, [false, true, true, false]);
    let Content::Rule(rule) = form.content else {
        panic!("the form is that of a rule");
    };
    form.lab.rules = vec![rule];
    let mistakes = form.lab.mistakes();
    let warned: Vec<_> = mistakes.iter().map(|lint| &lint.path).collect();
    assert_eq!(warned, [&[2]]);
}
