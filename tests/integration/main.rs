mod online;
mod rope;
mod water;
