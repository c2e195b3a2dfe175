//! The hierarchy as a tree of tiles, and as something to handle.
//!
//! A [`Picture`] says what to draw. [`fit`] chooses a [`style`] for the room there is, and measures
//! each [`face`]. At each position of the playhead, every node then gets a [`look`].

mod cursor;
mod drawing;
mod face;
mod fit;
mod folds;
mod handling;
mod look;
mod measure;
mod mends;
mod node;
mod picture;
mod pointer;
mod style;
mod tile;
mod viewport;

use yew::prelude::*;

use super::case;
use crate::networks::Id;
use crate::networks::diagram::{Item, Size};
use crate::ui::widgets::{Icon, Shared, button, icon_button, px, set, use_size};
use crate::words::networks::tiles::LEGEND;
use cursor::Cursor;
use drawing::{Drawing, coordinates};
use fit::{Faces, Fit, Sheet};
use folds::Folds;
use handling::Handling;
pub use handling::{Chosen, Gesture};
pub use look::Showing;
pub use picture::{Picture, Subject, mended_wiring};
pub use pointer::Dragging;
use pointer::{Drag, use_pointer};
pub use tile::sample;
use viewport::{Viewport, ZOOM_STEP, use_steady_middle, use_zoom, zoomed};

#[derive(PartialEq, Properties)]
pub struct TreeProps {
    pub picture: Shared<Picture>,
    pub showing: Showing,
    pub selected: Option<Id>,
    /// Nodes that must not be folded away. The pane scrolls to the last.
    pub revealed: Vec<Id>,
    pub dragging: Dragging,
    /// The zoom and the folds start afresh when this changes.
    pub opened: u32,
    pub ongesture: Callback<Gesture>,
}

#[component]
pub fn Tree(props: &TreeProps) -> Html {
    let frame = use_node_ref();
    let pane = use_node_ref();
    let (width, height) = use_size(&frame);
    let room = Size { width, height };
    let zoom = use_zoom(&pane, props.opened);
    let folds = use_state_eq(Folds::default);
    let fresh_folds = folds.setter();
    use_effect_with(props.opened, move |_| fresh_folds.set(Folds::default()));
    let Scaled {
        sheet,
        scale,
        unzoomed_scale,
    } = use_sheet(props, room, *zoom, &folds);
    let viewport = Viewport {
        sheet: sheet.clone(),
        scale,
        unzoomed_scale,
        pane: pane.clone(),
        svg: use_node_ref(),
    };
    use_steady_middle(&viewport, *zoom);
    use_scrolling(&viewport, props, room, folds.is_all_open);
    let handling = Handling {
        pointer: use_pointer(&viewport),
        cursor: use_state_eq(Cursor::default),
        viewport: viewport.clone(),
        folds: folds.clone(),
        ongesture: props.ongesture.clone(),
    };

    let pointer = &handling.pointer;
    let cursor = handling.cursor.place(&sheet);
    let size = sheet.layout.size;
    let notes = props
        .picture
        .overlay()
        .map_or("", |overlay| &overlay.legend);
    html! {
        <div ref={frame} class="diagram" style={format!("--leaves: {}", props.picture.diagram.leaves())}>
            <div ref={pane} class={classes!("pane", pointer.drag.is_some().then_some("dragging"))}
                onpointerdown={pointer.on_down(props.dragging)} onpointermove={pointer.on_move()}
                onpointerup={pointer.on_up(handling.with(Handling::drop))}
                onpointercancel={handling.with(|handling, _| handling.pointer.put_down())}>
                <div class="sheet">
                    <div role="tree" tabindex="0" aria-activedescendant={format!("node-{cursor}")}
                        aria-label="Hierarchy. Arrow keys move between nodes, Enter uses the tool, and plus and minus unfold and fold."
                        onclick={pointer.on_click(handling.with(Handling::click))} onkeydown={handling.with(Handling::press)}>
                        <svg ref={viewport.svg.clone()} class="tree" role="none" data-figure="Diagram"
                            data-legend={format!("{LEGEND} {notes}").trim_end().to_owned()}
                            viewBox={format!("0 0 {} {}", px(size.width), px(size.height))}
                            width={px((size.width * scale).floor())} height={px((size.height * scale).floor())}>
                            <Drawing sheet={sheet.clone()} showing={props.showing.clone()} />
                            { marks(&sheet, props.selected, cursor, *pointer.drag) }
                        </svg>
                    </div>
                    if let Showing::Case(tried) = &props.showing { { choices(&viewport, tried) } }
                </div>
            </div>
            { controls(&viewport, room, &zoom, &folds) }
        </div>
    }
}

struct Scaled {
    sheet: Shared<Sheet>,
    scale: f64,
    unzoomed_scale: f64,
}

