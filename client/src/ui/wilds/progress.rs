//! The stock and the team's goal, in the corner of each view.

use bevy::prelude::*;
use tugpond_shared::status::Progress;
use tugpond_shared::wilds::Standing;

use super::{KnownWorld, ViewRoot, WildsSystems};
use crate::ui::widgets::{CREAM, GOLD, card, column, icon, label, meter, row};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add_card)
        .add_systems(Update, fill_cards.in_set(WildsSystems::Control));
}

/// What it shows now.
#[derive(Component)]
struct StandingCard(Option<Standing>);

fn add_card(added: On<Add, ViewRoot>, mut commands: Commands) {
    let layout = Node {
        position_type: PositionType::Absolute,
        left: px(12),
        top: px(12),
        align_items: AlignItems::Start,
        padding: UiRect::axes(px(10), px(7)),
        ..column(3.0)
    };
    commands.spawn((
        StandingCard(None),
        card(layout, 16.0, CREAM),
        ChildOf(added.entity),
    ));
}

fn fill_cards(
    known: Res<KnownWorld>,
    mut cards: Query<(Entity, &mut StandingCard)>,
    mut commands: Commands,
) {
    let standing = known.atlas.standing;
    for (entity, mut card) in &mut cards {
        if card.0.replace(standing) == Some(standing) {
            continue;
        }
        let (goal, Progress { done, needed }) = goal(standing);
        commands.entity(entity).despawn_children().insert(children![
            (
                row(6.0),
                children![
                    icon("icon_nugget", 26.0),
                    label(format!("{} metal", standing.stock), 21.0)
                ]
            ),
            (
                row(6.0),
                children![icon("icon_star", 18.0), label(goal, 13.0)]
            ),
            meter(f32::from(done) / f32::from(needed.max(1)), GOLD, 190.0),
        ]);
    }
}

fn goal(
    Standing {
        chain,
        lode,
        winched_percent,
        ..
    }: Standing,
) -> (String, Progress) {
    if winched_percent > 0 {
        let winched = Progress {
            done: winched_percent.into(),
            needed: 100,
        };
        ("The lode is coming loose".to_owned(), winched)
    } else if lode.done > 0 && lode.is_met() {
        ("The mother lode is yours!".to_owned(), lode)
    } else if chain.is_met() {
        (
            format!("Lode: {} of {} banked", lode.done, lode.needed),
            lode,
        )
    } else {
        (
            format!("Pond chain: {} m to go", chain.needed - chain.done),
            chain,
        )
    }
}
