//! The SVG of one node.

use yew::prelude::*;

use super::drawing::coordinates;
use super::face::{Anchor, Line, Role, Spot};
use super::fit::{FOLD, Sheet};
use super::look::{Highlight, Look};
use super::picture::Subject;
use super::tile::TileView;
use crate::networks::diagram::{Fate, Item, Kind, Orientation, Point, Size};
use crate::ui::networks::extras::MarkKind;
use crate::ui::widgets::{Shared, px};
use crate::words::networks::tiles::tally;

/// Classes in `networks-extras.css`, from no clear cost to the greatest.
const HEAT: [&str; MarkKind::HOTTEST as usize + 1] = [
    "heat-0", "heat-1", "heat-2", "heat-3", "heat-4", "heat-5", "heat-6", "heat-7", "heat-8",
];

#[derive(PartialEq, Properties)]
pub struct NodeProps {
    pub sheet: Shared<Sheet>,
    pub place: usize,
    pub look: Look,
    pub can_fold: bool,
    /// Whether a concept that is folded away under it is being blamed.
    pub holds_blame: bool,
}

#[component]
pub fn Node(props: &NodeProps) -> Html {
    let NodeProps {
        sheet, place, look, ..
    } = props;
    let item = &sheet.diagram.items[*place];
    let face = &sheet.faces[*place];
    let is_expanded = sheet.diagram.has_items_below(*place);
    let expanded = (is_expanded || item.folded > 0).then(|| is_expanded.to_string());
    let line = |(spot, line): &(Spot, Line)| text(props, *spot, line);
    html! {
        <g id={format!("node-{place}")} class={node_classes(sheet, item, look)}
            transform={format!("translate({})", coordinates(corner(sheet, *place)))}
            role="treeitem" aria-level={(item.depth + 1).to_string()} aria-expanded={expanded}>
            <title>{ &look.description }</title>
            { outline("box", item.kind, face.size, 0.0) }
            if let Some((at, shape)) = face.tile {
                <TileView {at} {shape} tile={look.tile.clone()} current={look.current} />
            }
            { for face.lines.iter().map(line) }
            if look.tile.is_some() { { magnifier(face.size) } }
            if item.folded > 0 || props.can_fold { { fold_button(props, item, face.size) } }
        </g>
    }
}

/// The top left corner of an item's own box, which leaves any room for its fold to one side.
pub fn corner(sheet: &Sheet, place: usize) -> Point {
    let centre = sheet.layout.centres[place];
    let room = sheet.layout.boxes[place];
    Point {
        x: centre.x + room.width / 2.0 - sheet.faces[place].size.width,
        y: centre.y - room.height / 2.0,
    }
}

fn text(props: &NodeProps, spot: Spot, line: &Line) -> Html {
    let NodeProps {
        sheet, place, look, ..
    } = props;
    let counted = |wordiness| {
        let tile = look.tile.as_ref()?;
        let cells = sheet.picture.cells(sheet.diagram.items[*place].id)?;
        Some(tally(tile.right + tile.inferred, cells, wordiness))
    };
    let (class, words) = match line.role {
        Role::Name => ("name", line.text.clone()),
        Role::Growth => ("growth", line.text.clone()),
        Role::Restore => ("restore", line.text.clone()),
        Role::Value => ("value", look.value.clone().into()),
        Role::Tally(wordiness) => ("tally", counted(wordiness).unwrap_or_default().into()),
    };
    let anchor = match spot.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    html! { <text {class} text-anchor={anchor} x={px(spot.at.x)} y={px(spot.at.y)}>{ words }</text> }
}

/// Opens the concept's table, whichever tool is in hand. It shows only under the pointer.
fn magnifier(size: Size) -> Html {
    html! {
        <g class="overlay-button magnifier" data-button="look" transform={format!("translate({} 2)", px(size.width - 2.0))}>
            <title>{ "Look inside" }</title>
            <circle r="10" />
            <path d="M2 2l3 3M-1-4.5a3.5 3.5 0 1 0 .01 0" />
        </g>
    }
}

fn fold_button(props: &NodeProps, item: &Item, size: Size) -> Html {
    let (label, title, reach) = match item.folded {
        0 => ("−".to_owned(), "Fold this branch", 0.2),
        count => (format!("+{count}"), "Unfold this branch", 0.5),
    };
    let centre = match props.sheet.layout.orientation {
        Orientation::Upright => Point {
            x: size.width / 2.0,
            y: size.height + reach * FOLD.height,
        },
        Orientation::Sideways => Point {
            x: -reach * FOLD.width,
            y: size.height / 2.0,
        },
    };
    let width = if item.folded > 0 {
        FOLD.width - 2.0
    } else {
        18.0
    };
    let class = classes!(
        "fold",
        (item.folded == 0).then_some("overlay-button"),
        props.holds_blame.then_some("holds-blame")
    );
    html! {
        <g {class} data-button="fold" transform={format!("translate({})", coordinates(centre))}>
            <title>{ title }</title>
            <rect x={px(-width / 2.0)} y="-9" width={px(width)} height="18" rx="9" />
            <text y="4.2" text-anchor="middle">{ label }</text>
        </g>
    }
}

fn node_classes(sheet: &Sheet, item: &Item, look: &Look) -> Classes {
    let kind = match item.kind {
        Kind::Root => "root",
        Kind::Concept => "concept",
        Kind::Input => "input",
    };
    let fate = match item.fate {
        Fate::Intact => None,
        Fate::Moved => Some("moved"),
        Fate::Mended => Some("mended"),
        Fate::Ablated => Some("ablated"),
        Fate::Pruned | Fate::Unobserved => Some("pruned"),
        Fate::Vacated => Some("vacated"),
    };
    let highlight = look.highlight.map(|highlight| match highlight {
        Highlight::Marked(MarkKind::Pending) => "pending",
        Highlight::Marked(MarkKind::Suspect) => "suspect",
        Highlight::Marked(MarkKind::Needed) => "wanted",
        Highlight::Marked(MarkKind::Cost(heat)) => HEAT[usize::from(heat)],
        Highlight::Rising => "rising",
        Highlight::Right => "right",
        Highlight::Wrong => "wrong",
        Highlight::Blamed => "blamed",
        Highlight::Corrected => "corrected",
    });
    let picture = &sheet.picture;
    let has_a_table = !item.is_ghost() && !item.is_repeat && picture.subject != Subject::World;
    classes!(
        "node",
        kind,
        fate,
        highlight,
        item.is_ghost().then_some("ghost"),
        item.is_repeat.then_some("repeat"),
        (has_a_table && picture.grown_from(item.id).is_some()).then_some("grown"),
    )
}

/// A node's box from its top left corner, grown by `margin`. A concept's is the rounder.
pub fn outline(class: &'static str, kind: Kind, size: Size, margin: f64) -> Html {
    let width = size.width + 2.0 * margin;
    let height = size.height + 2.0 * margin;
    let radius = match kind {
        Kind::Input => 5.0,
        Kind::Concept | Kind::Root => (size.height / 5.0).min(12.0),
    };
    html! { <rect {class} x={px(-margin)} y={px(-margin)} width={px(width)} height={px(height)} rx={px(radius + margin)} /> }
}
