//! Chooses a graphics back end that works. Left alone, Bevy gives up when its first choice fails.

use bevy::prelude::*;
use bevy::tasks::block_on;
use wgpu::{Adapter, Backends, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor};

/// `WGPU_BACKEND` has the last word. If nothing works, it is left to Bevy to say so.
pub(crate) fn choose() -> Backends {
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    let candidates = allowed & Instance::enabled_backend_features();
    if candidates.iter().count() < 2 {
        return allowed;
    }
    let mut adapters = Vec::from_iter(candidates.iter().filter_map(best_adapter));
    adapters.sort_by_key(|adapter| adapter.get_info().device_type == DeviceType::Cpu);
    let working = adapters.iter().find(|adapter| gives_device(adapter));
    working.map_or(allowed, |adapter| adapter.get_info().backend.into())
}

/// The one that Bevy would take, if it had only this back end.
fn best_adapter(backends: Backends) -> Option<Adapter> {
    let instance = Instance::new(InstanceDescriptor {
        backends,
        ..InstanceDescriptor::new_without_display_handle()
    });
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::HighPerformance),
        ..default()
    };
    block_on(instance.request_adapter(&options)).ok()
}

fn gives_device(adapter: &Adapter) -> bool {
    let wanted = DeviceDescriptor {
        required_limits: adapter.limits(),
        ..default()
    };
    let backend = adapter.get_info().backend;
    block_on(adapter.request_device(&wanted))
        .inspect_err(|error| eprintln!("Graphics by {backend} do not work here: {error}"))
        .is_ok()
}
