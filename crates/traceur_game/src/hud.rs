//! What is written over the picture: speed, keys, pause, and files that failed to reload.

use bevy::prelude::*;
use bevy_traceur::{Controls, INK, LevelFile, Motion, PAPER, RED, TuningFile};

use crate::playback::Playback;

const MARGIN: Val = Val::Px(16.0);
/// The length of the speed bar for each m/s, in pixels.
const BAR_SCALE: f32 = 12.0;
const HELP_ROWS: [(&str, &[&str]); 12] = [
    ("move", &["forward", "left", "back", "right"]),
    ("jump", &["jump"]),
    ("sprint", &["sprint"]),
    ("crouch, slide", &["crouch"]),
    ("dash", &["dash"]),
    ("glide", &["glide"]),
    ("camera", &["camera"]),
    ("restart", &["restart"]),
    ("pause", &["pause"]),
    ("this help", &["help"]),
    ("tuning", &["panel"]),
    ("debug view", &["debug_view"]),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (widen_alphabet, build))
        .add_systems(Update, (show_speed, show_keys, show_notice));
}

/// The list of keys.
#[derive(Component)]
pub struct Help;

#[derive(Component)]
struct Speed;

#[derive(Component)]
struct SpeedBar;

#[derive(Component)]
struct Notice;

fn plate(pixels: f32, text: Color, ground: Color, node: Node) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        padding: UiRect::axes(px(10), px(6)),
        ..node
    };
    (
        Text::default(),
        TextFont::from_font_size(pixels),
        TextColor(text),
        BackgroundColor(ground),
        node,
    )
}

/// Bevy's own font has only ASCII, while labels and errors hold accents, degrees and the like.
fn widen_alphabet(mut fonts: ResMut<Assets<Font>>) -> Result {
    let font = Font::from_bytes(epaint_default_fonts::HACK_REGULAR.to_vec());
    Ok(fonts.insert(AssetId::default(), font)?)
}

fn build(playback: Option<Res<Playback>>, mut commands: Commands) {
    let block = |width, height| Node {
        position_type: PositionType::Absolute,
        width,
        height,
        ..default()
    };
    let corner = Node {
        left: MARGIN,
        top: MARGIN,
        ..default()
    };
    let help = if playback.is_some() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    };
    commands.spawn((Help, help, plate(13.0, INK, PAPER, corner)));
    commands.spawn((
        Speed,
        plate(
            24.0,
            PAPER,
            INK,
            Node {
                left: MARGIN,
                bottom: px(26),
                ..default()
            },
        ),
    ));
    let bar = Node {
        left: MARGIN,
        bottom: MARGIN,
        ..block(px(0), px(10))
    };
    commands.spawn((SpeedBar, bar, BackgroundColor(RED)));
    let banner = Node {
        left: MARGIN,
        bottom: px(84),
        max_width: percent(66),
        ..default()
    };
    commands.spawn((Notice, plate(16.0, PAPER, RED, banner)));
    let reticle = Node {
        margin: UiRect::all(px(-2)),
        left: percent(50),
        top: percent(50),
        ..block(px(4), px(4))
    };
    commands.spawn((
        reticle,
        BackgroundColor(INK),
        Outline::new(px(1), px(0), PAPER),
    ));
}

fn show_speed(
    motion: Single<&Motion>,
    mut text: Single<&mut Text, With<Speed>>,
    mut bar: Single<&mut Node, With<SpeedBar>>,
) {
    let (speed, mode) = (motion.ground_speed(), motion.mode.name().replace('_', "-"));
    text.set_if_neq(Text(format!("{speed:4.1} m/s  {mode}")));
    bar.width = px(speed * BAR_SCALE);
}

fn show_keys(
    controls: Single<&Controls, Changed<Controls>>,
    mut text: Single<&mut Text, With<Help>>,
) {
    let first = |name: &&str| Some(controls.switches(name).first()?.to_string());
    let rows = HELP_ROWS.map(|(what, names)| {
        let keys: Vec<_> = names.iter().filter_map(first).collect();
        format!("{:<12}{what}", keys.join(" ") + " ")
    });
    text.0 = rows.join("\n");
}

fn show_notice(
    time: Res<Time<Virtual>>,
    level: Option<Res<LevelFile>>,
    tuning: Option<Single<&TuningFile>>,
    notice: Single<(&mut Text, &mut Visibility), With<Notice>>,
) {
    let errors = [
        level.and_then(|file| file.error.clone()),
        tuning.and_then(|file| file.error.clone()),
    ];
    let errors = errors
        .into_iter()
        .flatten()
        .map(|error| format!("Not reloaded: {error}"));
    let lines: Vec<_> = errors
        .chain(time.is_paused().then(|| "PAUSED".to_owned()))
        .collect();
    let (mut text, mut visibility) = notice.into_inner();
    visibility.set_if_neq(if lines.is_empty() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    });
    text.set_if_neq(Text(lines.join("\n\n")));
}
