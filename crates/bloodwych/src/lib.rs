//! Bloodwych's character renderer and its data, read and written.
