//! `--screenshot FILE --after SECONDS`.

use std::path::Path;

use anyhow::Context;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use crate::base::cli::Flags;

/// However slow the machine, this many frames are drawn first, so that there is something to see.
const MIN_FRAMES: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, capture_when_due);
}

fn capture_when_due(
    mut commands: Commands,
    flags: Res<Flags>,
    time: Res<Time<Real>>,
    frames: Res<FrameCount>,
    mut is_taken: Local<bool>,
) {
    let is_due = !*is_taken && time.elapsed() >= flags.after && frames.0 >= MIN_FRAMES;
    let Some(file) = flags.screenshot.clone().filter(|_| is_due) else {
        return;
    };
    *is_taken = true;
    commands.spawn(Screenshot::primary_window()).observe(
        move |captured: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            exit.write(match save(&captured.image, &file) {
                Ok(()) => AppExit::Success,
                Err(error) => {
                    eprintln!(
                        "Could not save the screenshot as {}: {error}",
                        file.display()
                    );
                    AppExit::error()
                }
            });
        },
    );
}

fn save(image: &Image, file: &Path) -> anyhow::Result<()> {
    let png = ImageFormat::Png
        .as_image_crate_format()
        .context("this build cannot write PNG")?;
    Ok(image
        .clone()
        .try_into_dynamic()?
        .to_rgb8()
        .save_with_format(file, png)?)
}
