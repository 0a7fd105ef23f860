//! The phases of a tick. Within a per-character phase, a character reads only what earlier phases wrote.

pub mod actions;
pub mod character_pushes;
pub mod collider_commands;
pub mod commands;
pub mod contact_events;
pub mod crowd;
pub mod crowd_exit;
pub mod executor;
pub mod finish;
pub mod mode;
pub mod modifiers;
pub mod movement;
pub mod movers;
pub mod overlaps;
pub mod plan;
pub mod platforms;
pub mod publish;
pub mod pushes;
pub mod rebound;
pub mod setting_commands;
pub mod stacks;
pub mod triggers;
pub mod yield_sum;
