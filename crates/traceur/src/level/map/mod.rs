//! Quake `.map` files: the Standard, Valve 220, Quake 2 and Quake 3 dialects.

mod brush;
mod classes;
mod geometry;
mod keys;
mod parts;
mod patch;
mod quake;
mod syntax;
mod textures;
mod words;

use traceur_collide::Pose;
use traceur_motion::file::{FileError, Source};

use super::draft::Draft;
use super::entities::{Class, Written, has_field};
use super::frame::rigid;
use super::limits::Quota;
use super::units::Units;
use super::{BrushCounts, Level, Loader, Start};
use crate::mechanism::Kind;
use geometry::Shape;
use parts::Entity;
use quake::Quake;

/// How far the origin of a player or a monster is above its feet.
const ORIGIN_HEIGHT_UNITS: f64 = 24.0;
/// The classes that give a start, best first.
const STARTS: [&str; 2] = ["info_player_start", "info_player_deathmatch"];
/// The keys that the loader itself reads from any entity, and from one that is only a point.
const ANY_KEYS: [&str; 4] = ["classname", "origin", "spawnflags", "notsingle"];
const POINT_KEYS: [&str; 2] = ["angle", "angles"];

pub(super) fn load(loader: &Loader, source: &Source) -> Result<Level, FileError> {
    let entities = syntax::parse(source)?;
    let game = Game::of(source, &entities);
    let quake3 = game == Game::Quake3;
    let mut draft = Draft::new(loader, source);
    draft.counts = Some(BrushCounts {
        brushes: entities.iter().map(|entity| entity.brushes.len()).sum(),
        patches: entities.iter().map(|entity| entity.patches.len()).sum(),
    });
    if let Some(world) = entities.iter().find(|entity| entity.is_a("worldspawn")) {
        let title = world.text("message").replace("\\n", " ").replace('\n', " ");
        draft.title = Some(title).filter(|title| !title.is_empty());
        // In Quake, `sounds` alone is the number of a music track.
        let settings = world.properties(|key| key == "sounds");
        draft.read_settings("`worldspawn`", settings, Units::MAP)?;
    }

    let present: Vec<_> = classes::present(&entities, quake3).collect();
    let mut quake = Quake::new(&mut draft, game, &entities, &present);
    let mut others = classes::Others::default();
    for entity in &present {
        let name = entity.text("classname").to_ascii_lowercase();
        if let Some(class) = loader.registry.mechanisms.get(&name) {
            add_own(quake.draft, entity, class)?;
        } else if !quake.read(entity, &name)? {
            let brushes = others.brushes(quake.draft, entity, name);
            geometry::add_fixed(quake.draft, entity, brushes, quake3)?;
        }
    }
    quake.finish()?;
    for class in STARTS {
        for entity in present.iter().filter(|entity| entity.is_a(class)) {
            let start = Start::from_transform(entity.frame(&draft, ORIGIN_HEIGHT_UNITS)?);
            let place = Some(entity.offset);
            draft.offer_start(place, draft.origin(place), start)?;
        }
    }
    Ok(draft.finish())
}

/// The game that a map was made for, which decides its defaults and what its flags mean.
#[derive(Clone, Copy, PartialEq)]
enum Game {
    Quake1,
    Quake2,
    Quake3,
}

impl Game {
    /// The games share their syntax, so they are told by TrenchBroom's header or by what a map holds.
    fn of(source: &Source, entities: &[Entity]) -> Self {
        let header = &source.text[..entities[0].offset];
        let brushes = || entities.iter().flat_map(|entity| &entity.brushes);
        let sides = || brushes().flat_map(|brush| &brush.sides);
        let has_wad = entities.iter().any(|entity| entity.pair("wad").is_some());
        if header.contains("Format: Quake3")
            || entities.iter().any(|entity| !entity.patches.is_empty())
            || brushes().any(|brush| brush.primitive)
            || sides().any(textures::is_quake3)
        {
            Self::Quake3
        } else if header.contains("Format: Quake2") || !has_wad && sides().any(textures::is_quake2)
        {
            Self::Quake2
        } else {
            Self::Quake1
        }
    }
}

/// Adds an entity of a class that the registry has.
fn add_own(draft: &mut Draft, entity: &Entity, class: &Class) -> Result<(), FileError> {
    let place = Some(entity.offset);
    draft.reserve(place, Quota::Entities, 1)?;
    let body = class.example.body();
    let mut shape = Shape::of(draft, &entity.brushes, &entity.patches, body)?;
    let is_point = shape.pieces.is_empty();
    let (pose, pieces) = if is_point {
        let pose = rigid(entity.frame(draft, 0.0)?);
        // A body's vectors turn with it, so it keeps the map's axes unless it is told otherwise.
        let is_turned = POINT_KEYS.iter().any(|key| entity.pair(key).is_some());
        match is_turned || body.kind == Kind::Point {
            true => (pose, Vec::new()),
            false => (Pose::from_translation(pose.translation), Vec::new()),
        }
    } else {
        shape.pivot = shape.pivot.or(entity.origin(draft)?);
        let (pose, pieces) = shape.into_frame();
        (
            pose,
            if body.kind == Kind::Point {
                Vec::new()
            } else {
                pieces
            },
        )
    };
    let properties = entity.properties(|key| {
        let is_read = ANY_KEYS.contains(&key) || is_point && POINT_KEYS.contains(&key);
        is_read && !has_field(class.form(), key)
    });
    let keys = draft.entity_keys(&format!("`{}`", class.name), class, properties, Units::MAP)?;
    draft.add_entity(Written {
        class,
        keys,
        poses: vec![pose],
        pieces,
        place,
        origin: draft.origin(place),
    })
}
