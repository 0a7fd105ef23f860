//! Characters as other characters see them, and the search for those that may collide.

use super::character::Character;
use super::profiles::Profile;
use crate::character::{FastPaths, PairSeparation};
use crate::collision::tolerance::{MAX_NEIGHBOURS, PENETRATION_TOLERANCE};
use crate::collision::{CapsuleGeometry, Segment};
use crate::limits::WORLD_EXTENT;
use crate::math::{Aabb, CoarseAabb, Direction, I64Vec3, METRE, UpAxis, prefetch};
use crate::movement::compute_sin_cos;
use crate::world::{CharacterId, DynamicTree};
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// A proxy's box in the tree extends this far around its reach, and along this many ticks of its motion.
const PADDING: i64 = METRE * 3 / 4;
const PADDED_TICKS: i64 = 8;
/// Extra vertical padding. In a large crowd someone is always jumping, and one escape rebuilds the tree.
const VERTICAL_PADDING: i64 = 2 * METRE;
/// A proxy whose padded box overlaps this many others keeps no list, and searches the tree on every tick.
const MAX_LISTED: usize = 192;

/// Which of two characters yields when movers bring them together: the one with the lower priority.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PushPriority {
    /// Carried or stationary.
    #[default]
    Free,
    /// Pushed by a mover, directly or through other characters. The count decreases along the chain.
    Pushed(u32),
    /// Unable to yield, or driven directly into a character that is.
    Pinned,
    /// Takes no part in this tick.
    Immovable,
}

impl PushPriority {
    /// Pushed directly by a mover.
    pub const PUSHED: Self = Self::Pushed(u32::MAX);
}

/// A read-only copy of a character for one phase.
#[derive(Clone, Copy)]
pub struct CharacterProxy {
    pub id: CharacterId,
    /// At the start of the phase.
    pub segment: Segment,
    pub radius: i64,
    pub skin: i64,
    layers: u32,
    mask: u32,
    /// Contains the capsule at the end of the phase. Empty if the character collides with no other.
    pub reach: Aabb,
    pub motion: I64Vec3,
    /// The world velocity before the motor ran, and after.
    pub previous_velocity: I64Vec3,
    pub planned_velocity: I64Vec3,
    /// The character that this one stands on.
    pub supporter: Option<CharacterId>,
    pub depenetration_ticks: u8,
    pub can_be_stood_on: bool,
}

