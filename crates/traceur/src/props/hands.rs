//! Grabbing, carrying, dropping and throwing.
//!
//! A held prop is still a rigid body, steered by its velocity, so walls stop it. It is on no layer,
//! so it bears nobody, and other props are fixed to it, so it lifts nobody either.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Filter, Layers, Pose};
use traceur_motion::{Buttons, maths};

use super::body::{self, Body, TOP_SPEED};
use super::island::{Island, Rigid};
use super::walls::Walls;
use super::{Event, announce, physics, push};
use crate::mechanism::REACH;
use crate::{Host, Hue, Player, PlayerId, ThingId, Who, World};

/// The room between a holder and its prop, in metres.
const GAP: f32 = 0.4;

/// How far below the line of sight the top of a prop is held, in metres.
const DIP: f32 = 0.1;

/// How quickly a prop closes on where it is held, per second.
const RESPONSE: f32 = 25.0;

/// How hard a hand pulls, in m/s². Harder, and it drags a prop through a gap that is too small.
const PULL: f32 = 600.0;

/// A prop that is caught out of sight or out of reach for this many seconds is dropped.
const PATIENCE: f32 = 0.5;

/// How much of a swing a prop keeps when it is let go, in m/s.
const FLING: f32 = 2.0;

/// A holder that moves this many metres more than its velocity explains has been teleported.
const TELEPORT: f32 = 1.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hold {
    player: PlayerId,
    /// The prop's heading less the player's, in radians.
    turn: f32,
    /// Where the player's feet were when the last tick ended.
    feet: Vec3,
    /// How fast it was moving, platforms included.
    pace: Vec3,
    /// For how many seconds the prop has been caught.
    caught: f32,
    /// The world's colour when the last tick ended, and whether a solid was open to the player.
    seen: (Option<Hue>, bool),
}

impl World {
    /// The prop that a player is holding.
    pub fn held(&self, player: PlayerId) -> Option<ThingId> {
        self.holding(player).map(|index| self.props.0[index].id)
    }

    /// Has a player take hold of a prop. Returns false, and does nothing, if the player's hands are
    /// full or the prop is held or inactive.
    pub fn grab(&mut self, player: PlayerId, prop: ThingId) -> bool {
        let (Some(holder), Some(index)) = (self.player(player), self.props.find(prop)) else {
            return false;
        };
        let body = &self.props.0[index];
        if self.held(player).is_some() || !body.is_loose(self) {
            return false;
        }
        let hold = Hold {
            player,
            turn: body.thing(self).pose().yaw() - holder.character.yaw,
            feet: holder.character.position,
            pace: holder.character.velocity,
            caught: 0.0,
            seen: (self.colour(), false),
        };
        let body = &mut self.props.0[index];
        (body.hold, body.support, body.carried) = (Some(hold), None, Vec3::ZERO);
        self.set_thing_layers(prop, Layers::NONE);
        announce(self, index, Some(Who::Player(player)), Event::Grabbed);
        true
    }

    /// Makes a player drop what it is holding.
    pub fn release(&mut self, player: PlayerId) {
        if let Some(index) = self.holding(player) {
            let_go(self, index, None);
        }
    }

    fn holding(&self, player: PlayerId) -> Option<usize> {
        let holds = |body: &Body| body.hold.is_some_and(|hold| hold.player == player);
        self.props.0.iter().position(holds)
    }
}

/// Drops a prop, or throws it at this velocity relative to its holder.
fn let_go(world: &mut World, index: usize, throw: Option<Vec3>) {
    let body = &mut world.props.0[index];
    let Some(hold) = body.hold.take() else {
        return;
    };
    let swing = (body.velocity - hold.pace).clamp_length_max(FLING);
    body.launch(hold.pace + throw.unwrap_or(swing));
    (body.spin, body.falling, body.entangled) = (Vec3::ZERO, true, true);
    let id = body.id;
    world.set_thing_layers(id, Layers::PROP);
    let event = throw.map_or(Event::Released, |_| Event::Thrown);
    announce(world, index, Some(Who::Player(hold.player)), event);
}

/// The middle of the top of a player's capsule, which is always a radius clear of the walls.
fn head(player: &Player) -> Vec3 {
    player.character.capsule(&player.tuning).b
}

