mod rope;
mod water;
