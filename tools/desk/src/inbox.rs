//! Requests for one worker, where asking again cancels the work in hand.

use std::collections::VecDeque;
#[cfg(not(test))]
use std::sync::{Condvar, Mutex};

use runner::Switch;
#[cfg(test)]
use watched::sync::{Condvar, Mutex};

const UNPOISONED: &str = "nothing panics under the inbox's lock";

pub struct Inbox<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    waiting: VecDeque<T>,
    in_hand: Option<(T, Switch)>,
    is_closed: bool,
}

impl<T: Clone + PartialEq> Inbox<T> {
    pub fn holding(first: T) -> Self {
        let state = State {
            waiting: VecDeque::from([first]),
            in_hand: None,
            is_closed: false,
        };
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
        }
    }

    /// The request will be taken after this call. If it is in hand, that run is now out of date.
    pub fn post(&self, request: T) {
        let mut state = self.state.lock().expect(UNPOISONED);
        if let Some((_, switch)) = state.in_hand.as_ref().filter(|(it, _)| *it == request) {
            switch.turn_off();
        }
        if !state.waiting.contains(&request) {
            state.waiting.push_back(request);
        }
        self.changed.notify_one();
    }

    /// Cancels the work in hand, and all that waits.
    pub fn close(&self) {
        let mut state = self.state.lock().expect(UNPOISONED);
        state.is_closed = true;
        state.in_hand.iter().for_each(|(_, it)| it.turn_off());
        self.changed.notify_one();
    }

    /// Waits for a request, and returns it with the switch to run it under. `None` once closed.
    pub fn take(&self) -> Option<(T, Switch)> {
        let mut state = self.state.lock().expect(UNPOISONED);
        while !state.is_closed {
            if let Some(request) = state.waiting.pop_front() {
                state.in_hand = Some((request, Switch::default()));
                return state.in_hand.clone();
            }
            state = self.changed.wait(state).expect(UNPOISONED);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use watched::sync::Mutex;
    use watched::{model, thread};

    use super::Inbox;

    /// A lost request, or a fresh run cancelled with none to follow, shows as a deadlock.
    #[test]
    fn the_last_save_is_always_checked() {
        let scenario = || {
            let (inbox, file) = (Arc::new(Inbox::holding(())), Arc::new(Mutex::new(0)));
            let editor = thread::spawn({
                let (inbox, file) = (inbox.clone(), file.clone());
                move || {
                    for version in 1..=2 {
                        *file.lock().unwrap() = version;
                        inbox.post(());
                    }
                }
            });
            while let Some(((), switch)) = inbox.take() {
                let version = *file.lock().unwrap();
                if switch.run(|| version) == Some(2) {
                    break;
                }
            }
            editor.join().unwrap();
        };
        model::check(scenario).assert_sound();
    }

    #[test]
    fn closing_wakes_the_worker_and_stops_its_work() {
        let scenario = || {
            let inbox = Arc::new(Inbox::holding(()));
            let closer = thread::spawn({
                let inbox = inbox.clone();
                move || inbox.close()
            });
            if let Some(((), switch)) = inbox.take() {
                assert!(inbox.take().is_none());
                assert_eq!(switch.run(|| ()), None);
            }
            closer.join().unwrap();
        };
        model::check(scenario).assert_sound();
    }

    #[test]
    fn only_the_same_request_cancels_a_run() {
        let inbox = Inbox::holding('a');
        let (_, switch) = inbox.take().unwrap();
        inbox.post('b');
        assert_eq!(switch.run(|| ()), Some(()));
        inbox.post('a');
        assert_eq!(switch.run(|| ()), None);
    }
}
