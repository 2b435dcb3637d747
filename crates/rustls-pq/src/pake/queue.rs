//! Where logins wait for others of the same name to end.
//!
//! Each name has a line for each network, so a stranger's logins never stand in front of the user's.
//! Only the first of a line asks whether it may go. It asks when a login of that name ends here, and
//! at every tick, which is how it learns of other processes and of refills.
//!
//! Only each line is bounded. A bound on them all would let strangers shut others out, and a login
//! that waits holds less than one that was answered.

use std::collections::{BTreeMap, VecDeque};
use std::future::poll_fn;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::clock::{self, Timer};
use super::{Username, lock};

const TICK: Duration = Duration::from_millis(50);

type Key = (Username, Option<IpAddr>);

pub(super) struct Queue {
    places: usize,
    patience: Duration,
    lines: Mutex<BTreeMap<Key, VecDeque<Arc<Bell>>>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self::new(256, crate::DEADLINE / 2)
    }
}

impl Queue {
    pub(super) fn new(places: usize, patience: Duration) -> Self {
        Self { places, patience, lines: Mutex::default() }
    }

    pub(super) fn turns(
        &self,
        user: &Username,
        network: Option<IpAddr>,
        timer: Timer,
    ) -> Turns<'_> {
        Turns { queue: self, key: (user.clone(), network), timer, is_new: true, place: None }
    }

    /// Says that a login of `user` has ended. That makes room for one more, so a few lines are woken
    /// besides its own. Waking all would let strangers on many networks multiply our work.
    pub(super) fn wake(&self, user: &Username, network: Option<IpAddr>) {
        let lines = lock(&self.lines);
        let theirs = lines.range((user.clone(), None)..).take_while(|(key, _)| key.0 == *user);
        let woken = lines.get_key_value(&(user.clone(), network)).into_iter().chain(theirs.take(4));
        let firsts = Vec::from_iter(woken.map(|(_, line)| line[0].clone()));
        drop(lines);
        firsts.iter().for_each(|first| first.ring());
    }
}

/// One login's turns to ask. Dropping it gives up its place.
pub(super) struct Turns<'a> {
    queue: &'a Queue,
    key: Key,
    timer: Timer,
    is_new: bool,
    place: Option<(Arc<Bell>, Instant)>,
}

impl Turns<'_> {
    /// Waits for the next turn, which is at once for a newcomer with nobody in front. False if the
    /// line is full or the time is up.
    pub(super) async fn next(&mut self) -> bool {
        if mem::take(&mut self.is_new) && !lock(&self.queue.lines).contains_key(&self.key) {
            return true;
        }
        let Some((bell, joined)) = self.place.clone().or_else(|| self.join()) else { return false };
        while clock::since(joined) < self.queue.patience && bell.wait(self.timer).await {
            if Arc::ptr_eq(&lock(&self.queue.lines)[&self.key][0], &bell) {
                return true;
            }
        }
        false
    }

    fn join(&mut self) -> Option<(Arc<Bell>, Instant)> {
        let mut lines = lock(&self.queue.lines);
        if lines.get(&self.key).map_or(0, VecDeque::len) >= self.queue.places {
            return None;
        }
        let bell = Arc::new(Bell::default());
        // A login may have ended since we asked.
        bell.ring();
        lines.entry(self.key.clone()).or_default().push_back(bell.clone());
        self.place = Some((bell, clock::now()));
        self.place.clone()
    }
}

impl Drop for Turns<'_> {
    fn drop(&mut self) {
        let Some((bell, _)) = &self.place else { return };
        let mut lines = lock(&self.queue.lines);
        let line = lines.get_mut(&self.key).expect("we stand in it");
        line.retain(|other| !Arc::ptr_eq(other, bell));
        match line.front().cloned() {
            Some(first) => {
                drop(lines);
                first.ring();
            }
            None => drop(lines.remove(&self.key)),
        }
    }
}

/// Whether it has rung since the last wait, and whom to wake.
#[derive(Default)]
struct Bell(Mutex<(bool, Option<Waker>)>);

impl Bell {
    fn ring(&self) {
        let (_, waker) = mem::replace(&mut *lock(&self.0), (true, None));
        waker.into_iter().for_each(Waker::wake);
    }

    /// Waits for a ring or a tick. False if there can be no tick.
    async fn wait(self: &Arc<Self>, timer: Timer) -> bool {
        let rung = poll_fn(|context| {
            let (has_rung, _) =
                mem::replace(&mut *lock(&self.0), (false, Some(context.waker().clone())));
            if has_rung { Poll::Ready(()) } else { Poll::Pending }
        });
        match timer {
            #[cfg(feature = "tokio")]
            Timer::Tokio => drop(tokio::time::timeout(TICK, rung).await),
            Timer::Thread if self.ring_at_next_tick() => rung.await,
            Timer::Thread => return false,
        }
        true
    }

    /// One thread ticks for the whole process, and only while somebody waits.
    fn ring_at_next_tick(self: &Arc<Self>) -> bool {
        /// `None` while no thread runs.
        static BELLS: Mutex<Option<Vec<Arc<Bell>>>> = Mutex::new(None);

        fn tick() {
            loop {
                thread::sleep(TICK);
                let mut bells = lock(&BELLS);
                let Some(due) = bells.take().filter(|due| !due.is_empty()) else { return };
                *bells = Some(Vec::new());
                drop(bells);
                due.iter().for_each(|bell| bell.ring());
            }
        }

        let mut bells = lock(&BELLS);
        if bells.is_none() && thread::Builder::new().name("login-queue".into()).spawn(tick).is_err()
        {
            return false;
        }
        bells.get_or_insert_default().push(self.clone());
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pake::io::block_on;

    fn turns<'a>(queue: &'a Queue, user: &str, host: u8) -> Turns<'a> {
        queue.turns(&Username::new(user).unwrap(), Some([192, 0, 2, host].into()), Timer::Thread)
    }

    #[test]
    fn a_newcomer_with_nobody_in_front_needs_no_place() {
        assert!(block_on(turns(&Queue::new(0, Duration::ZERO), "alice", 1).next()));
    }

    #[test]
    fn the_end_of_a_login_wakes_other_lines_of_its_name_only() {
        let queue = Queue::default();
        let mut waiting = [turns(&queue, "alice", 2), turns(&queue, "bob", 2)];
        let bells = waiting.each_mut().map(|turns| turns.join().unwrap().0);
        bells.iter().for_each(|bell| lock(&bell.0).0 = false);
        queue.wake(&Username::new("alice").unwrap(), Some([192, 0, 2, 1].into()));
        assert_eq!(bells.map(|bell| lock(&bell.0).0), [true, false]);
    }
}
