//! The last word on where a prop may go: its core is swept, so it crosses no wall at any speed.

use glam::Vec3;
use traceur_collide::{Capsule, Filter, Hit, Layers, Solid, SolidId, SolidKey};

use super::island::Rigid;
use crate::{Host, World};

/// The share of a prop's inner radius that never enters a wall. Contacts see to the rest.
const CORE: f32 = 0.5;

/// Walls that a core slides along in one tick. At the bound the rest of its motion is dropped.
const MOST_SLIDES: usize = 3;

/// The solids that are not props, and the host's.
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    pub world: &'a World,
    pub host: Host<'a>,
    /// The body of whoever holds the prop. What is open to them is open to it.
    pub holder: Option<SolidKey>,
}

impl Walls<'_> {
    pub fn is_open(&self, key: SolidKey) -> bool {
        (self.holder).is_some_and(|holder| self.world.is_open_to(holder, key))
    }

    fn is_wall(&self, key: SolidKey, solid: &Solid) -> bool {
        !solid.layers().meets(Layers::PROP) && !self.is_open(key)
    }

    pub fn sweep(&self, ball: Capsule, motion: Vec3) -> Option<Hit> {
        let own = self.sweep_own(ball, motion, |_| true);
        Hit::earlier(own, self.host.and_then(|host| host.sweep(ball, motion)))
    }

    fn sweep_own(&self, ball: Capsule, motion: Vec3, of: impl Fn(SolidKey) -> bool) -> Option<Hit> {
        let (scene, solids) = (&self.world.scene, Filter::only(Layers::SOLID));
        scene.sweep_among(ball, motion, solids, |key, solid| {
            self.is_wall(key, solid) && of(key)
        })
    }

    /// Whether a wall lies between two points.
    pub fn part(&self, from: Vec3, to: Vec3) -> bool {
        const THREAD: f32 = 0.002;
        self.sweep(Capsule::sphere(from, THREAD), to - from)
            .is_some()
    }

    /// Whether a wall has closed over the middle of the prop.
    pub fn bury(&self, rigid: &Rigid) -> bool {
        let (scene, mut buried) = (&self.world.scene, false);
        let middle = Capsule::sphere(rigid.pose.translation, rigid.hull.inner * CORE / 2.0);
        scene.contacts(middle, Filter::only(Layers::SOLID), |contact| {
            if let SolidId::Scene(key) = contact.solid {
                buried |= scene.get(key).is_some_and(|solid| self.is_wall(key, solid));
            }
        });
        buried
    }

    /// Takes a prop that has been moved from `start` only as far as the walls allow. Returns
    /// whether it came down on one.
    ///
    /// Rapier knows nothing of a host's solids, so to those the prop is a ball that does not roll.
    pub fn confine(&self, rigid: &mut Rigid, start: Vec3) -> bool {
        let (mut centre, mut motion) = (start, rigid.pose.translation - start);
        let mut landed = false;
        for _ in 0..MOST_SLIDES {
            let ball = |share: f32| Capsule::sphere(centre, rigid.hull.inner * share);
            // A wall that has moved may be past where the prop began, having pushed it on.
            let fixed = |key| self.world.scene.motion(key).is_none();
            let hosts = self.host.and_then(|host| host.sweep(ball(1.0), motion));
            let Some(hit) = Hit::earlier(self.sweep_own(ball(CORE), motion, fixed), hosts) else {
                centre += motion;
                break;
            };
            centre += motion * hit.fraction;
            motion = rub(motion * (1.0 - hit.fraction), hit.normal, rigid.friction);
            rigid.velocity = rub(rigid.velocity, hit.normal, rigid.friction);
            rigid.spin = Vec3::ZERO;
            landed |= hit.normal.y > 0.0;
        }
        rigid.pose.translation = centre;
        landed
    }
}

/// What is left of a motion that meets a surface with friction.
fn rub(motion: Vec3, normal: Vec3, friction: f32) -> Vec3 {
    let into = (-motion.dot(normal)).max(0.0);
    (motion + normal * into).move_towards(Vec3::ZERO, friction * into)
}
