using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// Converts to and from an engine such as Unity, where X is right, Y is up and Z is forward, by mirroring Z.
    /// </summary>
    public static unsafe class LeftHanded
    {
        /// <summary>A point, a velocity or a direction. Not a box's size, which has no sign.</summary>
        public static SfVec3 Vector(double x, double y, double z) =>
            new SfVec3 { x = Scalar(x), y = Scalar(y), z = Scalar(-z) };

        /// <summary>The engine's components of a point, a velocity or a direction.</summary>
        public static void Split(SfVec3 vector, out float x, out float y, out float z)
        {
            x = (float)sf_to_double(vector.x);
            y = (float)sf_to_double(vector.y);
            z = (float)-sf_to_double(vector.z);
        }

        /// <summary>A mover's spin, from degrees a second about each of the engine's axes.</summary>
        public static SfVec3 Spin(double x, double y, double z) => Vector(-x, -y, -z);

        /// <summary>An input's yaw, from the engine's degrees about Y, which run clockwise from above.</summary>
        public static uint Yaw(double degrees) => sf_angle_from_degrees(Scalar(-degrees));

        /// <summary>An input's pitch, from the engine's degrees about X, which are positive when looking down.</summary>
        public static uint Pitch(double degrees) => sf_angle_from_degrees(Scalar(-degrees));

        /// <summary>A rotation from the engine's quaternion.</summary>
        public static SfRotation Rotation(double x, double y, double z, double w)
        {
            // Lengthening it keeps the bits that a scalar would round away.
            const double Length = 4096;
            SfRotation rotation;
            long i = Scalar(-x * Length), j = Scalar(-y * Length), k = Scalar(z * Length), real = Scalar(w * Length);
            if (sf_rotation_from_quaternion(i, j, k, real, &rotation) != SfStatus.Ok)
                throw new ArgumentException("The quaternion is zero.");
            return rotation;
        }

        /// <summary>The engine's quaternion for a rotation.</summary>
        public static void Split(SfRotation rotation, out float x, out float y, out float z, out float w)
        {
            x = -(float)rotation.x / SF_ROTATION_ONE;
            y = -(float)rotation.y / SF_ROTATION_ONE;
            z = (float)rotation.z / SF_ROTATION_ONE;
            w = (float)rotation.w / SF_ROTATION_ONE;
        }

        /// <summary>The nearest scalar to a length or any other number.</summary>
        public static long Scalar(double value)
        {
            long scalar;
            if (sf_from_double(value, &scalar) != SfStatus.Ok)
                throw new ArgumentOutOfRangeException(nameof(value));
            return scalar;
        }
    }
}
