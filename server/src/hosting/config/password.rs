//! Where the server's password comes from.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;
use tugpond_shared::link::Password;

use super::Config;

#[derive(Clone, Debug)]
pub(in crate::hosting) enum Secret {
    Typed(Password),
    InFile(PathBuf),
}

impl Secret {
    /// A systemd credential named `password` guards the server even if nothing points to it, since
    /// systemd skips a line of a unit that it does not understand.
    pub(super) fn from_systemd(variables: &BTreeMap<OsString, OsString>) -> Option<Secret> {
        let folder = variables.get(OsStr::new("CREDENTIALS_DIRECTORY"))?;
        let path = Path::new(folder).join("password");
        (path.is_absolute() && path.exists()).then_some(Secret::InFile(path))
    }
}

impl Config {
    pub(in crate::hosting) fn read_password(&self) -> Result<Option<Password>> {
        let password = match &self.password {
            Some(Secret::Typed(password)) => password.clone(),
            Some(Secret::InFile(path)) => Password::from_file(path)?,
            None => return Ok(None),
        };
        if let Some(warning) = password.warning() {
            tracing::warn!("{warning}");
        }
        Ok(Some(password))
    }
}
