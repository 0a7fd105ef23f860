using System;
using static Surefoot.Tests.Harness;

namespace Surefoot.Tests
{
    internal static class MathTests
    {
        public static void ScalarOperatorsRoundAndSaturate()
        {
            AssertEqual(Scalar.Parse("-1.25"), (Scalar.FromRatio(1, 2) * 3 - 4) / 2);
            AssertEqual("0.3", ((Scalar)0.3f).ToString());
            AssertEqual(3L, Scalar.Sqrt(10).FloorToInt());
            AssertEqual(long.MaxValue, (Scalar.FromBits(long.MaxValue) + 1).Bits);
            AssertEqual((long)int.MaxValue << 20, ((Scalar)int.MaxValue).Bits);
            AssertThrows<SurefootException>("", () => _ = (Scalar)double.NaN);
        }

        public static void RotationsAreRightHanded()
        {
            var quarterTurn = FixedRotation.FromAxisAngle(FixedVector3.Up, Angle.FromDegrees(90));
            AssertEqual(-FixedVector3.Right, quarterTurn * FixedVector3.Forward);
            AssertEqual(FixedRotation.Identity, quarterTurn * quarterTurn.Inverse);
            AssertEqual(new FixedVector3(0, 2, 3), new FixedPose(new FixedVector3(1, 2, 3),
                quarterTurn).TransformPoint(FixedVector3.Forward));
            AssertEqual<Scalar>(-90, (Angle.FromDegrees(180) + Angle.FromDegrees(90)).Degrees);
        }

        public static void LeftHandedConversionsMatchUnity()
        {
            // In Unity, 90 degrees about Y takes forward (0, 0, 1) to right (1, 0, 0).
            var rotation = FixedRotation.FromLeftHanded(0, MathF.Sqrt(0.5f), 0, MathF.Sqrt(0.5f));
            AssertEqual(FixedVector3.Forward, FixedVector3.FromLeftHanded(0, 0, 1));
            AssertEqual((1f, 0f, 0f), (rotation * FixedVector3.Forward).ToLeftHanded());
            AssertEqual((0f, 0f, 0f, 1f), FixedRotation.Identity.ToLeftHanded());
        }

        public static void CopiedGeneratorRepeatsItsSequence()
        {
            var random = new FixedRandom(1);
            var copy = random;
            int first = random.NextInt(0, int.MaxValue);
            AssertEqual(first, copy.NextInt(0, int.MaxValue));
            AssertEqual(false, first == copy.NextInt(0, int.MaxValue));
        }
    }
}
