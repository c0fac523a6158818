//! From a [`Setup`] to its [`Rules`].

use fairyland_grid::internal::{SquareSet, Wide};
use fairyland_pieces::Side;
use fairyland_pieces::internal::{TableCache, check_size};

use super::{Builder, Guarantees, Rules};
use crate::conditions::combined;
use crate::{Attribute, Condition, Error, Setup};

/// What the rules need to know of the stipulation and the search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Context {
    /// The side that moves first.
    pub starter: Side,
    /// The side that a condition binds if it names neither: Black, but in a duplex's second half.
    pub defender: Side,
    /// Whether to forgo every shortcut.
    pub plain: bool,
}

impl Context {
    pub fn new(starter: Side) -> Self {
        Self { starter, defender: Side::Black, plain: false }
    }
}

/// Rules on the narrowest square set that holds their board.
pub enum AnyRules {
    Narrow(Box<Rules<u64>>),
    Wide(Box<Rules<Wide>>),
}

/// Compiles rules, and keeps the pieces' tables for the next problem.
#[derive(Default)]
pub struct Workshop {
    narrow: TableCache<u64>,
    wide: TableCache<Wide>,
}

type Install<S> = fn(&Condition, &mut Builder<S>) -> Result<Guarantees, Error>;

impl Workshop {
    pub fn compile(&self, setup: &Setup, context: Context) -> Result<AnyRules, Error> {
        let size = setup.board.size();
        check_size(size)?;
        if size.area() <= u64::CAPACITY {
            compile(setup, context, &self.narrow, |it, rules| it.recipe.install_narrow(rules))
                .map(AnyRules::Narrow)
        } else {
            compile(setup, context, &self.wide, |it, rules| it.recipe.install_wide(rules))
                .map(AnyRules::Wide)
        }
    }
}

fn compile<S: SquareSet>(
    setup: &Setup,
    context: Context,
    cache: &TableCache<S>,
    install: Install<S>,
) -> Result<Box<Rules<S>>, Error> {
    let mut conditions = combined(&setup.conditions);
    conditions.sort_by_key(|condition| condition.recipe.installed());
    let mut builder =
        Builder::new(Setup { conditions: conditions.clone(), ..setup.clone() }, context);
    for condition in &conditions {
        let preserved = install(condition, &mut builder)?;
        builder.admit(preserved);
    }
    for attribute in Attribute::all() {
        if builder.units().any(|unit| unit.has(attribute)) {
            let preserved = attribute.install(&mut builder)?;
            builder.admit(preserved);
        }
    }
    builder.finish(cache).map(Box::new)
}
