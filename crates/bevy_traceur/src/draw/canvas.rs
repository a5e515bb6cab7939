//! Boxes that are painted afresh on every frame: bodies, ornaments, effects and projectiles.
//!
//! A box costs 48 bytes and no entity, and whatever paints one is a plain function of the world.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    camera::primitives::{Frustum, Sphere},
    prelude::*,
};
use traceur::Hue;

use crate::PlayerCamera;

/// How a box's faces are filled. The shader has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Shaded, with inked edges.
    Plain,
    /// One even colour.
    Glow,
    /// The same, and only the circle that fits each face. It must be sheer.
    Disc,
    /// Plain, with its hue's pattern.
    Patterned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paint {
    pub hue: Hue,
    pub style: Style,
    pub opacity: f32,
}

impl From<Hue> for Paint {
    fn from(hue: Hue) -> Self {
        Style::Plain.of(hue)
    }
}

impl Style {
    pub fn of(self, hue: Hue) -> Paint {
        Paint {
            hue,
            style: self,
            opacity: 1.0,
        }
    }
}

impl Paint {
    pub fn sheer(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

/// A unit cube's place in the world, and its paint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block(pub Transform, pub Paint);

/// This frame's boxes.
#[derive(Resource, Default)]
pub(super) struct Canvas {
    pub opaque: Vec<Block>,
    pub sheer: Vec<Block>,
    /// The camera that flat marks turn to.
    pub eye: Transform,
    /// The time, for whatever spins or pulses.
    pub seconds: f32,
    pub sight: Sight,
}

/// What the cameras take in, or none if that is not known.
#[derive(Default)]
pub(super) struct Sight(Option<Vec<Frustum>>);

impl Sight {
    /// Whether anything within `radius` of a point might be in a picture.
    pub fn reaches(&self, point: Vec3, radius: f32) -> bool {
        let center = point.into();
        let sees = |view: &Frustum| view.intersects_sphere(&Sphere { center, radius }, false);
        self.0.as_ref().is_none_or(|views| views.iter().any(sees))
    }
}

pub(super) fn clear(
    time: Res<Time>,
    cameras: Query<(&Transform, &Projection), With<PlayerCamera>>,
    others: Query<(), (With<Camera3d>, Without<PlayerCamera>)>,
    mut canvas: ResMut<Canvas>,
) {
    canvas.opaque.clear();
    canvas.sheer.clear();
    canvas.eye = cameras.iter().next().map(|it| *it.0).unwrap_or_default();
    canvas.seconds = time.elapsed_secs_wrapped();
    // A game may yet move a camera of its own in this frame.
    let views = (cameras.iter()).map(|(&eye, lens)| lens.compute_frustum(&eye.into()));
    canvas.sight = Sight(others.is_empty().then(|| views.collect()));
}

impl Canvas {
    /// Paints in `frame`, whose scale must be the same on every axis.
    pub fn brush(&mut self, frame: Transform) -> Brush<'_> {
        Brush {
            seconds: self.seconds,
            canvas: self,
            frame,
            opacity: 1.0,
            wash: None,
        }
    }

    /// Paints at `point`, with +Z toward the camera.
    pub fn facing(&mut self, point: Vec3) -> Brush<'_> {
        self.brush(self.eye.with_translation(point))
    }
}

/// Paints boxes in a frame of its own.
pub(super) struct Brush<'a> {
    canvas: &'a mut Canvas,
    frame: Transform,
    pub seconds: f32,
    /// Scales every paint's opacity.
    pub opacity: f32,
    /// Replaces every paint's hue.
    pub wash: Option<Hue>,
}

impl Brush<'_> {
    /// A brush whose origin is `at`.
    pub fn at(&mut self, at: impl Into<Vec3>) -> Brush<'_> {
        Brush {
            canvas: self.canvas,
            frame: self.frame * Transform::from_translation(at.into()),
            ..*self
        }
    }

    pub fn turned(mut self, rotation: Quat) -> Self {
        self.frame.rotate_local(rotation);
        self
    }

    /// Turned about X, so that what points along −Z rises.
    pub fn pitched(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_x(radians))
    }

    pub fn yawed(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_y(radians))
    }

    pub fn rolled(self, radians: f32) -> Self {
        self.turned(Quat::from_rotation_z(radians))
    }

    /// Turned so that its XY plane is level, with +Z up.
    pub fn laid_flat(self) -> Self {
        self.pitched(-FRAC_PI_2)
    }

    pub fn scaled(mut self, scale: f32) -> Self {
        self.frame.scale *= scale;
        self
    }

    /// A box about `centre`.
    pub fn block(
        &mut self,
        centre: impl Into<Vec3>,
        size: impl Into<Vec3>,
        paint: impl Into<Paint>,
    ) {
        let mut paint = paint.into();
        paint.hue = self.wash.unwrap_or(paint.hue);
        paint.opacity *= self.opacity;
        let placed = Transform {
            translation: self.frame.transform_point(centre.into()),
            rotation: self.frame.rotation,
            scale: (self.frame.scale * size.into()).abs(),
        };
        let layer = match paint.opacity < 1.0 {
            true => &mut self.canvas.sheer,
            false => &mut self.canvas.opaque,
        };
        layer.push(Block(placed, paint));
    }

    /// A cube about the origin.
    pub fn cube(&mut self, side: f32, paint: impl Into<Paint>) {
        self.block(Vec3::ZERO, Vec3::splat(side), paint);
    }

    /// A square bar between two points.
    pub fn bar(&mut self, from: Vec3, to: Vec3, thickness: f32, paint: impl Into<Paint>) {
        let (way, length) = (to - from).normalize_and_length();
        let mut along = self
            .at(from.midpoint(to))
            .turned(Quat::from_rotation_arc(Vec3::X, way));
        along.block(Vec3::ZERO, [length, thickness, thickness], paint);
    }

    /// The outline of a rectangle about the origin, in the XY plane.
    pub fn outline(&mut self, size: impl Into<Vec2>, thickness: f32, paint: impl Into<Paint>) {
        let (Vec2 { x, y }, paint) = (size.into(), paint.into());
        for side in [-0.5, 0.5] {
            let (across, upright) = (x + thickness, y - thickness);
            self.block([0.0, side * y, 0.0], [across, thickness, thickness], paint);
            self.block([side * x, 0.0, 0.0], [thickness, upright, thickness], paint);
        }
    }
}
