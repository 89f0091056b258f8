//! Undo and redo, by keeping whole copies of a document.
//!
//! Widgets change the document in place, and [`History::settle`] notices at the end of the frame.
//! All the changes of one gesture (a drag, or typing in one field) make one step.

use std::{collections::VecDeque, mem};

/// The most steps that can be undone.
const DEPTH: usize = 500;

/// What the user is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gesture {
    Dragging,
    Typing(egui::Id),
}

/// A document, with its past and its undone future.
pub struct History<T> {
    current: T,
    /// `current` as it was when last looked at.
    settled: T,
    saved: T,
    past: VecDeque<T>,
    future: Vec<T>,
    /// The gesture that made the latest step, while it goes on.
    gesture: Option<Gesture>,
    touched: bool,
    revision: u64,
}

impl<T: Clone + PartialEq> History<T> {
    /// Starts with a document that is as saved.
    pub fn new(document: T) -> Self {
        Self {
            settled: document.clone(),
            saved: document.clone(),
            current: document,
            past: VecDeque::new(),
            future: Vec::new(),
            gesture: None,
            touched: false,
            revision: 0,
        }
    }

    /// The document.
    pub fn get(&self) -> &T {
        &self.current
    }

    /// The document, to change. Leaving it as it was makes no step.
    pub fn edit(&mut self) -> &mut T {
        self.touched = true;
        &mut self.current
    }

    /// The document as it was opened or last saved.
    pub fn saved(&self) -> &T {
        &self.saved
    }

    /// A number that changes whenever the document has, for keeping what is derived from it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the document differs from what was saved.
    pub fn has_unsaved_changes(&self) -> bool {
        self.current != self.saved
    }

    /// Notes that the document has been saved.
    pub fn mark_saved(&mut self) {
        self.record(None);
        self.saved = self.current.clone();
    }

    /// Records this frame's changes. Call it after the widgets.
    pub fn settle(&mut self, ctx: &egui::Context) {
        let (down, released) = ctx.input(|i| (i.pointer.any_down(), i.pointer.any_released()));
        let field = ctx.memory(|memory| memory.focused());
        let gesture = if down || released {
            Some(Gesture::Dragging)
        } else {
            field
                .filter(|_| ctx.text_edit_focused())
                .map(Gesture::Typing)
        };
        if self.record(gesture) {
            ctx.request_repaint();
        }
        if released {
            self.gesture = None;
        }
    }

    /// Returns whether the document had changed.
    fn record(&mut self, gesture: Option<Gesture>) -> bool {
        if self.gesture != gesture {
            self.gesture = None;
        }
        if !mem::take(&mut self.touched) || self.current == self.settled {
            return false;
        }
        let before = mem::replace(&mut self.settled, self.current.clone());
        if self.gesture.is_none() {
            if self.past.len() == DEPTH {
                self.past.pop_front();
            }
            self.past.push_back(before);
        }
        self.future.clear();
        self.gesture = gesture;
        self.revision += 1;
        true
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Takes back the latest step, if any.
    pub fn undo(&mut self) {
        self.record(None);
        if let Some(earlier) = self.past.pop_back() {
            let undone = self.go_to(earlier);
            self.future.push(undone);
        }
    }

    /// Makes the latest undone step again, if any.
    pub fn redo(&mut self) {
        self.record(None);
        if let Some(later) = self.future.pop() {
            let left = self.go_to(later);
            self.past.push_back(left);
        }
    }

    fn go_to(&mut self, document: T) -> T {
        self.revision += 1;
        self.settled = document.clone();
        mem::replace(&mut self.current, document)
    }
}
