//! Scattered shapes that line up from one place.

use glam::{Vec3, vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Aabb, Filter, Layers, Pose};
use traceur_motion::Query;
use traceur_motion::maths::cosine;

use super::LONG;
use crate::Who;
use crate::level::{Colour, Form, Piece, Role};
use crate::mechanism::{Body, Cause, Event, Figure, Mechanism, Sensor, Turn};

/// A figure is cut into this many rows, and each row into a left and a right shard.
const ROWS: usize = 6;

/// A shard's thickness, as a share of its distance.
const THICKNESS: f32 = 0.03;

/// Multiples of this, the golden ratio's fraction, spread evenly and never repeat.
const SCATTER: f32 = 0.618_034;

/// A mark on the floor from which scattered shapes line up into one figure. Once a player has stood
/// on it and looked at them, it holds its signals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Viewpoint {
    /// The figure that it scatters ahead of it, in its own colour.
    pub figure: Outline,
    /// How far above level the figure is seen.
    #[schemars(range(min = -89, max = 89), extend("unit" = "°"))]
    pub elevation: f32,
    /// How wide the figure looks.
    #[schemars(range(min = 1, max = 120), extend("unit" = "°"))]
    pub span: f32,
    /// How far off the nearest shape may be.
    #[schemars(range(min = 0.5, max = 10_000), extend("unit" = "m"))]
    pub near: f32,
    /// How far off the furthest may be.
    #[schemars(range(min = 0.5, max = 10_000), extend("unit" = "m"))]
    pub far: f32,
    /// How far above its origin they line up exactly.
    #[schemars(range(min = 0, max = 100), extend("unit" = "m"))]
    pub eye: f32,
    /// How near that point the player's eye must be.
    #[schemars(range(min = 0.05, max = 100), extend("unit" = "m"))]
    pub radius: f32,
    /// How nearly the player must look at the figure's middle.
    #[schemars(range(min = 1, max = 90), extend("unit" = "°"))]
    pub tolerance: f32,
    /// For how long.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub dwell: f32,
    /// Whether it lets its signals go when the player looks away.
    pub momentary: bool,
}

/// What a viewpoint's shapes make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outline {
    /// A square.
    #[default]
    Square,
    /// A cross.
    Cross,
    /// A square on its corner.
    Diamond,
    /// A triangle.
    Triangle,
    /// Nothing: the level has shapes of its own.
    None,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            figure: Outline::Square,
            elevation: 20.0,
            span: 24.0,
            near: 6.0,
            far: 20.0,
            eye: 1.62,
            radius: 0.5,
            tolerance: 12.0,
            dwell: 0.3,
            momentary: false,
        }
    }
}

impl Mechanism for Viewpoint {
    const CLASS: &str = "viewpoint";
    const BODY: Body = Body::volume([1.0, 0.02, 1.0], Some(Colour::RED));
    /// For how many seconds it has been seen.
    type State = f32;

    fn react(&self, seen: &mut f32, cause: Cause, turn: &mut Turn) {
        let settled = turn.is_on() && !self.momentary;
        if settled || !matches!(cause, Cause::Entered(_) | Cause::Tick) {
            return;
        }
        let seer = turn.occupants().find(|&who| self.is_seen_by(who, turn));
        turn.by = seer.filter(|_| turn.is_powered());
        *seen = turn.by.map_or(0.0, |_| *seen + turn.world.dt());
        let aligned = turn.by.is_some() && *seen >= self.dwell;
        if turn.switch(aligned) && aligned {
            turn.emit(Event::Aligned);
        }
        if turn.occupants().next().is_some() {
            turn.keep_ticking();
        }
    }

    fn sensor(&self, _: Aabb) -> Sensor {
        Sensor::Fixed(Aabb::around([Vec3::Y * self.eye]).grown(self.radius))
    }

    fn adorn(&self, figure: &mut Figure) {
        let Some(&material) = figure
            .pieces
            .iter()
            .flat_map(|piece| &piece.materials)
            .next()
        else {
            return;
        };
        let scale = libm::tanf(self.span.to_radians() / 2.0);
        let (view, cube) = (
            self.view(),
            Aabb::around([Vec3::ZERO, Vec3::ONE]).triangles(),
        );
        for shard in (0..2 * ROWS).filter(|_| self.figure != Outline::None) {
            let (row, side) = ((shard / 2) as f32, (shard % 2) as f32 - 1.0);
            let distance = self.near + (self.far - self.near) * (shard as f32 * SCATTER).fract();
            // Each corner stays on its own line of sight, so the sides are hidden from the eye.
            let place = |corner: Vec3| {
                let height = |share: f32| 2.0 * (row + share) / ROWS as f32 - 1.0;
                let across =
                    (side + corner.x) * self.figure.half_width(height(corner.y), height(0.5));
                let sight = vec3(across * scale, height(corner.y) * scale, -1.0);
                view.apply(sight * distance * (1.0 + THICKNESS * (1.0 - corner.z)))
            };
            figure.pieces.push(Piece {
                role: Role::Decor,
                form: Form::Convex,
                triangles: cube.iter().map(|triangle| triangle.map(place)).collect(),
                materials: vec![material; cube.len()],
            });
        }
    }
}

impl Viewpoint {
    /// In its own frame, the eye that sees the figure: at the translation, looking along −Z.
    pub fn view(&self) -> Pose {
        Pose {
            translation: Vec3::Y * self.eye,
            ..Pose::from_turn(Vec3::X, self.elevation.to_radians(), Vec3::ZERO)
        }
    }

    fn is_seen_by(&self, who: Who, turn: &Turn) -> bool {
        let Who::Player(id) = who else {
            return false;
        };
        let view = self.view().then(&turn.entity.pose);
        let ahead = -view.rotation.z_axis;
        let solids = turn
            .world
            .surroundings(Filter::only(Layers::SOLID), turn.host);
        turn.world.player(id).is_some_and(|player| {
            player.eye().distance(view.translation) <= self.radius
                && player.character.looking().dot(ahead) >= cosine(self.tolerance)
                && solids
                    .ray(player.eye(), ahead * self.near.min(self.far) / 2.0)
                    .is_none()
        })
    }
}

impl Outline {
    /// Half its width at a height from −1 to 1, in the row whose middle is at `middle`.
    fn half_width(self, height: f32, middle: f32) -> f32 {
        let width = match self {
            Self::Cross if middle.abs() > 1.0 / 3.0 => 1.0 / 3.0,
            Self::Square | Self::Cross | Self::None => 1.0,
            Self::Diamond => 1.0 - height.abs(),
            Self::Triangle => (1.0 - height) / 2.0,
        };
        // A point would leave triangles with no area.
        width.max(0.002)
    }
}
