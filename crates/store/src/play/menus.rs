//! The menus and questions over a game, as data, so that every front end offers the same.

use cresset_core::{Typing, session::Suggestions};
use strum::VariantArray;

use super::{Play, Restart};
use crate::{Action, Settings};

/// What an answer does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Nothing: back to the game. Esc chooses it too.
    Close,
    /// What one of the session's keys does.
    Do(Action),
    /// Takes back the last turn.
    Undo,
    /// Begins again.
    Restart(Restart),
    /// Leaves although the game could not be kept.
    Abandon,
}

/// One line of a menu.
#[derive(Clone, Debug)]
pub struct Answer {
    /// What it says.
    pub label: String,
    /// Its key or a remark, to show faintly beside it.
    pub detail: String,
    /// What it does.
    pub choice: Choice,
}

/// A menu or a question. Return gives its first answer, which is always a safe one.
#[derive(Clone, Debug)]
pub struct Question {
    /// Its heading.
    pub title: String,
    /// Stands above the answers.
    pub text: String,
    /// What can be chosen.
    pub answers: Vec<Answer>,
}

fn answer(label: &str, detail: &str, choice: Choice) -> Answer {
    Answer {
        label: label.to_owned(),
        detail: detail.to_owned(),
        choice,
    }
}

impl Question {
    /// For a player who is leaving a game that could not be kept, for this reason.
    pub fn unkept(reason: String) -> Self {
        Self {
            title: "Your progress has not been kept".to_owned(),
            text: reason,
            answers: vec![
                answer("Try again", "", Choice::Do(Action::Leave)),
                answer("Leave and lose it", "", Choice::Abandon),
                answer("Keep playing", "Esc", Choice::Close),
            ],
        }
    }
}

impl Play {
    /// The title for a bar, which goes on warning for as long as the game cannot be kept.
    pub fn heading(&self) -> String {
        format!(
            "{}{}",
            self.title,
            if self.failing {
                " (not being kept)"
            } else {
                ""
            }
        )
    }

    /// The session's actions that mean something for this game.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        Action::VARIANTS
            .iter()
            .copied()
            .filter(|&action| self.offers(action))
    }

    /// The game's own keys as lines of help: the keys, and what they do.
    pub fn help(&self, settings: &Settings) -> Vec<(String, &'static str)> {
        let game = self.session.game();
        let mut keys = settings.help(self.system(), &game.controls());
        if game.about().typing == Typing::Lines {
            keys.extend(Suggestions::HELP.map(|(key, help)| (key.to_owned(), help)));
        }
        keys
    }

    /// What an action's button says at present.
    pub fn label(&self, action: Action, settings: &Settings) -> String {
        match action {
            Action::Speed => format!("Speed: {}", self.speed),
            Action::Mute if settings.mute => "Unmute".to_owned(),
            _ => action.label().to_owned(),
        }
    }

    /// Every action in one place.
    pub fn menu(&self, settings: &Settings) -> Question {
        let line = |action| {
            answer(
                &self.label(action, settings),
                &settings.hotkey(action).to_string(),
                Choice::Do(action),
            )
        };
        let mut answers = vec![answer("Back to the game", "Esc", Choice::Close)];
        answers.extend(
            self.actions()
                .filter(|action| !matches!(action, Action::Menu | Action::Leave))
                .map(line),
        );
        answers.extend(self.new_game("keeps this one as a save"));
        answers.push(line(Action::Leave));
        self.question("", answers)
    }

    /// What can be done about a game that has ended.
    pub fn after_the_end(&self) -> Question {
        let mut answers = vec![answer("Look at the screen", "Esc", Choice::Close)];
        answers.extend(
            self.has_second_chances()
                .then(|| answer("Undo the last turn", "", Choice::Undo)),
        );
        answers.extend(self.new_game(""));
        answers.push(answer("Leave", "", Choice::Do(Action::Leave)));
        self.question(self.ending().unwrap_or_default(), answers)
    }

    /// The offer to make while [`can_carry_over`](Self::can_carry_over).
    pub fn carry_over(&self) -> Question {
        let answers = vec![
            answer(
                "Carry my progress over",
                "",
                Choice::Restart(Restart::CarryOver),
            ),
            answer("Start from the beginning", "", Choice::Close),
        ];
        self.question(Restart::OFFER, answers)
    }

    fn new_game(&self, remark: &str) -> Option<Answer> {
        self.is_kept()
            .then(|| answer("New game", remark, Choice::Restart(Restart::New)))
    }

    fn question(&self, text: &str, answers: Vec<Answer>) -> Question {
        Question {
            title: self.title.clone(),
            text: text.to_owned(),
            answers,
        }
    }
}
