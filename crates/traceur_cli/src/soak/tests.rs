//! The judge must be able to fail. Here bots move in one level and are judged against another, so
//! that they pass through walls, or are stopped by nothing.

use traceur::collide::Layers;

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

/// A small yard full of things that slide, turn, lift, crush, come and go.
const YARD: &str = "start.at = [0, 0, 0]
    box = [
      { at = [0, -1, 0], size = [24, 1, 24] },
      { at = [-12, 0, 0], size = [1, 40, 24], repeat = [{ count = 2, step = [24, 0, 0] }] },
      { at = [0, 0, -12], size = [24, 40, 1], repeat = [{ count = 2, step = [0, 0, 24] }] },
      { at = [-6, 0, 6], size = [5, 3, 5], colours = 'red' },
      { at = [0, 0, 8], size = [0.1, 3, 6], colours = 'blue' },
    ]
    platform = [
      { at = [6, 0, -4], size = [8, 3, 0.1], path = [[0, 0, -7.3]], speed = 6 },
      { at = [6, 0, 6], size = [5, 0.3, 5], path = [[0, 3, 0]], crush = 'stop' },
    ]
    rotator = [{ at = [-6, 0, -6], size = [7, 2, 0.3] }]
    door = [{ at = [0, 0, -6], size = [0.2, 3, 6], receives = 'gate', wait = 0.5 }]
    teleporter = [{ at = [10, 0, 0], size = [3, 3, 3], to = 'exit' }]
    marker = [{ at = [-10, 0.01, 0], name = 'exit' }]
    hazard = [{ at = [0, 0, 2], size = [2, 0.5, 2] }]";

#[test]
fn movers_teleports_deaths_and_colours_are_no_faults() {
    let yard = level(YARD);
    let report = report(&yard, yard.clone(), 8.0, 60.0);
    assert!(!report.has_faults(), "{report}");
    let met = [
        report.mover_ticks,
        report.crushes,
        report.teleports,
        report.respawns,
    ];
    assert!(!met.contains(&0), "{report}");
}

#[test]
fn dying_where_one_began_is_no_stall() {
    let pit = level(&format!(
        "kill_plane = -5\n{FLOOR}[[box]]\nat = [0, -21, 0]\nsize = [60, 1, 60]"
    ));
    let report = report(&pit, pit.clone(), 8.0, 60.0);
    assert!(!report.has_faults(), "{report}");
}

#[test]
fn each_kind_of_mover_is_missed_if_the_motor_passes_through_it() {
    let yard = level(YARD);
    for class in ["solid", "platform", "rotator", "door"] {
        let mut soak = soak(&yard, yard.clone(), 8.0, 60.0);
        let things = soak.world.things();
        let ghosts = things.filter(|(_, thing)| thing.entity().class() == class);
        for id in Vec::from_iter(ghosts.map(|(id, _)| id)) {
            soak.world.set_thing_layers(id, Layers::NONE);
        }
        soak.effort.ticks = 600;
        assert!(soak.run().unwrap().penetrations > 0, "{class}");
    }
}

#[test]
fn a_thin_mover_that_passes_a_bot_within_a_tick_is_a_tunnel() {
    let blade =
        "[[platform]]\nat = [0, 0, 25]\nsize = [60, 30, 0.02]\npath = [[0, 0, -50]]\nspeed = 300";
    let level = level(&format!("{FLOOR}{blade}"));
    let mut soak = soak(&level, level.clone(), 8.0, 60.0);
    let (id, _) = soak.world.things().next().unwrap();
    soak.world.set_thing_layers(id, Layers::NONE);
    soak.effort.ticks = 100;
    assert!(soak.run().unwrap().tunnels > 0);
}

#[test]
fn a_jump_that_no_teleporter_accounts_for_is_a_tunnel() {
    let walls = walls(0.02);
    let soak = soak(&walls, walls.clone(), 8.0, 60.0);
    let mut world = soak.world.clone();
    let mut bot = Bot::spawn(&mut world, &soak.tuning, walls.start.position);
    let (id, _) = world.players().next().unwrap();
    world.player_mut(id).unwrap().character.position.x += 10.0;
    world.step(&[]);
    let finding = bot.watch(&world, &soak.judge, [&[], &[]], 0, &mut Report::default());
    assert_eq!(finding.map(|found| found.verdict), Some(Verdict::Tunnel));
}

#[test]
fn a_ram_with_slots_as_tall_as_a_crouch_wedges_nobody() {
    let ram = level(
        "start.at = [3, 0, 0]
        box = [
          { at = [0, -1, 0], size = [12, 1, 8] },
          { at = [-5.5, 0, 0], size = [1, 20, 8], repeat = [{ count = 2, step = [11, 0, 0] }] },
          { at = [0, 0, -3.5], size = [12, 20, 1], repeat = [{ count = 2, step = [0, 0, 7] }] },
        ]
        [[platform]]
        at = [-4.5, 0, 0]
        path = [[9, 0, 0]]
        speed = 18
        wait = 1.5
        crush = 'stop'
        box = [{ at = [0, -0.5, 0], size = [1, 1, 6], repeat = [{ count = 3, step = [0, 2, 0] }] }]",
    );
    let report = report(&ram, ram.clone(), 8.0, 60.0);
    assert!(!report.has_faults() && report.crushes > 0, "{report}");
}
