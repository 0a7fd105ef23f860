//! `surefoot completions`.

use crate::failure::Outcome;
use crate::terminal::print_bytes;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to write for
    shell: clap_complete::Shell,
}

pub fn execute(arguments: &Arguments, mut command: clap::Command) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "surefoot", &mut script);
    print_bytes(&script)
}
