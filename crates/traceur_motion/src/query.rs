//! How a character reaches the world.

use glam::Vec3;
use traceur_collide::{Capsule, Contact, Filter, Hit, Layers, Pose, Scene, SolidId};

/// The questions that a character asks of whatever it moves through.
///
/// [`Scene`] answers them all. A host with physics of its own needs only the first three.
pub trait Query {
    /// The first touch as the capsule moves by `motion`. A solid that it already touches or overlaps
    /// counts only if the motion leads into it.
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit>;

    /// The first surface between `origin` and `origin + motion`.
    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit>;

    /// Reports each overlap deeper than [`traceur_collide::TOLERANCE`].
    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact));

    /// How the solid moved this tick, if it did.
    fn motion(&self, _solid: SolidId) -> Option<Pose> {
        None
    }

    /// Reports each solid that has moved into or through the capsule this tick, and how far it pushes.
    /// Without this, moving solids push only by overlapping, and fast thin ones pass through.
    fn shoves(&self, _capsule: Capsule, _report: &mut dyn FnMut(Contact)) {}

    /// As [`Self::sweep`], but passing through the solid that is carrying or pushing the capsule.
    fn sweep_past(&self, solid: SolidId, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        self.sweep(capsule, motion).filter(|hit| hit.solid != solid)
    }

    /// Whether a solid at the capsule may have moved, appeared or gone this tick. Saying no spares
    /// checking for overlaps and for the floor.
    fn disturbs(&self, _capsule: Capsule) -> bool {
        true
    }

    /// If `point` is in water, the share of the way to `point + rise` that is under the surface.
    fn water(&self, _point: Vec3, _rise: Vec3) -> Option<f32> {
        None
    }

    /// The capsule's deepest overlap with a volume that can be climbed.
    fn ladder(&self, _capsule: Capsule) -> Option<Contact> {
        None
    }

    /// The deepest of the capsule's contacts.
    fn deepest(&self, capsule: Capsule) -> Option<Contact> {
        let mut deepest = None;
        self.contacts(capsule, &mut |contact| contact.keep_deepest(&mut deepest));
        deepest
    }
}

/// A scene of which only some solids block.
#[derive(Clone, Copy, Debug)]
pub struct Filtered<'a> {
    /// All the solids.
    pub scene: &'a Scene,
    /// Those that block.
    pub filter: Filter<'a>,
}

/// Two worlds as one, such as a level and a host's own physics.
#[derive(Clone, Copy, Debug)]
pub struct Merged<A, B>(pub A, pub B);

/// Implements [`Query`] by forwarding to another.
macro_rules! forward {
    ($this:ident => $inner:expr) => {
        fn sweep(&$this, capsule: Capsule, motion: Vec3) -> Option<Hit> {
            $inner.sweep(capsule, motion)
        }
        fn ray(&$this, origin: Vec3, motion: Vec3) -> Option<Hit> {
            $inner.ray(origin, motion)
        }
        fn contacts(&$this, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
            $inner.contacts(capsule, report);
        }
        fn motion(&$this, solid: SolidId) -> Option<Pose> {
            $inner.motion(solid)
        }
        fn shoves(&$this, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
            $inner.shoves(capsule, report);
        }
        fn sweep_past(&$this, solid: SolidId, capsule: Capsule, motion: Vec3) -> Option<Hit> {
            $inner.sweep_past(solid, capsule, motion)
        }
        fn disturbs(&$this, capsule: Capsule) -> bool {
            $inner.disturbs(capsule)
        }
        fn water(&$this, point: Vec3, rise: Vec3) -> Option<f32> {
            $inner.water(point, rise)
        }
        fn ladder(&$this, capsule: Capsule) -> Option<Contact> {
            $inner.ladder(capsule)
        }
    };
}

impl Query for Scene {
    forward!(self => Filtered { scene: self, filter: Filter::default() });
}

impl<Q: Query + ?Sized> Query for &Q {
    forward!(self => (**self));
}

/// A world with nothing in it.
impl Query for () {
    fn sweep(&self, _: Capsule, _: Vec3) -> Option<Hit> {
        None
    }

    fn ray(&self, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }

    fn contacts(&self, _: Capsule, _: &mut dyn FnMut(Contact)) {}

    fn disturbs(&self, _: Capsule) -> bool {
        false
    }
}

impl Query for Option<&(dyn Query + Sync)> {
    forward!(self => self.unwrap_or(&()));
}

impl Query for Filtered<'_> {
    #[inline]
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        self.scene.sweep(capsule, motion, self.filter)
    }

    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit> {
        self.scene.ray(origin, motion, self.filter)
    }

    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        self.scene.contacts(capsule, self.filter, report);
    }

    fn motion(&self, solid: SolidId) -> Option<Pose> {
        match solid {
            SolidId::Scene(key) => self.scene.motion(key),
            SolidId::Host(_) => None,
        }
    }

    fn shoves(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        self.scene.shoves(capsule, self.filter, report);
    }

    fn sweep_past(&self, solid: SolidId, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        let filter = match solid {
            SolidId::Scene(key) => self.filter.without(key),
            SolidId::Host(_) => self.filter,
        };
        self.scene.sweep(capsule, motion, filter)
    }

    fn disturbs(&self, capsule: Capsule) -> bool {
        self.scene.disturbs(capsule, self.filter)
    }

    fn water(&self, point: Vec3, rise: Vec3) -> Option<f32> {
        let water = Filter {
            layers: Layers::WATER,
            ..self.filter
        };
        if !self.scene.contains(point, water) {
            return None;
        }
        if self.scene.contains(point + rise, water) {
            return Some(1.0);
        }
        // Looking down from the air passes over the seams between stacked volumes.
        Some(
            self.scene
                .ray(point + rise, -rise, water)
                .map_or(0.0, |surface| 1.0 - surface.fraction),
        )
    }

    fn ladder(&self, capsule: Capsule) -> Option<Contact> {
        let ladders = Filter {
            layers: Layers::LADDER,
            ..self.filter
        };
        self.scene.deepest(capsule, ladders)
    }
}

impl<A: Query, B: Query> Query for Merged<A, B> {
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        Hit::earlier(self.0.sweep(capsule, motion), self.1.sweep(capsule, motion))
    }

    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit> {
        Hit::earlier(self.0.ray(origin, motion), self.1.ray(origin, motion))
    }

    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        self.0.contacts(capsule, report);
        self.1.contacts(capsule, report);
    }

    fn motion(&self, solid: SolidId) -> Option<Pose> {
        self.0.motion(solid).or_else(|| self.1.motion(solid))
    }

    fn shoves(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        self.0.shoves(capsule, report);
        self.1.shoves(capsule, report);
    }

    fn sweep_past(&self, solid: SolidId, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        Hit::earlier(
            self.0.sweep_past(solid, capsule, motion),
            self.1.sweep_past(solid, capsule, motion),
        )
    }

    fn disturbs(&self, capsule: Capsule) -> bool {
        self.0.disturbs(capsule) || self.1.disturbs(capsule)
    }

    fn water(&self, point: Vec3, rise: Vec3) -> Option<f32> {
        self.0
            .water(point, rise)
            .or_else(|| self.1.water(point, rise))
    }

    fn ladder(&self, capsule: Capsule) -> Option<Contact> {
        self.0.ladder(capsule).or_else(|| self.1.ladder(capsule))
    }
}
