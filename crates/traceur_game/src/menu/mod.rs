//! The title, level select, pause, results and settings screens.
//!
//! Devices make [gestures](gesture), which [act] on the [rows](page) of the open page, which a
//! [poster] then shows. Only the poster needs a renderer.

mod act;
mod gesture;
mod page;
pub mod poster;
mod shelf;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_traceur::Inspector;

pub use self::page::Page;
use self::{page::Row, shelf::Listing};

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_systems(Update, gesture::read.pipe(act::obey).in_set(Acting));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Acting;

/// The game is paused for as long as a page is open.
#[derive(Resource, Default)]
pub struct Menu {
    /// The open page is last, after those that lead back from it. Each has the row that is in focus.
    trail: Vec<(Page, usize)>,
    /// The open page's.
    rows: Vec<Row>,
    /// The project's levels, as they were when level select was opened.
    shelf: Vec<Listing>,
    /// The control that the next press will be bound to.
    listening: Option<&'static str>,
    /// What the last action did, where that is not plain to see.
    remark: Option<String>,
}

impl Menu {
    pub fn page(&self) -> Option<Page> {
        self.trail.last().map(|open| open.0)
    }

    /// The tuning panel takes the pause page's place, and has the keys and the pointer.
    pub fn is_in_view(&self, inspector: &Inspector) -> bool {
        self.page().is_some() && !inspector.panel
    }

    fn focus(&self) -> usize {
        self.trail.last().map_or(0, |open| open.1)
    }
}

/// Shows this page, with no way back to any other.
pub fn show(world: &mut World, page: Page) {
    world.resource_mut::<Menu>().trail.clear();
    descend(world, page);
}

/// Goes back to the game.
pub fn close(world: &mut World) {
    *world.resource_mut::<Menu>() = default();
    world.resource_mut::<Time<Virtual>>().unpause();
}

/// Opens a page over the present one.
fn descend(world: &mut World, page: Page) {
    let mut focus = 0;
    if page == Page::Levels {
        (world.resource_mut::<Menu>().shelf, focus) = shelf::take_stock(world);
    }
    world.resource_mut::<Menu>().trail.push((page, focus));
    world.resource_mut::<Time<Virtual>>().pause();
    refresh(world);
}

fn refresh(world: &mut World) {
    let page = world.resource::<Menu>().page();
    let rows = page.map(|page| page.rows(world));
    world.resource_mut::<Menu>().rows = rows.unwrap_or_default();
}
