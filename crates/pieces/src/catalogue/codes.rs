//! Codes for users' pieces.

use fairyland_source::Fault;

use crate::{Catalogue, Language, Piece};

/// The two-character codes that Popeye has in any language. A user's piece may take none of them,
/// so that no file means one piece to Popeye and another here.
const POPEYES: &str = "\
    15 16 24 25 35 36 37 AD AE AF AH AI AL AM AN AO AQ AR AS AT B1 B2 B3 BA BB BE BH BI BK BL \
    BM BN BO BP BR BS BT BU BW CA CB CC CD CG CH CL CM CN CP CR CS CT CY DA DB DE DF DG DK DL \
    DN DO DR DS DT DU EA EC EE EF EH EI EK EL EM EN EP EQ ER ET FA FC FE FL FR FS G2 G3 GB GE \
    GF GH GI GL GN GR GT GU GY HA HC HE HK HL HN HT IM KA KG KH KL KN KO KP LA LB LC LE LF LH \
    LI LJ LK LL LN LO LR LS LT MA MB MC MF MG MH ML MM MO MP MS MT N1 N2 N3 N4 NA ND NE NH NL \
    NO NR OA OD OH OK OR OS PA PB PC PF PI PM PN PO PP PR PV QA QE QF QN QQ RA RB RD RE RF RH \
    RK RL RM RN RO RP RR RS RT RW S1 S2 S3 S4 SA SB SC SE SF SG SH SI SK SL SM SN SO SP SQ SR \
    SS ST SU SV SW SZ TA TC TH TJ TL TR TS UH UU VA VI VS WA WE WF WR ZE ZH ZN ZR";

/// The other codes of release 0.1. Like the list above, this one never grows: a later piece's code
/// stays free for users, so that their files keep opening and their made-up codes stay the same.
const FIRST_RELEASE: &str = "A B C D E F G H K L M N O P Q R S T V Z DM FF HR MD TU W2 W3 W4 WL WO";

fn is_reserved(code: &str) -> bool {
    POPEYES.split(' ').chain(FIRST_RELEASE.split(' ')).any(|reserved| reserved == code)
}

/// The codes of the piece `name`: those `wanted`, those of the `old` piece, or a free one.
pub(super) fn assign(
    catalogue: &Catalogue,
    name: &str,
    wanted: Option<&[String; 3]>,
    old: Option<&Piece>,
) -> Result<[String; 3], Fault> {
    let has_code =
        |piece: &Piece, code: &str| Language::all().any(|language| piece.code(language) == code);
    let others: Vec<Piece> = catalogue.iter().filter(|piece| piece.name() != name).collect();
    let clash = |code: &str| match others.iter().rfind(|piece| has_code(piece, code)) {
        _ if old.is_some_and(|old| has_code(old, code)) => None,
        Some(owner) if is_reserved(code) || catalogue.defined.contains(owner) => {
            Some(format!("the code `{code}` belongs to the {owner}"))
        }
        _ => is_reserved(code).then(|| format!("the code `{code}` belongs to a piece of Popeye's")),
    };
    match (wanted, old) {
        (Some(wanted), _) => {
            let codes = wanted.each_ref().map(|code| code.to_ascii_uppercase());
            let complaint = codes.iter().find_map(|code| malformed(code).or_else(|| clash(code)));
            complaint.map_or(Ok(codes), |cause| Err(Fault::unplaced(cause)))
        }
        (None, Some(old)) => {
            Ok([Language::English, Language::German, Language::French]
                .map(|l| old.code(l).to_owned()))
        }
        (None, None) => {
            let code = candidates(name).find(|code| clash(code).is_none());
            let code = code.ok_or_else(|| Fault::unplaced("no code is free"))?;
            Ok([code.clone(), code.clone(), code])
        }
    }
}

fn malformed(code: &str) -> Option<String> {
    let is_valid =
        matches!(code.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'A'..=b'Z' | b'0'..=b'9']);
    (!is_valid)
        .then(|| format!("`{code}` is no code; a code is a letter, then perhaps a letter or digit"))
}

/// Pairs of the name's letters first, then all others.
fn candidates(name: &str) -> impl Iterator<Item = String> {
    let own =
        name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
    let letters = own.chain('A'..='Z');
    letters.clone().flat_map(move |first| {
        letters.clone().skip(1).map(move |second| format!("{first}{second}"))
    })
}
