//! A puzzle wired in code: carry the crate (E) onto the plate, and the door opens.

use bevy::prelude::*;
use bevy_traceur::{
    prelude::{
        classes::{Door, Finish, Plate},
        *,
    },
    traceur::mechanism,
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugins))
        .add_systems(Startup, setup)
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    commands.insert_resource(LevelFile::asset(assets.load("arena.toml")));
    let at = |x, z| Transform::from_xyz(x, 0.0, z);
    commands.spawn((Thing::new(Prop::default()), at(-2.0, -4.0)));
    commands.spawn((Thing::new(Plate::default()).sends("open"), at(3.0, -6.0)));
    let door = Thing::new(Door::default()).sized(Vec3::new(4.0, 4.0, 0.3));
    commands.spawn((door.receives("open"), at(0.0, -20.0)));
    commands
        .spawn((Thing::new(Finish::default()), at(0.0, -24.0)))
        .observe(finish);

    let player = Player::new(Tuning::load("puzzle", &[])?);
    let player = commands.spawn((player, AtStart, Controls::default())).id();
    commands.spawn((Camera3d::default(), PlayerCamera::on(player)));
    Ok(())
}

fn finish(on: On<Happened>, mut exit: MessageWriter<AppExit>) {
    if let EventKind::Puzzle(mechanism::Event::Finished { .. }) = on.event.kind {
        info!("Solved.");
        exit.write(AppExit::Success);
    }
}
