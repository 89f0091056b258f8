//! What statements are compiled to.
//!
//! Operations work on the [`Registers`](super::Registers) and on two stacks of operands set aside.
//! None jumps within a statement; a jump names the address of a separator in the program's text.

use std::cmp::Ordering;

use super::{Error, Kind, Name};
use crate::float::Float;

/// One operation. The common ones are here, where the inner loop sees them directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    /// Starts a statement after a colon.
    Begin(Start),
    /// Starts the first statement of this line.
    BeginLine(Start, u16),
    /// Goes on at a separator.
    Continue(u16),
    /// Ends a lone expression or variable, whose text ends here.
    Done {
        end: u16,
        kind: Kind,
    },
    /// Runs out of memory unless the stack pointer is at least this.
    Room(u16),
    Raise(Error),
    Spend(u32),

    Number(Float),
    Word(u16),
    Load(Name),
    LoadInteger(Name),
    LoadString(Name),
    Literal {
        address: u16,
        length: u8,
    },
    /// Sets a left operand aside, rounded.
    Push,
    PushWord,
    PushSubscript,
    /// The last subscript is in the number register, and the rest set aside.
    Element(Name, u8),
    IntegerElement(Name, u8),
    StringElement(Name, u8),

    // Each operator takes its left operand from the stack, or else from the register and its right
    // from itself.
    Add,
    AddNumber(Float),
    AddVariable(Name),
    Subtract,
    SubtractNumber(Float),
    SubtractVariable(Name),
    Multiply,
    MultiplyNumber(Float),
    MultiplyVariable(Name),
    Divide,
    DivideNumber(Float),
    DivideVariable(Name),
    Compare(Relation),
    CompareNumber(Relation, Float),
    CompareVariable(Relation, Name),
    CompareStrings(Relation),
    Power,
    And,
    Or,
    Not,
    Negate,
    Int,
    Abs,
    Function(Function),
    Concatenate,
    Left,
    Right,
    Mid,
    Len,
    Asc,
    Chr,
    /// PEEK, whose text ends here.
    Peek(u16),
    /// Calls the FN that was set aside, this far down the stack.
    CallFunction(u8),

    ToByte,
    ToAddress,
    /// An illegal quantity unless the word is less.
    Below(u16),

    Target(Name),
    TargetElement(Name, u8),
    Store,
    StoreInteger,
    StoreString,
    Poke,

    /// IF, with the cost of passing over the rest of the line and the cost of the statement there.
    If {
        line_end: u16,
        skipped: u32,
        taken: u32,
    },
    /// ON: passes over the next operation unless the word is this.
    Case(u16),
    Goto(Jump),
    /// GOSUB, whose line number is at this address.
    Gosub(Jump, u16),
    Return,
    /// Drops any open loop on the target.
    OpenLoop,
    PushLimit,
    For {
        body: u16,
        empty: bool,
    },
    Next(Option<Name>),

    /// Calls machine code that may take any time, with the text read this far.
    Await(Awaited, u16),
    Act(Action),
}

/// What happens at the start of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    pub separator: u16,
    /// With the stack pointer below this, the statement may run out of stack part way.
    pub room: u16,
    pub cost: u32,
}

/// A GOTO's target, and where it was last found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub line: u16,
    /// The end of the line that the GOTO is in.
    pub from: u16,
    /// Its place in the cache's list of targets.
    pub slot: u32,
}

/// The orderings for which a comparison is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relation(pub u8);

impl Relation {
    pub const fn of(ordering: Ordering) -> Self {
        Self(1 << (ordering as i8 + 1))
    }

    #[inline(always)]
    pub fn test(self, ordering: Ordering) -> Float {
        Float::from_bool(self.0 & Self::of(ordering).0 != 0)
    }
}

/// A function from number to number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Sgn,
    Fre,
    Pdl,
    Pos,
    Sqr,
    Rnd,
    Log,
    Exp,
    Cos,
    Sin,
    Tan,
    Atn,
}

/// What a statement may have to wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaited {
    /// INPUT's first line.
    Line,
    /// Another, if that is used up.
    MoreInput,
    Key,
    Usr,
}

/// Where a value is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Input,
    Get,
    Read,
}

/// The rarer operations. Their last argument is in the word register, and the rest set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Str,
    Val,
    Scrn,
    /// Gives a string back, for FRE.
    Release,
    /// Makes a string the argument of USR.
    PassString,
    /// A string as IF's condition.
    Truth,
    /// Sets aside the address of an FN.
    PushFunction(Name),
    /// DEF, whose formula is here.
    Define(u16),
    Dimension(Name, u8),

    Print,
    PrintNumber,
    PrintByte(u8),
    Comma,
    Tab,
    Spaces,
    Trace,
    Htab,
    Vtab,
    Speed,
    /// The inverse mask and the flash bit.
    Style(u8, u8),

    ForbidDirect,
    BeginRead,
    Take(Source, Kind),
    EndRead,
    EndInput,
    Restore,

    Set(u16),
    /// Shifts a bit into the top of a flag.
    Flag(u16, bool),
    /// Does a ROM routine that returns at once, with the word in A and X.
    Routine(u16),
    Plot,
    Hlin,
    Vlin,
    Hplot,
    HplotTo,
    Hposition,
    FindShape,
    Draw {
        flip: bool,
    },

    /// CALL, whose text ends here.
    Call(u16),
    Ampersand(u16),
    Wait(u16),
    OnError(u16),
    Resume,
    Pop,
    Clear,
    Himem,
    Lomem,
    Run(Option<u16>),
    /// END or STOP, whose text ends here, by way of a routine.
    Stop(u16, u16),
    Finish,
    Cont,
    New,
    List(u16, u16),
    Delete(u16, u16),
    /// A statement for the cassette recorder.
    Tape(u8),
}
