//! Volumes: triggers, teleporters, pads, exits and whatever hurts.

use glam::Vec3;
use traceur_collide::Pose;
use traceur_motion::file::FileError;

use super::{Done, Entity, Game, Quake, Shape};
use crate::level::frame::rigid;
use crate::level::limits::Quota;
use crate::level::map::{ORIGIN_HEIGHT_UNITS, textures};
use crate::level::units::UNITS_PER_METRE;
use crate::mechanism::classes::{
    Delay, Finish, Hazard, Marker, Or, Pad, Target, Teleporter, Trigger, Whom,
};
use crate::mechanism::{Body, Common};
use crate::{Name, Names};

const NO_TOUCH: i64 = 1;
const PLAYERS_ONLY: i64 = 1;
const PUSH_ONCE: i64 = 1;
const START_OFF: i64 = 1;
const SLOW: i64 = 16;

/// How long a teleporter that waits for a signal then works for.
const TELEPORT_WINDOW_S: f32 = 0.2;

/// How far above an `info_teleport_destination` an arrival's origin is put, and above anything else.
const ARRIVAL_UNITS: [f64; 2] = [27.0, 1.0];

/// A `trigger_push` gives ten times its `speed`, but nothing in Quake passes 2000 along an axis.
const PUSH_FACTOR: f32 = 10.0;
const FASTEST_METRES: f32 = (2000.0 / UNITS_PER_METRE) as f32;

/// The health that each liquid takes from someone who is in it to the waist, and how often.
const LIQUIDS: [(textures::Liquid, f32, f32); 2] = [
    (textures::Liquid::Lava, 20.0, 0.2),
    (textures::Liquid::Slime, 8.0, 1.0),
];

/// `trigger_once`, `trigger_multiple` and `trigger_secret`, which fire when touched, shot or signalled.
pub fn sensor(quake: &mut Quake, entity: &Entity) -> Done {
    let wait = entity.wait(if quake.game == Game::Quake3 { 0.5 } else { 0.2 });
    let wait = wait.filter(|_| entity.is_a("trigger_multiple"));
    let secret = entity
        .is_a("trigger_secret")
        .then(|| "You found a secret.".into());
    let common = Common {
        once: wait.is_none(),
        ..quake.mortal(entity)
    };
    let mut common = quake.outputs(entity, common, entity.message().or(secret));
    let is_untouched = quake.game == Game::Quake1 && entity.has_flag(NO_TOUCH);
    let is_shot = entity.number("health") > 0.0;
    let shape = quake
        .shape::<Trigger>(entity)?
        .filter(|_| is_shot || !is_untouched);
    if let Some(name) = quake.name(entity, "targetname") {
        let touched = Names::from_iter(shape.as_ref().map(|_| quake.private(entity, "touched")));
        common.receives = touched.iter().cloned().chain([name]).collect();
        quake.add_at(entity, Or {}, common, Pose::default());
        common = Common {
            sends: touched,
            ..quake.mortal(entity)
        };
    }
    let Some(shape) = shape else { return Ok(()) };
    if is_shot {
        // It blocks until it is shot, and one that fires only once is then gone.
        if wait.is_none() {
            let shot = quake.private(entity, "shot");
            common.sends.0.push(shot.clone());
            common.removed_by.0.push(shot);
        }
        quake.add(entity, Target { wait }, common, shape);
        return Ok(());
    }
    let is_aimed = entity.number("angle") != 0.0 && quake.game != Game::Quake3;
    let trigger = Trigger {
        by: Whom::Players,
        every: wait,
        facing: is_aimed.then_some(quake.direction(entity)?.into()),
    };
    quake.add(entity, trigger, common, shape.clone());
    // The later games have targets that act on whoever set the trigger off.
    let actors = quake.targets(entity).map(|named| named.actors.clone());
    for target in actors.unwrap_or_default() {
        let place = Some(entity.offset);
        quake.count(place)?;
        quake
            .draft
            .reserve(place, Quota::Triangles, shape.triangles())?;
        let (mortal, shape) = (quake.mortal(entity), shape.clone());
        match target.text("classname").to_ascii_lowercase().as_str() {
            "target_teleporter" => add_teleporter(quake, entity, target, mortal, shape)?,
            "target_push" => add_pad(quake, entity, target, mortal, shape)?,
            "target_kill" => _ = quake.add(entity, Hazard::default(), mortal, shape),
            "target_changelevel" => _ = quake.add(entity, finish(target), mortal, shape),
            _ => {}
        }
    }
    Ok(())
}

pub fn teleport(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Teleporter>(entity)? else {
        return Ok(());
    };
    let mut common = quake.mortal(entity);
    if entity.has("targetname") && quake.game != Game::Quake3 {
        common.receives.0.push(quake.private(entity, "open"));
        let timer = Delay {
            seconds: 0.0,
            hold: Some(TELEPORT_WINDOW_S),
        };
        let window = Common {
            sends: common.receives.clone(),
            ..quake.inputs(entity)
        };
        quake
            .add_at(entity, timer, window, Pose::default())
            .common
            .pulse = false;
    }
    add_teleporter(quake, entity, entity, common, shape)
}

