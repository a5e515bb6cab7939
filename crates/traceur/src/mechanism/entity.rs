//! A mechanism as a level places it.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Aabb, Pose, Shape, ShapeBuilder, Surface};

use super::classes::Marker;
use super::{AnyMechanism, Hues, Kind, Mechanism, Sensor};
use crate::level::{self, Colour, Form, Material, Piece, Role};
use crate::{Name, Names};

/// The keys that every entity has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Common {
    /// What paths, pads and teleporters call it. Doors that share a name open as one.
    pub name: Option<Name>,
    /// The signals that it sends.
    pub sends: Names,
    /// The signals that it receives.
    pub receives: Names,
    /// Signals that take it out of the level.
    pub removed_by: Names,
    /// Sends a pulse when it comes on, in place of holding its signals.
    pub pulse: bool,
    /// Sends only the first time; a signal that it holds then stays held.
    pub once: bool,
    /// Whether a platform, rotator or volume works before any signal reaches it. Left out, it does
    /// only if it receives none.
    pub powered: Option<bool>,
    /// Text to show the player when it sends.
    pub text: Option<Name>,
    /// The world's colours in which it is active. Left out, all.
    pub colours: Hues,
    /// A glTF file to draw in place of its geometry, relative to the level.
    pub model: Option<Name>,
}

/// An entity's geometry, in its own frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Its parts. All but [`Role::Decor`] make its body.
    pub pieces: Vec<Piece>,
    /// The surfaces that the pieces index.
    pub materials: Vec<Material>,
}

impl Figure {
    /// A box with the middle of its base at the origin. With no colour it is not drawn.
    pub fn block(size: Vec3, colour: Option<Colour>) -> Self {
        let half = size.with_y(0.0) / 2.0;
        let (min, max) = (-half, half.with_y(size.y));
        let triangles = Aabb { min, max }.triangles().to_vec();
        Self {
            pieces: vec![Piece {
                role: Role::Solid,
                form: Form::Convex,
                materials: vec![0; triangles.len()],
                triangles,
            }],
            materials: vec![Material {
                name: String::new(),
                colour: colour.unwrap_or(Colour::WHITE),
                visible: colour.is_some(),
                friction: 1.0,
                grip: true,
            }],
        }
    }

    /// The pieces that block or sense.
    pub fn body(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.role != Role::Decor)
    }
}

/// Where in its file an entity is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// In none.
    #[default]
    Code,
    /// On this line, counted from 1.
    Line(usize),
    /// In the glTF node of this name.
    Node(String),
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Code => write!(out, "made in code"),
            Self::Line(line) => write!(out, "line {line}"),
            Self::Node(name) => write!(out, "node `{name}`"),
        }
    }
}

/// The description of one mechanism, prop or enemy's place, which any number of worlds share.
#[derive(Clone, Debug)]
pub struct Entity {
    /// The keys that every entity has.
    pub common: Common,
    /// Where it begins.
    pub pose: Pose,
    /// Where it is written.
    pub origin: Origin,
    mechanism: Arc<dyn AnyMechanism>,
    figure: Arc<Figure>,
    bounds: Aabb,
    pub(super) shape: Option<Arc<Shape>>,
    pub(super) sensor: Option<(Sensor, Arc<Shape>)>,
}

impl Entity {
    /// A mechanism at `position`, in its class's default box.
    pub fn new(mechanism: impl Mechanism, position: Vec3) -> Self {
        let pose = Pose::from_translation(position);
        Self::with_figure(Arc::new(mechanism), pose, Figure::default())
    }

    /// A mechanism with this geometry, or with its class's default box if the figure has no body.
    pub fn with_figure(mechanism: Arc<dyn AnyMechanism>, pose: Pose, mut figure: Figure) -> Self {
        let body = mechanism.body();
        if figure.body().next().is_none() && body.kind != Kind::Point {
            figure = Figure::block(body.size, body.colour);
        }
        mechanism.adorn(&mut figure);
        Self::assemble(mechanism, pose, figure)
    }

    /// As [`Self::with_figure`], for a figure that is already whole, such as [`Self::figure`]'s.
    pub fn assemble(mechanism: Arc<dyn AnyMechanism>, pose: Pose, figure: Figure) -> Self {
        let shape = (mechanism.body().kind != Kind::Point)
            .then(|| Arc::new(level::shape(figure.body(), &figure.materials)));
        let nothing = Aabb::around([Vec3::ZERO]);
        let bounds = shape.as_ref().map_or(nothing, |shape| shape.bounds());
        let sensor = mechanism.sensor(bounds);
        let volume = match sensor {
            Sensor::None => None,
            Sensor::Body => shape.clone(),
            Sensor::Carried(zone) | Sensor::Fixed(zone) => {
                let mut builder = ShapeBuilder::default();
                builder.convex(&zone.triangles(), Surface::default());
                Some(Arc::new(builder.build()))
            }
        };
        Self {
            common: Common::default(),
            pose,
            origin: Origin::Code,
            shape: shape.filter(|_| mechanism.body().kind == Kind::Solid),
            sensor: volume.map(|volume| (sensor, volume)),
            mechanism,
            figure: Arc::new(figure),
            bounds,
        }
    }

    /// This entity with these common keys.
    pub fn with(self, common: Common) -> Self {
        Self { common, ..self }
    }

    /// Its class and settings.
    pub fn mechanism(&self) -> &Arc<dyn AnyMechanism> {
        &self.mechanism
    }

    /// What files call its class.
    pub fn class(&self) -> &'static str {
        self.mechanism.class()
    }

    /// Its settings, if it is of this class.
    pub fn settings<M: Mechanism>(&self) -> Option<&M> {
        (self.mechanism.as_ref() as &dyn Any).downcast_ref()
    }

    /// Its geometry, in its own frame.
    pub fn figure(&self) -> &Arc<Figure> {
        &self.figure
    }

    /// The box round its body, in its own frame.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The shapes that a world's scenes share with it: its solid's, then its sensor's.
    pub fn shapes(&self) -> impl Iterator<Item = &Arc<Shape>> {
        let sensor = self.sensor.as_ref().map(|(_, shape)| shape);
        self.shape.iter().chain(sensor)
    }
}

/// A nameless marker at the origin.
impl Default for Entity {
    fn default() -> Self {
        Self::new(Marker {}, Vec3::ZERO)
    }
}
