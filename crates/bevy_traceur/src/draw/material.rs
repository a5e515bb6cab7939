//! The one material, in a few finishes. Colours and edges come from the mesh.

use std::collections::BTreeMap;

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::{
        render_resource::{
            AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
        },
        storage::ShaderBuffer,
    },
    shader::{ShaderDefVal, ShaderRef},
};
use traceur::Hue;

use super::pattern;

const SHADER: Handle<Shader> = uuid_handle!("7a1c3e52-90b4-4c1d-8f67-2d5b0e9a41c3");

/// A volume's sides often lie in a wall, and this much depth bias settles which is seen.
const NUDGE: i32 = 512;

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "flat.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<Flat>::default())
        .init_resource::<Materials>();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Finish {
    /// The outside of a closed solid.
    Solid,
    /// A surface that may be seen from behind.
    Shell,
    Water,
    Ladder,
    /// A thing's own geometry. Its `MeshTag` has a bit for each hue that it belongs to.
    Thing,
    /// The same, for a volume that is passed through.
    Volume,
    /// The same, while it is inactive.
    Ghost,
    /// The opaque boxes of the [canvas](super::canvas).
    Boxes,
    /// Those that are seen through.
    SheerBoxes,
}

/// The shader's `Colours`, all in sRGB.
#[derive(ShaderType, Clone, Copy, Debug, Default)]
pub(super) struct Colours {
    pub paper: Vec4,
    /// The paper, as the world's colour tints it.
    pub void: Vec4,
    pub ink: Vec4,
    pub hues: [Vec4; 8],
    pub marks: [Vec4; 8],
    /// The centre and radius of the sphere that a change of colour has reached.
    pub front: Vec4,
    /// The world's hue outside that sphere and inside it, or 8 for none.
    pub before: u32,
    pub now: u32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug)]
#[bind_group_data(Finish)]
pub(super) struct Flat {
    #[uniform(0)]
    pub colours: Colours,
    #[texture(1, dimension = "2d_array")]
    #[sampler(2)]
    patterns: Handle<Image>,
    #[storage(3, read_only)]
    pub boxes: Handle<ShaderBuffer>,
    finish: Finish,
}

/// What every material is made from, and the one material of each finish.
#[derive(Resource)]
pub(super) struct Materials {
    pub colours: Colours,
    patterns: Handle<Image>,
    no_boxes: Handle<ShaderBuffer>,
    shared: BTreeMap<Finish, Handle<Flat>>,
}

impl FromWorld for Materials {
    fn from_world(world: &mut World) -> Self {
        use Finish::*;
        let mut materials = Self {
            colours: default(),
            patterns: world.add_asset(pattern(&Hue::ALL)),
            no_boxes: world.add_asset(ShaderBuffer::new(&[0; 64], default())),
            shared: BTreeMap::new(),
        };
        for finish in [Solid, Shell, Water, Ladder, Thing, Volume, Ghost] {
            let material = world.add_asset(materials.make(finish));
            materials.shared.insert(finish, material);
        }
        materials
    }
}

impl Materials {
    pub fn make(&self, finish: Finish) -> Flat {
        Flat {
            colours: self.colours,
            patterns: self.patterns.clone(),
            boxes: self.no_boxes.clone(),
            finish,
        }
    }

    /// For any finish but the canvas's, whose materials each hold their own boxes.
    pub fn get(&self, finish: Finish) -> MeshMaterial3d<Flat> {
        MeshMaterial3d(self.shared[&finish].clone())
    }
}

impl From<&Flat> for Finish {
    fn from(material: &Flat) -> Self {
        material.finish
    }
}

impl Material for Flat {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.finish {
            Finish::Solid | Finish::Shell | Finish::Thing | Finish::Boxes => AlphaMode::Opaque,
            _ => AlphaMode::Blend,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let finish = key.bind_group_data;
        if !matches!(finish, Finish::Solid | Finish::Boxes | Finish::SheerBoxes) {
            descriptor.primitive.cull_mode = None;
        }
        let nearer: i8 = match finish {
            Finish::Water | Finish::Volume | Finish::Ghost => -1,
            Finish::Ladder => 1,
            _ => 0,
        };
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.bias.constant = i32::from(nearer) * NUDGE;
            depth.bias.slope_scale = nearer.into();
        }
        let flags: &[&str] = match finish {
            Finish::Solid | Finish::Shell => &["LEVEL"],
            Finish::Water => &["LEVEL", "WATER"],
            Finish::Ladder => &["LEVEL", "LADDER"],
            Finish::Thing => &["THING"],
            Finish::Volume => &["THING", "VOLUME"],
            Finish::Ghost => &["THING", "GHOST"],
            Finish::Boxes | Finish::SheerBoxes => &["BOXES"],
        };
        let flags = flags.iter().map(|&flag| ShaderDefVal::from(flag));
        descriptor.vertex.shader_defs.extend(flags.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(flags);
        }
        Ok(())
    }
}
