namespace Surefoot
{
    /// <summary>A collider, a character, or nothing.</summary>
    public readonly struct Obstacle
    {
        private readonly SfObstacle raw;

        internal Obstacle(SfObstacle raw) => this.raw = raw;

        public uint? Collider => raw.kind == SfObstacleKind.Collider ? raw.id : null;

        public uint? Character => raw.kind == SfObstacleKind.Character ? raw.id : null;
    }

    /// <summary>What a query found.</summary>
    public readonly struct Hit
    {
        private readonly SfHit raw;

        internal Hit(SfHit raw) => this.raw = raw;

        public Obstacle Obstacle => new(raw.obstacle);

        /// <summary>How far a cast went. For an overlap it is minus the depth.</summary>
        public Scalar Distance => Scalar.FromBits(raw.distance);

        public FixedVector3 Point => new(raw.point);

        /// <summary>From the obstacle towards the query's shape.</summary>
        public FixedVector3 Normal => new(raw.normal);

        /// <summary>The normal of a face that contains the point.</summary>
        public FixedVector3 SurfaceNormal => new(raw.surface_normal);

        /// <summary>The tag of the hitbox that was hit.</summary>
        public uint? Hitbox => raw.has_hitbox != 0 ? raw.hitbox : null;
    }

    /// <summary>A surface that a move touched.</summary>
    public readonly struct Contact
    {
        private readonly SfContact raw;

        internal Contact(SfContact raw) => this.raw = raw;

        public Obstacle Obstacle => new(raw.obstacle);

        public FixedVector3 Point => new(raw.point);

        /// <summary>From the obstacle towards the character.</summary>
        public FixedVector3 Normal => new(raw.normal);

        /// <summary>The normal of a face that contains the point.</summary>
        public FixedVector3 SurfaceNormal => new(raw.surface_normal);

        public Scalar ClosingSpeed => Scalar.FromBits(raw.closing_speed);

        public Sides Side => (Sides)raw.side;
    }

    /// <summary>The ground or a wall near a character.</summary>
    public readonly struct ProbeHit
    {
        private readonly SfProbeHit raw;

        internal ProbeHit(SfProbeHit raw) => this.raw = raw;

        public Obstacle Obstacle => new(raw.obstacle);

        /// <summary>How far the character can move before it touches the surface.</summary>
        public Scalar Distance => Scalar.FromBits(raw.distance);

        public FixedVector3 Point => new(raw.point);

        public FixedVector3 Normal => new(raw.normal);
    }

    /// <summary>A walkable top that a character can climb on to.</summary>
    public readonly struct Ledge
    {
        private readonly SfLedge raw;

        internal Ledge(SfLedge raw) => this.raw = raw;

        public Obstacle Obstacle => new(raw.obstacle);

        /// <summary>The height of the top above the feet.</summary>
        public Scalar Height => Scalar.FromBits(raw.height);

        /// <summary>A point on the top, at its edge.</summary>
        public FixedVector3 Point => new(raw.point);

        /// <summary>Horizontal, from the face below the ledge towards the character.</summary>
        public FixedVector3 Normal => new(raw.normal);

        public FixedVector3 StandingPosition => new(raw.standing_position);
    }

    /// <summary>A collider at one tick.</summary>
    public readonly struct ColliderState
    {
        private readonly SfColliderState raw;

        internal ColliderState(SfColliderState raw) => this.raw = raw;

        public FixedPose Pose => new(raw.pose);

        public uint Tag => raw.surface.tag;

        public uint Layers => raw.surface.layers;

        public bool IsEnabled => raw.enabled != 0;
    }

    /// <summary>Where a mover or a placed collider is.</summary>
    public readonly struct ColliderPose
    {
        private readonly SfColliderPose raw;

        internal ColliderPose(SfColliderPose raw) => this.raw = raw;

        public uint Collider => raw.collider;

        public uint Shape => raw.shape;

        public FixedPose Pose => new(raw.pose);
    }

    /// <summary>Where to draw a character.</summary>
    public readonly struct RenderPose
    {
        private readonly SfRenderPose raw;

        internal RenderPose(SfRenderPose raw) => this.raw = raw;

        /// <summary>The feet.</summary>
        public FixedVector3 Position => new(raw.position);

        /// <summary>The feet, with steps smoothed. Add the eye height along up.</summary>
        public FixedVector3 CameraPosition => new(raw.camera_position);

        public FixedVector3 Up => new(raw.up);

        /// <summary>The direction of a yaw of zero.</summary>
        public FixedVector3 Forward => new(raw.forward);

        public Scalar Height => Scalar.FromBits(raw.height);
    }
}
