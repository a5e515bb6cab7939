//! The players' part of a tick. Each moves against where the others are by then.

use glam::Vec3;
use smallvec::SmallVec;
use traceur_collide::{Filter, Focus, Scene};
use traceur_motion::{Buttons, Filtered, Input, Merged, Query};

use super::waves::{self, Member};
use super::{Player, PlayerId};
use crate::mechanism::{self, Mechanisms};
use crate::{Event, EventKind, Host, ThingId, Who, World, cores};

/// How far past its body a character's moves mostly look, in metres. Further only costs time.
pub(super) const PROBE_REACH: f32 = 1.0;

/// This many players move in waves, which the cores share. Fewer move one at a time.
const CROWD: usize = 384;

/// How many players a core takes at once.
const BATCH: usize = 16;

/// What a player's move means to the rest of the world.
enum News {
    /// It did this, in a tick that it began there.
    Did(PlayerId, Vec3, traceur_motion::Event),
    Touched(PlayerId, ThingId),
    /// It needs more than moving, which is seldom so.
    Busy(PlayerId),
}

pub(super) fn step(world: &mut World, inputs: &[(PlayerId, Input)], host: Host) {
    for &(id, input) in inputs {
        if let Some(player) = world.players.get_mut(id) {
            player.input = Some(input);
        }
    }
    let (dt, kill_plane) = (world.dt(), world.kill_plane());
    let mut sensed = std::mem::take(&mut world.mechanisms.sensors.sensed);
    let (mut busy, mut crushed) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 4]>::new());
    let mut hear = |news| match news {
        News::Did(id, at, event) => {
            if let traceur_motion::Event::Crushed { by } = event {
                crushed.push((id, by));
            }
            let (who, by, kind) = (Who::Player(id), None, EventKind::Motion(event));
            world.events.push(Event { who, by, at, kind });
        }
        News::Touched(id, thing) => sensed.push((thing, Who::Player(id))),
        News::Busy(id) => busy.push(id),
    };
    let (scene, mechanisms) = (&mut world.scene, &world.mechanisms);
    let tick = Tick {
        mechanisms,
        host,
        dt,
        kill_plane,
    };
    if world.players.len() < CROWD {
        let mut focus = Default::default();
        for (id, player) in world.players.iter_mut() {
            tick.advance(id, player, scene, &mut focus, &mut hear);
            player.follow(scene);
        }
    } else {
        let members = world.players.iter_mut().map(|(id, player)| (0, id, player));
        let mut members: Vec<_> = members.collect();
        if world.characters_collide {
            waves::sort(&mut members, dt);
        }
        cores::muster(|| tick.advance_in_waves(&mut members, scene, &mut hear));
    }

    world.mechanisms.sensors.sensed = sensed;
    for (id, solid) in crushed {
        world.blame(solid, Who::Player(id));
    }
    for id in busy {
        mechanism::attend(world, id, host);
    }
}

/// What holds for every player on one tick.
struct Tick<'a> {
    mechanisms: &'a Mechanisms,
    host: Host<'a>,
    dt: f32,
    kill_plane: f32,
}

impl Tick<'_> {
    fn advance_in_waves(
        &self,
        members: &mut [Member],
        scene: &mut Scene,
        hear: &mut impl FnMut(News),
    ) {
        for wave in members.chunk_by_mut(|one, next| one.0 == next.0) {
            let advance = |batch: &mut [Member], tell: &mut dyn FnMut(News)| {
                let mut focus = Default::default();
                for (_, id, player) in batch {
                    self.advance(*id, player, scene, &mut focus, tell);
                }
            };
            cores::share(wave, BATCH, advance, &mut *hear);
            wave.iter().for_each(|(_, _, player)| player.follow(scene));
        }
    }

    fn advance(
        &self,
        id: PlayerId,
        player: &mut Player,
        scene: &Scene,
        [solids, volumes]: &mut [Focus; 2],
        tell: &mut dyn FnMut(News),
    ) {
        let alive = player.health.is_alive();
        let input = player.input.take().filter(|_| alive);
        let input = input.unwrap_or(player.character.neutral_input());
        player.buttons = [input.buttons, input.buttons - player.buttons[0]];

        let (body, before) = (player.body(), player.character.position);
        let ahead = player.character.velocity * self.dt;
        let reach = scene.covered(body).swept(ahead).grown(PROBE_REACH);
        let filter = Filter::default().without(body);
        scene.focus(solids, &mut player.nearby[0], reach, filter.layers);
        let (open, focus) = (&self.mechanisms.openings.to(body), Some(&*solids));
        let own = Filtered {
            scene,
            filter: Filter {
                open,
                focus,
                ..filter
            },
        };
        let merged = self.host.map(|host| Merged(own, host));
        let query: &dyn Query = merged.as_ref().map_or(&own, |merged| merged);
        let mut report = |event| tell(News::Did(id, before, event));
        (player.character).step(&player.tuning, input, self.dt, query, &mut report);
        if !alive {
            return;
        }

        let (character, sensors) = (&player.character, &self.mechanisms.sensors);
        if !self.mechanisms.things.is_empty() {
            (sensors.scene).focus(volumes, &mut player.nearby[1], reach, filter.layers);
            let (capsule, moved) = (
                character.capsule(&player.tuning),
                character.position - before,
            );
            sensors.passed(capsule, moved, Some(volumes), |thing| {
                tell(News::Touched(id, thing))
            });
        }
        if (player.pressed(Buttons::INTERACT) && !self.mechanisms.things.is_empty())
            || (player.pressed(Buttons::COLOUR) && !player.colours.is_empty())
            || character.position.y < self.kill_plane
        {
            tell(News::Busy(id));
        }
    }
}
