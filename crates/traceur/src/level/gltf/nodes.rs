//! The nodes of the scene, each with its transform into the level.

use glam::{DAffine3, DMat4, DQuat, DVec4};
use serde_json::Value;
use traceur_motion::file::printable;

use super::json::{Document, Node, Whole, item};
use crate::level::limits::shortened;
use crate::mechanism::Origin;

pub struct Placed<'a> {
    index: Whole,
    pub node: &'a Node,
    pub transform: DAffine3,
    /// Where its parent is in [`Nodes::placed`].
    pub parent: Option<usize>,
    /// False if it, or a node above it, is marked as not to be drawn.
    pub visible: bool,
}

pub struct Nodes<'a> {
    /// Parents come first.
    pub placed: Vec<Placed<'a>>,
    /// For each node of the file, where it is among those.
    places: Vec<Option<usize>>,
}

impl<'a> Nodes<'a> {
    /// Those of the default scene, or with no scenes, all of them.
    pub fn of(document: &'a Document) -> Result<Self, String> {
        let scene = document.default_scene()?;
        let roots = scene.map_or_else(|| parentless(&document.nodes), |scene| scene.nodes.clone());
        let mut pending: Vec<_> = roots.into_iter().rev().map(|root| (root, None)).collect();
        let mut places = vec![None; document.nodes.len()];
        let mut placed: Vec<Placed> = Vec::new();
        while let Some((index, parent)) = pending.pop() {
            let node = item(&document.nodes, index, "node")?;
            if places[index.0].replace(placed.len()).is_some() {
                return Err(format!("node {index} is inside itself, or has two parents"));
            }
            let children = node.children.iter().rev();
            pending.extend(children.map(|&child| (child, Some(placed.len()))));
            let above = parent.map(|at: usize| &placed[at]);
            placed.push(Placed {
                index,
                node,
                transform: above.map_or(DAffine3::IDENTITY, |above| above.transform)
                    * local_transform(node),
                parent,
                visible: above.is_none_or(|above| above.visible)
                    && is_visible(node).unwrap_or(true),
            });
        }
        match places.iter().position(Option::is_none) {
            Some(index) if scene.is_none() => {
                Err(format!("node {index}, or one above it, is inside itself"))
            }
            _ => Ok(Self { placed, places }),
        }
    }

    /// The transform of a skin's joint.
    pub fn joint(&self, node: Whole) -> Result<DAffine3, String> {
        let place = item(&self.places, node, "node")?;
        let place = place.ok_or_else(|| format!("its joint, node {node}, is not in the scene"))?;
        Ok(self.placed[place].transform)
    }
}

impl Placed<'_> {
    /// `cause`, as a fault of this node.
    pub fn blame(&self, cause: String) -> String {
        let name = self.node.name.as_deref().map(shortened).map(printable);
        let name = name.map(|name| format!(" (`{name}`)")).unwrap_or_default();
        format!("node {}{name}: {cause}", self.index)
    }

    pub fn origin(&self) -> Origin {
        let name = self.node.name.as_deref().map(shortened).map(printable);
        Origin::Node(name.unwrap_or_else(|| self.index.to_string()))
    }

    /// Its custom properties; null if it has none.
    pub fn extras(&self) -> Result<Value, String> {
        let extras = self.node.extras.as_ref().map_or("null", |raw| raw.get());
        serde_json::from_str(extras).map_err(|error| format!("its `extras` are malformed: {error}"))
    }
}

/// Scales, turns and then moves. The turn may have been rounded, and so be a little too long or short.
pub fn compose(translation: [f64; 3], turn: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DAffine3 {
    let turn = turn.and_then(|turn| DVec4::from(turn).try_normalize());
    DAffine3::from_scale_rotation_translation(
        scale.unwrap_or([1.0; 3]).into(),
        turn.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation.into(),
    )
}

/// A matrix as glTF stores it, column by column.
pub fn matrix(numbers: &[f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(numbers))
}

fn local_transform(node: &Node) -> DAffine3 {
    let (turn, scale) = (node.rotation.as_deref(), node.scale.as_deref());
    let composed = || compose(node.translation, turn.copied(), scale.copied());
    node.matrix.as_deref().map_or_else(composed, matrix)
}

fn is_visible(node: &Node) -> Option<bool> {
    node.extensions.as_ref()?.visibility.as_ref()?.visible
}

fn parentless(nodes: &[Node]) -> Vec<Whole> {
    let mut is_root = vec![true; nodes.len()];
    for child in nodes.iter().flat_map(|node| &node.children) {
        if let Some(is_root) = is_root.get_mut(child.0) {
            *is_root = false;
        }
    }
    let roots = (0..nodes.len()).filter(|&index| is_root[index]);
    roots.map(Whole).collect()
}
