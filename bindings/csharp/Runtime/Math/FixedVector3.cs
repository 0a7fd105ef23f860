using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A point or a vector. The axes are right-handed: +X is right, +Y is up and −Z is forward.</summary>
    public readonly struct FixedVector3 : IEquatable<FixedVector3>
    {
        internal readonly SfVec3 Raw;

        public FixedVector3(Scalar x, Scalar y, Scalar z) => Raw = new SfVec3 { x = x.Bits, y = y.Bits, z = z.Bits };

        internal FixedVector3(SfVec3 raw) => Raw = raw;

        public static FixedVector3 Zero => default;

        public static FixedVector3 Right => new(1, 0, 0);

        public static FixedVector3 Up => new(0, 1, 0);

        public static FixedVector3 Forward => new(0, 0, -1);

        public Scalar X => Scalar.FromBits(Raw.x);

        public Scalar Y => Scalar.FromBits(Raw.y);

        public Scalar Z => Scalar.FromBits(Raw.z);

        public Scalar Magnitude => Scalar.FromBits(sf_vec3_length(Raw));

        /// <summary>The vector at length one. Zero stays zero.</summary>
        public FixedVector3 Normalized => new(sf_vec3_normalize(Raw));

        /// <summary>
        /// Converts a point, a velocity or a direction from Unity's axes, by mirroring Z. A size needs no mirroring.
        /// </summary>
        public static FixedVector3 FromLeftHanded(float x, float y, float z) => new(LeftHanded.Vector(x, y, z));

        /// <summary>The components in Unity's axes.</summary>
        public (float X, float Y, float Z) ToLeftHanded()
        {
            LeftHanded.Split(Raw, out float x, out float y, out float z);
            return (x, y, z);
        }

        public static FixedVector3 operator +(FixedVector3 left, FixedVector3 right) =>
            new(sf_vec3_add(left.Raw, right.Raw));

        public static FixedVector3 operator -(FixedVector3 left, FixedVector3 right) =>
            new(sf_vec3_sub(left.Raw, right.Raw));

        public static FixedVector3 operator -(FixedVector3 vector) => Zero - vector;

        public static FixedVector3 operator *(FixedVector3 vector, Scalar factor) =>
            new(sf_vec3_mul(vector.Raw, factor.Bits));

        public static FixedVector3 operator *(Scalar factor, FixedVector3 vector) => vector * factor;

        public static FixedVector3 operator /(FixedVector3 vector, Scalar divisor) =>
            new(sf_vec3_div(vector.Raw, divisor.Bits));

        public static bool operator ==(FixedVector3 left, FixedVector3 right) => left.Equals(right);

        public static bool operator !=(FixedVector3 left, FixedVector3 right) => !left.Equals(right);

        public static Scalar Dot(FixedVector3 left, FixedVector3 right) =>
            Scalar.FromBits(sf_vec3_dot(left.Raw, right.Raw));

        public static FixedVector3 Cross(FixedVector3 left, FixedVector3 right) =>
            new(sf_vec3_cross(left.Raw, right.Raw));

        public static Scalar Distance(FixedVector3 start, FixedVector3 end) =>
            Scalar.FromBits(sf_vec3_distance(start.Raw, end.Raw));

        public static FixedVector3 ClampMagnitude(FixedVector3 vector, Scalar limit) =>
            new(sf_vec3_clamp_length(vector.Raw, limit.Bits));

        public static FixedVector3 ProjectOnPlane(FixedVector3 vector, FixedVector3 normal) =>
            new(sf_vec3_reject_from(vector.Raw, normal.Raw));

        public static FixedVector3 MoveTowards(FixedVector3 start, FixedVector3 target, Scalar maxDistance) =>
            new(sf_vec3_move_towards(start.Raw, target.Raw, maxDistance.Bits));

        /// <summary>
        /// Interpolates from <paramref name="start"/> at 0 to <paramref name="end"/> at 1, with no clamping.
        /// </summary>
        public static FixedVector3 Lerp(FixedVector3 start, FixedVector3 end, Scalar fraction) =>
            new(sf_vec3_lerp(start.Raw, end.Raw, fraction.Bits));

        public bool Equals(FixedVector3 other) => X == other.X && Y == other.Y && Z == other.Z;

        public override bool Equals(object obj) => obj is FixedVector3 other && Equals(other);

        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        public override string ToString() => $"({X}, {Y}, {Z})";
    }
}
