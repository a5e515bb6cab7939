//! The one material, in a few finishes. Colours and edges come from the mesh.

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

use super::{BLUE, INK, PAPER, RED, YELLOW};

const SHADER: Handle<Shader> = uuid_handle!("7a1c3e52-90b4-4c1d-8f67-2d5b0e9a41c3");

/// A volume's sides often lie in a wall, and this much depth bias settles which is seen.
const NUDGE: i32 = 512;

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "flat.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<Flat>::default());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Finish {
    /// The outside of a closed solid.
    Solid,
    /// A surface that may be seen from behind.
    Shell,
    Water,
    Ladder,
    /// Something that moves, and so has no pattern fixed in the world.
    Body,
    Shadow,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug)]
#[bind_group_data(Finish)]
pub(super) struct Flat {
    #[uniform(0)]
    paper: Vec4,
    #[uniform(0)]
    ink: Vec4,
    #[uniform(0)]
    accents: [Vec4; 4],
    finish: Finish,
}

impl From<Finish> for Flat {
    fn from(finish: Finish) -> Self {
        let srgb = |colour: Color| colour.to_srgba().to_vec4();
        Self {
            paper: srgb(PAPER),
            ink: srgb(INK),
            accents: [RED, INK, BLUE, YELLOW].map(srgb),
            finish,
        }
    }
}

impl From<&Flat> for Finish {
    fn from(material: &Flat) -> Self {
        material.finish
    }
}

impl Material for Flat {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.finish {
            Finish::Solid | Finish::Shell | Finish::Body => AlphaMode::Opaque,
            Finish::Water | Finish::Ladder | Finish::Shadow => AlphaMode::Blend,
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
        if matches!(finish, Finish::Shell | Finish::Water | Finish::Ladder) {
            descriptor.primitive.cull_mode = None;
        }
        let nearer: i8 = match finish {
            Finish::Water => -1,
            Finish::Ladder => 1,
            _ => 0,
        };
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.bias.constant = i32::from(nearer) * NUDGE;
            depth.bias.slope_scale = nearer.into();
        }
        if let Some(fragment) = &mut descriptor.fragment {
            fragment
                .shader_defs
                .push(format!("{finish:?}").to_uppercase().into());
        }
        Ok(())
    }
}
