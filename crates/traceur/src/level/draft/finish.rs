//! From a draft to a level: its colours, collision, bounds and start.

use std::mem::take;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use traceur_collide::{Aabb, Layers, Scene, Solid};

use super::Draft;
use crate::level::piece::shape;
use crate::level::{Found, Level, Role, Start, StartNote, Warning, colour, entities, start};

impl Draft<'_> {
    pub fn finish(mut self) -> Level {
        let palette = &self.loader.palette;
        self.pieces = self.take_pieces(0);
        colour::quieten_backgrounds(&mut self.materials, &self.pieces);
        colour::repaint(&mut self.materials, palette);
        let mut entities = take(&mut self.entities);
        entities.sort_by_key(|entity| entity.place);
        let falls = entities
            .iter()
            .flat_map(|each| vec![each.falls; each.poses.len()]);
        let falls: Vec<_> = falls.collect();
        let entities = entities.into_iter();
        let entities = entities.flat_map(|entity| entity.paint(&self.materials, palette));
        let stem = Path::new(&self.source.name).file_stem().unwrap_or_default();
        let mut level = Level {
            entities: entities.collect(),
            scene: self.scene(),
            folder: self.folder().to_owned(),
            name: (self.title.take()).unwrap_or_else(|| stem.display().to_string()),
            start: Start::default(),
            start_note: StartNote::default(),
            bounds: Aabb::EMPTY,
            materials: take(&mut self.materials),
            pieces: take(&mut self.pieces),
            settings: take(&mut self.settings),
            definitions: self.definitions.clone(),
            registry: self.loader.registry.clone(),
            navigation: Default::default(),
            labels: take(&mut self.labels),
            counts: self.counts,
            warnings: Vec::new(),
        };
        entities::let_fall(&mut level, &falls);
        level.bounds = bounds(&level);
        (level.start, level.start_note) = self.start(&level);
        let warnings = self
            .warnings
            .into_iter()
            .map(|(cause, (count, place))| Warning {
                cause,
                count,
                line: place.map(|offset| self.source.line(offset)),
            });
        level.warnings = warnings.collect();
        level.warnings.sort_by_key(|warning| warning.line);
        level
    }

    fn start(&mut self, level: &Level) -> (Start, StartNote) {
        let mut note = StartNote::default();
        for (start, place, origin) in take(&mut self.starts) {
            let freed = start.unburied(&level.scene);
            note.found = Found::Written;
            if freed != Some(start) {
                let node = place.map_or(format!("{origin}: "), |_| String::new());
                self.warn(
                    place,
                    format!("{node}start inside a solid; the player begins elsewhere"),
                );
                note.found = Found::Raised;
            }
            if let Some(start) = freed {
                note.origin = Some(origin);
                return (start, note);
            }
        }
        if let Some(start) = start::safe_floor(level) {
            note.found = Found::Guessed;
            return (start, note);
        }
        self.warn(None, "no floor to stand on");
        note.found = Found::Nowhere;
        let position = level.bounds.centre().with_y(level.bounds.max.y);
        (Start { position, yaw: 0.0 }, note)
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        for (role, layers) in [
            (Role::Solid, Layers::SOLID),
            (Role::Water, Layers::WATER),
            (Role::Ladder, Layers::LADDER),
        ] {
            let pieces = self.pieces.iter().filter(|piece| piece.role == role);
            let shape = shape(pieces, &self.materials);
            if shape.triangles() > 0 {
                scene.insert(Solid::new(Arc::new(shape)).on(layers));
            }
        }
        scene.settle();
        scene
    }
}

fn bounds(level: &Level) -> Aabb {
    let fixed = (level.pieces.iter()).flat_map(|piece| piece.triangles.as_flattened());
    let bodies = level.solid_entities();
    let bodies = bodies.map(|entity| entity.pose.apply_to_bounds(entity.bounds()));
    let bodies = bodies.flat_map(|body| [body.min, body.max]);
    match Aabb::around(fixed.copied().chain(bodies)) {
        bounds if bounds == Aabb::EMPTY => Aabb::around([Vec3::ZERO]),
        bounds => bounds,
    }
}
