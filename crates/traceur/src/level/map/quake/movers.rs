//! Lifts, trains, and solids that turn, bob or vanish.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Done, Entity, Game, Quake};
use crate::level::limits::Quota;
use crate::mechanism::Common;
use crate::mechanism::classes::{Crush, Platform, Rotator, Route, Solid, Waypoint};

const START_ON: i64 = 1;
const REVERSE: i64 = 2;
const TURN_AXES: [i64; 2] = [4, 8];
const BOB_AXES: [i64; 2] = [1, 2];

/// Quake's trains and secret doors hurt twice a second, and ours four times.
pub const BLOWS_PER_CRUSH: f32 = 0.5;

/// The map's X or Y, if an entity has the flag for it, and else up.
pub fn axis(entity: &Entity, [x, y]: [i64; 2]) -> [f32; 3] {
    match (entity.has_flag(x), entity.has_flag(y)) {
        (true, _) => Vec3::X,
        (false, true) => Vec3::NEG_Z,
        (false, false) => Vec3::Y,
    }
    .into()
}

/// It is drawn at the top and waits at the bottom, unless it waits at the top for a signal.
pub fn plat(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Platform>(entity)? else {
        return Ok(());
    };
    let height = match entity.metres("height", 0.0) {
        0.0 => shape.bounds().size().y - entity.metres("lip", 8.0),
        height => height,
    };
    let is_third = quake.game == Game::Quake3;
    let platform = Platform {
        path: vec![Waypoint([0.0, height, 0.0])],
        route: Route::Lift,
        speed: entity.speed(if is_third { 200.0 } else { 150.0 }),
        wait: Some(if is_third { 1.0 } else { 3.0 }),
        starts_at_end: entity.has("targetname") && !is_third,
        damage: Some(entity.damage(1.0)),
        ..Platform::default()
    };
    let common = match is_third {
        true => quake.inputs(entity),
        false => Common {
            // It works for a rider, though it is wired too.
            powered: Some(true),
            ..quake.first_input(entity)
        },
    };
    quake.add(entity, platform, common, shape).poses[0]
        .translation
        .y -= height;
    Ok(())
}

/// Its least corner, or its origin if it has one, goes from each `path_corner` to the next.
pub fn train(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Platform>(entity)? else {
        return Ok(());
    };
    let mut platform = Platform {
        route: Route::Loop,
        speed: entity.speed(100.0),
        crush: Crush::Hurt,
        damage: Some(entity.damage(2.0) * BLOWS_PER_CRUSH),
        ..Platform::default()
    };
    let (mut corners, mut numbers, mut last) = (Vec::new(), BTreeMap::new(), entity);
    platform.loop_to = loop {
        let Some(corner) = quake.targets(last).map(|named| named.first) else {
            // Left as a marker that is missing, a corner that is named but absent gets reported.
            if corners.is_empty() {
                platform.via.0.extend(quake.name(last, "target"));
            }
            break corners.len().saturating_sub(1);
        };
        if let Some(number) = numbers.insert(corner.offset, corners.len()) {
            break number;
        }
        quake.draft.reserve(Some(entity.offset), Quota::Listed, 1)?;
        let wait = corner.wait(0.0);
        platform
            .stops
            .extend(wait.is_none().then_some(corners.len()));
        platform.waits.push(wait.unwrap_or_default());
        let origin = corner.origin(quake.draft)?.unwrap_or_default();
        corners.push(quake.draft.check(Some(corner.offset), origin)?);
        last = corner;
    };
    let Some((&first, rest)) = corners.split_first() else {
        quake.add(entity, platform, quake.mortal(entity), shape);
        return Ok(());
    };
    platform.path = (rest.iter().map(|&corner| Waypoint((corner - first).into()))).collect();
    // The map's least Y is our greatest Z.
    let bounds = shape.bounds();
    let handle = shape.pivot.unwrap_or(bounds.min.with_z(bounds.max.z));
    let common = match quake.game {
        Game::Quake1 if platform.stops.is_empty() => quake.first_input(entity),
        Game::Quake1 => quake.inputs(entity),
        Game::Quake2 | Game::Quake3 => switched(quake, entity),
    };
    quake.add(entity, platform, common, shape).poses[0].translation += first - handle;
    Ok(())
}

pub fn rotating(quake: &mut Quake, entity: &Entity) -> Done {
    let Some(shape) = quake.shape::<Rotator>(entity)? else {
        return Ok(());
    };
    let is_reversed = entity.has_flag(REVERSE) && quake.game != Game::Quake3;
    let speed = entity.or("speed", 100.0).clamp(-3600.0, 3600.0) as f32;
    let rotator = Rotator {
        speed: if is_reversed { -speed } else { speed },
        axis: axis(entity, TURN_AXES),
        pivot: shape.pivot.map(|_| [0.0; 3]),
        crush: Crush::Hurt,
        damage: Some(entity.damage(2.0)),
    };
    quake.add(entity, rotator, switched(quake, entity), shape);
    Ok(())
}

/// It goes `height` each way from where it is drawn, and its `speed` is the seconds that that takes.
pub fn bobbing(quake: &mut Quake, entity: &Entity) -> Done {
    const LEAST_PERIOD_S: f64 = 0.1;
    let Some(shape) = quake.shape::<Platform>(entity)? else {
        return Ok(());
    };
    let reach = Vec3::from(axis(entity, BOB_AXES)) * entity.metres("height", 32.0);
    let period = entity.or("speed", 4.0).max(LEAST_PERIOD_S) as f32;
    let platform = Platform {
        path: vec![Waypoint(reach.into()), Waypoint((-reach).into())],
        route: Route::Loop,
        speed: (4.0 * reach.length() / period).clamp(0.001, 10_000.0),
        crush: Crush::Hurt,
        ..Platform::default()
    };
    quake.add(entity, platform, quake.mortal(entity), shape);
    Ok(())
}

/// A wall that a `killtarget` removes.
pub fn wall(quake: &mut Quake, entity: &Entity) -> Done {
    if let Some(shape) = quake.shape::<Solid>(entity)? {
        quake.add(entity, Solid {}, quake.mortal(entity), shape);
    }
    Ok(())
}

/// The keys of something that each signal starts or stops. In Quake 3 it never stops.
fn switched(quake: &Quake, entity: &Entity) -> Common {
    match quake.game {
        Game::Quake3 => quake.mortal(entity),
        Game::Quake1 | Game::Quake2 => Common {
            powered: entity.has_flag(START_ON).then_some(true),
            ..quake.inputs(entity)
        },
    }
}