/// `volume` is the entity that has the brushes, and `aimer` the one whose `target` is the way out.
fn add_teleporter(
    quake: &mut Quake,
    volume: &Entity,
    aimer: &Entity,
    common: Common,
    shape: Shape,
) -> Done {
    let is_first = quake.game == Game::Quake1;
    let to = mark(quake, volume, aimer, |exit| {
        let [own, other] = ARRIVAL_UNITS;
        ORIGIN_HEIGHT_UNITS
            - if exit.is_a("info_teleport_destination") {
                own
            } else {
                other
            }
    })?;
    let speed = if quake.game == Game::Quake3 {
        400.0
    } else {
        300.0
    };
    let teleporter = Teleporter {
        to,
        speed: Some((speed / UNITS_PER_METRE) as f32),
        by: match is_first && volume.has_flag(PLAYERS_ONLY) {
            true => Whom::Players,
            false => Whom::Characters,
        },
    };
    quake.add(volume, teleporter, common, shape);
    Ok(())
}

pub fn push(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Pad>(entity)? else {
        return Ok(());
    };
    let mut common = quake.mortal(entity);
    if entity.has_flag(PUSH_ONCE) && quake.game != Game::Quake3 {
        common.sends.0.push(quake.private(entity, "pushed"));
        common.removed_by.0.extend(common.sends.0.clone());
    }
    add_pad(quake, entity, entity, common, shape)
}

/// With a target it is a jump pad, which throws as high as that is above its own middle.
fn add_pad(
    quake: &mut Quake,
    volume: &Entity,
    aimer: &Entity,
    common: Common,
    shape: Shape,
) -> Done {
    let feet_below_middle = shape.thickness() / 2.0 * UNITS_PER_METRE;
    let to = mark(quake, volume, aimer, |_| feet_below_middle)?;
    let factor = if aimer.is_a("target_push") {
        1.0
    } else {
        PUSH_FACTOR
    };
    let velocity = quake.direction(aimer)? * aimer.speed(1000.0) * factor;
    let pad = Pad {
        velocity: (velocity.clamp(Vec3::splat(-FASTEST_METRES), Vec3::splat(FASTEST_METRES)))
            .into(),
        steady: to.is_none(),
        to,
        by: Whom::Anything,
    };
    quake.add(volume, pad, common, shape);
    Ok(())
}

/// Puts a marker so many units below what `aimer` targets, and gives its name. A target that is
/// missing keeps its own name, for `check` to report.
fn mark(
    quake: &mut Quake,
    volume: &Entity,
    aimer: &Entity,
    drop_units: impl Fn(&Entity) -> f64,
) -> Result<Option<Name>, FileError> {
    let Some(target) = quake.targets(aimer).and_then(|named| named.point) else {
        return Ok(quake.name(aimer, "target"));
    };
    let name = Some(quake.private(volume, &format!("to {}", target.text("targetname"))));
    let common = Common {
        name: name.clone(),
        ..Common::default()
    };
    let pose = rigid(target.frame(quake.draft, drop_units(target))?);
    quake.add_at(target, Marker {}, common, pose);
    Ok(name)
}

pub fn hurt(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Hazard>(entity)? else {
        return Ok(());
    };
    let is_first = quake.game == Game::Quake1;
    let hazard = Hazard {
        damage: Some(entity.damage(5.0)),
        every: if is_first || entity.has_flag(SLOW) {
            1.0
        } else {
            0.1
        },
        by: Whom::Characters,
    };
    let common = match is_first {
        true => quake.mortal(entity),
        false => Common {
            powered: Some(!entity.has_flag(START_OFF)),
            ..quake.inputs(entity)
        },
    };
    quake.add(entity, hazard, common, shape);
    Ok(())
}

/// Adds a hazard over the lava, and one over the slime, among an entity's brushes.
pub fn liquids(quake: &mut Quake, entity: &Entity) -> Done {
    for (liquid, damage, every) in LIQUIDS {
        let brushes = entity.brushes.iter();
        let brushes = brushes.filter(|brush| textures::liquid(&brush.sides) == Some(liquid));
        let shape = Shape::of(quake.draft, brushes, &[], Body::volume([0.0; 3], None))?;
        let hazard = Hazard {
            damage: Some(damage),
            every,
            by: Whom::Players,
        };
        if !shape.pieces.is_empty() {
            quake.add(entity, hazard, Common::default(), shape);
        }
    }
    Ok(())
}

pub fn change_level(quake: &mut Quake, entity: &Entity) -> Done {
    if let Some(shape) = quake.shape::<Finish>(entity)? {
        let common = quake.outputs(entity, quake.mortal(entity), None);
        quake.add(entity, finish(entity), common, shape);
    }
    Ok(())
}

fn finish(entity: &Entity) -> Finish {
    Finish {
        next: entity.has("map").then(|| entity.text("map").into()),
    }
}
