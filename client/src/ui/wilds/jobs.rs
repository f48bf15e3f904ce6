//! The next small job in words.

use tugpond_shared::state::{Seam, SeamKind};
use tugpond_shared::wilds::Job;

/// What a job's card says.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct JobCard {
    pub(super) icon: &'static str,
    pub(super) title: String,
    pub(super) how: String,
}

impl JobCard {
    pub(super) fn of(job: Job) -> JobCard {
        let (icon, title, how) = match job {
            Job::Bank(_) => ("icon_home", "Tow it home", "Any pond banks it"),
            Job::Dig(_) => (
                "nugget_1",
                "Dig plain ore",
                "It pays for the way to rich ore",
            ),
            Job::Work(_, seam) => return JobCard::of_seam(seam),
            Job::ExtendChain(_) => (
                "icon_home",
                "Build the next pond",
                "Towards the star, inside the ring on the map",
            ),
            Job::PullLode(_) => (
                "icon_star",
                "Pull the mother lode",
                "With a friend, or a post as a winch",
            ),
            _ => ("target", "Scout for rich ore", "Look by lakes and rivers"),
        };
        let (title, how) = (title.into(), how.into());
        JobCard { icon, title, how }
    }

    fn of_seam(seam: Seam) -> JobCard {
        JobCard {
            icon: "nugget_3",
            title: format!("Work the {}", seam.kind.name()),
            how: format!(
                "{} × {} metal. {}",
                seam.left,
                seam.worth.0,
                how_to_work(seam.kind)
            ),
        }
    }
}

fn how_to_work(kind: SeamKind) -> &'static str {
    match kind {
        SeamKind::Island => "Build a raft, and reel it from pile to pile",
        SeamKind::Race => "Bridge the river, or let it drive a wheel and a ropeway",
        SeamKind::Lair => "A stomp lures crocodiles off. Sunken boxes keep them out",
        _ => "Call a friend, or build a post as a winch",
    }
}
