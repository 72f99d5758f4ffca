//! The share of model-labelled requests that reach their journey. `--nocapture` lists the misses.

use carrel_router::route;

/// A `[label]` line, then its requests, one to a line.
fn accuracy(name: &str, examples: &str) -> f64 {
    let (mut label, mut right, mut total) = ("", 0, 0);
    for line in examples.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            label = heading;
            continue;
        }
        let journey = route(line).journey.unwrap_or_else(|| "null".to_owned());
        total += 1;
        if journey == label {
            right += 1;
        } else {
            println!("{name}: {line}\n    is {label}, went to {journey}");
        }
    }
    println!("{name}: {right} of {total}");
    f64::from(right) / f64::from(total)
}

#[test]
fn the_tuning_requests_keep_their_journeys() {
    assert!(accuracy("tuning", include_str!("../../../../journeys/examples/tuning.txt")) >= 0.99);
}

#[test]
fn nine_in_ten_held_out_requests_reach_their_journey() {
    assert!(
        accuracy("held out", include_str!("../../../../journeys/examples/held-out.txt")) >= 0.9
    );
}
