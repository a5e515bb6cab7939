//! What the world remembers about one loose prop. Its pose is its thing's.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Aabb, Capsule, Filter, Layers, Pose, SolidId, SolidKey};

use super::hands::Hold;
use super::home::Home;
use super::{Hull, Prop};
use crate::snapshot::Digest;
use crate::{Thing, ThingId, Who, World};

/// A prop that has been still for this many seconds is asleep.
const SETTLING: f32 = 0.4;

/// For how many seconds a sleeping prop is simulated after something near it changes.
const STIRRING: f32 = 0.1;

/// Nothing makes a prop go faster than this, in m/s.
pub const TOP_SPEED: f32 = 200.0;

/// Props this near each other, in metres, may touch within a tick.
pub const MARGIN: f32 = 0.05;

/// How many props deep the floor under a stack is looked for.
const TALLEST_STACK: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    pub id: ThingId,
    pub solid: SolidKey,
    #[serde(skip)]
    pub hull: Arc<Hull>,
    /// Of its centre of mass, in m/s.
    pub velocity: Vec3,
    /// In radians a second.
    pub spin: Vec3,
    /// What bore it in the last tick, which may be another prop.
    pub support: Option<SolidKey>,
    /// The part of the velocity that is its floor's.
    pub carried: Vec3,
    /// For how many seconds it has not moved on its floor, up to [`SETTLING`].
    pub still: f32,
    /// Whether it may be inside a character, having been let go or having appeared there.
    pub entangled: bool,
    /// Whether it has been let go and not yet landed. Until then it bears nobody, or a player could
    /// climb the air by dropping it, jumping off it and catching it.
    pub falling: bool,
    pub hold: Option<Hold>,
    pub home: Home,
    /// Where sensors last heard that its centre was.
    reported: Vec3,
    /// A hash of the solids near it and their poses, when it last looked.
    neighbours: u64,
}

impl Body {
    pub fn thing<'a>(&self, world: &'a World) -> &'a Thing {
        &world.mechanisms.things[self.id]
    }

    pub fn settings<'a>(&self, world: &'a World) -> &'a Prop {
        let settings = self.thing(world).entity().settings();
        settings.expect("only a prop gets a body")
    }

    /// Its centre of mass.
    pub fn centre(&self, world: &World) -> Vec3 {
        self.thing(world).pose().apply(self.hull.centre)
    }

    pub fn bounds(&self, world: &World) -> Aabb {
        let thing = self.thing(world);
        thing.pose().apply_to_bounds(thing.entity().bounds())
    }

    /// All that it may touch in the next tick.
    pub fn reach(&self, world: &World) -> Aabb {
        let dt = world.dt();
        let swing = (self.spin.length() * dt).min(1.0) * self.hull.outer;
        let reach = self.bounds(world).grown(MARGIN + swing);
        reach.swept((self.velocity - Vec3::Y * super::GRAVITY * dt) * dt)
    }

    /// Whether it is neither held nor frozen by its colour.
    pub fn is_loose(&self, world: &World) -> bool {
        self.hold.is_none() && self.thing(world).is_active()
    }

    pub fn is_asleep(&self) -> bool {
        self.still >= SETTLING
    }

    /// Whether it is asleep, or only stirring.
    pub fn is_settled(&self) -> bool {
        self.still >= SETTLING - STIRRING
    }

    pub fn is_moving(&self, world: &World) -> bool {
        self.hold.is_some() || !self.is_asleep() && self.is_loose(world)
    }

    /// Counts a tick for which it was, or was not, still.
    pub fn elapse(&mut self, still: bool, dt: f32) {
        self.still = (self.still + dt).min(SETTLING) * f32::from(still);
    }

    pub fn launch(&mut self, velocity: Vec3) {
        if velocity.length_squared().is_finite() {
            self.velocity = velocity.clamp_length_max(TOP_SPEED);
            self.still = 0.0;
            self.home.disturb();
        }
    }

    /// It has come back into the world, perhaps round somebody.
    pub fn reappear(&mut self) {
        self.entangled = true;
        self.stir();
    }

    fn stir(&mut self) {
        self.still = self.still.min(SETTLING - STIRRING);
    }

    /// It, and the props that it is stacked on, from the top down.
    pub fn stack<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Self> {
        let below = |body: &&'a Self| Some(&world.props.0[find(world, body.support?)?]);
        std::iter::successors(Some(self), below).take(TALLEST_STACK)
    }

    /// The solid that bears its stack.
    pub fn floor(&self, world: &World) -> Option<SolidKey> {
        self.stack(world).last()?.support
    }

    /// Whether a character is still in it.
    pub fn is_entangled(&self, world: &World) -> bool {
        if !self.entangled {
            return false;
        }
        let (scene, mut found) = (&world.scene, false);
        let characters = Filter::only(Layers::CHARACTER);
        scene.near(self.bounds(world), characters, |_, character| {
            if let Some(capsule) = character.as_capsule() {
                scene.contacts(capsule, Filter::only(Layers::PROP), |contact| {
                    found |= contact.solid == SolidId::Scene(self.solid);
                });
            }
        });
        found
    }
}

