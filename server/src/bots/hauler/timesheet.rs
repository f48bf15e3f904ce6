//! What haulers spend their time on.

use std::fmt;
use std::iter::Sum;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// Looking for ore that is not on the map.
    Prospecting,
    /// On the way to some work, with no load.
    Walking,
    Digging,
    Towing,
    Rafting,
    Building,
    /// At a load or a site that another frog began on.
    Helping,
    WaitingForTraffic,
    /// For a friend, for metal, or for something to do.
    Waiting,
    /// In the water, dead, or getting over a setback.
    Recovering,
}

impl Activity {
    pub const ALL: [Activity; 10] = [
        Self::Prospecting,
        Self::Walking,
        Self::Digging,
        Self::Towing,
        Self::Rafting,
        Self::Building,
        Self::Helping,
        Self::WaitingForTraffic,
        Self::Waiting,
        Self::Recovering,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Prospecting => "prospecting",
            Self::Walking => "walking",
            Self::Digging => "digging",
            Self::Towing => "towing",
            Self::Rafting => "rafting",
            Self::Building => "building",
            Self::Helping => "helping",
            Self::WaitingForTraffic => "waiting for traffic",
            Self::Waiting => "waiting",
            Self::Recovering => "recovering",
        }
    }
}

/// Time in the Wilds by activity, of one hauler or of several added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timesheet([Duration; Activity::ALL.len()]);

impl Timesheet {
    pub fn time(&self, activity: Activity) -> Duration {
        self.0[activity as usize]
    }

    /// From 0 to 1.
    pub fn share(&self, activity: Activity) -> f64 {
        let total: Duration = self.0.iter().sum();
        (self.time(activity)).div_duration_f64(total.max(Duration::from_nanos(1)))
    }

    pub(super) fn add(&mut self, activity: Activity, time: Duration) {
        self.0[activity as usize] += time;
    }
}

impl Sum for Timesheet {
    fn sum<Sheets: Iterator<Item = Timesheet>>(sheets: Sheets) -> Timesheet {
        sheets.fold(Timesheet::default(), |total, sheet| {
            Timesheet(std::array::from_fn(|kind| total.0[kind] + sheet.0[kind]))
        })
    }
}

/// As in `towing 41%, walking 30%`, with the largest share first.
impl fmt::Display for Timesheet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut activities = Activity::ALL;
        activities.sort_by_key(|activity| std::cmp::Reverse(self.time(*activity)));
        let shares = activities
            .map(|activity| format!("{} {:.0}%", activity.name(), 100.0 * self.share(activity)));
        out.write_str(&shares.join(", "))
    }
}
