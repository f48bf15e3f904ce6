<<<<<<< HEAD
mod campaign;
=======
>>>>>>> 1ae47ae (Write the hosting and security guides)
mod drafts;
mod hosting;
mod level_files;
mod online;
mod rope;
mod rules;
mod saves;
mod solutions;
mod water;
mod wilds;
