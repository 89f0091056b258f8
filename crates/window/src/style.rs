//! The window's look: fonts, colours and scale.

use std::sync::Arc;

use cresset_core::{Ink, Palette, Picture};
use cresset_store::{Settings, Theme};
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle,
    ThemePreference, vec2,
};

/// The face of a game's prose.
pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif".into()))
}

/// The colours that a game's inks have now.
#[derive(Clone, Copy)]
pub struct Inks(pub Palette);

impl Inks {
    pub fn of(ui: &egui::Ui, settings: &Settings) -> Self {
        Self(Palette::new(!ui.visuals().dark_mode, settings.colour_blind))
    }

    pub fn colour(self, ink: Ink) -> Color32 {
        let [red, green, blue] = self.0.rgb(ink);
        Color32::from_rgb(red, green, blue)
    }
}

/// Sets the fonts and both themes. The fonts can be used from the next frame.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(
        "serif".into(),
        Arc::new(FontData::from_static(dejavu::serif::regular())),
    );
    fonts.font_data.insert(
        "sans".into(),
        Arc::new(FontData::from_static(dejavu::sans_condensed::regular())),
    );
    let proportional = fonts.families.entry(FontFamily::Proportional).or_default();
    proportional.insert(0, "sans".into());
    let with_serif = std::iter::once("serif".to_owned())
        .chain(proportional.clone())
        .collect();
    fonts.families.insert(serif(0.0).family, with_serif);
    fonts
        .families
        .entry(FontFamily::Monospace)
        .or_default()
        .push("sans".into());
    ctx.set_fonts(fonts);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(dress);
}

fn dress(style: &mut egui::Style) {
    for (text, size) in [
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Small, 12.0),
        (TextStyle::Heading, 20.0),
    ] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.item_spacing = vec2(8.0, 5.0);
    style.spacing.interact_size.y = 22.0;

    let visuals = &mut style.visuals;
    let dark = visuals.dark_mode;
    let inks = Inks(Palette::new(!dark, false));
    let (paper, text) = (inks.colour(Ink::Black), inks.colour(Ink::LightGrey));
    let shade = |part: f32| paper.lerp_to_gamma(text, part);
    let flame = if dark {
        Color32::from_rgb(0xf0, 0xa8, 0x48)
    } else {
        Color32::from_rgb(0xa0, 0x4c, 0x08)
    };
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
        visuals.faint_bg_color,
    ) = (shade(0.055), shade(0.055), paper, shade(0.09));
    visuals.window_stroke = Stroke::new(1.0, shade(0.25));
    visuals.hyperlink_color = flame;
    visuals.error_fg_color = inks.colour(Ink::LightRed);
    visuals.warn_fg_color = inks.colour(Ink::Yellow);
    visuals.weak_text_color = Some(shade(0.7));
    visuals.selection.bg_fill = paper.lerp_to_gamma(flame, 0.32);
    visuals.selection.stroke = Stroke::new(1.0, inks.colour(Ink::White));
    visuals.slider_trailing_fill = true;
    // A blinking cursor would have an idle window redrawn twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(2.0, flame);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, shade(0.17));
    for (widget, fill, ink) in [
        (&mut widgets.noninteractive, 0.055, Ink::LightGrey),
        (&mut widgets.inactive, 0.16, Ink::LightGrey),
        (&mut widgets.hovered, 0.24, Ink::White),
        (&mut widgets.active, 0.24, Ink::White),
        (&mut widgets.open, 0.2, Ink::White),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) =
            (shade(fill), shade(fill), inks.colour(ink));
        widget.corner_radius = 4.into();
    }
    widgets.active.bg_stroke = Stroke::new(1.0, flame);
}

/// Applies the theme, and enlarges everything on a big screen that the desktop does not scale.
pub fn apply(ctx: &Context, settings: &Settings) {
    ctx.set_theme(match settings.theme {
        Theme::System => ThemePreference::System,
        Theme::Dark => ThemePreference::Dark,
        Theme::Light => ThemePreference::Light,
    });
    let size = ctx.content_rect().size() * ctx.zoom_factor();
    let halves = (size.x.round() / 800.0).min(size.y.round() / 440.0).floor();
    ctx.set_zoom_factor((halves / 2.0).max(1.0));
}

/// A flame in an iron basket.
pub fn emblem() -> Picture {
    const ROWS: [&str; 16] = [
        "       o        ",
        "       oo       ",
        "      ooo  o    ",
        "    o oooo o    ",
        "    oooyoooo    ",
        "   oooyyyoooo   ",
        "   ooyyyyyooo   ",
        "   ooyyyyyyoo   ",
        "  ############  ",
        "   #oo#yy#oo#   ",
        "   #oo#yy#oo#   ",
        "    ########    ",
        "       ##       ",
        "       ##       ",
        "       ##       ",
        "     ######     ",
    ];
    let palette = vec![
        [0; 3],
        [0xf0, 0x80, 0x28],
        [0xff, 0xd8, 0x60],
        [0x80, 0x78, 0x70],
    ];
    let pixels = ROWS
        .concat()
        .chars()
        .map(|dot| " oy#".find(dot).unwrap_or(0) as u8)
        .collect();
    Picture {
        pixels,
        ..Picture::new(16, 16, palette)
    }
}

/// The emblem, at four times its size.
pub fn icon() -> egui::IconData {
    let emblem = emblem();
    let dots = (0..64 * 64).map(|at| emblem.pixels[at / 64 / 4 * 16 + at % 64 / 4]);
    let rgba = dots.flat_map(|dot| {
        emblem.palette[usize::from(dot)]
            .into_iter()
            .chain([if dot == 0 { 0 } else { 255 }])
    });
    egui::IconData {
        rgba: rgba.collect(),
        width: 64,
        height: 64,
    }
}
