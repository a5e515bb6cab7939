//! The questions that a scene answers.

use glam::Vec3;

use super::{Filter, Scene, Solid};
use crate::{Aabb, Capsule, Contact, Hit, SolidId, SolidKey, TOUCHING};

impl Scene {
    /// Moves the capsule by `motion` until it touches a solid that it would otherwise sink into by
    /// more than [`TOLERANCE`](crate::TOLERANCE).
    ///
    /// A solid that the capsule already overlaps stops it only if the motion would deepen the overlap.
    #[inline(always)]
    pub fn sweep(&self, capsule: Capsule, motion: Vec3, filter: Filter) -> Option<Hit> {
        self.sweep_among(capsule, motion, filter, |_, _| true)
    }

    /// As [`Self::sweep`], against only the solids that `blocks` accepts.
    #[inline(always)]
    pub fn sweep_among(
        &self,
        capsule: Capsule,
        motion: Vec3,
        filter: Filter,
        blocks: impl Fn(SolidKey, &Solid) -> bool,
    ) -> Option<Hit> {
        let mut first = None;
        self.visit(capsule.bounds(), motion, filter, |key, entry| {
            if blocks(key, &entry.solid) {
                (entry.solid).sweep(&capsule, &motion, SolidId::Scene(key), &mut first);
            }
        });
        first
    }

    /// The first surface, from either side, between `origin` and `origin + motion`.
    pub fn ray(&self, origin: Vec3, motion: Vec3, filter: Filter) -> Option<Hit> {
        let mut first = None;
        self.visit(
            Aabb::around([origin]).grown(TOUCHING),
            motion,
            filter,
            |key, entry| {
                first = Hit::earlier(first, entry.solid.ray(origin, motion, SolidId::Scene(key)));
            },
        );
        first
    }

    /// Reports each overlap deeper than [`TOLERANCE`](crate::TOLERANCE): one for each triangle, or
    /// the way out of a solid that holds the capsule's centre.
    pub fn contacts(&self, capsule: Capsule, filter: Filter, mut report: impl FnMut(Contact)) {
        self.visit(capsule.bounds(), Vec3::ZERO, filter, |key, entry| {
            entry
                .solid
                .contacts(capsule, SolidId::Scene(key), &mut report);
        });
    }

    /// The deepest of the capsule's [contacts](Self::contacts).
    pub fn deepest(&self, capsule: Capsule, filter: Filter) -> Option<Contact> {
        let mut deepest = None;
        self.contacts(capsule, filter, |contact| {
            contact.keep_deepest(&mut deepest)
        });
        deepest
    }

    /// Whether the capsule has any [contacts](Self::contacts).
    pub fn overlaps(&self, capsule: Capsule, filter: Filter) -> bool {
        self.deepest(capsule, filter).is_some()
    }

    /// Reports each solid that the capsule overlaps, or would pass into as it moved by `motion`.
    #[inline]
    pub fn passes(
        &self,
        capsule: Capsule,
        motion: Vec3,
        filter: Filter,
        mut report: impl FnMut(SolidKey),
    ) {
        self.visit(capsule.bounds(), motion, filter, |key, entry| {
            let (id, mut overlaps, mut hit) = (SolidId::Scene(key), false, None);
            entry.solid.contacts(capsule, id, &mut |_| overlaps = true);
            if !overlaps && motion != Vec3::ZERO {
                entry.solid.sweep(&capsule, &motion, id, &mut hit);
            }
            if overlaps || hit.is_some() {
                report(key);
            }
        });
    }

    /// Whether `point` is inside a solid. Shells have no inside.
    pub fn contains(&self, point: Vec3, filter: Filter) -> bool {
        let mut inside = false;
        self.visit(Aabb::around([point]), Vec3::ZERO, filter, |key, entry| {
            inside = inside || entry.solid.contains(point, SolidId::Scene(key));
        });
        inside
    }

    /// Reports each solid whose box has met `bounds` at some time this tick.
    pub fn near(&self, bounds: Aabb, filter: Filter, mut report: impl FnMut(SolidKey, &Solid)) {
        self.visit(bounds, Vec3::ZERO, filter, |key, entry| {
            report(key, &entry.solid)
        });
    }

    /// Reports each solid that has moved into or through the capsule this tick, with how far along
    /// the contact's normal the capsule must go to stay ahead of it.
    pub fn shoves(&self, capsule: Capsule, filter: Filter, mut report: impl FnMut(Contact)) {
        self.visit(capsule.bounds(), Vec3::ZERO, filter, |key, entry| {
            let Some(motion) = self.motion(key) else {
                return;
            };
            // As the solid sees it, the capsule has come from where the motion would have carried it.
            let carried = motion.apply_to_capsule(capsule);
            let (approach, mut first) = (capsule.centre() - carried.centre(), None);
            entry.solid.sweep(
                &capsule.moved(-approach),
                &approach,
                SolidId::Scene(key),
                &mut first,
            );
            if let Some(Hit {
                fraction,
                point,
                normal,
                depth,
                solid,
                surface,
                ..
            }) = first
            {
                let depth = depth - approach.dot(normal) * (1.0 - fraction);
                report(Contact {
                    point,
                    normal,
                    depth,
                    solid,
                    surface,
                });
            }
        });
    }

    /// Whether a solid near the capsule has moved or appeared this tick, or any has gone.
    #[inline]
    pub fn disturbs(&self, capsule: Capsule, filter: Filter) -> bool {
        let mut disturbs = self.vacated.meets(filter.layers);
        if self.restless.1.meets(filter.layers) {
            self.visit(capsule.bounds(), Vec3::ZERO, filter, |_, entry| {
                disturbs |= entry.was_at.is_some()
            });
        }
        disturbs
    }
}
