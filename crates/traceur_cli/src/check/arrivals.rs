//! Whether there is room, and a floor, where checkpoints, teleporters, enemies and props appear.

use std::sync::Arc;

use glam::Vec3;
use traceur::enemy::Spawner;
use traceur::mechanism::classes::{Checkpoint, Door, Marker, Platform, Teleporter};
use traceur::mechanism::{AnyMechanism, Figure};
use traceur::motion::Body;
use traceur::project::Stage;
use traceur::props::Prop;
use traceur::{Entity, Hue, Name, World};

use super::Report;
use super::standing::{Fault, Needs};

/// A place at which an entity has someone appear.
struct Arrival<'a> {
    entity: &'a Entity,
    who: &'static str,
    feet: Vec3,
    body: Body,
    needs: Needs,
}

/// Warns only of a place that is bad in every colour, both as the level begins and once all its
/// doors and platforms have moved: nothing here knows when someone will arrive.
pub fn lint(stage: &Stage, world: World, report: &mut Report) {
    let entities = stage.level.entities.iter();
    let arrivals = entities.filter_map(|entity| Arrival::of(entity, stage, &world));
    let mut arrivals = Vec::from_iter(arrivals);
    arrivals.dedup_by_key(|each| (each.feet, Arc::as_ptr(each.entity.mechanism())));
    let mut bad = Vec::from_iter(
        arrivals
            .into_iter()
            .filter_map(|each| Some((each.fault(&world)?, each))),
    );
    keep_bad_in_every_colour(&mut bad, world);
    if !bad.is_empty() {
        keep_bad_in_every_colour(&mut bad, worked_world(stage));
    }
    for (fault, arrival) in bad {
        let (who, feet) = (arrival.who, arrival.feet);
        let fault = format_args!("puts {who} at {feet:.2}, which {fault}");
        report.warn_of(arrival.entity, fault);
    }
}

impl<'a> Arrival<'a> {
    fn of(entity: &'a Entity, stage: &Stage, world: &World) -> Option<Self> {
        let here = entity.pose.translation;
        let marker =
            |name: &Name| Some(world.thing(*world.named(name).first()?)?.pose().translation);
        let player = |feet, needs| ("a player", feet, stage.tuning.body, needs);
        let (who, feet, body, needs) = if let Some(Checkpoint { to }) = entity.settings() {
            player(to.as_ref().map_or(Some(here), marker)?, Needs::Both)
        } else if let Some(Teleporter { to, .. }) = entity.settings() {
            player(marker(to.as_ref()?)?, Needs::Room)
        } else if entity.settings::<Prop>().is_some() {
            let size = entity.bounds().size();
            let radius = size.min_element() / 2.0;
            let body = Body {
                radius,
                height: size.y,
                ..Body::default()
            };
            ("itself", here, body, Needs::Floor)
        } else {
            let (Spawner { definition, .. }, known) = (entity.settings()?, world.definitions());
            let enemy = known.enemy(known.enemy_named(definition)?);
            let walker = enemy.filter(|enemy| !enemy.states()[0].hovers)?;
            ("an enemy", here, walker.body, Needs::Floor)
        };
        Some(Self {
            entity,
            who,
            feet,
            body,
            needs,
        })
    }

    fn fault(&self, world: &World) -> Option<Fault> {
        Fault::of(world, &self.body, self.feet, self.needs)
    }
}

fn keep_bad_in_every_colour(bad: &mut Vec<(Fault, Arrival)>, mut world: World) {
    for hue in Hue::ALL {
        if !bad.is_empty() {
            world.set_colour(Some(hue), None);
            bad.retain(|(_, arrival)| arrival.fault(&world).is_some());
        }
    }
}

/// The world with each door and platform at its other end, and without the solids that a signal removes.
fn worked_world(stage: &Stage) -> World {
    let mut level = (*stage.level).clone();
    let stays =
        |each: &Entity| each.common.removed_by.is_empty() || each.settings::<Marker>().is_some();
    level.entities.retain(|each| stays(each));
    for entity in &mut level.entities {
        if let Some(mechanism) = at_other_end(entity) {
            let moved = Entity::assemble(mechanism, entity.pose, Figure::clone(entity.figure()));
            *entity = Arc::new(moved.with(entity.common.clone()));
        }
    }
    let level = Arc::new(level);
    Stage {
        level,
        ..stage.clone()
    }
    .world()
}

fn at_other_end(entity: &Entity) -> Option<Arc<dyn AnyMechanism>> {
    if let Some(mut door) = entity.settings::<Door>().cloned() {
        door.starts_open ^= true;
        return Some(Arc::new(door));
    }
    let mut platform = entity.settings::<Platform>()?.clone();
    platform.starts_at_end ^= true;
    Some(Arc::new(platform))
}
