//! The level's text, as interface nodes that follow points in the world.

use bevy::{math::FloatOrd, prelude::*};
use traceur::{
    collide::{Filter, Layers},
    level::Label,
};

use super::{INK, PAPER, Prompt, shown};
use crate::{PlayerCamera, Simulation};

const FONT_PIXELS: f32 = 30.0;
/// The height of picture, in pixels, for which the font is sized.
const FULL_SIZE_HEIGHT: f32 = 720.0;
/// Text has its full size within this many metres, and shrinks with the square root beyond.
const FULL_SIZE_RANGE: f32 = 7.0;
/// Further off than this, in metres, text would only be clutter.
const READING_RANGE: f32 = 35.0;

#[derive(Component)]
pub(super) struct Anchor(Vec3);

pub(super) fn label(label: &Label) -> impl Bundle {
    (
        Anchor(label.position),
        Prompt(label.text.clone()),
        TextFont::from_font_size(FONT_PIXELS),
        TextLayout::new(Justify::Center, LineBreak::NoWrap),
        TextColor(PAPER),
        BackgroundColor(INK),
        Node {
            position_type: PositionType::Absolute,
            padding: UiRect::axes(px(12), px(6)),
            ..default()
        },
        GlobalZIndex(-2),
        Visibility::Hidden,
    )
}

pub(super) fn place(
    (simulation, interface): (Res<Simulation>, Res<UiScale>),
    camera: Single<(&Camera, &Projection, &Transform), With<PlayerCamera>>,
    mut labels: Query<(&Anchor, &ComputedNode, &mut UiTransform, &mut Visibility)>,
) {
    let (camera, projection, eye) = *camera;
    let viewport = camera.logical_viewport_size().unwrap_or_default() / interface.0;
    // The camera's own matrices are a frame old until after the interface is laid out.
    let clip_from_world = projection.get_clip_from_view() * eye.to_matrix().inverse();
    let mut nearest_first = Vec::new();
    for mut label in &mut labels {
        if label.0.0.distance(eye.translation) < READING_RANGE {
            nearest_first.push(label);
        } else {
            label.3.set_if_neq(Visibility::Hidden);
        }
    }
    nearest_first.sort_by_key(|(anchor, ..)| FloatOrd(anchor.0.distance(eye.translation)));
    let mut taken: Vec<Rect> = Vec::new();
    for (&Anchor(position), node, mut placing, mut visibility) in nearest_first {
        let sight = position - eye.translation;
        let clip = clip_from_world * position.extend(1.0);
        let centre = (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * viewport;
        let size = node.size() * node.inverse_scale_factor();
        let scale =
            (FULL_SIZE_RANGE / sight.length()).sqrt().min(1.0) * viewport.y / FULL_SIZE_HEIGHT;
        let area = Rect::from_center_size(centre, size * scale);
        let seen = clip.w > 1.0
            && taken.iter().all(|nearer| nearer.intersect(area).is_empty())
            && simulation
                .scene()
                .ray(eye.translation, sight, Filter::only(Layers::SOLID))
                .is_none();
        visibility.set_if_neq(shown(seen));
        if seen {
            taken.push(area);
            placing.translation = Val2::px(centre.x - size.x / 2.0, centre.y - size.y / 2.0);
            placing.scale = Vec2::splat(scale);
        }
    }
}
