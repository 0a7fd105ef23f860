using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>An angle in units of 2⁻³² turns, which wraps at one turn.</summary>
    public readonly struct Angle : IEquatable<Angle>
    {
        private Angle(uint bits) => Bits = bits;

        public uint Bits { get; }

        /// <summary>From −180 up to 180.</summary>
        public Scalar Degrees => Scalar.FromBits(sf_angle_to_degrees(Bits));

        /// <summary>From −π up to π.</summary>
        public Scalar Radians => Scalar.FromBits(sf_angle_to_radians(Bits));

        public Scalar Sin => Scalar.FromBits(sf_sin(Bits));

        public Scalar Cos => Scalar.FromBits(sf_cos(Bits));

        public static Angle FromBits(uint bits) => new(bits);

        public static Angle FromDegrees(Scalar degrees) => new(sf_angle_from_degrees(degrees.Bits));

        public static Angle FromRadians(Scalar radians) => new(sf_angle_from_radians(radians.Bits));

        /// <summary>The angle from +X to the point. It is zero for the origin.</summary>
        public static Angle Atan2(Scalar y, Scalar x) => new(sf_atan2(y.Bits, x.Bits));

        public static Angle operator +(Angle left, Angle right) => new(unchecked(left.Bits + right.Bits));

        public static Angle operator -(Angle left, Angle right) => new(unchecked(left.Bits - right.Bits));

        public static Angle operator -(Angle angle) => default(Angle) - angle;

        public static bool operator ==(Angle left, Angle right) => left.Bits == right.Bits;

        public static bool operator !=(Angle left, Angle right) => left.Bits != right.Bits;

        public bool Equals(Angle other) => this == other;

        public override bool Equals(object obj) => obj is Angle other && this == other;

        public override int GetHashCode() => Bits.GetHashCode();

        public override string ToString() => $"{Degrees}°";
    }
}
