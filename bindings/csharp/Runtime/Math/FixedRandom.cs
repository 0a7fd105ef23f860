using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A generator with the same sequence on every machine. Keep it in the rules' state, so that it is rolled back.
    /// </summary>
    public unsafe struct FixedRandom
    {
        private SfRandom raw;

        public FixedRandom(ulong seed) => raw = sf_random_from_seed(seed);

        /// <summary>A uniform integer. Both bounds are inclusive.</summary>
        public int NextInt(int min, int max)
        {
            int result;
            fixed (SfRandom* random = &raw)
                Check(sf_random_next_int(random, min, max, &result));
            return result;
        }

        /// <summary>A uniform number. Both bounds are inclusive.</summary>
        public Scalar NextScalar(Scalar min, Scalar max)
        {
            long result;
            fixed (SfRandom* random = &raw)
                Check(sf_random_next_scalar(random, min.Bits, max.Bits, &result));
            return Scalar.FromBits(result);
        }

        /// <summary>A uniform direction within <paramref name="halfAngle"/> of <paramref name="axis"/>.</summary>
        public FixedVector3 NextDirection(FixedVector3 axis, Angle halfAngle)
        {
            SfVec3 result;
            fixed (SfRandom* random = &raw)
                Check(sf_random_next_direction(random, axis.Raw, halfAngle.Bits, &result));
            return new FixedVector3(result);
        }
    }
}
