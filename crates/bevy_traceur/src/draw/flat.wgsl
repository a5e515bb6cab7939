// Flat poster colour. Everything is mixed in sRGB, where equal steps look equal.
#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

struct Flat {
    paper: vec4<f32>,
    ink: vec4<f32>,
    accents: array<vec4<f32>, 4>,
}
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> flat_colours: Flat;

// How much darker a face is for facing along, and against, each axis: no two sides of a box match.
const SHADE_ALONG = vec3(0.08, 0.0, 0.16);
const SHADE_AGAINST = vec3(0.24, 0.36, 0.30);
// Faces along X are warm and faces along Z cool, which tells walls apart even in one colour.
const WARMTH = vec3(0.035, 0.0, -0.06);
// Black cannot darken, so its lit faces are lifted by this much instead.
const BLACK_LIFT = 0.3;

const EDGE_PIXELS = 0.9;
// Edges fade to half at this many metres, before far ones can crowd into a blot.
const EDGE_REACH = 45.0;
// Half of the haze is reached at this many metres.
const HAZE_REACH = 140.0;
const MOST_HAZE = 0.25;

// Faint bars, in metres, that stream past on large faces. On floors they run on a diagonal.
const BAR = vec2(5.0, 1.25);
const BAR_TONE = 0.04;
const DIAGONAL = vec2(0.866, 0.5);

// Bare walls get a coloured bar in some cells of a tilted grid, in metres.
const ACCENT_CELL = vec2(7.0, 3.6);
// Walls paler than this are bare: the palette's white and cream.
const BARE = vec3(0.85, 0.8, 0.65);
const ACCENT_SHARE = 0.4;

const RUNG_SPACING = 0.35;
const RUNG_SHARE = 0.3;

// From 0 to 1, and the same for the same whole numbers.
fn scatter(cell: vec2<f32>) -> f32 {
    let mixed = fract(cell * vec2(0.3183, 0.3679) + 0.11) * 17.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

fn tilted(place: vec2<f32>) -> vec2<f32> {
    return vec2(dot(place, DIAGONAL), dot(place.yx, DIAGONAL * vec2(1.0, -1.0)));
}

// The colour of the accent at a place on a wall, and how much of the pixel it covers.
fn accent(wall: vec2<f32>) -> vec4<f32> {
    let place = tilted(wall) / ACCENT_CELL;
    let cell = floor(place);
    let chance = scatter(cell) / ACCENT_SHARE;
    let length = fract(chance * 7.0);
    // The longer, the thinner: from a square to a line.
    let half = vec2(0.09 + 0.4 * length, 0.2 - 0.18 * sqrt(length));
    let inside = saturate((half - abs(place - cell - 0.5)) / fwidth(place) + 0.5);
    let colour = flat_colours.accents[u32(chance * 23.0) % 4u].rgb;
    return vec4(colour, inside.x * inside.y * f32(chance < 1.0));
}

// From -1 to 1.
fn bars(flat_place: vec2<f32>) -> f32 {
    let place = flat_place / BAR;
    let row = floor(place.y);
    let tone = scatter(vec2(floor(place.x + row * 0.382), row)) * 2.0 - 1.0;
    // They fade before they are thin enough to shimmer.
    let blur = fwidth(place);
    return tone * tone * tone * saturate(1.2 - 4.0 * max(blur.x, blur.y));
}

// From 0 inside a triangle to 1 on one of its inked edges, where a coordinate is zero.
fn edge(coordinates: vec3<f32>) -> f32 {
    let pixels = coordinates / max(fwidth(coordinates), vec3(1e-6));
    return saturate(EDGE_PIXELS + 0.5 - min(pixels.x, min(pixels.y, pixels.z)));
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let normal = normalize(select(-in.world_normal, in.world_normal, front));
    let position = in.world_position.xyz;
    let range = distance(position, view.world_position);
    let inked = edge(vec3(in.uv, in.color.a)) * EDGE_REACH / (EDGE_REACH + range);

    let shade = dot(normal * normal, select(SHADE_AGAINST, SHADE_ALONG, normal > vec3(0.0)));
    var base = in.color.rgb;
#ifndef BODY
    // The odd weights keep the choice of plane steady on faces at exactly 45 degrees, and the odd
    // offset keeps the bars' borders off the round coordinates that faces lie on.
    let facing = abs(normal) * vec3(1.0, 1.13, 1.07);
    let at = position + 0.013;
    let is_wall = facing.y < max(facing.x, facing.z);
    let wall = select(at.xy, at.zy, facing.x > facing.z);
    base += BAR_TONE * bars(select(tilted(at.xz), wall, is_wall));
    let painted = accent(wall);
    let bare = is_wall && all(in.color.rgb > BARE);
    base = mix(base, painted.rgb, painted.a * f32(bare));
#endif
    let black = saturate(1.0 - 2.5 * max(in.color.r, max(in.color.g, in.color.b)));
    let tone = 1.0 - shade + WARMTH * (normal.x * normal.x - 0.6 * normal.z * normal.z);
    var colour = base * tone + black * BLACK_LIFT * (SHADE_AGAINST.y - shade);
    let line = mix(flat_colours.ink.rgb, flat_colours.paper.rgb, black * 0.55);
    colour = mix(colour, line, inked * 0.8);

    var alpha = 1.0;
#ifdef WATER
    alpha = max(0.55, inked);
#endif
#ifdef LADDER
    let rung = fract(position.y / RUNG_SPACING) < RUNG_SHARE && abs(normal.y) < 0.9;
    alpha = max(f32(rung), inked);
#endif
#ifdef SHADOW
    colour = flat_colours.ink.rgb;
    alpha = 0.45;
#endif

    let haze = MOST_HAZE * range * range / (range * range + HAZE_REACH * HAZE_REACH);
    colour = saturate(mix(colour, flat_colours.paper.rgb, haze));
    // A cubic fit to the sRGB curve, which spares a software renderer three powers.
    return vec4(colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125), alpha);
}
