//! Deciding what is floor.
//!
//! A capsule meets the edge of a stair with a steep normal, going up and going down, so the normal
//! cannot decide. What decides is the surface just past the edge, and how high that is.

use glam::Vec3;
use traceur_collide::{Capsule, Hit, Planes, TOLERANCE};

use super::{Ground, Motor, SKIN};
use crate::maths::{flat, rise};

/// How far past an edge its tread is looked for, in metres.
const PAST_EDGE: f32 = 0.01;

/// Keeps a step of exactly the limit climbable, whatever the rounding; in metres.
pub const STEP_ALLOWANCE: f32 = 0.002;

/// A shallower ledge gives no new footing, so mouldings do not make a wall a ladder; in metres.
const LEAST_TREAD: f32 = 0.1;

/// Facets followed round the nose of a step. At the bound it is a wall.
const MAX_FACETS: usize = 3;

/// Steep faces hold a capsule when the crease between them is no steeper than this sine (10°).
const WEDGED: f32 = 0.17;

/// A normal that leans down by more than this belongs to a ceiling or an overhang.
pub const OVERHANG: f32 = 1e-3;

impl Ground {
    /// Moves the bearing point by `offset`, if that is known to keep it on the same face.
    #[inline]
    pub(super) fn carry(&mut self, offset: Vec3) -> bool {
        let distance = offset.length();
        let stays = distance < self.extent && offset.dot(self.normal).abs() < TOLERANCE / 16.0;
        if stays {
            self.point += offset;
            self.extent -= distance;
        }
        stays
    }

    pub(super) fn on(hit: &Hit, normal: Vec3) -> Self {
        Self {
            point: hit.point,
            normal,
            solid: hit.solid,
            surface: hit.surface,
            perch: 0.0,
            extent: hit.extent,
        }
    }
}

