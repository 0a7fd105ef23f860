using System;
using System.Runtime.InteropServices;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>The state of a client after its last update.</summary>
    public readonly struct ClientStatus
    {
        private readonly SfClientStatus raw;

        internal ClientStatus(SfClientStatus raw) => this.raw = raw;

        public SfClientPhase Phase => raw.phase;

        /// <summary>Under the built-in rules it is also the id of the player's character.</summary>
        public uint? Seat => raw.seat != SF_NO_SEAT ? raw.seat : null;

        public uint Tick => raw.tick;

        public uint ConfirmedTick => raw.confirmed_tick;

        /// <summary>How many ticks took the last input. If none did, keep a button press for the next.</summary>
        public uint InputTickCount => raw.input_tick_count;

        public uint DesyncCount => raw.desync_count;

        public uint EndedMatchCount => raw.ended_match_count;

        public bool IsInSync => raw.is_in_sync != 0;

        public bool CanReconnect => raw.can_reconnect != 0;

        /// <summary>How much of the next tick has passed, for <see cref="Smoother.TryGetPose"/>.</summary>
        public float Fraction => (float)Scalar.FromBits(raw.fraction);

        public Scalar RoundTripSeconds => Scalar.FromBits(raw.round_trip);
    }

    /// <summary>The state of a server after its last update.</summary>
    public readonly struct ServerStatus
    {
        private readonly SfServerStatus raw;

        internal ServerStatus(SfServerStatus raw) => this.raw = raw;

        public SfServerPhase Phase => raw.phase;

        public uint Tick => raw.tick;

        public uint PlayerCount => raw.player_count;

        public uint SpectatorCount => raw.spectator_count;

        public ulong LateInputCount => raw.late_input_count;
    }

    /// <summary>A change in a server's players or match.</summary>
    public readonly struct ServerEvent
    {
        private readonly SfServerEvent raw;

        internal ServerEvent(SfServerEvent raw) => this.raw = raw;

        public SfServerEventKind Kind => raw.kind;

        public ulong Player => raw.player;

        public uint Seat => raw.seat;

        public uint Tick => raw.tick;

        /// <summary>The event as a line for a log.</summary>
        public override unsafe string ToString()
        {
            var copy = raw;
            return Marshal.PtrToStringUTF8((IntPtr)copy.description);
        }
    }
}
