using System;
using static Surefoot.Tests.Harness;

namespace Surefoot.Tests
{
    internal static class RollbackTests
    {
        private const uint TickCount = 120;

        public static void LateInputsGiveTheSameMatch()
        {
            var expected = Play(0, out byte[] replay);
            AssertEqual(true, expected.LandingCount > 0);
            AssertEqual(expected, Play(5, out _));
            var verdict = ReplayVerdict.Verify(replay, new LandingRules());
            AssertEqual(
                (SfOutcome.Verified, TickCount, true), (verdict.Outcome, verdict.TickCount, verdict.HasCheckedRules));
            AssertEqual(verdict.Hash, ReplayVerdict.Verify(replay).Hash);
        }

        public static void FullWindowWaitsForInputs()
        {
            using var simulation = CreateSimulation();
            using var history = new History<Score, Gamepad>(
                simulation.World, new LandingRules(), default, 2, window: 2);
            AssertEqual((true, true, false), (history.TryAdvance(), history.TryAdvance(), history.TryAdvance()));
        }

        public static void RollbackAllocatesNothing()
        {
            using var simulation = CreateSimulation();
            using var history = new History<Score, Gamepad>(simulation.World, new LandingRules(), default, 2);
            AssertEqual(0, MeasureAllocation(() => RunTicks(history, 4, null)));
        }

        public static void ExceptionInTheRulesReachesTheCaller()
        {
            using var simulation = CreateSimulation();
            var rules = new ThrowingRules();
            using var history = new History<Score, Gamepad>(simulation.World, rules, default, 1);
            rules.History = history;
            AssertThrows<SurefootException>("its own callbacks", () => history.TryAdvance());
            AssertThrows<SurefootException>("its own callbacks", () => history.Confirm());
            AssertThrows<InvalidOperationException>("tick has ended", () => _ = rules.EscapedWorld.Tick);
        }

        public static void PaddingAndFloatsAreRefused()
        {
            using var simulation = CreateSimulation();
            static void Start<T>(World world) where T : unmanaged =>
                new History<T, byte>(world, new EmptyRules<T>(), default, 1).Dispose();
            AssertThrows<ArgumentException>("7 bytes of padding", () => Start<Pair<long, byte>>(simulation.World));
            AssertThrows<ArgumentException>("Single", () => Start<Pair<int, float>>(simulation.World));
            AssertThrows<ArgumentException>("reorder", () => Start<(int, int)>(simulation.World));
            Start<Pair<Pair<FixedVector3, FixedRandom>, Pair<Buttons, Angle>>>(simulation.World);
        }

        private static (ulong Checksum, int LandingCount) Play(uint latency, out byte[] replay)
        {
            using var simulation = CreateSimulation();
            using var history = new History<Score, Gamepad>(simulation.World, new LandingRules(), default, 2);
            using var recorder = history.StartRecording();
            int confirmedCount = RunTicks(history, latency, recorder);
            AssertEqual((history.Tick, confirmedCount), (history.ConfirmedTick, history.State.LandingCount));
            recorder.Finish();
            replay = recorder.ToBytes();
            return (history.GetChecksum(history.Tick), confirmedCount);
        }

        /// <summary>
        /// Plays with seat 1's inputs late, and returns the number of the rules' events that were confirmed.
        /// </summary>
        private static int RunTicks(History<Score, Gamepad> history, uint latency, ReplayRecorder recorder)
        {
            static Gamepad CreateInput(uint index) =>
                new() { Stick = (sbyte)(index / 7 % 3 - 1), Jump = index % 60 == 3 };
            uint start = history.Tick;
            int confirmedCount = 0;
            for (uint index = 0; index < TickCount + latency; index++)
            {
                if (index >= latency)
                    history.SetInput(start + index - latency, 1, CreateInput(index - latency));
                if (index < TickCount)
                {
                    history.SetInput(start + index, 0, CreateInput(index));
                    history.TryAdvance();
                }
                history.Confirm(recorder);
                foreach (var update in history.Settle())
                    confirmedCount += update.Status == SfEventStatus.Confirmed
                        && update.Event.Kind == SfEventKind.Game ? 1 : 0;
            }
            return confirmedCount;
        }

        private struct Pair<TFirst, TSecond>
        {
            public TFirst First { get; set; }

            public TSecond Second { get; set; }
        }

        private struct Gamepad
        {
            public sbyte Stick;
            public bool Jump;
        }

        private struct Score
        {
            public int LandingCount;
        }

        private sealed class LandingRules : Rules<Score, Gamepad>
        {
            public override string Name => "landings";

            public override void Tick(ref Score state, PlayerInputs<Gamepad> inputs, TickContext context)
            {
                for (uint seat = 0; inputs.TryGet(seat, out var input); seat++)
                    context.Steer(
                        CharacterInput.Local(seat, 0, input.Stick, default, input.Jump ? Buttons.Jump : Buttons.None));
            }

            public override void React(ref Score state, TickContext context)
            {
                foreach (var movementEvent in context.World.Events)
                {
                    if (movementEvent.Kind == SfEventKind.Landed)
                    {
                        context.Emit(++state.LandingCount);
                        context.Issue(Command.Impulse(movementEvent.Character.Value, FixedVector3.Right));
                    }
                }
            }

            public override void Predict(ref Gamepad input) => input.Jump = false;
        }

        private sealed class ThrowingRules : Rules<Score, Gamepad>
        {
            public override string Name => "throwing";

            internal History<Score, Gamepad> History { get; set; }

            internal World EscapedWorld { get; private set; }

            public override void Tick(ref Score state, PlayerInputs<Gamepad> inputs, TickContext context)
            {
                EscapedWorld = context.World;
                History.TryAdvance();
            }
        }

        private sealed class EmptyRules<T> : Rules<T, byte> where T : unmanaged
        {
            public override string Name => "empty";

            public override void Tick(ref T state, PlayerInputs<byte> inputs, TickContext context) { }
        }
    }
}
