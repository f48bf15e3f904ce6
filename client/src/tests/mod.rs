//! The client without a window, on a manual clock, played through Bevy's input messages.

mod files;
mod identity;
mod keyboard;
mod online;
mod pads;
mod party;
mod replays;
mod together;
mod typing;
mod votes;
mod wilds;

use std::fs;

use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::{ButtonState, InputPlugin};
use bevy::input_focus::{InputDispatchPlugin, InputFocusPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::text::{FontCx, TextPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::ui_widgets::EditableTextInputPlugin;
use bevy::window::PrimaryWindow;
use clap::Parser;
use tempfile::TempDir;
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::units::{TICK_DURATION, Tick, Tile};

use crate::base::cli::Flags;
use crate::base::current_scene::ActiveSession;
use crate::base::folders::Folders;
use crate::base::screen::Screen;
use crate::play::LocalServer;
use crate::ui::menu::{Element, Menus};

/// Plain grass, with a bay three hops above the first start.
const MEADOW: &str = "version = 1\nname = 'Meadow'\nmap = '''
..........
..........
..........
..........
..........
'''
objects = [
    { kind = 'start', at = [1, 1] }, { kind = 'start', at = [4, 1] },
    { kind = 'start', at = [6, 1] }, { kind = 'start', at = [8, 1] },
    { kind = 'bay', at = [1, 4] },
]";
/// A level of Together: two frogs, with a fly on the first one's way to the home pond.
const PAIR: &str = "version = 2\nname = 'Side by side'\nfrogs = 2\npar = 60\nmap = '''
..........
..........
..........
..........
..........
..........
..........
..........
'''
objects = [
    { kind = 'start', at = [3, 1] }, { kind = 'start', at = [4, 1] }, { kind = 'start', at = [7, 1] },
    { kind = 'fly', at = [3, 2] }, { kind = 'home_pond', at = [4, 6] },
]";
/// Frames for a press to be seen, sent and carried out.
const SETTLE: u32 = 14;
/// Frames for a new frog to appear.
pub(crate) const ARRIVE: u32 = 60;

/// The parts of the engine that a text field needs.
fn text_input(app: &mut App) {
    app.world_mut().spawn((Window::default(), PrimaryWindow));
    app.add_plugins((
        AssetPlugin::default(),
        TextPlugin,
        InputFocusPlugin,
        InputDispatchPlugin,
        EditableTextInputPlugin,
    ))
    .init_resource::<UiScale>()
    .add_message::<Ime>()
    .add_message::<Pointer<Release>>();
    // The cursor moves by the shapes of the letters, so it needs a font.
    let mut fonts = app.world_mut().resource_mut::<FontCx>();
    fonts
        .collection
        .register_fonts(dejavu::sans::regular().to_vec().into(), None);
    fonts.set_sans_serif_family("DejaVu Sans").unwrap();
}

pub(crate) struct Couch {
    pub(crate) app: App,
    home: TempDir,
}

impl Couch {
    /// `MEADOW` or `PAIR` among the flags stands for a file with that level. No frame has run yet.
    pub(crate) fn new(flags: &str) -> Couch {
        Couch::at(tempfile::tempdir().unwrap(), flags)
    }

    fn at(home: TempDir, flags: &str) -> Couch {
        let flags = flags.split_whitespace().map(|flag| {
            let level = match flag {
                "MEADOW" => MEADOW,
                "PAIR" => PAIR,
                _ => return flag.into(),
            };
            let file = home.path().join(format!("{}.toml", flag.to_lowercase()));
            fs::write(&file, level).unwrap();
            file.into_os_string()
        });
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin))
            .add_plugins(text_input)
            .add_message::<CursorMoved>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(TICK_DURATION))
            .insert_resource(Folders::all_in(home.path()))
            .insert_resource(Flags::parse_from(
                ["tugpond".into()].into_iter().chain(flags),
            ))
            .add_plugins(crate::shell);
        Couch { app, home }
    }

    fn started(flags: &str) -> Couch {
        let mut couch = Couch::new(flags);
        couch.run(ARRIVE);
        couch
    }

    pub(crate) fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    fn world(&self) -> &World {
        self.app.world()
    }

    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState, text: Option<&str>) {
        let logical_key = match (key_code, text) {
            (KeyCode::Enter, _) => Key::Enter,
            (_, Some(text)) => Key::Character(text.into()),
            _ => Key::Unidentified(NativeKey::Unidentified),
        };
        self.key_as(key_code, logical_key, state);
    }

    fn key_as(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            _ => None,
        };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
        self.run(1);
    }

    pub(crate) fn tap(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed, None);
        self.key(key, ButtonState::Released, None);
        self.run(SETTLE);
    }

    /// On a key that would also move the frog or the focus, if it got through.
    fn type_line(&mut self, line: &str) {
        for character in line.chars() {
            self.key(
                KeyCode::KeyW,
                ButtonState::Pressed,
                Some(&character.to_string()),
            );
            self.key(KeyCode::KeyW, ButtonState::Released, None);
        }
        self.tap(KeyCode::Enter);
    }

    fn plug_new(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        self.plug(pad);
        pad
    }

    fn plug(&mut self, pad: Entity) {
        self.connect(
            pad,
            GamepadConnection::Connected {
                name: "Pad".into(),
                vendor_id: None,
                product_id: None,
            },
        );
    }

    fn unplug(&mut self, pad: Entity) {
        self.connect(pad, GamepadConnection::Disconnected);
    }

    fn connect(&mut self, pad: Entity, connection: GamepadConnection) {
        self.send(GamepadConnectionEvent::new(pad, connection));
        self.run(2);
    }

    fn press(&mut self, pad: Entity, button: GamepadButton) {
        for value in [1.0, 0.0] {
            self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
                pad, button, value,
            )));
            self.run(1);
        }
        self.run(SETTLE);
    }

    fn lean(&mut self, pad: Entity, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            pad, axis, value,
        )));
        self.run(1);
    }

    pub(crate) fn screen(&self) -> Screen {
        *self.world().resource::<State<Screen>>().get()
    }

    fn scene(&self) -> &GameScene {
        self.world().resource::<ActiveSession>().0.scene().unwrap()
    }

    fn seats(&self) -> &[SeatView] {
        &self.scene().seats
    }

    fn tiles(&self) -> Vec<[i32; 2]> {
        self.seats()
            .iter()
            .map(|view| Tile::containing(view.position).into())
            .collect()
    }

    fn tick(&self) -> Tick {
        self.world().resource::<LocalServer>().game().tick()
    }

    /// Confirms the widget of the top page that has this text, moving the focus with the arrows.
    #[track_caller]
    fn choose(&mut self, words: &str) {
        self.focus(words);
        self.tap(KeyCode::Enter);
    }

    #[track_caller]
    fn focus(&mut self, words: &str) {
        for _ in 0..12 {
            for _ in 0..3 {
                let focused = self.world().resource::<Menus>().focused().cloned();
                match focused {
                    Some(
                        Element::Button(text) | Element::Entry(text, _) | Element::Choice(text, _),
                    ) if text == words => {
                        return;
                    }
                    Some(Element::Button(_)) => self.tap(KeyCode::ArrowRight),
                    _ => break,
                }
            }
            self.tap(KeyCode::ArrowDown);
        }
        panic!("nothing on the page is called {words}");
    }

    /// Whether any text on the screen contains `words`.
    fn shows(&mut self, words: &str) -> bool {
        let world = self.app.world_mut();
        world
            .query::<&Text>()
            .iter(world)
            .any(|text| text.contains(words))
    }
}
