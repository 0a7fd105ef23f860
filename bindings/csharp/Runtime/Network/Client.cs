using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// A connection to a server, and the predicted match. Disposing of it tells the server that the player has quit.
    /// </summary>
    public abstract unsafe class Client : NativeObject
    {
        private EventUpdate[] updateBuffer = Array.Empty<EventUpdate>();

        private protected Client(Endpoint endpoint, Level level, RulesBridge bridge)
            : base(Create(endpoint, level, bridge), pointer => sf_client_free((SfClient*)pointer))
        {
            Bridge = bridge;
            World = new World(this, pointer =>
            {
                SfWorld* world;
                Check(sf_client_world((SfClient*)pointer, &world));
                return (IntPtr)world;
            });
        }

        /// <summary>The predicted match. Reading it throws while the client is connecting.</summary>
        public World World { get; }

        public ClientStatus Status
        {
            get
            {
                using var self = Lease();
                SfClientStatus status;
                Check(sf_client_status(self, &status));
                return new ClientStatus(status);
            }
        }

        /// <summary>The events that became new, cancelled or confirmed in the last update.</summary>
        public ReadOnlySpan<EventUpdate> Events
        {
            get
            {
                using var self = Lease();
                return ReadReusing(self.Pointer, ref updateBuffer,
                    (client, items, capacity, count) =>
                        sf_client_events(client, (SfEventUpdate*)items, capacity, count));
            }
        }

        private RulesBridge Bridge { get; }

        /// <summary>
        /// Connects again after a lost connection, and gets the seat back if the server still holds it.
        /// </summary>
        public void Reconnect()
        {
            using var self = Lease();
            Check(sf_client_reconnect(self));
        }

        /// <summary>The match's level, which the server may have sent, for you to dispose of.</summary>
        public Level CopyLevel()
        {
            using var self = Lease();
            SfLevel* level;
            Check(sf_client_level(self, &level));
            return new Level(level);
        }

        /// <summary>
        /// The ticks before the last desync, for <c>surefoot diff</c>. The client recovers by itself.
        /// </summary>
        public byte[] GetDesyncDump()
        {
            using var self = Lease();
            return ReadArray<byte>((buffer, capacity, size) => sf_client_desync_dump(self, buffer, capacity, size));
        }

        /// <summary>
        /// Starts a replay of the confirmed ticks, in memory if the path is null. Pass it to every update.
        /// </summary>
        public ReplayRecorder StartRecording(string path = null)
        {
            using var self = Lease();
            SfRecorder* recorder;
            fixed (byte* encodedPath = EncodeText(path))
                Check(sf_recorder_new_for_client(self, encodedPath, &recorder));
            return new ReplayRecorder(recorder);
        }

        internal Lease<SfClient> Lease() => new(this);

        private protected void UpdateNative(void* input, ReplayRecorder recorder)
        {
            using var scope = Bridge.Enter();
            using var self = Lease();
            using var sink = new Lease<SfRecorder>(recorder);
            Check(sf_client_update(self, input, sink));
        }

        private static IntPtr Create(Endpoint endpoint, Level level, RulesBridge bridge)
        {
            using var known = new Lease<SfLevel>(level);
            return bridge.Create((game, result) => endpoint.Connect(game, known, (SfClient**)result));
        }
    }

    /// <summary>A client of the built-in rules that <c>surefoot serve</c> plays: seat n steers character n.</summary>
    public sealed unsafe class MovementClient : Client
    {
        /// <summary>
        /// Starts to connect. If <paramref name="level"/> is null or is not the server's, the server sends its own.
        /// </summary>
        public MovementClient(Endpoint endpoint, Level level = null) : base(endpoint, level, new BuiltInRules()) { }

        /// <summary>
        /// Receives, predicts the ticks that are due, and sends. Call it once a frame; it never blocks. The input's
        /// character is ignored. It throws with <see cref="SfStatus.Network"/> when the connection is lost.
        /// </summary>
        public void Update(CharacterInput input, ReplayRecorder recorder = null) => UpdateNative(&input, recorder);
    }

    /// <summary>A client of your own rules, which must be the server's.</summary>
    public sealed unsafe class Client<TState, TInput> : Client where TState : unmanaged where TInput : unmanaged
    {
        /// <inheritdoc cref="MovementClient(Endpoint, Level)"/>
        public Client(Endpoint endpoint, Rules<TState, TInput> rules, Level level = null)
            : base(endpoint, level, new RulesBridge<TState, TInput>(rules)) { }

        /// <summary>A copy of the rules' predicted state.</summary>
        public TState State
        {
            get
            {
                using var self = Lease();
                TState state;
                uint size;
                Check(sf_client_state(self, &state, (uint)sizeof(TState), &size));
                return state;
            }
        }

        /// <inheritdoc cref="MovementClient.Update"/>
        public void Update(TInput input, ReplayRecorder recorder = null) => UpdateNative(&input, recorder);
    }
}
