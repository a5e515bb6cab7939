//! A block or an entity of a TOML level: read and counted first, and made afterwards.

use glam::{DAffine3, DVec3};
use traceur_motion::file::{self, FileError};

use super::file::{Block, Placement};
use super::shapes::Shape;
use super::table::Table;
use super::{KINDS, Kind};
use crate::level::draft::{Draft, Place};
use crate::level::entities::{COMMON, Class, Keys, Written, has_field};
use crate::level::frame::{rigid, turn};
use crate::level::limits::Quota;
use crate::level::{Colour, Form, Material, Role};
use crate::mechanism::classes::Solid;
use crate::mechanism::{self, Body, Mechanism};

/// The rise that stairs aim for when their steps are not counted.
const RISE_METRES: f64 = 0.2;

pub struct Listed<'a> {
    place: Place,
    /// From its group, or from the entity that it is a part of, to the level.
    frame: DAffine3,
    placement: Placement,
    /// Its own box, wedge or flight.
    solid: Option<(Kind, Block)>,
    /// If it is an entity: its class, its keys, and the further blocks of its body.
    entity: Option<(&'a Class, Keys, Vec<Self>)>,
}

impl<'a> Listed<'a> {
    /// A block. One with any of the common keys is a `solid`.
    pub fn block(
        draft: &Draft<'a>,
        kind: Kind,
        mut table: Table,
        frame: DAffine3,
    ) -> Result<Self, FileError> {
        table.require("at")?;
        table.require("size")?;
        let keys = table.take(is_common).keys()?;
        let solid = draft.loader.registry.mechanisms.get(Solid::CLASS);
        let class = solid.filter(|_| !keys.is_empty());
        let listed = Self {
            place: table.place(),
            frame,
            placement: table.read()?,
            solid: Some((kind, table.read()?)),
            entity: class.map(|class| (class, keys, Vec::new())),
        };
        listed.checked(draft)
    }

    pub fn entity(
        draft: &Draft<'a>,
        class: &'a Class,
        mut table: Table,
        frame: DAffine3,
    ) -> Result<Self, FileError> {
        let keys = table.take(|key| has_field(class.form(), key) || is_common(key));
        let body = class.example.body();
        let mut parts = Vec::new();
        for kind in KINDS {
            for part in table.list(kind.key) {
                parts.push(Self::block(draft, kind, part, DAffine3::IDENTITY)?);
            }
        }
        let mut block: Block = table.read()?;
        if body.kind != mechanism::Kind::Point {
            table.require("at")?;
            if parts.is_empty() {
                block.size.get_or_insert(body.size.as_dvec3().into());
            }
        }
        let listed = Self {
            place: table.place(),
            frame,
            placement: table.read()?,
            solid: block.size.is_some().then_some((KINDS[0], block)),
            entity: Some((class, keys.keys()?, parts)),
        };
        listed.checked(draft)
    }

    fn checked(self, draft: &Draft) -> Result<Self, FileError> {
        if let Some((kind, block)) = &self.solid {
            if block.steps.is_some() && kind.shape != Shape::Stairs {
                return Err(draft.error(self.place, "only `stairs` have `steps`"));
            }
            if block.decor && self.entity.is_some() {
                return Err(draft.error(self.place, "`decor` cannot be an entity too"));
            }
        }
        Ok(self)
    }

    /// Counts all its copies against the limits.
    pub fn reserve(&self, draft: &mut Draft) -> Result<(), FileError> {
        if self.entity.is_some() {
            draft.reserve(self.place, Quota::Entities, self.copies())?;
        }
        draft.reserve(self.place, Quota::Triangles, self.triangles())
    }

    fn copies(&self) -> usize {
        let counts = self.placement.repeat.iter().map(|repeat| repeat.count);
        counts.fold(1, usize::saturating_mul)
    }

    fn triangles(&self) -> usize {
        let own = self.solid.iter();
        let own = own.map(|(kind, block)| kind.shape.triangles(steps(block)));
        let parts = self.entity.iter().flat_map(|(_, _, parts)| parts);
        let each = own.chain(parts.map(Self::triangles));
        (each.fold(0, usize::saturating_add)).saturating_mul(self.copies())
    }

