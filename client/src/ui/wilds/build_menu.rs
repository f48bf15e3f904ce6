//! Two rows of things to build and do, with a ghost of the choice in the world.

use std::convert::identity;

use bevy::prelude::*;
use tugpond_shared::message::Request;
use tugpond_shared::units::Direction;
use tugpond_shared::wilds::Building;

use super::cards::{CARDS, COLUMNS, Card, planned_ropeway, stance, thing_to_take_down};
use super::pointers::ScreenMapper;
use super::seat_menu::SeatMenu;
use super::{KnownWorld, Owner, WildsSystems, filling, place, visible_if, write};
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
            (choose, show_cards, show_ghosts, show_spans)
                .chain()
                .in_set(WildsSystems::Control),
        );
}

/// Each seat's place among the cards. It is kept, so that a long bridge is quick to lay.
#[derive(Resource, Default)]
struct Choices([usize; 4]);

impl Choices {
    fn of(&self, owner: Owner) -> Card {
        CARDS[self.0[owner.0.index()]]
    }
}

#[derive(Component)]
struct Explanation;

#[derive(Component)]
struct Ghost;

/// The line along which a ropeway would run.
#[derive(Component)]
#[require(Node)]
struct SpanGhost;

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
        SpanGhost,
        owner,
        BackgroundColor(GOLD.with_alpha(0.8)),
        Visibility::Hidden,
        Pickable::IGNORE,
        ChildOf(menu),
    ));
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
    let grid = commands
        .spawn((
            Node {
                display: Display::Grid,
                grid_template_columns: RepeatedGridTrack::auto(COLUMNS as u16),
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
    for (index, kind) in CARDS.into_iter().enumerate() {
        commands
            .spawn((card(kind, &sprites), owner, ChildOf(grid)))
            .observe(move |_: On<Pointer<Over>>, mut choices: ResMut<Choices>| {
                choices.0[owner.0.index()] = index
            })
            .observe(move |_: On<Pointer<Click>>, mut commands: Commands| {
                commands.run_system_cached_with(send_order, (menu, owner))
            });
    }
}

fn card(card: Card, sprites: &Sprites) -> impl Bundle {
    let icon = Node {
        width: vmin(5.5),
        height: vmin(5.5),
        ..default()
    };
    (
        card,
        Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            padding: UiRect::axes(px(12), px(1)),
            border: px(3).all(),
            border_radius: BorderRadius::all(px(10)),
            ..default()
        },
        children![
            (ImageNode::new(sprites.get(card.sprite_name()).image), icon),
            label(card.caption(), 14.0),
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
            let choice = &mut choices.0[owner.0.index()];
            let step = match direction {
                Direction::Right => 1,
                Direction::Left => CARDS.len() - 1,
                Direction::Down => COLUMNS,
                Direction::Up => CARDS.len() - COLUMNS,
            };
            *choice = (*choice + step) % CARDS.len();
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
    known: Res<KnownWorld>,
    mut session: ResMut<ActiveSession>,
    mut commands: Commands,
) {
    let order = (session.0.scene()).and_then(|scene| choices.of(owner).order(&known, owner, scene));
    if let Some(order) = order {
        let seat = owner.0;
        session.0.request(Request::Wilds { seat, order });
    }
    commands.entity(menu).try_despawn();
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
    let Some(scene) = current.scene() else {
        return;
    };
    let offer = |card: Card, owner| card.offer(&known, owner, scene);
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
            (Card::Call | Card::Answer, _) => (tile.centre(), 0.0),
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

fn show_spans(
    current: CurrentScene,
    mapper: ScreenMapper,
    choices: Res<Choices>,
    mut ghosts: Query<(&Owner, &mut Node, &mut UiTransform, &mut Visibility), With<SpanGhost>>,
) {
    for (&owner, mut node, mut transform, mut visibility) in &mut ghosts {
        let plan = (current.scene())
            .filter(|_| choices.of(owner) == Card::Build(Building::Ropeway))
            .and_then(|scene| planned_ropeway(scene, owner).ok())
            .zip(mapper.of(owner));
        visibility.set_if_neq(visible_if(plan.is_some()));
        if let Some(((head, ropeway), screen)) = plan {
            let [from, to] = [head, ropeway.tail(head)].map(|post| screen.locate(post.centre()));
            place(
                &mut node,
                from.midpoint(to),
                Vec2::new(from.distance(to), 5.0),
            );
            transform.rotation = Rot2::radians((to - from).to_angle());
        }
    }
}
