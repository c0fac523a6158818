use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Asks a search to stop early, on request or at a deadline. Clones share one request.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    /// A token that stops only on request.
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that stops when this one does, and that can also be stopped alone.
    #[must_use]
    pub fn child(&self) -> Self {
        Self { parent: Some(Arc::new(self.clone())), ..Self::default() }
    }

    /// A [`child`](Self::child) that also stops once `limit` has passed.
    #[must_use]
    pub fn after(&self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self.child() }
    }

    /// Stops every search that holds this token, a clone or a child of it.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Whether to stop. This may read the clock, so hot loops ask only now and then.
    pub fn is_due(&self) -> bool {
        self.requested.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.parent.as_ref().is_some_and(|parent| parent.is_due())
    }
}

/// A token that stops once the flag is set, by a signal handler for one.
impl From<Arc<AtomicBool>> for Stop {
    fn from(requested: Arc<AtomicBool>) -> Self {
        Self { requested, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_reaches_children_but_not_parents() {
        let parent = Stop::new();
        let (first, second) = (parent.child(), parent.child());
        first.request();
        assert!(first.is_due() && !second.is_due() && !parent.is_due());
        parent.request();
        assert!(second.is_due());
        assert!(Stop::new().after(Duration::ZERO).is_due());
    }
}