impl Motor<'_> {
    /// The ground at a contact that is level enough to stand on. Round the far side of an edge the
    /// touched face is no floor, and the ground keeps the `slope` that it had.
    #[inline]
    pub(super) fn firm(&self, hit: &Hit, slope: Vec3) -> Option<Ground> {
        self.is_floor(hit.normal).then(|| {
            Ground::on(
                hit,
                if self.is_floor(hit.face) {
                    hit.face
                } else {
                    slope
                },
            )
        })
    }

    /// The top of the step that a steep contact belongs to, if it is within a step of `from`.
    pub(super) fn tread(&self, hit: &Hit, feet: Vec3, from: &Ground) -> Option<Ground> {
        let up = self.up;
        let across = flat(hit.point - from.point, up);
        let inward = -flat(hit.normal, up).try_normalize()?;
        let base = if from.perch > 0.0 && across.dot(inward) < LEAST_TREAD {
            from.point - up * from.perch
        } else {
            // On a slope, the floor at the foot of the step or under the feet, whichever is higher.
            let rises =
                [across, flat(feet - from.point, up)].map(|across| rise(across, from.normal, up));
            from.point + up * rises[0].max(rises[1])
        };
        let room_over =
            |point: Vec3| self.body.step_height + STEP_ALLOWANCE - self.height(point, base);
        if hit.normal.dot(up) < -OVERHANG || room_over(hit.point) < 0.0 {
            return None;
        }
        let perched = |top: &Hit, normal: Vec3| Ground {
            perch: self.height(top.point, base).max(0.0),
            extent: 0.0,
            ..Ground::on(top, normal)
        };

        let mut nose = hit.point + inward * PAST_EDGE;
        for _ in 0..MAX_FACETS {
            let room = room_over(nose);
            let (above, axis) = (
                nose + up * room,
                feet + up * (self.height(nose, feet) + room),
            );
            // Anything in the way at the height of the highest step is too tall.
            if self.query.ray(axis, above - axis).is_some() {
                return None;
            }
            let top = self.query.ray(above, -up * (room + 2.0 * PAST_EDGE));
            // Where the surface falls away again, this is a ridge or a plank, and low enough.
            let Some(top) =
                top.filter(|top| self.is_floor(top.face) || top.face.dot(inward) < OVERHANG)
            else {
                return Some(perched(hit, up));
            };
            if self.is_floor(top.face) {
                return Some(perched(
                    if self.height(top.point, hit.point) > 0.0 {
                        &top
                    } else {
                        hit
                    },
                    top.face,
                ));
            }
            // Try again where this facet would reach the highest step.
            let run = room_over(top.point) * top.face.dot(up) / flat(top.face, up).length();
            nose = top.point + inward * (run + PAST_EDGE);
        }
        None
    }

    /// The ground at any contact. A steep one counts only on stairs, with a floor close below it,
    /// so that nobody hangs from the edge of a drop.
    pub(super) fn footing(&self, hit: &Hit, feet: Vec3) -> Option<Ground> {
        if let Some(ground) = self.firm(hit, self.up) {
            return Some(ground);
        }
        let reach = self.body.step_height + STEP_ALLOWANCE;
        if self.height(hit.point, feet) > reach || hit.normal.dot(self.up) < -OVERHANG {
            return None;
        }
        let beside = hit.point + flat(hit.normal, self.up) * (self.body.radius / 2.0);
        let below = self.firm(&self.query.ray(beside, -self.up * reach)?, self.up)?;
        self.tread(hit, feet, &below)
    }

    /// Lowers `feet` by up to `reach` onto the ground, if there is any.
    ///
    /// It slips as far as `slip` down steep faces to find it. Having just climbed onto `stair`, a
    /// steep edge needs no floor below it.
    #[inline]
    pub(super) fn find_ground(
        &self,
        feet: Vec3,
        reach: f32,
        slip: f32,
        slope: Vec3,
        stair: Option<&Ground>,
    ) -> Option<(Vec3, Ground)> {
        let (mut feet, mut motion) = (feet, -self.up * reach);
        let mut faces = Planes::default();
        for sweeps in 0..3 {
            // Straight down, only the lower ball can touch anything.
            let capsule = self.capsule(feet);
            let leading = if sweeps == 0 {
                Capsule::sphere(capsule.a, capsule.radius)
            } else {
                capsule
            };
            let hit = self.sweep_part(leading, &mut feet, motion)?;
            let ground = self
                .firm(&hit, slope)
                .or_else(|| self.tread(&hit, feet, stair?))
                .or_else(|| self.footing(&hit, feet));
            if let Some(ground) = ground {
                return Some((feet, ground));
            }
            faces.push(hit.normal, 0.0);
            let Some(downhill) = self.downhill(&faces) else {
                return Some((feet, self.wedged(&hit, feet)));
            };
            motion = downhill * (slip + 2.0 * SKIN);
        }
        None
    }

    /// The way to fall between these faces, unless they hold the capsule up.
    pub(super) fn downhill(&self, faces: &Planes) -> Option<Vec3> {
        let fall = faces.nearest(-self.up)?;
        let sine = fall.length();
        (sine > WEDGED || faces.normals().count() < 2).then(|| fall / sine)
    }

    /// The unit direction of the crease between two faces, if they hold the capsule up.
    pub(super) fn trough(&self, one: &Hit, other: &Hit) -> Option<Vec3> {
        let mut faces = Planes::default();
        faces.push(one.normal, 0.0);
        faces.push(other.normal, 0.0);
        one.normal
            .cross(other.normal)
            .try_normalize()
            .filter(|_| self.downhill(&faces).is_none())
    }

    /// Ground for a capsule held between steep faces, so that it can walk and jump out.
    pub(super) fn wedged(&self, hit: &Hit, feet: Vec3) -> Ground {
        Ground {
            point: feet,
            extent: 0.0,
            ..Ground::on(hit, self.up)
        }
    }
}
