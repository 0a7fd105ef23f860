using System;

namespace Surefoot.Samples
{
    /// <summary>Plays the match of bindings/c/examples/reference.rs, records it, and prints what that prints.</summary>
    internal static class Program
    {
        private const int PlayerCount = 4;
        private const int TickCount = 600;

        private static int Main(string[] arguments)
        {
            if (arguments.Length != 1)
            {
                Console.Error.WriteLine("usage: Match REPLAY");
                return 2;
            }
            using var level = BuildLevel();
            using var simulation = new Simulation(level);
            using var settings = new CharacterSettings().Set("max_speed", Scalar.FromRatio(13, 2));
            simulation.Apply(Command.SetSettings(0, settings));
            for (int player = 0; player < PlayerCount; player++)
                simulation.Apply(Command.Spawn((uint)player, new FixedVector3(2 * player, 1, 0)));

            using var recorder = new ReplayRecorder(simulation.World, arguments[0]);
            var inputs = new CharacterInput[PlayerCount];
            var blast = new[] { Command.Impulse(0, new FixedVector3(-3, 6, 0)) };
            int landingCount = 0;
            for (int tick = 0; tick < TickCount; tick++)
            {
                for (int player = 0; player < PlayerCount; player++)
                {
                    var buttons = (tick + 20 * player) % 90 < 10 ? Buttons.Jump : Buttons.None;
                    inputs[player] = CharacterInput.Local(
                        (uint)player, 1, 0, Angle.FromDegrees(tick * (player + 1)), buttons);
                }
                simulation.Step(inputs, tick % 120 == 60 ? blast : null);
                recorder.Record(simulation);
                foreach (var movementEvent in simulation.World.Events)
                    landingCount += movementEvent.Kind == SfEventKind.Landed ? 1 : 0;
            }
            recorder.Finish();

            double x = (double)simulation.World.GetCharacter(0).Position.X;
            Console.WriteLine(
                $"version {Simulation.Version}\n{landingCount} landings\nx {x:F3}\nhash {simulation.ComputeHash()}");
            return 0;
        }

        private static Level BuildLevel()
        {
            using var builder = new LevelBuilder();
            builder.AddCollider(builder.AddBox(new FixedVector3(80, 2, 80)), new FixedVector3(0, -1, 0));
            var rampPose = new FixedPose(
                new FixedVector3(3, 0, -6), FixedRotation.FromEulerDegrees(new FixedVector3(20, 0, 0)));
            builder.AddCollider(builder.AddBox(new FixedVector3(12, 1, 8)), rampPose);
            uint turntable = builder.AddBox(new FixedVector3(6, Scalar.FromRatio(4, 10), 6));
            builder.AddCollider(
                turntable, new FixedVector3(-4, 0, 0), ColliderMotion.Constant(default, new FixedVector3(0, 30, 0)));
            return builder.Build();
        }
    }
}
