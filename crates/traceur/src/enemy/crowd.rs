//! Keeps enemies apart.
//!
//! Nobody closes more than their half of a gap in a tick, so bodies do not sink into each other.
//! That alone would wedge doorways. So of two who would meet, the one that is heading more squarely
//! at the other gives way: it hangs back, and retreats if the other comes on. Pressure then never
//! builds from the back of a queue.

use glam::Vec3;
use smallvec::SmallVec;
use traceur_collide::Capsule;

use super::{Enemy, EnemyId};
use crate::grid::Grid;

/// The gap that neighbours like to keep, in metres.
const ELBOW_ROOM: f32 = 0.15;
/// How far two may brush into each other, in metres.
const BRUSH: f32 = 0.05;
/// How far ahead of a touch one begins to give way, in metres.
const FORESIGHT: f32 = 0.5;
/// The speed at which a gap is brought to the elbow room, for each metre that it is off; per second.
const EASING: f32 = 10.0;
/// A slower easing than this is left undone, so that a crowd comes to rest; in m/s.
const LEAST_EASING: f32 = 0.05;
/// One that touches another may still close on it at this speed, so that rounding does not stop it
/// from sliding past; in m/s.
const CREEP: f32 = 0.01;
/// The fastest that one who is going nowhere eases away, in m/s.
const FASTEST_EASING: f32 = 4.0;
/// The share of a leader's speed that a follower counts on. All of it sends jolts down a queue.
const FOLLOWING: f32 = 0.85;
/// How many deep a press is known to wait. Those who wait for each other count up to it, and stop.
const LONGEST_QUEUE: u8 = 64;
/// The share of its speed at which one that is blocked steps aside.
const SIDESTEP: f32 = 0.5;
/// How many are considered in each row of the grid. A heap deeper than this spreads more slowly.
const MOST_IN_ROW: usize = 24;

/// Where everyone was before anyone moved, so that the order of moving does not matter.
pub(super) struct Crowd {
    pub members: Vec<Member>,
    grid: Grid,
    /// The speed that closes half of a metre's gap in a tick.
    half_rate: f32,
}

pub(super) struct Member {
    pub id: EnemyId,
    pub capsule: Capsule,
    /// The unit direction that it wants to go in, or zero.
    heading: Vec3,
    velocity: Vec3,
    rooted: bool,
    pub resting: bool,
    place_in_queue: Option<u8>,
}

impl Member {
    pub fn new(id: EnemyId, enemy: &Enemy) -> Self {
        let queuing = enemy
            .drive
            .place_in_queue
            .filter(|_| enemy.route.is_under_way());
        Self {
            id,
            capsule: enemy.capsule(),
            heading: enemy.route.wish.normalize_or_zero(),
            velocity: enemy.velocity(),
            rooted: enemy.rooted,
            resting: enemy.drive.resting,
            place_in_queue: if enemy.arrived { Some(0) } else { queuing },
        }
    }
}

/// What its neighbours ask of one member.
#[derive(Default)]
pub(super) struct Jostle {
    /// The velocity to add to its wish.
    pub nudge: Vec3,
    /// How many deep it stands in the press round one who has arrived.
    pub place_in_queue: Option<u8>,
    limits: SmallVec<[Limit; 8]>,
}

/// The greatest speeds toward one neighbour.
struct Limit {
    toward: Vec3,
    /// What it keeps to if it can. Below zero, it backs away.
    polite: f32,
    /// What it never passes.
    firm: f32,
}

impl Crowd {
    pub fn new(members: Vec<Member>, dt: f32) -> Self {
        let radii = members.iter().map(|member| member.capsule.radius);
        let width = 2.0 * radii.fold(0.0, f32::max) + FORESIGHT;
        let grid = Grid::new(width, members.iter().map(|member| member.capsule.a));
        Self {
            members,
            grid,
            half_rate: 0.5 / dt,
        }
    }

    /// Fills in `jostle` for one that wishes to go at `speed`. Gives `crowded` each neighbour that
    /// is resting, and should ease away too.
    pub fn jostle(
        &self,
        index: usize,
        speed: f32,
        flies: bool,
        jostle: &mut Jostle,
        mut crowded: impl FnMut(EnemyId),
    ) {
        let own = &self.members[index];
        let (mut aside, mut blocked) = (Vec3::ZERO, 0.0);
        for row in self.grid.around(own.capsule.a) {
            for &at in row.iter().take(MOST_IN_ROW) {
                let (at, other) = (at as usize, &self.members[at as usize]);
                let offset = between(own.capsule, other.capsule);
                let touching = own.capsule.radius + other.capsule.radius;
                let near = touching + FORESIGHT;
                if at == index || offset.length_squared() > near * near {
                    continue;
                }
                let gap = offset.length() - touching;
                let toward = if flies { offset } else { offset.with_y(0.0) };
                let toward = toward.try_normalize().unwrap_or_else(|| parting(index, at));
                let easing = (ELBOW_ROOM - gap) * EASING;
                if easing > LEAST_EASING {
                    jostle.nudge -= toward * easing;
                    if other.resting {
                        crowded(other.id);
                    }
                }

                let firm = (gap + BRUSH).max(0.0) * self.half_rate;
                let (ours, theirs) = (own.heading.dot(toward), -other.heading.dot(toward));
                let mut polite = firm;
                if ours > theirs || (ours == theirs && index > at) {
                    // It leans on one who is only standing about, who then eases out of the way.
                    let idle = other.heading == Vec3::ZERO && !other.rooted;
                    let room = if idle { BRUSH } else { ELBOW_ROOM };
                    let leaving = FOLLOWING * other.velocity.dot(toward).max(0.0);
                    polite = firm.min(leaving + (gap - room) * EASING);
                    if let Some(place) = other.place_in_queue.filter(|&place| place < LONGEST_QUEUE)
                    {
                        let best = jostle.place_in_queue.get_or_insert(place + 1);
                        *best = (*best).min(place + 1);
                    }
                }
                jostle.limits.push(Limit {
                    toward,
                    polite,
                    firm,
                });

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
    }
}

impl Jostle {
    /// `wish` with the nudge, which may turn a runner but does not hurry it.
    pub fn add_nudge(&self, wish: Vec3) -> Vec3 {
        if self.nudge == Vec3::ZERO {
            return wish;
        }
        (wish + self.nudge).clamp_length_max(wish.length().max(FASTEST_EASING))
    }

    /// `velocity`, slid round the neighbours and kept back from those that it gives way to.
    pub fn give_way(&self, mut velocity: Vec3) -> Vec3 {
        // Sliding along one may lead into another, which a second pass mostly mends.
        for limit in self.limits.iter().chain(&self.limits) {
            velocity -= limit.toward * (velocity.dot(limit.toward) - limit.polite).max(0.0);
        }
        velocity
    }

    /// `velocity`, slowed until it sinks into nobody. Slowing cannot take it off the navmesh.
    pub fn hold_back(&self, velocity: Vec3) -> Vec3 {
        self.limits.iter().fold(velocity, |velocity, limit| {
            let (speed, most) = (velocity.dot(limit.toward), limit.firm + CREEP);
            if speed > most {
                velocity * (most / speed)
            } else {
                velocity
            }
        })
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
