//! The commands `reload` and `reboot`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tugpond_shared::text::ChatLine;

use super::Executor;
use crate::hosting::reboot::Countdown;
use crate::hosting::systemd::{self, State};

impl Executor {
    /// The outcome is logged too, since nobody reads the reply to a signal.
    pub(super) fn reload(&self) -> Result<String> {
        systemd::notify(State::Reloading);
        let outcome = self.reloader.reload(|loaded, has_new_rotation| {
            self.bans.check()?;
            // It can still fail to write, which its own thread reports.
            self.bans.sync().ok();
            self.between_ticks(move |host| {
                host.apply(&loaded);
                if has_new_rotation {
                    host.server.game_mut().set_rotation(loaded.rotation);
                }
                Ok(())
            })
        });
        systemd::notify(State::Ready);
        (outcome.context("nothing was reloaded"))
            .inspect(|report| tracing::info!("{report}"))
            .inspect_err(|error| tracing::warn!("{error:#}"))
    }

    pub(super) fn reboot(&self, after: Duration, reason: ChatLine) -> Result<String> {
        (self.reloader.check().and_then(|()| self.bans.check()))
            .context("the server would not start again")?;
        self.between_ticks(move |host| {
            host.countdown = Some(Countdown::start(Instant::now(), after, reason));
            Ok(())
        })?;
        if after.is_zero() {
            return Ok("Restarting.".into());
        }
        let after = humantime::format_duration(after);
        tracing::info!("restarting in {after}");
        Ok(format!(
            "Restarting in {after}; `reboot cancel` stops that."
        ))
    }

    pub(super) fn cancel_reboot(&self) -> Result<String> {
        self.between_ticks(|host| {
            host.countdown
                .as_ref()
                .context("no restart is on its way")?;
            host.cancel_reboot();
            Ok("The restart is off.".into())
        })
    }
}
