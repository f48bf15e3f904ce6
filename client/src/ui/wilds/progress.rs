//! The stock, the team's goal, the next job and any call for help, in the corner of each view.

use bevy::ecs::spawn::SpawnIter;
use bevy::prelude::*;
use tugpond_shared::scene::GameScene;
use tugpond_shared::wilds::{Quota, Standing};

use super::jobs::JobCard;
use super::{KnownWorld, Owner, ViewRoot, WildsSystems};
use crate::base::action::Action;
use crate::base::current_scene::CurrentScene;
use crate::platform::input::Controls;
use crate::ui::widgets::{
    CREAM, FADED_INK, GOLD, LEAF, card, column, icon, label, meter, row, tinted,
};

/// Logical pixels inside each card.
const WIDTH: f32 = 214.0;
/// What a note's icon and the gap after it leave for its title.
const TITLE_WIDTH: f32 = WIDTH - 26.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add_corner)
        .add_systems(Update, fill_corners.in_set(WildsSystems::Control));
}

/// What the corner shows now.
#[derive(Component, Default, PartialEq)]
struct Corner {
    stock: u64,
    /// Each step of the goal that is in hand, and the share of it that is done.
    steps: Vec<(String, f32)>,
    /// The job, and then any call.
    notes: Vec<JobCard>,
}

fn add_corner(added: On<Add, ViewRoot>, owners: Query<&Owner>, mut commands: Commands) -> Result {
    commands.spawn((
        Corner::default(),
        *owners.get(added.entity)?,
        Node {
            position_type: PositionType::Absolute,
            left: px(12),
            top: px(12),
            ..column(7.0)
        },
        Pickable::IGNORE,
        ChildOf(added.entity),
    ));
    Ok(())
}

fn fill_corners(
    known: Res<KnownWorld>,
    current: CurrentScene,
    controls: Res<Controls>,
    mut corners: Query<(Entity, &Owner, &mut Corner)>,
    mut commands: Commands,
) {
    let Some(scene) = current.scene() else {
        return;
    };
    for (entity, &owner, mut corner) in &mut corners {
        let job = known.job(owner, scene).map(JobCard::of);
        let now = Corner {
            stock: known.atlas.standing.stock,
            steps: steps(known.atlas.standing, known.journal.quota),
            notes: Vec::from_iter(job.into_iter().chain(call(&known, owner, scene, &controls))),
        };
        if corner.set_if_neq(now) {
            let mut entity = commands.entity(entity);
            entity.despawn_children().with_child(standing_card(&corner));
            for note in &corner.notes {
                entity.with_child(note_card(note.clone()));
            }
        }
    }
}

fn steps(standing: Standing, quota: Quota) -> Vec<(String, f32)> {
    let Standing { chain, lode, .. } = standing;
    let share = |done: u32, needed: u32| done as f32 / needed.max(1) as f32;
    if standing.winched_percent > 0 {
        let winched = share(standing.winched_percent.into(), 100);
        return vec![("The lode is coming loose".into(), winched)];
    }
    if chain.is_met() && quota.is_met() {
        let words = format!("Lode: {} of {} banked", lode.done, lode.needed);
        return vec![(words, share(lode.done.into(), lode.needed.into()))];
    }
    let ponds = match chain.needed.saturating_sub(chain.done) {
        0 => "Pond chain: at the lode".into(),
        left => format!("Pond chain: {left} m to go"),
    };
    let [done, needed] = [quota.done, quota.needed].map(|metal| in_thousands(metal.into()));
    let metal = match quota.crew {
        0 | 1 => format!("Quota: {done} of {needed}"),
        crew => format!("Quota for {crew}: {done} of {needed}"),
    };
    let mut steps = vec![(ponds, share(chain.done.into(), chain.needed.into()))];
    // A server of the first release sets none.
    steps.extend((quota.needed > 0).then(|| (metal, share(quota.done, quota.needed))));
    steps
}

/// With a comma before each three digits.
fn in_thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", in_thousands(number / 1000), number % 1000),
    }
}

fn call(
    known: &KnownWorld,
    owner: Owner,
    scene: &GameScene,
    controls: &Controls,
) -> Option<JobCard> {
    let own = owner.view(scene)?.player;
    let (title, how) = match known.newest_call(owner, scene) {
        Some((_, name)) => {
            let menu = controls.seat(owner.0).label(Action::Build);
            (
                format!("{name} calls for help"),
                format!("Go there from the [{menu}] menu"),
            )
        }
        None if known.journal.calls.iter().any(|call| call.player == own) => (
            "Your call is out".into(),
            "Friends can travel to you".into(),
        ),
        None => return None,
    };
    let icon = "emote_help";
    Some(JobCard { icon, title, how })
}

fn small_card() -> impl Bundle {
    let layout = Node {
        align_items: AlignItems::Start,
        padding: UiRect::axes(px(10), px(6)),
        ..column(2.0)
    };
    (card(layout, 16.0, CREAM), Pickable::IGNORE)
}

fn standing_card(corner: &Corner) -> impl Bundle + use<> {
    let stock = format!("{} metal", in_thousands(corner.stock));
    let step = |(words, done): (String, f32)| {
        let colour = if done < 1.0 { GOLD } else { LEAF };
        let layout = Node {
            align_items: AlignItems::Start,
            ..column(1.0)
        };
        (
            layout,
            children![label(words, 12.0), meter(done, colour, WIDTH)],
        )
    };
    let children = (
        Spawn((
            row(6.0),
            children![icon("icon_nugget", 26.0), label(stock, 21.0)],
        )),
        SpawnIter(corner.steps.clone().into_iter().map(step)),
    );
    (small_card(), Children::spawn(children))
}

fn note_card(note: JobCard) -> impl Bundle {
    let wrapped = |width| Node {
        width: px(width),
        ..default()
    };
    // Straight in a row, text would get the height that it has with one word to a line.
    let column = Node {
        flex_direction: FlexDirection::Column,
        ..wrapped(TITLE_WIDTH)
    };
    let title = (label(note.title, 14.0), wrapped(TITLE_WIDTH));
    let title = (column, children![title]);
    (
        small_card(),
        children![
            (row(6.0), children![icon(note.icon, 20.0), title]),
            (tinted(note.how, 12.0, FADED_INK), wrapped(WIDTH)),
        ],
    )
}
