//! Sends a client's HUD until it has arrived, whenever it has changed.

use tugpond_shared::message::{Hud, SeatStatus};
use tugpond_shared::status::TeamStatus;
use tugpond_shared::units::Tick;

use super::deliveries::Deliveries;
use super::resend::Resend;

#[derive(Default)]
pub(super) struct HudReplication {
    hud: Option<Hud>,
    /// Until the client has it.
    resend: Option<Resend>,
}

impl HudReplication {
    pub(super) fn hud_if_due(
        &mut self,
        team: TeamStatus,
        seats: &[SeatStatus],
        deliveries: &Deliveries,
        now: Tick,
    ) -> Option<Hud> {
        self.resend.take_if(|resend| resend.has_arrived(deliveries));
        if (self.hud.as_ref()).is_none_or(|hud| hud.team != team || hud.seats != seats) {
            let seats = seats.to_vec();
            (self.hud, self.resend) = (Some(Hud { team, seats }), Some(Resend::default()));
        }
        let resend = self.resend.as_mut().filter(|resend| resend.is_due(now))?;
        resend.note_sent(now);
        self.hud.clone()
    }
}
