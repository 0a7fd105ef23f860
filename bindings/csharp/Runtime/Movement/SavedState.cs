using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A copy of a world's state in memory, for <see cref="Simulation.Restore"/>.</summary>
    public sealed unsafe class SavedState : NativeObject
    {
        public SavedState(World world) : base(Create(world), pointer => sf_state_free((SfState*)pointer)) { }

        /// <summary>Replaces the copy, and reuses its memory.</summary>
        public void Save(World world)
        {
            using var self = new Lease<SfState>(this);
            using var source = world.Lease();
            Check(sf_state_save(self, source));
        }

        private static IntPtr Create(World world)
        {
            using var source = world.Lease();
            SfState* state;
            Check(sf_state_new(source, &state));
            return (IntPtr)state;
        }
    }
}
