//! The share of model-labelled requests that reach their journey or job. `--nocapture` lists the misses.

use carrel_router::route;

/// A `[label]` line, then its requests, one to a line.
fn accuracy(name: &str, examples: &str, answer: fn(&str) -> String) -> f64 {
    let (mut label, mut right, mut total) = ("", 0, 0);
    for line in examples.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            label = heading;
            continue;
        }
        let answer = answer(line);
        total += 1;
        if answer == label {
            right += 1;
        } else {
            println!("{name}: {line}\n    is {label}, went to {answer}");
        }
    }
    println!("{name}: {right} of {total}");
    f64::from(right) / f64::from(total)
}

fn journey(request: &str) -> String {
    route(request).journey.unwrap_or_else(|| "null".to_owned())
}

/// A job is named by its branch's goal.
fn job(request: &str) -> String {
    route(request).branch().map_or_else(|| journey(request), |branch| branch.goal.clone())
}

macro_rules! examples {
    ($name:literal) => {
        include_str!(concat!("../../../../journeys/examples/", $name, ".txt"))
    };
}

#[test]
fn the_tuning_requests_keep_their_journeys() {
    assert!(accuracy("tuning", examples!("tuning"), journey) >= 0.99);
}

#[test]
fn nine_in_ten_held_out_requests_reach_their_journey() {
    assert!(accuracy("held out", examples!("held-out"), journey) >= 0.9);
}

#[test]
fn the_tuning_requests_for_a_librarians_jobs_keep_their_commands() {
    assert!(accuracy("jobs, tuning", examples!("jobs-tuning"), job) >= 0.99);
    assert!(route("merge duplicates").commands[1].contains(r#""operation":"item.merge""#));
}

#[test]
fn most_held_out_requests_for_a_librarians_jobs_reach_their_commands() {
    assert!(accuracy("jobs, held out", examples!("jobs-held-out"), job) >= 0.7);
}
