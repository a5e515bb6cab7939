//! Making a tick's move again, when a solid has been put back where it was.

use super::{Body, Flight, Motor, Mover, SKIN};
use crate::Query;

impl Mover {
    /// Call this after taking back the move of a solid that crushed someone. If this mover rode or
    /// followed that move, and so is now in the solid, it slides again from where its tick began.
    pub fn retrace(&mut self, body: &Body, query: &dyn Query) {
        let motor = Motor::new(body, self.up, query);
        let is_clear = |feet| query.deepest(motor.capsule(feet).grown(-SKIN)).is_none();
        let Some(trail) = &mut self.trail else { return };
        if trail.position != self.position || is_clear(self.position) {
            return;
        }
        let (mut again, motion) = (Self::new(trail.began), self.position - trail.began);
        motor.fly(&mut again, motion, 0.0, Flight::SKIMMING);
        if is_clear(again.position) {
            trail.position = again.position;
            self.shift_to(again.position);
        }
    }
}
