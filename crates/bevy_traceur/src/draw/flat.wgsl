// Flat poster colour. Everything is mixed in sRGB, where equal steps look equal.
#import bevy_pbr::{
    forward_io::Vertex,
    mesh_functions::{get_tag, get_world_from_local},
    mesh_view_bindings::view,
}

struct Colours {
    paper: vec4<f32>,
    void_colour: vec4<f32>,
    ink: vec4<f32>,
    hues: array<vec4<f32>, 8>,
    marks: array<vec4<f32>, 8>,
    front: vec4<f32>,
    before: u32,
    now: u32,
}

struct Box {
    rotation: vec4<f32>,
    centre: vec3<f32>,
    // A hue in the low byte, and a style above it.
    paint: u32,
    size: vec3<f32>,
    opacity: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> colours: Colours;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var patterns: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var pattern_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<storage, read> boxes: array<Box>;

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // Each falls to zero on one edge of the triangle, if that edge is inked.
    @location(2) edges: vec3<f32>,
    // Where it is on its face, in a frame that moves with it.
    @location(3) place: vec2<f32>,
    @location(4) @interpolate(flat) colour: vec4<f32>,
    // A box's paint, or a bit for each of a thing's hues.
    @location(5) @interpolate(flat) tag: u32,
}

const NO_HUE = 8u;
// The canvas's styles.
const GLOW = 1u;
const DISC = 2u;
const PATTERNED = 3u;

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

// The hues of those bars while the world has no colour: red, black, blue and yellow.
const ACCENTS = vec4(0u, 6u, 1u, 2u);

// Surfaces paler than this take this much of the world's colour, and some of their bars much more.
const PALE = 0.55;
const WASH = 0.24;
const STRONG_BAR = 0.72;
// The band at the front of a change of colour is this share of its radius.
const FRONT_SHARE = 0.14;
// The sides of a pattern's tile in metres, and the width of the bands on a thing of several hues.
const TILE = 0.5;
const SMALL_TILE = 0.16;
const BAND = 1.0;

// A ghost's faces fade within this many metres.
const CLEARING = 5.0;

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

// Which accent is at a place on a wall, and how much of the pixel it covers.
fn accent(wall: vec2<f32>) -> vec2<f32> {
    let place = tilted(wall) / ACCENT_CELL;
    let cell = floor(place);
    let chance = scatter(cell) / ACCENT_SHARE;
    let length = fract(chance * 7.0);
    // The longer, the thinner: from a square to a line.
    let half = vec2(0.09 + 0.4 * length, 0.2 - 0.18 * sqrt(length));
    let inside = saturate((half - abs(place - cell - 0.5)) / fwidth(place) + 0.5);
    return vec2(chance * 23.0, inside.x * inside.y * f32(chance < 1.0));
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
    let blur = max(fwidth(coordinates), vec3(1e-6));
    let pixels = coordinates / blur;
    var inked = saturate(EDGE_PIXELS + 0.5 - min(pixels.x, min(pixels.y, pixels.z)));
#ifndef LEVEL
    // What is only a few pixels across would be all edge, and lose its colour.
    inked *= saturate(1.1 - 5.0 * max(blur.x, max(blur.y, blur.z)));
#endif
    return inked;
}

// The odd weights keep the choice of plane steady on faces at exactly 45 degrees.
fn facing(normal: vec3<f32>) -> vec3<f32> {
    return abs(normal) * vec3(1.0, 1.13, 1.07);
}

fn is_wall(normal: vec3<f32>) -> bool {
    let weights = facing(normal);
    return weights.y < max(weights.x, weights.z);
}

fn on_face(point: vec3<f32>, normal: vec3<f32>) -> vec2<f32> {
    let weights = facing(normal);
    return select(point.xz, select(point.xy, point.zy, weights.x > weights.z), is_wall(normal));
}

// How much of a pixel `blur` tiles wide a hue's pattern covers. It fades before it can shimmer.
fn marked(hue: u32, tiles: vec2<f32>, blur: f32) -> f32 {
    let cover = textureSampleLevel(patterns, pattern_sampler, -tiles, hue, 0.0).a;
    return mix(0.2, cover, saturate(1.5 - 5.0 * blur));
}

fn patterned(hue: u32, cover: f32) -> vec3<f32> {
    return mix(colours.hues[hue].rgb, colours.marks[hue].rgb, 0.5 * cover);
}

// One of a thing's hues: they take turns in diagonal bands.
fn banded(hues: u32, place: vec2<f32>) -> u32 {
    let count = f32(countOneBits(hues));
    let band = u32(fract((place.x - place.y) / (BAND * count)) * count);
    var rest = hues;
    for (var skipped = 0u; skipped < band; skipped++) {
        rest &= rest - 1u;
    }
    return min(firstTrailingBit(rest), 7u);
}

// A pale colour under a glaze of a hue. Its own warmth is taken out first, or blue would give grey.
fn washed(base: vec3<f32>, hue: u32) -> vec3<f32> {
    let glaze = colours.hues[hue].rgb;
    let brightest = glaze / max(0.6, max(glaze.r, max(glaze.g, glaze.b)));
    return base.r * mix(vec3(1.0), brightest, WASH);
}

