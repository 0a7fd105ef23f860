using System;
using System.Runtime.InteropServices;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>What re-simulating a replay found.</summary>
    public sealed unsafe class ReplayVerdict
    {
        private ReplayVerdict(SfVerdict raw)
        {
            (Outcome, TickCount, HasCheckedRules) = (raw.outcome, raw.ticks, raw.checked_game != 0);
            (Hash, HistoryHash) = (new Digest(raw.hash), new Digest(raw.history_hash));
            Explanation = Marshal.PtrToStringUTF8((IntPtr)raw.explanation);
        }

        public SfOutcome Outcome { get; }

        /// <summary>How many ticks gave what was recorded.</summary>
        public uint TickCount { get; }

        /// <summary>The hash of the state after those ticks.</summary>
        public Digest Hash { get; }

        /// <summary>The hash of the whole match, which identifies it.</summary>
        public Digest HistoryHash { get; }

        public bool HasCheckedRules { get; }

        /// <summary>After a mismatch, the tick and the fields that differ.</summary>
        public string Explanation { get; }

        /// <summary>Checks the movement in a replay. It throws only if the replay cannot be read.</summary>
        public static ReplayVerdict Verify(byte[] replay)
        {
            Check(Verify(replay, null, out var verdict));
            return verdict;
        }

        /// <summary>Checks your rules as well.</summary>
        public static ReplayVerdict Verify<TState, TInput>(byte[] replay, Rules<TState, TInput> rules)
            where TState : unmanaged where TInput : unmanaged
        {
            ReplayVerdict verdict = null;
            new RulesBridge<TState, TInput>(rules).Describe(game => Verify(replay, game, out verdict));
            return verdict;
        }

        private static SfStatus Verify(byte[] replay, SfGame* game, out ReplayVerdict verdict)
        {
            SfStatus status;
            SfVerdict raw = default;
            fixed (byte* data = replay)
                status = sf_verify(data, (uint)replay.Length, game, &raw);
            verdict = new ReplayVerdict(raw);
            return status;
        }
    }
}
