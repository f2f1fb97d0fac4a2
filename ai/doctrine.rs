//! A profile and a skill, compiled: everything that decides how one side plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::script::Word;
use super::skill::Curves;
use super::tactics::{Allocation, ShareSpec};
use super::{Aptitude, BlunderKind, Brain, Skill, Tier};
use crate::content::link::Linked;
use crate::content::{Bundle, Diagnostics, File, Kind, Library, Lines, Located, Named, Report, Text, normalise, plain};
use crate::sim::rules::{ClassId, Rules};

/// A profile: the brains and numbers of one AI player.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ProfileSpec {
    /// A profile to inherit from.
    extends: Option<Text>,
    /// Inherited entries to remove, such as `"master"` or `"shares.scout"`.
    drop: Vec<Text>,
    /// A line about how it plays.
    description: String,
    /// Whether menus and lists leave it out.
    hidden: bool,
    /// The brain that commands the side.
    master: Option<Text>,
    /// The brain of each group's commander.
    group: Option<Text>,
    /// The brain of each soldier whose class or level does not name another.
    unit: Option<Text>,
    /// The brain that paces the waves of `survival`, when this profile plays red.
    director: Option<Text>,
    /// The brain of the soldier who keeps the player company, while they steer another.
    companion: Option<Text>,
    /// Whether every number that may be tuned starts in the middle of its range, whatever is inherited.
    midrange: Option<Located<bool>>,
    /// New values for its brains' numbers, and for traits of skill.
    numbers: Named<Located<f32>>,
    /// The resource allocation tree: the share of its strength that it wants for each purpose.
    shares: Named<ShareSpec>,
    /// For each enemy class, the classes that beat it.
    counters: Named<Lines>,
}

impl ProfileSpec {
    /// The numbers that it sets in some brains. `files` are those that it was merged from, its own first.
    fn overrides(&self, brains: &[&Arc<Brain>], files: &[File], report: &mut Report) -> BTreeMap<String, f32> {
        let mut overrides = BTreeMap::new();
        let known: BTreeMap<&str, _> =
            brains.iter().flat_map(|brain| &brain.numbers).map(|number| (number.name.as_str(), number.range)).collect();
        for (name, value) in self.numbers.iter().filter(|_| !report.faults.has_errors()).collect::<Vec<_>>() {
            if let Some(range) = report.choose(name, "number", known.iter().map(|(name, range)| (name, *range))) {
                let (min, max) = range.unwrap_or((-1e9, 1e9));
                overrides.insert(normalise(name), report.bounded(*value, min..=max));
            }
        }
        if let Some(flag) = self.midrange.filter(|flag| flag.value) {
            let depth = |span| files.iter().position(|file| file.source == report.sources.origin(span).source);
            let is_set = |name: &str| {
                self.numbers.iter().any(|(set, value)| normalise(set) == name && depth(value.span) <= depth(flag.span))
            };
            let tunable = known.iter().filter(|(name, _)| !is_set(name));
            overrides.extend(
                tunable.filter_map(|(name, range)| range.map(|(min, max)| ((*name).to_owned(), min.midpoint(max)))),
            );
        }
        overrides
    }
}

/// Which tables a profile merges with those that it inherits: all but a purpose's list of classes.
pub fn profile_merges(path: &[&str]) -> bool {
    !matches!(path, ["shares", _, "classes"])
}

/// How one side plays.
#[derive(Clone, Debug)]
pub struct Doctrine {
    /// The profile's name.
    pub name: String,
    /// A line about how it plays.
    pub description: String,
    /// Whether menus and lists leave it out.
    pub hidden: bool,
    /// How well it plays.
    pub skill: Skill,
    /// Every file that it was compiled from.
    pub files: Vec<File>,
    /// What is odd, though not wrong, in those files.
    pub warnings: Diagnostics,
    /// What it takes to compile it again.
    pub bundle: Bundle,
    /// The brain that paces its waves.
    pub director: Option<Arc<Brain>>,
    pub(crate) companion: Option<Arc<Brain>>,
    pub(crate) master: Option<Arc<Brain>>,
    pub(crate) group: Option<Arc<Brain>>,
    pub(crate) allocation: Allocation,
    /// The brain of each class.
    units: Vec<Option<Arc<Brain>>>,
    curves: Curves,
    /// The profile's own numbers, which go before the traits of its skill.
    overrides: BTreeMap<String, f32>,
}

impl Doctrine {
    /// Compiles a profile and the brains that it and the classes name.
    pub fn load(profile: &File, skill: Skill, library: &Library, rules: &Rules) -> Result<Self, Diagnostics> {
        Self::load_sharing(&[], profile, skill, library, rules)
    }

