//! Each rule of the game, played out on a small level with no network.

mod abuse;
mod arcade;
mod checkpoints;
mod creatures;
mod fairness;
mod floating;
mod flow;
mod hopping;
mod machines;
mod stage;
mod swinging;
mod teamwork;
mod tongue;
mod towing;
mod trial;
