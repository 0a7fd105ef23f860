using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// Writes a replay. If it is disposed before <see cref="Finish"/>, the file is a valid replay that is cut short.
    /// </summary>
    public sealed unsafe class ReplayRecorder : NativeObject
    {
        /// <summary>
        /// Starts from the world's current state, in memory if the path is null. It replaces only another replay.
        /// </summary>
        public ReplayRecorder(World start, string path = null) : this(Create(start, path)) { }

        internal ReplayRecorder(SfRecorder* recorder)
            : base((IntPtr)recorder, pointer => sf_recorder_free((SfRecorder*)pointer)) { }

        /// <summary>Records the step that the simulation has just taken. Record every tick, in order.</summary>
        public void Record(Simulation simulation)
        {
            using var self = Lease();
            using var source = new Lease<SfSimulation>(simulation);
            Check(sf_recorder_record(self, source));
        }

        /// <summary>Writes the last state and the end marker.</summary>
        public void Finish()
        {
            using var self = Lease();
            Check(sf_recorder_finish(self));
        }

        /// <summary>The finished replay, if it is in memory.</summary>
        public byte[] ToBytes()
        {
            using var self = Lease();
            return ReadArray<byte>((buffer, capacity, size) => sf_recorder_bytes(self, buffer, capacity, size));
        }

        private static SfRecorder* Create(World start, string path)
        {
            using var source = start.Lease();
            SfRecorder* recorder;
            fixed (byte* encodedPath = EncodeText(path))
                Check(sf_recorder_new(source, encodedPath, &recorder));
            return recorder;
        }

        private Lease<SfRecorder> Lease() => new(this);
    }
}
