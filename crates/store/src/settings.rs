//! The one settings file that both front ends read.

use std::{collections::BTreeMap, ops::Range, path::PathBuf};

use cresset_core::{Control, Key, Speed, System, text};
use miette::{IntoDiagnostic, LabeledSpan, NamedSource, miette};
use serde::Deserialize;
use strum::VariantArray;
use toml::Spanned;

use crate::{Action, Home, Hotkey, Library, Overwrite, read_file, write_file};

/// What a new settings file holds: every setting, commented out at its default.
const TEMPLATE: &str = include_str!("settings.toml");

/// Light or dark.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    /// As the desktop or terminal has it.
    #[default]
    System,
    /// Light on dark.
    Dark,
    /// Dark on light.
    Light,
}

/// The player's settings.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Light or dark.
    #[serde(deserialize_with = "in_any_case")]
    pub theme: Theme,
    /// Colours that stay apart under red-green colour blindness.
    #[serde(alias = "color_blind")]
    pub colour_blind: bool,
    /// The size of a game's text in the window, in points.
    #[serde(deserialize_with = "within::<_, 8, 48>")]
    pub text_size: u8,
    /// How fast a timed game runs.
    #[serde(deserialize_with = "in_any_case")]
    pub speed: Speed,
    /// From 0 to 100.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub volume: u8,
    /// No sound.
    pub mute: bool,
    /// Dark lines between a picture's rows.
    pub scanlines: bool,
    /// Pictures as on a monochrome monitor.
    pub monochrome: bool,
    /// Whether panels show beside a game.
    pub panels: bool,
    keys: Keys,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    session: BTreeMap<Action, Spanned<Hotkey>>,
    /// By system, then by the control's name.
    game: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, Spanned<GameKey>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct GameKey(Key);

impl TryFrom<String> for GameKey {
    type Error = cresset_core::UnknownKey;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse().map(Self)
    }
}

fn in_any_case<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<T, D::Error> {
    T::deserialize(serde::de::value::StringDeserializer::new(
        String::deserialize(from)?.to_lowercase(),
    ))
}

fn within<'de, D: serde::Deserializer<'de>, const LEAST: u8, const MOST: u8>(
    from: D,
) -> Result<u8, D::Error> {
    let number = u8::try_from(i64::deserialize(from)?)
        .ok()
        .filter(|number| (LEAST..=MOST).contains(number));
    number.ok_or_else(|| serde::de::Error::custom(format!("this must be from {LEAST} to {MOST}")))
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            colour_blind: false,
            text_size: 17,
            speed: Speed::default(),
            volume: 60,
            mute: false,
            scanlines: false,
            monochrome: false,
            panels: true,
            keys: Keys::default(),
        }
    }
}

impl Settings {
    /// The key for one of the session's actions.
    pub fn hotkey(&self, action: Action) -> Hotkey {
        self.keys
            .session
            .get(&action)
            .map_or(action.usual_key(), |key| *key.get_ref())
    }

    /// What one of the session's keys does.
    pub fn action(&self, key: Hotkey) -> Option<Action> {
        Action::VARIANTS
            .iter()
            .copied()
            .find(|&action| self.hotkey(action) == key)
    }

    /// The key to send to a game when the player presses `pressed`.
    pub fn rebound(
        &self,
        system: &str,
        controls: impl FnOnce() -> Vec<Control>,
        pressed: Key,
    ) -> Key {
        let bindings = self.keys.game.get(system).into_iter().flatten();
        let names: Vec<&str> = bindings
            .filter(|(_, key)| key.get_ref().0 == pressed)
            .map(|(name, _)| name.get_ref().as_str())
            .collect();
        let controls = if names.is_empty() {
            Vec::new()
        } else {
            controls()
        };
        controls
            .iter()
            .find(|control| names.contains(&control.name))
            .and_then(|control| control.keys.first().copied())
            .unwrap_or(pressed)
    }

    /// A game's controls as lines of help: the keys that now work each, and what it does.
    pub fn help(&self, system: &str, controls: &[Control]) -> Vec<(String, &'static str)> {
        let line = |control: &Control| {
            let chosen = self
                .keys
                .game
                .get(system)
                .and_then(|keys| keys.get(control.name))
                .map(|key| key.get_ref().0);
            let usual = control.keys.iter().copied().filter(|&key| {
                Some(key) != chosen && self.rebound(system, || controls.to_vec(), key) == key
            });
            (
                chosen
                    .into_iter()
                    .chain(usual)
                    .map(|key| key.to_string())
                    .collect::<Vec<_>>()
                    .join(" "),
                control.help,
            )
        };
        controls.iter().map(line).collect()
    }

