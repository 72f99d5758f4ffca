//! Springs a fault at a step that can be seen from outside the app.

use std::sync::Mutex;

use carrel_demo::{Moment, Request};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Step {
    /// The trap has just been set.
    Start,
    /// The app has told its window of a change to a proposal.
    Commit,
    ReadArrives,
    ReadAnswered,
    WriteArrives,
    PromptOpen,
    /// The prompt is approved, and nothing is saved yet.
    Saving,
    /// One more item of a write is saved.
    Saved,
    /// The whole write is made, and its answer has not left.
    WriteAnswered,
    /// A file or folder that is not yet whole has appeared.
    Staging,
    /// The app has told its window how far a file has come.
    Transfer,
    /// The work was over before the chosen step came.
    End,
}

impl Step {
    pub fn at_host(moment: Moment, request: &Request) -> Self {
        let writes = request.header("x-zotero-bridge-operation-id").is_some()
            || request.bridge_call() == Some("apply");
        match moment {
            Moment::Arrived if writes => Self::WriteArrives,
            Moment::Arrived => Self::ReadArrives,
            Moment::Saving => Self::Saving,
            Moment::Saved => Self::Saved,
            Moment::Answering if writes => Self::WriteAnswered,
            Moment::Answering => Self::ReadAnswered,
        }
    }
}

struct Set {
    step: Step,
    left: usize,
    fault: Box<dyn FnOnce(Step) + Send>,
}

#[derive(Default)]
pub struct Trap(Mutex<Option<Set>>);

impl Trap {
    /// `nth` counts from 1. The host waits for a fault that one of its own steps springs.
    pub fn set(&self, step: Step, nth: usize, fault: impl FnOnce(Step) + Send + 'static) {
        *self.0.lock().unwrap() = Some(Set { step, left: nth, fault: Box::new(fault) });
        self.pass(Step::Start);
    }

    pub fn awaits(&self, step: Step) -> bool {
        self.0.lock().unwrap().as_ref().is_some_and(|set| set.step == step)
    }

    pub fn pass(&self, step: Step) {
        let mut trap = self.0.lock().unwrap();
        let sprung = trap.take_if(|set| {
            set.left -= usize::from(set.step == step);
            set.left == 0 || step == Step::End
        });
        if let Some(set) = sprung {
            (set.fault)(step);
        }
    }
}
