//! What opens over a game: its menus, its help and a panel at full size.

use cresset_core::{Body, Ink, Line, Typing};
use cresset_store::{Action, Play, Restart, Settings, ago};
use ratatui::{Frame, text::Text};
use strum::VariantArray;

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
    Close,
    Do(Action),
    Undo,
    Restart(Restart),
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

/// The session's actions that mean something for this game in a terminal, which has no sound.
fn actions(play: &Play) -> impl Iterator<Item = Action> {
    Action::VARIANTS
        .iter()
        .copied()
        .filter(|&action| action != Action::Mute && play.offers(action))
}

pub fn help(play: &Play, settings: &Settings) -> Overlay {
    let mut keys: Vec<(String, &str)> =
        settings.help(play.system(), &play.session.game().controls());
    if play.session.game().about().typing == Typing::Lines {
        keys.extend(
            cresset_core::session::Suggestions::HELP.map(|(key, help)| (key.to_owned(), help)),
        );
    }
    keys.extend(actions(play).map(|action| (settings.hotkey(action).to_string(), action.label())));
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

pub fn main_menu(play: &Play, settings: &Settings) -> Overlay {
    let item = |action: Action| {
        let label = if action == Action::Speed {
            format!("Speed: {}", play.speed)
        } else {
            action.label().to_owned()
        };
        Item::new(
            label,
            settings.hotkey(action).to_string(),
            Choice::Do(action),
        )
    };
    let mut items = vec![Item::new("Back to the game", "Esc", Choice::Close)];
    items.extend(
        actions(play)
            .filter(|action| !matches!(action, Action::Menu | Action::Leave))
            .map(item),
    );
    items.extend(play.is_kept().then(|| {
        Item::new(
            "New game",
            "keeps this one as a save",
            Choice::Restart(Restart::New),
        )
    }));
    items.push(item(Action::Leave));
    Overlay::Menu(Menu::new(&play.title, "", items))
}

pub fn ending(play: &Play, said: &str) -> Overlay {
    let mut items = vec![Item::new("Look at the screen", "Esc", Choice::Close)];
    items.extend(
        play.offers(Action::Rewind)
            .then(|| Item::new("Undo the last turn", "", Choice::Undo)),
    );
    items.extend(
        play.is_kept()
            .then(|| Item::new("New game", "", Choice::Restart(Restart::New))),
    );
    items.push(Item::new("Leave", "", Choice::Do(Action::Leave)));
    Overlay::Menu(Menu::new(&play.title, said, items))
}

pub fn carry_over(play: &Play) -> Overlay {
    let items = vec![
        Item::new(
            "Carry my progress over",
            "",
            Choice::Restart(Restart::CarryOver),
        ),
        Item::new("Start from the beginning", "", Choice::Close),
    ];
    Overlay::Menu(Menu::new(&play.title, Restart::OFFER, items))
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
