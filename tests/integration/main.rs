mod campaign;
mod draft_areas;
mod drafts;
mod hosting;
mod keys;
mod layers;
mod level_files;
mod level_mistakes;
mod online;
mod rope;
mod rules;
mod saves;
mod solutions;
mod together;
mod water;
mod wilds;
#[cfg(target_os = "linux")]
mod window;
