//! The `.map` source format of Quake, Quake II, Quake III and Half-Life.

mod brush;
mod class;
mod contents;
mod coordinates;
mod dialect;
mod layers;
mod parser;
mod patch;
mod reader;
mod scanner;

pub use reader::read;
