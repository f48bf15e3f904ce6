//! Stomping, and the steps that frogs take together.

use tugpond_shared::input::Input;
use tugpond_shared::units::{Ticks, Tile};

use super::moving::hop_input;
use super::senses::is_standing;
use super::{Outcome, Pilot};
use crate::autopilot::keyboard::Need;
use crate::autopilot::mishap::Mishap;
use crate::autopilot::plan::{Cue, Line, Role};
use crate::autopilot::route::{Convoy, Course, Footing, Goal, HOP_PACE};

const STOMP_PACE: Ticks = Ticks::from_seconds(0.5);
/// On a count of three, the second of a pair is late by its reaction time divided by this.
const COUNTING_GAIN: u32 = 4;
const STOMP: Input = Input {
    hop: None,
    stomp: true,
    tongue: false,
    aim: None,
};

impl Pilot<'_> {
    pub(super) async fn stomp(&self) {
        self.press(STOMP, HOP_PACE).await;
    }

    /// `need` is for the time between stomps.
    pub(super) async fn stomp_until(&self, cue: &Cue, need: Need) -> Outcome {
        let since = self.now();
        let (mut next_stomp, mut stop) = (since, None);
        loop {
            stop = stop
                .or_else(|| (self.notices(cue, since)).then(|| self.now() + self.crew.reaction));
            if stop.is_some_and(|stop| self.now() >= stop) {
                self.idle(self.keeping_keys(Need::Idle)).await;
                self.heed(cue);
                return Ok(());
            }
            self.check_patience(since)?;
            if self.now() >= next_stomp {
                self.take_keys().await;
                next_stomp = self.now() + STOMP_PACE;
                self.press(STOMP, Ticks(1)).await;
            } else {
                self.idle(need).await;
            }
        }
    }

    pub(super) async fn stomp_together(&self, line: &Line, until: Option<&Cue>) -> Outcome {
        let group = self.group(line);
        let meeting = self.arrive(&group);
        // With one player, the frog that is there first stomps once, and from then on stomps along.
        let follows = self.crew.is_solo && !self.all_arrived(&group, meeting);
        if follows {
            self.stomp().await;
        }
        self.meet(&group).await?;
        if !follows {
            let lag = self.crew.reaction.0 / COUNTING_GAIN * u32::from(self.role.0 % 2);
            for _ in 0..if self.crew.is_solo { 0 } else { lag } {
                self.idle(Need::Busy).await;
            }
            match until {
                Some(cue) => self.stomp_until(cue, Need::Busy).await?,
                None => self.stomp().await,
            }
        }
        if self.crew.is_solo {
            self.meet(&group).await?;
        }
        Ok(())
    }

    /// The pair hops to `goal` in one gap of the traffic, with their tether clear of wheels.
    pub(super) async fn go_together(&self, goal: Goal) -> Outcome {
        let pair = self.pair();
        (self.wait(Need::Watching, || is_standing(self.frog()))).await?;
        let meeting = self.arrive(&pair);
        if self.all_arrived(&pair, meeting) {
            self.pause(self.crew.lag).await;
            self.wait_for_barriers(goal, Footing::Dry).await?;
            self.take_keys().await;
            let convoy = self.plan_convoy(goal).ok_or(Mishap::NoRoute)?;
            self.crew.talk.borrow_mut().convoys.insert(pair[0], convoy);
        }
        let meeting = self.arrive(&pair);
        self.wait_for_group(&pair, meeting).await?;
        let convoy = self.crew.talk.borrow().convoys[&pair[0]].clone();
        for hop in &convoy.hops {
            let is_mine = hop.role == self.role;
            while self.now() < hop.at {
                self.idle(if is_mine { Need::Ready } else { Need::Idle })
                    .await;
            }
            if is_mine {
                self.press(hop_input(Some(hop.way)), Ticks(1)).await;
            }
        }
        while self.now() < convoy.end {
            self.idle(Need::Idle).await;
        }
        let has_arrived = goal.contains(Tile::containing(self.position()));
        has_arrived.then_some(()).ok_or(Mishap::HeldBack)
    }

    fn plan_convoy(&self, goal: Goal) -> Option<Convoy> {
        let view = self.view();
        let member = |role| {
            let (frog, _) = view.frog(self.crew.player(role)?)?;
            Some((role, Tile::containing(frog.position)))
        };
        let pair = [member(self.role)?, member(self.role.friend())?];
        let (tether, takes_turns) = (self.crew.tether, self.crew.is_solo);
        Convoy::plan(&Course::of(&view), pair, goal, tether, takes_turns)
    }

    /// Waits for the others, and goes on in the same tick as they do.
    pub(super) async fn meet(&self, group: &[Role]) -> Outcome {
        let meeting = self.arrive(group);
        self.wait_for_group(group, meeting).await?;
        let met_at = self.crew.talk.borrow().met_at(group, meeting);
        while met_at.is_some_and(|then| self.now() <= then + self.crew.reaction) {
            self.idle(self.keeping_keys(Need::Idle)).await;
        }
        self.is_alert.set(true);
        Ok(())
    }

    /// The frogs that a line names, or if it names only one, that frog's pair.
    pub(super) fn group(&self, line: &Line) -> Vec<Role> {
        match line.roles[..] {
            [_] => self.pair(),
            _ => self.present(line.roles.iter().copied()),
        }
    }

    fn pair(&self) -> Vec<Role> {
        let friend = self.role.friend();
        self.present([self.role.min(friend), self.role.max(friend)].into_iter())
    }

    fn present(&self, roles: impl Iterator<Item = Role>) -> Vec<Role> {
        (roles.filter(|role| self.crew.player(*role).is_some())).collect()
    }

    fn arrive(&self, group: &[Role]) -> usize {
        (self.crew.talk.borrow_mut()).arrive(group, self.role, self.now())
    }

    fn all_arrived(&self, group: &[Role], meeting: usize) -> bool {
        self.crew.talk.borrow().met_at(group, meeting).is_some()
    }

    async fn wait_for_group(&self, group: &[Role], meeting: usize) -> Outcome {
        let since = self.now();
        while !self.all_arrived(group, meeting) {
            self.check_patience(since)?;
            self.idle(Need::Idle).await;
        }
        Ok(())
    }
}