    /// As [`Self::load`], but it takes any of the `compiled` brains that it needs. They must be of the same rules and skills.
    pub fn load_sharing(
        compiled: &[Arc<Brain>],
        profile: &File,
        skill: Skill,
        library: &Library,
        rules: &Rules,
    ) -> Result<Self, Diagnostics> {
        let library = &library.taking_notes();
        let curves = Curves::load(library)?;
        let (document, mut files) = library.inherited(profile, profile_merges)?;
        let (spec, mut report) = document.read::<ProfileSpec>();
        let Some(spec) = spec else { return Err(report.faults) };

        let [master, group, unit, director, companion] = [
            (&spec.master, Tier::Master),
            (&spec.group, Tier::Group),
            (&spec.unit, Tier::Unit),
            (&spec.director, Tier::Referee),
            (&spec.companion, Tier::Unit),
        ]
        .map(|(name, tier)| {
            let name = name.as_ref()?;
            let written_in = report.sources.origin(name.span).source;
            let from = files.iter().find(|file| file.source == written_in);
            Brain::named_sharing(compiled, name, tier, from, library, rules, &mut report)
        });
        let mut class_report = Report { sources: rules.sources().clone(), ..Report::default() };
        let mut brain_of =
            |name: &Text| Brain::named_sharing(compiled, name, Tier::Unit, None, library, rules, &mut class_report);
        let units: Vec<_> =
            rules.classes().map(|(_, class)| class.brain.as_ref().map_or(unit.clone(), &mut brain_of)).collect();
        report.faults.extend(class_report.faults);
        if spec.unit.is_none() {
            let origin = report.sources.origin(Default::default());
            let fault = crate::content::Diagnostic::error("the profile has no brain for its soldiers").at(origin);
            report.faults.push(fault.help("add `extends = \"balanced\"`, or `unit = \"soldier\"`"));
        }

        let brains: Vec<&Arc<Brain>> =
            master.iter().chain(&group).chain(&director).chain(&companion).chain(units.iter().flatten()).collect();
        let overrides = spec.overrides(&brains, &files, &mut report);
        for file in brains.iter().flat_map(|brain| &brain.files) {
            if !files.iter().any(|known| known.source == file.source) {
                files.push(file.clone());
            }
        }

        let allocation = Allocation::read(&spec.shares, &spec.counters, rules, &mut report);
        let ((), warnings) = report.finish(Some(()))?;
        let (name, description) = (profile.name.clone(), plain(&spec.description));
        Ok(Self {
            name,
            description,
            hidden: spec.hidden,
            skill,
            files,
            warnings,
            bundle: library.notes(),
            director,
            companion,
            master,
            group,
            allocation,
            units,
            curves,
            overrides,
        })
    }

    /// The same profile at another skill.
    pub fn at_skill(&self, skill: Skill) -> Self {
        Self { skill, ..self.clone() }
    }

    /// The same brains with other numbers. It is for trials only, since a save would name it by its files.
    pub(crate) fn with_numbers(&self, numbers: impl Iterator<Item = (String, f32)>) -> Self {
        let mut doctrine = self.clone();
        doctrine.overrides.extend(numbers);
        doctrine
    }

    /// What a skill comes to under this profile.
    pub fn aptitude(&self, skill: Skill) -> Aptitude {
        Aptitude::new(skill, &self.curves, &self.overrides)
    }

    /// The blunder of a name.
    pub fn blunder(&self, name: &str) -> Option<&BlunderKind> {
        self.curves.blunders().find(|kind| kind.name == name)
    }

    pub(crate) fn blunder_called(&self, word: Word) -> Option<&BlunderKind> {
        self.curves.blunders().find(|kind| Word::of(&kind.name) == word)
    }

    /// Every brain that it runs.
    pub fn brains(&self) -> impl Iterator<Item = &Arc<Brain>> {
        self.master
            .iter()
            .chain(&self.group)
            .chain(&self.director)
            .chain(&self.companion)
            .chain(self.units.iter().flatten())
    }

    /// The brain of a soldier whom the level gives none.
    pub(crate) fn brain_of(&self, class: ClassId) -> Option<&Arc<Brain>> {
        self.units[usize::from(class.0)].as_ref()
    }
}

impl Linked for Doctrine {
    fn link_name(&self) -> String {
        format!("doctrine/{}/{}/{:x}", self.name, self.skill, File::digest(&self.files))
    }
}

impl Brain {
    /// Loads the brain that a file names, and checks that it is for the right tier. Faults go to that file's report.
    pub fn named(
        name: &Text,
        tier: Tier,
        from: Option<&File>,
        library: &Library,
        rules: &Rules,
        report: &mut Report,
    ) -> Option<Arc<Self>> {
        Self::named_sharing(&[], name, tier, from, library, rules, report)
    }

    fn named_sharing(
        compiled: &[Arc<Self>],
        name: &Text,
        tier: Tier,
        from: Option<&File>,
        library: &Library,
        rules: &Rules,
        report: &mut Report,
    ) -> Option<Arc<Self>> {
        let found =
            library.named(Kind::Brain, name, from).map_err(|fault| fault.at(report.sources.origin(name.span)).into());
        let brain = found
            .and_then(|file| match compiled.iter().find(|brain| library.still_inherits(&file, &brain.files)) {
                Some(brain) => Ok(brain.clone()),
                None => Self::load(&file, library, rules).map(Arc::new),
            })
            .map_err(|faults| report.faults.extend(faults))
            .ok()?;
        report.faults.extend(brain.warnings.clone());
        if brain.tier != tier {
            let (is, tier) = (brain.tier.as_written(), tier.as_written());
            let message = format!("`{}` is a brain for a {is}, and this needs one for a {tier}", brain.name);
            report.error(name.span, message, format!("name another, or give it `tier = \"{tier}\"`"));
        }
        Some(brain)
    }
}
