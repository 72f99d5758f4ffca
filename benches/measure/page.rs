//! Clocks in the page. A time ends once the frame that shows the result has been painted.

use std::{thread, time::Duration};

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{
    harness::{Desktop, Window},
    probe::Millis,
};

/// What the scripts of a measurement may use.
const PRELUDE: &str = "
    const now = () => performance.timeOrigin + performance.now();
    const part = (name, more = '') => document.querySelector(`[data-testid=${name}]${more}`);
    const listed = () => [...document.querySelectorAll('[role=option] [data-id]')].map((it) => it.dataset.id).join();
    const set = (name, value) => {
        part(name).value = value;
        for (const type of ['input', 'change']) part(name).dispatchEvent(new Event(type, { bubbles: true }));
    };";

impl Window<'_> {
    /// Does `action`, and answers how long it takes until `condition` is on screen.
    pub fn time(&self, action: &str, condition: &str) -> Millis {
        self.watch(action, condition);
        Millis(self.reached() - self.run("return window.began").as_f64().unwrap())
    }

    /// The same for an action outside the page, which answers when it began.
    pub fn time_from(&self, action: impl FnOnce() -> Timestamp, condition: &str) -> Millis {
        self.watch("", condition);
        let began = action();
        elapsed(began, self.reached())
    }

    /// In `condition`, `before` is what `listed()` gave before the action.
    fn watch(&self, action: &str, condition: &str) {
        self.run(&format!(
            "{PRELUDE}
            const before = listed();
            window.reached = new Promise((reach) => {{
                const observer = new MutationObserver(() => {{
                    if (!({condition})) return;
                    observer.disconnect();
                    requestAnimationFrame(() => setTimeout(() => reach(now())));
                }});
                observer.observe(document.body, {{ subtree: true, childList: true, characterData: true, attributes: true }});
            }});
            window.began = now();
            {action};"
        ));
    }

    fn reached(&self) -> f64 {
        self.run("return window.reached").as_f64().unwrap()
    }

    pub fn first_paint(&self) -> Millis {
        elapsed(self.launched, self.mark("first-paint")["at"].as_f64().unwrap())
    }

    /// Answers the proposal that `action` brings on screen, and how long its diff took to paint.
    pub fn time_diff<T>(&self, action: impl FnOnce() -> T) -> (String, Millis) {
        self.run("performance.clearMarks('diff-painted')");
        let began = Timestamp::now();
        action();
        let mark = self.mark("diff-painted");
        (mark["detail"].as_str().unwrap().to_owned(), elapsed(began, mark["at"].as_f64().unwrap()))
    }

    /// Waits for a mark that the page sets itself.
    fn mark(&self, name: &str) -> Value {
        self.until(&format!(
            "const [mark] = performance.getEntriesByName('{name}');
             return mark && {{ at: performance.timeOrigin + mark.startTime, detail: mark.detail }}"
        ))
    }

    /// Returns once the window shows it, so that its work is not in the next measurement.
    pub fn see_withdrawn(&self, desktop: &Desktop, id: &str) {
        let proposal = format!("proposal[data-id='{id}']");
        // One that is withdrawn before the window has opened it never appears.
        self.shows(&proposal, "");
        desktop.carrel(&["withdraw", id]).exits(0);
        self.shows(&proposal, "Withdrawn");
    }

    /// Lets what the last step set off die down.
    pub fn settle(&self) {
        thread::sleep(Duration::from_millis(200));
    }

    /// Approves without the pause that guards the button.
    pub fn approve_at_once(&self, id: &str) {
        let request = json!({"command": "Apply", "proposals": [{"id": id, "revision": 0}]});
        self.run(&format!("return __TAURI_INTERNALS__.invoke('desk', {{ request: {request} }})"));
    }
}

fn elapsed(began: Timestamp, until_millisecond: f64) -> Millis {
    Millis(until_millisecond - began.as_microsecond() as f64 / 1000.0)
}
