//! Places a Bevy camera by a player's rig.

use bevy::prelude::*;
use bevy_camera::Projection;
use traceur::motion::{
    Merged,
    camera::{Settings, View},
};

use crate::{Aim, Host, Player, Preferences, Simulation, TraceurSystems, player::PlayerRig};

/// Moves every [`PlayerCamera`]. It needs no renderer.
pub struct CameraPlugin;

impl Plugin for CameraPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(RunFixedMainLoop, follow.in_set(TraceurSystems::Camera));
    }
}

/// Makes this entity follow a player, by the `camera` settings of that player's tuning.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component, Debug, Clone)]
#[require(Transform, Projection, Viewpoint)]
pub struct PlayerCamera {
    /// The [`Player`] entity.
    #[entities]
    pub player: Entity,
    /// Whether it shows the other view than the one that the tuning names.
    pub swapped: bool,
}

impl PlayerCamera {
    /// A camera on `player`.
    pub fn on(player: Entity) -> Self {
        Self {
            player,
            swapped: false,
        }
    }
}

/// What a [`PlayerCamera`] found this frame.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Debug, Clone)]
pub struct Viewpoint {
    /// Whether it is far enough from its player for the body to be drawn.
    pub shows_body: bool,
}

fn follow(
    simulation: Res<Simulation>,
    host: Host,
    clock: Res<Time<Fixed>>,
    mut cameras: Query<(
        &PlayerCamera,
        &mut Transform,
        &mut Projection,
        &mut Viewpoint,
    )>,
    mut players: Query<(&Player, &Preferences, &Aim, &mut PlayerRig)>,
) {
    for (camera, mut transform, mut projection, mut viewpoint) in &mut cameras {
        let (Some(id), Ok((player, preferences, aim, mut rig)), Projection::Perspective(lens)) = (
            simulation.id(camera.player),
            players.get_mut(camera.player),
            &mut *projection,
        ) else {
            continue;
        };
        let tuned = preferences.over(player.tuning.camera);
        let view = match (tuned.view, camera.swapped) {
            (View::FirstPerson, false) | (View::Orbit, true) => View::FirstPerson,
            (View::Orbit, false) | (View::FirstPerson, true) => View::Orbit,
        };
        let settings = Settings { view, ..tuned };
        let look = rig.look(aim, clock.overstep_fraction());
        let solids = Merged(simulation.query(id), host.get());
        let shot = rig.shoot(&settings, look, lens.aspect_ratio, &solids);
        (transform.translation, transform.rotation) = (shot.position, shot.rotation);
        (lens.fov, lens.near) = (shot.field_of_view, shot.near);
        viewpoint.shows_body = shot.shows_body;
    }
}
