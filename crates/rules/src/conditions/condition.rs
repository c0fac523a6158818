use std::any::Any;
use std::fmt;
use std::sync::Arc;

use fairyland_grid::Square;
use fairyland_pieces::{Catalogue, Language};
use fairyland_source::Fault;
use serde::{Serialize, Serializer};

use super::recipe::{AnyRecipe, Recipe};
use super::{Keyword, Word, Words, read_condition};

/// A fairy condition with its options. It displays and serialises as its English text.
#[derive(Clone, Debug)]
pub struct Condition {
    pub(crate) recipe: Arc<dyn AnyRecipe>,
    /// The place of its keyword in the registry.
    pub(crate) place: usize,
}

impl Condition {
    pub(crate) fn new(recipe: impl Recipe) -> Self {
        Self { recipe: Arc::new(recipe), place: 0 }
    }

    pub(super) fn placed(self, place: usize) -> Self {
        Self { place, ..self }
    }

    pub(crate) fn recipe_as<R: Any>(&self) -> Option<&R> {
        (&*self.recipe as &dyn Any).downcast_ref()
    }

    /// Reads one condition: a [`Keyword`] in full, in any letter case, and then its options.
    /// `catalogue` gives the meaning of piece codes among them.
    ///
    /// # Errors
    /// The place and cause of the first fault.
    pub fn parse(text: &str, language: Language, catalogue: &Catalogue) -> Result<Self, Fault> {
        let words = Word::split(text);
        let (first, options) =
            words.split_first().ok_or_else(|| Fault::unplaced("no condition is named"))?;
        let found = Keyword::all()
            .find(|keyword| keyword.spelling(language).eq_ignore_ascii_case(first.text));
        let keyword = found.ok_or_else(|| {
            let known = Keyword::all().map(|keyword| keyword.spelling(language));
            Fault::new(first.span(), format!("unknown condition `{}`", first.text))
                .suggest(first.text, known)
        })?;
        let mut options = Words::new(first.span(), options, language, catalogue);
        let condition = read_condition(keyword, &mut options)?;
        match options.peek() {
            Some(word) => Err(Fault::new(
                word.span(),
                format!("`{}` is no option of {}", word.text, first.text),
            )),
            None => Ok(condition),
        }
    }

    /// The condition and its options as they are printed under a diagram.
    pub fn text(&self, language: Language) -> String {
        self.recipe.describe(language)
    }

    /// What it adds to a diagram, as symbols on squares: an imitator is an `I`.
    pub fn markers(&self) -> Vec<(char, Square)> {
        self.recipe.drawn()
    }
}

/// The conditions as they apply and are printed: in the registry's order, each rule only once.
pub fn combined(conditions: &[Condition]) -> Vec<Condition> {
    let mut rules: Vec<Condition> = Vec::new();
    for later in conditions {
        let merged =
            |(at, rule): (usize, &Condition)| Some((at, rule.recipe.merged_with(&*later.recipe)?));
        match rules.iter().enumerate().find_map(merged) {
            Some((at, recipe)) => rules[at].recipe = recipe,
            None if rules.contains(later) => {}
            None => rules.push(later.clone()),
        }
    }
    rules.sort_by_key(|rule| rule.place);
    rules
}

impl PartialEq for Condition {
    fn eq(&self, other: &Self) -> bool {
        self.recipe.equals(&*other.recipe)
    }
}

impl Eq for Condition {}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(Language::English))
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
