//! Baked levels as assets.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::Result;
use bevy_reflect::TypePath;
use surefoot::Level;

/// A file from `surefoot bake`, with the extension `level`. Every peer that loads it has the same integers.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(pub Level);

#[derive(TypePath)]
pub(crate) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = bevy_ecs::error::BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(LevelAsset(Level::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["level"]
    }
}
