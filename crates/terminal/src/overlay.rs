//! What opens over a game: its menus, its help and a panel at full size.

use cresset_core::{Body, Ink, Line};
use cresset_store::{Action, Play, Question, Settings, ago};
use ratatui::{Frame, text::Text};

use crate::{
    menu::{Item, Menu, frame_box},
    panels,
    prompt::Prompt,
    stage::Stage,
    theme::Theme,
};

/// Something open over the game, which stands still meanwhile.
pub enum Overlay {
    Menu(Menu<Choice>),
    Page(Page),
    /// Asking for the name of a new slot.
    Naming(Prompt),
    Rewinding,
}

/// What a menu's line does.
#[derive(Clone)]
pub enum Choice {
    Session(cresset_store::Choice),
    NewSlot,
    Slot(String),
    Load(String),
    Save(String),
    Delete(String),
    Panel(String),
    SidePanels,
}

/// Something to read, and scroll.
pub struct Page {
    pub title: String,
    body: Body,
    /// It is a panel, which can be kept at the side.
    pub is_panel: bool,
    pub scrolled: usize,
}

impl Page {
    pub fn panel(title: String, body: Body) -> Self {
        Self {
            title,
            body,
            is_panel: true,
            scrolled: 0,
        }
    }

    pub fn draw(&mut self, screen: &mut Frame, theme: Theme) {
        let room = screen.area();
        let (width, height) = (
            usize::from(room.width.saturating_sub(4)).min(110),
            usize::from(room.height.saturating_sub(2)),
        );
        let text = Text::from(panels::lines(&self.body, width, height, theme));
        self.scrolled = self.scrolled.min(text.height().saturating_sub(height));
        let hints = match (self.is_panel, text.height() > height) {
            (true, _) => "arrows scroll, Space keeps it at the side or not, Esc closes",
            (false, true) => "arrows scroll, Esc closes",
            (false, false) => "Esc closes",
        };
        let inner = frame_box(
            screen,
            theme,
            &self.title,
            hints,
            text.width().max(hints.len() + 2),
            text.height(),
        );
        screen.render_widget(
            ratatui::widgets::Paragraph::new(text).scroll((self.scrolled as u16, 0)),
            inner,
        );
    }
}

/// A terminal has no sound.
const UNOFFERED: Action = Action::Mute;

pub fn help(play: &Play, settings: &Settings) -> Overlay {
    let mut keys = play.help(settings);
    let actions = play.actions().filter(|&action| action != UNOFFERED);
    keys.extend(actions.map(|action| (settings.hotkey(action).to_string(), action.label())));
    keys.push((
        "Ctrl-C".to_owned(),
        "Leave (press it twice if the game uses it); your place is kept",
    ));
    let rows = keys
        .into_iter()
        .map(|(key, help)| vec![Line::new(key, Ink::Yellow), help.into()])
        .collect();
    Overlay::Page(Page {
        title: "Help".into(),
        body: Body::Table {
            header: Vec::new(),
            rows,
        },
        is_panel: false,
        scrolled: 0,
    })
}

pub fn ask(question: Question) -> Overlay {
    let answers = question.answers.into_iter();
    let items = answers
        .filter(|answer| answer.choice != cresset_store::Choice::Do(UNOFFERED))
        .map(|answer| Item::new(answer.label, answer.detail, Choice::Session(answer.choice)));
    Overlay::Menu(Menu::new(question.title, question.text, items.collect()))
}

pub fn slots(play: &Play) -> Overlay {
    let mut items = Vec::from_iter(
        play.has_second_chances()
            .then(|| Item::new("Save as a new slot", "", Choice::NewSlot)),
    );
    items.extend(play.slots().into_iter().map(|slot| {
        let when = slot
            .contents
            .map_or_else(|_| "cannot be read".to_owned(), |file| ago(file.at));
        Item::new(&slot.name, when, Choice::Slot(slot.name.clone()))
    }));
    let text = if play.has_second_chances() {
        ""
    } else {
        "This game saves itself. Games that you set aside for a new one are listed here."
    };
    Overlay::Menu(Menu::new("Saves", text, items))
}

pub fn slot(play: &Play, name: String) -> Overlay {
    let mut items = vec![Item::new("Load it", "", Choice::Load(name.clone()))];
    items.extend(
        play.has_second_chances()
            .then(|| Item::new("Save over it", "", Choice::Save(name.clone()))),
    );
    items.push(Item::new("Delete it", "", Choice::Delete(name.clone())));
    Overlay::Menu(Menu::new(name, "", items))
}

pub fn panel_list(play: &Play, stage: &Stage) -> Overlay {
    let side = if stage.show_panels {
        "Hide the side panels"
    } else {
        "Show the side panels"
    };
    let mut items = vec![Item::new(side, "", Choice::SidePanels)];
    items.extend(play.session.scene().panels().iter().map(|panel| {
        Item::new(
            &panel.title,
            if stage.folds.is_open(panel) {
                ""
            } else {
                "folded"
            },
            Choice::Panel(panel.title.clone()),
        )
    }));
    Overlay::Menu(Menu::new("Panels", "", items))
}
