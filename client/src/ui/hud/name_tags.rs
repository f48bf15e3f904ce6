//! A name under each frog, and at the edge of the view an arrow to each friend who is out of it.

use bevy::prelude::*;
use tugpond_shared::outfit::Colour;
use tugpond_shared::party::{PartyStage, PartyStatus};
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Condition, PlayerId, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::TILE;

use super::player_panel::PanelAreas;
use super::{Owner, Readout, in_each_view, redraw};
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::draw::camera::{View, Views};
use crate::draw::outfit;
use crate::play::SecondFrog;
use crate::ui::widgets::{CREAM, INK, SHADE, icon, row, tinted};

/// In a crowd only the nearest frogs are named.
const MAX_TAGS: usize = 12;
/// Among more players than this, only those on this machine get arrows.
const MAX_FRIENDS: usize = 8;
/// World units from a frog to the middle of a tag that is under it, and of one over its hat.
const DROP: f32 = 0.66 * TILE;
const RISE: f32 = 0.85 * TILE;
/// World units across a frog, which no tag covers.
const FROG_SIZE: f32 = 0.8 * TILE;
const TEXT_SIZE: f32 = 12.0;
const ARROW_SIZE: f32 = 26.0;
/// Logical pixels between a tag and the edge of its view.
const EDGE_GAP: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(in_each_view::<NameTags>).add_systems(
        Update,
        (
            choose.in_set(ClientSystems::Ui),
            place.after(redraw::<NameTags>),
        ),
    );
}

/// In the order of their players, so that the nodes are made again only when somebody changes.
#[derive(Component, Default, PartialEq)]
struct NameTags(Vec<Tag>);

/// Also on the tag's anchor: a node of no size, on which the tag is centred.
#[derive(Component, Clone, PartialEq)]
struct Tag {
    player: PlayerId,
    name: PlayerName,
    colour: Colour,
    is_out_of_view: bool,
    needs_help: bool,
    /// It is the one of a lone player's frogs that has the buttons.
    is_steered: bool,
}

#[derive(Component)]
struct FriendArrow;

fn frogs(scene: &GameScene) -> impl Iterator<Item = (PlayerId, Vec2, Condition)> {
    scene.props.iter().filter_map(|prop| match prop.state {
        ThingState::Frog(frog)
            if !matches!(frog.condition, Condition::Away | Condition::Dead(_)) =>
        {
            Some((frog.player, prop.position, frog.condition))
        }
        _ => None,
    })
}

/// A brawl has room only for the names of people on other machines. This one's frogs have markers.
fn is_named(party: &PartyStatus, player: PlayerId, is_own: bool) -> bool {
    let is_human = party
        .member(player)
        .is_some_and(|member| member.bot.is_none());
    party.stage == PartyStage::Countdown || (party.stage.is_live() && is_human && !is_own)
}

fn choose(
    current: CurrentScene,
    views: Res<Views>,
    second: Res<SecondFrog>,
    mut readouts: Query<(&Owner, &mut NameTags)>,
) {
    for (owner, mut readout) in &mut readouts {
        let scene = current.scene().filter(|scene| scene.players.len() > 1);
        let Some((scene, view)) = scene.zip(views.led_by(owner.0)) else {
            readout.set_if_neq(NameTags::default());
            continue;
        };
        let seat_of = |player| {
            (scene.seats.iter())
                .find(|own| own.player == player)
                .map(|own| own.seat)
        };
        let party = current.party();
        let mut near: Vec<_> = frogs(scene)
            .filter(|&(player, ..)| {
                party.is_none_or(|party| is_named(party, player, seat_of(player).is_some()))
            })
            .filter(|&(player, at, _)| {
                view.area().contains(at)
                    || scene.players.len() <= MAX_FRIENDS
                    || seat_of(player).is_some()
            })
            .collect();
        near.sort_by_key(|&(player, at, _)| {
            (seat_of(player).is_none(), at.distance(view.centre) as u32)
        });
        near.truncate(MAX_TAGS);
        near.sort_by_key(|(player, ..)| *player);
        let tags = near.into_iter().filter_map(|(player, at, condition)| {
            Some(Tag {
                player,
                name: scene.players.get(&player)?.name.clone(),
                colour: current.outfit(player).colour,
                is_out_of_view: !view.area().contains(at),
                needs_help: condition.needs_rescue() && party.is_none(),
                is_steered: second
                    .active()
                    .is_some_and(|active| seat_of(player) == Some(active)),
            })
        });
        readout.set_if_neq(NameTags(tags.collect()));
    }
}

