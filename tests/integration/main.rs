mod online;
mod rope;
mod rules;
mod saves;
mod water;
mod drafts;
mod level_files;
mod wilds;
