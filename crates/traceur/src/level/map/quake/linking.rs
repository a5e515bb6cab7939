//! Which doors open as one: those that touch, and those of one `team`.

use std::collections::BTreeMap;
use std::sync::Arc;

use traceur_collide::{Filter, Scene, ShapeBuilder, Solid, Surface};

use super::Game;
use super::doors::Leaf;

/// The later games use this flag for a door that does not turn back, and link only by `team`.
const DO_NOT_LINK: i64 = 4;

/// Doors this near each other are touching.
const TOUCH_METRES: f32 = 0.001;

pub fn groups(leaves: Vec<Leaf<'_>>, game: Game) -> Vec<Vec<Leaf<'_>>> {
    let links = |leaf: &Leaf| game == Game::Quake1 && !leaf.entity.has_flag(DO_NOT_LINK);
    // A door leaves the scene and its team as it joins a group, so each is found only once.
    let (mut scene, mut numbers) = (Scene::default(), BTreeMap::new());
    let mut teams = BTreeMap::<_, Vec<_>>::new();
    for (number, leaf) in leaves.iter().enumerate() {
        if links(leaf) {
            let mut shape = ShapeBuilder::default();
            shape.convex(&leaf.bounds.triangles(), Surface::default());
            numbers.insert(scene.insert(Solid::new(Arc::new(shape.build()))), number);
        }
        teams
            .entry(leaf.entity.text("team"))
            .or_default()
            .push(number);
    }
    teams.remove("");
    scene.settle();

    let mut leaves = Vec::from_iter(leaves.into_iter().map(Some));
    let mut groups = Vec::new();
    for last in (0..leaves.len()).rev() {
        let (mut group, mut visited) = (Vec::from_iter(leaves[last].take()), 0);
        while let Some(leaf) = group.get(visited) {
            let mut linked = teams.remove(leaf.entity.text("team")).unwrap_or_default();
            let mut touched = Vec::new();
            if links(leaf) {
                let reach = leaf.bounds.grown(TOUCH_METRES);
                scene.near(reach, Filter::default(), |key, solid| {
                    touched.extend(solid.bounds().overlaps(reach).then_some(key));
                });
            }
            for key in touched {
                scene.remove(key);
                linked.push(numbers[&key]);
            }
            linked.sort_unstable();
            group.extend(
                linked
                    .into_iter()
                    .filter_map(|number| leaves[number].take()),
            );
            visited += 1;
        }
        groups.extend(Some(group).filter(|group| !group.is_empty()));
    }
    groups
}
