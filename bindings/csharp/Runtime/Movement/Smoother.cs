using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Interpolates one character between ticks, for drawing. After a teleport, use a new one.</summary>
    public sealed unsafe class Smoother : NativeObject
    {
        public Smoother(uint character) : base(Create(character), pointer => sf_smoother_free((SfSmoother*)pointer)) { }

        /// <summary>
        /// Records the latest tick. Call it after each step that is shown, and not after those that are re-simulated.
        /// </summary>
        public void Observe(World world)
        {
            using var self = Lease();
            using var source = world.Lease();
            Check(sf_smoother_observe(self, source));
        }

        /// <summary>In place of <see cref="Observe"/>, once a frame after settling. Corrections are eased in.</summary>
        public void Follow<TState, TInput>(History<TState, TInput> history)
            where TState : unmanaged where TInput : unmanaged
        {
            using var self = Lease();
            using var source = history.Lease();
            Check(sf_smoother_follow_history(self, source));
        }

        /// <summary>In place of <see cref="Observe"/>, after each update of a client that is playing.</summary>
        public void Follow(Client client)
        {
            using var self = Lease();
            using var source = client.Lease();
            Check(sf_smoother_follow_client(self, source));
        }

        /// <summary>For your own rollback: pass each re-simulated tick, so that the correction is eased in.</summary>
        public void Correct(World world)
        {
            using var self = Lease();
            using var source = world.Lease();
            Check(sf_smoother_correct(self, source));
        }

        /// <summary>Sets how fast a correction decays, and the distance above which it is shown at once.</summary>
        public void SetCorrection(Scalar timeConstantSeconds, Scalar maxDistance)
        {
            using var self = Lease();
            Check(sf_smoother_set_correction(self, timeConstantSeconds.Bits, maxDistance.Bits));
        }

        /// <summary>
        /// The pose at a fraction, from 0 to 1, between the last two ticks. It is false if the character was not in
        /// them.
        /// </summary>
        public bool TryGetPose(float fraction, out RenderPose pose)
        {
            using var self = Lease();
            SfRenderPose raw = default;
            bool exists = IsFound(sf_smoother_pose(self, ((Scalar)fraction).Bits, &raw));
            pose = new RenderPose(raw);
            return exists;
        }

        private static IntPtr Create(uint character)
        {
            SfSmoother* smoother;
            Check(sf_smoother_new(character, &smoother));
            return (IntPtr)smoother;
        }

        private Lease<SfSmoother> Lease() => new(this);
    }
}
