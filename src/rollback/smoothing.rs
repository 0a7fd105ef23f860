//! Drawing a character from a history, whose rollbacks correct it.

use super::game::Game;
use super::history::History;
use crate::Smoother;
use crate::math::Scalar;

impl Smoother {
    /// Catches up with `history`, in place of [`observe`](Self::observe): it [corrects](Self::correct) the tick that was
    /// shown last, and observes each one since. Call it once for each frame, after [`History::settle`].
    pub fn follow<G: Game>(&mut self, history: &History<G>) {
        let (simulation, present_tick) = (history.present().simulation(), history.present().tick());
        if let Some(observed_tick) = self.observed_tick() {
            history.state_at(observed_tick).into_iter().for_each(|snapshot| self.correct(&snapshot.movement));
            if observed_tick == present_tick {
                return;
            }
            let skipped_ticks = (observed_tick.saturating_add(1)..present_tick).rev();
            let kept_count = skipped_ticks.take_while(|&tick| history.state_at(tick).is_some()).count() as u32;
            for snapshot in (present_tick - kept_count..present_tick).filter_map(|tick| history.state_at(tick)) {
                self.observe_state(&snapshot.movement, Scalar::ZERO);
            }
        }
        self.observe(simulation);
    }
}
