//! No window: characters driven from code, as a server drives them from the network.

use std::time::Duration;

use bevy::{app::ScheduleRunnerPlugin, prelude::*};
use bevy_traceur::{SimulationPlugin, prelude::*};

fn main() -> AppExit {
    let runner = ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60);
    App::new()
        .add_plugins((MinimalPlugins.set(runner), SimulationPlugin))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, drive)
        .add_systems(FixedLast, publish)
        .run()
}

fn setup(mut commands: Commands) {
    let floor = Solid::cuboid(Vec3::new(100.0, 1.0, 100.0));
    commands.spawn((floor, Transform::from_xyz(0.0, -0.5, 0.0)));
    for x in [-10.0, 10.0] {
        commands.spawn((Player::default(), Transform::from_xyz(x, 0.0, 0.0)));
    }
}

/// Each runs in a circle, and hops whenever it can.
fn drive(time: Res<Time>, mut players: Query<(&Motion, &mut Intent, &mut Aim)>) {
    for (motion, mut intent, mut aim) in &mut players {
        let grounded = motion.mode.is_on_ground();
        intent.movement = Vec2::Y;
        intent.hold(if grounded {
            Buttons::JUMP
        } else {
            Buttons::NONE
        });
        aim.yaw += time.delta_secs();
    }
}

/// A client that is given the same inputs has the same hash.
fn publish(simulation: Res<Simulation>, players: Query<&Motion>, mut exit: MessageWriter<AppExit>) {
    let tick = simulation.tick();
    if tick.is_multiple_of(60) {
        println!("tick {tick}: hash {:016x}", simulation.state_hash());
        for motion in &players {
            println!("  {:.2} {}", motion.position, motion.mode.name());
        }
    }
    if tick == 180 {
        exit.write(AppExit::Success);
    }
}
