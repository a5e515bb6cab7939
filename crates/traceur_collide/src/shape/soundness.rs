//! Whether a shape that came from bytes can be queried.

use super::Shape;
use super::packet::Packet;
use crate::lanes::LANES;

impl Shape {
    /// Whether all of its parts agree. One that was deserialised from untrusted bytes must not be
    /// used unless they do.
    pub fn is_sound(&self) -> bool {
        let (interior, is_surface) = (&self.interior, |at: u32| {
            (at as usize) < self.surfaces.len()
        });
        self.packets.len() == self.labels.len().div_ceil(LANES)
            && self.spare_lanes_are_vacant()
            && self.tree.is_sound(self.packets.len())
            && self.labels.iter().all(|label| is_surface(label.surface))
            && interior.tree.is_sound(interior.volumes.len())
            && interior.volumes.iter().all(|volume| {
                let planes = volume.planes.start as usize..volume.planes.end as usize;
                interior.planes.get(planes).is_some() && is_surface(volume.surface)
            })
    }

    /// Nothing is known of a lane past the last triangle, so no query may meet one.
    fn spare_lanes_are_vacant(&self) -> bool {
        let mut spare = self.triangles()..self.packets.len() * LANES;
        spare.all(|at| self.packets[at / LANES].get(at % LANES) == Packet::vacant().get(0))
    }
}
