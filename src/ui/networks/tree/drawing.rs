//! The SVG of a sheet's wires and nodes. Each node is drawn again only when its look changes.

use yew::prelude::*;

use super::fit::Sheet;
use super::look::{Look, Showing};
use super::mends::mend_marks;
use super::node::Node;
use crate::networks::diagram::{Fate, Item, Point};
use crate::ui::widgets::Shared;

/// A smaller tree is not offered for folding.
const LEAST_ITEMS_TO_FOLD: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Wire {
    Ghost,
    Sound,
    Probed,
    Faulty,
    Mended,
}

impl Wire {
    /// In the order in which they are drawn, so that the more telling ones lie on top.
    const ALL: [Self; 5] = [
        Self::Ghost,
        Self::Sound,
        Self::Probed,
        Self::Faulty,
        Self::Mended,
    ];

    fn of(item: &Item, is_probed: bool) -> Self {
        if item.is_ghost() {
            Self::Ghost
        } else if item.fate == Fate::Mended {
            Self::Mended
        } else if item.is_miswired() {
            Self::Faulty
        } else if is_probed {
            Self::Probed
        } else {
            Self::Sound
        }
    }

    fn class(self) -> &'static str {
        match self {
            Self::Ghost => "wire ghost",
            Self::Sound => "wire",
            Self::Probed => "wire probed",
            Self::Faulty => "wire faulty",
            Self::Mended => "wire mended",
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct DrawingProps {
    pub sheet: Shared<Sheet>,
    pub showing: Showing,
}

#[component]
pub fn Drawing(DrawingProps { sheet, showing }: &DrawingProps) -> Html {
    let items = &sheet.diagram.items;
    let look = |place: usize| {
        Look::new(
            &sheet.picture,
            &sheet.diagram,
            &items[place],
            &sheet.faces[place],
            showing,
        )
    };
    let looks: Vec<Look> = (0..items.len()).map(look).collect();
    let is_an_example = matches!(showing, Showing::Example(_));
    let kinds = items
        .iter()
        .zip(&looks)
        .map(|(item, look)| Wire::of(item, is_an_example && look.is_probed()));
    let wires =
        use_memo(
            (sheet.clone(), kinds.collect::<Vec<_>>()),
            |(sheet, kinds)| {
                Html::from_iter(Wire::ALL.map(
                    |kind| html! { <path class={kind.class()} d={wires(sheet, kinds, kind)} /> },
                ))
            },
        );

    let holding_blame = folds_holding_blame(sheet, showing);
    let offers_folding = sheet.picture.diagram.items.len() >= LEAST_ITEMS_TO_FOLD;
    let node = |(place, look): (usize, Look)| {
        let can_fold = offers_folding && place > 0 && sheet.diagram.has_items_below(place);
        html! { <Node key={key(items, place)} sheet={sheet.clone()} {place} {look} {can_fold} holds_blame={holding_blame.contains(&place)} /> }
    };
    html! {
        <>
            <g aria-hidden="true">{ (*wires).clone() }{ showing.frame().map(|frame| mend_marks(sheet, frame)) }</g>
            <g>{ for looks.into_iter().enumerate().map(node) }</g>
        </>
    }
}

/// Keeps each node to one element of the page, however the tree changes round it.
fn key(items: &[Item], place: usize) -> String {
    let item = &items[place];
    match item.parent {
        Some(parent) if item.is_repeat || item.fate == Fate::Vacated => {
            format!("{} under {}", item.id.index(), items[parent].id.index())
        }
        _ => item.id.index().to_string(),
    }
}

/// All the wires of one kind, as one path.
fn wires(sheet: &Sheet, kinds: &[Wire], kind: Wire) -> String {
    let mut path = String::new();
    for (place, item) in sheet.diagram.items.iter().enumerate() {
        if let Some(to) = item.wire
            && kinds[place] == kind
        {
            path += &wire(sheet, place, to);
        }
    }
    path
}

/// The path of one wire, between two places.
pub fn wire(sheet: &Sheet, from: usize, to: usize) -> String {
    let [start, first, second, end] = sheet.layout.wire(from, to).map(coordinates);
    format!("M{start}C{first} {second} {end}")
}

/// The places of the folded items under which a concept is being blamed.
fn folds_holding_blame(sheet: &Sheet, showing: &Showing) -> Vec<usize> {
    let whole = &sheet.picture.diagram;
    let Showing::Example(frame) = showing else {
        return Vec::new();
    };
    let drawn_at = |origin: usize| sheet.origins.binary_search(&origin).ok();
    let blamed = frame.phase.blamed().filter_map(|id| whole.place_of(id));
    let hidden = blamed.filter(|&origin| drawn_at(origin).is_none());
    hidden
        .filter_map(|origin| whole.above(origin).find_map(drawn_at))
        .collect()
}

/// A point as SVG writes it, on whole pixels.
pub fn coordinates(point: Point) -> String {
    format!("{} {}", point.x.round() as i32, point.y.round() as i32)
}
