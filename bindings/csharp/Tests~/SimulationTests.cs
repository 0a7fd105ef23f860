using System;
using System.Collections.Generic;
using System.IO;
using static Surefoot.Tests.Harness;

namespace Surefoot.Tests
{
    internal static class SimulationTests
    {
        private const string MapText = @"{
""classname"" ""worldspawn""
{
( -64 -64 -16 ) ( -64 -63 -16 ) ( -64 -64 -15 ) stone 0 0 0 1 1
( -64 -64 -16 ) ( -64 -64 -15 ) ( -63 -64 -16 ) stone 0 0 0 1 1
( -64 -64 -16 ) ( -63 -64 -16 ) ( -64 -63 -16 ) stone 0 0 0 1 1
( 64 64 16 ) ( 64 65 16 ) ( 65 64 16 ) stone 0 0 0 1 1
( 64 64 16 ) ( 65 64 16 ) ( 64 64 17 ) stone 0 0 0 1 1
( 64 64 16 ) ( 64 64 17 ) ( 64 65 16 ) stone 0 0 0 1 1
}
}
{
""classname"" ""item_health""
""origin"" ""0 0 64""
""amount"" ""2.5""
}";

        public static void CharacterWalksIntoAWall()
        {
            using var simulation = CreateSimulation();
            var hits = new List<MovementEvent>();
            for (int tick = 0; tick < 90; tick++)
            {
                simulation.Step(CharacterInput.Toward(0, FixedVector3.Right));
                hits.AddRange(simulation.World.Events);
            }
            var character = simulation.World.GetCharacter(0);
            AssertNear(4.69, character.Position.X);
            AssertEqual((true, 0u, Sides.Wall | Sides.Ground), (character.IsGrounded, character.Ground.Collider.Value,
                character.TouchedSides));
            AssertEqual((1, SfEventKind.Hit, 1u), (hits.Count, hits[0].Kind, hits[0].Obstacle.Collider.Value));
            AssertEqual(true, simulation.World.FindLedge(0, FixedVector3.Right, 1, 3, out var ledge));
            AssertNear(2, ledge.Point.Y);
        }

        public static void QueriesApplyFiltersAndOutgrowBuffers()
        {
            using var simulation = CreateSimulation();
            var world = simulation.World;
            var origin = new FixedVector3(-5, 1, 0);
            AssertEqual(true, world.Raycast(origin, FixedVector3.Right, 20, out var hit));
            AssertEqual<uint?>(0, hit.Obstacle.Character);
            world.Raycast(
                origin, FixedVector3.Right, 20, out hit, new QueryFilter { SkipCharacters = new uint[] { 0 } });
            AssertEqual(((Scalar)10, 9u), (hit.Distance, world.GetCollider(hit.Obstacle.Collider.Value).Tag));
            AssertEqual(false, world.Sweep(Capsule.Sphere(origin, 1), FixedVector3.Up, out _));
            AssertEqual(
                4, world.Overlap(new OrientedBox(FixedVector3.Zero, new FixedVector3(12, 2, 12)), new Hit[1]).Length);
            AssertEqual(4, world.Overlap(Capsule.Sphere(FixedVector3.Up, 6)).Length);
        }

        public static void RestoreRepeatsTheSameFuture()
        {
            using var simulation = CreateSimulation();
            using var saved = new SavedState(simulation.World);
            byte[] snapshot = simulation.World.ToSnapshot();
            Digest Play()
            {
                for (int tick = 0; tick < 20; tick++)
                    simulation.Step(CharacterInput.Toward(1, FixedVector3.Forward, Buttons.Jump));
                return simulation.ComputeHash();
            }
            var expected = Play();
            AssertEqual(false, expected == Play());
            simulation.Restore(saved);
            AssertEqual(expected, Play());
            simulation.RestoreSnapshot(snapshot);
            AssertEqual(expected, Play());
        }

