//! What ticks, rollback and single operations cost: `cargo bench --features rayon --bench costs`.
//!
//! After `--`, names pick sections, and a scenario's path replaces the level and the players of `rollback`.

mod building;
mod character_queries;
mod editing;
#[path = "../geometry/mod.rs"]
mod geometry;
mod modes;
mod probes;
mod queries;
mod resimulation;
mod rollback;
mod run;
mod scale;
mod scenes;
mod timing;
mod walking;
mod worst;

use surefoot::scenario::Scenario;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (paths, names): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.ends_with(".toml"));
    let given = paths.first().map(Scenario::load).transpose()?;
    let sections: [(&str, &(dyn Fn() + Sync)); 13] = [
        ("walking", &walking::report),
        ("modes", &modes::report),
        ("rollback", &|| rollback::report(given.as_ref())),
        ("resimulation", &resimulation::report),
        ("worst", &worst::report),
        ("scale", &scale::report),
        ("idle", &scale::report_idle),
        ("deck", &scale::report_deck),
        ("editing", &editing::report),
        ("cores", &scale::report_cores),
        ("queries", &queries::report),
        ("characters", &character_queries::report),
        ("building", &building::report),
    ];
    let known = sections.map(|(name, _)| name);
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("{unknown} is neither a .toml file nor one of {}", known.join(", ")).into());
    }
    for (name, report) in sections {
        if names.is_empty() || names.iter().any(|chosen| chosen == name) {
            println!("\n# {name}");
            run::on_threads(1, report);
        }
    }
    Ok(())
}
