//! A [`Game`] in GGRS's terms.

use crate::rollback::Game;
use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;
use core::net::SocketAddr;
use serde::{Deserialize, Serialize};

/// The [`ggrs::Config`] for a game whose peers have addresses of type `A`.
#[derive(Debug)]
pub struct Config<G, A = SocketAddr>(PhantomData<fn() -> (G, A)>);

/// What a peer sends for each tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StampedInput<I> {
    pub(super) input: I,
    /// A tick that the sender has confirmed and its checksum at that tick, or zeros in the frames of the initial input
    /// delay. The first input after those has `HANDSHAKE_TICK` and a hash of the rules instead. It is not an `Option`, as GGRS needs inputs of one size.
    pub(super) stamp: (u32, u64),
}

impl<G, A> ggrs::Config for Config<G, A>
where
    G: Game<Input: Copy + Send + Sync> + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    type Input = StampedInput<G::Input>;
    /// GGRS sees only placeholders for remote inputs. The history predicts the real ones.
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The states stay in a [`History`](crate::rollback::History).
    type State = ();
    type Address = A;
}
