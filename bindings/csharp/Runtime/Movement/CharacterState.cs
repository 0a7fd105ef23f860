using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Which parts of a capsule a move touched, as Unity's <c>CollisionFlags</c>.</summary>
    [Flags]
    public enum Sides : uint
    {
        None = 0,
        Wall = SF_TOUCHED_SIDES,
        Ceiling = SF_TOUCHED_UP,
        Ground = SF_TOUCHED_DOWN,
    }

    /// <summary>A copy of a character or a prop at one tick.</summary>
    public readonly struct CharacterState
    {
        private readonly SfCharacter raw;

        internal CharacterState(SfCharacter raw) => this.raw = raw;

        public uint Id => raw.id;

        /// <summary>The feet: the lowest point of the capsule along up.</summary>
        public FixedVector3 Position => new(raw.placement.position);

        /// <summary>In m/s. On the ground it is horizontal and relative to the ground.</summary>
        public FixedVector3 Velocity => new(raw.velocity);

        /// <summary>The speed along up, also on a slope.</summary>
        public Scalar VerticalSpeed => Scalar.FromBits(raw.vertical_speed);

        public FixedVector3 Up => new(raw.placement.up);

        /// <summary>The direction of a yaw of zero. It turns with its platform and with up.</summary>
        public FixedVector3 Forward => new(raw.forward);

        /// <summary>The yaw of its input.</summary>
        public Angle Yaw => Angle.FromBits(raw.yaw);

        public FixedVector3 GravityDirection => new(raw.gravity_direction);

        /// <summary>The current height, which is less while crouching.</summary>
        public Scalar Height => Scalar.FromBits(raw.placement.height);

        public bool IsGrounded => raw.placement.footing == SfFooting.Grounded;

        public SfFooting Footing => raw.placement.footing;

        /// <summary>What it stands or slides on.</summary>
        public Obstacle Ground => new(raw.placement.ground);

        /// <summary>The normal of the ground, or up in the air.</summary>
        public FixedVector3 GroundNormal => new(raw.placement.ground_normal);

        /// <summary>What the last tick touched.</summary>
        public Sides TouchedSides => (Sides)raw.placement.touched;

        public SfMode Mode => raw.mode;

        /// <summary>The number in the latest <see cref="Command.RequestMove"/>.</summary>
        public byte CustomMode => raw.custom_mode;

        /// <summary>How many of its <c>air_jumps</c> it has used.</summary>
        public int AirJumpCount => raw.air_jump_count;

        /// <summary>Its index in the table of settings.</summary>
        public ushort Profile => raw.profile;

        public int FrozenTicks => raw.frozen_ticks;

        public int OverrideTicks => raw.override_ticks;

        public bool IsActive => raw.active != 0;

        /// <summary>Whether it is inside something, and still on its way out.</summary>
        public bool IsOverlapping => raw.overlapping != 0;
    }
}