/// Where a prop's centre is held: ahead of the view, outside the holder, and short of any wall.
fn grip(body: &Body, player: &Player, walls: Walls) -> Vec3 {
    let (character, radius) = (&player.character, player.tuning.body.radius);
    let (rise, run) = libm::sincosf(character.pitch);
    let clear = radius + body.hull.outer;
    let ahead = character.facing() * ((clear + GAP) * run).max(clear);
    let above = character.up * ((clear + GAP) * rise - body.hull.inner - DIP);
    let ball = Capsule::sphere(head(player), body.hull.inner.min(radius));
    let reach = player.eye() + ahead + above - ball.a;
    ball.a + reach * walls.sweep(ball, reach).map_or(1.0, |hit| hit.fraction)
}

/// The axis and the sine of the least turn from one rotation to another.
fn twist(from: Mat3, to: Mat3) -> Vec3 {
    let axes = (0..3).map(|axis| from.col(axis).cross(to.col(axis)));
    axes.sum::<Vec3>() / 2.0
}

/// Moves a prop with whoever holds it, if anyone does.
pub fn carry(world: &mut World, index: usize, host: Host) {
    let (body, dt) = (&world.props.0[index], world.dt());
    let Some(before) = body.hold else {
        return;
    };
    let holder = world.player(before.player);
    let Some(player) = holder.filter(|player| player.health.is_alive()) else {
        return let_go(world, index, None);
    };
    if player.pressed(Buttons::THROW) {
        let throw = player.character.looking() * body.settings(world).throw_speed;
        return let_go(world, index, Some(throw));
    }
    let walls = Walls {
        world,
        host,
        holder: Some(player.body()),
    };
    let (head, grip) = (head(player), grip(body, player, walls));
    let (mut rigid, feet) = (Rigid::of(body, world), player.character.position);
    let (start, moved) = (rigid.pose.translation, feet - before.feet);
    let fastest = before.pace.length() + player.character.velocity.length();
    let teleported = moved.length() > TELEPORT + fastest * dt;
    let mut in_opening = false;
    let around = player.character.capsule(&player.tuning).bounds();
    (world.scene).near(around, Filter::default(), |key, _| {
        in_opening |= walls.is_open(key);
    });
    let mut hold = Hold {
        feet,
        pace: if teleported { Vec3::ZERO } else { moved / dt },
        seen: (world.colour(), in_opening),
        ..before
    };
    let heading = Pose::from_turn(Vec3::Y, player.character.yaw + hold.turn, Vec3::ZERO);
    let rotation = player.character.frame() * heading.rotation;

    // A solid that appears round the prop, or before it, must not take it out of the hand.
    let repainted = before.seen != hold.seen;
    if teleported || walls.bury(&rigid) || repainted && walls.part(head, start) {
        rigid.pose = Pose {
            rotation,
            translation: grip,
        };
        world.props.0[index].hold = Some(hold);
        return body::appear(world, index, rigid.origin());
    }

    // With a wall in the way it makes for the holder, who has just come round that wall.
    let goal = if walls.part(start, grip) { head } else { grip };
    let closing = maths::closing(RESPONSE, dt) / dt;
    let velocity = hold.pace + (goal - start - moved) * closing;
    let most = PULL * dt + hold.pace.distance(before.pace);
    rigid.velocity = (rigid.velocity.move_towards(velocity, most)).clamp_length_max(TOP_SPEED);
    rigid.spin = twist(rigid.pose.rotation, rotation) * closing;
    (rigid.friction, rigid.bounce, rigid.meets_characters) = (0.0, 0.0, false);
    let reach = Capsule::sphere(start, body.hull.outer).bounds();
    let mut island = Island {
        holder: walls.holder,
        reach: reach.grown(body::MARGIN).swept(rigid.velocity * dt),
        rigids: vec![rigid],
        gravity: Vec3::ZERO,
        carried: Vec3::ZERO,
    };
    physics::simulate(world, &mut island);
    let rigid = &mut island.rigids[0];
    walls.confine(rigid, start);
    let centre = rigid.pose.translation;
    let caught = centre.distance(grip) > REACH || walls.part(head, centre);
    hold.caught = (hold.caught + dt) * f32::from(caught);

    let rigid = island.rigids.remove(0);
    for touch in &rigid.touches {
        if let Some(other) = body::find(world, touch.solid) {
            let direction = -touch.impulse.normalize_or_zero();
            push::shove(world, other, direction.with_y(0.0));
        }
    }
    let body = &mut world.props.0[index];
    (body.hold, body.velocity) = (Some(hold), rigid.velocity);
    let id = body.id;
    world.move_thing(id, rigid.origin());
    if hold.caught > PATIENCE {
        let_go(world, index, None);
    }
}
