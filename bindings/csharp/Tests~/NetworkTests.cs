using System;
using System.Collections.Generic;
using System.Threading;

namespace Surefoot.Tests
{
    internal static class NetworkTests
    {
        private const uint TickCount = 90;

        public static void MovementClientFinishesInSync()
        {
            using var simulation = Harness.CreateSimulation();
            using var server = new Server(simulation.World, CreateOptions());
            using var client = new MovementClient(Endpoint.Loopback(server.Address, new Grant(7)));
            using var smoother = new Smoother(0);
            var log = new List<string>();
            RunMatch(server, client, () =>
            {
                client.Update(CharacterInput.Toward(0, FixedVector3.Forward));
                if (client.Status.Phase == SfClientPhase.Playing)
                    smoother.Follow(client);
                foreach (var serverEvent in server.Events)
                    log.Add(serverEvent.ToString());
            });
            Harness.AssertEqual(true, log.Exists(line => line.Contains('7')));
            Harness.AssertEqual(true, smoother.TryGetPose(1, out var pose) && pose.Position.Z < 0);
        }

        public static void OwnRulesRunBehindAToken()
        {
            using var simulation = Harness.CreateSimulation();
            var options = CreateOptions();
            options.Key = Tokens.GenerateKey();
            using var server = new Server<int, byte>(simulation.World, options, new SumRules(), 1000);
            byte[] token = Tokens.Issue(options.Key, server.Address, new Grant(1), TimeSpan.FromMinutes(5));
            using var client = new Client<int, byte>(Endpoint.FromToken(token), new SumRules());
            RunMatch(server, client, () => client.Update(2));
            Harness.AssertEqual((true, server.State), (server.State > 1000, client.State));
        }

        // In lockstep no input is lost, however slow the machine is.
        private static ServerOptions CreateOptions() =>
            new(1) { Address = "127.0.0.1:0", TickCount = TickCount, IsLockstep = true };

        private static void RunMatch(Server server, Client client, Action updateClient)
        {
            var deadline = DateTime.UtcNow.AddMinutes(2);
            while (client.Status.Phase != SfClientPhase.Ended && DateTime.UtcNow < deadline)
            {
                server.Update();
                updateClient();
                Thread.Sleep(2);
            }
            Harness.AssertEqual((SfClientPhase.Ended, true), (client.Status.Phase, client.Status.IsInSync));
            Harness.AssertEqual(server.World.ComputeHash(), client.World.ComputeHash());
        }

        private sealed class SumRules : Rules<int, byte>
        {
            public override string Name => "sum";

            public override void Tick(ref int state, PlayerInputs<byte> inputs, TickContext context) =>
                state += inputs.TryGet(0, out byte input) ? input : 0;
        }
    }
}
