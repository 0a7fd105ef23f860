using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A position and a rotation. A position alone converts to one.</summary>
    public readonly unsafe struct FixedPose
    {
        internal readonly SfPose Raw;

        public FixedPose(FixedVector3 position, FixedRotation rotation = default) =>
            Raw = new SfPose { position = position.Raw, rotation = rotation.Raw };

        internal FixedPose(SfPose raw) => Raw = raw;

        public FixedVector3 Position => new(Raw.position);

        public FixedRotation Rotation => new(Raw.rotation);

        public static implicit operator FixedPose(FixedVector3 position) => new(position);

        /// <summary>Converts a point from the local frame to the world frame.</summary>
        public FixedVector3 TransformPoint(FixedVector3 point)
        {
            SfVec3 result;
            Check(sf_pose_transform_point(Raw, point.Raw, &result));
            return new FixedVector3(result);
        }

        /// <summary>Converts a point from the world frame to the local frame.</summary>
        public FixedVector3 InverseTransformPoint(FixedVector3 point)
        {
            SfVec3 result;
            Check(sf_pose_inverse_transform_point(Raw, point.Raw, &result));
            return new FixedVector3(result);
        }
    }
}
