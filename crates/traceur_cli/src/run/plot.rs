//! A run as a picture: the level from above with the path, then height and speed over time.

use glam::{DVec2, Vec3, Vec3Swizzles, dvec2};
use traceur::level::{Level, Role};

use super::Sample;
use crate::chart::{self, COLOURS, Panel};

const MAP_HEIGHT: f64 = 560.0;
const GRAPH_HEIGHT: f64 = 140.0;

/// How much of a large level is shown round the path.
const SURROUNDINGS_M: f64 = 40.0;

/// The level is cut off this far above the path, so that roofs do not hide it.
const HEADROOM_M: f32 = 2.0;

/// Floors are drawn in this many greys, from dark at the lowest to light at the highest.
const SHADES: usize = 12;

/// Only the largest triangles of a dense level are drawn, to keep the file to a few megabytes.
const TRIANGLE_LIMIT: usize = 60_000;

/// A face whose normal rises less than this is a wall, and is drawn as a line.
const WALL_RISE: f32 = 0.1;

pub fn plot(level: &Level, samples: &[Sample], dt: f32) -> String {
    let graph = |title, value: fn(&Sample) -> f32, colour| {
        let points = samples.iter().enumerate();
        let points =
            points.map(|(tick, sample)| dvec2(tick as f64 * f64::from(dt), value(sample).into()));
        let points: Vec<_> = points.collect();
        let mut panel = Panel::round(title, "time (s)", points.iter().copied(), GRAPH_HEIGHT);
        panel.line(&points, colour);
        panel
    };
    chart::page(&[
        map(level, samples),
        graph(
            "Height of the feet (m)",
            |sample| sample.position.y,
            COLOURS[1],
        ),
        graph("Horizontal speed (m/s)", |sample| sample.speed, COLOURS[0]),
    ])
}

fn map(level: &Level, samples: &[Sample]) -> Panel {
    let points: Vec<_> = samples.iter().map(|sample| sample.position).collect();
    let path: Vec<_> = points.iter().copied().map(plan).collect();
    let mut panel = floors(level, &points);
    panel.line(&path, COLOURS[0]);
    for (point, name) in [(path.first(), "start"), (path.last(), "end")] {
        panel.mark(point.copied().unwrap_or_default(), COLOURS[1], name);
    }
    panel
}

/// The level from above, round these points.
pub fn floors(level: &Level, points: &[Vec3]) -> Panel {
    let window = window(level, chart::extent(points.iter().copied().map(plan)));
    let title = format!("{} from above: z (m)", level.name);
    let mut panel = Panel::new(&title, "x (m)", window, MAP_HEIGHT);
    let [low, high] = heights(points.iter().copied());
    let shown = |role| shown(level, role, window, high + HEADROOM_M);
    let outline = |triangle: &[Vec3; 3]| triangle.map(plan);

    let solids = shown(Role::Solid);
    let floors: Vec<_> = solids
        .iter()
        .filter(|triangle| rise(triangle) > WALL_RISE)
        .collect();
    let [lowest, highest] = heights(floors.iter().map(|triangle| centre(triangle)));
    let shade = |triangle| {
        ((centre(triangle).y - lowest) / (highest - lowest + 1.0) * SHADES as f32) as usize
    };
    for band in 0..=SHADES {
        let grey = 175 + band * 70 / SHADES;
        let members = floors
            .iter()
            .copied()
            .filter(|&triangle| shade(triangle) == band);
        panel.shapes(
            members.map(outline),
            &format!(r#"fill="rgb({grey},{grey},{grey})""#),
        );
    }
    let water = shown(Role::Water)
        .into_iter()
        .filter(|triangle| rise(triangle) > WALL_RISE);
    panel.shapes(
        water.map(|triangle| outline(&triangle)),
        r##"fill="#56b4e9" fill-opacity="0.5""##,
    );
    let is_wall = |triangle: &&[Vec3; 3]| {
        rise(triangle).abs() <= WALL_RISE && heights(**triangle)[1] >= low - HEADROOM_M
    };
    panel.shapes(
        solids.iter().filter(is_wall).map(outline),
        r##"fill="none" stroke="#333" stroke-width="0.7""##,
    );

    panel
}

/// The path and the part of the level round it, widened so that both axes have one scale.
fn window(level: &Level, [least, most]: [DVec2; 2]) -> [DVec2; 2] {
    let least = plan(level.bounds.min).clamp(least - SURROUNDINGS_M, least);
    let most = plan(level.bounds.max).clamp(most, most + SURROUNDINGS_M);
    let pixels = dvec2(Panel::WIDTH, MAP_HEIGHT);
    let metres_a_pixel = (((most - least) * 1.1 + 1.0) / pixels).max_element();
    [-0.5, 0.5].map(|side| least.midpoint(most) + pixels * metres_a_pixel * side)
}

fn shown(level: &Level, role: Role, window: [DVec2; 2], ceiling: f32) -> Vec<[Vec3; 3]> {
    let pieces = level.pieces.iter().filter(|piece| piece.role == role);
    let mut triangles: Vec<_> = (pieces.flat_map(|piece| piece.triangles.iter().copied()))
        .filter(|triangle| {
            let [least, most] = chart::extent(triangle.iter().copied().map(plan));
            heights(*triangle)[0] < ceiling
                && (least.cmple(window[1]) & most.cmpge(window[0])).all()
        })
        .collect();
    triangles.sort_by(|a, b| {
        cross(b)
            .length_squared()
            .total_cmp(&cross(a).length_squared())
    });
    triangles.truncate(TRIANGLE_LIMIT);
    triangles
}

pub fn plan(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

fn heights(points: impl IntoIterator<Item = Vec3>) -> [f32; 2] {
    let nothing = [f32::INFINITY, f32::NEG_INFINITY];
    points.into_iter().fold(nothing, |[low, high], point| {
        [low.min(point.y), high.max(point.y)]
    })
}

fn centre(triangle: &[Vec3; 3]) -> Vec3 {
    triangle.iter().sum::<Vec3>() / 3.0
}

fn cross(&[a, b, c]: &[Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn rise(triangle: &[Vec3; 3]) -> f32 {
    cross(triangle).normalize_or_zero().y
}
