//! A row of things to build and a mallet to take one down, with a ghost of the choice in the world.

use std::convert::identity;

use bevy::prelude::*;
use tugpond_shared::message::Request;
use tugpond_shared::scene::GameScene;
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{Direction, Tile};
use tugpond_shared::wilds::{Building, Order};

use super::pointers::ScreenMapper;
use super::seat_menu::SeatMenu;
use super::{KnownWorld, Owner, WildsSystems, filling, place, write};
use crate::base::action::Action;
use crate::base::current_scene::{ActiveSession, CurrentScene};
use crate::base::messages::UiSound;
use crate::platform::assets::Sprites;
use crate::platform::input::Controls;
use crate::ui::widgets::{GOLD, centred, label, panel};

/// The opacity of what the stock cannot pay for.
const DIMMED: f32 = 0.35;
/// Logical pixels that fit the longest description, so that the menu keeps its size as the choice moves.
const EXPLANATION_WIDTH: f32 = 480.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Choices>()
        .add_observer(fill_menu)
        .add_systems(
            Update,
            (choose, show_cards, show_ghosts)
                .chain()
                .in_set(WildsSystems::Control),
        );
}

/// The buildings, and then taking down.
const CARDS: usize = Building::ALL.len() + 1;

/// Each seat's place in the row. It is kept, so that a long bridge is quick to lay.
#[derive(Resource, Default)]
struct Choices([usize; 4]);

impl Choices {
    fn of(&self, owner: Owner) -> Card {
        Card::at(self.0[owner.0.index()])
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Card {
    Build(Building),
    TakeDown,
}

impl Card {
    fn at(index: usize) -> Card {
        (Building::ALL.get(index).copied()).map_or(Card::TakeDown, Card::Build)
    }

    fn order(self) -> Order {
        match self {
            Card::Build(building) => Order::Build(building),
            Card::TakeDown => Order::TakeDown,
        }
    }

    fn sprite_name(self) -> &'static str {
        match self {
            Card::Build(Building::Post) => "post",
            Card::Build(Building::Bridge) => "bridge",
            Card::Build(Building::StoneBox) => "box",
            Card::Build(Building::Raft) => "raft",
            Card::Build(Building::HomePond) => "home_pond",
            Card::TakeDown => "icon_take_down",
        }
    }

    fn purpose(self) -> &'static str {
        match self {
            Card::Build(Building::Post) => "Post: something to reel from, pull round or winch with",
            Card::Build(Building::Bridge) => "Bridge: one tile of dry footing over water",
            Card::Build(Building::StoneBox) => {
                "Stone box: shields from waves, sinks to a stepping stone"
            }
            Card::Build(Building::Raft) => "Raft: carries frogs and nuggets over water",
            Card::Build(Building::HomePond) => {
                "Home pond: bank, wake and travel here; extends the chain"
            }
            Card::TakeDown => "Take down: half of its metal goes back to the stock",
        }
    }
}

#[derive(Component)]
struct Explanation;

#[derive(Component)]
struct Ghost;

fn fill_menu(
    added: On<Add, SeatMenu>,
    menus: Query<(&SeatMenu, &Owner)>,
    sprites: Res<Sprites>,
    mut commands: Commands,
) {
    let menu = added.entity;
    let Ok((SeatMenu::Build, &owner)) = menus.get(menu) else {
        return;
    };
    commands.spawn((
        Ghost,
        owner,
        ImageNode::default(),
        Pickable::IGNORE,
        ChildOf(menu),
    ));
    let at_bottom = Node {
        align_items: AlignItems::End,
        justify_content: JustifyContent::Center,
        padding: px(10).all(),
        ..filling()
    };
    let holder = commands
        .spawn((at_bottom, Pickable::IGNORE, ChildOf(menu)))
        .id();
    let tray = commands.spawn((panel(), ChildOf(holder))).id();
    let row = commands
        .spawn((
            Node {
                justify_content: JustifyContent::Center,
                ..default()
            },
            ChildOf(tray),
        ))
        .id();
    commands.spawn((
        Explanation,
        owner,
        label("", 14.0),
        centred(),
        Node {
            width: px(EXPLANATION_WIDTH),
            ..default()
        },
        ChildOf(tray),
    ));
    for index in 0..CARDS {
        commands
            .spawn((card(Card::at(index), &sprites), owner, ChildOf(row)))
            .observe(move |_: On<Pointer<Over>>, mut choices: ResMut<Choices>| {
                choices.0[owner.0.index()] = index
            })
            .observe(move |_: On<Pointer<Click>>, mut commands: Commands| {
                commands.run_system_cached_with(send_order, (menu, owner))
            });
    }
}

fn card(card: Card, sprites: &Sprites) -> impl Bundle {
    let price = match card {
        Card::Build(building) => building.price().to_string(),
        Card::TakeDown => "+½".into(),
    };
    let icon = Node {
        width: vmin(8),
        height: vmin(8),
        ..default()
    };
    (
        card,
        Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            padding: UiRect::axes(px(8), px(4)),
            border: px(3).all(),
            border_radius: BorderRadius::all(px(10)),
            ..default()
        },
        children![
            (ImageNode::new(sprites.get(card.sprite_name()).image), icon),
            label(price, 16.0),
        ],
    )
}

