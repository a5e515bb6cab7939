//! Keeps enemies apart.
//!
//! Neighbours who are too close ease away from each other. Of two who would meet, the one that is
//! heading more squarely at the other gives way, so pressure cannot build from the back of a queue
//! and two cannot wedge a doorway.

use glam::Vec3;
use smallvec::SmallVec;
use traceur_collide::Capsule;

use super::grid::Grid;
use super::{Enemy, EnemyId};

/// The gap that neighbours like to keep, in metres.
const ELBOW_ROOM: f32 = 0.15;
/// How far ahead of a touch one begins to give way, in metres.
const FORESIGHT: f32 = 0.45;
/// One that gives way closes a gap no faster than over this many seconds.
const CLOSING_TIME: f32 = 0.1;
/// The speed of easing apart, for each metre too close; per second.
const EASING: f32 = 8.0;
/// A slower easing than this is left undone, so that a crowd comes to rest; in m/s.
const LEAST_EASING: f32 = 0.05;
/// The share of its speed at which one that is blocked steps aside.
const SIDESTEP: f32 = 0.5;
/// How many are considered in each column of the grid. A heap deeper than this spreads more slowly.
const MOST_IN_COLUMN: usize = 12;

/// Where everyone was before anyone moved, so that the order of moving does not matter.
pub(super) struct Crowd {
    pub members: Vec<Member>,
    grid: Grid,
}

pub(super) struct Member {
    pub id: EnemyId,
    capsule: Capsule,
    /// The unit direction that it wants to go in, or zero.
    heading: Vec3,
    velocity: Vec3,
    rooted: bool,
    resting: bool,
}

/// What its neighbours ask of one member.
#[derive(Default)]
pub(super) struct Jostle {
    /// The velocity to add to its wish.
    pub nudge: Vec3,
    /// Directions, and the greatest speed in each.
    limits: SmallVec<[(Vec3, f32); 8]>,
}

impl Crowd {
    pub fn new<'a>(enemies: impl Iterator<Item = (EnemyId, &'a Enemy)>, count: usize) -> Self {
        let mut members = Vec::with_capacity(count);
        members.extend(enemies.map(|(id, enemy)| Member {
            id,
            capsule: enemy.capsule(),
            heading: enemy.route.wish.normalize_or_zero(),
            velocity: enemy.velocity(),
            rooted: enemy.rooted,
            resting: enemy.drive.resting,
        }));
        let radii = members.iter().map(|member| member.capsule.radius);
        let width = 2.0 * radii.fold(0.0, f32::max) + FORESIGHT;
        let grid = Grid::new(width, members.iter().map(|member| member.capsule.a));
        Self { members, grid }
    }

    /// Adds to `crowded` each neighbour that is resting, and should ease away too.
    pub fn jostle(
        &self,
        index: usize,
        speed: f32,
        flies: bool,
        crowded: &mut Vec<EnemyId>,
    ) -> Jostle {
        let (own, mut jostle) = (&self.members[index], Jostle::default());
        let (mut aside, mut blocked) = (Vec3::ZERO, 0.0);
        for column in self.grid.around(own.capsule.a) {
            for &at in column.iter().take(MOST_IN_COLUMN) {
                let (at, other) = (at as usize, &self.members[at as usize]);
                let offset = between(own.capsule, other.capsule);
                let touching = own.capsule.radius + other.capsule.radius;
                if at == index
                    || offset.length_squared() > (touching + FORESIGHT) * (touching + FORESIGHT)
                {
                    continue;
                }
                let gap = offset.length() - touching;
                let toward = if flies { offset } else { offset.with_y(0.0) };
                let toward = toward.try_normalize().unwrap_or_else(|| parting(index, at));
                let easing = (ELBOW_ROOM - gap) * EASING;
                if easing > LEAST_EASING {
                    jostle.nudge -= toward * easing;
                    crowded.extend(other.resting.then_some(other.id));
                }
                let (ours, theirs) = (own.heading.dot(toward), -other.heading.dot(toward));
                if other.rooted || ours > theirs || (ours == theirs && index > at) {
                    let leaving = other.velocity.dot(toward).max(0.0);
                    jostle
                        .limits
                        .push((toward, gap.max(0.0) / CLOSING_TIME + leaving));
                }
                // Sliding gets nobody past one who is dead ahead and not going the same way.
                if ours > blocked && own.heading.dot(other.heading) <= 0.0 {
                    let right = own.heading.cross(Vec3::Y);
                    blocked = ours;
                    aside = if right.dot(toward) > 0.0 {
                        -right
                    } else {
                        right
                    };
                }
            }
        }
        jostle.nudge += aside * (blocked * blocked * SIDESTEP * speed);
        jostle
    }
}

impl Jostle {
    /// `velocity`, less what would run into those that it gives way to.
    pub fn limit(&self, mut velocity: Vec3) -> Vec3 {
        for &(toward, most) in &self.limits {
            velocity -= toward * (velocity.dot(toward) - most).max(0.0);
        }
        // Sliding along one may lead into another. Slowing down suits them all.
        let share = self.limits.iter().fold(1.0, |share: f32, &(toward, most)| {
            let (speed, most) = (velocity.dot(toward), most + LEAST_EASING);
            if speed > most {
                share.min(most / speed)
            } else {
                share
            }
        });
        velocity * share
    }
}

/// The shortest way from one upright capsule's axis to another's.
pub(super) fn between(from: Capsule, to: Capsule) -> Vec3 {
    let (above, below) = (to.a.y - from.b.y, to.b.y - from.a.y);
    let rise = if above > 0.0 {
        above
    } else if below < 0.0 {
        below
    } else {
        0.0
    };
    (to.a - from.a).with_y(rise)
}

/// For two on the very same spot: opposite directions, which differ from pair to pair.
fn parting(own: usize, other: usize) -> Vec3 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let (sine, cosine) = libm::sincosf((own + other) as f32 * GOLDEN_ANGLE);
    Vec3::new(cosine, 0.0, sine) * if own < other { 1.0 } else { -1.0 }
}
