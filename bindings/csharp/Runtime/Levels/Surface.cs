using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>What kind of surface a collider has.</summary>
    [Flags]
    public enum SurfaceKinds : uint
    {
        Solid = 0,

        /// <summary>Blocks nothing, and reports characters that enter and leave.</summary>
        Sensor = SF_SURFACE_SENSOR,

        /// <summary>Blocks only a character that comes down on it.</summary>
        OneWay = SF_SURFACE_ONE_WAY,

        /// <summary>Blocks characters, but not rays.</summary>
        PlayerClip = SF_SURFACE_PLAYER_CLIP,
        Water = SF_SURFACE_WATER,
        Ladder = SF_SURFACE_LADDER,
    }

    /// <summary>How a collider treats what touches it. A new one is solid, on layer 1, with full grip.</summary>
    public sealed class Surface
    {
        internal SfSurface Raw = sf_surface_default();

        public SurfaceKinds Kinds { get => (SurfaceKinds)Raw.flags; set => Raw.flags = (uint)value; }

        /// <summary>Only a mask that shares a bit with these meets it.</summary>
        public uint Layers { get => Raw.layers; set => Raw.layers = value; }

        /// <summary>Any number, such as a material.</summary>
        public uint Tag { get => Raw.tag; set => Raw.tag = value; }

        /// <summary>Multiplies the acceleration of what stands on it. Ice is about 0.1.</summary>
        public Scalar Grip { get => Scalar.FromBits(Raw.grip); set => Raw.grip = value.Bits; }

        /// <summary>Carries what stands on it at this velocity, in m/s in the collider's frame.</summary>
        public FixedVector3 Conveyor { get => new(Raw.conveyor); set => Raw.conveyor = value.Raw; }

        /// <summary>Unless zero, the mass of a mover that your own physics moves. Pushes on it are reported.</summary>
        public Scalar DynamicMass { get => Scalar.FromBits(Raw.dynamic_mass); set => Raw.dynamic_mass = value.Bits; }
    }
}
