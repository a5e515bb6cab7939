//! Making a tick's move again, when a solid has been put back where it was.

use super::{Body, Flight, Motor, Mover, SKIN};
use crate::Query;

impl Mover {
    /// Call this after taking back the move of a solid that crushed someone. If this mover rode or
    /// followed that move, and so is now in the solid, it slides again from where its tick began.
    pub fn retrace(&mut self, body: &Body, query: &dyn Query) {
        let motor = Motor::new(body, self.up, query);
        let depth = |feet| {
            let contact = query.deepest(motor.capsule(feet).grown(-SKIN));
            contact.map_or(0.0, |contact| contact.depth)
        };
        let Some(trail) = &mut self.trail else { return };
        let caught = depth(self.position);
        if trail.position != self.position || caught == 0.0 {
            return;
        }
        let (mut again, motion) = (Self::new(trail.began), self.position - trail.began);
        motor.fly(&mut again, motion, 0.0, Flight::SKIMMING);
        // Another solid may since have come to where it began.
        if depth(again.position) < caught {
            trail.position = again.position;
            self.shift_to(again.position);
        }
    }
}
