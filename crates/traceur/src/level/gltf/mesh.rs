//! A node's mesh as a viewer shows it at rest: morphed, then skinned or placed, once for each instance.

use glam::{DAffine3, DMat4, DVec3, Vec3};

use super::accessor::{Accessor, Data};
use super::json::{Attributes, Primitive, Skin, Whole, item};
use super::nodes::{Nodes, Placed, compose, matrix};

/// The most morph targets that a mesh may have.
const TARGET_LIMIT: usize = 1000;

/// Each copy of a mesh is a piece, which takes as much memory as several triangles.
const LEAST_COST: usize = 8;

/// The modes of a primitive that make triangles. Those below are points and lines.
const TRIANGLES: Whole = Whole(4);
const STRIP: Whole = Whole(5);
const FAN: Whole = Whole(6);

pub struct Mesh<'a> {
    pub primitives: &'a [Primitive],
    /// How many times it is there.
    pub copies: usize,
    data: Data<'a>,
    nodes: &'a Nodes<'a>,
    transform: DAffine3,
    instances: Option<&'a Attributes>,
    /// The morph targets that have any weight, each with it.
    morphs: Vec<(usize, f64)>,
    skin: Option<&'a Skin>,
}

/// What moves the vertices of a skinned primitive.
struct Skinning<'a> {
    skin: &'a Skin,
    inverse_binds: Option<Accessor<'a, 16>>,
    /// Joints, and their weights.
    influences: Vec<[Accessor<'a, 4>; 2]>,
}

impl<'a> Mesh<'a> {
    /// None if the node has none.
    pub fn of(
        data: Data<'a>,
        nodes: &'a Nodes,
        placed: &'a Placed,
    ) -> Result<Option<Self>, String> {
        let (document, node) = (data.document, placed.node);
        let Some(index) = node.mesh else {
            return Ok(None);
        };
        let mesh = item(&document.meshes, index, "mesh")?;
        let weights = node.weights.as_deref().unwrap_or(&mesh.weights);
        if weights.len() > TARGET_LIMIT {
            let cause = format!("its mesh has more than the limit of {TARGET_LIMIT} morph targets");
            return Err(cause);
        }
        let morphs = weights.iter().copied().enumerate();
        let extensions = node.extensions.as_ref();
        let instances = extensions.and_then(|it| Some(&it.instancing.as_ref()?.attributes));
        let counts = instances.into_iter().flat_map(Attributes::values);
        let counts = counts.map(|&accessor| data.count(accessor));
        let counts = counts.collect::<Result<Vec<_>, _>>()?;
        let skin = node.skin.map(|skin| item(&document.skins, skin, "skin"));
        Ok(Some(Self {
            primitives: &mesh.primitives,
            // An accessor that has fewer is refused when it runs out.
            copies: counts.into_iter().max().unwrap_or(1),
            data,
            nodes,
            transform: placed.transform,
            instances,
            morphs: morphs.filter(|&(_, weight)| weight != 0.0).collect(),
            skin: skin.transpose()?,
        }))
    }

    /// Its triangles, counted again for each morph target and each set of joints that moves them.
    pub fn cost(&self) -> Result<usize, String> {
        let mut cost = 0_usize;
        for primitive in self.primitives {
            let passes = 1 + self.morphs.len() + self.influences(primitive).count();
            let triangles = self.triangle_count(primitive)?.max(1);
            cost = cost.saturating_add(triangles.saturating_mul(passes));
        }
        Ok(cost.max(LEAST_COST).saturating_mul(self.copies.max(1)))
    }

    /// The transform of one of its copies into the level.
    pub fn frame(&self, copy: usize) -> Result<DAffine3, String> {
        Ok(self.transform
            * compose(
                self.instance("TRANSLATION", copy)?.unwrap_or_default(),
                self.instance("ROTATION", copy)?,
                self.instance("SCALE", copy)?,
            ))
    }