/// What is drawn, and at what scale. Zooming in first turns any bars into tiles.
#[hook]
fn use_sheet(props: &TreeProps, room: Size, zoom: f64, folds: &Folds) -> Scaled {
    let fit = Shared(use_memo(
        (props.picture.clone(), room),
        |(picture, room)| Fit::new(picture, *room),
    ));
    let style = fit.faces.style;
    let unzoomed_scale = fit.scale();
    let gains_tiles = zoom > 1.0 && style.with_tiles() != style;
    let scale = if gains_tiles {
        (zoom / ZOOM_STEP).max(1.0)
    } else {
        fit.scale() * zoom
    };
    let is_folded = fit.folding.is_folded(&props.picture.diagram) || *folds != Folds::default();
    let revealed = if is_folded {
        props.revealed.clone()
    } else {
        Vec::new()
    };
    let sheet = use_memo(
        (fit, gains_tiles, folds.clone(), revealed),
        |(fit, gains_tiles, folds, revealed)| {
            // A pixel is kept spare, so that rounding can't bring up a scroll bar.
            let room = Size {
                width: room.width / fit.scale() - 1.0,
                height: room.height / fit.scale() - 1.0,
            };
            let folding = folds.apply(fit, revealed);
            if *gains_tiles {
                Faces::new(&props.picture, style.with_tiles()).arrange(&folding, room)
            } else {
                fit.faces.arrange(&folding, room)
            }
        },
    );
    Scaled {
        sheet: Shared(sheet),
        scale,
        unzoomed_scale,
    }
}

/// A tree goes to its root whenever it is laid out quite anew, and follows the diagnosis.
#[hook]
fn use_scrolling(viewport: &Viewport, props: &TreeProps, room: Size, is_all_open: bool) {
    let diagram = &viewport.sheet.diagram;
    let opening = (
        props.opened,
        viewport.sheet.layout.orientation,
        room.width > 0.0,
        is_all_open,
        props.picture.needs_values(),
    );
    let at_root = viewport.clone();
    use_effect_with(opening, move |_| at_root.reveal(0));
    let followed = props.revealed.last().copied();
    let place = followed.and_then(|id| diagram.place_of(id));
    let viewport = viewport.clone();
    use_effect_with(followed, move |_| {
        if let Some(place) = place {
            viewport.reveal(place);
        }
    });
}

/// Rings round the selected node, the keyboard's and a drag's target, and the wire being dragged.
fn marks(sheet: &Sheet, selected: Option<Id>, cursor: usize, drag: Option<Drag>) -> Html {
    let ring = |class: &'static str, place: Option<usize>| {
        let place = place?;
        let transform = format!("translate({})", coordinates(node::corner(sheet, place)));
        let outline = node::outline(
            class,
            sheet.diagram.items[place].kind,
            sheet.faces[place].size,
            3.0,
        );
        Some(html! { <g {transform}>{ outline }</g> })
    };
    let tether = drag.and_then(|Drag { place, pointer }| {
        let from = *sheet.layout.centres.get(place)?;
        Some(html! { <path class="wire faulty" d={format!("M{}L{}", coordinates(from), coordinates(pointer))} /> })
    });
    html! {
        <g class="overlay" aria-hidden="true">
            { ring("ring", selected.and_then(|id| sheet.diagram.place_of(id))) }
            { ring("ring", drag.and_then(|drag| sheet.layout.item_at(drag.pointer))) }
            { ring("cursor", Some(cursor)) }
            { tether }
        </g>
    }
}

/// In a case, a list of values lies over each node.
fn choices(viewport: &Viewport, tried: &Shared<case::TriedCase>) -> Html {
    let sheet = &viewport.sheet;
    let choice = |(place, item): (usize, &Item)| {
        let corner = node::corner(sheet, place);
        let size = sheet.faces[place].size;
        let [left, top, width, height] =
            [corner.x, corner.y, size.width, size.height].map(|length| px(length * viewport.scale));
        let style = format!("left: {left}px; top: {top}px; width: {width}px; height: {height}px");
        html! { <div class="choice" {style}>{ case::choice(tried, item.id) }</div> }
    };
    let items = sheet.diagram.items.iter().enumerate();
    let can_be_set =
        |(_, item): &(usize, &Item)| !item.is_ghost() && !item.is_repeat && item.parent.is_some();
    html! { <div role="group" aria-label="The case">{ for items.filter(can_be_set).map(choice) }</div> }
}

fn controls(
    viewport: &Viewport,
    room: Size,
    zoom: &UseStateHandle<f64>,
    folds: &UseStateHandle<Folds>,
) -> Html {
    let sheet = &viewport.sheet;
    let is_any_folded = sheet.origins.len() < sheet.picture.diagram.items.len();
    // Without any zoom the tree has its bars again, and so is no bigger than it is now.
    let whole = sheet.layout.size.scale_to_fit(room) / viewport.unzoomed_scale;
    let fit_whole = set(zoom, whole.min(1.0));
    let fits_as_it_is = **zoom == 1.0 && whole > 0.99;
    html! {
        <div class="zoom">
            if is_any_folded || folds.is_all_open {
                { button("quiet", if is_any_folded { "Unfold all" } else { "Fold again" }, set(folds, Folds::all(is_any_folded))) }
            }
            if !fits_as_it_is {
                { icon_button(Icon::Fit, "Fit the whole tree", fit_whole) }
                { icon_button(Icon::Minus, "Zoom out", set(zoom, zoomed(**zoom, 1.0 / ZOOM_STEP))) }
            }
            { icon_button(Icon::Plus, "Zoom in", set(zoom, zoomed(**zoom, ZOOM_STEP))) }
        </div>
    }
}
