//! Game types whose serde attributes lose data in a positional encoding.

use crate::brawler::{Brawl, Controls, empty_arena};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::type_name;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::num::NonZeroU8;
use surefoot::math::{Direction, Pose};
use surefoot::rollback::{EncodingError, Game, Match, Tick};

struct TypedGame<S, I>(PhantomData<(S, I)>);

impl<S, I> Game for TypedGame<S, I>
where
    S: Clone + Serialize + DeserializeOwned,
    I: Clone + Default + PartialEq + Serialize + DeserializeOwned,
{
    type Input = I;
    type State = S;
    type Event = ();

    fn name(&self) -> &str {
        "typed"
    }

    fn tick(&self, _: &mut S, _: &[Option<I>], _: &mut Tick<'_, ()>) {}
}

/// Starts a match with `T` as the state and one with `T` as the input, and returns their common error.
fn get_error<T: Clone + Default + PartialEq + Serialize + DeserializeOwned>() -> Option<EncodingError> {
    let state_error = Match::try_new(TypedGame::<T, ()>(PhantomData), T::default(), empty_arena()).err();
    assert_eq!(Match::try_new(TypedGame::<(), T>(PhantomData), (), empty_arena()).err(), state_error);
    state_error
}

/// The default has no `T`, and a `T` comes only after fields that reject most values.
type Nested<T> = Vec<(Direction, Pose, NonZeroU8, Option<Variants<T>>)>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Variants<T> {
    Unit,
    Recursive(Box<Variants<T>>, u8),
    Map(BTreeMap<String, bool>),
    Last { value: T },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Sword { damage: u8 },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "value")]
enum AdjacentlyTagged {
    Unarmed,
    Sword(u8),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Number(u8),
    Flag(bool),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    fields: BTreeMap<String, u8>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Skipping {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    target: Option<u8>,
    health: u8,
}

#[test]
fn types_that_need_field_names_are_refused_at_any_depth() {
    assert_eq!(get_error::<Nested<Tagged>>(), Some(EncodingError::NeedsFieldNames(type_name::<Tagged>())));
    assert_eq!(get_error::<Nested<Untagged>>(), Some(EncodingError::NeedsFieldNames(type_name::<Untagged>())));
    for error in [get_error::<Flattened>(), get_error::<Nested<Flattened>>()] {
        assert!(matches!(error, Some(EncodingError::NeedsFieldNames(name)) if name.contains("Flattened")), "{error:?}");
    }
}

#[test]
fn types_that_omit_fields_are_refused_at_any_depth() {
    assert_eq!(get_error::<Skipping>(), Some(EncodingError::Lossy(type_name::<Skipping>())));
    assert_eq!(get_error::<Nested<Skipping>>(), Some(EncodingError::Lossy(type_name::<Nested<Skipping>>())));
    assert!(get_error::<Nested<AdjacentlyTagged>>().is_some());
}

#[test]
fn lossless_types_are_accepted() {
    assert_eq!(get_error::<Nested<(u128, char, Controls, Brawl, [[u8; 32]; 32])>>(), None);
}

#[test]
#[should_panic(expected = "remove serde's `skip_serializing_if`")]
fn match_new_panics_with_the_cause() {
    Match::new(TypedGame::<_, ()>(PhantomData), Vec::<Skipping>::new(), empty_arena());
}
