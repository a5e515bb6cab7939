//! Doors and buttons.

use glam::Vec3;
use traceur_collide::Aabb;
use traceur_motion::file::FileError;

use super::{Done, Entity, Game, LEAST_SPEED, Quake, Shape, items, movers};
use crate::level::units::UNITS_PER_METRE;
use crate::mechanism::Common;
use crate::mechanism::classes::{Button, Crush, Door};

const START_OPEN: i64 = 1;
const REVERSE: i64 = 2;
const CRUSHER: i64 = 4;
const GOLD_KEY: i64 = 8;
const SILVER_KEY: i64 = 16;
const TOGGLE: i64 = 32;
const SWING_AXES: [i64; 2] = [64, 128];

const SECRET_OPEN_ONCE: i64 = 1;
const SECRET_LEFT: i64 = 2;
const SECRET_DOWN: i64 = 4;
const SECRET_SHOOTABLE: i64 = 16;
const SECRET_SPEED_UNITS: f64 = 50.0;
const SECRET_PAUSE_S: f32 = 1.0;

/// Quake's doors hurt on every frame that they are blocked, and ours four times a second.
const FRAMES_PER_CRUSH: f32 = 10.0;

/// A door that may be one of several which open together.
pub struct Leaf<'a> {
    pub entity: &'a Entity<'a>,
    door: Door,
    shape: Shape,
    pub bounds: Aabb,
}

pub fn sliding<'a>(quake: &mut Quake<'a, '_>, entity: &'a Entity<'a>) -> Done {
    let Some(shape) = quake.shape::<Door>(entity)? else {
        return Ok(());
    };
    let door = Door {
        slide: Some(travel(quake, entity, &shape, 8.0)?.into()),
        speed: entity.speed(if quake.game == Game::Quake3 {
            400.0
        } else {
            100.0
        }),
        ..Door::default()
    };
    add_leaf(quake, entity, door, shape);
    Ok(())
}

pub fn swinging<'a>(quake: &mut Quake<'a, '_>, entity: &'a Entity<'a>) -> Done {
    let Some(shape) = quake.shape::<Door>(entity)? else {
        return Ok(());
    };
    let sign = if entity.has_flag(REVERSE) { -1.0 } else { 1.0 };
    let door = Door {
        swing: sign * entity.or("distance", 90.0).clamp(-360.0, 360.0) as f32,
        swing_speed: entity.or("speed", 100.0).clamp(LEAST_SPEED, 3600.0) as f32,
        hinge: shape.pivot.map(|_| [0.0; 3]),
        axis: movers::axis(entity, SWING_AXES),
        ..Door::default()
    };
    add_leaf(quake, entity, door, shape);
    Ok(())
}

/// It moves its own length, but for its `lip`.
fn travel(quake: &Quake, entity: &Entity, shape: &Shape, lip: f64) -> Result<Vec3, FileError> {
    let (way, size) = (quake.direction(entity)?, shape.bounds().size());
    let length = match quake.game {
        Game::Quake1 => way.dot(size).abs(),
        Game::Quake2 | Game::Quake3 => way.abs().dot(size),
    };
    Ok(way * (length - entity.metres("lip", lip)))
}

fn add_leaf<'a>(quake: &mut Quake<'a, '_>, entity: &'a Entity<'a>, door: Door, shape: Shape) {
    let is_first = quake.game == Game::Quake1;
    let keys = [(GOLD_KEY, items::GOLD), (SILVER_KEY, items::SILVER)];
    let key = (keys.into_iter()).find(|key| is_first && entity.has_flag(key.0));
    let toggle = entity.has_flag(TOGGLE);
    let wait = entity.wait(if quake.game == Game::Quake3 { 2.0 } else { 3.0 });
    let wait = wait.filter(|_| key.is_none());
    // One that would never try again does not turn back.
    let presses_on = wait.is_none() || !is_first && entity.has_flag(CRUSHER);
    let door = Door {
        wait: wait.filter(|_| !toggle),
        toggle,
        starts_open: entity.has_flag(START_OPEN),
        key: key.map(|key| key.1.into()),
        handle: Some(false),
        crush: if presses_on {
            Crush::Hurt
        } else {
            Crush::Reverse
        },
        damage: Some(entity.damage(2.0) * if presses_on { FRAMES_PER_CRUSH } else { 1.0 }),
        ..door
    };
    quake.leaves.push(Leaf {
        entity,
        door,
        bounds: shape.bounds(),
        shape,
    });
}

