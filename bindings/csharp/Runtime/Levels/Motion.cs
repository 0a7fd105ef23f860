namespace Surefoot
{
    /// <summary>One leg of a looping path.</summary>
    public readonly struct Waypoint
    {
        internal readonly SfWaypoint Raw;

        /// <summary>A leg that ends at <paramref name="pose"/>. To pause, repeat a pose.</summary>
        public Waypoint(FixedPose pose, Scalar seconds) =>
            Raw = new SfWaypoint { pose = pose.Raw, seconds = seconds.Bits };
    }

    /// <summary>How a collider moves. The default is not at all.</summary>
    public readonly struct ColliderMotion
    {
        internal readonly SfMotion Kind;
        internal readonly FixedVector3 Velocity;
        internal readonly FixedVector3 Spin;
        internal readonly Waypoint[] Waypoints;

        private ColliderMotion(SfMotion kind, FixedVector3 velocity, FixedVector3 spin, Waypoint[] waypoints) =>
            (Kind, Velocity, Spin, Waypoints) = (kind, velocity, spin, waypoints);

        /// <summary><see cref="Command.SetMoverPose"/> moves it.</summary>
        public static ColliderMotion Driven => new(SfMotion.Driven, default, default, null);

        /// <summary>A steady velocity in m/s, and a rotation vector in degrees a second.</summary>
        public static ColliderMotion Constant(FixedVector3 velocity, FixedVector3 spin) =>
            new(SfMotion.Constant, velocity, spin, null);

        /// <summary>A loop through the waypoints. The last must be the collider's own pose.</summary>
        public static ColliderMotion Path(params Waypoint[] waypoints) =>
            new(SfMotion.Waypoints, default, default, waypoints);
    }
}
