//! What things would cost on the real machine, in cycles.
//!
//! These are averages, fitted to the timings in `tests/cycles.tsv`. A cost may depend on the text
//! and on values, but never on what is cached: the clock is part of what happens.

use super::Function;
use crate::float::Float;

pub const STATEMENT: u32 = 85;
pub const LINE: u32 = 45;
/// Fetching one byte of a statement.
pub const CHARACTER: u32 = 38;
/// Passing over one byte in search of the end of a statement or line.
pub const SKIP: u32 = 20;
pub const EXPRESSION: u32 = 110;
pub const OPERATOR: u32 = 300;
pub const FUNCTION: u32 = 150;
pub const ASSIGN: u32 = 160;

pub const VARIABLE: u32 = 250;
/// Passing over one variable or array in search of another.
pub const VARIABLE_PASSED: u32 = 35;
pub const ELEMENT: u32 = 700;
pub const SUBSCRIPT: u32 = 350;
/// Turning a number into a byte or an address, or back.
pub const CONVERT: u32 = 300;

pub const LINE_DIGIT: u32 = 110;
pub const LINE_PASSED: u32 = 55;
pub const GOSUB: u32 = 250;
pub const FOR: u32 = 600;
pub const NEXT: u32 = 860;

pub const NUMBER: u32 = 170;
pub const FIRST_DIGIT: u32 = 480;
pub const DIGIT: u32 = 900;
pub const TIMES_TEN: u32 = 420;
pub const TENTH: u32 = 2600;
pub const FORMAT: u32 = 4300;

pub const ADD: u32 = 220;
pub const DIVIDE: u32 = 2350;
pub const COMPARE: u32 = 220;
pub const INT: u32 = 450;
pub const POWER: u32 = 43_000;

pub const STRING: u32 = 350;
/// Copying one byte of a string or a table.
pub const COPY: u32 = 20;
/// Looking at one descriptor, in one pass of the collector.
pub const DESCRIPTOR: u32 = 70;

pub const PRINT_CHARACTER: u32 = 85;
pub const SHOW_CHARACTER: u32 = 70;
/// Passing over one keyword in search of the one to list.
pub const KEYWORD_PASSED: u32 = 100;
pub const LORES_DOT: u32 = 70;
pub const HIRES_POINT: u32 = 250;
pub const HIRES_DOT: u32 = 88;
pub const SHAPE_STEP: u32 = 130;
pub const HIRES_CLEAR: u32 = 270_000;
/// Any other ROM routine, with its return.
pub const ROUTINE: u32 = 30;

/// The multiplier's zero bytes are passed over quickly.
#[inline(always)]
pub fn multiply(by: Float) -> u32 {
    480 + 48 * by.significant_bits()
}

pub fn function(function: Function) -> u32 {
    match function {
        Function::Sgn | Function::Fre | Function::Pdl | Function::Pos => CONVERT,
        Function::Rnd => 3400,
        Function::Log => 21_000,
        Function::Exp => 23_000,
        Function::Sin | Function::Cos => 25_000,
        Function::Atn => 39_000,
        Function::Sqr => 46_000,
        Function::Tan => 50_000,
    }
}
