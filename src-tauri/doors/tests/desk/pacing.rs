//! Which of the desk's events reach the page.

use carrel_doors::window::Pacing;
use carrel_model::{Event, Events};

fn progress(name: &str, done: u64) -> Event {
    Event::Transfer { name: name.into(), done, total: None }
}

#[tokio::test]
async fn a_burst_gives_each_event_once_and_the_latest_progress() {
    let events = Events::default();
    let mut pacing = Pacing::new(events.subscribe());
    // The second burst only repeats the first, and arrives all the same.
    for _ in 0..2 {
        let burst =
            [progress("a", 1), Event::Tasks, progress("b", 1), progress("a", 2), Event::Tasks];
        burst.into_iter().for_each(|event| events.announce(event));
        assert_eq!(
            pacing.next().await.unwrap(),
            [progress("a", 2), Event::Tasks, progress("b", 1)]
        );
    }
    drop(events);
    assert_eq!(pacing.next().await, None);
}

#[tokio::test]
async fn a_page_that_has_missed_events_reads_everything_again() {
    let events = Events::default();
    let mut pacing = Pacing::new(events.subscribe());
    (0..10_000).for_each(|_| events.announce(Event::Agents));
    assert_eq!(pacing.next().await.unwrap(), [Event::Connections, Event::Tasks, Event::Agents]);
}