/// The body whose solid this is.
pub fn find(world: &World, solid: SolidKey) -> Option<usize> {
    match world.owner(SolidId::Scene(solid))? {
        Who::Thing(id) => world.props.find(id),
        _ => None,
    }
}

pub fn add(world: &mut World, id: ThingId) -> Option<()> {
    let thing = world.thing(id)?;
    thing.entity().settings::<Prop>()?;
    let solid = thing.solid()?;
    let hull = Arc::new(Hull::of(world.scene.get(solid)?.as_shape()?)?);
    let body = Body {
        id,
        solid,
        reported: thing.pose().apply(hull.centre),
        hull,
        velocity: Vec3::ZERO,
        spin: Vec3::ZERO,
        support: None,
        carried: Vec3::ZERO,
        // Most are put where they will stay, which a stir is enough to show.
        still: SETTLING - STIRRING,
        entangled: true,
        falling: false,
        hold: None,
        home: Home::default(),
        neighbours: 0,
    };
    let index = world.props.0.partition_point(|other| other.id < id);
    world.props.0.insert(index, body);
    solidify(world, index);
    Some(())
}

/// Has it block and bear characters, other than those who are in it.
pub fn solidify(world: &mut World, index: usize) {
    let body = &mut world.props.0[index];
    let id = body.id;
    body.falling = false;
    world.set_thing_layers(id, Layers::SOLID | Layers::PROP);
    if has_company(world, world.props.0[index].bounds(world)) {
        crate::mechanism::open(world, |other| other == id);
    }
}

/// Whether any character is within `bounds`, even one that blocks nobody.
fn has_company(world: &World, bounds: Aabb) -> bool {
    let players = world.players().map(|(_, player)| player.body());
    let mut bodies = players.chain(world.enemies().map(|(_, enemy)| enemy.body()));
    bodies.any(|body| world.scene.covered(body).overlaps(bounds))
}

/// Puts it somewhere else, sweeping nobody along.
pub fn appear(world: &mut World, index: usize, pose: Pose) {
    let body = &mut world.props.0[index];
    (body.support, body.carried, body.still) = (None, Vec3::ZERO, 0.0);
    (body.entangled, body.reported) = (true, pose.apply(body.hull.centre));
    let (id, blocks) = (body.id, body.hold.is_none() && !body.falling);
    world.teleport_thing(id, pose);
    if blocks {
        solidify(world, index);
    }
}

/// Stirs the props near which a solid has moved, appeared or gone in this tick.
pub fn watch(world: &mut World) {
    for body in &mut world.props.0 {
        let ball = Capsule::sphere(body.reported, body.hull.outer + MARGIN);
        let others = Filter::only(Layers::SOLID).without(body.solid);
        // The scene's quick answer is yes whenever a solid has gone, however far away.
        if body.is_asleep() && !world.scene.disturbs(ball, others) {
            continue;
        }
        let mut neighbours = 0;
        world.scene.near(ball.bounds(), others, |key, solid| {
            let mut digest = Digest::default();
            digest.add(&(key, solid.pose()));
            neighbours ^= digest.finish();
        });
        if std::mem::replace(&mut body.neighbours, neighbours) != neighbours {
            body.stir();
        }
    }
}

/// Tells plates, pads and other volumes where it is, if it is active.
pub fn report(world: &mut World, index: usize) {
    let body = &world.props.0[index];
    let thing = body.thing(world);
    let (who, centre, radius) = (Who::Thing(body.id), body.centre(world), body.hull.inner);
    if thing.is_active() {
        // An upright capsule as tall as the prop reaches whatever it stands on.
        let (local, upward) = (thing.entity().bounds(), thing.pose().rotation.row(1));
        let half_height = (upward.abs().dot(local.size()) / 2.0).min(body.hull.outer);
        let feet = centre.with_y(thing.centre().y - half_height);
        let capsule = Capsule::standing(feet, Vec3::Y, radius, 2.0 * half_height);
        let moved = centre - body.reported;
        world.mechanisms.sensors.sense(who, capsule, moved);
    }
    world.props.0[index].reported = centre;
}
