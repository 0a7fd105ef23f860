using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>
    /// An authoritative server for one match. This class plays the built-in rules: seat n steers character n.
    /// </summary>
    public unsafe class Server : NativeObject
    {
        private readonly RulesBridge bridge;
        private ServerEvent[] eventBuffer = Array.Empty<ServerEvent>();

        /// <summary>Listens, for a match that starts from a copy of <paramref name="start"/>.</summary>
        public Server(World start, ServerOptions options) : this(start, options, new BuiltInRules(), null) { }

        private protected Server(World start, ServerOptions options, RulesBridge bridge, void* state)
            : base(Create(start, options, bridge, state), pointer => sf_server_free((SfServer*)pointer))
        {
            this.bridge = bridge;
            World = new World(this, pointer =>
            {
                SfWorld* world;
                Check(sf_server_world((SfServer*)pointer, &world));
                return (IntPtr)world;
            });
        }

        public World World { get; }

        /// <summary>The address that it listens on.</summary>
        public string Address
        {
            get
            {
                using var self = Lease();
                return ReadText((buffer, capacity, size) => sf_server_address(self, buffer, capacity, size));
            }
        }

        public ServerStatus Status
        {
            get
            {
                using var self = Lease();
                SfServerStatus status;
                Check(sf_server_status(self, &status));
                return new ServerStatus(status);
            }
        }

        /// <summary>The events of the last update.</summary>
        public ReadOnlySpan<ServerEvent> Events
        {
            get
            {
                using var self = Lease();
                return ReadReusing(self.Pointer, ref eventBuffer,
                    (server, items, capacity, count) =>
                        sf_server_events(server, (SfServerEvent*)items, capacity, count));
            }
        }

        /// <summary>
        /// Receives, runs the ticks that are due, and sends. Call it at least once a tick; it never blocks.
        /// </summary>
        public void Update(ReplayRecorder recorder = null)
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            using var sink = new Lease<SfRecorder>(recorder);
            Check(sf_server_update(self, sink));
        }

        /// <summary>Ends the match. The following updates tell the clients.</summary>
        public void EndMatch()
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            Check(sf_server_end(self));
        }

        /// <summary>Starts another match on the same connections. Any state of the rules is zeroed.</summary>
        public void StartNextMatch(World start) => StartNextNative(start, null);

        /// <summary>
        /// Ends the match, and blocks until every client has been told. Call it before you dispose of the server.
        /// </summary>
        public void Close()
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            Check(sf_server_close(self));
        }

        /// <summary>Starts a replay, in memory if the path is null. Pass it to every update of this match.</summary>
        public ReplayRecorder StartRecording(string path = null)
        {
            using var self = Lease();
            SfRecorder* recorder;
            fixed (byte* encodedPath = EncodeText(path))
                Check(sf_recorder_new_for_server(self, encodedPath, &recorder));
            return new ReplayRecorder(recorder);
        }

        private protected Lease<SfServer> Lease() => new(this);

        private protected void StartNextNative(World start, void* state)
        {
            using var scope = bridge.Enter();
            using var self = Lease();
            using var source = start.Lease();
            Check(sf_server_next_match(self, source, state));
        }

        private static IntPtr Create(World start, ServerOptions options, RulesBridge bridge, void* state)
        {
            using var source = start.Lease();
            return bridge.Create((game, result) =>
            {
                fixed (byte* address = EncodeText(options.Address), key = EncodeText(options.Key))
                fixed (byte* publicAddress = EncodeText(options.PublicAddress))
                {
                    var config = options.Raw;
                    config.key = key;
                    config.public_address = publicAddress;
                    return sf_server_new(source, game, state, address, &config, (SfServer**)result);
                }
            });
        }
    }

    /// <summary>A server that plays your own rules.</summary>
    public sealed unsafe class Server<TState, TInput> : Server where TState : unmanaged where TInput : unmanaged
    {
        public Server(World start, ServerOptions options, Rules<TState, TInput> rules, TState state)
            : base(start, options, new RulesBridge<TState, TInput>(rules), &state) { }

        /// <summary>A copy of the rules' state.</summary>
        public TState State
        {
            get
            {
                using var self = Lease();
                TState state;
                uint size;
                Check(sf_server_state(self, &state, (uint)sizeof(TState), &size));
                return state;
            }
        }

        /// <summary>Starts another match on the same connections.</summary>
        public void StartNextMatch(World start, TState state) => StartNextNative(start, &state);
    }
}
