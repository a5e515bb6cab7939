//! Enemies, one of them from this game's own file. Edit `assets/enemies.toml` while it runs.

use bevy::prelude::*;
use bevy_traceur::{prelude::*, traceur::combat};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugins))
        .add_systems(Startup, setup)
        .add_observer(replace_the_dead)
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(LevelFile::asset(assets.load("arena.toml")));
    commands.insert_resource(DefinitionFiles::assets([assets.load("enemies.toml")]));
    for (definition, x) in [("grunt", -5.0), ("sprinkler", 0.0), ("kamikaze", 5.0)] {
        commands.spawn((Enemy::new(definition), Transform::from_xyz(x, 0.0, -12.0)));
    }

    let player = (Player::default(), AtStart, Controls::default());
    let player = commands.spawn(player).give_weapon("rifle").id();
    commands.spawn((Camera3d::default(), PlayerCamera::on(player)));
}

fn replace_the_dead(on: On<Happened>, enemies: Query<&Enemy>, mut commands: Commands) {
    if on.event.kind == EventKind::Combat(combat::Event::Died)
        && let Ok(enemy) = enemies.get(on.entity)
    {
        commands.spawn((enemy.clone(), Transform::from_xyz(0.0, 0.0, -18.0)));
    }
}
