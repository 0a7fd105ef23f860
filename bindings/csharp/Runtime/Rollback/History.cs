using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A match that runs ahead of its inputs, predicts those that are missing, and re-simulates when it was wrong.
    /// </summary>
    /// <remarks>
    /// In each frame: set the inputs that have arrived, advance, confirm, settle, and draw <see cref="World"/>. If the
    /// rules throw, that call and every later one rethrows the exception.
    /// </remarks>
    public sealed unsafe class History<TState, TInput> : NativeObject where TState : unmanaged where TInput : unmanaged
    {
        private readonly RulesBridge bridge;
        private readonly int window;
        private EventUpdate[] updateBuffer = Array.Empty<EventUpdate>();

        /// <summary>
        /// Starts from a copy of <paramref name="start"/>. It may run <paramref name="window"/> ticks past the last
        /// confirmed one, and keeps <paramref name="keptTickCount"/> confirmed ticks for checksums and dumps.
        /// </summary>
        public History(
            World start, Rules<TState, TInput> rules, TState state, int seatCount, int window = 8, int keptTickCount =
                64)
            : this(start, new RulesBridge<TState, TInput>(rules), state, seatCount, window, keptTickCount) { }

        private History(World start, RulesBridge bridge, TState state, int seatCount, int window, int keptTickCount)
            : base(Create(start, bridge, state, seatCount, window, keptTickCount), pointer =>
                sf_history_free((SfHistory*)pointer))
        {
            (this.bridge, this.window) = (bridge, window);
            World = new World(this, pointer =>
            {
                SfWorld* world;
                Check(sf_history_world((SfHistory*)pointer, &world));
                return (IntPtr)world;
            });
        }

        /// <summary>The present. After a late input, settle before you read it.</summary>
        public World World { get; }

        /// <summary>The tick that <see cref="TryAdvance"/> will simulate.</summary>
        public uint Tick => GetProgress().tick;

        /// <summary>The oldest tick that is not confirmed.</summary>
        public uint ConfirmedTick => GetProgress().confirmed_tick;

        /// <summary>A copy of the rules' present state.</summary>
        public TState State
        {
            get
            {
                using var self = Lease();
                TState state;
                uint size;
                Check(sf_history_state(self, &state, (uint)sizeof(TState), &size));
                return state;
            }
        }

        /// <summary>
        /// Gives a seat's input for a tick, early or late. Null is an empty seat. It throws if the tick is outside the
        /// window.
        /// </summary>
        public void SetInput(uint tick, uint seat, TInput? input)
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            var value = input.GetValueOrDefault();
            Check(sf_history_set_input(self, tick, seat, input.HasValue ? &value : null));
        }

        /// <summary>
        /// Simulates one more tick. It returns false while the window is full: wait for inputs, and confirm.
        /// </summary>
        public bool TryAdvance()
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            var progress = GetProgress();
            if (progress.tick - progress.confirmed_tick >= window)
                return false;
            Check(sf_history_advance(self));
            return true;
        }

        /// <summary>Confirms each oldest tick that has every seat's input.</summary>
        public void Confirm(ReplayRecorder recorder = null)
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            using var sink = new Lease<SfRecorder>(recorder);
            Check(sf_history_confirm(self, sink));
        }

        /// <summary>Confirms the oldest tick, with predictions for any missing inputs.</summary>
        public void ForceConfirm(ReplayRecorder recorder = null)
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            using var sink = new Lease<SfRecorder>(recorder);
            Check(sf_history_force_confirm(self, sink));
        }

        /// <summary>Re-simulates what late inputs have changed. The result is valid until the next call.</summary>
        public ReadOnlySpan<EventUpdate> Settle()
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            return ReadReusing(self.Pointer, ref updateBuffer,
                (history, items, capacity, count) =>
                    sf_history_settle(history, (SfEventUpdate*)items, capacity, count));
        }

        /// <summary>
        /// The checksum of the whole state before a tick. Compare those of confirmed ticks with your peers.
        /// </summary>
        public ulong GetChecksum(uint tick)
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            SfChecksums checksums;
            Check(sf_history_checksums(self, tick, &checksums));
            return checksums.movement ^ checksums.game;
        }

        /// <summary>The confirmed state, for <see cref="Restore"/> on a peer that joins or has desynced.</summary>
        public (byte[] Snapshot, TState State) GetConfirmed()
        {
            using var self = Lease();
            TState state;
            uint stateSize;
            Check(sf_history_confirmed_state(self, &state, (uint)sizeof(TState), &stateSize));
            return (ReadArray<byte>((buffer, capacity, size) =>
                sf_history_confirmed_snapshot(self, buffer, capacity, size)), state);
        }

        /// <summary>Replaces the confirmed state with an authority's.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot, TState state)
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            fixed (byte* data = snapshot)
                Check(sf_history_restore(self, data, (uint)snapshot.Length, &state));
        }

        /// <summary>
        /// Starts a replay from the confirmed state, in memory if the path is null. Pass it to every call that
        /// confirms.
        /// </summary>
        public ReplayRecorder StartRecording(string path = null)
        {
            using var self = Lease();
            SfRecorder* recorder;
            fixed (byte* encodedPath = EncodeText(path))
                Check(sf_recorder_new_for_history(self, encodedPath, &recorder));
            return new ReplayRecorder(recorder);
        }

        /// <summary>Writes the kept ticks, for <c>surefoot diff</c> to compare with a peer's.</summary>
        public void WriteDump(string path)
        {
            using var self = Lease();
            fixed (byte* encodedPath = EncodeText(path))
                Check(sf_history_write_dump(self, encodedPath));
        }

        internal Lease<SfHistory> Lease() => new(this);

        private static IntPtr Create(
            World start, RulesBridge bridge, TState state, int seatCount, int window, int keptTickCount)
        {
            using var source = start.Lease();
            return bridge.Create((game, result) =>
            {
                var copy = state;
                return sf_history_new(
                    source, game, &copy, (uint)seatCount, (uint)window, (uint)keptTickCount, (SfHistory**)result);
            });
        }

        private SfProgress GetProgress()
        {
            using var self = Lease();
            SfProgress progress;
            Check(sf_history_progress(self, &progress));
            return progress;
        }
    }
}
