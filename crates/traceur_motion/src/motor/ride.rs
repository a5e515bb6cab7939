//! Being carried, pushed and crushed by solids that move.

use glam::Vec3;
use traceur_collide::{Planes, SolidId, push_out};

use super::{Motor, Mover, SKIN};

/// A mover is squirted out of a closing wedge at up to this many times the speed of the push.
const MOST_LEVERAGE: f32 = 3.0;

/// How far the skin may be squeezed all round, in metres: on two sides together, a little more than
/// the one skin that a push may take up.
const SQUEEZE: f32 = 0.6 * SKIN;

impl Motor<'_> {
    /// Moves the mover with its ground and ahead of whatever runs into it. Returns a solid that is
    /// pressing it against another. Every move is swept, so it is never taken through a wall.
    pub(super) fn ride(&self, mover: &mut Mover) -> Option<SolidId> {
        let (start, mut crusher) = (mover.position, None);
        let (mut carrier, mut seat) = (None, None);
        if let Some(ground) = &mut mover.ground
            && let Some(motion) = self.query.motion(ground.solid)
        {
            carrier = Some(ground.solid);
            ground.point = motion.apply(ground.point);
            let carry = motion.apply(start) - start;
            seat = Some(start + carry);
            if !self.give_way(&mut mover.position, carry, ground.solid, ground.normal) {
                crusher = carrier;
            }
        }
        self.query.shoves(self.capsule(start), &mut |shove| {
            let depth = shove.depth - (mover.position - start).dot(shove.normal);
            if depth > 0.0
                && carrier != Some(shove.solid)
                && !self.give_way(
                    &mut mover.position,
                    shove.normal * depth,
                    shove.solid,
                    shove.normal,
                )
            {
                crusher = Some(shove.solid);
            }
        });
        let has_kept_its_seat = seat.is_some_and(|seat| seat.distance(mover.position) < SQUEEZE);
        if crusher.is_none()
            && !has_kept_its_seat
            && let Some(solid) = self.wedge(mover.position)
        {
            mover.position = start;
            return Some(solid);
        }
        crusher
    }

    /// A moving solid that leaves the skin no room. One with a slot in it presses the mover against
    /// another part of itself, which giving way does not notice.
    fn wedge(&self, feet: Vec3) -> Option<SolidId> {
        let (capsule, mut moving) = (self.capsule(feet).grown(-SQUEEZE), None);
        if push_out(capsule, |capsule| self.query.deepest(capsule)).is_none() {
            self.query.contacts(capsule, &mut |contact| {
                moving = moving.or(self.query.motion(contact.solid).map(|_| contact.solid));
            });
        }
        moving
    }

    /// Slides `feet` by about `offset`. Returns whether they kept ahead of the face of `solid` that
    /// has this normal; if they cannot, they stay against what stopped them.
    fn give_way(&self, feet: &mut Vec3, offset: Vec3, solid: SolidId, normal: Vec3) -> bool {
        let (start, mut goal) = (*feet, offset);
        let mut limits = Planes::default();
        limits.push(normal, offset.dot(normal));
        for _ in 1..Planes::CAPACITY {
            let motion = start + goal - *feet;
            let hit = self.query.sweep_past(solid, self.capsule(*feet), motion);
            *feet += motion * hit.map_or(1.0, |hit| hit.fraction);
            let Some(hit) = hit else { break };
            limits.push(hit.normal, hit.normal.dot(*feet - start));
            match limits.nearest(offset) {
                Some(next) if next.length() <= MOST_LEVERAGE * offset.length() => goal = next,
                _ => break,
            }
        }
        (*feet - start - offset).dot(normal) > -SKIN
    }
}
