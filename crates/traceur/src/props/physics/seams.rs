//! Keeps props from catching on the joins between a level's faces.
//!
//! Rapier tests each triangle alone, so a crate that slides over two brushes meets the buried side
//! of the second. A contact counts only if a small ball, pressed on at the same place, feels the
//! same normal from the level as a whole.

use glam::Vec3;
use rapier3d::prelude::{ContactModificationContext, PhysicsHooks};
use traceur_collide::{Capsule, Filter, Layers, Scene, SolidKey, Surface, push_out};

use super::convert::vec3;
use super::solid_of;

/// The ball's radius in metres. Props ride over a lip that is much lower than this.
const BALL: f32 = 0.01;

/// How far the ball is pressed in, in metres.
const PRESS: f32 = 0.004;

/// The cosine of the widest angle between two normals that are the same: about 3°.
const SAME_NORMAL: f32 = 0.9986;

pub struct Seams<'a> {
    pub scene: &'a Scene,
    /// Where Rapier's origin is in the scene.
    pub origin: Vec3,
}

impl Seams<'_> {
    /// The surface that faces `normal` at `point`, if there really is one.
    fn feel(&self, point: Vec3, normal: Vec3, prop: SolidKey) -> Option<Surface> {
        let others = Filter::only(Layers::SOLID | Layers::PROP).without(prop);
        let deepest = |ball| self.scene.deepest(ball, others);
        let ball = Capsule::sphere(point + normal * BALL, BALL);
        let Some(clear) = push_out(ball, deepest) else {
            // There is no room to tell, and a false contact is safer than a missed one.
            return Some(Surface::default());
        };
        let felt = deepest(ball.moved(clear - normal * PRESS))?;
        (felt.normal.dot(normal) > SAME_NORMAL).then_some(felt.surface)
    }
}

impl PhysicsHooks for Seams<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let first = &context.colliders[context.collider1];
        let level_is_first = !first.active_hooks().is_empty();
        let second = &context.colliders[context.collider2];
        let [mut solid, mut prop] = [first, second].map(solid_of);
        if !level_is_first {
            std::mem::swap(&mut solid, &mut prop);
        }
        // Rapier has the solid where the tick began, and the scene has it where the tick ends.
        let motion = self.scene.motion(solid).unwrap_or_default();
        let Some(patch) = context.rigid_mut() else {
            return;
        };
        let outward = if level_is_first { 1.0 } else { -1.0 };
        let normal = motion.rotation * vec3(*patch.normal) * outward;
        let felt = patch.solver_contacts.iter().find_map(|contact| {
            let anchors = [contact.anchor2, contact.anchor1];
            let point = self.origin + vec3(anchors[usize::from(level_is_first)]);
            self.feel(motion.apply(point), normal, prop)
        });
        match felt {
            Some(surface) => *patch.friction *= surface.friction,
            None => patch.solver_contacts.clear(),
        }
    }
}
