//! Tells the host how the invitation stands, whenever that changes.

use anyhow::{Result, bail};
use tugpond_shared::link::{Invitation, InviteStatus, ServerLink};

use super::logs::LogFormat;
use super::output::Output;

pub(super) struct InvitationLog {
    format: LogFormat,
    told: Option<InviteStatus>,
}

impl InvitationLog {
    pub(super) fn new(format: LogFormat) -> InvitationLog {
        InvitationLog { format, told: None }
    }

    pub(super) fn report(&mut self, link: &ServerLink, output: &Output) {
        let status = link.invite_status();
        if status == self.told {
            return;
        }
        match (&status, self.format) {
            (Some(InviteStatus::Ready(invitation)), LogFormat::Text) => {
                output.print(format_args!(
                    "Friends anywhere can paste this: {invitation}"
                ));
            }
            (Some(InviteStatus::Ready(invitation)), LogFormat::Json) => {
                tracing::info!(%invitation, "friends anywhere can join by invitation");
            }
            (Some(InviteStatus::Failed(error)), _) => {
                tracing::warn!("for now, players can join only by address. {error}");
            }
            _ => {}
        }
        self.told = status;
    }
}

/// For the console.
pub(super) fn current(link: &ServerLink) -> Result<Invitation> {
    match link.invite_status() {
        Some(InviteStatus::Ready(invitation)) => Ok(invitation),
        Some(InviteStatus::Failed(error)) => Err(error.into()),
        Some(_) => bail!("the relay has not answered yet; ask again in a few seconds"),
        None => bail!("this server was started without --invite"),
    }
}
