using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Which things a query can hit. The default is every solid collider and every character.</summary>
    public ref struct QueryFilter
    {
        /// <summary>Only what is on some other layer is hit.</summary>
        public uint SkipLayers { get; set; }

        /// <summary>Whether sensors, water and ladders are hit.</summary>
        public bool IncludeSensors { get; set; }

        public bool SkipAllCharacters { get; set; }

        /// <summary>Whether characters are hit on their capsules even if they have hitboxes.</summary>
        public bool SkipHitboxes { get; set; }

        public bool SkipPlayerClip { get; set; }

        public ReadOnlySpan<uint> SkipColliders { get; set; }

        public ReadOnlySpan<uint> SkipCharacters { get; set; }

        /// <summary>The pointers are those of the two spans, which the caller has pinned.</summary>
        internal readonly unsafe SfFilter ToNative(uint* colliders, uint* characters) => new()
        {
            skip_layers = SkipLayers,
            flags = (IncludeSensors ? SF_FILTER_SENSORS : 0)
                | (SkipAllCharacters ? SF_FILTER_NO_CHARACTERS : 0)
                | (SkipHitboxes ? SF_FILTER_NO_HITBOXES : 0)
                | (SkipPlayerClip ? SF_FILTER_NO_PLAYER_CLIP : 0),
            skip_colliders = colliders,
            skip_collider_count = (uint)SkipColliders.Length,
            skip_characters = characters,
            skip_character_count = (uint)SkipCharacters.Length,
        };
    }
}