        public static void CommandsCarrySettingsAndSurfaces()
        {
            using var simulation = CreateSimulation();
            using var settings = CharacterSettings.FromPreset("platformer", 60).Set("foot", "flat").SetBits(
                "mask", uint.MaxValue);
            uint placed = Command.GetPlacedId(3);
            simulation.Step(commands: new[]
            {
                Command.SetSettings(1, settings),
                Command.SetProfile(1, 1),
                Command.SetSetting(1, SfSettingKey.MaxFallSpeed, null),
                Command.Place(placed, 1, new FixedVector3(-20, 1, 0), new Surface { Tag = 4 }),
                Command.Despawn(8),
            });
            using var applied = simulation.World.CopySettings(1);
            AssertEqual(("flat", "none"), (applied.GetText("foot"), applied.GetText("max_fall_speed")));
            AssertEqual(
                (4u, placed), (simulation.World.GetCollider(placed).Tag, simulation.World.PlacedColliders[0].Collider));
            var refusal = simulation.World.Events[0];
            AssertEqual((4, SfRefusal.UnknownCharacter), (refusal.CommandIndex, refusal.Refusal));
        }

        public static void EveryCommandKindHasAFactory()
        {
            foreach (var kind in Enum.GetValues<SfCommandKind>())
            {
                var factory = typeof(Command).GetMethod(kind.ToString())
                    ?? throw new MissingMethodException(nameof(Command), kind.ToString());
                AssertEqual(kind, ((Command)factory.Invoke(null, new object[factory.GetParameters().Length])).Kind);
            }
        }

        public static void LevelRoundTripsWithItsEntities()
        {
            var directory = Directory.CreateTempSubdirectory();
            string path = Path.Combine(directory.FullName, "café.map");
            File.WriteAllText(path, MapText);
            using var builder = new LevelBuilder();
            builder.Import(path);
            directory.Delete(true);
            uint terrain = builder.AddCollider(
                builder.AddHeightfield(new Scalar[] { 0, 0, 1, 1 }, 2, 4, 4), default, name: "terrain");
            using var built = builder.Build();
            using var level = Level.FromBytes(built.ToBytes());
            AssertEqual((built.Fingerprint, terrain), (level.Fingerprint, level.FindColliders("terrain")[0]));
            AssertEqual("2.5", level.FindEntities("item_health")[0].Properties["amount"]);
        }

        public static void MisuseThrows()
        {
            var simulation = CreateSimulation();
            var world = simulation.World;
            var settings = new CharacterSettings();
            AssertThrows<SurefootException>("max_sped", () => settings.Set("max_sped", 1));
            AssertThrows<SurefootException>("", () => Level.FromBytes(new byte[] { 1, 2, 3 }));
            AssertThrows<SurefootException>("already in use", () => simulation.Apply(Command.Spawn(0, default)));
            AssertEqual(false, world.TryGetCharacter(5, out _));
            settings.Dispose();
            AssertThrows<ObjectDisposedException>("Settings", () => simulation.Apply(Command.SetSettings(0, settings)));
            simulation.Dispose();
            simulation.Dispose();
            AssertThrows<ObjectDisposedException>("Simulation", () => _ = world.Tick);
        }

        public static void TickAllocatesNothing()
        {
            using var simulation = CreateSimulation();
            using var saved = new SavedState(simulation.World);
            using var smoother = new Smoother(0);
            var commands = new[] { Command.Jump(1) };
            AssertEqual(0, MeasureAllocation(() =>
            {
                Span<Hit> hits = stackalloc Hit[8];
                Span<Contact> contacts = stackalloc Contact[16];
                simulation.Restore(saved);
                for (int tick = 0; tick < 60; tick++)
                {
                    simulation.Step(CharacterInput.Toward(0, FixedVector3.Right * 2), commands);
                    smoother.Observe(simulation.World);
                    smoother.TryGetPose(0.5f, out var pose);
                    _ = simulation.World.Events.Length + simulation.World.Characters.Length;
                    _ = simulation.World.GetContacts(0, contacts).Length + simulation.World.Overlap(
                        Capsule.Sphere(pose.Position, 1), hits).Length;
                    _ = simulation.World.Raycast(pose.Position, FixedVector3.Right, 9, out _)
                        && simulation.ComputeHash() == default;
                }
            }));
        }
    }
}
