//! An instance of an archived module. Each implementation has the same `new` and `call`.

#[cfg(not(feature = "archive"))]
mod disabled;
#[cfg(all(feature = "archive", not(all(target_family = "wasm", target_os = "unknown"))))]
mod interpreter;
#[cfg(all(feature = "archive", target_family = "wasm", target_os = "unknown"))]
mod javascript;

#[cfg(not(feature = "archive"))]
pub use disabled::Instance;
#[cfg(all(feature = "archive", not(all(target_family = "wasm", target_os = "unknown"))))]
pub use interpreter::Instance;
#[cfg(all(feature = "archive", target_family = "wasm", target_os = "unknown"))]
pub use javascript::Instance;
