//! Reduces a failing scene to a small one that still fails.

use super::scene::Scene;
use surefoot::{Collider, Motion, Surface};

/// Greedily removes ticks, commands, inputs and features of colliders. `find_failure` returns the tick at which a
/// scene fails, or `None` if it passes.
pub fn shrink_scene(scene: &Scene, find_failure: impl Fn(&Scene) -> Option<u32>) -> Scene {
    let mut shrinker = Shrinker { scene: scene.clone(), find_failure, has_progressed: true };
    while std::mem::take(&mut shrinker.has_progressed) {
        shrinker.remove_items(|scene| Some(&mut scene.setup));
        shrinker.remove_items(|scene| Some(&mut scene.ticks));
        for index in 0..shrinker.scene.ticks.len() {
            shrinker.remove_items(|scene| Some(&mut scene.ticks.get_mut(index)?.commands));
            shrinker.remove_items(|scene| Some(&mut scene.ticks.get_mut(index)?.inputs));
        }
        // Colliders are disabled instead of removed, so that the ids in commands stay valid.
        let simplifications: [fn(&mut Collider); 3] =
            [|it| it.enabled = false, |it| it.motion = Motion::Fixed, |it| it.surface = Surface::default()];
        for (index, simplify) in (0..scene.parts.len()).flat_map(|index| simplifications.map(|it| (index, it))) {
            let mut candidate = shrinker.scene.clone();
            simplify(&mut candidate.parts[index].1);
            if candidate.parts[index].1 != shrinker.scene.parts[index].1 {
                shrinker.try_candidate(candidate);
            }
        }
    }
    shrinker.scene
}

struct Shrinker<F> {
    scene: Scene,
    find_failure: F,
    has_progressed: bool,
}

impl<F: Fn(&Scene) -> Option<u32>> Shrinker<F> {
    /// Keeps `candidate`, up to its failing tick, if it fails.
    fn try_candidate(&mut self, mut candidate: Scene) {
        if let Some(tick) = (self.find_failure)(&candidate) {
            candidate.ticks.truncate(tick as usize);
            (self.scene, self.has_progressed) = (candidate, true);
        }
    }

    /// Tries to remove chunks of a list, halving the chunk size down to one item.
    fn remove_items<T>(&mut self, get_list: impl Fn(&mut Scene) -> Option<&mut Vec<T>>) {
        let mut chunk_size = get_list(&mut self.scene).map_or(0, |list| list.len());
        while chunk_size > 0 {
            let item_count = get_list(&mut self.scene).map_or(0, |list| list.len());
            for start in (0..item_count).step_by(chunk_size).rev() {
                let mut candidate = self.scene.clone();
                if let Some(list) = get_list(&mut candidate).filter(|list| start < list.len()) {
                    list.drain(start..list.len().min(start + chunk_size));
                    self.try_candidate(candidate);
                }
            }
            chunk_size /= 2;
        }
    }
}
