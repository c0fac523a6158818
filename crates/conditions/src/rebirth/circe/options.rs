//! The options of Circe and its relatives: their words, and how they combine.

use crate::cycle::{Cycle, read_pieces, with_codes};
use crate::prelude::*;
use crate::wording::{REX_EXCLUSIVE, REX_INCLUSIVE};

/// One option. They are listed in the order in which they are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Opt {
    File,
    Rank,
    Symmetry,
    VerticalSymmetry,
    HorizontalSymmetry,
    Diagram,
    Pwc,
    Couscous,
    Super,
    Cage,
    TakeAndMake,
    Antipodes,
    CaptureSquare,
    April,
    Equipollents,
    LastMove,
    WaitCapture,
    Mirror,
    Relaxed,
    Strict,
    Assassin,
    Volcanic,
    Parachute,
    Diametral,
    VerticalMirror,
    Chameleon,
    Einstein,
    ReversalEinstein,
    Clone,
    Turncoats,
    Frischauf,
    Calvet,
    Cheylan,
    RexInclusive,
    RexExclusive,
    Cuckoo,
    OwnerPromotes,
    Alsatian,
}

/// Options of one group exclude each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Group {
    Square,
    Twist,
    Form,
    Occupied,
    SelfBlock,
    Kings,
    Promoter,
    Alone(Opt),
}

impl Opt {
    pub(super) fn group(self) -> Group {
        use Opt::*;
        match self {
            File | Rank | Symmetry | VerticalSymmetry | HorizontalSymmetry | Pwc | Super
            | TakeAndMake | Antipodes | CaptureSquare | Equipollents | Diagram | Cage => {
                Group::Square
            }
            Diametral | VerticalMirror | Frischauf => Group::Twist,
            Chameleon | Einstein | ReversalEinstein | Clone => Group::Form,
            Relaxed | Strict | Assassin | Volcanic | Parachute => Group::Occupied,
            Calvet | Cheylan => Group::SelfBlock,
            RexInclusive | RexExclusive => Group::Kings,
            Cuckoo | OwnerPromotes => Group::Promoter,
            _ => Group::Alone(self),
        }
    }

    /// Whether it lets a unit be reborn on a square that is taken.
    pub(super) fn overrides_occupant(self) -> bool {
        matches!(self, Self::Assassin | Self::Volcanic | Self::Parachute)
    }

    /// Whether it makes sense where only a unit and its square are known, and no move.
    pub(crate) fn is_about_homes(self) -> bool {
        use Opt::*;
        match self.group() {
            Group::Square => !matches!(self, Pwc | Super | Cage | TakeAndMake | Equipollents),
            Group::Twist | Group::Kings => true,
            _ => matches!(self, Mirror | Strict | Calvet),
        }
    }

    /// Whether it makes sense for a unit that is reborn, or could be, before it moves.
    pub(crate) fn fits_before_move(self) -> bool {
        self.is_about_homes() || matches!(self, Self::Super | Self::April | Self::Cheylan)
    }
}

const PARRAIN: Spelling = ["Parrain"; 3];
const CONTRA_PARRAIN: Spelling = ["ContraParrain"; 3];
const OWNER_PROMOTES: &str = "OwnerPromotes";

