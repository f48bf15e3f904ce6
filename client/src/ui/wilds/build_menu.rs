//! A row of things to build, with a ghost of the chosen one where it would go.

use bevy::prelude::*;
use tugpond_shared::message::Request;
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

/// Each seat's place in [`Building::ALL`]. It is kept, so that a long bridge is quick to lay.
#[derive(Resource, Default)]
struct Choices([usize; 4]);

impl Choices {
    fn of(&self, owner: Owner) -> Building {
        Building::ALL[self.0[owner.0.index()]]
    }
}

#[derive(Component)]
struct Card(Building);

#[derive(Component)]
struct Explanation;

#[derive(Component)]
struct Ghost;

fn sprite_name(building: Building) -> &'static str {
    match building {
        Building::Post => "post",
        Building::Bridge => "bridge",
        Building::StoneBox => "box",
        Building::Raft => "raft",
        Building::HomePond => "home_pond",
    }
}

fn purpose(building: Building) -> &'static str {
    match building {
        Building::Post => "Post: something to reel from, pull round or winch with",
        Building::Bridge => "Bridge: one tile of dry footing over water",
        Building::StoneBox => "Stone box: shields from waves, sinks to a stepping stone",
        Building::Raft => "Raft: carries frogs and nuggets over water",
        Building::HomePond => "Home pond: bank, wake and travel here; extends the chain",
    }
}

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
    let card_case = commands.spawn((panel(), ChildOf(holder))).id();
    let row = commands
        .spawn((
            Node {
                justify_content: JustifyContent::Center,
                ..default()
            },
            ChildOf(card_case),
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
        ChildOf(card_case),
    ));
    for (index, building) in Building::ALL.into_iter().enumerate() {
        commands
            .spawn((card(building, &sprites), owner, ChildOf(row)))
            .observe(move |_: On<Pointer<Over>>, mut choices: ResMut<Choices>| {
                choices.0[owner.0.index()] = index
            })
            .observe(move |_: On<Pointer<Click>>, mut commands: Commands| {
                commands.run_system_cached_with(build, (menu, owner))
            });
    }
}

fn card(building: Building, sprites: &Sprites) -> impl Bundle {
    let icon = Node {
        width: vmin(8),
        height: vmin(8),
        ..default()
    };
    (
        Card(building),
        Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            padding: UiRect::axes(px(8), px(4)),
            border: px(3).all(),
            border_radius: BorderRadius::all(px(10)),
            ..default()
        },
        children![
            (
                ImageNode::new(sprites.get(sprite_name(building)).image),
                icon
            ),
            label(building.price().to_string(), 16.0),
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
    const COUNT: usize = Building::ALL.len();
    for (menu, _, &owner) in menus
        .iter()
        .filter(|(_, menu, _)| **menu == SeatMenu::Build)
    {
        let seat = controls.seat(owner.0);
        if let Some(direction) = seat.stepped() {
            let step = if matches!(direction, Direction::Right | Direction::Down) {
                1
            } else {
                COUNT - 1
            };
            let choice = &mut choices.0[owner.0.index()];
            *choice = (*choice + step) % COUNT;
            sounds.write(UiSound::Move);
        } else if seat.just_pressed(Action::Tongue) {
            commands.run_system_cached_with(build, (menu, owner));
        } else if seat.just_pressed(Action::Stomp) {
            sounds.write(UiSound::Back);
            commands.entity(menu).try_despawn();
        }
    }
}

/// The server judges the site and the price, and says why if it refuses.
fn build(
    In((menu, owner)): In<(Entity, Owner)>,
    choices: Res<Choices>,
    mut session: ResMut<ActiveSession>,
    mut commands: Commands,
) {
    session.0.request(Request::Wilds {
        seat: owner.0,
        order: Order::Build(choices.of(owner)),
    });
    commands.entity(menu).try_despawn();
}

fn show_cards(
    known: Res<KnownWorld>,
    choices: Res<Choices>,
    controls: Res<Controls>,
    mut cards: Query<(&Card, &Owner, &Children, &mut BorderColor)>,
    mut icons: Query<&mut ImageNode>,
    mut explanations: Query<(&Owner, &mut Text), With<Explanation>>,
) {
    let stock = known.atlas.standing.stock;
    for (&Card(building), &owner, children, mut border) in &mut cards {
        border.set_if_neq(BorderColor::all(if choices.of(owner) == building {
            GOLD
        } else {
            Color::NONE
        }));
        if let Ok(mut icon) = icons.get_mut(children[0]) {
            icon.color.set_alpha(if building.price() <= stock {
                1.0
            } else {
                DIMMED
            });
        }
    }
    for (&owner, mut text) in &mut explanations {
        let building = choices.of(owner);
        let [confirm, back] =
            [Action::Tongue, Action::Stomp].map(|action| controls.seat(owner.0).label(action));
        let offer = match building.price().saturating_sub(stock) {
            0 => format!("[{confirm}] build"),
            short => format!("{short} more metal needed"),
        };
        write(
            &mut text,
            format!("{}\n{offer}   [{back}] back", purpose(building)),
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
    for (&owner, mut node, mut image) in &mut ghosts {
        let frog = current.scene().and_then(|scene| {
            owner
                .view(scene)
                .and_then(|seat| Some((seat, scene.frog(seat)?)))
        });
        let (Some((seat, frog)), Some(screen)) = (frog, mapper.of(owner)) else {
            continue;
        };
        let building = choices.of(owner);
        let site = building.site(Tile::containing(seat.position), frog.gait.facing);
        let sprite = sprites.get(sprite_name(building));
        place(
            &mut node,
            screen.locate(site.centre()),
            sprite.size * screen.pixels_per_unit,
        );
        *image = ImageNode::new(sprite.image).with_color(Color::WHITE.with_alpha(0.6));
    }
}
