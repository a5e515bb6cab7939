//! The bodies that can be pushed.

use avian3d::prelude::*;
use bevy::{ecs::system::SystemParam, prelude::*};

#[derive(SystemParam)]
pub(super) struct Dynamic<'w, 's> {
    attached: Query<'w, 's, &'static ColliderOf>,
    /// A disabled body would store up every impulse, and fly off when it was enabled.
    kinds: Query<'w, 's, (&'static RigidBody, &'static ComputedMass), Without<RigidBodyDisabled>>,
}

impl Dynamic<'_, '_> {
    /// The body that a collider is a part of, and its mass in kilograms, if impulses move it.
    pub fn body(&self, collider: Entity) -> Option<(Entity, f32)> {
        let body = self.attached.get(collider).ok()?.body;
        let (kind, mass) = self.kinds.get(body).ok()?;
        kind.is_dynamic().then(|| (body, mass.value()))
    }
}