impl CharacterProxy {
    #[inline(always)]
    pub fn stationary(character: &Character, profile: &Profile) -> Self {
        let (parameters, segment) = (&profile.body, character.body.segment(profile.body.radius));
        let is_solid = character.active && profile.push.collide_with_characters;
        Self {
            id: character.id,
            segment,
            radius: parameters.radius,
            skin: parameters.skin,
            layers: profile.push.layers,
            mask: parameters.mask,
            reach: if is_solid { segment.aabb(parameters.clearance) } else { Aabb::EMPTY },
            motion: I64Vec3::ZERO,
            previous_velocity: I64Vec3::ZERO,
            planned_velocity: I64Vec3::ZERO,
            supporter: None,
            depenetration_ticks: character.depenetration_ticks,
            can_be_stood_on: profile.push.can_be_stood_on,
        }
    }

    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.reach.min.x <= self.reach.max.x
    }

    #[inline(always)]
    fn get_reach_from(&self, origin: I64Vec3) -> Aabb {
        if self.is_solid() { self.reach.translated(-origin) } else { Aabb::EMPTY }
    }

    #[inline(always)]
    fn may_collide(&self, other: &Self) -> bool {
        self.reach.overlaps(&other.reach)
            && self.id != other.id
            && self.mask & other.layers != 0
            && other.mask & self.layers != 0
    }

    /// The separation from `other`, for this one's `relative_motion`. Both characters compute the same plane, and their
    /// ids break only an exact tie.
    #[inline]
    pub fn compute_separation(&self, other: &Self, relative_motion: I64Vec3) -> PairSeparation {
        // The order is unpredictable, so it selects values and does not branch.
        let is_first = (self.segment.start, self.id) < (other.segment.start, other.id);
        let (first, second) = select_unpredictable(is_first, (self, other), (other, self));
        let sign = select_unpredictable(is_first, 1, -1);
        let radius = first.radius + second.radius + first.skin.max(second.skin);
        let capsule = CapsuleGeometry { segment: second.segment, radius };
        let PairSeparation { mut normal, gap } =
            PairSeparation::new(&first.segment, &capsule, relative_motion.mul_int(sign));
        if gap + radius <= PENETRATION_TOLERANCE {
            // The segments touch, so there is no geometric normal.
            normal = first.make_spiral_direction(first.id.0.wrapping_add(second.id.0.wrapping_mul(2)));
        }
        PairSeparation { normal: Direction::from_components(normal.components().mul_int(sign)), gap }
    }

    /// Whether the two capsules themselves, not only their skins, overlap at `separation`.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self, separation: &PairSeparation) -> bool {
        separation.gap < -self.skin.max(other.skin) - PENETRATION_TOLERANCE
    }

    /// The horizontal direction at `index` times the golden angle. Any consecutive indices are spread evenly.
    #[cold]
    pub fn make_spiral_direction(&self, index: u32) -> Direction {
        // Characters on one point need a direction for every pair, which would make CORDIC most of their tick.
        let (sine, cosine) = compute_sin_cos((index.wrapping_mul(0x9E37_79B9) >> 16) as u16);
        let [side, front] = self.segment.axis.compute_perpendicular_axes();
        Direction::from_components(side.with_length(cosine) - front.with_length(sine)).renormalised()
    }
}

/// One character's neighbours, as indices of proxies.
///
/// Invariant: while `key` matches, `listed` holds every proxy whose padded box overlaps the character's, or is full.
#[derive(Clone, Default)]
pub struct NeighbourList {
    listed: Vec<u32>,
    /// The tree's cache key and the character's index.
    key: (u64, usize),
    /// The result of the last search.
    found: Vec<u32>,
    /// The proxies visited by searches that had no list.
    work: u64,
}

impl NeighbourList {
    pub fn take_work(&mut self) -> u64 {
        core::mem::take(&mut self.work)
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.listed);
        prefetch(&self.found);
    }
}

/// The proxies of all the characters, in the state's order.
#[derive(Clone, Default)]
pub struct Crowd {
    pub proxies: Vec<CharacterProxy>,
    /// If it is not empty, each entry grows to contain every reach that its proxy is searched with.
    pub reach_bounds: Vec<Aabb>,
    /// A copy of each proxy's reach. Scanning these rejects most listed proxies without loading them.
    coarse_reaches: Vec<CoarseAabb>,
    /// Its boxes are relative to `tree_origin`, so that a crowd on a vehicle does not leave them.
    tree: DynamicTree,
    tree_origin: I64Vec3,
    uses_tree: bool,
}

impl Crowd {
    pub fn find_proxy(&self, id: CharacterId) -> Option<&CharacterProxy> {
        self.proxies.binary_search_by_key(&id, |proxy| proxy.id).ok().map(|index| &self.proxies[index])
    }

    /// Hints that the characters have been carried by a mean of `displacement`.
    pub fn follow_frame(&mut self, displacement: I64Vec3) {
        let origin = self.tree_origin + displacement;
        self.tree_origin = if origin.is_within(WORLD_EXTENT.to_bits()) { origin } else { I64Vec3::ZERO };
    }

