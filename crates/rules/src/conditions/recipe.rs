use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use fairyland_grid::Square;
use fairyland_grid::internal::{SquareSet, Wide};
use fairyland_pieces::Language;

use crate::Error;
use crate::engine::{Builder, Guarantees};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    /// It changes the board or the game array, on which other rules build.
    First,
    /// In the registry's order.
    Usual,
    /// It builds on what other rules make of a unit's powers.
    Last,
}

/// A condition with its options: what a condition's module implements.
pub(crate) trait Recipe: Any + Debug + PartialEq + Send + Sync {
    /// The condition as Popeye prints it.
    fn text(&self, language: Language) -> String;

    /// This and a `later` condition as one, if they are two settings of the same rule.
    fn merged(&self, _later: &Self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// When it is installed, among the conditions of a problem.
    fn precedence(&self) -> Precedence {
        Precedence::Usual
    }

    /// Adds its hooks, or refuses a board, a unit or a fellow condition.
    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error>;

    /// What stays as in orthodox chess. Declaring nothing is slow, but never wrong.
    fn preserves(&self) -> Guarantees {
        Guarantees::NONE
    }

    /// What it draws on the diagram, as symbols on squares.
    fn markers(&self) -> Vec<(char, Square)> {
        Vec::new()
    }
}

/// A [`Recipe`] of any type, for each width of square set.
pub(crate) trait AnyRecipe: Any + Debug + Send + Sync {
    fn describe(&self, language: Language) -> String;
    fn install_narrow(&self, rules: &mut Builder<u64>) -> Result<Guarantees, Error>;
    fn install_wide(&self, rules: &mut Builder<Wide>) -> Result<Guarantees, Error>;
    fn drawn(&self) -> Vec<(char, Square)>;
    fn merged_with(&self, later: &dyn Any) -> Option<Arc<dyn AnyRecipe>>;
    fn installed(&self) -> Precedence;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<R: Recipe> AnyRecipe for R {
    fn describe(&self, language: Language) -> String {
        self.text(language)
    }

    fn install_narrow(&self, rules: &mut Builder<u64>) -> Result<Guarantees, Error> {
        self.install(rules).map(|()| self.preserves())
    }

    fn install_wide(&self, rules: &mut Builder<Wide>) -> Result<Guarantees, Error> {
        self.install(rules).map(|()| self.preserves())
    }

    fn drawn(&self) -> Vec<(char, Square)> {
        self.markers()
    }

    fn merged_with(&self, later: &dyn Any) -> Option<Arc<dyn AnyRecipe>> {
        Some(Arc::new(self.merged(later.downcast_ref()?)?))
    }

    fn installed(&self) -> Precedence {
        self.precedence()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
