//! The space that a cut reaches.

use glam::{Mat3, Vec3};
use traceur_collide::Capsule;

use super::Sword;
use crate::Player;

/// A body is tried against a cut at points this far apart along its axis, in metres.
const SAMPLE_SPACING: f32 = 0.1;

/// A taller body is tried at points further apart.
const MOST_SAMPLES: u32 = 400;

/// The box that a cut sweeps.
pub struct Swing {
    pub eye: Vec3,
    /// Right, up and ahead.
    axes: Mat3,
    /// Its far top right corner along those axes.
    corner: Vec3,
}

impl Swing {
    pub fn new(player: &Player, sword: &Sword) -> Self {
        let character = &player.character;
        let (ahead, right) = (character.looking(), character.facing().cross(character.up));
        Self {
            eye: player.eye(),
            axes: Mat3::from_cols(right, right.cross(ahead), ahead),
            corner: Vec3::new(sword.width / 2.0, sword.height / 2.0, sword.reach),
        }
    }

    /// The box's nearest point to `point`.
    fn nearest(&self, point: Vec3) -> Vec3 {
        let local = self.axes.transpose() * (point - self.eye);
        self.eye + self.axes * local.clamp((-self.corner).with_z(0.0), self.corner)
    }

    /// Points that are in both the box and a body, from its foot to its head.
    pub fn points_of(&self, body: Capsule) -> impl Iterator<Item = Vec3> {
        let (centre, length) = (body.centre(), body.a.distance(body.b));
        let is_near = self.nearest(centre).distance(centre) <= length / 2.0 + body.radius;
        let spaces = ((length / SAMPLE_SPACING) as u32).clamp(1, MOST_SAMPLES);
        let samples = (0..=spaces).take_while(move |_| is_near);
        samples.filter_map(move |sample| {
            let on_axis = body.a.lerp(body.b, sample as f32 / spaces as f32);
            Some(self.nearest(on_axis)).filter(|point| point.distance(on_axis) <= body.radius)
        })
    }

    /// The fattest capsule within the box.
    pub fn core(&self) -> Capsule {
        let radius = self.corner.with_z(self.corner.z / 2.0).min_element();
        let along = |distance| self.eye + self.axes.z_axis * distance;
        Capsule {
            a: along(radius),
            b: along(self.corner.z - radius),
            radius,
        }
    }
}
