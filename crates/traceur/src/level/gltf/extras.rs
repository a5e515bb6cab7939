//! Custom properties, which make nodes into entities and give a scene its settings.

use serde_json::Value;
use traceur_motion::file::{FileError, Form as Fields, unknown};

use super::nodes::Placed;
use crate::level::draft::Draft;
use crate::level::entities::{COMMON, Class, Written, has_field};
use crate::level::frame::{into_frame, rigid};
use crate::level::properties::Property;
use crate::level::units::Units;
use crate::level::{Piece, Role};
use crate::mechanism::classes::{Marker, Solid};
use crate::mechanism::{Kind, Mechanism};

/// The letters of the names that make an empty node the start.
const STARTS: &str = "start spawn playerstart playerspawn spawnplayer startpoint spawnpoint \
    infoplayerstart";

/// The property that says what a node is.
const CLASS_KEY: &str = "class";

/// The common keys that make a mesh with no class a `solid`.
const SOLID_KEYS: [&str; 2] = ["colours", "removed_by"];

/// The classes that are not entities.
const PLAIN: [(&str, Purpose); 4] = [
    ("start", Purpose::Start),
    ("water", Purpose::Geometry(Role::Water)),
    ("ladder", Purpose::Geometry(Role::Ladder)),
    ("decor", Purpose::Geometry(Role::Decor)),
];

/// What a node, with the meshes in and under it, is for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Geometry(Role),
    Start,
    Entity(&'a Class),
}

impl Purpose<'_> {
    /// What its meshes do. Those of a start or a point only show the designer where it is.
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Geometry(role) => Some(role),
            Self::Entity(class) if class.example.body().kind != Kind::Point => Some(Role::Solid),
            Self::Entity(_) | Self::Start => None,
        }
    }
}

/// The entries of an `extras` object. Other programs put anything there.
pub fn properties(extras: &Value) -> Vec<Property> {
    let entries = extras.as_object().into_iter().flatten();
    let properties = entries.map(|(key, value)| Property {
        key: key.clone(),
        value: value.clone(),
        place: None,
    });
    properties.collect()
}

impl Placed<'_> {
    /// What the node says that it is, if it does.
    pub fn purpose<'a>(&self, draft: &mut Draft<'a>, extras: &Value) -> Option<Purpose<'a>> {
        let classes = &draft.loader.registry.mechanisms;
        let has = |key: &str| extras.get(key).is_some();
        let class = match extras[CLASS_KEY].as_str() {
            Some(class) => class.trim(),
            None if SOLID_KEYS.into_iter().any(has) => Solid::CLASS,
            None => {
                let mut common = Fields::new(&COMMON).fields().map(|(key, _)| key);
                if let Some(key) = common.find(|&key| key != "name" && has(key)) {
                    let cause = format!("{} has `{key}` but no `{CLASS_KEY}`", self.origin());
                    draft.warn(None, cause);
                }
                return None;
            }
        };
        let plain = PLAIN.iter().find(|plain| plain.0 == class);
        let found = (plain.map(|plain| plain.1)).or(classes.get(class).map(Purpose::Entity));
        if found.is_none() {
            let names = classes.names().chain(PLAIN.map(|plain| plain.0));
            let cause = unknown("class", class, names);
            draft.warn(None, format!("{}: {cause}", self.origin()));
        }
        found
    }

    /// Adds the entity that the node is, given its meshes where they are in the level.
    pub fn add_entity(
        &self,
        draft: &mut Draft,
        class: &Class,
        extras: &Value,
        pieces: Vec<Piece>,
        units: Units,
    ) -> Result<(), FileError> {
        let mut properties = properties(extras);
        // Blender's add-ons keep tables of their own on objects.
        let is_ours = |key: &str| has_field(class.form(), key);
        properties.retain(|each| {
            each.key != CLASS_KEY && (!each.value.is_object() || is_ours(&each.key))
        });
        let mut keys = draft.entity_keys(&self.origin().to_string(), class, properties, units)?;
        if let Some(name) = &self.node.name
            && class.name == Marker::CLASS
        {
            keys.entry("name").or_insert(name.as_str().into());
        }
        let pose = rigid(self.transform);
        draft.add_entity(Written {
            class,
            keys,
            poses: vec![pose],
            pieces: into_frame(pieces, pose),
            place: None,
            origin: self.origin(),
        })
    }

    pub fn is_named_as_start(&self) -> bool {
        let mut letters = self.node.name.clone().unwrap_or_default().to_lowercase();
        letters.retain(char::is_alphabetic);
        self.node.mesh.is_none() && STARTS.split(' ').any(|name| name == letters)
    }
}