    /// The first mistake that only the whole file, or the detection table, can show.
    fn mistake(&self, systems: &[System]) -> Option<(String, Range<usize>)> {
        for (&action, key) in &self.keys.session {
            if let Some(other) = Action::VARIANTS
                .iter()
                .find(|&&other| other != action && self.hotkey(other) == *key.get_ref())
            {
                return Some((
                    format!("{} is also the key for {}", key.get_ref(), other.label()),
                    key.span(),
                ));
            }
        }
        for (id, keys) in &self.keys.game {
            let Some(player) = systems
                .iter()
                .find(|system| system.id == id.get_ref())
                .and_then(|system| system.player)
            else {
                let known: Vec<_> = systems
                    .iter()
                    .filter(|system| system.player.is_some())
                    .map(|system| system.id)
                    .collect();
                return Some((
                    format!(
                        "unknown system `{id}`, expected one of {}",
                        known.join(", ")
                    ),
                    id.span(),
                ));
            };
            let known = (player.control_names)();
            if let Some(name) = keys
                .keys()
                .find(|name| !known.contains(&name.get_ref().as_str()))
            {
                let known = if known.is_empty() {
                    "this system has none to rebind".to_owned()
                } else {
                    format!("expected one of {}", known.join(", "))
                };
                return Some((format!("unknown command `{name}`, {known}"), name.span()));
            }
        }
        None
    }

    fn values(&self) -> [(&'static str, toml_edit::Value); 9] {
        [
            ("theme", self.theme.to_string().into()),
            ("colour_blind", self.colour_blind.into()),
            ("text_size", i64::from(self.text_size).into()),
            ("speed", self.speed.to_string().into()),
            ("volume", i64::from(self.volume).into()),
            ("mute", self.mute.into()),
            ("scanlines", self.scanlines.into()),
            ("monochrome", self.monochrome.into()),
            ("panels", self.panels.into()),
        ]
    }
}

impl Home {
    /// The settings file, which need not exist.
    pub fn settings_path(&self) -> PathBuf {
        self.path().join("settings.toml")
    }

    fn settings_text(&self) -> miette::Result<Option<String>> {
        let path = self.settings_path();
        Ok(path
            .exists()
            .then(|| read_file(&path, 1 << 20))
            .transpose()?
            .map(|bytes| text::tidy(&text::decode(&bytes))))
    }

    /// Writes the settings that differ from `before`, and leaves the rest of the file, with the
    /// player's comments, as it is.
    pub fn change_settings(&self, before: &Settings, after: &Settings) -> miette::Result<()> {
        let text = self.settings_text()?.unwrap_or_else(|| TEMPLATE.to_owned());
        let mut document: toml_edit::DocumentMut = text.parse().into_diagnostic()?;
        for ((name, old), (_, mut new)) in before.values().into_iter().zip(after.values()) {
            if old.to_string() != new.to_string() {
                let spelling = if name == "colour_blind" && document.contains_key("color_blind") {
                    "color_blind"
                } else {
                    name
                };
                if let Some(written) = document.get(spelling).and_then(toml_edit::Item::as_value) {
                    *new.decor_mut() = written.decor().clone();
                }
                document[spelling] = new.into();
            }
        }
        Ok(write_file(
            &self.settings_path(),
            document.to_string().as_bytes(),
            Overwrite::Replace,
        )?)
    }
}

impl Library {
    /// Reads the settings. A mistake names its line.
    pub fn settings(&self) -> miette::Result<Settings> {
        let Some(text) = self.home.settings_text()? else {
            return Ok(Settings::default());
        };
        let (cause, span) = match toml::from_str::<Settings>(&text) {
            Ok(settings) => match settings.mistake(self.systems()) {
                None => return Ok(settings),
                Some(mistake) => mistake,
            },
            Err(error) => (error.message().to_owned(), error.span().unwrap_or_default()),
        };
        let line = text
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        let report = miette!(
            labels = vec![LabeledSpan::underline(span)],
            "line {line} of the settings: {cause}"
        );
        Err(report.with_source_code(NamedSource::new(
            self.home.settings_path().to_string_lossy(),
            text,
        )))
    }
}