/// What each word stands for. The first four may follow any name.
const WORDS: [(Spelling, &[Opt]); 37] = [
    (REX_INCLUSIVE, &[Opt::RexInclusive]),
    (REX_EXCLUSIVE, &[Opt::RexExclusive]),
    (["Calvet"; 3], &[Opt::Calvet]),
    (["Cheylan"; 3], &[Opt::Cheylan]),
    (["Antipodes", "Antipoden", "Antipodes"], &[Opt::Antipodes]),
    (["April", "April", "Avril"], &[Opt::April]),
    (["Assassin"; 3], &[Opt::Assassin]),
    (["Cage", "Kaefig", "Cage"], &[Opt::Cage]),
    (["CaptureSquare", "Schlagfeld", "CaseDePrise"], &[Opt::CaptureSquare]),
    (["Chameleon", "Chamaeleon", "Chameleon"], &[Opt::Chameleon]),
    (["Clone"; 3], &[Opt::Clone]),
    (CONTRA_PARRAIN, &[Opt::Equipollents, Opt::LastMove, Opt::Mirror]),
    (["Couscous"; 3], &[Opt::Couscous]),
    (["Diagram", "Diagramm", "Diagramme"], &[Opt::Diagram]),
    (["Diametral"; 3], &[Opt::Diametral]),
    (["Einstein"; 3], &[Opt::Einstein]),
    (["Equipollents"; 3], &[Opt::Equipollents]),
    (["File", "File", "Colonne"], &[Opt::File]),
    (["Frischauf"; 3], &[Opt::Frischauf]),
    (
        ["HorizontalSymmetry", "HorizontaleSymmetrie", "HorizontaleSymetrique"],
        &[Opt::HorizontalSymmetry],
    ),
    (["LastMove", "LetzterZug", "CoupDernier"], &[Opt::LastMove]),
    (["Mirror", "Spiegel", "Malefique"], &[Opt::Mirror]),
    (["Parachute", "Fallschirm", "Parachute"], &[Opt::Parachute]),
    (PARRAIN, &[Opt::Equipollents, Opt::LastMove]),
    (["PWC", "Platzwechsel", "Echange"], &[Opt::Pwc]),
    (["Rank", "Reihe", "Rangee"], &[Opt::Rank]),
    (["Relaxed", "Locker", "Relache"], &[Opt::Relaxed]),
    (["ReversalEinstein", "ReversesEinstein", "ReversEinstein"], &[Opt::ReversalEinstein]),
    (["Strict", "Strikt", "Stricte"], &[Opt::Strict]),
    (["Super"; 3], &[Opt::Super]),
    (["Symmetry", "Symmetrie", "Symetrie"], &[Opt::Symmetry]),
    (["Take&Make"; 3], &[Opt::TakeAndMake]),
    (["Turncoats", "Turncoat", "Turncoats"], &[Opt::Turncoats]),
    (["VerticalMirror", "VertikalSpiegel", "MalefiqueVerticale"], &[Opt::VerticalMirror]),
    (["VerticalSymmetry", "VertikaleSymmetrie", "VerticaleSymetrique"], &[Opt::VerticalSymmetry]),
    (["Volcanic", "Vulkan", "Volcanique"], &[Opt::Volcanic]),
    (["WaitCapture", "NaechsterSchlag", "PriseProchaine"], &[Opt::WaitCapture]),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    /// Sorted, and at most one of each group.
    given: Vec<Opt>,
    /// The pieces that `April` lists.
    pub(super) april: Vec<Piece>,
    /// The sequence that follows `Chameleon`.
    pub(super) cycle: Option<Cycle>,
}

impl Options {
    /// Takes the options that follow the condition `name`, which supports those that `fits`.
    pub(crate) fn read(
        name: &str,
        words: &mut Words<'_>,
        fits: impl Fn(Opt) -> bool,
    ) -> Result<Self, Fault> {
        let mut options = Self::default();
        while let Some((word, meant)) = next(words, WORDS.len()) {
            if !meant.iter().all(|&option| fits(option)) {
                return Err(words.fault(format!("{word} has no defined meaning after {name}")));
            }
            for &option in meant {
                let is_ambiguous =
                    matches!(option.group(), Group::Square | Group::Twist | Group::Form);
                if is_ambiguous && options.of(option.group()).is_some_and(|rival| rival != option) {
                    return Err(
                        words.fault(format!("{word} contradicts an earlier option of {name}"))
                    );
                }
                options.take(option, words)?;
            }
        }
        Ok(options)
    }

    /// The options that a traditional name stands for, and the few that may follow it.
    pub(crate) fn named(meant: &[Opt], words: &mut Words<'_>) -> Result<Self, Fault> {
        let mut options = Self::default();
        meant.iter().try_for_each(|&option| options.take(option, words))?;
        while let Some((_, meant)) = next(words, 4) {
            options.set(meant[0]);
        }
        Ok(options)
    }

    fn take(&mut self, option: Opt, words: &mut Words<'_>) -> Result<(), Fault> {
        match option {
            Opt::April => self.april = read_pieces(words)?,
            Opt::Chameleon => self.cycle = Cycle::read(words)?,
            _ => {}
        }
        self.set(option);
        Ok(())
    }

    fn set(&mut self, option: Opt) {
        self.given.retain(|given| given.group() != option.group());
        self.given.push(option);
        self.given.sort_unstable();
    }

