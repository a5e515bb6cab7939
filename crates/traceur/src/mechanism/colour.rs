//! The world shows one colour at a time, and things belong to some colours.

use super::{Cause, Event, Hue, openings};
use crate::{Who, World};

impl World {
    /// The colour that the world shows. With none, everything that has colours is inactive.
    pub fn colour(&self) -> Option<Hue> {
        self.mechanisms.colour
    }

    /// Shows another colour. Solids only change layer, so no tree is rebuilt.
    pub fn set_colour(&mut self, colour: Option<Hue>, by: Option<Who>) {
        if std::mem::replace(&mut self.mechanisms.colour, colour) == colour {
            return;
        }
        let mut changed = Vec::new();
        for (id, thing) in self.mechanisms.things.iter_mut() {
            let active = thing.entity.common.colours.shows_in(colour);
            if std::mem::replace(&mut thing.active, active) != active {
                changed.push((id, active));
            }
        }
        for &(id, active) in &changed {
            self.refresh(id);
            self.tell(id, Cause::Shown(active), by);
        }
        changed.sort_unstable();
        openings::open(self, |id| changed.binary_search(&(id, true)).is_ok());
        let at = by.and_then(|by| self.locate(by)).unwrap_or_default();
        self.emit(Who::World, by, at.position, Event::ColourChanged { colour });
    }
}
