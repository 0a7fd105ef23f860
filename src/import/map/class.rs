//! What an entity's class means for its brushes. The names are from the entity definitions of each game.

/// The prefixes of the classes that move.
const MOVER_PREFIXES: &[&str] = &[
    "func_bobbing",
    "func_button",
    "func_door",
    "func_pendulum",
    "func_plat",
    "func_rot",
    "func_track",
    "func_train",
    "momentary_",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// `worldspawn`, whose brushes stay separate colliders.
    World,
    /// A group that the compiler merges into `worldspawn`. It is no entity in the game.
    WorldGroup {
        is_solid: bool,
    },
    Solid {
        is_mover: bool,
    },
    Trigger,
    Water,
    Ladder,
    NonSolid,
    /// A spawn point. Its origin is either at the player's feet or at the player's own origin.
    PlayerStart {
        is_at_feet: bool,
    },
}

impl Role {
    pub fn from_class(class: &str) -> Self {
        let class = class.to_ascii_lowercase();
        match class.as_str() {
            "worldspawn" => Self::World,
            "water" | "func_water" => Self::Water,
            "func_ladder" | "trigger_ladder" => Self::Ladder,
            "func_bomb_target" | "func_buyzone" | "func_friction" | "func_hostage_rescue" => Self::Trigger,
            "env_bubbles" | "func_areaportal" | "func_monsterclip" | "func_mortar_field" => Self::NonSolid,
            "spawn_player" | "player_spawn" | "player_start" => Self::PlayerStart { is_at_feet: true },
            // This is Quake II's camera.
            "info_player_intermission" => Self::NonSolid,
            _ if class == "func_group" || class.starts_with("func_detail") => {
                Self::WorldGroup { is_solid: !class.contains("illusionary") }
            }
            _ if class.starts_with("trigger_") => Self::Trigger,
            _ if class.contains("illusionary") => Self::NonSolid,
            _ if class.starts_with("info_player_") => Self::PlayerStart { is_at_feet: false },
            _ => Self::Solid { is_mover: MOVER_PREFIXES.iter().any(|prefix| class.starts_with(prefix)) },
        }
    }

    pub fn is_world(self) -> bool {
        matches!(self, Self::World | Self::WorldGroup { .. })
    }
}
