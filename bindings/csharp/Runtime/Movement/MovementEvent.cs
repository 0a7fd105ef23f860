namespace Surefoot
{
    /// <summary>
    /// Something that happened in a tick. Each <see cref="SfEventKind"/> says which properties it sets.
    /// </summary>
    public readonly struct MovementEvent
    {
        private readonly SfEvent raw;

        internal MovementEvent(SfEvent raw) => this.raw = raw;

        public SfEventKind Kind => raw.kind;

        /// <summary>The tick that the step produced.</summary>
        public uint Tick => raw.tick;

        public uint? Character => raw.has_character != 0 ? raw.character : null;

        /// <summary>The ground, the wall, the sensor or the mover.</summary>
        public Obstacle Obstacle => new(raw.obstacle);

        /// <summary>A speed in m/s, or the height of a step.</summary>
        public Scalar Amount => Scalar.FromBits(raw.amount);

        /// <summary>The value that your rules gave to <see cref="TickContext.Emit"/>.</summary>
        public long GameValue => raw.amount;

        /// <summary>A normal or an impulse.</summary>
        public FixedVector3 Vector => new(raw.vector);

        public FixedVector3 Point => new(raw.point);

        public SfMode PreviousMode => raw.previous;

        public SfMode Mode => raw.mode;

        /// <summary>The index of a refused command.</summary>
        public int CommandIndex => (int)raw.command;

        public SfRefusal Refusal => raw.refusal;
    }

    /// <summary>
    /// A change in the status of a predicted event. Each is new once, and later cancelled or confirmed.
    /// </summary>
    public readonly struct EventUpdate
    {
        private readonly SfEventUpdate raw;

        internal EventUpdate(SfEventUpdate raw) => this.raw = raw;

        /// <summary>The same in both updates of one event.</summary>
        public ulong Id => raw.id;

        public SfEventStatus Status => raw.status;

        public MovementEvent Event => new(raw.@event);
    }
}
