//! Entities that are alive in a world.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Layers, Pose, Shape, Solid, SolidKey};

use super::{Cause, Entity, Mechanism, Sensor, Signal, turn};
use crate::{Memory, Who, World};

slotmap::new_key_type! {
    /// Names a thing. The id of a despawned thing names nothing, even after others are spawned.
    pub struct ThingId;
}

/// An [`Entity`] in a [`World`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing {
    #[serde(skip)]
    pub(crate) entity: Arc<Entity>,
    pub(super) memory: Memory,
    pub(super) active: bool,
    pub(super) powered: bool,
    pub(super) on: bool,
    pub(super) spent: bool,
    pose: Pose,
    /// The layers that its solid is on while it is active.
    layers: Layers,
    solid: Option<SolidKey>,
    sensor: Option<SolidKey>,
}

impl Thing {
    /// Its description.
    pub fn entity(&self) -> &Arc<Entity> {
        &self.entity
    }

    /// Where it is now.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The middle of its body.
    pub fn centre(&self) -> Vec3 {
        self.pose.apply(self.entity.bounds().centre())
    }

    /// Whether it belongs to the world's colour. If not it is a ghost: not solid, and not usable.
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Whether its signals leave it working. A volume without power notices nobody.
    pub fn is_powered(&self) -> bool {
        self.powered
    }

    /// Whether it is switched on: a door that is open, a plate that is pressed, a gate that is true.
    pub fn is_on(&self) -> bool {
        self.on
    }

    /// Whether it has sent all that it ever will.
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// Its solid in the world's scene, as hits name it.
    pub fn solid(&self) -> Option<SolidKey> {
        self.solid
    }

    /// What it remembers, as bytes.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// What it remembers, if it is of this class.
    pub fn state<M: Mechanism>(&self) -> Option<M::State> {
        self.entity.settings::<M>().map(|_| self.memory.read())
    }
}

impl World {
    /// Brings an entity to life. It first reacts in the next tick.
    pub fn spawn(&mut self, entity: impl Into<Arc<Entity>>) -> ThingId {
        let (entity, mechanisms) = (entity.into(), &mut self.mechanisms);
        let common = &entity.common;
        let placed = |shape: &Arc<Shape>| Solid::new(shape.clone()).at(entity.pose);
        let solid = (entity.shape.as_ref()).map(|shape| self.scene.insert(placed(shape)));
        let id = mechanisms.things.insert_with_key(|id| Thing {
            entity: entity.clone(),
            memory: Memory::default(),
            active: common.colours.shows_in(mechanisms.colour),
            powered: common.powered.unwrap_or(common.receives.is_empty()),
            on: false,
            spent: false,
            pose: entity.pose,
            layers: Layers::SOLID,
            solid,
            sensor: (entity.sensor.as_ref())
                .map(|(_, shape)| mechanisms.sensors.add(id, placed(shape))),
        });
        if let Some(key) = solid {
            self.owners.insert(key, Who::Thing(id));
        }
        mechanisms.signals.connect(id, common);
        mechanisms.tell(id, Cause::Spawned, None);
        for name in common.receives.iter() {
            if mechanisms.signals.is_held(name) {
                mechanisms.tell(id, Cause::Signal(name.clone(), Signal::On), None);
            }
        }
        self.refresh(id);
        id
    }

    /// Spawns a level's entities, and lets them find each other.
    pub(crate) fn spawn_all(&mut self, entities: impl Iterator<Item = Arc<Entity>>) {
        for entity in entities {
            self.spawn(entity);
        }
        super::deliver(self, None);
    }

    /// Takes a thing out. The signals that it held are let go.
    pub fn despawn(&mut self, id: ThingId) -> Option<Thing> {
        turn::react(self, id, Cause::Despawned, None, None);
        let mechanisms = &mut self.mechanisms;
        let thing = mechanisms.things.remove(id)?;
        let common = &thing.entity.common;
        if thing.on && !common.pulse && !thing.spent {
            mechanisms.signals.send(&common.sends, Signal::Off, None);
        }
        mechanisms.signals.disconnect(id, common);
        if let Some(key) = thing.sensor {
            mechanisms.sensors.remove(key);
        }
        if let Some(key) = thing.solid {
            self.scene.remove(key);
            self.owners.remove(key);
        }
        Some(thing)
    }

    /// The thing that `id` names.
    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.mechanisms.things.get(id)
    }

    /// Every thing.
    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.mechanisms.things.iter()
    }

    /// Moves a thing. It carries those who stand on it, and pushes those in its way.
    pub fn move_thing(&mut self, id: ThingId, pose: Pose) {
        let Some(thing) = self.mechanisms.things.get_mut(id) else {
            return;
        };
        thing.pose = pose;
        if let Some(key) = thing.solid {
            self.scene.set_pose(key, pose);
        }
        if let (Some(key), Some((sensor, _))) = (thing.sensor, &thing.entity.sensor)
            && !matches!(sensor, Sensor::Fixed(_))
        {
            self.mechanisms.sensors.scene.set_pose(key, pose);
        }
    }

    /// As [`Self::move_thing`], and the place where it began moves with it, so that a door or a
    /// platform carries on from there.
    pub fn relocate_thing(&mut self, id: ThingId, pose: Pose) {
        let Some(thing) = self.mechanisms.things.get_mut(id) else {
            return;
        };
        let home = match thing.entity.pose {
            home if home == thing.pose => pose,
            home => home.then(&thing.pose.inverse()).then(&pose),
        };
        Arc::make_mut(&mut thing.entity).pose = home;
        if let Some(key) = thing.sensor {
            self.mechanisms.sensors.scene.set_pose(key, home);
        }
        self.move_thing(id, pose);
    }

    /// As [`Self::move_thing`], but it vanishes and appears, and so sweeps nobody along.
    pub fn teleport_thing(&mut self, id: ThingId, pose: Pose) {
        self.move_thing(id, pose);
        if let Some(key) = self.thing(id).and_then(Thing::solid) {
            self.scene.place(key, pose);
        }
    }

    /// Chooses the layers that a thing's solid is on while it is active.
    pub fn set_thing_layers(&mut self, id: ThingId, layers: Layers) {
        if let Some(thing) = self.mechanisms.things.get_mut(id) {
            thing.layers = layers;
            self.refresh(id);
        }
    }

    /// Has a thing's solid and sensor follow its colour and power.
    pub(super) fn refresh(&mut self, id: ThingId) {
        let thing = &self.mechanisms.things[id];
        let when = |present: bool, layers| if present { layers } else { Layers::NONE };
        if let Some(key) = thing.solid {
            self.scene.set_layers(key, when(thing.active, thing.layers));
        }
        if let (Some(key), Some((sensor, _))) = (thing.sensor, &thing.entity.sensor) {
            let senses = thing.active && (thing.powered || *sensor != Sensor::Body);
            let layers = when(senses, Layers::SOLID);
            self.mechanisms.sensors.scene.set_layers(key, layers);
        }
    }
}
