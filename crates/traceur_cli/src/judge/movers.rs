//! Doors, platforms and coloured solids, at the poses that the world gives them on each tick.

use glam::{DAffine3, DVec3};
use traceur::props::Prop;
use traceur::{ThingId, World};

use super::geometry::{Figure, Geometry};
use super::{Judge, PENETRATION_M, Verdict, tunnel};

/// A solid that has appeared round a character is open to it until it is this far clear.
const CLEAR_M: f64 = 0.02;

/// A solid further than this from a character is not looked at. Nothing closes so far in a tick.
const FAR_M: f64 = 30.0;

/// Each solid thing. Loose props give way, and are left out.
pub struct Bodies(Vec<Body>);

struct Body {
    id: ThingId,
    /// Its triangles, in its own frame.
    geometry: Geometry,
    /// How far they reach from its origin, in metres.
    reach: f64,
}

impl Bodies {
    pub fn new(world: &World) -> Self {
        let things = world.things().filter(|(_, thing)| {
            thing.solid().is_some() && thing.entity().settings::<Prop>().is_none()
        });
        let bodies = things.map(|(id, thing)| {
            let geometry = Geometry::new(&thing.entity().figure().pieces);
            let reach = geometry.horizon(DVec3::ZERO);
            Body {
                id,
                geometry,
                reach,
            }
        });
        let mut bodies: Vec<_> = bodies.collect();
        bodies.sort_by_key(|body| body.id);
        Self(bodies)
    }

    /// Those that are solid now, in a copy of the world that they came from.
    pub fn movers(&self, world: &World) -> Vec<Mover<'_>> {
        self.0
            .iter()
            .filter_map(|body| body.mover(world, |_| true))
            .collect()
    }

    /// Those of them that are anywhere near a player.
    pub fn movers_near_players(&self, world: &World) -> Vec<Mover<'_>> {
        let players = world
            .players()
            .map(|(_, player)| player.character.position.as_dvec3());
        let players: Vec<_> = players.collect();
        let movers = self.0.iter().filter_map(|body| {
            let far = (body.reach + FAR_M).powi(2);
            body.mover(world, |origin| {
                players
                    .iter()
                    .any(|feet| feet.distance_squared(origin) < far)
            })
        });
        movers.collect()
    }
}

impl Body {
    fn mover(&self, world: &World, is_wanted_at: impl Fn(DVec3) -> bool) -> Option<Mover<'_>> {
        let thing = world.thing(self.id)?;
        let (pose, origin) = (thing.pose(), thing.pose().translation.into());
        (is_wanted_at(origin) && thing.is_active()).then(|| Mover {
            id: self.id,
            geometry: &self.geometry,
            pose: DAffine3::from_mat3_translation(pose.rotation.as_dmat3(), origin),
        })
    }
}

/// A solid thing at one moment.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    id: ThingId,
    geometry: &'a Geometry,
    pose: DAffine3,
}

impl Mover<'_> {
    /// How far its deepest triangle reaches into `figure`.
    pub fn depth(&self, figure: Figure) -> f64 {
        (self.geometry).reach(figure.axis().map(|end| self.own(end)), figure.radius)
    }

    pub fn overlaps(&self, figure: Figure) -> bool {
        self.depth(figure) > 0.0 || self.geometry.contains(self.own(figure.centre()))
    }

    /// Opposite corners of a box round it.
    pub fn span(&self) -> [DVec3; 2] {
        let extent = self.geometry.extent();
        [extent.min, extent.max].map(|corner| self.pose.transform_point3(corner))
    }

    /// A point of the level, in its own frame.
    fn own(&self, point: DVec3) -> DVec3 {
        self.pose.matrix3.transpose() * (point - self.pose.translation)
    }
}

/// One character's dealings with movers.
#[derive(Default)]
pub struct Passage {
    /// The solids that it may be in: those that it found itself in, and has not yet left.
    open: Vec<ThingId>,
    /// Whether it has just been put somewhere, and has yet to be moved out of whatever is there.
    has_arrived: bool,
    /// Whether it was against a solid that moved, in the last tick.
    pub was_moved: bool,
}

impl Passage {
    /// Notes a tick that ended with a teleport or a respawn, whose path is not the motor's.
    pub fn arrive(&mut self, figure: Figure, movers: &[Mover]) {
        let round = (movers.iter()).filter(|mover| mover.overlaps(figure.grown(CLEAR_M)));
        *self = Self {
            open: round.map(|mover| mover.id).collect(),
            has_arrived: true,
            was_moved: false,
        };
    }

    /// Judges one tick, given the character and the movers before it and after it.
    pub fn tick(
        &mut self,
        judge: &Judge,
        [from, to]: [Figure; 2],
        [before, after]: [&[Mover]; 2],
    ) -> Option<Verdict> {
        let fixed = match std::mem::take(&mut self.has_arrived) {
            true => judge.place(to),
            false => judge.tick(from, to),
        };
        if fixed.is_some() {
            return fixed;
        }
        let was_open = std::mem::take(&mut self.open);
        let (mut verdict, mut earlier) = (None, before.iter().peekable());
        self.was_moved = false;
        for mover in after {
            // Both lists are in the order of their ids.
            while earlier.next_if(|each| each.id < mover.id).is_some() {}
            match earlier.next_if(|each| each.id == mover.id) {
                Some(was) if !was_open.contains(&mover.id) => {
                    self.was_moved |=
                        was.pose != mover.pose && mover.depth(to.grown(CLEAR_M)) > 0.0;
                    verdict = verdict.or_else(|| judge.tick_beside([from, to], [was, mover]));
                }
                _ if mover.overlaps(to.grown(CLEAR_M)) => self.open.push(mover.id),
                _ => {}
            }
        }
        verdict
    }
}

impl Judge {
    /// As [`Self::tick`], as seen from one mover: the path begins where that would have carried it.
    fn tick_beside(&self, [from, to]: [Figure; 2], [was, now]: [&Mover; 2]) -> Option<Verdict> {
        let ends = [was.own(from.centre()), now.own(to.centre())];
        now.geometry.near(ends, from.height.max(to.height)).next()?;
        let depth = now.depth(to);
        if depth > PENETRATION_M {
            let depth = depth as f32;
            return Some(Verdict::Penetration { depth });
        } else if now.geometry.contains(ends[1]) {
            return Some(Verdict::Inside);
        }
        let carried = from.feet + now.pose.transform_point3(ends[0]) - from.centre();
        let start = from.at(carried).no_taller_than(to);
        let has_way = tunnel::has_way(|figure| now.depth(figure), start, to.feet, self.step_height);
        (!has_way).then_some(Verdict::Tunnel)
    }
}
