//! Statements.

use super::{Compiled, Compiler};
use crate::{
    basic::{
        Error, Kind, Op, cost,
        op::{Action, Awaited, Jump, Source},
        token,
    },
    float::Float,
    hires, rom, zp,
};

/// The stack in use as a statement starts: its return address.
const DEPTH: u16 = 2;

impl Compiler<'_> {
    /// Compiles a statement, and returns the address at which the next is looked for.
    pub(super) fn statement(&mut self) -> Compiled<u16> {
        while self.text.eat(token::IF) {
            self.condition()?;
            if self.text.peek().is_ascii_digit() {
                return self.jump(token::GOTO).map(|()| self.here());
            }
        }
        if self.text.is_done() {
            return Ok(self.text.at);
        }
        let keyword = if self.text.peek() < 0x80 {
            token::LET
        } else {
            self.text.next()
        };
        let passed_over = match keyword {
            token::REM => self.line_end(),
            token::DATA => self.statement_end(),
            token::ONERR => {
                self.text.expect(token::GOTO)?;
                let handler = self.here();
                self.act(Action::OnError(handler));
                self.line_end()
            }
            token::DEF => {
                self.definition()?;
                self.statement_end()
            }
            _ => return self.command(keyword).map(|()| self.here()),
        };
        Ok(self.skip_to(passed_over))
    }

    fn command(&mut self, keyword: u8) -> Compiled {
        match keyword {
            token::LET => {
                let kind = self.target(DEPTH)?;
                self.assignment(kind, DEPTH)?;
            }
            token::PRINT => self.print()?,
            token::GOTO | token::GOSUB => self.jump(keyword)?,
            token::ON => self.choice()?,
            token::FOR => self.open_loop()?,
            token::NEXT => self.close_loops()?,
            token::INPUT => self.input()?,
            token::GET => {
                self.act(Action::ForbidDirect);
                self.items(Source::Get)?;
            }
            token::READ => {
                self.act(Action::BeginRead);
                self.items(Source::Read)?;
                self.act(Action::EndRead);
            }
            token::DIM => self.list(|compiler| {
                let (name, rank) = compiler.reference(DEPTH)?;
                compiler.emit(if rank == 0 {
                    Op::Target(name)
                } else {
                    Op::Act(Action::Dimension(name, rank))
                });
                Ok(())
            })?,
            token::POKE => {
                self.address_and_byte()?;
                self.emit(Op::Poke);
            }
            token::RETURN => {
                self.end()?;
                self.emit(Op::Return);
            }
            token::HPLOT => self.hplot()?,
            _ => {
                let action = self.action(keyword)?;
                self.act(action);
            }
        }
        Ok(())
    }

    /// Compiles the arguments of a statement that is a single action.
    fn action(&mut self, keyword: u8) -> Compiled<Action> {
        let after_byte = |compiler: &mut Self, action| compiler.byte(DEPTH).map(|()| action);
        let after_address = |compiler: &mut Self, action| compiler.address(DEPTH).map(|()| action);
        Ok(match keyword {
            token::END => Action::Stop(self.end()?, rom::PROMPT),
            token::STOP => Action::Stop(self.end()?, rom::BREAK),
            token::POP => self.end().map(|_| Action::Pop)?,
            token::CLEAR => self.end().map(|_| Action::Clear)?,
            token::CONT => self.end().map(|_| Action::Cont)?,
            token::NEW => self.end().map(|_| Action::New)?,
            token::RUN if self.text.is_done() => Action::Run(None),
            token::RUN => Action::Run(Some(self.text.line_number()?)),
            token::RESUME => Action::Resume,
            token::RESTORE => Action::Restore,
            token::LIST => self.listing()?,
            token::DEL => {
                if !self.text.peek().is_ascii_digit() {
                    return Err(Error::SYNTAX);
                }
                let first = self.text.line_number()?;
                self.text.expect(b',')?;
                Action::Delete(first, self.text.line_number()?)
            }
            token::CALL => self.address(DEPTH).map(|()| Action::Call(self.here()))?,
            token::AMPERSAND => Action::Ampersand(self.here()),
            token::WAIT => {
                self.address_and_byte()?;
                self.emit(Op::PushWord);
                self.emit(Op::Word(0));
                if !self.text.is_done() {
                    self.text.expect(b',')?;
                    self.byte(DEPTH)?;
                }
                Action::Wait(self.here())
            }
            token::HIMEM => after_address(self, Action::Himem)?,
            token::LOMEM => after_address(self, Action::Lomem)?,
            token::TRACE | token::NOTRACE => Action::Flag(zp::TRACE, keyword == token::TRACE),
            token::PR => after_byte(self, Action::Routine(rom::OUTPORT))?,
            token::IN => after_byte(self, Action::Routine(rom::INPORT))?,
            token::HTAB => after_byte(self, Action::Htab)?,
            token::VTAB => after_byte(self, Action::Vtab)?,
            token::SPEED => after_byte(self, Action::Speed)?,
            token::HOME => Action::Routine(rom::HOME),
            token::TEXT => Action::Routine(rom::TEXT),
            token::NORMAL => Action::Style(0xFF, 0),
            token::INVERSE => Action::Style(0x3F, 0),
            token::FLASH => Action::Style(0x7F, 0x40),
            token::GR => Action::Routine(rom::GR),
            token::COLOR => after_byte(self, Action::Routine(rom::SETCOL))?,
            token::PLOT => self.lores_pair(DEPTH).map(|()| Action::Plot)?,
            token::HLIN | token::VLIN => {
                self.lores_pair(DEPTH + 2)?;
                self.and_then(token::AT)?;
                self.byte_below(48, DEPTH + 2)?;
                if keyword == token::HLIN {
                    Action::Hlin
                } else {
                    Action::Vlin
                }
            }
            token::HGR => Action::Routine(rom::HGR),
            token::HGR2 => Action::Routine(rom::HGR2),
            token::HCOLOR => after_byte(self, Action::Routine(rom::HCOLOR))?,
            token::ROT => after_byte(self, Action::Set(zp::ROTATION))?,
            token::SCALE => after_byte(self, Action::Set(zp::SCALE))?,
            token::DRAW | token::XDRAW => {
                self.byte(DEPTH + 2)?;
                self.act(Action::FindShape);
                if self.text.eat(token::AT) {
                    self.point(Action::Hposition)?;
                }
                Action::Draw {
                    flip: keyword == token::XDRAW,
                }
            }
            token::LOAD | token::SAVE | token::STORE | token::RECALL | token::SHLOAD => {
                Action::Tape(keyword)
            }
            _ => return Err(Error::SYNTAX),
        })
    }

    /// Requires the statement to end here.
    fn end(&mut self) -> Compiled<u16> {
        if self.text.is_done() {
            Ok(self.text.at)
        } else {
            Err(Error::SYNTAX)
        }
    }

    /// Items with commas between them, up to the end of the statement.
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Compiled) -> Compiled {
        item(self)?;
        while !self.text.is_done() {
            self.text.expect(b',')?;
            item(self)?;
        }
        Ok(())
    }

    fn address_and_byte(&mut self) -> Compiled {
        self.address(DEPTH + 2)?;
        self.and_then(b',')?;
        self.byte(DEPTH)
    }

    fn assignment(&mut self, kind: Kind, depth: u16) -> Compiled {
        self.text.expect(token::EQUAL)?;
        self.expression_of(kind, depth + 2)?;
        self.owed += cost::ASSIGN;
        self.emit(match kind {
            Kind::Real => Op::Store,
            Kind::Integer => Op::StoreInteger,
            Kind::String => Op::StoreString,
        });
        Ok(())
    }

    fn condition(&mut self) -> Compiled {
        if self.expression(DEPTH)? == Kind::String {
            self.act(Action::Truth);
        }
        if self.text.peek() != token::GOTO {
            self.text.expect(token::THEN)?;
        }
        self.pay();
        let line_end = self.line_end();
        self.payer = self.cache.ops.len();
        self.emit(Op::If {
            line_end,
            skipped: self.skipping(line_end),
            taken: 0,
        });
        Ok(())
    }

    fn jump(&mut self, keyword: u8) -> Compiled {
        let number_at = self.here();
        let line = self.text.line_number()?;
        let jump = Jump {
            line,
            from: self.line_end(),
            slot: self.cache.targets.len() as u32,
        };
        self.cache.targets.push(None);
        self.emit(if keyword == token::GOTO {
            Op::Goto(jump)
        } else {
            Op::Gosub(jump, number_at)
        });
        Ok(())
    }

    fn choice(&mut self) -> Compiled {
        self.byte(DEPTH)?;
        let keyword @ (token::GOTO | token::GOSUB) = self.text.next() else {
            return Err(Error::SYNTAX);
        };
        self.line_end();
        for case in 1..=u16::MAX {
            // A bad number raises its error for this case and all later ones.
            self.text.clone().line_number()?;
            self.emit(Op::Case(case));
            self.jump(keyword)?;
            if !self.text.eat(b',') {
                break;
            }
        }
        Ok(())
    }

    fn open_loop(&mut self) -> Compiled {
        let name = self.simple_name()?;
        self.emit(Op::Target(name));
        self.assignment(name.kind(), DEPTH + 2)?;
        self.emit(Op::OpenLoop);
        let body = self.statement_end();
        self.owed += cost::FOR + self.skipping(body);
        self.text.expect(token::TO)?;
        if name.kind() == Kind::String {
            return Err(Error::TYPE_MISMATCH);
        }
        self.number(4)?;
        self.emit(Op::PushLimit);
        if self.text.eat(token::STEP) {
            self.number(9)?;
        } else {
            self.emit(Op::Number(Float::ONE));
        }
        self.emit(Op::For {
            body,
            empty: self.leads_to_next(body),
        });
        Ok(())
    }

    /// Whether nothing but remarks lies between a separator and a NEXT.
    fn leads_to_next(&self, separator: u16) -> bool {
        let mut text = self.text;
        text.at = separator;
        for _ in 0..8 {
            text.enter_statement();
            match text.peek() {
                0 | b':' => {}
                token::REM => text.at = text.line_end(),
                first => return first == token::NEXT,
            }
        }
        false
    }

    fn close_loops(&mut self) -> Compiled {
        if self.text.is_done() {
            self.emit(Op::Next(None));
            return Ok(());
        }
        loop {
            match self.reference(DEPTH)? {
                (name, 0) => self.emit(Op::Next(Some(name))),
                // No loop can be open on an element.
                _ => return Err(Error::NEXT_WITHOUT_FOR),
            }
            if !self.text.eat(b',') {
                return Ok(());
            }
            self.pay();
            self.payer = self.cache.ops.len();
            self.emit(Op::Spend(0));
        }
    }

    fn definition(&mut self) -> Compiled {
        self.function_name()?;
        self.act(Action::ForbidDirect);
        self.text.expect(b'(')?;
        let parameter = self.simple_name()?;
        self.emit(Op::Target(parameter));
        if parameter.kind() == Kind::String {
            return Err(Error::TYPE_MISMATCH);
        }
        self.text.expect(b')')?;
        self.text.expect(token::EQUAL)?;
        let formula = self.here();
        self.act(Action::Define(formula));
        Ok(())
    }

    fn print(&mut self) -> Compiled {
        let mut new_line = true;
        while !self.text.is_done() {
            let item = self.text.peek();
            new_line = !matches!(item, b';' | b',' | token::TAB | token::SPC);
            if new_line {
                let kind = self.expression(DEPTH)?;
                self.act(if kind == Kind::String {
                    Action::Print
                } else {
                    Action::PrintNumber
                });
                continue;
            }
            self.text.next();
            if item == b',' {
                self.act(Action::Comma);
            } else if item != b';' {
                self.byte(DEPTH + 1)?;
                self.text.expect(b')')?;
                self.act(if item == token::TAB {
                    Action::Tab
                } else {
                    Action::Spaces
                });
            }
        }
        if new_line {
            self.act(Action::PrintByte(b'\r'));
        }
        Ok(())
    }

    fn input(&mut self) -> Compiled {
        if self.text.peek() == b'"' {
            self.literal();
            self.text.expect(b';')?;
            self.act(Action::Print);
        } else {
            self.act(Action::PrintByte(b'?'));
        }
        self.act(Action::ForbidDirect);
        let reached = self.here();
        self.emit(Op::Await(Awaited::Line, reached));
        self.items(Source::Input)?;
        self.act(Action::EndInput);
        Ok(())
    }

    fn items(&mut self, source: Source) -> Compiled {
        self.list(|compiler| {
            let kind = compiler.target(DEPTH)?;
            let reached = compiler.here();
            match source {
                Source::Input => compiler.emit(Op::Await(Awaited::MoreInput, reached)),
                Source::Get => compiler.emit(Op::Await(Awaited::Key, reached)),
                Source::Read => {}
            }
            compiler.owed += 2 * cost::ASSIGN;
            compiler.act(Action::Take(source, kind));
            Ok(())
        })
    }

    fn listing(&mut self) -> Compiled<Action> {
        let first = self.text.line_number()?;
        let ranged = self.text.eat(token::MINUS) || self.text.eat(b',');
        let last = if ranged {
            self.text.line_number()?
        } else {
            first
        };
        self.end()?;
        Ok(Action::List(first, if last == 0 { u16::MAX } else { last }))
    }

    fn hplot(&mut self) -> Compiled {
        if self.text.peek() != token::TO {
            self.point(Action::Hplot)?;
        }
        while self.text.eat(token::TO) {
            self.point(Action::HplotTo)?;
        }
        Ok(())
    }

    fn point(&mut self, action: Action) -> Compiled {
        self.address(DEPTH + 2)?;
        self.emit(Op::Below(hires::WIDTH));
        self.and_then(b',')?;
        self.byte_below(hires::HEIGHT.into(), DEPTH + 4)?;
        self.act(action);
        Ok(())
    }
}
