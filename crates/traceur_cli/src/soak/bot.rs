//! One life of one bot, as the judge sees it.

use std::sync::Arc;

use glam::{DVec3, Vec3, dvec3};
use rand_pcg::Pcg32;
use traceur::combat::Event as Combat;
use traceur::mechanism::classes::Pad;
use traceur::mechanism::{Event as Puzzle, Mention};
use traceur::motion::{Event as Motion, Input, Tuning};
use traceur::{EventKind, Kit, Player, PlayerId, Thing, Who, World};

use super::report::{Finding, Report, State};
use super::whim::Whim;
use crate::judge::{Figure, Judge, Mover, Passage, Stillness, Verdict};

/// A swimmer or a climber goes where it looks, so one that looks this far up or down wishes for no
/// level motion.
const STEEP_VIEW_RAD: f32 = 0.5;

pub struct Bot {
    id: PlayerId,
    whim: Whim,
    input: Input,
    state: State,
    stillness: Stillness,
    passage: Passage,
    last_ground: Vec3,
}

impl Bot {
    pub fn spawn(world: &mut World, tuning: &Arc<Tuning>, feet: Vec3) -> Self {
        let id = world.spawn_player(tuning.clone(), feet, 0.0);
        let colours = (world.things()).flat_map(|(_, thing)| thing.entity().common.colours.iter());
        let kit = Kit {
            colours: colours.collect(),
            ..Kit::default()
        };
        world.give(id, &kit);
        Self {
            id,
            whim: Whim::default(),
            input: Input::default(),
            state: observe(world.player(id).expect("it was just spawned")),
            stillness: Stillness::default(),
            passage: Passage::default(),
            last_ground: feet,
        }
    }

    /// Chooses the next tick's input.
    pub fn decide(
        &mut self,
        world: &World,
        judge: &Judge,
        random: &mut Pcg32,
    ) -> (PlayerId, Input) {
        if self.whim.is_over() {
            self.whim = Whim::new(judge, self.state.position, self.rival(world), random);
        }
        self.input = self.whim.input(world.dt());
        (self.id, self.input)
    }

    /// Counts and judges the tick that has just run.
    pub fn watch(
        &mut self,
        world: &World,
        judge: &Judge,
        movers: [&[Mover]; 2],
        character: u32,
        report: &mut Report,
    ) -> Option<Finding> {
        let player = world.player(self.id)?;
        let before = std::mem::replace(&mut self.state, observe(player));
        let State {
            position,
            velocity,
            mode,
            ..
        } = self.state;
        report.character_ticks += 1;
        report.top_speed = report.top_speed.max(velocity.length());
        *report.modes.entry(mode).or_default() += 1;
        if player.character.ground.is_some() {
            self.last_ground = position;
        }

        let body = &player.tuning.body;
        let [from, to] = [&before, &self.state].map(|state| Figure {
            height: state.height.into(),
            ..Figure::standing(state.position, body)
        });
        let own = |who| who == Who::Player(self.id);
        let mut events = world.events().iter();
        let is_crushed = events
            .any(|event| own(event.who) && matches!(event.motion(), Some(Motion::Crushed { .. })));
        report.crushes += u64::from(is_crushed);
        // One that began somewhere deadly is put back there on every tick, which is no stall.
        let respawned = EventKind::Combat(Combat::Respawned);
        if (world.events().iter()).any(|event| own(event.who) && event.kind == respawned) {
            self.stillness = Stillness::default();
        }
        // A jump is excused by where it ends, which no fault of the motor's would hit exactly.
        let has_respawned = position == player.checkpoint.0 && position != before.position;
        if has_respawned || self.has_teleported(world) {
            *(if has_respawned {
                &mut report.respawns
            } else {
                &mut report.teleports
            }) += 1;
            self.passage.arrive(to, movers[1]);
            return None;
        }
        report.metres += f64::from(before.position.distance(position));
        let wish = self.wish();
        let verdict = self.passage.tick(judge, [from, to], movers);
        report.mover_ticks += u64::from(self.passage.was_moved);
        let stall = (self.stillness).tick(judge, movers[1], to, wish, world.dt().into());
        let verdict = verdict.or(stall.filter(|_| !self.is_hindered(world, player)))?;
        Some(Finding {
            verdict,
            character,
            tick: report.character_ticks,
            position: if verdict == Verdict::FellOut {
                self.last_ground
            } else {
                position
            },
            before,
            input: self.input.into(),
            rival: self.rival(world),
        })
    }

    /// Whether a teleporter says that it has sent the bot, and the bot is where that one leads.
    fn has_teleported(&self, world: &World) -> bool {
        world.events().iter().any(|event| {
            let (Who::Thing(id), EventKind::Puzzle(Puzzle::Warped)) = (event.who, &event.kind)
            else {
                return false;
            };
            let mentions = world
                .thing(id)
                .map(|thing| thing.entity().mechanism().mentions());
            let mut exits = mentions.iter().flatten().flat_map(|mention| match mention {
                Mention::Marker(name) => world.named(name),
                _ => &[],
            });
            let is_here = |exit: &Thing| exit.pose().translation == self.state.position;
            event.by == Some(Who::Player(self.id))
                && exits.any(|&exit| world.thing(exit).is_some_and(is_here))
        })
    }

    /// Whether something that the judge does not see may be holding the bot still: death, another
    /// character, a loose prop or a wind tunnel.
    fn is_hindered(&self, world: &World, player: &Player) -> bool {
        let (feet, body) = (self.state.position, &player.tuning.body);
        let is_near =
            |at: Vec3, size: f32| at.distance(feet) < body.height + 2.0 * body.radius + size;
        let is_beside = |thing: &Thing| {
            is_near(
                thing.centre(),
                thing.entity().bounds().size().length() / 2.0,
            )
        };
        let is_wind = |thing: &Thing| {
            thing
                .entity()
                .settings::<Pad>()
                .is_some_and(|pad| pad.steady)
        };
        let mut enemies = world.enemies().map(|(_, enemy)| enemy.capsule());
        !player.health.is_alive()
            || self.rival(world).is_some_and(|rival| is_near(rival, 0.0))
            || enemies
                .any(|capsule| is_near(capsule.a, capsule.radius + capsule.a.distance(capsule.b)))
            || world.props().any(|(_, prop)| is_beside(prop))
            || world
                .things()
                .any(|(_, thing)| is_wind(thing) && is_beside(thing))
    }

    fn rival(&self, world: &World) -> Option<Vec3> {
        let (_, rival) = world.players().find(|&(id, _)| id != self.id)?;
        Some(rival.character.position)
    }

    /// The level direction in which the input asks to go, or zero.
    fn wish(&self) -> DVec3 {
        let Input {
            forward,
            right,
            yaw,
            pitch,
            ..
        } = self.input;
        if matches!(self.state.mode, "swimming" | "climbing") && pitch.abs() > STEEP_VIEW_RAD {
            return DVec3::ZERO;
        }
        let (sin, cos) = f64::from(yaw).sin_cos();
        let [forward, right] = [forward, right].map(f64::from);
        (dvec3(-sin, 0.0, -cos) * forward + dvec3(cos, 0.0, -sin) * right).normalize_or_zero()
    }
}

fn observe(
    Player {
        character, tuning, ..
    }: &Player,
) -> State {
    State {
        position: character.position,
        velocity: character.velocity,
        mode: character.mode.name(),
        height: character.height(tuning),
    }
}
