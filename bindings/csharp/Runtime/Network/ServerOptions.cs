using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>How a server runs its match.</summary>
    public sealed class ServerOptions
    {
        internal SfServerConfig Raw;

        /// <summary>A rollback match on loopback that starts once this many players have joined.</summary>
        public ServerOptions(uint playerCount) => Raw = sf_server_config_default(playerCount);

        /// <summary>The address to listen on. With port 0 the system chooses one.</summary>
        public string Address { get; set; } = "127.0.0.1:7777";

        /// <summary>The key that tokens are issued with. Any address but loopback needs one.</summary>
        public string Key { get; set; }

        /// <summary>The address in the tokens, if it differs from <see cref="Address"/>.</summary>
        public string PublicAddress { get; set; }

        /// <summary>The most players at once.</summary>
        public uint SeatCount
        {
            get => Raw.seats;
            set => Raw.seats = value;
        }

        /// <summary>The length of the match, or zero for no limit.</summary>
        public uint TickCount
        {
            get => Raw.ticks;
            set => Raw.ticks = value;
        }

        /// <summary>How many ticks ahead the server takes inputs for, or zero for a second's worth.</summary>
        public uint Window
        {
            get => Raw.window;
            set => Raw.window = value;
        }

        /// <summary>Whether the server waits for late inputs instead of predicting them.</summary>
        public bool IsLockstep
        {
            get => Raw.is_lockstep != 0;
            set => Raw.is_lockstep = value ? 1u : 0;
        }

        /// <summary>Whether clients stay connected for the next match.</summary>
        public bool KeepsConnections
        {
            get => Raw.keep_connections != 0;
            set => Raw.keep_connections = value ? 1u : 0;
        }

        /// <summary>The most spectators at once.</summary>
        public uint MaxSpectators
        {
            get => Raw.max_spectators;
            set => Raw.max_spectators = value;
        }

        /// <summary>How far spectators are behind, in seconds.</summary>
        public Scalar SpectatorDelay
        {
            get => Scalar.FromBits(Raw.spectator_delay);
            set => Raw.spectator_delay = value.Bits;
        }

        /// <summary>How long a client may be late before it is dropped, in seconds.</summary>
        public Scalar LateTimeout
        {
            get => Scalar.FromBits(Raw.late_timeout);
            set => Raw.late_timeout = value.Bits;
        }

        /// <summary>How long a seat is held for its player to reconnect, in seconds.</summary>
        public Scalar SeatTimeout
        {
            get => Scalar.FromBits(Raw.seat_timeout);
            set => Raw.seat_timeout = value.Bits;
        }

        /// <summary>How long a lockstep match waits for a silent player, in seconds.</summary>
        public Scalar SilenceTimeout
        {
            get => Scalar.FromBits(Raw.silence_timeout);
            set => Raw.silence_timeout = value.Bits;
        }
    }
}