// The level's own colour, with its bars and accents, in the world's colour.
fn scenery(in: Surface, normal: vec3<f32>, blur: f32) -> vec3<f32> {
    let wall = is_wall(normal);
    let bar = bars(select(tilted(in.place), in.place, wall));
    let painted = accent(in.place);
    let cover = painted.y * f32(wall && all(in.colour.rgb > BARE));
    var base = in.colour.rgb + BAR_TONE * bar;

    let reach = distance(in.position, colours.front.xyz) / colours.front.w;
    let hue = select(colours.before, colours.now, reach < 1.0);
    if hue == NO_HUE {
        var accents = ACCENTS;
        return mix(base, colours.hues[accents[u32(painted.x) % 4u]].rgb, cover);
    }
    let pale = f32(all(in.colour.rgb > vec3(PALE)));
    let strong = max(cover, pale * f32(!wall && bar > STRONG_BAR));
    base = mix(base, washed(base, hue), pale);
    base = mix(base, patterned(hue, marked(hue, in.place / TILE, blur / TILE)), 0.55 * strong);
    return mix(base, colours.hues[hue].rgb, f32(reach < 1.0 && reach > 1.0 - FRONT_SHARE));
}

fn turned(rotation: vec4<f32>, point: vec3<f32>) -> vec3<f32> {
    return point + 2.0 * cross(rotation.xyz, cross(rotation.xyz, point) + rotation.w * point);
}

@vertex
fn vertex(in: Vertex) -> Surface {
    var out: Surface;
    out.edges = vec3(in.uv, in.color.a);
#ifdef BOXES
    let item = boxes[u32(in.uv_b.x)];
    out.position = item.centre + turned(item.rotation, in.position * item.size);
    out.normal = turned(item.rotation, in.normal);
    out.place = on_face(select(in.position * item.size, in.position, item.paint >> 8u == DISC), in.normal);
    out.colour = vec4(colours.hues[item.paint & 7u].rgb, item.opacity);
    out.tag = item.paint;
#else
    let frame = get_world_from_local(in.instance_index);
    out.position = (frame * vec4(in.position, 1.0)).xyz;
    out.normal = (frame * vec4(in.normal, 0.0)).xyz;
    // The odd offset keeps the bars' borders off the round coordinates that faces lie on.
    out.place = on_face(in.position + 0.013, in.normal);
    out.colour = vec4(in.color.rgb, 1.0);
    out.tag = get_tag(in.instance_index);
#endif
    out.clip = view.clip_from_world * vec4(out.position, 1.0);
    return out;
}

@fragment
fn fragment(in: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
    let normal = normalize(select(-in.normal, in.normal, front));
    let range = distance(in.position, view.world_position);
    let spread = fwidth(in.place);
    let blur = max(spread.x, spread.y);
    var inked = edge(in.edges) * EDGE_REACH / (EDGE_REACH + range);
    var own = in.colour.rgb;
    var base = own;
    var alpha = in.colour.a;
    var shaded = true;

#ifdef LEVEL
    base = scenery(in, normal, blur);
#endif
#ifdef THING
    var cover = 0.0;
    if in.tag != 0u {
        let hue = banded(in.tag, in.place);
        cover = marked(hue, in.place / TILE, blur / TILE);
        own = colours.hues[hue].rgb;
        base = patterned(hue, cover);
    }
#endif
#ifdef BOXES
    let style = in.tag >> 8u;
    if style == PATTERNED {
        base = patterned(in.tag & 7u, marked(in.tag & 7u, in.place / SMALL_TILE, blur / SMALL_TILE));
    } else if style == DISC {
        alpha *= saturate((0.5 - length(in.place)) / blur + 0.5);
    }
    shaded = style != GLOW && style != DISC;
#endif

    var colour = base;
    if shaded {
        let shade = dot(normal * normal, select(SHADE_AGAINST, SHADE_ALONG, normal > vec3(0.0)));
        let black = saturate(1.0 - 2.5 * max(own.r, max(own.g, own.b)));
        let tone = 1.0 - shade + WARMTH * (normal.x * normal.x - 0.6 * normal.z * normal.z);
        colour = base * tone + black * BLACK_LIFT * (SHADE_AGAINST.y - shade);
        let line = mix(colours.ink.rgb, colours.paper.rgb, black * 0.55);
        colour = mix(colour, line, inked * 0.8);
        alpha = max(alpha, min(8.0 * alpha, inked) * 0.8);
    }

#ifdef WATER
    alpha = max(0.55, inked);
#endif
#ifdef LADDER
    let rung = fract(in.position.y / RUNG_SPACING) < RUNG_SHARE && abs(normal.y) < 0.9;
    alpha = max(f32(rung), inked);
#endif
#ifdef VOLUME
    alpha = max(select(0.12, 0.3, front), inked);
#endif
#ifdef GHOST
    // Only its outline and the trace of its pattern, which clears as it is walked through.
    colour = own;
    alpha = max(select(0.0, (0.06 + 0.24 * cover) * saturate(range / CLEARING - 0.3), front), inked);
#endif

    let haze = MOST_HAZE * range * range / (range * range + HAZE_REACH * HAZE_REACH);
    colour = saturate(mix(colour, colours.void_colour.rgb, haze));
    // A cubic fit to the sRGB curve, which spares a software renderer three powers.
    return vec4(colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125), alpha);
}
