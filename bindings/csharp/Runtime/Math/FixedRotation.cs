using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A unit quaternion. The default is no rotation.</summary>
    public readonly unsafe struct FixedRotation : IEquatable<FixedRotation>
    {
        internal readonly SfRotation Raw;

        internal FixedRotation(SfRotation raw) => Raw = raw;

        public static FixedRotation Identity => default;

        public FixedRotation Inverse
        {
            get
            {
                SfRotation result;
                Check(sf_rotation_inverse(Raw, &result));
                return new FixedRotation(result);
            }
        }

        // The C interface reads all zeros as the identity.
        private (int X, int Y, int Z, int W) Components =>
            (Raw.x, Raw.y, Raw.z, (Raw.x | Raw.y | Raw.z | Raw.w) == 0 ? SF_ROTATION_ONE : Raw.w);

        /// <summary>Rotates about the fixed X axis, then Y, then Z. Unity's Euler angles have another order.</summary>
        public static FixedRotation FromEulerDegrees(FixedVector3 degrees) =>
            new(sf_rotation_from_euler_degrees(degrees.Raw));

        /// <summary>Rotates anticlockwise, as seen from the tip of <paramref name="axis"/>.</summary>
        public static FixedRotation FromAxisAngle(FixedVector3 axis, Angle angle)
        {
            SfRotation result;
            Check(sf_rotation_from_axis_angle(axis.Raw, angle.Bits, &result));
            return new FixedRotation(result);
        }

        /// <summary>The shortest rotation that takes one direction to another.</summary>
        public static FixedRotation FromToRotation(FixedVector3 start, FixedVector3 end)
        {
            SfRotation result;
            Check(sf_rotation_from_arc(start.Raw, end.Raw, &result));
            return new FixedRotation(result);
        }

        /// <summary>Converts a quaternion from Unity's axes.</summary>
        public static FixedRotation FromLeftHanded(float x, float y, float z, float w) =>
            new(LeftHanded.Rotation(x, y, z, w));

        /// <summary>The quaternion in Unity's axes.</summary>
        public (float X, float Y, float Z, float W) ToLeftHanded()
        {
            var raw = Raw;
            raw.w = Components.W;
            LeftHanded.Split(raw, out float x, out float y, out float z, out float w);
            return (x, y, z, w);
        }

        public static FixedRotation Slerp(FixedRotation start, FixedRotation end, Scalar fraction)
        {
            SfRotation result;
            Check(sf_rotation_slerp(start.Raw, end.Raw, fraction.Bits, &result));
            return new FixedRotation(result);
        }

        /// <summary>The rotation that applies <paramref name="first"/>, and then <paramref name="second"/>.</summary>
        public static FixedRotation operator *(FixedRotation second, FixedRotation first)
        {
            SfRotation result;
            Check(sf_rotation_mul(second.Raw, first.Raw, &result));
            return new FixedRotation(result);
        }

        public static FixedVector3 operator *(FixedRotation rotation, FixedVector3 vector)
        {
            SfVec3 result;
            Check(sf_rotation_apply(rotation.Raw, vector.Raw, &result));
            return new FixedVector3(result);
        }

        public static bool operator ==(FixedRotation left, FixedRotation right) => left.Equals(right);

        public static bool operator !=(FixedRotation left, FixedRotation right) => !left.Equals(right);

        public bool Equals(FixedRotation other) => Components == other.Components;

        public override bool Equals(object obj) => obj is FixedRotation other && Equals(other);

        public override int GetHashCode() => Components.GetHashCode();
    }
}
