//! The colliders that are not the world's, as its host.

use bevy::prelude::*;
use traceur::{
    collide::{Capsule, Contact, Filter, Hit, Pose, Scene, SolidId},
    motion,
};

use crate::solid::Lodgers;

/// A scene whose answers name each solid by its collider's entity.
#[derive(Resource, Default)]
pub struct Bodies {
    pub(super) scene: Scene,
    pub(super) lodgers: Lodgers,
}

impl Bodies {
    pub fn is_empty(&self) -> bool {
        self.lodgers.is_empty()
    }

    fn name(&self, solid: SolidId) -> SolidId {
        let owner = match solid {
            SolidId::Scene(key) => self.lodgers.owner(key),
            SolidId::Host(_) => None,
        };
        owner.map_or(solid, |entity| SolidId::Host(entity.to_bits()))
    }

    fn named_hit(&self, hit: Hit) -> Hit {
        let solid = self.name(hit.solid);
        Hit { solid, ..hit }
    }

    fn named_contact(&self, contact: Contact) -> Contact {
        let solid = self.name(contact.solid);
        Contact { solid, ..contact }
    }
}

/// The collider that a hit or a contact names, if it is one of these.
pub(super) fn collider(solid: SolidId) -> Option<Entity> {
    match solid {
        SolidId::Host(bits) => Entity::try_from_bits(bits),
        SolidId::Scene(_) => None,
    }
}

impl motion::Query for Bodies {
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        let hit = self.scene.sweep(capsule, motion, Filter::default());
        hit.map(|hit| self.named_hit(hit))
    }

    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit> {
        let hit = self.scene.ray(origin, motion, Filter::default());
        hit.map(|hit| self.named_hit(hit))
    }

    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        (self.scene).contacts(capsule, Filter::default(), |it| {
            report(self.named_contact(it))
        });
    }

    fn motion(&self, solid: SolidId) -> Option<Pose> {
        let key = self.lodgers.keys(collider(solid)?).first()?;
        self.scene.motion(*key)
    }

    fn shoves(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        (self.scene).shoves(capsule, Filter::default(), |it| {
            report(self.named_contact(it))
        });
    }

    fn sweep_past(&self, solid: SolidId, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        let passed = collider(solid).map_or(&[][..], |entity| self.lodgers.keys(entity));
        let blocks = |key, _: &_| !passed.contains(&key);
        let hit = self
            .scene
            .sweep_among(capsule, motion, Filter::default(), blocks);
        hit.map(|hit| self.named_hit(hit))
    }

    fn disturbs(&self, capsule: Capsule) -> bool {
        self.scene.disturbs(capsule, Filter::default())
    }
}
