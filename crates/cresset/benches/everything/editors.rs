//! What a modder does, in process. Each figure is all the frames of one gesture at 1280 x 720.

use std::{path::Path, sync::Arc};

use cresset_bloodwych::View;
use cresset_core::Source;
use cresset_editors::{
    SaveFormat,
    bloodwych::Workshop,
    poolrad::{Entry, Keeper, PoolradEditor},
    realm::RealmEditor,
};
use cresset_poolrad::Save;
use cresset_realm::world::{Input, World};
use cresset_store::Overwrite;
use cresset_window::Editor;
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{Figures, inputs, median};

/// An editor, and what has been measured of it.
struct Bench {
    window: Harness<'static, Box<dyn Editor>>,
    figures: Figures,
}

impl Bench {
    fn open<E: Editor + 'static>(open: impl Fn() -> E) -> Self {
        let window = || {
            let builder = Harness::builder()
                .allow_missing_glyphs()
                .with_size([1280.0, 720.0]);
            builder.build_ui_state(
                |ui, editor: &mut Box<dyn Editor>| drop(editor.show(ui)),
                Box::new(open()) as _,
            )
        };
        let figures = vec![(
            "open, and the first frames".into(),
            median(|| drop(window())),
        )];
        Self {
            window: window(),
            figures,
        }
    }

    fn time(&mut self, action: &str, mut act: impl FnMut(&mut Self)) {
        let time = median(|| act(self));
        self.figures.push((action.into(), time));
    }

    fn point(&self, label: &str, [x, y]: [f32; 2]) -> Pos2 {
        self.window
            .get_by_label(label)
            .rect()
            .lerp_inside(vec2(x, y))
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.window.hover_at(from);
        self.window.drag_at(from);
        self.window.hover_at(to);
        self.window.drop_at(to);
        self.window.run_steps(2);
    }

    fn press(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.window.run_steps(2);
    }

    /// Times a change together with its undoing, so that every run starts the same.
    fn time_edit(&mut self, action: &str, mut edit: impl FnMut(&mut Self)) {
        self.time(&format!("{action}, and undo"), |bench| {
            edit(bench);
            assert!(bench.window.state().has_unsaved_changes(), "{action}");
            bench.window.key_press_modifiers(Modifiers::COMMAND, Key::Z);
            bench.window.run_steps(1);
        });
    }

    fn time_stroke(&mut self, action: &str, canvas: &str, from: [f32; 2], to: [f32; 2]) {
        let (from, to) = (self.point(canvas, from), self.point(canvas, to));
        self.time_edit(action, |bench| bench.drag(from, to));
    }

    fn time_pages(&mut self, pages: &[&str]) {
        let mut pages = pages.iter().cycle();
        self.time("a frame", |bench| bench.window.step());
        self.time("turn to another page", |bench| {
            bench.press(pages.next().unwrap())
        });
    }
}

pub fn realm(scale: u32) -> Figures {
    let files = [Input::folder("mod", &inputs::world(scale).unpack())];
    let mut bench =
        Bench::open(|| RealmEditor::new(World::load(&files), Path::new("mod")).unwrap());
    bench.press("WICKHAVEN");
    bench.press("fire");
    bench.time_stroke("paint a map", "Map", [0.2, 0.51], [0.3, 0.51]);
    bench.press("Sprites");
    bench.press("orange");
    bench.time_stroke("paint a sprite", "Sprite", [0.03, 0.04], [0.97, 0.04]);
    bench.press("Artwork");
    bench.press("FRAMEM");
    bench.press("2. line orange 235,4 to 235,148");
    bench.time_stroke("add a stroke", "Picture", [0.2, 0.3], [0.4, 0.5]);
    bench.time_pages(&["Maps", "Sprites", "Artwork", "Monsters", "Sounds"]);
    bench.figures
}

pub fn bloodwych(scale: u32) -> Figures {
    let cast = inputs::cast(scale);
    let sources: Vec<_> = cast
        .to_project()
        .unwrap()
        .into_iter()
        .map(|(name, bytes)| Source::new(name, bytes))
        .collect();
    let mut bench = Bench::open(|| Workshop::open(Path::new("mod"), &sources).unwrap());
    bench.time_edit("change a head", |bench| bench.press("Head 5"));
    bench.press("Paint");
    bench.press("Ink 3");
    bench.time_stroke("paint", "Picture", [0.03, 0.03], [0.3, 0.03]);
    bench.press("Layout");
    let stage = bench.window.get_by_label("Stage").rect();
    let [from, to] =
        [vec2(28.5, 26.5), vec2(31.5, 22.5)].map(|pixel| stage.min + pixel * stage.width() / 56.0);
    bench.time_edit("move a part", |bench| bench.drag(from, to));
    bench.time_pages(&["Paint", "Layout"]);
    let views = (0..cast.characters.len()).flat_map(|character| View::of(character).all_round());
    let views: Vec<_> = views
        .collect::<Vec<_>>()
        .into_iter()
        .cycle()
        .take(1000)
        .collect();
    bench.time("1,000 figures, off the screen", |_| {
        views
            .iter()
            .for_each(|view| _ = std::hint::black_box(cast.draw(view)))
    });
    bench.figures
}

/// A save has one size, so what grows is the history of edits.
pub fn poolrad(scale: u32) -> Figures {
    struct Nobody;
    impl Keeper for Nobody {
        fn write(&self, _: &Save, _: usize, _: &Path, _: Overwrite) -> miette::Result<()> {
            Ok(())
        }
    }
    let mut bench = Bench::open(|| {
        let found = cresset_poolrad::find(cresset_poolrad::sample::in_macbinary().unwrap(), None);
        let entry = Entry {
            name: "Beacon".into(),
            summary: String::new(),
            save: Some((found.pick(None).unwrap().save.unwrap(), Arc::new(Nobody))),
            formats: vec![SaveFormat::file("A copy", Path::new("Beacon.bin"))],
        };
        PoolradEditor::new("Beacon.bin".into(), vec![entry])
    });
    bench.press("Choose Hobb Ironside");
    for _ in 0..10 * scale {
        bench.press("Move up");
        bench.press("Move down");
    }
    bench.time_edit("heal the party", |bench| bench.press("Heal the party"));
    bench.time_pages(&["Inventory", "Spells", "Quests"]);
    bench.figures
}
