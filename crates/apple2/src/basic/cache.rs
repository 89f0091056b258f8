//! Compiled statements and the addresses of names, and the dropping of both.

use std::collections::BTreeMap;

use super::{Name, Op, compile, flow::Target};
use crate::{
    Machine,
    memory::{Watcher, zeros},
    zp,
};

/// What some text is compiled as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// A statement, trusting that the stack has room for it.
    Statement,
    /// A statement that looks at the stack before each operand, and fuses no operations.
    CarefulStatement,
    /// The formula of an FN.
    Formula,
    /// An expression, for machine code.
    Expression,
    /// A variable or an element, for machine code.
    Variable,
}

pub(super) struct Cache {
    pub ops: Vec<Op>,
    /// The first operation of the statement at each separator.
    statements: Table,
    /// The same for the other forms.
    others: BTreeMap<(u16, Form), usize>,
    /// What each GOTO found, if it has looked.
    pub targets: Vec<Option<Target>>,
    /// The program's lines as far as they have been followed: number and address.
    pub lines: Vec<(u16, u16)>,
    /// The text has changed. The operations are dropped once none of them is running.
    stale: bool,
    pub variables: Table,
    pub arrays: Table,
}

/// A map from 16 bits to a number other than zero: one load to read, and quick to empty.
pub(super) struct Table {
    values: Box<[u32; 0x1_0000]>,
    keys: Vec<u16>,
}

impl Table {
    fn new() -> Self {
        Self {
            values: zeros(),
            keys: Vec::new(),
        }
    }

    /// Zero if there is nothing.
    #[inline(always)]
    pub fn get(&self, key: u16) -> u32 {
        self.values[usize::from(key)]
    }

    pub fn set(&mut self, key: u16, value: u32) {
        if std::mem::replace(&mut self.values[usize::from(key)], value) == 0 {
            self.keys.push(key);
        }
    }

    fn clear(&mut self) {
        for key in self.keys.drain(..) {
            self.values[usize::from(key)] = 0;
        }
    }
}

impl Cache {
    /// Far more than a program that fills memory needs, unless it jumps into the middle of lines.
    const MOST_OPS: usize = 1 << 20;

    pub fn new() -> Self {
        Self {
            // No statement may start at zero, which the table takes to mean none.
            ops: vec![Op::Spend(0)],
            statements: Table::new(),
            others: BTreeMap::new(),
            targets: Vec::new(),
            lines: Vec::new(),
            stale: false,
            variables: Table::new(),
            arrays: Table::new(),
        }
    }

    pub fn remember(&mut self, name: Name, watcher: Watcher, value: u32) {
        let table = if matches!(watcher, Watcher::Arrays) {
            &mut self.arrays
        } else {
            &mut self.variables
        };
        table.set(name.key(), value);
    }
}

impl Machine {
    /// Drops the caches whose watchers' bits are given.
    pub(crate) fn drop_caches(&mut self, watchers: u8) {
        if watchers & Watcher::Code.bit() != 0 {
            self.basic.cache.stale = true;
            self.basic.cache.lines.clear();
            self.interrupt();
        }
        if watchers & Watcher::Variables.bit() != 0 {
            self.basic.cache.variables.clear();
            self.memory.release(Watcher::Variables);
        }
        if watchers & Watcher::Arrays.bit() != 0 {
            self.basic.cache.arrays.clear();
            self.memory.release(Watcher::Arrays);
        }
    }

    /// Tidies up at a moment when no statement is running.
    pub(crate) fn settle_basic(&mut self) {
        if self.basic.plain {
            self.drop_caches(u8::MAX);
        }
        self.basic.numbers.clear();
        self.basic.words.clear();
        let cache = &mut self.basic.cache;
        if std::mem::take(&mut cache.stale) {
            cache.ops.truncate(1);
            cache.statements.clear();
            cache.others.clear();
            cache.targets.clear();
            cache.lines.clear();
            self.memory.release(Watcher::Code);
        }
    }

    /// The first operation of the statement after a separator.
    #[inline(always)]
    pub(super) fn statement_at(&mut self, separator: u16) -> usize {
        match self.basic.cache.statements.get(separator) {
            0 => self.compile_statement(separator),
            first => first as usize,
        }
    }

    #[cold]
    fn compile_statement(&mut self, separator: u16) -> usize {
        // Statements that run one after another come to lie one after another, with no jump.
        self.basic
            .cache
            .ops
            .pop_if(|op| *op == Op::Continue(separator));
        let form = if self.basic.plain {
            Form::CarefulStatement
        } else {
            Form::Statement
        };
        let first = self.compile(separator, form);
        self.basic.cache.statements.set(separator, first as u32);
        first
    }

    /// The first operation of some text in any form but the usual one.
    pub(super) fn code_at(&mut self, address: u16, form: Form) -> usize {
        match self.basic.cache.others.get(&(address, form)) {
            Some(&first) if !self.basic.cache.stale => first,
            _ => {
                let first = self.compile(address, form);
                self.basic.cache.others.insert((address, form), first);
                first
            }
        }
    }

    fn compile(&mut self, address: u16, form: Form) -> usize {
        let cache = &mut self.basic.cache;
        let first = cache.ops.len();
        let tracing = self.memory[zp::TRACE] >= 0x80;
        let last_read = compile::compile(&self.memory, address, form, tracing, cache);
        self.watch_code(address, usize::from(last_read.wrapping_sub(address)) + 1);
        if first > Cache::MOST_OPS {
            self.drop_caches(Watcher::Code.bit());
        }
        first
    }
}
