//! The seats of one machine. They outlive its connection for a while, so that it can come back.

use std::time::Duration;

use tugpond_shared::key::PublicKey;
use tugpond_shared::message::{Seat, Ticket};
use tugpond_shared::outfit::Outfit;
use tugpond_shared::state::PlayerId;

use super::inputs::InputBuffer;
use super::rate_limit::RateLimit;
use super::room::{Activity, Machine, Spectator};
use crate::game::{Bookmark, Party};

const CHAT: RateLimit = RateLimit::new(Duration::from_secs(2), 5);
const EMOTES: RateLimit = RateLimit::new(Duration::from_secs(1), 4);
const DRESSING: RateLimit = RateLimit::new(Duration::from_millis(500), 8);
const RENAMES: RateLimit = RateLimit::new(Duration::from_secs(5), 8);
const REWINDS: RateLimit = RateLimit::new(Duration::from_secs(2), 3);
const SEAT_TAKING: RateLimit = RateLimit::new(Duration::from_secs(2), 12);

pub(super) struct Seated {
    pub player: PlayerId,
    pub inputs: InputBuffer,
    /// As last announced.
    pub outfit: Option<Outfit>,
}

pub(super) struct SeatGroup {
    pub ticket: Ticket,
    pub key: Option<PublicKey>,
    pub machine: Machine,
    pub party: Party,
    pub activity: Activity,
    /// Only while it has no seats.
    pub spectator: Option<Spectator>,
    /// How each seat stood when the machine began to watch.
    pub bookmarks: [Option<Bookmark>; 4],
    pub seats: [Option<Seated>; 4],
    /// What the client has asked for each seat to wear.
    pub outfits: [Option<Outfit>; 4],
    pub chat: RateLimit,
    pub dressing: RateLimit,
    pub renames: RateLimit,
    pub rewinds: RateLimit,
    pub emotes: RateLimit,
    pub seat_taking: RateLimit,
}

impl SeatGroup {
    pub(super) fn new(
        ticket: Ticket,
        key: Option<PublicKey>,
        machine: Machine,
        party: Party,
    ) -> SeatGroup {
        SeatGroup {
            ticket,
            key,
            machine,
            party,
            activity: Activity::default(),
            spectator: None,
            bookmarks: Default::default(),
            seats: Default::default(),
            outfits: Default::default(),
            chat: CHAT,
            dressing: DRESSING,
            renames: RENAMES,
            rewinds: REWINDS,
            emotes: EMOTES,
            seat_taking: SEAT_TAKING,
        }
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = (Seat, &Seated)> {
        (Seat::ALL.into_iter().zip(&self.seats))
            .filter_map(|(seat, seated)| Some((seat, seated.as_ref()?)))
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().flatten().map(|seated| seated.player)
    }

    pub(super) fn player(&self, seat: Seat) -> Option<PlayerId> {
        self.seats[seat.index()]
            .as_ref()
            .map(|seated| seated.player)
    }

    /// The next outfit to announce. Changes that come too fast wait, so the last one is never lost.
    pub(super) fn take_outfit_change(&mut self, now: Duration) -> Option<(PlayerId, Outfit)> {
        let (seated, outfit) = (self.seats.iter_mut().zip(self.outfits))
            .filter_map(|(seated, wanted)| seated.as_mut().zip(wanted))
            .find(|(seated, wanted)| seated.outfit != Some(*wanted))?;
        self.dressing.spend(now).then(|| {
            seated.outfit = Some(outfit);
            (seated.player, outfit)
        })
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.is_empty() && !self.activity.is_dozing()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.players().next().is_none()
    }
}
