//! One life of one bot, as the judge sees it.

use std::sync::Arc;

use glam::{DVec3, Vec3, dvec3};
use rand_pcg::Pcg32;
use traceur::motion::{Input, Tuning};
use traceur::{Player, PlayerId, World};

use super::report::{Finding, Report, State};
use super::whim::Whim;
use crate::judge::{Figure, Judge, Stillness, Verdict};

/// A swimmer or a climber goes where it looks, so one that looks this far up or down wishes for no
/// level motion.
const STEEP_VIEW_RAD: f32 = 0.5;

pub struct Bot {
    id: PlayerId,
    whim: Whim,
    input: Input,
    state: State,
    stillness: Stillness,
    last_ground: Vec3,
}

impl Bot {
    pub fn spawn(world: &mut World, tuning: &Arc<Tuning>, feet: Vec3) -> Self {
        let id = world.spawn_player(tuning.clone(), feet, 0.0);
        Self {
            id,
            whim: Whim::default(),
            input: Input::default(),
            state: observe(world.player(id).expect("it was just spawned")),
            stillness: Stillness::default(),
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
        report.metres += f64::from(before.position.distance(position));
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
        // The judge knows only the level, so it cannot tell whether a rival is in the way.
        let is_crowded = self
            .rival(world)
            .is_some_and(|rival| rival.distance(position) < body.height + 2.0 * body.radius);
        let wish = if is_crowded { DVec3::ZERO } else { self.wish() };
        let stall = || self.stillness.tick(judge, to, wish, world.dt().into());
        let verdict = judge.tick(from, to).or_else(stall)?;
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
