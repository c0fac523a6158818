use std::ops::Range;

/// What is wrong with a piece of text, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    span: Option<Range<usize>>,
    cause: String,
    hint: Option<String>,
}

impl Fault {
    /// A fault in the bytes `span` of the text.
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self::unplaced(cause).at(span)
    }

    /// A fault of the text as a whole.
    pub fn unplaced(cause: impl Into<String>) -> Self {
        Self { span: None, cause: cause.into(), hint: None }
    }

    /// The same fault, blamed on `span`.
    #[must_use]
    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Adds the name among `known` that is nearest to `typed` as a hint, if any is near.
    #[must_use]
    pub fn suggest<N: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = N>) -> Self {
        match nearest(typed, known) {
            Some(name) => self.with_hint(format!("did you mean `{}`?", name.as_ref())),
            None => self,
        }
    }

    /// The faulty bytes, unless the text as a whole is at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// How it might be mended.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

/// Longer words are no misspelt names, and comparing them would be slow.
const LONGEST_NAME: usize = 64;

fn nearest<N: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = N>) -> Option<N> {
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let typed = typed.to_lowercase();
    let tolerance = typed.chars().count().div_ceil(3);
    known
        .into_iter()
        .filter_map(|name| {
            let lower = name.as_ref().to_lowercase();
            let distance = strsim::osa_distance(&typed, &lower);
            let is_part = typed.len() >= 4 && lower.contains(&typed);
            (distance <= tolerance || is_part).then_some((distance, name))
        })
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn only_near_names_are_suggested() {
        let known = ["march-hare", "mad-hatter", "knight"];
        assert_eq!(nearest("Kinght", known), Some("knight"));
        assert_eq!(nearest("hatter", known), Some("mad-hatter"));
        assert_eq!(nearest("elephant", known), None);
    }
}
