//! Other people's maps, worked by a player. Entities are known by the lines that they begin on.

use std::collections::BTreeSet;

use traceur::collide::{Aabb, Capsule, Filter};
use traceur::mechanism::classes::Pad;
use traceur::mechanism::{Mention, Origin};
use traceur::{Options, World};

use super::*;
use crate::fixture::{preset, real_level};

fn load(name: &str) -> Option<Arc<Level>> {
    Some(Arc::new(Level::load(real_level(name)?).unwrap()))
}

fn begin(level: &Arc<Level>, enemies: bool) -> Play {
    let options = Options {
        enemies,
        ..Options::default()
    };
    let mut world = World::with_options(level.clone(), options);
    let id = world.spawn_player(preset("momentum"), level.start.position, level.start.yaw);
    let log = Vec::new();
    Play { world, id, log }
}

/// The thing that has the body of the entity on this line.
fn on_line(play: &Play, line: usize) -> ThingId {
    let mut things = play.world.things();
    let is_it = |thing: &Thing| {
        let entity = thing.entity();
        entity.origin == Origin::Line(line) && !entity.figure().pieces.is_empty()
    };
    things.find(|(_, thing)| is_it(thing)).unwrap().0
}

fn bounds(play: &Play, id: ThingId) -> Aabb {
    let thing = play.world.thing(id).unwrap();
    thing.pose().apply_to_bounds(thing.entity().bounds())
}

/// Places to stand, nearest a thing first, up to `reach` metres outside its box.
fn footings(play: &Play, id: ThingId, reach: f32) -> Vec<Vec3> {
    const STEPS: i32 = 8;
    let (own, scene) = (bounds(play, id), play.world.scene());
    let zone = own.grown(reach);
    let filter = Filter::default().without(play.world.player(play.id).unwrap().body());
    let grid = (0..STEPS.pow(3)).map(|index| {
        let cell = [1, STEPS, STEPS * STEPS].map(|stride| (index / stride % STEPS) as f32 + 0.5);
        zone.min + zone.size() * Vec3::from(cell) / STEPS as f32
    });
    let floors = grid.filter_map(|from| scene.ray(from, Vec3::NEG_Y * 12.0, filter));
    let feet = floors.map(|floor| floor.point + Vec3::Y * 0.02);
    let is_free =
        |&feet: &Vec3| !scene.overlaps(Capsule::standing(feet, Vec3::Y, 0.42, 1.8), filter);
    let mut feet: Vec<_> = feet.filter(is_free).collect();
    feet.sort_by(|a, b| {
        a.distance(own.centre())
            .total_cmp(&b.distance(own.centre()))
    });
    feet
}

/// Puts the player in a volume.
fn enter(play: &mut Play, line: usize) -> &mut Play {
    let volume = bounds(play, on_line(play, line));
    play.go_to(volume.centre().with_y(volume.min.y + 0.05))
        .wait(0.1)
}

/// Walks the player into a solid, from the nearest place beside it that is not on top of it.
fn bump(play: &mut Play, line: usize) -> &mut Play {
    let id = on_line(play, line);
    let solid = bounds(play, id);
    let mut places = footings(play, id, 1.5).into_iter();
    let feet = places.find(|feet| feet.y < solid.max.y).unwrap();
    play.go_to(feet).look_at(solid.centre()).walk(0.6)
}

/// Shoots a solid, from the nearest place that can see it.
fn hit(play: &mut Play, line: usize) -> &mut Play {
    let id = on_line(play, line);
    let middle = bounds(play, id).centre();
    let is_in_sight = |&feet: &Vec3| {
        let eye = feet + Vec3::Y * 1.65;
        let seen = play.world.scene().ray(eye, middle - eye, Filter::default());
        seen.and_then(|hit| play.world.owner(hit.solid)) == Some(traceur::Who::Thing(id))
    };
    let feet = footings(play, id, 2.0)
        .into_iter()
        .find(is_in_sight)
        .unwrap();
    shoot(play.go_to(feet), middle);
    play
}

/// Asserts whether the things on these lines are away from where they began.
#[track_caller]
fn assert_moved(play: &Play, lines: &[usize], expected: bool) {
    for &line in lines {
        let distance = moved(play, on_line(play, line)).length();
        assert_eq!(distance > 8.0, expected, "line {line}: {distance} units");
    }
}

/// Calls a lift down by its trigger, and rides it up.
#[track_caller]
fn ride(play: &mut Play, trigger: usize, lift: usize) {
    let id = on_line(play, lift);
    let top = bounds(play, id);
    let start = play.world.level().start.position;
    enter(play, trigger).go_to(start).wait(4.0);
    let bottom = bounds(play, id);
    assert!((top.max.y - bottom.max.y - top.size().y + 0.25).abs() < 0.01);
    play.go_to(bottom.centre().with_y(bottom.max.y + 0.02))
        .wait(4.0);
    assert!((play.feet().y - top.max.y).abs() < 0.3, "{}", play.feet());
}

