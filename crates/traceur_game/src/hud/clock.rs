//! The time so far, over the times to beat, in a level that can be finished.

use bevy::prelude::*;
use bevy_traceur::{INK, PAPER, Simulation, draw::Ghost};

use super::{Hud, MARGIN, Plate, centred, plate, write};
use crate::{
    lettering::clock,
    session::{Session, has_finish},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, show);
}

#[derive(Component)]
struct Elapsed;

#[derive(Component)]
struct Targets;

fn build(hud: Res<Hud>, mut commands: Commands) {
    let plates = children![
        (Elapsed, plate(32.0, PAPER, INK, default())),
        (Targets, plate(22.0, INK, PAPER, default())),
    ];
    commands.spawn((ChildOf(hud.0), centred(MARGIN), plates));
}

fn show(
    (simulation, session): (Res<Simulation>, Res<Session>),
    ghosts: Query<&Ghost>,
    mut elapsed: Single<Plate<'static>, With<Elapsed>>,
    mut targets: Single<Plate<'static>, (With<Targets>, Without<Elapsed>)>,
) {
    let level = simulation.level();
    if !has_finish(level) {
        write(&mut elapsed, String::new());
        return write(&mut targets, String::new());
    }
    let finished = session.runner(&simulation).and_then(|it| it.finished);
    let seconds = finished.unwrap_or(simulation.tick()) as f32 / simulation.rate();
    write(&mut elapsed, clock(seconds));

    let medals = level.settings.medals;
    let medal = (medals.offered()).find(|offer| Some(offer.0) == medals.earned(seconds));
    let medal = medal.map(|(medal, time)| (medal.name(), time));
    let rival = ghosts
        .iter()
        .find_map(|ghost| Some(("ghost", ghost.0.finish_time()?)));
    let times =
        (medal.into_iter().chain(rival)).map(|(what, time)| format!("{what} {}", clock(time)));
    write(&mut targets, times.collect::<Vec<_>>().join("   "));
}