/// Adds doors that open together, under one name. What any says about how it is opened goes for all.
pub fn add_group(quake: &mut Quake, group: Vec<Leaf>) {
    let entities = || group.iter().map(|leaf| leaf.entity);
    let shootable = entities().any(|entity| entity.number("health") > 0.0);
    let is_signalled = entities().any(|entity| entity.has("targetname"));
    let key = group.iter().find_map(|leaf| leaf.door.key.clone());
    let needs_key = |key| format!("This door needs the {key} key.").into();
    let hint = (entities().find_map(Entity::message)).or(key.as_ref().map(needs_key));
    let field_units = if quake.game == Game::Quake3 {
        120.0
    } else {
        60.0
    };
    let approach = match key {
        Some(_) => Some(0.0),
        None if shootable || is_signalled => None,
        None => Some((field_units / UNITS_PER_METRE) as f32),
    };
    let name = (group.len() > 1).then(|| quake.private(group[0].entity, "doors"));
    for leaf in group {
        let door = Door {
            shootable,
            key: key.clone(),
            hint: hint.clone(),
            approach,
            ..leaf.door
        };
        let common = Common {
            name: name.clone(),
            ..quake.inputs(leaf.entity)
        };
        let common = quake.outputs(leaf.entity, common, None);
        quake.add(leaf.entity, door, common, leaf.shape);
    }
}

/// It steps aside or down by its own width, rests, and then slides ahead.
pub fn secret(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Door>(entity)? else {
        return Ok(());
    };
    let [ahead, right, up] = quake.axes(entity)?;
    let aside = match (entity.has_flag(SECRET_DOWN), entity.has_flag(SECRET_LEFT)) {
        (true, _) => -up,
        (false, true) => -right,
        (false, false) => right,
    };
    let leg = |way: Vec3, key| {
        let own = f64::from(way.dot(shape.bounds().size()).abs()) * UNITS_PER_METRE;
        Some((way * entity.metres(key, own)).into())
    };
    let stays = quake.game == Game::Quake1 && entity.has_flag(SECRET_OPEN_ONCE);
    let door = Door {
        slide: leg(aside, "t_width"),
        then: leg(ahead, "t_length"),
        pause: SECRET_PAUSE_S,
        speed: (SECRET_SPEED_UNITS / UNITS_PER_METRE) as f32,
        wait: entity.wait(5.0).filter(|_| !stays),
        handle: Some(false),
        shootable: !entity.has("targetname") || entity.has_flag(SECRET_SHOOTABLE),
        hint: entity.message(),
        crush: Crush::Hurt,
        damage: Some(entity.damage(2.0) * movers::BLOWS_PER_CRUSH),
        ..Door::default()
    };
    let common = quake.outputs(entity, quake.inputs(entity), None);
    quake.add(entity, door, common, shape);
    Ok(())
}

pub fn button(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Button>(entity)? else {
        return Ok(());
    };
    let wait = entity.wait(if quake.game == Game::Quake2 { 3.0 } else { 1.0 });
    let shootable = entity.number("health") > 0.0;
    let button = Button {
        wait: wait.unwrap_or_default(),
        slide: travel(quake, entity, &shape, 4.0)?.into(),
        speed: entity.speed(40.0),
        touch: !shootable,
        shootable,
    };
    let common = Common {
        once: wait.is_none(),
        ..quake.inputs(entity)
    };
    let common = quake.outputs(entity, common, entity.message());
    quake.add(entity, button, common, shape);
    Ok(())
}
