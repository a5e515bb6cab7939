//! One rigid thing in a scene.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Layers;
use crate::{Aabb, Capsule, Contact, Hit, Pose, Shape, ShapeBuilder, SolidId, TOLERANCE};

/// A shape or a capsule, with a place and layers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solid {
    pub(super) form: Form,
    pub(super) layers: Layers,
    /// `None` where the form is already in world space, which spares each query two transforms.
    pub(super) pose: Option<Pose>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Form {
    Shape(#[serde(skip, default = "no_shape")] Arc<Shape>),
    Capsule(Capsule),
}

fn no_shape() -> Arc<Shape> {
    static EMPTY: LazyLock<Arc<Shape>> = LazyLock::new(|| ShapeBuilder::default().build().into());
    EMPTY.clone()
}

impl Solid {
    /// A shape at the origin, on [`Layers::SOLID`].
    pub fn new(shape: Arc<Shape>) -> Self {
        Self {
            form: Form::Shape(shape),
            layers: Layers::SOLID,
            pose: None,
        }
    }

    /// An exact capsule, on [`Layers::CHARACTER`].
    pub fn capsule(capsule: Capsule) -> Self {
        Self {
            form: Form::Capsule(capsule),
            layers: Layers::CHARACTER,
            pose: None,
        }
    }

    /// This solid on other layers.
    pub fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// This solid placed at `pose`.
    pub fn at(self, pose: Pose) -> Self {
        Self {
            pose: Some(pose),
            ..self
        }
    }

    /// The layers that it is on.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// Where it is.
    pub fn pose(&self) -> Pose {
        self.pose.unwrap_or_default()
    }

    /// Its shape, unless it is a capsule.
    pub fn as_shape(&self) -> Option<&Arc<Shape>> {
        match &self.form {
            Form::Shape(shape) => Some(shape),
            Form::Capsule(_) => None,
        }
    }

    /// Its capsule in the world, if it is one.
    pub fn as_capsule(&self) -> Option<Capsule> {
        match self.form {
            Form::Shape(_) => None,
            Form::Capsule(capsule) => Some(self.pose().apply_to_capsule(capsule)),
        }
    }

    /// A box that holds it.
    pub fn bounds(&self) -> Aabb {
        let local = match &self.form {
            Form::Shape(shape) => shape.bounds(),
            Form::Capsule(capsule) => capsule.bounds(),
        };
        self.pose
            .as_ref()
            .map_or(local, |pose| pose.apply_to_bounds(local))
    }

    /// Replaces `first` with any earlier hit.
    #[inline(always)]
    pub(super) fn sweep(
        &self,
        capsule: &Capsule,
        motion: &Vec3,
        id: SolidId,
        first: &mut Option<Hit>,
    ) {
        match (&self.form, &self.pose) {
            (Form::Shape(shape), None) => shape.sweep(capsule, motion, id, first),
            _ => *first = Hit::earlier(*first, self.sweep_in_place(*capsule, *motion, id)),
        }
    }

    #[inline(never)]
    fn sweep_in_place(&self, capsule: Capsule, motion: Vec3, id: SolidId) -> Option<Hit> {
        self.cast(capsule, motion, |capsule, motion| {
            let mut hit = None;
            match &self.form {
                Form::Shape(shape) => shape.sweep(&capsule, &motion, id, &mut hit),
                Form::Capsule(other) => hit = capsule.sweep(motion, *other, id),
            }
            hit
        })
    }

    /// Its first surface between `origin` and `origin + motion`. The hit names it `id`.
    #[inline]
    pub fn ray(&self, origin: Vec3, motion: Vec3, id: SolidId) -> Option<Hit> {
        self.cast(
            Capsule::sphere(origin, 0.0),
            motion,
            |point, motion| match &self.form {
                Form::Shape(shape) => shape.ray(point.a, motion, id),
                Form::Capsule(other) => point.sweep(motion, *other, id),
            },
        )
    }

    pub(super) fn contacts(&self, capsule: Capsule, id: SolidId, report: &mut dyn FnMut(Contact)) {
        let mut report = |contact: Contact| match &self.pose {
            Some(pose) => report(Contact {
                point: pose.apply(contact.point),
                normal: pose.rotation * contact.normal,
                ..contact
            }),
            None => report(contact),
        };
        let capsule = self.localise(capsule);
        match &self.form {
            Form::Shape(shape) => shape.contacts(capsule, id, &mut report),
            Form::Capsule(other) => {
                let contact = capsule.nearest(*other, id);
                if contact.depth > TOLERANCE {
                    report(contact);
                }
            }
        }
    }

    pub(super) fn contains(&self, point: Vec3, id: SolidId) -> bool {
        let point = self.localise(Capsule::sphere(point, 0.0));
        match &self.form {
            Form::Shape(shape) => shape.contains(point.a),
            Form::Capsule(other) => point.nearest(*other, id).depth >= 0.0,
        }
    }

    fn localise(&self, capsule: Capsule) -> Capsule {
        self.pose
            .as_ref()
            .map_or(capsule, |pose| pose.inverse().apply_to_capsule(capsule))
    }

    /// Runs `cast` in the solid's own space.
    #[inline]
    fn cast(
        &self,
        capsule: Capsule,
        motion: Vec3,
        cast: impl Fn(Capsule, Vec3) -> Option<Hit>,
    ) -> Option<Hit> {
        let Some(pose) = &self.pose else {
            return cast(capsule, motion);
        };
        let hit = cast(self.localise(capsule), pose.rotation.transpose() * motion)?;
        Some(Hit {
            point: pose.apply(hit.point),
            normal: pose.rotation * hit.normal,
            face: pose.rotation * hit.face,
            ..hit
        })
    }
}
