//! From Avian's shapes to triangles and capsules.

use std::f32::consts::PI;

use avian3d::parry::{
    shape::{Shape, SupportMap, TypedShape},
    transformation::try_convex_hull,
};
use bevy::{math::Affine3A, prelude::*};
use traceur::level::Form;

use crate::solid::Geometry;

/// How far the flat sides of a cylinder or a cone may fall short of its curve, in metres.
const FACET_DEPTH: f32 = 0.001;
/// Past a radius of 200 m this many sides are coarser than that.
const MOST_FACETS: u32 = 1024;
/// A rounded edge has this many facets in half a turn, and so is within 0.5% of its radius.
const ROUNDING_FACETS: u32 = 24;
/// How far a half-space reaches from its origin, in metres.
const HALF_SPACE_REACH: f32 = 1024.0;
/// The radius of a line, in metres.
const WIRE_RADIUS: f32 = 0.001;

/// The shape, in its own frame.
pub fn geometry(shape: &dyn Shape) -> Result<Geometry, String> {
    Ok(match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => indexed(Form::Convex, cuboid.to_trimesh()),
        TypedShape::ConvexPolyhedron(hull) => indexed(Form::Convex, hull.to_trimesh()),
        TypedShape::Cylinder(it) => indexed(Form::Convex, it.to_trimesh(facets(it.radius))),
        TypedShape::Cone(it) => indexed(Form::Convex, it.to_trimesh(facets(it.radius))),
        TypedShape::HeightField(field) => indexed(Form::Mesh, field.to_trimesh()),
        TypedShape::Voxels(voxels) => indexed(Form::Mesh, voxels.to_trimesh()),
        TypedShape::Triangle(it) => Geometry::of(Form::Mesh, vec![[it.a, it.b, it.c]]),
        TypedShape::TriMesh(mesh) => Geometry::of(
            Form::Mesh,
            mesh.triangles().map(|it| [it.a, it.b, it.c]).collect(),
        ),
        TypedShape::Ball(ball) => Geometry::capsules([(Vec3::ZERO, Vec3::ZERO)], ball.radius),
        TypedShape::Capsule(it) => Geometry::capsules([(it.segment.a, it.segment.b)], it.radius),
        TypedShape::Segment(it) => Geometry::capsules([(it.a, it.b)], WIRE_RADIUS),
        TypedShape::Polyline(line) => {
            Geometry::capsules(line.segments().map(|it| (it.a, it.b)), WIRE_RADIUS)
        }
        TypedShape::HalfSpace(half) => {
            let size = Vec3::new(2.0, 1.0, 2.0) * HALF_SPACE_REACH;
            let turn = Quat::from_rotation_arc(Vec3::Y, half.normal.normalize_or(Vec3::Y));
            Geometry::cuboid(size, Vec3::NEG_Y * size.y / 2.0)?
                .transformed(Affine3A::from_quat(turn))
        }
        TypedShape::Compound(compound) => {
            let mut whole = Geometry::default();
            for (pose, part) in compound.shapes() {
                let place = Affine3A::from_rotation_translation(pose.rotation, pose.translation);
                whole.add(geometry(&**part)?.transformed(place));
            }
            whole
        }
        _ => {
            let convex = shape.as_support_map();
            wrapped(convex.ok_or("its collider is a custom shape that is not convex")?)?
        }
    })
}

fn indexed(form: Form, (corners, triangles): (Vec<Vec3>, Vec<[u32; 3]>)) -> Geometry {
    let triangles = triangles
        .iter()
        .map(|it| it.map(|index| corners[index as usize]));
    Geometry::of(form, triangles.collect())
}

/// A chord that spans an angle of 2θ falls short of its arc by r(1 − cos θ).
fn facets(radius: f32) -> u32 {
    ((PI / (1.0 - FACET_DEPTH / radius).acos()).ceil() as u32).clamp(8, MOST_FACETS)
}

/// The hull of the shape's furthest points in every direction.
fn wrapped(shape: &dyn SupportMap) -> Result<Geometry, String> {
    let directions = (0..ROUNDING_FACETS).flat_map(|down| {
        (0..2 * ROUNDING_FACETS).map(move |round| {
            // Half a step off the axes, so that all the corners of a flat side are found alike.
            let [down, round] =
                [down, round].map(|it| (it as f32 + 0.5) * PI / ROUNDING_FACETS as f32);
            Vec3::new(
                down.sin() * round.cos(),
                down.cos(),
                down.sin() * round.sin(),
            )
        })
    });
    let points = directions.map(|direction| shape.local_support_point(direction));
    let hull = try_convex_hull(&points.collect::<Vec<_>>());
    let hull = hull.map_err(|error| format!("its collider has no hull: {error}"))?;
    Ok(indexed(Form::Convex, hull))
}
