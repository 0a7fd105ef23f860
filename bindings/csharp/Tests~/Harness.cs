using System;

namespace Surefoot.Tests
{
    internal static class Harness
    {
        internal static void AssertEqual<T>(T expected, T actual)
        {
            if (!Equals(expected, actual))
                throw new InvalidOperationException($"Expected {expected}, got {actual}.");
        }

        internal static void AssertNear(double expected, Scalar actual)
        {
            if (Math.Abs(expected - (double)actual) > 0.002)
                throw new InvalidOperationException($"Expected about {expected}, got {actual}.");
        }

        internal static void AssertThrows<T>(string messagePart, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception) when (exception.Message.Contains(messagePart, StringComparison.Ordinal))
            {
                return;
            }
            throw new InvalidOperationException($"Expected a {typeof(T).Name}.");
        }

        /// <summary>A floor (collider 0), a wall 2 m high from x = 5 (collider 1), and characters 0 and 1.</summary>
        internal static Simulation CreateSimulation()
        {
            using var builder = new LevelBuilder();
            builder.AddCollider(builder.AddBox(new FixedVector3(200, 2, 200)), new FixedVector3(0, -1, 0));
            builder.AddCollider(builder.AddBox(new FixedVector3(2, 2, 20)), new FixedVector3(6, 1, 0),
                surface: new Surface { Tag = 9 });
            using var level = builder.Build();
            var simulation = new Simulation(level);
            simulation.Apply(Command.Spawn(0, FixedVector3.Zero));
            simulation.Apply(Command.Spawn(1, new FixedVector3(0, 0, 3)));
            simulation.Step();
            return simulation;
        }

        /// <summary>The managed bytes that the last of two runs of <paramref name="action"/> allocates.</summary>
        internal static long MeasureAllocation(Action action)
        {
            action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