    /// Whether the two name different squares, of which one is more than a square and so cannot just
    /// give way to the other.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let is_more = |it: &Self| {
            [Opt::Rank, Opt::Super, Opt::Cage, Opt::TakeAndMake, Opt::LastMove]
                .iter()
                .any(|&option| it.has(option))
        };
        self.of(Group::Square).zip(other.of(Group::Square)).is_some_and(|(one, two)| one != two)
            && (is_more(self) || is_more(other))
    }

    pub(crate) fn overridden_by(&self, later: &Self) -> Self {
        let mut options = self.clone();
        later.given.iter().for_each(|&option| options.set(option));
        if later.has(Opt::April) {
            options.april.clone_from(&later.april);
        }
        if later.of(Group::Form).is_some() {
            options.cycle.clone_from(&later.cycle);
        }
        options
    }

    /// Those that `is_kept`.
    pub(super) fn filtered(&self, is_kept: impl Fn(Opt) -> bool) -> Self {
        Self {
            given: self.given.iter().copied().filter(|&it| is_kept(it)).collect(),
            ..self.clone()
        }
    }

    pub(crate) fn has(&self, option: Opt) -> bool {
        self.given.contains(&option)
    }

    pub(super) fn of(&self, group: Group) -> Option<Opt> {
        self.given.iter().copied().find(|given| given.group() == group)
    }

    pub(super) fn reflection(&self) -> Option<Opt> {
        self.of(Group::Twist).filter(|&twist| twist != Opt::Frischauf)
    }

    /// What a rule that only looks up homes preserves of effects: `Frischauf` marks promotions.
    pub(crate) fn effects(&self) -> Guarantees {
        if self.has(Opt::Frischauf) {
            Guarantees::LOCAL_EFFECTS | Guarantees::MOVERS_KEEP_KIND
        } else {
            Guarantees::PLAIN_EFFECTS
        }
    }

    /// A bit for each kind that the rule concerns.
    pub(crate) fn kinds<S: SquareSet>(&self, rules: &mut Builder<S>) -> u64 {
        let listed = self.april.iter().fold(0, |all, piece| all | 1 << rules.kind(piece).index());
        if self.has(Opt::April) { listed } else { u64::MAX }
    }

    /// Refuses the options of the condition `name` if they reflect a square that is freely chosen.
    pub(super) fn check_reflection(&self, name: &str) -> Result<(), Error> {
        if self.reflection().is_some() && (self.has(Opt::Super) || self.has(Opt::Cage)) {
            let cause = format!("{name} is not defined: it has no one square to reflect");
            return Err(Error::Undefined(cause));
        }
        Ok(())
    }

    pub(crate) fn includes_kings(&self, by_default: bool) -> bool {
        self.of(Group::Kings).map_or(by_default, |option| option == Opt::RexInclusive)
    }

    /// `name` and then the options, as Popeye prints them.
    pub(crate) fn text(&self, name: &str, kings_by_default: bool, language: Language) -> String {
        let default = if kings_by_default { Opt::RexInclusive } else { Opt::RexExclusive };
        let shown = self.given.iter().filter(|&&option| option != default);
        let words = shown.filter_map(|&option| self.word(option, language));
        words.fold(name.to_owned(), |text, word| text + " " + &word)
    }

    fn word(&self, option: Opt, language: Language) -> Option<String> {
        let own = WORDS.iter().find(|(_, meant)| **meant == [option]);
        let own = own.map(|(spelling, _)| spelt(spelling, language));
        Some(match (option, &self.cycle) {
            (Opt::Calvet | Opt::LastMove, _) => return None,
            (Opt::Equipollents, _) if self.has(Opt::LastMove) => {
                spelt(if self.has(Opt::Mirror) { &CONTRA_PARRAIN } else { &PARRAIN }, language)
                    .into()
            }
            (Opt::April, _) => with_codes(own?, &self.april, language),
            (Opt::Chameleon, Some(cycle)) => format!("{} {}", own?, cycle.text(language)),
            _ => own.map_or_else(|| format!("{option:?}"), Into::into),
        })
    }
}

/// Takes `OwnerPromotes` or one of the first `count` words, and gives its English and its meaning.
fn next(words: &mut Words<'_>, count: usize) -> Option<(&'static str, &'static [Opt])> {
    if words.our_own(OWNER_PROMOTES) {
        return Some((OWNER_PROMOTES, &[Opt::OwnerPromotes]));
    }
    words.option(&WORDS.map(|(spelling, meant)| (spelling, (spelling[0], meant)))[..count])
}
