//! Drawing, and each way of reading and writing. Set `CRESSET_BLOODWYCH_EXE` to time the game's own
//! characters; otherwise the sample's are used.

use std::{hint::black_box, sync::LazyLock};

use cresset_bloodwych::{ArmourObject, CLEAR, Cast, Executable, Selection, View, sample};
use cresset_core::Source;
use divan::Bencher;

static CAST: LazyLock<Cast> = LazyLock::new(|| match std::env::var_os("CRESSET_BLOODWYCH_EXE") {
    Some(path) => Executable::parse(std::fs::read(path).unwrap().into())
        .unwrap()
        .cast()
        .clone(),
    None => sample(),
});

fn main() {
    divan::main();
}

/// One figure into an empty window, going through these views in turn.
fn figures(bencher: Bencher, views: impl Iterator<Item = View>) {
    let views: Vec<View> = views.collect();
    let mut views = views.iter().cycle();
    bencher.bench_local(|| {
        black_box(&CAST.draw(black_box(views.next().unwrap())));
    });
}

fn every_view() -> impl Iterator<Item = View> {
    (0..CAST.characters.len()).flat_map(|character| View::of(character).all_round())
}

#[divan::bench(sample_size = 1000)]
fn figure(bencher: Bencher) {
    figures(bencher, every_view());
}

/// The most work that a figure can be.
#[divan::bench(sample_size = 1000)]
fn nearest_figure_in_armour(bencher: Bencher) {
    let nearest = every_view().filter(|view| view.distance.index() == 0 && view.character < 12);
    figures(
        bencher,
        nearest.map(|view| View {
            armour: Some(ArmourObject::ALL[8]),
            ..view
        }),
    );
}

#[divan::bench(sample_count = 10)]
fn sheet_to_png() -> Vec<u8> {
    let sheet = CAST.sheet(&Selection::all(&CAST), None).unwrap();
    sheet.picture.to_png(Some(CLEAR)).unwrap()
}

#[divan::bench(sample_count = 20)]
fn write_project() -> cresset_bloodwych::Files {
    CAST.to_project().unwrap()
}

#[divan::bench(sample_count = 20)]
fn read_project(bencher: Bencher) {
    let files = CAST.to_project().unwrap().into_iter();
    let sources: Vec<Source> = files
        .map(|(name, bytes)| Source::new(name, bytes))
        .collect();
    bencher.bench(|| Cast::from_project(&sources).unwrap());
}

#[divan::bench(sample_count = 20)]
fn check() -> Vec<cresset_bloodwych::Problem> {
    CAST.check()
}
