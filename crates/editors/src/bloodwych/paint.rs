//! The tab that paints the pictures of a part.

use cresset_bloodwych::{
    Art, CLEAR, Cast, Family, Ink, MOST_ROWS, Piece, Shared, Sprite, Users, View, Window,
};
use cresset_core::{Picture, Rgb};
use egui::{DragValue, Ui, Vec2, vec2};

use super::{
    Subject,
    figures::{Figures, part},
    label, shared_notice,
};
use crate::{Canvas, Look, Texture, panes};

pub struct PaintTab {
    piece: Piece,
    picture: usize,
    /// The view that `picture` was last matched to.
    followed: Option<View>,
    canvas: Canvas,
    pictures: Texture,
}

impl Default for PaintTab {
    fn default() -> Self {
        Self {
            piece: Piece::Head,
            picture: 0,
            followed: None,
            canvas: Canvas::default(),
            pictures: Texture::default(),
        }
    }
}

/// The pictures being painted, as the character shows them.
#[derive(Clone, Copy)]
struct Target {
    art: Art,
    family: Family,
    ink: Ink,
}

impl PaintTab {
    /// Returns who else the tab can change.
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Users {
        ui.horizontal(|ui| {
            for piece in Piece::ALL {
                if ui
                    .selectable_value(&mut self.piece, piece, label(piece))
                    .changed()
                {
                    self.followed = None;
                    if subject.view.distance.is_near() == (piece == Piece::Distant) {
                        subject.view.distance = piece.distance(0);
                    }
                }
            }
        });
        self.follow(subject.cast, subject.view);
        let (number, piece) = (subject.view.character, self.piece);
        let Some(target) = self.target(subject.cast, subject.view) else {
            return Users::default();
        };
        let others = subject.cast.users(Shared::Art(target.art)).without(number);
        ui.add_space(4.0);
        shared_notice(ui, &subject.cast.art_name(target.art), &others, |ui| {
            let own = subject
                .cast
                .art_of(number, piece)
                .is_ok_and(|art| art == target.art);
            if own && ui.button("Give this character its own copy").clicked() {
                subject.attempt(|cast| cast.unshare(number, piece));
            }
        });
        ui.add_space(4.0);
        self.show_pictures(ui, subject, target);
        ui.add_space(4.0);
        panes::tools_and_stage(
            ui,
            24.0,
            &mut (self, &mut *subject.cast),
            |ui, (tab, cast)| tab.show_tools(ui, cast, target),
            |ui, (tab, cast)| tab.show_canvas(ui, cast, target),
        );
        others
    }

    /// Goes to the picture that a newly chosen view shows.
    fn follow(&mut self, cast: &Cast, view: &View) {
        if self.followed.replace(*view) == Some(*view) {
            return;
        }
        if view.distance.is_near() == (self.piece == Piece::Distant) {
            self.piece = if view.distance.is_near() {
                Piece::Head
            } else {
                Piece::Distant
            };
        }
        let shown = cast
            .place(view)
            .into_iter()
            .flatten()
            .filter(|placed| placed.part.piece() == self.piece);
        self.picture = shown
            .map(|placed| placed.picture)
            .max()
            .unwrap_or(view.distance.index() % 4 * 3);
    }

    fn target(&self, cast: &Cast, view: &View) -> Option<Target> {
        let (character, body) = (
            cast.character(view.character).ok()?,
            cast.body_shown(view).ok()?,
        );
        let placed = cast
            .place(view)
            .ok()?
            .find(|placed| placed.part.piece() == self.piece);
        Some(Target {
            art: body
                .block(self.piece)
                .map_or(Art::Head(character.head), Art::Block),
            family: body.family,
            ink: placed.map_or(character.inks[self.piece as usize], |placed| placed.ink),
        })
    }

