//! Ordered messages over one reliable stream and unreliable datagrams, as QUIC and WebTransport provide them.
//!
//! A stream recovers from a loss only after a round trip, which is too late for an input. So a small message travels in
//! several consecutive datagrams, and is written to the stream only if none of them is acknowledged in time.
//!
//! Messages are numbered modulo 2¹⁶. Integers are big-endian, and a length is a QUIC variable-length integer.
//!
//! | Unit | Layout |
//! | --- | --- |
//! | Datagram | `u16` index of the next message expected; optionally a `u16` index, then (length, message) from that index on |
//! | Stream record | `u16` index, length, message |

mod duplex;
mod framing;
mod receiver;
mod sender;
#[cfg(test)]
mod tests;

pub use duplex::Channel;
