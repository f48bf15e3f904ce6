//! The cards of the build menu: what each looks like, says and orders.

use tugpond_shared::scene::GameScene;
use tugpond_shared::state::Ropeway;
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{Direction, Tile};
use tugpond_shared::wilds::{Building, Order, plan_ropeway};

use super::{KnownWorld, Owner};

pub(super) const COLUMNS: usize = 6;

/// Row by row.
pub(super) const CARDS: [Card; 2 * COLUMNS] = [
    Card::Build(Building::Post),
    Card::Build(Building::Bridge),
    Card::Build(Building::StoneBox),
    Card::Build(Building::Raft),
    Card::Build(Building::HomePond),
    Card::TakeDown,
    Card::Build(Building::Wheel),
    Card::Build(Building::Ropeway),
    Card::Build(Building::Gate),
    Card::Build(Building::Plate),
    Card::Call,
    Card::Answer,
];

#[derive(bevy::prelude::Component, Clone, Copy, PartialEq)]
pub(super) enum Card {
    Build(Building),
    TakeDown,
    Call,
    Answer,
}

impl Card {
    /// `None` if there is nothing to ask for.
    pub(super) fn order(
        self,
        known: &KnownWorld,
        owner: Owner,
        scene: &GameScene,
    ) -> Option<Order> {
        Some(match self {
            Card::Build(building) => Order::Build(building),
            Card::TakeDown => Order::TakeDown,
            Card::Call => Order::Call,
            Card::Answer => Order::Answer(known.newest_call(owner, scene)?.0.player),
        })
    }

    pub(super) fn sprite_name(self) -> &'static str {
        match self {
            Card::Build(Building::Post) => "post",
            Card::Build(Building::Bridge) => "bridge",
            Card::Build(Building::StoneBox) => "box",
            Card::Build(Building::Raft) => "raft",
            Card::Build(Building::HomePond) => "home_pond",
            Card::Build(Building::Wheel) => "mill_wheel",
            Card::Build(Building::Ropeway) => "icon_ropeway",
            Card::Build(Building::Gate) => "icon_gate",
            Card::Build(Building::Plate) => "icon_plate",
            Card::TakeDown => "icon_take_down",
            Card::Call => "emote_help",
            Card::Answer => "icon_answer",
        }
    }

    /// What is written under its picture.
    pub(super) fn caption(self) -> String {
        match self {
            Card::Build(building) => building.price().to_string(),
            Card::TakeDown => "+½".into(),
            Card::Call => "Call".into(),
            Card::Answer => "Go".into(),
        }
    }

    pub(super) fn purpose(self) -> &'static str {
        match self {
            Card::Build(Building::Post) => "Post: to reel from, winch with or hang a ropeway on",
            Card::Build(Building::Bridge) => "Bridge: one tile of dry footing over water",
            Card::Build(Building::StoneBox) => {
                "Stone box: sinks to a step that crocodiles cannot pass"
            }
            Card::Build(Building::Raft) => "Raft: carries frogs and nuggets over water",
            Card::Build(Building::HomePond) => {
                "Home pond: bank, wake and travel here; extends the chain"
            }
            Card::Build(Building::Wheel) => {
                "Water wheel: turns in a current or waves; drives ropeways"
            }
            Card::Build(Building::Ropeway) => "Ropeway: carries nuggets from this post to the next",
            Card::Build(Building::Gate) => {
                "Gate: stops frogs, rafts and crocodiles until it is opened"
            }
            Card::Build(Building::Plate) => {
                "Plate: a frog or a weight on it opens the gates nearby"
            }
            Card::TakeDown => "Take down: half of its metal goes back to the stock",
            Card::Call => "Call for help: anyone can then travel to you",
            Card::Answer => "Answer a call: travel to the caller, without cargo",
        }
    }

    /// What confirming would do, or why it would do nothing.
    pub(super) fn offer(
        self,
        known: &KnownWorld,
        owner: Owner,
        scene: &GameScene,
    ) -> Result<String, String> {
        let stock = known.atlas.standing.stock;
        match self {
            Card::Build(building) if building.price() > stock => {
                Err(format!("{} more metal needed", building.price() - stock))
            }
            Card::Build(Building::Ropeway) => match planned_ropeway(scene, owner) {
                Ok(_) => Ok("build".into()),
                Err(flaw) => Err(format!("It {flaw}")),
            },
            Card::Build(_) => Ok("build".into()),
            Card::TakeDown => match thing_to_take_down(scene, owner) {
                Some((building, _)) => Ok(format!(
                    "take down the {}, for {} metal",
                    building.name(),
                    building.refund()
                )),
                None => Err("Face something that was built".into()),
            },
            Card::Call => Ok("call".into()),
            Card::Answer => match known.newest_call(owner, scene) {
                Some((_, name)) => Ok(format!("go to {name}")),
                None => Err("Nobody is calling".into()),
            },
        }
    }
}

/// The tile of a seat's frog, and the way that it faces.
pub(super) fn stance(scene: &GameScene, owner: Owner) -> Option<(Tile, Direction)> {
    let seat = owner.view(scene)?;
    Some((
        Tile::containing(seat.position),
        scene.frog(seat)?.gait.facing,
    ))
}

pub(super) fn thing_to_take_down(scene: &GameScene, owner: Owner) -> Option<(Building, Prop)> {
    let (tile, facing) = stance(scene, owner)?;
    Building::ahead_of(tile, facing, scene.props.iter().copied())
}

/// With the tile of its head.
pub(super) fn planned_ropeway(
    scene: &GameScene,
    owner: Owner,
) -> Result<(Tile, Ropeway), &'static str> {
    let (tile, facing) = stance(scene, owner).ok_or("needs a frog to build it")?;
    let head = Building::Ropeway.site(tile, facing);
    Ok((
        head,
        plan_ropeway(head, facing, scene.props.iter().copied())?,
    ))
}
