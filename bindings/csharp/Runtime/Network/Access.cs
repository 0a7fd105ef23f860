using System;
using static Surefoot.Interop;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Who a connection is, and what it may do.</summary>
    public readonly struct Grant
    {
        internal readonly SfGrant Raw;

        /// <summary>
        /// The same <paramref name="player"/> gets the same seat back. The match id is for a host of several.
        /// </summary>
        public Grant(ulong player, bool isSpectator = false, uint matchId = 0) =>
            Raw = new SfGrant { player = player, is_spectator = isSpectator ? 1u : 0, match_id = matchId };
    }

    /// <summary>The server that a client connects to.</summary>
    public sealed unsafe class Endpoint
    {
        private readonly byte[] token;
        private readonly string address;
        private readonly Grant grant;

        private Endpoint(byte[] token, string address, Grant grant) =>
            (this.token, this.address, this.grant) = (token, address, grant);

        /// <summary>The server that a connect token names.</summary>
        public static Endpoint FromToken(ReadOnlySpan<byte> token) => new(token.ToArray(), null, default);

        /// <summary>A server on this machine that has no key, at an address such as <c>127.0.0.1:7777</c>.</summary>
        public static Endpoint Loopback(string address, Grant grant) => new(null, address, grant);

        internal SfStatus Connect(SfGame* game, SfLevel* level, SfClient** client)
        {
            var rawGrant = grant.Raw;
            fixed (byte* tokenBytes = token, encodedAddress = EncodeText(address))
                return token != null
                    ? sf_client_new(tokenBytes, (uint)token.Length, game, level, client)
                    : sf_client_new_loopback(encodedAddress, &rawGrant, game, level, client);
        }
    }

    /// <summary>Keys and connect tokens, which any address but loopback needs.</summary>
    public static unsafe class Tokens
    {
        /// <summary>A new secret, shared by a server and whatever issues its tokens.</summary>
        public static string GenerateKey() => ReadText(sf_key_generate);

        /// <summary>
        /// A token that admits one client. Issue it after the server starts, and send it over a secure channel.
        /// </summary>
        public static byte[] Issue(string key, string address, Grant grant, TimeSpan lifetime) =>
            ReadArray<byte>((buffer, capacity, size) =>
            {
                var rawGrant = grant.Raw;
                long seconds = ((Scalar)lifetime.TotalSeconds).Bits;
                fixed (byte* encodedKey = EncodeText(key), encodedAddress = EncodeText(address))
                    return sf_token_issue(encodedKey, encodedAddress, &rawGrant, seconds, buffer, capacity, size);
            });
    }
}
