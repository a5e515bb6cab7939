//! Triangles and capsules on their way to becoming a solid.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};
use traceur::{
    collide::{self, Aabb, Capsule, Layers, ShapeBuilder, Surface},
    level::{COORDINATE_LIMIT_METRES, Colour, Form, Material, Piece, Role},
    mechanism::Figure,
};

use super::Solid;
use crate::placement::Placement;

#[derive(Default)]
pub struct Geometry {
    parts: Vec<(Form, Vec<[Vec3; 3]>)>,
    /// These may be moved and turned, but not stretched.
    capsules: Vec<Capsule>,
}

impl Geometry {
    pub fn of(form: Form, triangles: Vec<[Vec3; 3]>) -> Self {
        Self {
            parts: vec![(form, triangles)],
            capsules: Vec::new(),
        }
    }

    #[cfg(feature = "avian")]
    pub fn capsules(axes: impl IntoIterator<Item = (Vec3, Vec3)>, radius: f32) -> Self {
        let capsules = axes.into_iter().map(|(a, b)| Capsule { a, b, radius });
        Self {
            parts: Vec::new(),
            capsules: capsules.collect(),
        }
    }

    pub fn cuboid(size: Vec3, centre: Vec3) -> Result<Self, String> {
        if !size.cmpgt(Vec3::ZERO).all() {
            return Err("each side of its box must be a positive number".into());
        }
        let (min, max) = (centre - size / 2.0, centre + size / 2.0);
        Ok(Self::of(
            Form::Convex,
            Aabb { min, max }.triangles().to_vec(),
        ))
    }

    pub fn add(&mut self, other: Self) {
        self.parts.extend(other.parts);
        self.capsules.extend(other.capsules);
    }

    pub fn stretched(self, stretch: Mat3) -> Self {
        self.transformed(Affine3A::from_mat3(stretch))
    }

    pub fn transformed(mut self, transform: Affine3A) -> Self {
        let mirrored = transform.matrix3.determinant() < 0.0;
        for triangle in self.parts.iter_mut().flat_map(|part| &mut part.1) {
            *triangle = triangle.map(|corner| transform.transform_point3(corner));
            if mirrored {
                triangle.reverse();
            }
        }
        for capsule in &mut self.capsules {
            [capsule.a, capsule.b] =
                [capsule.a, capsule.b].map(|it| transform.transform_point3(it));
        }
        self
    }

    /// Its solids, built where `placement` puts them, so that those that never move cost the least.
    pub fn solids(
        self,
        placement: Placement,
        surface: Surface,
        layers: Layers,
    ) -> Result<Vec<collide::Solid>, String> {
        let placed = self.transformed(placement.affine()).checked()?;
        let mut builder = ShapeBuilder::default();
        for (form, triangles) in &placed.parts {
            match form {
                Form::Convex => builder.convex(triangles, surface),
                Form::Mesh => builder.mesh(triangles, surface),
            }
        }
        let shape =
            (!placed.parts.is_empty()).then(|| collide::Solid::new(Arc::new(builder.build())));
        let capsules = placed.capsules.into_iter().map(collide::Solid::capsule);
        Ok(shape
            .into_iter()
            .chain(capsules)
            .map(|solid| solid.on(layers))
            .collect())
    }

    /// It as a thing's body. With no colour it is not drawn.
    pub fn figure(self, solid: &Solid, colour: Option<Colour>) -> Result<Figure, String> {
        let Surface { friction, grip, .. } = solid.surface()?;
        let pieces = self
            .checked()?
            .parts
            .into_iter()
            .map(|(form, triangles)| Piece {
                role: Role::Solid,
                form,
                materials: vec![0; triangles.len()],
                triangles,
            });
        Ok(Figure {
            pieces: pieces.collect(),
            materials: vec![Material {
                name: String::new(),
                colour: colour.unwrap_or(Colour::WHITE),
                visible: colour.is_some(),
                friction,
                grip,
            }],
        })
    }

    /// It without the triangles that have no area, if it is fit to collide with.
    fn checked(mut self) -> Result<Self, String> {
        let corners = self
            .parts
            .iter()
            .flat_map(|part| part.1.as_flattened())
            .copied();
        let ends = self.capsules.iter().map(|capsule| capsule.bounds());
        for point in corners.chain(ends.flat_map(|bounds| [bounds.min, bounds.max])) {
            if !point
                .abs()
                .cmple(Vec3::splat(COORDINATE_LIMIT_METRES))
                .all()
            {
                return Err(format!(
                    "its solid has a point that is not finite, or is beyond ±{COORDINATE_LIMIT_METRES} m"
                ));
            }
        }
        self.parts.retain_mut(|(_, triangles)| {
            triangles.retain(|&[a, b, c]| (b - a).cross(c - a) != Vec3::ZERO);
            !triangles.is_empty()
        });
        if self.parts.is_empty() && self.capsules.is_empty() {
            return Err("its solid has no triangle with any area".into());
        }
        Ok(self)
    }
}