    /// The triangles of one of its primitives, counter-clockwise seen from outside.
    pub fn triangles(
        &self,
        primitive: &Primitive,
        frame: DAffine3,
    ) -> Result<Vec<[Vec3; 3]>, String> {
        let (data, count) = (self.data, self.triangle_count(primitive)?);
        if count == 0 {
            return Ok(Vec::new());
        }
        let positions = data.accessor(primitive.attributes["POSITION"])?;
        let indices = primitive.indices.map(|index| data.indices::<1>(index));
        let indices = indices.transpose()?;
        let morphs = self.morphs.iter().filter_map(|&(target, weight)| {
            let offsets = data.accessor(primitive.targets.get(target)?.position?);
            Some(offsets.map(|offsets| (offsets, weight)))
        });
        let morphs = morphs.collect::<Result<Vec<_>, _>>()?;
        let skinning = self.skinning(primitive)?;
        let corner = |at: usize| -> Result<(Vec3, DAffine3), String> {
            let vertex = match &indices {
                Some(indices) => indices.get(at)?[0] as usize,
                None => at,
            };
            let mut position = DVec3::from(positions.get(vertex)?);
            for (offsets, weight) in &morphs {
                position += DVec3::from_array(offsets.get(vertex)?) * *weight;
            }
            let frame = match &skinning {
                Some(skinning) => skinning.frame(self.nodes, vertex)?,
                None => frame,
            };
            Ok((frame.transform_point3(position).as_vec3(), frame))
        };
        let triangle = |at: usize| {
            let [a, b, c] = match primitive.mode {
                Some(STRIP) => [at, at + 1 + at % 2, at + 2 - at % 2],
                Some(FAN) => [0, at + 1, at + 2],
                _ => [3 * at, 3 * at + 1, 3 * at + 2],
            };
            let (first, frame) = corner(a)?;
            // A mirror turns counter-clockwise into clockwise, which would face the triangle inward.
            let is_mirrored = frame.matrix3.determinant() < 0.0;
            let [b, c] = if is_mirrored { [c, b] } else { [b, c] };
            Ok([first, corner(b)?.0, corner(c)?.0])
        };
        (0..count).map(triangle).collect()
    }

    /// Zero for points and lines.
    fn triangle_count(&self, primitive: &Primitive) -> Result<usize, String> {
        let Some(&positions) = primitive.attributes.get("POSITION") else {
            return Ok(0);
        };
        let corners = self.data.count(primitive.indices.unwrap_or(positions))?;
        match primitive.mode.unwrap_or(TRIANGLES) {
            TRIANGLES => Ok(corners / 3),
            STRIP | FAN => Ok(corners.saturating_sub(2)),
            Whole(mode) if mode < TRIANGLES.0 => Ok(0),
            _ => Err("its mesh has an unknown `mode`".to_owned()),
        }
    }

    fn instance<const WIDTH: usize>(
        &self,
        name: &str,
        copy: usize,
    ) -> Result<Option<[f64; WIDTH]>, String> {
        let index = self.instances.and_then(|instances| instances.get(name));
        (index.map(|&index| self.data.accessor(index)?.get(copy))).transpose()
    }

    /// The accessors of each set of joints and of their weights, if it has a skin.
    fn influences(&self, primitive: &Primitive) -> impl Iterator<Item = [Whole; 2]> {
        (0_usize..).map_while(move |set| {
            self.skin?;
            let get = |name| primitive.attributes.get(&format!("{name}_{set}")).copied();
            Some([get("JOINTS")?, get("WEIGHTS")?])
        })
    }

    fn skinning(&self, primitive: &Primitive) -> Result<Option<Skinning<'a>>, String> {
        let data = self.data;
        let influences = self.influences(primitive);
        let influences = influences
            .map(|[joints, weights]| Ok([data.indices(joints)?, data.accessor(weights)?]));
        let influences = influences.collect::<Result<Vec<_>, String>>()?;
        let Some(skin) = self.skin.filter(|_| !influences.is_empty()) else {
            return Ok(None);
        };
        let inverse_binds = skin.inverse_bind_matrices.map(|index| data.accessor(index));
        Ok(Some(Skinning {
            skin,
            inverse_binds: inverse_binds.transpose()?,
            influences,
        }))
    }
}

impl Skinning<'_> {
    /// The blend of its joints' transforms, which takes the place of the node's own.
    fn frame(&self, nodes: &Nodes, vertex: usize) -> Result<DAffine3, String> {
        let mut blend = DMat4::ZERO;
        for [joints, weights] in &self.influences {
            let pairs = joints.get(vertex)?.into_iter().zip(weights.get(vertex)?);
            for (joint, weight) in pairs.filter(|&(_, weight)| weight != 0.0) {
                let joint = joint as usize;
                let mut frame = nodes.joint(*item(&self.skin.joints, Whole(joint), "joint")?)?;
                if let Some(inverse_binds) = &self.inverse_binds {
                    frame *= matrix(&inverse_binds.get(joint)?);
                }
                blend += DMat4::from(frame) * weight;
            }
        }
        Ok(DAffine3::from_mat4(blend))
    }
}