#[test]
fn the_first_base_can_be_worked_through() {
    let Some(level) = load("librequake/lq_e0m1.map") else {
        return;
    };
    let play = &mut begin(&level, false);
    assert_moved(bump(play, 8490).wait(1.0), &[8490, 8558], true);
    assert_moved(bump(play, 6387).wait(1.0), &[6387, 6416, 6173, 6224], false);
    assert!(play.count("locked") > 0);
    assert_moved(enter(play, 6111).wait(1.0), &[6173, 6224], true);
    assert_moved(bump(play, 6387).wait(1.0), &[6387, 6416], true);
    assert!(play.player().keys.is_empty());
    ride(play, 6253, 6008);
    assert_moved(bump(play, 11074).wait(1.0), &[11074], false);
    assert_moved(bump(play, 11057).wait(1.0), &[11074], true);
    for secret in [7849, 12487, 12664] {
        assert_moved(hit(play, secret).wait(3.0), &[secret], true);
    }
    assert_eq!(enter(play, 6788).count("finished"), 1);
}

#[test]
fn the_first_bases_ambush_teleports_in() {
    let Some(level) = load("librequake/lq_e0m1.map") else {
        return;
    };
    let play = &mut begin(&level, true);
    let closets = [7864, 7941, 7997].map(|line| bounds(play, on_line(play, line)).grown(0.5));
    let waiting = |play: &Play| {
        let places = play.world.enemies().map(|(_, enemy)| enemy.position());
        let is_inside = |at: &Vec3| {
            closets
                .iter()
                .any(|room| at.clamp(room.min, room.max) == *at)
        };
        places.filter(is_inside).count()
    };
    assert!(waiting(play.wait(0.5)) > 0);
    assert_eq!(waiting(enter(play, 8068).wait(0.3)), 0);
}

#[test]
fn the_castle_can_be_worked_through() {
    let Some(level) = load("librequake/lq_e0m4.map") else {
        return;
    };
    let play = &mut begin(&level, false);
    let start = level.start.position;
    ride(play, 6036, 6008);
    ride(play, 6113, 6085);
    assert_moved(enter(play, 6180).wait(1.0), &[6162], true);
    assert_moved(enter(play, 6194).wait(1.0), &[8905], true);
    assert_moved(bump(play, 6278).wait(1.0), &[6278, 6322], false);
    assert_moved(bump(enter(play, 5917), 6278).wait(1.0), &[6278, 6322], true);
    assert_moved(
        enter(play, 7400).go_to(start).wait(1.0),
        &[7352, 7373],
        true,
    );
    assert_moved(play, &[8027, 7306], false);
    assert_moved(play.wait(4.0), &[8027], true);
    let button = bounds(play, on_line(play, 8055));
    play.go_to(button.centre().with_y(button.max.y + 0.05))
        .wait(1.5);
    assert_moved(play, &[7306], true);
    assert_moved(hit(play, 8859).wait(3.0), &[8773], false);
    assert_moved(hit(play, 8878).wait(3.0), &[8773], true);
    let trap = on_line(play, 6539);
    assert!(hit(play, 7752).world.thing(trap).is_none());
    assert_eq!(enter(play, 6263).count("finished"), 1);
}

#[test]
fn the_yards_pads_reach_their_targets_and_its_teleporters_their_exits() {
    let Some(level) = load("openarena/dm17ish.map") else {
        return;
    };
    let fresh = begin(&level, false);
    let pads = all(&fresh, "pad");
    assert_eq!(pads.len(), 13);
    for id in pads {
        let (play, pad) = (&mut fresh.clone(), fresh.world.thing(id).unwrap().entity());
        let to = pad.settings::<Pad>().unwrap().to.as_ref().unwrap();
        let apex = fresh
            .world
            .thing(fresh.world.named(to)[0])
            .unwrap()
            .centre();
        let volume = bounds(&fresh, id);
        play.go_to(volume.centre().with_y(volume.max.y - 0.05));
        let gaps = (0..150).map(|_| play.tick(0.0, Buttons::NONE).feet().distance(apex));
        let gap = gaps.fold(f32::INFINITY, f32::min);
        assert!(gap < 0.5, "{}: {gap} m", pad.origin);
    }
    for line in [2941, 2967, 3278] {
        let mut play = fresh.clone();
        let feet = units(enter(&mut play, line).feet());
        assert_near(feet, [0.0, 690.0, 257.0], 30.0);
    }
    assert_eq!(enter(&mut fresh.clone(), 2900).count("died"), 1);
}

#[test]
fn no_map_is_left_with_a_loose_end() {
    let Some(folder) = real_level("") else {
        return;
    };
    let inside = |folder| {
        std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|each| each.unwrap().path())
    };
    let files = inside(folder).flat_map(inside);
    for path in files.filter(|path| path.extension().is_some_and(|end| end == "map")) {
        let level = Level::load(&path).unwrap();
        let (mut sent, mut heard) = (BTreeSet::new(), BTreeSet::new());
        for entity in &level.entities {
            let common = &entity.common;
            sent.extend(common.sends.iter());
            heard.extend(common.receives.iter().chain(&*common.removed_by));
            for mention in entity.mechanism().mentions() {
                if let Mention::Marker(name) = mention {
                    let mut names = level.entities.iter().flat_map(|each| &each.common.name);
                    assert!(names.any(|each| *each == name), "{path:?}: {name}");
                }
            }
        }
        assert_eq!(sent, heard, "{path:?}");
    }
}
