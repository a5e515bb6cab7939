//! Platforms, doors, props and every other class of mechanism, as components.

use std::{any::Any, sync::Arc};

use bevy::prelude::*;
use traceur::{
    Name, ThingId, Who,
    collide::Pose,
    level::Colour,
    mechanism::{AnyMechanism, Common, Figure, Kind, Mechanism},
};

use crate::{
    Fault, Simulated, Simulation, Solid,
    placement::{Placement, Places},
    simulation::Loading,
    solid::{Geometry, Meshes},
    track::Track,
};

/// A platform, a door, a prop, a switch or any other [`Mechanism`], at the entity's `Transform`.
///
/// Its body is its class's default box, or the one that [`sized`](Self::sized) gives. With a [`Solid`]
/// beside it, its body is that solid's box or meshes.
///
/// Writing the transform moves it, and unless it is a prop, the place that it returns to. Changing this
/// component or the scale makes it anew. It may have a parent that holds still, such as a glTF scene.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_traceur::prelude::*;
/// # fn setup(mut commands: Commands) {
/// use classes::{Door, Plate};
/// commands.spawn(Thing::new(Plate::default()).sends("open"));
/// commands.spawn((
///     Thing::new(Door::default()).receives("open"),
///     Transform::from_xyz(0.0, 0.0, -5.0),
/// ));
/// # }
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Debug, Clone)]
#[require(Transform)]
pub struct Thing {
    /// Its name, its signals, its colours and the other keys that every class has.
    pub common: Common,
    mechanism: Arc<dyn AnyMechanism>,
    size: Option<Vec3>,
}

impl Thing {
    /// A thing with these settings, wired to nothing.
    pub fn new(settings: impl Mechanism) -> Self {
        Self {
            common: Common::default(),
            mechanism: Arc::new(settings),
            size: None,
        }
    }

    /// With a box of this size for its body. The middle of its base is at the entity's origin.
    pub fn sized(self, size: Vec3) -> Self {
        let size = Some(size);
        Self { size, ..self }
    }

    /// With the name that paths, pads and teleporters call it by.
    pub fn named(mut self, name: impl Into<Name>) -> Self {
        self.common.name = Some(name.into());
        self
    }

    /// With one more signal to send.
    pub fn sends(mut self, signal: impl Into<Name>) -> Self {
        self.common.sends.0.push(signal.into());
        self
    }

    /// With one more signal to receive.
    pub fn receives(mut self, signal: impl Into<Name>) -> Self {
        self.common.receives.0.push(signal.into());
        self
    }

    /// What files call its class.
    pub fn class(&self) -> &'static str {
        self.mechanism.class()
    }

    /// Its settings, if it is of this class.
    pub fn settings<M: Mechanism>(&self) -> Option<&M> {
        (self.mechanism.as_ref() as &dyn Any).downcast_ref()
    }

    /// Replaces its settings.
    pub fn set(&mut self, settings: impl Mechanism) {
        self.mechanism = Arc::new(settings);
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mechanism, &other.mechanism)
            && (&self.common, self.size) == (&other.common, other.size)
    }

    /// Its body, with nothing added by its class.
    fn plain_figure(&self, stretch: Mat3) -> Result<Figure, String> {
        let body = self.mechanism.body();
        if body.kind == Kind::Point {
            return Ok(Figure::default());
        }
        let size = self.size.unwrap_or(body.size);
        let block = Geometry::cuboid(size, Vec3::Y * size.y / 2.0)?;
        block
            .stretched(stretch)
            .figure(&Solid::default(), body.colour)
    }
}

/// What the world was last told of a thing.
#[derive(Component)]
pub struct Described {
    thing: Thing,
    solid: Option<Solid>,
    /// Where it begins.
    home: Pose,
    /// The geometry that a level gave it.
    figure: Option<Arc<Figure>>,
    /// Whether the game draws it.
    dressed: bool,
    /// Whether its meshes or its scale have changed since.
    pub stale: bool,
}

impl Described {
    pub fn relocate(&mut self, from: Pose, to: Pose) {
        // While it is at home, going there outright gathers no rounding.
        self.home = if self.home == from {
            to
        } else {
            self.home.then(&from.inverse()).then(&to)
        };
    }
}

type Joining<'a> = (
    (Entity, &'a Thing, Has<Simulated>),
    (Option<&'a Solid>, Option<&'a Described>),
    (Has<Mesh3d>, Has<Children>),
);
type Unsettled = Or<(Changed<Thing>, Changed<Described>, Without<Simulated>)>;

pub fn join(
    mut simulation: ResMut<Simulation>,
    loading: Res<Loading>,
    things: Query<Joining, Unsettled>,
    (places, meshes): (Places, Meshes),
    mut commands: Commands,
) {
    for ((entity, thing, joined), (solid, was), (has_mesh, has_children)) in &things {
        let same =
            was.is_some_and(|was| !was.stale && was.thing.is(thing) && was.solid.as_ref() == solid);
        if (joined && same) || (!joined && loading.any()) {
            continue;
        }
        let dressed = was.map_or(has_mesh || has_children, |was| was.dressed);
        let inherited = was.and_then(|was| was.figure.clone());
        let inherited = inherited.filter(|_| thing.size.is_none() && solid.is_none());
        let described = Placement::new(places.global(entity)).and_then(|placement| {
            let colour = thing.mechanism.body().colour.or(Some(Colour::WHITE));
            let mut figure = match (&inherited, solid) {
                (Some(figure), _) => return Ok((placement, Figure::clone(figure))),
                (None, None) => thing.plain_figure(placement.stretch)?,
                (None, Some(solid)) => meshes
                    .body(entity, solid, placement, &places)?
                    .figure(solid, colour)?,
            };
            thing.mechanism.adorn(&mut figure);
            for material in &mut figure.materials {
                material.visible &= !dressed;
            }
            Ok((placement, figure))
        });
        let (placement, figure) = match described {
            Ok(described) => described,
            Err(cause) => {
                Fault::report(&mut commands, entity, cause);
                continue;
            }
        };
        let pose = was.map_or(placement.pose, |was| was.home);
        let whole = traceur::Entity::assemble(thing.mechanism.clone(), pose, figure);
        // The old one goes first, so that it lets go of its signals and its name.
        simulation.dismiss(entity);
        let id = simulation.spawn(whole.with(thing.common.clone()));
        let (shown, frame) = (places.local(entity), places.frame(entity));
        commands.entity(entity).insert((
            Track::new(placement, shown, frame, simulation.tick()).at(pose),
            Described {
                thing: thing.clone(),
                solid: solid.copied(),
                home: pose,
                figure: inherited,
                dressed,
                stale: false,
            },
            simulation.link(entity, Who::Thing(id)),
        ));
    }
}

pub fn adopt(simulation: &Simulation, id: ThingId, entity: &mut EntityCommands) {
    let Some(whole) = simulation.thing(id).map(traceur::Thing::entity) else {
        return;
    };
    let thing = Thing {
        common: whole.common.clone(),
        mechanism: whole.mechanism().clone(),
        size: None,
    };
    let described = Described {
        thing: thing.clone(),
        solid: None,
        home: whole.pose,
        figure: Some(whole.figure().clone()),
        dressed: false,
        stale: false,
    };
    entity.insert((thing, described, Track::native(simulation, Who::Thing(id))));
}
