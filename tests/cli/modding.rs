use fireteam::content::{Kind, Library};
use serde_json::Value;

use crate::support::{Scratch, YARD};

#[test]
fn the_shipped_content_passes_a_strict_check() {
    Scratch::with(&[]).ok("check --strict");
}

#[test]
fn check_tells_the_kinds_of_file_apart_and_goes_on_after_a_bad_one() {
    let scratch = Scratch::with(&[
        ("a.toml", &YARD.replace("medic", "medik")),
        ("b.toml", "[weapon.rifle]\ndammage = 1"),
        ("c.toml", "extends = 'balancd'"),
        ("d.toml", YARD),
    ]);
    for arguments in ["check a.toml b.toml c.toml d.toml", "check ."] {
        for words in ["did you mean `medic`?", "did you mean `damage`?", "did you mean `balanced`?"] {
            scratch.fails(arguments, 1, words);
        }
        assert_eq!(scratch.run(arguments).out, "checked 4 files: 3 errors, 0 warnings\n");
    }
}

#[test]
fn every_starter_passes_a_strict_check_and_plays() {
    let scratch = Scratch::with(&[]);
    for arguments in ["new level first", "new ai Sly", "new mod pack", "new level pack/second", "new ai pack/bold"] {
        scratch.ok(arguments);
    }
    scratch.ok("check --strict first.toml Sly.toml brains/Sly.toml pack");
    for arguments in
        ["first.toml --red Sly.toml:elite", "pack/levels/pack.toml --red pack", "second --blue bold --mod pack"]
    {
        assert_eq!(scratch.json(&format!("match {arguments} --json"))["mode"], "elimination");
    }
    scratch.ok("match generated:1:brawler --mod pack --stop-at 50");
}

#[test]
fn mods_before_and_after_the_command_are_all_enabled() {
    let scratch = Scratch::with(&[("early/mod.toml", ""), ("late/mod.toml", "")]);
    let said = scratch.ok("--mod early match depot --mod late --stop-at 1");
    assert!(said.contains("mods: early, late"), "{said}");
}

#[test]
fn new_never_overwrites_and_writes_all_or_nothing() {
    let scratch =
        Scratch::with(&[("mine.toml", "precious"), ("brains/sly.toml", "precious"), ("pack/rules.toml", "precious")]);
    for arguments in ["new level mine", "new ai sly", "new mod pack"] {
        scratch.fails(arguments, 1, "already exists");
    }
    assert_eq!(["mine.toml", "brains/sly.toml", "pack/rules.toml"].map(|name| scratch.read(name)), ["precious"; 3]);
    assert!(!scratch.path("sly.toml").exists() && !scratch.path("pack/mod.toml").exists());
}

/// Whether a value has the types and keys that a schema asks for. `root` holds the definitions.
fn conforms(value: &Value, schema: &Value, root: &Value) -> bool {
    let list =
        |key: &str| schema[key].as_array().cloned().unwrap_or_else(|| schema.get(key).into_iter().cloned().collect());
    let is_type = |name: &Value| match name.as_str().unwrap() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        "number" => value.is_number(),
        _ => false,
    };
    let fits = |part: &Value| conforms(value, part, root);
    let has_fitting_entry =
        |(key, entry)| conforms(entry, schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]), root);
    *schema != false
        && list("$ref").iter().all(|path| fits(root.pointer(&path.as_str().unwrap()[1..]).unwrap()))
        && list("allOf").iter().all(fits)
        && ["anyOf", "oneOf"].map(list).iter().all(|choices| choices.is_empty() || choices.iter().any(fits))
        && (list("type").is_empty() || list("type").iter().any(is_type))
        && list("required").iter().all(|key| value.get(key.as_str().unwrap()).is_some())
        && value.as_object().into_iter().flatten().all(has_fitting_entry)
        && value.as_array().into_iter().flatten().all(|item| conforms(item, &schema["items"], root))
}

/// Tells whether a TOML file is valid under the schema of a kind.
fn validator(kind: &str) -> impl Fn(&str) -> bool + use<> {
    let schema = Scratch::with(&[]).json(&format!("schema {kind}"));
    move |text| conforms(&toml::from_str(text).unwrap(), &schema, &schema)
}

#[test]
fn the_schemas_accept_all_shipped_content_and_refuse_an_unknown_key() {
    let library = Library::default();
    for kind in [Kind::Level, Kind::Campaign, Kind::Profile, Kind::Brain, Kind::Rules, Kind::Skills] {
        let validate = validator(kind.into());
        for name in library.names(kind) {
            let text = library.named(kind, &name, None).unwrap().source.text.clone();
            assert!(validate(&text), "{name}");
            assert!(!validate(&format!("nonsense = 1\n{text}")), "{name}");
        }
    }
}

#[test]
fn a_partial_override_is_valid_rules_but_a_partial_level_is_not_a_level() {
    let rules = validator("rules");
    assert!(rules("drop = ['class.sniper']\n[weapon.rifle]\ndamage = 30\n[sight]\ncone = 90"));
    assert!(!rules("[weapon.rifle]\ndamage = 'high'") && !validator("level")("name = 'Yard'"));
    assert!(validator("mod")("name = 'Mine'"));
}

#[test]
fn the_level_schema_offers_the_known_names() {
    let schema = Scratch::with(&[]).ok("schema level");
    assert!(
        ["\"demolition\"", "\"grenadier\"", "\"southwest\"", "\"balanced\""].iter().all(|name| schema.contains(name))
    );
}
