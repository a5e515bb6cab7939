//! Opens the window.

use std::{panic, process};

use bevy::{
    audio::AudioPlugin,
    log::LogPlugin,
    pbr::PbrPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
};

use crate::{UNUSABLE, arguments::Arguments};

/// An app with Bevy's own plugins. Exits, with one line, if there is no display or renderer.
pub fn open(title: String, arguments: &Arguments) -> App {
    let window = Window {
        title,
        resolution: arguments.size.into(),
        ..default()
    };
    let mut plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        // Nothing that is played comes from an assets folder.
        .set(AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        })
        .set(LogPlugin {
            level: bevy::log::Level::ERROR,
            ..default()
        })
        .set(PbrPlugin {
            prepass_enabled: false,
            add_default_deferred_lighting_plugin: false,
            ..default()
        })
        // The few shaders compile at once, so that no frame, or screenshot, is drawn without them.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        // Drawing one frame while simulating the next would make mouse look a frame late.
        .disable::<PipelinedRenderingPlugin>();
    if arguments.mute || arguments.screenshot.is_some() {
        plugins = plugins.disable::<AudioPlugin>();
    }
    // ALSA would print a page of errors on a machine with no sound card.
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());

    // Bevy has no way to report a missing display or graphics driver but to panic.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|failure| {
        let cause = failure.payload_as_str().unwrap_or_default();
        let cause = cause.split([':', '!', '\n']).next().unwrap_or_default();
        eprintln!(
            "error: cannot open a window, which needs a display and a graphics driver; `traceur run` plays without one ({cause})"
        );
        process::exit(UNUSABLE.into());
    }));
    let mut app = App::new();
    app.add_plugins(plugins);
    panic::set_hook(usual);
    app
}
