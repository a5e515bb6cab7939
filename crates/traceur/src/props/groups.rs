//! Sorts the props that are awake into groups that cannot touch each other within a tick.

use traceur_collide::{Filter, Layers};

use super::body;
use crate::World;

/// The props that are awake and all that they may touch. Groups and their members are in order.
pub fn awake(world: &World) -> Vec<Vec<usize>> {
    let (bodies, dt) = (&world.props.0, world.dt());
    let is_awake = |&index: &usize| !bodies[index].is_asleep() && bodies[index].is_loose(world);
    let mut unseen: Vec<_> = (0..bodies.len()).filter(is_awake).collect();
    if unseen.is_empty() {
        return Vec::new();
    }
    let mut leaders = Leaders(vec![None; bodies.len()]);
    for &index in &unseen {
        leaders.0[index] = Some(index);
    }
    while let Some(index) = unseen.pop() {
        let reach = bodies[index].reach(world);
        // Of two that fly at each other, the faster is sure to find the slower.
        let around = reach.grown(bodies[index].velocity.length() * dt);
        (world.scene).near(around, Filter::only(Layers::PROP), |solid, _| {
            let path =
                |other: usize| (world.scene.covered(solid)).swept(bodies[other].velocity * dt);
            let other = body::find(world, solid).filter(|&other| path(other).overlaps(reach));
            if let Some(other) = other {
                unseen.extend(leaders.0[other].is_none().then_some(other));
                leaders.join(index, other);
            }
        });
    }
    let mut groups = vec![Vec::new(); bodies.len()];
    for index in 0..bodies.len() {
        if leaders.0[index].is_some() {
            groups[leaders.first(index)].push(index);
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// Each prop that has been found points toward the first of its group.
struct Leaders(Vec<Option<usize>>);

impl Leaders {
    fn first(&mut self, mut index: usize) -> usize {
        while let Some(leader) = self.0[index].filter(|&leader| leader < index) {
            // Skipping a link on the way keeps a long row of props from making a long chain.
            self.0[index] = self.0[leader];
            index = leader;
        }
        index
    }

    fn join(&mut self, one: usize, other: usize) {
        let [one, other] = [one, other].map(|index| self.first(index));
        for leader in [one, other] {
            self.0[leader] = Some(one.min(other));
        }
    }
}
