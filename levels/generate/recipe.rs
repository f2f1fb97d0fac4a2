//! What to generate, and the name by which a generated level is played again.

use std::fmt;

use strum::IntoEnumIterator;

use super::camp;
use crate::content::{Diagnostic, did_you_mean, normalise};
use crate::grid::{MAX_SIDE, Size};
use crate::sim::{MAX_SOLDIERS, Mode};

const PREFIX: &str = "generated";
const USUAL_UNITS: usize = 6;
/// Odd both ways, so that a symmetric map has a middle tile.
pub(super) const USUAL_SIZE: Size = Size::new(45, 27);
const SMALLEST: Size = Size::new(16, 12);

/// Everything that decides a generated level. It displays as a name that [`Recipe::named`] reads back.
///
/// ```
/// # use fireteam::levels::generate::Recipe;
/// let recipe = Recipe::named("generated:control:7:64x40:10").unwrap().unwrap();
/// assert_eq!((recipe.seed, recipe.units), (7, Some(10)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    /// The kind of mission.
    pub mode: Mode,
    /// Decides the map and the squads.
    pub seed: u64,
    /// The map's extent; by default, one that suits the soldiers.
    pub size: Option<Size>,
    /// Soldiers to a side; by default six, or as many as `squad` names.
    pub units: Option<u32>,
    /// The classes of each side, repeated as needed; by default a mix.
    pub squad: Vec<String>,
}

impl Recipe {
    /// Reads `generated[:MODE][:SEED][:WxH][:UNITS][:CLASS,...]`. Returns `None` for any other kind of name.
    pub fn named(typed: &str) -> Option<Result<Self, Diagnostic>> {
        let name = normalise(typed);
        let mut parts = name.split(':').map(str::trim).peekable();
        parts.next().filter(|first| *first == PREFIX)?;
        let mut read = || {
            let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
            let is_figure = |part: &&str| part.starts_with(|first: char| first.is_ascii_digit());
            let mode = parts.next_if(|part| !is_figure(part)).map(parse_mode).transpose()?;
            let seed = parts.next_if(is_number).map(str::parse).transpose().map_err(|_| "the seed is too large")?;
            let size = parts.next_if(|part| is_figure(part) && !is_number(part)).map(parse_size).transpose()?;
            let units = parts.next_if(is_number).map(|units| units.parse().unwrap_or(u32::MAX));
            let squad = parts.next().map_or(Vec::new(), |squad| squad.split(',').map(normalise).collect());
            match parts.next() {
                Some(extra) => Err(format!("`{extra}` is out of place")),
                None => Ok(Self { mode: mode.unwrap_or_default(), seed: seed.unwrap_or(0), size, units, squad }),
            }
        };
        let help = "a generated level is named `generated[:MODE][:SEED][:WxH][:UNITS][:CLASS,...]`";
        Some(read().map_err(|fault: String| Diagnostic::error(fault).help(help)))
    }

    /// Refuses a size or a force that is past a limit, and a map too small for its soldiers.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let (size, units) = (self.size(), self.units());
        let Size { width, height } = size;
        let (fault, help) = if units == 0 {
            ("a side needs a soldier".to_owned(), "use 1 or more")
        } else if units > MAX_SOLDIERS / 2 {
            ("this is past the soldier limit of 2,000 soldiers".to_owned(), "use at most 1,000 a side")
        } else if usize::from(width.max(height)) > MAX_SIDE {
            ("this is past the map size limit of 512×512 tiles".to_owned(), "use a smaller size")
        } else if width < SMALLEST.width || height < SMALLEST.height {
            (format!("a {width}x{height} map is too small to hold its soldiers"), "the smallest size is 16x12")
        } else if units > camp::capacity(size) {
            let most = camp::capacity(size);
            let fault = format!("a {width}x{height} map holds at most {most} soldiers a side, not {units}");
            (fault, "use a larger size, or fewer units")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(fault).help(help))
    }

    pub(super) fn units(&self) -> usize {
        let by_squad = if self.squad.is_empty() { USUAL_UNITS } else { self.squad.len() };
        self.units.map_or(by_squad, |units| units as usize)
    }

    /// Past ten a side, the area grows in step with the soldiers.
    pub(super) fn size(&self) -> Size {
        let tenths = (10 * self.units().clamp(10, MAX_SOLDIERS / 2)).isqrt() as u16;
        self.size.unwrap_or(Size::new((USUAL_SIZE.width * tenths / 10) | 1, (USUAL_SIZE.height * tenths / 10) | 1))
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}:{}:{}", self.mode, self.seed)?;
        self.size.map_or(Ok(()), |size| write!(f, ":{}x{}", size.width, size.height))?;
        self.units.map_or(Ok(()), |units| write!(f, ":{units}"))?;
        if self.squad.is_empty() { Ok(()) } else { write!(f, ":{}", self.squad.join(",")) }
    }
}

/// Reads a mode's name, in any letter case.
pub fn parse_mode(typed: &str) -> Result<Mode, String> {
    let name = normalise(typed);
    let unknown = || format!("unknown mode `{name}`; {}", did_you_mean(&name, Mode::iter().map(<&str>::from)));
    Mode::iter().find(|mode| <&str>::from(mode) == name).ok_or_else(unknown)
}

/// Reads a size such as `45x27`.
pub fn parse_size(typed: &str) -> Result<Size, String> {
    let side = |text: &str| text.trim().parse::<u64>().ok().map(|side| u16::try_from(side).unwrap_or(u16::MAX));
    let size =
        typed.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)));
    size.ok_or_else(|| "a size is columns by rows, as in 45x27".to_owned())
}