    fn show_pictures(&mut self, ui: &mut Ui, subject: &mut Subject<'_>, target: Target) {
        let pictures: Vec<Window> = (0..self.piece.pictures())
            .map(|i| part(subject.cast, target.art, i, target.ink))
            .collect();
        let figures = Figures::new(ui, &mut self.pictures, subject.cast, &pictures);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for index in 0..pictures.len() {
                let name = label(self.piece.picture_name(index));
                let caption = format!(
                    "{} {}",
                    self.piece.variants()[index % 3].replace("hanging", "down"),
                    self.piece.distance(index)
                );
                let mut tile = figures.tile(2.0, &name, &caption, index == self.picture);
                tile.size = vec2(45.0, tile.size.y.max(32.0));
                if figures.button(ui, index, tile).clicked() {
                    self.picture = index;
                    // The preview marks a view that shows this picture.
                    let shows = |view: &View| {
                        let mut parts = subject.cast.place(view).into_iter().flatten();
                        parts.any(|placed| (placed.art, placed.picture) == (target.art, index))
                    };
                    let views = || subject.view.all_round().filter(shows);
                    *subject.view = views()
                        .find(|view| view.arms == subject.view.arms)
                        .or(views().next())
                        .unwrap_or(*subject.view);
                    self.followed = Some(*subject.view);
                }
                if index % 3 == 2 {
                    ui.add_space(6.0);
                }
            }
        });
    }

    fn show_tools(&mut self, ui: &mut Ui, cast: &mut Cast, target: Target) {
        ui.horizontal(|ui| self.canvas.tools(ui));
        let colours = inked(cast, target.ink);
        let swatch = |index: u8| (index, colours[usize::from(index)], colour_name(index));
        ui.add_space(6.0);
        ui.weak("The character's ink");
        self.canvas.swatches(ui, [0, 4, 8, 12].map(swatch));
        ui.add_space(6.0);
        ui.weak("The same for everyone");
        self.canvas
            .swatches(ui, (0..=CLEAR).filter(|index| index % 4 != 0).map(swatch));

        ui.add_space(10.0);
        let mut rows = cast.layout(target.family).rows_of(self.piece)[self.picture];
        let least = cast
            .rows_painted(target.family, self.piece, self.picture)
            .min(rows);
        ui.horizontal(|ui| {
            let caption = ui.label("Rows");
            let field = ui
                .add(
                    DragValue::new(&mut rows)
                        .range(least..=MOST_ROWS)
                        .speed(0.1),
                )
                .labelled_by(caption.id);
            if field.changed() {
                cast.set_rows(target.family, self.piece, self.picture, rows);
            }
        });
        let sharers = if self.piece == Piece::Head {
            "head".into()
        } else {
            format!("{} body", target.family)
        };
        ui.weak(format!(
            "Every {sharers} has as many, so more rows take room but change no one else's look."
        ));
    }

    fn show_canvas(&mut self, ui: &mut Ui, cast: &mut Cast, target: Target) {
        let Some(sprites) = cast.sprites(target.art) else {
            return;
        };
        let sprite = &sprites[self.picture];
        let rows =
            cast.layout(target.family).rows_of(self.piece)[self.picture].max(sprite.height());
        let colours = inked(cast, target.ink);
        let mut picture = Picture::new(
            16,
            rows.into(),
            colours.map(Option::unwrap_or_default).into(),
        );
        picture.pixels = sprite.padded(rows).flatten().collect();
        let mut shown = picture.clone();
        shown
            .pixels
            .iter_mut()
            .filter(|pixel| colours[usize::from(**pixel)].is_none())
            .for_each(|pixel| *pixel = CLEAR);
        let look = Look {
            cell: None,
            transparent: Some(CLEAR),
            shown: Some(&shown),
        };
        let painted = self.canvas.show(ui, "Picture", &mut picture, look);
        // Two inks, or an ink and a fixed colour, can look alike.
        if let Some([x, y]) = painted.hovered {
            ui.weak(format!(
                "{} at {x},{y}",
                colour_name(picture.pixels[(16 * y + x) as usize])
            ));
        }
        if painted.response.changed() {
            cast.set_sprite(
                target.art,
                self.picture,
                Sprite::new(picture.pixels.as_chunks().0.iter().copied()),
            );
        }
    }
}

fn colour_name(index: u8) -> String {
    match index {
        CLEAR => "Clear".into(),
        _ if index.is_multiple_of(4) => format!("Ink {}", index / 4 + 1),
        _ => format!("Colour {index}"),
    }
}

/// What each colour of a picture looks like in an ink. `None` is clear.
fn inked(cast: &Cast, ink: Ink) -> [Option<Rgb>; 16] {
    let colours = cast.colours();
    std::array::from_fn(|index| {
        let colour = if index % 4 == 0 {
            ink[index / 4] & 15
        } else {
            index as u8
        };
        (colour != CLEAR).then(|| colours[usize::from(colour)])
    })
}
