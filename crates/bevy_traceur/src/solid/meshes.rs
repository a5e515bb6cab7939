//! Finds the meshes that belong to a solid, and reads their triangles.

use bevy::{
    asset::LoadState,
    ecs::system::SystemParam,
    mesh::PrimitiveTopology,
    platform::collections::HashSet,
    prelude::*,
    world_serialization::{WorldAssetRoot, WorldInstance, WorldInstanceSpawner},
};
use traceur::level::Form;

use super::{Geometry, NotSolid, Solid};
use crate::{
    Enemy, Fault, Player, Thing,
    placement::{Placement, Places, affine},
};

/// Why there is no geometry.
pub enum Unready {
    Loading,
    Refused(String),
}

impl From<String> for Unready {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

/// Those whose meshes are no part of a solid above them.
type Apart = Or<(With<NotSolid>, With<Player>, With<Enemy>, With<Thing>)>;

#[derive(SystemParam)]
pub struct Meshes<'w, 's> {
    pub(super) solids: Query<'w, 's, (Entity, &'static Solid)>,
    pub(super) things: Query<'w, 's, (), With<Thing>>,
    pub(super) faulty: Query<'w, 's, (), With<Fault>>,
    apart: Query<'w, 's, (), Apart>,
    pub(super) handles: Query<'w, 's, (Entity, &'static Mesh3d)>,
    children: Query<'w, 's, &'static Children>,
    scenes: Query<
        'w,
        's,
        (
            Entity,
            &'static WorldAssetRoot,
            Option<&'static WorldInstance>,
        ),
    >,
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    scene_assets: Option<Res<'w, Assets<WorldAsset>>>,
}

impl Meshes<'_, '_> {
    /// The entity, and all beneath it.
    pub(super) fn family(&self, root: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(root).chain(self.children.iter_descendants(root))
    }

    pub(super) fn users(&self, meshes: &HashSet<AssetId<Mesh>>) -> impl Iterator<Item = Entity> {
        let users = (self.handles.iter()).filter(|(_, mesh)| meshes.contains(&mesh.id()));
        users.map(|(entity, _)| entity)
    }

    /// The solid that this entity is a part of.
    pub(super) fn owner(&self, entity: Entity, places: &Places) -> Option<(Entity, &Solid)> {
        let mut lineage = places.lineage(entity);
        let nearest = lineage.find(|&it| self.solids.contains(it) || self.apart.contains(it))?;
        self.solids.get(nearest).ok()
    }

    /// What this one entity adds to its owner's solid, in its own frame.
    pub(super) fn own_geometry(
        &self,
        entity: Entity,
        owner: Entity,
        solid: &Solid,
    ) -> Result<Option<Geometry>, Unready> {
        match (solid.cuboid, self.handles.get(entity)) {
            (Some(size), _) if entity == owner => Ok(Some(Geometry::cuboid(size, Vec3::ZERO)?)),
            (None, Ok((_, handle))) => match self.assets.as_ref().and_then(|it| it.get(handle)) {
                Some(mesh) => Ok(Some(Geometry::of(Form::Mesh, triangles(mesh)?))),
                None => Err(self.absence("mesh", &handle.0)),
            },
            _ => Ok(None),
        }
    }

    /// All of a thing's solid, in the frame of its pose.
    pub fn body(
        &self,
        owner: Entity,
        solid: &Solid,
        placement: Placement,
        places: &Places,
    ) -> Result<Geometry, String> {
        let (mut whole, inward) = (Geometry::default(), affine(placement.pose.inverse()));
        for entity in self.family(owner) {
            // A part that is refused has been reported on its own entity.
            if self.owner(entity, places).is_some_and(|it| it.0 == owner)
                && let Ok(Some(part)) = self.own_geometry(entity, owner, solid)
            {
                whole.add(part.transformed(inward * places.global(entity)));
            }
        }
        match self.own_geometry(owner, owner, solid) {
            Err(Unready::Refused(cause)) => Err(cause),
            _ => Ok(whole),
        }
    }

    /// The scenes that have yet to appear.
    pub(super) fn unspawned_scenes(&self) -> impl Iterator<Item = (Entity, Unready)> {
        (self.scenes.iter()).filter_map(|(entity, ..)| Some((entity, self.unspawned(entity)?)))
    }

    /// Why this entity's scene or mesh is not there, if it has one that is not.
    #[cfg(feature = "avian")]
    pub fn unready(&self, entity: Entity) -> Option<Unready> {
        self.unspawned(entity).or_else(|| {
            let Mesh3d(mesh) = self.handles.get(entity).ok()?.1;
            (!self.assets.as_ref()?.contains(mesh)).then(|| self.absence("mesh", mesh))
        })
    }

    fn unspawned(&self, entity: Entity) -> Option<Unready> {
        let (_, root, instance) = self.scenes.get(entity).ok()?;
        let (spawner, assets) = (self.spawner.as_ref()?, self.scene_assets.as_ref()?);
        if instance.is_some_and(|instance| spawner.instance_is_ready(**instance)) {
            None
        } else if assets.contains(&root.0) {
            Some(Unready::Loading)
        } else {
            Some(self.absence("scene", &root.0))
        }
    }

    fn absence<A: Asset>(&self, kind: &str, handle: &Handle<A>) -> Unready {
        let state = self.server.as_ref().map(|server| server.load_state(handle));
        match state {
            Some(LoadState::Loading) => Unready::Loading,
            Some(LoadState::Failed(error)) => format!("its {kind} did not load: {error}").into(),
            _ => format!("its {kind} is not among the assets").into(),
        }
    }
}

fn triangles(mesh: &Mesh) -> Result<Vec<[Vec3; 3]>, String> {
    let refusal = |cause: &str| format!("its mesh cannot be a solid: {cause}");
    let gone =
        |_| refusal("it is kept only by the renderer; give it `RenderAssetUsages::MAIN_WORLD`");
    let positions = mesh
        .try_attribute_option(Mesh::ATTRIBUTE_POSITION)
        .map_err(gone)?;
    let positions = positions.and_then(|positions| positions.as_float3());
    let positions = positions.ok_or_else(|| refusal("it has no positions of three floats"))?;
    let corners: Option<Vec<_>> = match mesh.try_indices_option().map_err(gone)? {
        Some(indices) => indices
            .iter()
            .map(|it| positions.get(it).copied())
            .collect(),
        None => Some(positions.to_vec()),
    };
    let corners = corners.ok_or_else(|| refusal("an index is past its last vertex"))?;
    let triangles: Vec<[[f32; 3]; 3]> = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
        // Every other triangle of a strip is wound the other way.
        PrimitiveTopology::TriangleStrip => (corners.array_windows().enumerate())
            .map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [b, a, c] })
            .collect(),
        _ => return Err(refusal("it is made of points or lines")),
    };
    Ok(triangles.into_iter().map(|it| it.map(Vec3::from)).collect())
}
