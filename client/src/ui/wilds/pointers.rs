//! An arrow that circles the frog: to the ore that its last stomp heard, and otherwise to its
//! next job.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::TILE;
use tugpond_shared::wilds::Job;

use super::{KnownWorld, Owner, ViewRoot, WildsSystems, logical_size, place, visible_if, write};
use crate::base::current_scene::{CurrentScene, Happened};
use crate::draw::camera::Views;
use crate::platform::assets::Sprites;
use crate::ui::widgets::{CREAM, GOLD, INK, centred, tinted};

const ECHO_SECONDS: f32 = 5.0;
/// World units from the frog to the arrow, and to the distance written beyond it.
const ARROW_ORBIT: f32 = 1.4 * TILE;
const LABEL_ORBIT: f32 = 2.4 * TILE;
/// World units within which a job is in plain sight, and needs no arrow.
const IN_SIGHT: f32 = 4.5 * TILE;
const ARROW_SIZE: f32 = 0.8 * TILE;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add_pointer).add_systems(
        Update,
        (hear_echoes, point).chain().in_set(WildsSystems::Control),
    );
}

/// Finds where the world is drawn in a seat's view.
#[derive(SystemParam)]
pub(super) struct ScreenMapper<'w, 's> {
    views: Res<'w, Views>,
    roots: Query<'w, 's, (&'static Owner, &'static ComputedNode), With<ViewRoot>>,
}

pub(super) struct ScreenMapping {
    centre: Vec2,
    middle: Vec2,
    pub(super) pixels_per_unit: f32,
}

impl ScreenMapper<'_, '_> {
    pub(super) fn of(&self, owner: Owner) -> Option<ScreenMapping> {
        let view = self.views.of(owner.0)?;
        let (_, root) = self.roots.iter().find(|(whose, _)| whose.0 == owner.0)?;
        Some(ScreenMapping {
            centre: view.centre,
            middle: logical_size(root) / 2.0,
            pixels_per_unit: root.inverse_scale_factor() / view.units_per_pixel,
        })
    }
}

impl ScreenMapping {
    pub(super) fn locate(&self, point: Vec2) -> Vec2 {
        self.middle + (point - self.centre) * Vec2::new(1.0, -1.0) * self.pixels_per_unit
    }
}

#[derive(Component)]
struct Arrow {
    distance_label: Entity,
    /// Where the last echo came from, and for how many more seconds that is shown.
    echo: (Vec2, f32),
}

fn add_pointer(
    added: On<Add, ViewRoot>,
    owners: Query<&Owner>,
    sprites: Res<Sprites>,
    mut commands: Commands,
) -> Result {
    let unseen = (ChildOf(added.entity), Visibility::Hidden, Pickable::IGNORE);
    let shadow = TextShadow {
        offset: Vec2::splat(1.5),
        color: INK,
    };
    let distance_label = commands
        .spawn((tinted("", 17.0, CREAM), centred(), unseen.clone()))
        .insert(shadow)
        .id();
    let arrow = Arrow {
        distance_label,
        echo: (Vec2::ZERO, 0.0),
    };
    commands.spawn((
        arrow,
        *owners.get(added.entity)?,
        ImageNode::new(sprites.get("arrow").image),
        unseen,
    ));
    Ok(())
}

fn hear_echoes(
    mut happened: MessageReader<Happened>,
    current: CurrentScene,
    mut arrows: Query<(&Owner, &mut Arrow)>,
) {
    for Happened(effect) in happened.read() {
        let EffectKind::Echo { towards, tiles } = effect.kind else {
            continue;
        };
        for (owner, mut arrow) in &mut arrows {
            if current
                .scene()
                .and_then(|scene| owner.view(scene))
                .is_some_and(|seat| Some(seat.player) == effect.by)
            {
                arrow.echo = (
                    effect.at.vector() + towards.vector() * f32::from(tiles) * TILE,
                    ECHO_SECONDS,
                );
            }
        }
    }
}

/// The frog's position, what its arrow points at, and the arrow's colour.
fn bearing(
    owner: Owner,
    arrow: &Arrow,
    scene: &GameScene,
    known: &KnownWorld,
) -> Option<(Vec2, Vec2, Color)> {
    let seat = owner.view(scene)?;
    let frog = seat.position;
    let (ore, seconds_left) = arrow.echo;
    let (target, colour, nearest) = match known.job(owner, scene)? {
        Job::Bank(pond) => (pond.centre(), CREAM, ARROW_ORBIT),
        _ if seconds_left > 0.0 => (ore, GOLD.with_alpha(seconds_left.min(1.0)), ARROW_ORBIT),
        job => (job.place().centre(), CREAM.with_alpha(0.7), IN_SIGHT),
    };
    (target.distance(frog) > nearest).then_some((frog, target, colour))
}

fn point(
    known: Res<KnownWorld>,
    current: CurrentScene,
    mapper: ScreenMapper,
    time: Res<Time<Real>>,
    mut arrows: Query<(
        &Owner,
        &mut Arrow,
        &mut Node,
        &mut ImageNode,
        &mut UiTransform,
        &mut Visibility,
    )>,
    mut labels: Query<(&mut Node, &mut Text, &mut Visibility), Without<Arrow>>,
) -> Result {
    for (&owner, mut arrow, mut node, mut image, mut transform, mut visibility) in &mut arrows {
        arrow.echo.1 = (arrow.echo.1 - time.delta_secs()).max(0.0);
        let aim = current
            .scene()
            .and_then(|scene| bearing(owner, &arrow, scene, &known))
            .zip(mapper.of(owner));
        let (mut label_node, mut text, mut label_visibility) =
            labels.get_mut(arrow.distance_label)?;
        visibility.set_if_neq(visible_if(aim.is_some()));
        label_visibility.set_if_neq(*visibility);
        let Some(((frog, target, colour), screen)) = aim else {
            continue;
        };
        let (heading, distance) = (target - frog).normalize_and_length();
        place(
            &mut node,
            screen.locate(frog + heading * ARROW_ORBIT),
            Vec2::splat(ARROW_SIZE * screen.pixels_per_unit),
        );
        transform.rotation = Rot2::radians(-heading.to_angle());
        image.color = colour;
        place(
            &mut label_node,
            screen.locate(frog + heading * LABEL_ORBIT),
            Vec2::new(80.0, 20.0),
        );
        write(
            &mut text,
            if distance > 2.0 * LABEL_ORBIT {
                format!("{:.0} m", distance / TILE)
            } else {
                String::new()
            },
        );
    }
    Ok(())
}
