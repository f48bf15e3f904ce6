//! Notices files being saved in the `--assets` folder. Comparing time stamps, unlike the system's
//! notifications, works with every editor's way of saving and on every kind of drive.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::files;

const INTERVAL: Duration = Duration::from_millis(250);
const WATCHED: [&str; 4] = ["materials", "shaders", "sprites", "textures"];

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AssetSaved>();
    if let Some(folder) = files::folder() {
        app.insert_resource(Watcher::new(folder))
            .add_systems(First, announce_saves.run_if(on_real_timer(INTERVAL)));
    }
}

/// The file at this path below `assets/` was written, made or removed.
#[derive(Message)]
pub(crate) struct AssetSaved(pub(crate) String);

#[derive(Resource)]
struct Watcher {
    folder: PathBuf,
    stamps: BTreeMap<String, (SystemTime, u64)>,
}

impl Watcher {
    fn new(folder: &Path) -> Watcher {
        let mut watcher = Watcher {
            folder: folder.to_owned(),
            stamps: BTreeMap::new(),
        };
        watcher.take_changes();
        watcher
    }

    fn take_changes(&mut self) -> BTreeSet<String> {
        let stamp = |subfolder: &str, path: &Path| {
            let (name, metadata) = (path.file_name()?.to_str()?, path.metadata().ok()?);
            Some((
                format!("{subfolder}/{name}"),
                (metadata.modified().ok()?, metadata.len()),
            ))
        };
        let stamps = WATCHED.iter().flat_map(|subfolder| {
            let files = files::files_on_disk(&self.folder.join(subfolder));
            files
                .into_iter()
                .filter_map(move |path| stamp(subfolder, &path))
        });
        let stamps = stamps.collect();
        let before = std::mem::replace(&mut self.stamps, stamps);
        let paths = before.keys().chain(self.stamps.keys());
        paths
            .filter(|path| before.get(*path) != self.stamps.get(*path))
            .cloned()
            .collect()
    }
}

fn announce_saves(mut watcher: ResMut<Watcher>, mut saved: MessageWriter<AssetSaved>) {
    saved.write_batch(watcher.take_changes().into_iter().map(AssetSaved));
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_save_and_removal_is_noticed_once() {
        let folder = tempfile::tempdir().unwrap();
        let shader = folder.path().join("shaders/water.wgsl");
        fs::create_dir(folder.path().join("shaders")).unwrap();
        fs::write(&shader, "old").unwrap();
        let mut watcher = Watcher::new(folder.path());
        assert!(watcher.take_changes().is_empty());
        fs::write(&shader, "newer").unwrap();
        assert_eq!(
            Vec::from_iter(watcher.take_changes()),
            ["shaders/water.wgsl"]
        );
        assert!(watcher.take_changes().is_empty());
        fs::remove_file(&shader).unwrap();
        assert_eq!(watcher.take_changes().len(), 1);
    }
}