fn place(
    current: CurrentScene,
    views: Res<Views>,
    panels: Res<PanelAreas>,
    readouts: Query<(&Owner, &ComputedNode, &Children), With<NameTags>>,
    children: Query<&Children>,
    mut anchors: Query<(&Tag, &mut UiTransform)>,
    mut arrows: Query<&mut UiTransform, (With<FriendArrow>, Without<Tag>)>,
) {
    for (&owner, root, tags) in &readouts {
        let Some((scene, view)) = current.scene().zip(views.led_by(owner.0)) else {
            continue;
        };
        let scale = root.inverse_scale_factor();
        let mut taken = vec![panels.of(owner)];
        for anchor in tags.iter() {
            if let Ok((tag, mut transform)) = anchors.get_mut(anchor)
                && let Some((_, frog, _)) = frogs(scene).find(|(player, ..)| *player == tag.player)
            {
                let neighbours = frogs(scene)
                    .map(|(_, at, _)| at)
                    .filter(|at| (FROG_SIZE / 2.0..4.0 * TILE).contains(&at.distance(frog)))
                    .map(|at| {
                        Rect::from_center_size(
                            view.pixel_of(at),
                            Vec2::splat(FROG_SIZE / view.units_per_pixel),
                        )
                    });
                let obstacles: Vec<Rect> = taken.iter().copied().chain(neighbours).collect();
                let spot = find_room(view, frog, tag.size() / scale, EDGE_GAP / scale, &obstacles);
                taken.push(spot);
                let at = spot.center() * scale;
                transform.translation = Val2::px(at.x, at.y);
                let mut own = arrows.iter_many_mut(children.iter_descendants(anchor));
                if let Some(mut arrow) = own.fetch_next() {
                    arrow.rotation =
                        Rot2::radians((view.pixel_of(frog) - spot.center()).to_angle());
                }
            }
        }
    }
}

/// Under the frog, over it or as near as can be, and clear of what is `taken`. In physical pixels.
fn find_room(view: &View, frog: Vec2, size: Vec2, gap: f32, taken: &[Rect]) -> Rect {
    let inset = size / 2.0 + gap;
    let limit = view.viewport.size().as_vec2() - inset;
    let [wanted, above] =
        [-DROP, RISE].map(|up| view.pixel_of(frog + Vec2::Y * up).min(limit).max(inset));
    // Tags stack downwards, unless they are at the foot of the view.
    let step = if wanted.y + 3.0 * size.y > limit.y {
        -size.y
    } else {
        size.y
    };
    let stack = (1..MAX_TAGS).map(|rung| wanted + Vec2::Y * step * rung as f32);
    let mut spots = ([wanted, above].into_iter().chain(stack))
        .map(|centre| Rect::from_center_size(centre, size));
    let is_free = |spot: &Rect| {
        taken
            .iter()
            .all(|other| other.intersect(spot.inflate(-1.0)).is_empty())
    };
    spots
        .find(is_free)
        .unwrap_or(Rect::from_center_size(wanted, size))
}

impl Tag {
    fn text(&self) -> String {
        match self.needs_help {
            true => format!("Help {}!", self.name),
            false => self.name.to_string(),
        }
    }

    /// In logical pixels. It is an estimate, since a new tag is placed before it is laid out.
    fn size(&self) -> Vec2 {
        let text = Vec2::new(0.7 * self.text().chars().count() as f32 + 1.0, 1.5) * TEXT_SIZE;
        match self.is_out_of_view {
            true => Vec2::new(text.x + ARROW_SIZE + 4.0, ARROW_SIZE + 4.0),
            false => text,
        }
    }
}

impl Readout for NameTags {
    const LAYER: i32 = 9;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        for tag in &self.0 {
            let anchor = Node {
                position_type: PositionType::Absolute,
                left: px(0),
                top: px(0),
                width: px(0),
                height: px(0),
                ..row(0.0)
            };
            let backing = Node {
                flex_shrink: 0.0,
                padding: UiRect::axes(px(6), px(1)),
                border_radius: BorderRadius::MAX,
                ..row(3.0)
            };
            let colour = outfit::colour(tag.colour);
            let (fill, ink) = match (tag.is_steered, tag.needs_help) {
                (true, _) => (colour, INK),
                (false, true) => (CREAM, INK),
                (false, false) => (SHADE, colour),
            };
            view.spawn((tag.clone(), anchor)).with_children(|anchor| {
                anchor
                    .spawn((backing, BackgroundColor(fill)))
                    .with_children(|inside| {
                        if tag.is_out_of_view {
                            inside.spawn((
                                FriendArrow,
                                icon("arrow", ARROW_SIZE),
                                ImageNode::default().with_color(colour),
                            ));
                        }
                        inside.spawn((tinted(tag.text(), TEXT_SIZE, ink), TextLayout::no_wrap()));
                    });
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vec2 = Vec2::new(60.0, 20.0);

    #[test]
    fn tags_of_frogs_in_one_place_stay_apart_and_in_view_wherever_that_is() {
        let view = View {
            seats: default(),
            viewport: URect::new(0, 0, 800, 600),
            centre: Vec2::ZERO,
            units_per_pixel: 1.0,
        };
        for frog in [
            Vec2::ZERO,
            Vec2::new(5000.0, 0.0),
            Vec2::new(-900.0, -4000.0),
            Vec2::new(0.0, 700.0),
        ] {
            let mut taken = Vec::new();
            for _ in 0..4 {
                let spot = find_room(&view, frog, SIZE, 6.0, &taken);
                assert_eq!(view.viewport.as_rect().intersect(spot), spot);
                assert!(
                    taken
                        .iter()
                        .all(|other: &Rect| other.intersect(spot).is_empty())
                );
                taken.push(spot);
            }
        }
    }
}
