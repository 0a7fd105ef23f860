using System;
using System.Runtime.InteropServices;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A match: a level, and a state that each step advances by one tick.</summary>
    public sealed unsafe class Simulation : NativeObject
    {
        private readonly CommandBuffer buffer = new();

        /// <summary>A match with no characters yet, at 1 to 1,000 ticks a second.</summary>
        public Simulation(Level level, int tickRate = 60)
            : base(Create(level, tickRate), pointer => sf_simulation_free((SfSimulation*)pointer)) =>
            World = new World(this, pointer => (IntPtr)sf_simulation_world((SfSimulation*)pointer));

        /// <summary>Changes whenever a release alters any hash. Peers must agree on it.</summary>
        public static uint Version => sf_simulation_version();

        /// <summary>The current tick, to read and to query.</summary>
        public World World { get; }

        /// <summary>
        /// Runs a command between ticks, to set a match up. No replay or peer receives it. It throws if it is refused.
        /// </summary>
        public void Apply(Command command)
        {
            using var self = Lease();
            var commands = MemoryMarshal.CreateReadOnlySpan(ref command, 1);
            buffer.Submit((target, _, _, raw, _) =>
                sf_simulation_apply((SfSimulation*)target, raw), self.Pointer, default, commands);
        }

        /// <summary>Simulates one tick. <paramref name="inputs"/> need list only those that have changed.</summary>
        public void Step(ReadOnlySpan<CharacterInput> inputs = default, ReadOnlySpan<Command> commands = default)
        {
            using var self = Lease();
            buffer.Submit(
                (target, rawInputs, inputCount, rawCommands, commandCount) =>
                    sf_simulation_step((SfSimulation*)target, rawInputs, inputCount, rawCommands, commandCount),
                self.Pointer, inputs, commands);
        }

        /// <summary>Simulates one tick, with a new input for one character.</summary>
        public void Step(CharacterInput input, ReadOnlySpan<Command> commands = default) =>
            Step(MemoryMarshal.CreateReadOnlySpan(ref input, 1), commands);

        /// <summary>The hash of the state.</summary>
        public Digest ComputeHash()
        {
            using var self = Lease();
            SfHash hash;
            Check(sf_simulation_hash(self, &hash));
            return new Digest(hash);
        }

        /// <summary>Returns to a saved state of the same level.</summary>
        public void Restore(SavedState state)
        {
            using var self = Lease();
            using var saved = new Lease<SfState>(state);
            Check(sf_simulation_restore(self, saved));
        }

        /// <summary>Validates the bytes of <see cref="World.ToSnapshot"/>, and goes to that state.</summary>
        public void RestoreSnapshot(ReadOnlySpan<byte> snapshot)
        {
            using var self = Lease();
            fixed (byte* data = snapshot)
                Check(sf_simulation_restore_snapshot(self, data, (uint)snapshot.Length));
        }

        internal Lease<SfSimulation> Lease() => new(this);

        private static IntPtr Create(Level level, int tickRate)
        {
            using var source = new Lease<SfLevel>(level);
            SfSimulation* simulation;
            Check(sf_simulation_new(source, (uint)tickRate, &simulation));
            return (IntPtr)simulation;
        }
    }
}
