//! The speed graph.

use bevy_egui::egui::{Align2, FontId, Sense, Stroke, Ui, pos2, vec2};

use super::history::History;

const HEIGHT_PIXELS: f32 = 80.0;
/// The space between rules, and the least full scale, in m/s.
const RULE: f32 = 10.0;

pub(super) fn speed_graph(ui: &mut Ui, history: &History) {
    let size = vec2(ui.available_width(), HEIGHT_PIXELS);
    let (response, painter) = ui.allocate_painter(size, Sense::hover());
    let (area, look) = (response.rect, ui.visuals());
    let speeds = || history.moments.iter().map(|moment| moment.speed);
    let peak = speeds().fold(0.0, f32::max);
    let rules = (peak / RULE).floor() + 1.0;
    let height = |speed: f32| area.bottom() - area.height() * speed / (rules * RULE);

    painter.rect_filled(area, 0.0, look.extreme_bg_color);
    for rule in 1..(rules as usize).min(HEIGHT_PIXELS as usize) {
        let stroke = look.widgets.noninteractive.bg_stroke;
        painter.hline(area.x_range(), height(rule as f32 * RULE), stroke);
    }
    let step = area.width() / history.capacity.max(1) as f32;
    let points = speeds().rev().enumerate();
    let points = points.map(|(age, speed)| pos2(area.right() - age as f32 * step, height(speed)));
    painter.line(points.collect(), Stroke::new(1.5_f32, look.error_fg_color));
    let now = speeds().next_back().unwrap_or_default();
    let caption = format!("{now:.1} m/s, peak {peak:.1}");
    let corner = area.left_top() + vec2(4.0, 2.0);
    painter.text(
        corner,
        Align2::LEFT_TOP,
        caption,
        FontId::default(),
        look.text_color(),
    );
}
