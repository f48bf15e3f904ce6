//! What a dedicated server keeps of its games: records always, and replays if it is asked to.

use std::fs;

use anyhow::{Context, Result};
use tugpond_server::Server;
use tugpond_server::records::Records;
use tugpond_shared::replay::{Keep, ReplayFolder};

use super::config::Config;

pub(super) fn open(config: &Config, server: &mut Server) -> Result<()> {
    server.keep_records(Records::new(&config.state_dir)?);
    if let Some(dir) = &config.record {
        (fs::create_dir_all(dir).and_then(|()| tempfile::tempfile_in(dir)))
            .with_context(|| format!("cannot record to {}", dir.display()))?;
        let limit = Keep::Bytes(config.record_megabytes * 1_000_000);
        server.record_to(ReplayFolder::new(dir.clone(), limit)?);
    }
    Ok(())
}

pub(super) fn close(server: &mut Server) {
    if !server.finish_writing() {
        tracing::warn!("the disk does not answer, so the last records or replay may be lost");
    }
}
