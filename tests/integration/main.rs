mod online;
mod rope;
mod rules;
mod water;