    pub fn add(mut self, draft: &mut Draft) -> Result<(), FileError> {
        let Some((class, keys, parts)) = self.entity.take() else {
            return self.add_solids(draft, &self.frames(), Some(Colour::WHITE));
        };
        let Body { colour, .. } = class.example.body();
        // What belongs to a colour is drawn in it, unless it says otherwise.
        let hue = keys.get("colours").map(|hues| hues.get(0).unwrap_or(hues));
        let hue = hue.and_then(|hue| Colour::parse(hue.as_str()?));
        let colour = colour.map(|colour| hue.unwrap_or(colour));
        let first = draft.piece_count();
        self.add_solids(draft, &[DAffine3::IDENTITY], colour)?;
        for part in parts {
            part.add_solids(draft, &part.frames(), colour)?;
        }
        let written = Written {
            class,
            keys,
            poses: self.frames().into_iter().map(rigid).collect(),
            pieces: draft.take_pieces(first),
            place: self.place,
            origin: draft.origin(self.place),
        };
        draft.add_entity(written)
    }

    /// Makes its own solid in each frame. With no `usual` colour it is not drawn unless it asks to be.
    fn add_solids(
        &self,
        draft: &mut Draft,
        frames: &[DAffine3],
        usual: Option<Colour>,
    ) -> Result<(), FileError> {
        let Some((kind, block)) = &self.solid else {
            return Ok(());
        };
        let (name, colour) = match (&block.colour, kind.role) {
            (Some(name), _) => {
                let colour = Colour::named(name.get_ref(), &draft.loader.palette);
                let colour = colour.map_err(|cause| draft.error(Some(name.span().start), cause))?;
                (name.get_ref().as_str(), colour)
            }
            (None, Role::Water) => Colour::AZURE.with_name(),
            (None, Role::Ladder) => Colour::YELLOW.with_name(),
            (None, _) => usual.unwrap_or(Colour::WHITE).with_name(),
        };
        let material = draft.material(Material {
            name: name.to_owned(),
            colour,
            visible: (block.visible).unwrap_or(usual.is_some() || block.colour.is_some()),
            friction: block.friction,
            grip: block.wall_run,
        });
        let role = if block.decor { Role::Decor } else { kind.role };
        let size = DAffine3::from_scale(block.size.unwrap_or_default().into());
        let solids = kind.shape.solids(steps(block));
        for frame in frames.iter().map(|&frame| frame * size) {
            for solid in &solids {
                let placed = |corner| frame.transform_point3(corner).as_vec3();
                let faces = solid.iter().map(|each| (each.map(placed), material));
                draft.begin(role, Form::Convex);
                draft.extend(self.place, faces)?;
            }
        }
        Ok(())
    }

    /// For each copy, the transform from its own frame to the level.
    fn frames(&self) -> Vec<DAffine3> {
        let placement = &self.placement;
        let turned = turn(DVec3::Y, placement.yaw) * turn(DVec3::X, placement.pitch);
        let first = vec![turned * turn(DVec3::Z, placement.roll)];
        let copies = placement.repeat.iter().fold(first, |copies, repeat| {
            let step = DAffine3::from_translation(repeat.step.into());
            let onward = step * turn(DVec3::Y, repeat.turn);
            let moves =
                std::iter::successors(Some(DAffine3::IDENTITY), |&last| Some(last * onward));
            (moves.take(repeat.count))
                .flat_map(|moved| copies.iter().map(move |&copy| moved * copy))
                .collect()
        });
        let at = self.frame * DAffine3::from_translation(placement.at.into());
        copies.into_iter().map(|copy| at * copy).collect()
    }
}

fn is_common(key: &str) -> bool {
    has_field(file::Form::new(&COMMON), key)
}

fn steps(block: &Block) -> usize {
    let [_, height, _] = block.size.unwrap_or_default();
    (block.steps).unwrap_or((height / RISE_METRES).round().max(1.0) as usize)
}
