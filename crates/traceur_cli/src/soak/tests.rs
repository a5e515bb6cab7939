//! The judge must be able to fail. Here bots move in one level and are judged against another, so
//! that they pass through walls, or are stopped by nothing.

use super::*;
use crate::judge::Verdict;

const FLOOR: &str = "start.at = [5, 0, 5]\n[[box]]\nat = [0, -1, 0]\nsize = [60, 1, 60]\n";

fn level(text: &str) -> Arc<Level> {
    Arc::new(Level::from_bytes("test.toml", text.as_bytes()).unwrap())
}

/// A floor with parallel walls of this thickness.
fn walls(thickness: f32) -> Arc<Level> {
    level(&format!(
        "{FLOOR}[[box]]\nat = [-20, -20, 0]\nsize = [{thickness}, 60, 200]\nrepeat = [{{ count = 5, step = [10, 0, 0] }}]"
    ))
}

fn soak(judged: &Level, simulated: Arc<Level>, speed: f32, rate: f32) -> Soak {
    let mut tuning = Tuning::preset("momentum").unwrap();
    set_speed(&mut tuning, speed);
    let effort = Effort {
        characters: 8,
        ticks: 2000,
        seed: 1,
    };
    Soak::new(judged, World::new(simulated, rate), tuning, effort)
}

fn report(judged: &Level, simulated: Arc<Level>, speed: f32, rate: f32) -> Report {
    soak(judged, simulated, speed, rate).run().unwrap()
}

#[test]
fn the_motor_passes_where_a_mover_without_collision_fails() {
    let verdicts = |report: Report| report.faults.into_iter().map(|fault| fault.verdict);
    for (thickness, speed, rate, is_expected) in [
        (
            0.02,
            8.0,
            60.0,
            (|verdict| matches!(verdict, Verdict::Penetration { .. })) as fn(_) -> _,
        ),
        (0.02, 60.0, 30.0, |verdict| verdict == Verdict::Tunnel),
        (4.0, 60.0, 30.0, |verdict| verdict == Verdict::Inside),
    ] {
        let walls = walls(thickness);
        assert!(verdicts(report(&walls, level(FLOOR), speed, rate)).any(is_expected));
        assert_eq!(
            verdicts(report(&walls, walls.clone(), speed, rate)).next(),
            None
        );
    }
}

#[test]
fn a_mover_that_is_stopped_by_nothing_stalls() {
    let invisible_walls = walls(0.02);
    assert!(report(&level(FLOOR), invisible_walls, 8.0, 60.0).stalls > 0);
}

#[test]
fn a_mover_that_cannot_climb_a_step_stalls() {
    let kerbs = level(&format!(
        "{FLOOR}[[box]]\nat = [-28, 0, 0]\nsize = [2, 0.4, 60]\nrepeat = [{{ count = 15, step = [4, 0, 0] }}]"
    ));
    let mut soak = soak(&kerbs, kerbs.clone(), 8.0, 60.0);
    assert_eq!(soak.run().unwrap().stalls, 0);
    Arc::make_mut(&mut soak.tuning).body.step_height = 0.0;
    assert!(soak.run().unwrap().stalls > 0);
}

#[test]
fn an_open_edge_is_a_finding_but_not_a_fault() {
    let report = report(&level(FLOOR), level(FLOOR), 30.0, 60.0);
    assert!(report.fell_out > 0 && !report.has_faults());
    assert_eq!(report.character_ticks, 8 * 2000);
    assert!(report.falls.iter().all(|fall| fall.position.y.abs() < 0.5));
}

/// Where bots start in two rooms side by side, under a roof that reaches this far to the left.
fn places_under_roof(left: f32) -> Vec<DVec3> {
    let rooms = level(&format!(
        "start.at = [5, 0, 0]
        box = [
          {{ at = [0, -1, 0], size = [22, 1, 12] }},
          {{ at = [{}, 4, 0], size = [22, 1, 12] }},
          {{ at = [-10, 0, 0], size = [3, 4, 12], repeat = [{{ count = 3, step = [10, 0, 0] }}] }},
          {{ at = [0, 0, -5.5], size = [22, 4, 1], repeat = [{{ count = 2, step = [0, 0, 11] }}] }},
        ]",
        left + 11.0
    ));
    let places = soak(&rooms, rooms.clone(), 8.0, 60.0).places;
    let is_in_a_room = |feet: &DVec3| feet.y.abs() < 0.1 && (1.5..8.5).contains(&feet.x.abs());
    assert!(places.len() > 100 && places.iter().all(is_in_a_room));
    places
}

#[test]
fn bots_start_in_every_room_of_a_sealed_map_and_never_outside_it() {
    assert!(places_under_roof(-11.0).iter().any(|feet| feet.x < 0.0));
    // A narrow slit makes the left room a crevice of the void.
    assert!(places_under_roof(-8.2).iter().all(|feet| feet.x > 0.0));
}
