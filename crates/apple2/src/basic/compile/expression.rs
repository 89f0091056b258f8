//! Expressions. Every `depth` is the number of bytes that the ROM would by then have on the stack.

use std::cmp::Ordering;

use super::{Compiled, Compiler};
use crate::{
    basic::{
        Error, Function, Kind, Name, Op, cost,
        op::{Action, Awaited, Relation},
        token,
    },
    float::Float,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    None,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
    Unary,
}

/// The stack taken by an operator that waits for its right operand.
const PENDING: u16 = 12;

fn require(found: Kind, wanted: Kind) -> Compiled {
    if (found == Kind::String) == (wanted == Kind::String) {
        Ok(())
    } else {
        Err(Error::TYPE_MISMATCH)
    }
}

impl Compiler<'_> {
    pub(super) fn expression(&mut self, depth: u16) -> Compiled<Kind> {
        self.owed += cost::EXPRESSION;
        self.operators_above(Precedence::None, depth + 5)
    }

    pub(super) fn expression_of(&mut self, kind: Kind, depth: u16) -> Compiled {
        require(self.expression(depth)?, kind)
    }

    pub(super) fn number(&mut self, depth: u16) -> Compiled {
        self.expression_of(Kind::Real, depth + 2)
    }

    /// A number from 0 to 255, left in the word register.
    pub(super) fn byte(&mut self, depth: u16) -> Compiled {
        self.number(depth + 2)?;
        self.convert(Op::ToByte);
        Ok(())
    }

    pub(super) fn address(&mut self, depth: u16) -> Compiled {
        self.number(depth)?;
        self.convert(Op::ToAddress);
        Ok(())
    }

    pub(super) fn byte_below(&mut self, limit: u16, depth: u16) -> Compiled {
        self.byte(depth)?;
        self.emit(Op::Below(limit));
        Ok(())
    }

    /// Sets one argument aside, and passes the separator before the next.
    pub(super) fn and_then(&mut self, separator: u8) -> Compiled {
        self.emit(Op::PushWord);
        self.text.expect(separator)
    }

    /// Two lo-res coordinates.
    pub(super) fn lores_pair(&mut self, depth: u16) -> Compiled {
        self.byte_below(48, depth + 2)?;
        self.and_then(b',')?;
        self.byte_below(48, depth + 2)
    }

    fn convert(&mut self, op: Op) {
        self.owed += cost::CONVERT;
        self.emit(op);
    }

    fn operators_above(&mut self, floor: Precedence, depth: u16) -> Compiled<Kind> {
        self.need_room(depth)?;
        let mut kind = self.operand(depth)?;
        loop {
            if kind == Kind::String && self.text.eat(token::PLUS) {
                self.emit(Op::PushWord);
                require(self.operand(depth + 2)?, Kind::String)?;
                self.emit(Op::Concatenate);
                continue;
            }
            let before = self.text;
            let Some((op, precedence, cost)) =
                self.operator()?.filter(|&(_, level, _)| level > floor)
            else {
                self.looked_at = self.looked_at.max(self.text.at);
                self.text = before;
                return Ok(kind);
            };
            self.owed += cost::OPERATOR + cost;
            let op = match (op, kind) {
                (Op::Compare(relation), Kind::String) => Op::CompareStrings(relation),
                (_, Kind::String) => return Err(Error::TYPE_MISMATCH),
                _ => op,
            };
            self.emit(if kind == Kind::String {
                Op::PushWord
            } else {
                Op::Push
            });
            require(self.operators_above(precedence, depth + PENDING)?, kind)?;
            self.emit_fused(op);
            kind = Kind::Real;
        }
    }

    fn operator(&mut self) -> Compiled<Option<(Op, Precedence, u32)>> {
        let mut relation = 0;
        loop {
            let Relation(bit) = Relation::of(match self.text.peek() {
                token::LESS => Ordering::Less,
                token::EQUAL => Ordering::Equal,
                token::GREATER => Ordering::Greater,
                _ => break,
            });
            if relation & bit != 0 {
                return Err(Error::SYNTAX);
            }
            relation |= bit;
            self.text.next();
        }
        if relation != 0 {
            return Ok(Some((
                Op::Compare(Relation(relation)),
                Precedence::Comparison,
                cost::COMPARE,
            )));
        }
        let operator = match self.text.peek() {
            token::PLUS => (Op::Add, Precedence::Sum, cost::ADD),
            token::MINUS => (Op::Subtract, Precedence::Sum, cost::ADD),
            token::TIMES => (Op::Multiply, Precedence::Product, 0),
            token::OVER => (Op::Divide, Precedence::Product, cost::DIVIDE),
            token::POWER => (Op::Power, Precedence::Power, cost::POWER),
            token::AND => (Op::And, Precedence::And, cost::COMPARE),
            token::OR => (Op::Or, Precedence::Or, cost::COMPARE),
            _ => return Ok(None),
        };
        self.text.next();
        Ok(Some(operator))
    }

    /// An operator whose right operand is a number or a variable takes it in.
    fn emit_fused(&mut self, op: Op) {
        let fused = match (self.cache.ops.last_chunk(), op) {
            _ if self.careful => None,
            (Some(&[Op::Push, Op::Number(number)]), _) => match op {
                Op::Add => Some(Op::AddNumber(number)),
                Op::Subtract => Some(Op::SubtractNumber(number)),
                Op::Multiply => Some(Op::MultiplyNumber(number)),
                Op::Divide => Some(Op::DivideNumber(number)),
                Op::Compare(relation) => Some(Op::CompareNumber(relation, number)),
                _ => None,
            },
            (Some(&[Op::Push, Op::Load(name)]), _) => match op {
                Op::Add => Some(Op::AddVariable(name)),
                Op::Subtract => Some(Op::SubtractVariable(name)),
                Op::Multiply => Some(Op::MultiplyVariable(name)),
                Op::Divide => Some(Op::DivideVariable(name)),
                Op::Compare(relation) => Some(Op::CompareVariable(relation, name)),
                _ => None,
            },
            _ => None,
        };
        if fused.is_some() {
            self.cache.ops.truncate(self.cache.ops.len() - 2);
        }
        self.emit(fused.unwrap_or(op));
    }

    fn operand(&mut self, depth: u16) -> Compiled<Kind> {
        while self.text.eat(token::PLUS) {}
        match self.text.peek() {
            b'0'..=b'9' | b'.' => {
                let parsed = Float::parse(&mut self.text)?;
                self.owed += parsed.cost;
                self.emit(Op::Number(parsed.value));
            }
            b'A'..=b'Z' => return self.variable(depth),
            b'"' => {
                self.literal();
                return Ok(Kind::String);
            }
            sign @ (token::MINUS | token::NOT) => {
                self.text.next();
                self.owed += cost::OPERATOR;
                require(
                    self.operators_above(Precedence::Unary, depth + PENDING)?,
                    Kind::Real,
                )?;
                self.emit(if sign == token::NOT {
                    Op::Not
                } else {
                    Op::Negate
                });
            }
            token::FN => {
                self.function_name()?;
                require(self.bracketed(depth + 4)?, Kind::Real)?;
                self.owed += cost::FUNCTION + cost::ASSIGN;
                self.emit(Op::CallFunction((depth + 9).min(0xFF) as u8));
            }
            token::SCRN => {
                self.text.next();
                self.lores_pair(depth)?;
                self.act(Action::Scrn);
                self.text.expect(b')')?;
            }
            token::LEFT..=token::MID => return self.substring(depth).map(|()| Kind::String),
            token::SGN..=token::CHR => return self.function(depth),
            _ => return self.bracketed(depth),
        }
        Ok(Kind::Real)
    }

    fn bracketed(&mut self, depth: u16) -> Compiled<Kind> {
        self.text.expect(b'(')?;
        let kind = self.expression(depth)?;
        self.text.expect(b')')?;
        Ok(kind)
    }

    /// A string in quotes, of which the second may be missing at the end of a line.
    pub(super) fn literal(&mut self) {
        self.text.next();
        let address = self.text.at;
        let length = self.text.span(b"\"");
        self.text.eat(b'"');
        self.owed += cost::STRING / 2;
        self.emit(Op::Literal { address, length });
    }

    fn variable(&mut self, depth: u16) -> Compiled<Kind> {
        let (name, rank) = self.reference(depth)?;
        if name.kind() == Kind::Integer {
            self.owed += cost::CONVERT;
        }
        self.emit(match (name.kind(), rank) {
            (Kind::Real, 0) => Op::Load(name),
            (Kind::Integer, 0) => Op::LoadInteger(name),
            (Kind::String, 0) => Op::LoadString(name),
            (Kind::Real, _) => Op::Element(name, rank),
            (Kind::Integer, _) => Op::IntegerElement(name, rank),
            (Kind::String, _) => Op::StringElement(name, rank),
        });
        Ok(if name.kind() == Kind::String {
            Kind::String
        } else {
            Kind::Real
        })
    }

    /// A variable or element to be assigned to.
    pub(super) fn target(&mut self, depth: u16) -> Compiled<Kind> {
        let (name, rank) = self.reference(depth)?;
        self.emit(if rank == 0 {
            Op::Target(name)
        } else {
            Op::TargetElement(name, rank)
        });
        Ok(name.kind())
    }

    /// A name and its subscripts, and how many of those there are.
    pub(super) fn reference(&mut self, depth: u16) -> Compiled<(Name, u8)> {
        let name = self.text.name()?;
        self.owed += cost::VARIABLE;
        let mut rank = 0;
        if self.text.eat(b'(') {
            self.owed += cost::ELEMENT;
            loop {
                self.number(depth + 9 + 2 * u16::from(rank))?;
                self.owed += cost::SUBSCRIPT;
                rank += 1;
                if !self.text.eat(b',') {
                    break;
                }
                self.emit(Op::PushSubscript);
            }
            self.text.expect(b')')?;
        }
        Ok((name, rank))
    }

    /// A name where neither an integer nor an element may stand.
    pub(super) fn simple_name(&mut self) -> Compiled<Name> {
        let name = self.text.name()?;
        self.owed += cost::VARIABLE;
        if name.kind() == Kind::Integer {
            Err(Error::SYNTAX)
        } else {
            Ok(name)
        }
    }

    pub(super) fn function_name(&mut self) -> Compiled {
        self.text.expect(token::FN)?;
        let name = self.simple_name()?;
        require(name.kind(), Kind::Real)?;
        self.act(Action::PushFunction(name.of_function()));
        Ok(())
    }

    fn function(&mut self, depth: u16) -> Compiled<Kind> {
        let name = self.text.next();
        let argument = self.bracketed(depth + 3)?;
        let (number, string) = (Kind::Real, Kind::String);
        let numeric = |function| (Op::Function(function), 0, number, number);
        let (op, cost, takes, gives) = match name {
            token::SGN => numeric(Function::Sgn),
            token::INT => (Op::Int, cost::INT, number, number),
            token::ABS => (Op::Abs, 0, number, number),
            token::USR => (Op::Await(Awaited::Usr, self.here()), 0, argument, number),
            token::FRE if argument == string => (Op::Act(Action::Release), 0, string, number),
            token::FRE => numeric(Function::Fre),
            token::PDL => numeric(Function::Pdl),
            token::POS => (Op::Function(Function::Pos), 0, argument, number),
            token::SQR => numeric(Function::Sqr),
            token::RND => numeric(Function::Rnd),
            token::LOG => numeric(Function::Log),
            token::EXP => numeric(Function::Exp),
            token::COS => numeric(Function::Cos),
            token::SIN => numeric(Function::Sin),
            token::TAN => numeric(Function::Tan),
            token::ATN => numeric(Function::Atn),
            token::PEEK => (Op::Peek(self.here()), 2 * cost::CONVERT, number, number),
            token::LEN => (Op::Len, cost::CONVERT, string, number),
            token::STR => (Op::Act(Action::Str), 0, number, string),
            token::VAL => (Op::Act(Action::Val), cost::CONVERT, string, number),
            token::ASC => (Op::Asc, cost::CONVERT, string, number),
            _ => (Op::Chr, cost::CONVERT, number, string),
        };
        require(argument, takes)?;
        self.owed += cost::FUNCTION + cost;
        if name == token::USR && argument == string {
            self.act(Action::PassString);
        }
        self.emit(op);
        if op == Op::Act(Action::Release) {
            self.emit(Op::Function(Function::Fre));
        }
        Ok(gives)
    }

    fn substring(&mut self, depth: u16) -> Compiled {
        let name = self.text.next();
        self.owed += cost::FUNCTION;
        self.text.expect(b'(')?;
        let kind = self.expression(depth + 1)?;
        self.and_then(b',')?;
        require(kind, Kind::String)?;
        self.byte(depth + 3)?;
        if name == token::MID {
            self.emit(Op::PushWord);
            if self.text.eat(b',') {
                self.byte(depth + 5)?;
            } else {
                self.emit(Op::Word(0xFF));
            }
        }
        self.text.expect(b')')?;
        self.emit(match name {
            token::LEFT => Op::Left,
            token::RIGHT => Op::Right,
            _ => Op::Mid,
        });
        Ok(())
    }
}