fn choose(
    controls: Res<Controls>,
    menus: Query<(Entity, &SeatMenu, &Owner)>,
    mut choices: ResMut<Choices>,
    mut sounds: MessageWriter<UiSound>,
    mut commands: Commands,
) {
    for (menu, _, &owner) in menus
        .iter()
        .filter(|(_, menu, _)| **menu == SeatMenu::Build)
    {
        let seat = controls.seat(owner.0);
        if let Some(direction) = seat.stepped() {
            let step = if matches!(direction, Direction::Right | Direction::Down) {
                1
            } else {
                CARDS - 1
            };
            let choice = &mut choices.0[owner.0.index()];
            *choice = (*choice + step) % CARDS;
            sounds.write(UiSound::Move);
        } else if seat.just_pressed(Action::Tongue) {
            commands.run_system_cached_with(send_order, (menu, owner));
        } else if seat.just_pressed(Action::Stomp) {
            sounds.write(UiSound::Back);
            commands.entity(menu).try_despawn();
        }
    }
}

/// The server judges the site and the price, and says why if it refuses.
fn send_order(
    In((menu, owner)): In<(Entity, Owner)>,
    choices: Res<Choices>,
    mut session: ResMut<ActiveSession>,
    mut commands: Commands,
) {
    session.0.request(Request::Wilds {
        seat: owner.0,
        order: choices.of(owner).order(),
    });
    commands.entity(menu).try_despawn();
}

/// The tile of a seat's frog, and the way that it faces.
fn stance(scene: &GameScene, owner: Owner) -> Option<(Tile, Direction)> {
    let seat = owner.view(scene)?;
    Some((
        Tile::containing(seat.position),
        scene.frog(seat)?.gait.facing,
    ))
}

fn thing_to_take_down(scene: &GameScene, owner: Owner) -> Option<(Building, Prop)> {
    let (tile, facing) = stance(scene, owner)?;
    Building::ahead_of(tile, facing, scene.props.iter().copied())
}

fn show_cards(
    current: CurrentScene,
    known: Res<KnownWorld>,
    choices: Res<Choices>,
    controls: Res<Controls>,
    mut cards: Query<(&Card, &Owner, &Children, &mut BorderColor)>,
    mut icons: Query<&mut ImageNode>,
    mut explanations: Query<(&Owner, &mut Text), With<Explanation>>,
) {
    let stock = known.atlas.standing.stock;
    // What confirming would do, or why it would do nothing.
    let offer = |card, owner| match card {
        Card::Build(building) => match building.price().saturating_sub(stock) {
            0 => Ok("build".to_owned()),
            short => Err(format!("{short} more metal needed")),
        },
        Card::TakeDown => match current
            .scene()
            .and_then(|scene| thing_to_take_down(scene, owner))
        {
            Some((building, _)) => Ok(format!(
                "take down the {}, for {} metal",
                building.name(),
                building.refund()
            )),
            None => Err("Face something that was built".to_owned()),
        },
    };
    for (&card, &owner, children, mut border) in &mut cards {
        border.set_if_neq(BorderColor::all(if choices.of(owner) == card {
            GOLD
        } else {
            Color::NONE
        }));
        if let Ok(mut icon) = icons.get_mut(children[0]) {
            (icon.color).set_alpha(offer(card, owner).map_or(DIMMED, |_| 1.0));
        }
    }
    for (&owner, mut text) in &mut explanations {
        let card = choices.of(owner);
        let [confirm, back] =
            [Action::Tongue, Action::Stomp].map(|action| controls.seat(owner.0).label(action));
        let offer = offer(card, owner).map_or_else(identity, |deed| format!("[{confirm}] {deed}"));
        write(
            &mut text,
            format!("{}\n{offer}   [{back}] back", card.purpose()),
        );
    }
}

fn show_ghosts(
    current: CurrentScene,
    mapper: ScreenMapper,
    choices: Res<Choices>,
    sprites: Res<Sprites>,
    mut ghosts: Query<(&Owner, &mut Node, &mut ImageNode), With<Ghost>>,
) {
    let Some(scene) = current.scene() else {
        return;
    };
    for (&owner, mut node, mut image) in &mut ghosts {
        let (Some((tile, facing)), Some(screen)) = (stance(scene, owner), mapper.of(owner)) else {
            continue;
        };
        let card = choices.of(owner);
        let (at, opacity) = match (card, thing_to_take_down(scene, owner)) {
            (Card::Build(building), _) => (building.site(tile, facing).centre(), 0.6),
            (Card::TakeDown, Some((_, thing))) => (thing.position, 1.0),
            (Card::TakeDown, None) => (tile.neighbour(facing).centre(), DIMMED),
        };
        let sprite = sprites.get(card.sprite_name());
        place(
            &mut node,
            screen.locate(at),
            sprite.size * screen.pixels_per_unit,
        );
        *image = ImageNode::new(sprite.image).with_color(Color::WHITE.with_alpha(opacity));
    }
}
