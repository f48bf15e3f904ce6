//! The seats that share a view.

use tugpond_shared::message::Seat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SeatSet([bool; Seat::ALL.len()]);

impl SeatSet {
    pub(crate) fn contains(self, seat: Seat) -> bool {
        self.0[seat.index()]
    }

    pub(crate) fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::ALL
            .into_iter()
            .filter(move |seat| self.contains(*seat))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> SeatSet {
        let mut set = SeatSet::default();
        for seat in seats {
            set.0[seat.index()] = true;
        }
        set
    }
}
