//! What rollback and the server cost: `cargo bench --bench netcode [-- NAME [MATCH_COUNT...]]`. All traffic is on loopback.

mod bandwidth;
mod capacity;
mod load_client;
mod relay;
mod rollback;
mod scene;
mod transfer;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let match_counts: Vec<u32> = arguments.iter().skip(1).map(|count| count.parse().expect("a match count")).collect();
    let benchmarks: [(_, &dyn Fn()); 4] = [
        ("rollback", &rollback::run),
        ("bandwidth", &bandwidth::run),
        ("transfer", &transfer::run),
        ("capacity", &|| capacity::run(&match_counts)),
    ];
    for (_, run) in benchmarks.iter().filter(|(name, _)| arguments.first().is_none_or(|selected| selected == name)) {
        run();
        println!();
    }
}
