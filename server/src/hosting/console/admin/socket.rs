//! Where each server's admin socket lies, and how it is made and reached.

use std::path::{Path, PathBuf};
use std::{fs, io};

use interprocess::local_socket::traits::Stream as _;
use interprocess::local_socket::{
    Listener, ListenerNonblockingMode, ListenerOptions, Name, Stream,
};

pub(super) fn path(state_dir: &Path, port: u16) -> PathBuf {
    folder(state_dir).join(format!("{port}.sock"))
}

pub(super) fn connect(path: &Path) -> io::Result<Stream> {
    with_name(path, Stream::connect)
}

pub(super) struct Socket {
    /// It does not block.
    pub(super) listener: Listener,
    /// A pipe lies in no folder, so this stands in for it where [`running_ports`] looks.
    #[cfg(windows)]
    _marker: fs::File,
}

pub(super) fn listen(path: &Path) -> io::Result<Socket> {
    // The folder is closed before the socket is made, so the socket is never open to others.
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    set_mode(folder, 0o700)?;
    if connect(path).is_ok() {
        return Err(io::Error::other("another server has it"));
    }
    // Left behind by a server that was killed.
    fs::remove_file(path).ok();
    let listener = with_name(path, |name| {
        (ListenerOptions::new().name(name))
            .nonblocking(ListenerNonblockingMode::Accept)
            .reclaim_name(false)
            .create_sync()
    })?;
    #[cfg(unix)]
    set_mode(path, 0o600)?;
    Ok(Socket {
        listener,
        #[cfg(windows)]
        _marker: create_marker(path)?,
    })
}

/// The system deletes it as it is closed, even when the server is killed.
#[cfg(windows)]
fn create_marker(path: &Path) -> io::Result<fs::File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    (fs::File::options().write(true).create_new(true))
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(path)
}

/// Only on Unix is the socket a file, which can be deleted.
pub(super) fn has_gone(path: &Path) -> bool {
    cfg!(unix) && !path.exists()
}

pub(super) fn running_ports(state_dir: &Path) -> Vec<u16> {
    let entries = fs::read_dir(folder(state_dir)).into_iter().flatten();
    (entries.flatten())
        .filter_map(|entry| entry.path().file_stem()?.to_str()?.parse().ok())
        // A marker is never stale, and under Wine a call that says nothing jams the pipe.
        .filter(|port| cfg!(windows) || connect(&path(state_dir, *port)).is_ok())
        .collect()
}

fn folder(state_dir: &Path) -> PathBuf {
    state_dir.join("admin")
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

/// A path that is too long for a socket's address is reached through a short-lived link to its
/// folder. The socket itself stays in that folder.
#[cfg(unix)]
fn with_name<T>(path: &Path, open: impl FnOnce(Name) -> io::Result<T>) -> io::Result<T> {
    use interprocess::local_socket::{GenericFilePath, ToFsName};

    /// macOS allows 103, and Linux 107.
    const MAX_ADDRESS_BYTES: usize = 100;
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(file)) if path.as_os_str().len() > MAX_ADDRESS_BYTES => {
            // Not the user's own temporary folder, whose path may be as long.
            let scratch = tempfile::tempdir_in("/tmp")?;
            set_mode(scratch.path(), 0o700)?;
            let link = scratch.path().join("admin");
            std::os::unix::fs::symlink(std::path::absolute(folder)?, &link)?;
            open(link.join(file).to_fs_name::<GenericFilePath>()?)
        }
        _ => open(path.to_fs_name::<GenericFilePath>()?),
    }
}

/// A named pipe, to which only its owner and administrators may write.
#[cfg(windows)]
fn with_name<T>(path: &Path, open: impl FnOnce(Name) -> io::Result<T>) -> io::Result<T> {
    use interprocess::local_socket::{GenericNamespaced, ToNsName};

    let file = path.file_name().unwrap_or_default().display();
    open(format!("tugpond-{file}").to_ns_name::<GenericNamespaced>()?)
}
