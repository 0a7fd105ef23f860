//! Delta coding for a value that is sent or stored on every tick, such as the players' inputs.
//!
//! A [`Record`] is a value's [`codec`](crate::codec) encoding, divided into its integer fields. An [`Encoder`] turns
//! each record into a *frame*. A field that does not change costs nothing, and one that changes on most ticks is
//! predicted from its recent values, so that only the error is stored. Replays and the network both use it, and
//! `docs/formats.md` specifies the bits.
//!
//! The frames are a stream: a [`Decoder`] must be given each one once and in order, starting at a key frame.
//!
//! ```
//! use surefoot::math::{Angle, Scalar};
//! use surefoot::{Input, codec, delta};
//!
//! let (mut encoder, mut decoder) = (delta::Encoder::default(), delta::Decoder::new(16));
//! let (mut record, mut frame) = (delta::Record::default(), Vec::new());
//! for tick in 0..100 {
//!     let input = Input::local(Scalar::ONE, Scalar::ZERO, Angle::from_bits(tick * 12_000_000));
//!     record.clear();
//!     record.push(&input);
//!     frame.clear();
//!     encoder.encode(&record, &mut frame);
//!     assert_eq!(codec::decode::<Input>(decoder.decode(&mut &frame[..])?)?, input);
//! }
//! assert_eq!(frame.len(), 1);
//! # Ok::<(), surefoot::DecodeError>(())
//! ```

mod bits;
mod decoder;
mod encoder;
mod field;
mod field_set;
mod layout;
mod predictor;
mod record;
#[cfg(test)]
mod tests;

pub use decoder::{Decoder, is_key_frame};
pub use encoder::Encoder;
pub use record::Record;

#[cfg(feature = "std")]
pub(crate) use bits::{BitReader, BitWriter};
