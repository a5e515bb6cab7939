//! Follows one character between ticks, and puts the effects together.

use glam::{Mat3, Quat, Vec3};
use traceur_collide::Capsule;

use super::{
    Look, Settings, Shot, View,
    ease::left_after,
    facing::Facing,
    field_of_view::FieldOfView,
    lean::Lean,
    orbit::Orbit,
    sample::Sample,
    shot::{axis_of, near_plane, turn},
    spring::Spring,
};
use crate::{Character, Event, Query, Tuning};

/// The eye trails stairs by no more than this share of the body's height.
const STAIR_LAG_SHARE: f32 = 0.4;
/// Nearer to the head than this many body radii, the body would fill the picture.
const BODY_HIDING_RADII: f32 = 2.0;

/// Where and how to draw a character's body this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// Interpolated between the last two ticks.
    pub feet: Vec3,
    /// Turns +Y to the body's up and −Z to its facing.
    pub rotation: Quat,
    /// Eases between standing and crouched.
    pub height: f32,
}

/// The state of both cameras, and of the drawn body, for one character.
#[derive(Clone, Debug)]
pub struct Rig {
    previous: Sample,
    current: Sample,
    /// How far the last tick stepped up.
    stepped: f32,
    feet: Vec3,
    height: f32,
    /// How far the eye is above where it would be had it kept up with stairs.
    stair_lag: f32,
    /// What is left of the roll to a new up, as an axis scaled by radians.
    up_lag: Vec3,
    /// From the feet to the eye.
    eye: Option<Vec3>,
    spring: Spring,
    lean: Lean,
    field_of_view: FieldOfView,
    orbit: Orbit,
    facing: Facing,
}

impl Rig {
    /// A rig at rest on `character`.
    pub fn new(character: &Character, tuning: &Tuning) -> Self {
        Self::at(Sample::of(character, tuning))
    }

    fn at(sample: Sample) -> Self {
        Self {
            previous: sample,
            current: sample,
            stepped: 0.0,
            feet: sample.feet,
            height: sample.height,
            stair_lag: 0.0,
            up_lag: Vec3::ZERO,
            eye: None,
            spring: Spring::default(),
            lean: Lean::default(),
            field_of_view: FieldOfView::default(),
            orbit: Orbit::default(),
            facing: Facing::new(sample.yaw),
        }
    }

    /// Takes in one tick's result. Call it after every tick, however many a frame holds.
    pub fn observe<'a>(
        &mut self,
        character: &Character,
        tuning: &Tuning,
        events: impl IntoIterator<Item = &'a Event>,
    ) {
        self.take(Sample::of(character, tuning), events);
    }

    pub(super) fn take<'a>(&mut self, now: Sample, events: impl IntoIterator<Item = &'a Event>) {
        let before = self.current;
        if (now.sliding && !before.sliding) || (now.wall.is_some() && before.wall.is_none()) {
            self.field_of_view.kick();
        }
        if now.frame != before.frame {
            self.up_lag = axis_of(self.frame() * now.frame.transpose());
        }
        (self.previous, self.current, self.stepped) = (before, now, 0.0);
        for event in events {
            match *event {
                Event::Teleported => *self = Self::at(now),
                Event::Dashed => self.field_of_view.kick(),
                Event::WallJumped { normal } => self.facing.push_off(normal),
                Event::Stepped { height } => {
                    self.stepped += height;
                    self.stair_lag -= height;
                }
                _ => {}
            }
        }
    }

    /// Moves on by a frame of `dt` seconds, which ends `blend` (0 to 1) of the way from the tick
    /// before last to the last.
    pub fn advance(&mut self, settings: &Settings, blend: f32, dt: f32) {
        let now = self.current;
        let easing = &settings.eye;
        let limit = now.height * STAIR_LAG_SHARE;
        self.stair_lag =
            self.stair_lag.clamp(-limit, limit) * left_after(easing.stair_half_life, dt);
        let feet_before = self.feet;
        self.advance_figure(settings, blend, dt);

        // The feet take the whole tick to rise by a step, but the stair lag began at once, so the
        // eye takes the rest of the rise in advance.
        let stairs = self.stepped * (1.0 - blend) + self.stair_lag;
        let eye = self.frame().y_axis * self.height * easing.height + now.up() * stairs;
        let moved = (self.feet - feet_before) + (eye - self.eye.unwrap_or(eye));
        self.eye = Some(eye);

        if dt > 0.0 {
            let speed = now.velocity.reject_from_normalized(now.up()).length();
            self.spring.advance(&settings.spring, moved / dt, dt);
            self.orbit.advance(&settings.orbit, moved / dt, dt);
            self.lean.advance(&settings.lean, &now, dt);
            self.field_of_view
                .advance(&settings.field_of_view, speed, dt);
        }
    }

    /// As [`advance`](Self::advance), for a character that no camera follows.
    pub fn advance_figure(&mut self, settings: &Settings, blend: f32, dt: f32) {
        let (now, easing) = (self.current, &settings.eye);
        self.up_lag *= left_after(easing.up_half_life, dt);
        self.height =
            now.height + (self.height - now.height) * left_after(easing.crouch_half_life, dt);
        self.feet = self.previous.feet + (now.feet - self.previous.feet) * blend;
        if dt > 0.0 {
            self.facing.advance(settings.orbit.turn_half_life, &now, dt);
        }
    }

    /// The body as of the last [`advance`](Self::advance).
    pub fn figure(&self) -> Figure {
        Figure {
            feet: self.feet,
            rotation: Quat::from_mat3(&(self.frame() * turn(Vec3::Y * self.facing.yaw))),
            height: self.height,
        }
    }

    /// Places the camera, for a picture that is `aspect` times as wide as it is tall.
    pub fn shoot(
        &mut self,
        settings: &Settings,
        look: Look,
        aspect: f32,
        query: &dyn Query,
    ) -> Shot {
        let (frame, now) = (self.frame(), self.current);
        let up = frame.y_axis;
        let (offset, view) = match settings.view {
            View::FirstPerson => {
                let nod = self.spring.lag.dot(up) * settings.spring.pitch.to_radians();
                let view = frame * look.nodded(nod).rotation();
                let tilt = self.lean.tilt(&settings.lean, up, -view.z_axis);
                (self.spring.lag * settings.spring.offset, turn(tilt) * view)
            }
            View::Orbit => {
                let view = frame * look.rotation();
                (self.orbit.boom(&settings.orbit, up, view), view)
            }
        };

        // An eased eye can be outside the capsule, so either camera is swept out from the head.
        let field_of_view = self.field_of_view.angle(&settings.field_of_view);
        let (near, guard) = near_plane(field_of_view, aspect, now.radius);
        let head = now.up() * (now.height.min(self.height) - now.radius);
        let arm = self.eye.unwrap_or(head) + offset - head;
        let [camera, feeler] =
            [guard, now.radius].map(|size| Capsule::sphere(self.feet + head, size));
        let orbits = settings.view == View::Orbit;
        let arm = if orbits {
            self.orbit.fit(arm, camera, feeler, query)
        } else {
            arm * query.sweep(camera, arm).map_or(1.0, |hit| hit.fraction)
        };
        Shot {
            position: self.feet + head + arm,
            rotation: Quat::from_mat3(&view),
            field_of_view,
            near,
            shows_body: orbits && arm.length() > now.radius * BODY_HIDING_RADII,
        }
    }

    /// Turns +Y to the up that is shown.
    fn frame(&self) -> Mat3 {
        turn(self.up_lag) * self.current.frame
    }
}
