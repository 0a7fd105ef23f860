//! What fills a brush, according to the textures and flags of its faces.

use super::dialect::Dialect;
use super::parser::{Material, Primitive};

// Quake II's `qfiles.h`. Quake III has the same values, except that the ladder bit means "translucent".
const CONTENTS_SOLID_OR_WINDOW: u32 = 0x3;
const CONTENTS_LAVA: u32 = 0x8;
const CONTENTS_SLIME: u32 = 0x10;
const CONTENTS_WATER: u32 = 0x20;
const CONTENTS_MIST: u32 = 0x40;
const CONTENTS_AREAPORTAL: u32 = 0x8000;
const CONTENTS_PLAYERCLIP: u32 = 0x1_0000;
const CONTENTS_MONSTERCLIP: u32 = 0x2_0000;
const CONTENTS_ORIGIN: u32 = 0x100_0000;
const CONTENTS_LADDER: u32 = 0x2000_0000;
const SURF_HINT: u32 = 0x100;
const SURF_SKIP: u32 = 0x200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liquid {
    Water,
    Slime,
    Lava,
}

impl Liquid {
    /// The name of the group that holds every volume of this liquid.
    pub fn name(self) -> &'static str {
        match self {
            Self::Water => "water",
            Self::Slime => "slime",
            Self::Lava => "lava",
        }
    }

    fn from_texture(name: &str) -> Self {
        [Self::Lava, Self::Slime].into_iter().find(|liquid| name.contains(liquid.name())).unwrap_or(Self::Water)
    }
}

/// In ascending order of precedence: a brush has the greatest contents of any of its faces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contents {
    /// A face that is not drawn, and leaves the contents to the other faces.
    Skip,
    Solid,
    PlayerClip,
    /// A compiler hint, a portal, mist, or a barrier for monsters only.
    Empty,
    Liquid(Liquid),
    /// The brush marks the pivot of its entity.
    Origin,
}

impl Contents {
    pub fn of(primitive: &Primitive<'_>) -> Self {
        let classify = |material| Self::from_flags(material).max(Self::from_texture(&material.texture));
        primitive.materials().map(|material| classify(material).unwrap_or(Self::Solid)).max().unwrap_or(Self::Solid)
    }

    /// Follows `ParseBrush` in Quake II's `qbsp3/map.c`, and `MASK_PLAYERSOLID` in its `q_shared.h`.
    fn from_flags(material: &Material<'_>) -> Option<Self> {
        let (contents, surface) = (material.content_flags, material.surface_flags);
        let rules = [
            (surface & SURF_HINT, Self::Empty),
            (surface & SURF_SKIP, Self::Skip),
            (contents & CONTENTS_ORIGIN, Self::Origin),
            (contents & CONTENTS_SOLID_OR_WINDOW, Self::Solid),
            (contents & CONTENTS_PLAYERCLIP, Self::PlayerClip),
            (contents & CONTENTS_LAVA, Self::Liquid(Liquid::Lava)),
            (contents & CONTENTS_SLIME, Self::Liquid(Liquid::Slime)),
            (contents & CONTENTS_WATER, Self::Liquid(Liquid::Water)),
            (contents & (CONTENTS_MIST | CONTENTS_AREAPORTAL | CONTENTS_MONSTERCLIP), Self::Empty),
        ];
        rules.into_iter().find_map(|(bits, contents)| (bits != 0).then_some(contents))
    }

    /// Follows `LoadBrush` in Quake's `qbsp/brush.c`, `TextureContents` in Half-Life's `qcsg/brush.c`, and the
    /// `surfaceparm` lines of Quake III's `common.shader`. The `skip` texture of Quake, which has no directory, is solid.
    fn from_texture(texture: &str) -> Option<Self> {
        let texture = texture.to_ascii_lowercase();
        let (directory, name) = split_texture_path(&texture);
        Some(match (directory, name) {
            _ if name.starts_with(['*', '!']) => Self::Liquid(Liquid::from_texture(name)),
            ("liquids", _) | ("common", "watercaulk" | "slimecaulk" | "lavacaulk" | "nodrawwater") => {
                Self::Liquid(Liquid::from_texture(name))
            }
            (_, "origin") => Self::Origin,
            (_, "hint" | "clip_mon" | "monsterclip") => Self::Empty,
            (_, "clip" | "playerclip") | ("common", "ladder" | "ladderclip") => Self::PlayerClip,
            ("common", "antiportal" | "areaportal" | "botclip" | "clusterportal" | "donotenter") => Self::Empty,
            ("common", "hintlocal" | "lightgrid" | "nodrop") => Self::Empty,
            ("common", "hintskip" | "nodraw" | "nodrawnonsolid") => Self::Skip,
            (_, "skip") if !directory.is_empty() => Self::Skip,
            _ => return None,
        })
    }
}

/// The innermost directory of `texture`, which may be empty, and its name.
fn split_texture_path(texture: &str) -> (&str, &str) {
    let mut components = texture.rsplit(['/', '\\']);
    let name = components.next().unwrap_or_default();
    (components.next().unwrap_or_default(), name)
}

/// Whether a player who touches `primitive` can climb it.
pub fn is_ladder(primitive: &Primitive<'_>, dialect: Dialect) -> bool {
    primitive.materials().any(|material| {
        (dialect != Dialect::Quake3 && material.content_flags & CONTENTS_LADDER != 0)
            || matches!(split_texture_path(&material.texture.to_ascii_lowercase()), ("common", "ladder" | "ladderclip"))
    })
}
