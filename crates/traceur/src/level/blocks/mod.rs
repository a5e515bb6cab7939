//! Traceur's own level format: blocks and entities written by hand in TOML.

mod file;
mod listed;
mod schema;
mod shapes;
mod table;

use glam::{DAffine3, DVec3};
use schemars::{Schema, json_schema};
use traceur_motion::file::{FileError, Form, Source};

use super::draft::Draft;
use super::entities::has_field;
use super::frame::turn;
use super::{Label, Level, Loader, Role, Settings, Start};
use crate::Registry;
use crate::combat::Definitions;
use file::{FORMAT, Group};
use listed::Listed;
use shapes::Shape;
use table::Table;

/// The table in which a level may hold enemies, patterns and weapons of its own.
const DEFINITIONS: &str = "definitions";

/// A list of blocks that a level may have.
#[derive(Clone, Copy)]
struct Kind {
    key: &'static str,
    shape: Shape,
    role: Role,
    help: &'static str,
}

const KINDS: [Kind; 5] = {
    const fn kind(key: &'static str, shape: Shape, role: Role, help: &'static str) -> Kind {
        Kind {
            key,
            shape,
            role,
            help,
        }
    }
    [
        kind("box", Shape::Box, Role::Solid, "Boxes."),
        kind("ramp", Shape::Ramp, Role::Solid, "Wedges that rise ahead."),
        kind(
            "stairs",
            Shape::Stairs,
            Role::Solid,
            "Flights that rise ahead.",
        ),
        kind("water", Shape::Box, Role::Water, "Boxes to swim in."),
        kind("ladder", Shape::Box, Role::Ladder, "Boxes to climb in."),
    ]
};

impl Level {
    /// The JSON Schema of a TOML level that may hold every class in `registry`.
    pub fn schema(registry: &Registry) -> Schema {
        schema::compose(registry, &Definitions::schema(registry))
    }
}

pub(super) fn load(loader: &Loader, source: &Source) -> Result<Level, FileError> {
    let document = source.toml_tree()?;
    // Definitions are checked by their own reader.
    let compose = || schema::compose(&loader.registry, &json_schema!({ "type": "object" }));
    let checked = Form::new(loader.registry.mechanisms.whole(compose)).check(source, "", &document);
    checked.map_err(|error| source.too_new(FORMAT).unwrap_or(error))?;

    let mut draft = Draft::new(loader, source);
    let mut level = Table::new(source, document);
    if (level.get(DEFINITIONS)).is_some_and(|value| value.get_ref().is_table()) {
        level.take(|key| key == DEFINITIONS);
        let definitions = (draft.definitions).with_section(&loader.registry, source, DEFINITIONS);
        draft.definitions = definitions?.into();
    }
    let settings = level.take(|key| has_field(Settings::form(), key));
    draft.settle(settings.keys()?, |key| settings.place_of(key))?;
    let mut listed = Vec::new();
    draft.title = gather(&mut draft, &mut listed, level, DAffine3::IDENTITY)?;
    if listed.is_empty() {
        let cause = "the file ends without any blocks, such as a `[[box]]`";
        return Err(draft.error(Some(source.text.len()), cause));
    }
    listed
        .iter()
        .try_for_each(|each| each.reserve(&mut draft))?;
    for each in listed {
        each.add(&mut draft)?;
    }
    Ok(draft.finish())
}

/// Takes a group's start and labels, and lists the rest without making it.
/// Gives the group's name.
fn gather<'a>(
    draft: &mut Draft<'a>,
    listed: &mut Vec<Listed<'a>>,
    mut table: Table,
    parent: DAffine3,
) -> Result<Option<String>, FileError> {
    let blocks = KINDS.map(|kind| (kind, table.list(kind.key)));
    let groups = table.list("group");
    let classes = draft.loader.registry.mechanisms.iter();
    let entities: Vec<_> = classes
        .map(|class| (class, table.list(class.name)))
        .collect();
    let group: Group = table.read()?;
    let frame = parent * DAffine3::from_translation(group.at.into()) * turn(DVec3::Y, group.yaw);
    for (kind, tables) in blocks {
        for table in tables {
            listed.push(Listed::block(draft, kind, table, frame)?);
        }
    }
    for (class, tables) in entities {
        for table in tables {
            listed.push(Listed::entity(draft, class, table, frame)?);
        }
    }
    if let Some(start) = &group.start {
        let (place, start) = (Some(start.span().start), start.get_ref());
        let at = DAffine3::from_translation(start.at.into());
        let start = Start::from_transform(frame * at * turn(DVec3::Y, start.yaw));
        draft.offer_start(place, draft.origin(place), start)?;
    }
    for label in group.label {
        let position = frame.transform_point3(label.at.into()).as_vec3();
        draft.labels.push(Label {
            text: label.text,
            position: draft.check(table.place_of("label"), position)?,
        });
    }
    for inner in groups {
        gather(draft, listed, inner, frame)?;
    }
    Ok(group.name)
}
