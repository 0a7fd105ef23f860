//! Progress on standard error, drawn only on a terminal and cleared when dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

fn styled(bar: ProgressBar, template: &str, doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are constants");
    bar.with_style(style.progress_chars("=> ")).with_message(doing).with_finish(ProgressFinish::AndClear)
}

/// A bar for `steps` steps of work. Call `inc` or `set_position` on it, and print inside `suspend`.
pub fn bar(doing: &'static str, steps: u64) -> ProgressBar {
    styled(ProgressBar::new(steps), "{msg} [{wide_bar}] {percent}%, {eta} left", doing)
}

/// A spinner for work of unknown length.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let spinner = styled(ProgressBar::new_spinner(), "{spinner} {msg}, {elapsed}", doing);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}
