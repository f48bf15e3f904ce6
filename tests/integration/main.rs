mod online;
mod rope;
mod rules;
mod water;
mod drafts;
mod level_files;