    /// Prepares for searches after `proxies` has changed. `frame_motion` is the part of their motion that
    /// [`Self::follow_frame`] has been given.
    pub fn update_index(&mut self, fast_paths: FastPaths, frame_motion: I64Vec3) {
        self.uses_tree = fast_paths.contains(FastPaths::NEIGHBOUR_LIST);
        let (proxies, origin) = (&self.proxies, self.tree_origin);
        self.reach_bounds.iter_mut().zip(proxies).for_each(|(bounds, proxy)| *bounds = bounds.union(&proxy.reach));
        let get_aabb = |index: usize| proxies[index].get_reach_from(origin);
        let pad = |index: usize| {
            let CharacterProxy { motion, segment, .. } = &proxies[index];
            let vertical_padding = UpAxis::new(segment.axis).with_length(VERTICAL_PADDING).map(i64::abs);
            let padded = get_aabb(index).expanded(PADDING).expanded_by(vertical_padding);
            padded.swept((*motion - frame_motion).mul_int(PADDED_TICKS))
        };
        if self.uses_tree {
            self.coarse_reaches.clear();
            self.coarse_reaches.extend(proxies.iter().map(|proxy| CoarseAabb::new(&proxy.reach)));
            self.tree.update(proxies.len(), get_aabb, pad);
        }
    }

    /// Has the effect of [`Self::update_index`] if only the proxies at `indices` have changed, unless it returns false.
    pub fn try_update_entries(&mut self, indices: &[usize]) -> bool {
        indices.iter().all(|&index| {
            let proxy = &self.proxies[index];
            if let Some(bounds) = self.reach_bounds.get_mut(index) {
                *bounds = bounds.union(&proxy.reach);
            }
            if self.uses_tree {
                self.coarse_reaches[index] = CoarseAabb::new(&proxy.reach);
            }
            !self.uses_tree || self.tree.padded_aabb(index).contains(&proxy.get_reach_from(self.tree_origin))
        })
    }

    /// The indices and proxies that may collide with the one at `index`, in no fixed order, or `None` if there are more than
    /// `MAX_NEIGHBOURS`.
    #[inline(always)]
    pub fn find_neighbours<'a>(
        &'a self,
        index: usize,
        list: &'a mut NeighbourList,
    ) -> Option<impl ExactSizeIterator<Item = (usize, &'a CharacterProxy)> + Clone> {
        self.search(index, list);
        (list.found.len() <= MAX_NEIGHBOURS)
            .then(|| list.found.iter().map(|&other| (other as usize, &self.proxies[other as usize])))
    }

    #[inline(always)]
    pub fn is_isolated(&self, index: usize, list: &mut NeighbourList) -> bool {
        !self.proxies[index].is_solid() || self.find_neighbours(index, list).is_some_and(|all| all.len() == 0)
    }

    #[inline(never)]
    fn search(&self, index: usize, NeighbourList { listed, key, found, work }: &mut NeighbourList) {
        let (bvh, proxy) = (self.tree.bvh(), &self.proxies[index]);
        let may_collide = |other: &u32| proxy.may_collide(&self.proxies[*other as usize]);
        found.clear();
        if !self.uses_tree {
            return found.extend((0..self.proxies.len() as u32).filter(may_collide).take(MAX_NEIGHBOURS + 1));
        }
        debug_assert!(
            self.tree.padded_aabb(index).contains(&proxy.get_reach_from(self.tree_origin)),
            "the tree is stale"
        );
        if *key != (self.tree.cache_key(), index) {
            *key = (self.tree.cache_key(), index);
            listed.clear();
            bvh.visit_while(self.tree.padded_aabb(index), |other, _| {
                listed.extend((other as usize != index).then_some(other));
                listed.len() < MAX_LISTED
            });
            found.reserve(listed.len());
        }
        if listed.len() < MAX_LISTED {
            let (reaches, own_reach) = (&self.coarse_reaches[..], self.coarse_reaches[index]);
            // Every index is written and only the overlapping ones are kept, since a branch would be mispredicted.
            found.resize(listed.len(), 0);
            let mut count = 0;
            for &other in listed.iter() {
                found[count] = other;
                count += usize::from(own_reach.may_overlap(&reaches[other as usize]));
            }
            found.truncate(count);
            found.retain(may_collide);
        } else {
            bvh.visit_while(&proxy.get_reach_from(self.tree_origin), |other, _| {
                *work += 1;
                found.extend(Some(other).filter(may_collide));
                found.len() <= MAX_NEIGHBOURS
            });
        }
    }
}
