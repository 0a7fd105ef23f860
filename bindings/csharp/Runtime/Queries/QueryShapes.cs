namespace Surefoot
{
    /// <summary>A capsule for a query, positioned by its lowest point as a character is.</summary>
    public readonly struct Capsule
    {
        internal readonly SfCapsule Raw;

        /// <summary>The height includes the caps. A zero <paramref name="up"/> is +Y.</summary>
        public Capsule(FixedVector3 feet, Scalar radius, Scalar height, FixedVector3 up = default) =>
            Raw = new SfCapsule { position = feet.Raw, up = up.Raw, radius = radius.Bits, height = height.Bits };

        public static Capsule Sphere(FixedVector3 centre, Scalar radius) =>
            new(centre - FixedVector3.Up * radius, radius, 0);
    }

    /// <summary>A box for a query.</summary>
    public readonly struct OrientedBox
    {
        internal readonly SfOrientedBox Raw;

        /// <summary>A box with its centre at <paramref name="pose"/>, and these full edge lengths.</summary>
        public OrientedBox(FixedPose pose, FixedVector3 size) =>
            Raw = new SfOrientedBox { pose = pose.Raw, size = size.Raw };
    }
}
