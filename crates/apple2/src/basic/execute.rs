//! The inner loop.

use super::{BUFFER, Error, Form, Kind, Name, Op, Registers, Step, Stop, cost, op::Start};
use crate::{Machine, float::Float, zp};

impl Machine {
    /// Runs statements from the text pointer on, until there is a reason to stop.
    pub(crate) fn run_statements(&mut self) -> Step {
        let separator = self.memory.word(zp::TEXT);
        // Ctrl-C is looked for before every statement but the first of a typed line.
        if separator != BUFFER - 1 && self.state.keyboard.take_break() {
            self.charge(cost::STATEMENT);
            self.memory[zp::STATEMENT_STACK] = self.cpu.s;
            return Err(self.interrupted());
        }
        let first = self.statement_at(separator);
        if self.basic.plain || self.state.keyboard.breaks() {
            self.interrupt();
        }
        // Whoever has asked for a stop, one statement runs.
        self.limit = self.limit.max(self.state.clock + 1);
        self.execute(first, Registers::default()).map(drop)
    }

    /// Evaluates the text at an address, leaving the text pointer after it.
    pub(crate) fn evaluate(&mut self, address: u16, form: Form) -> Step<Registers> {
        let first = self.code_at(address, form);
        self.nested(|machine| machine.execute(first, Registers::default()))
    }

    /// Starts a statement, unless it must take the careful way.
    #[inline(always)]
    fn begin(&mut self, start: Start) -> Step<bool> {
        self.memory.set_word(zp::TEXT, start.separator);
        if self.state.clock >= self.limit {
            return Err(Stop::Leave);
        }
        if u16::from(self.cpu.s) < start.room {
            return Ok(false);
        }
        self.charge(start.cost);
        self.basic.statement = start.separator;
        self.memory[zp::STATEMENT_STACK] = self.cpu.s;
        if self.line().is_some() {
            self.memory.set_word(zp::STATEMENT, start.separator);
        }
        Ok(true)
    }

    #[inline(always)]
    pub(crate) fn charge(&mut self, cycles: u32) {
        self.state.clock += u64::from(cycles);
    }

    #[inline(always)]
    fn load(&mut self, name: Name) -> Float {
        let address = self.variable(name);
        self.memory.float(address)
    }

    #[inline(always)]
    fn integer_at(&self, address: u16) -> Float {
        Float::from_integer((self.memory.big_word(address) as i16).into())
    }

    #[inline(always)]
    pub(crate) fn multiply(&mut self, left: Float, right: Float) -> Result<Float, Error> {
        self.charge(cost::multiply(right));
        left.multiply(right)
    }

    #[inline(always)]
    pub(super) fn store_integer(&mut self, address: u16, value: Float) -> Step {
        self.poke_array(address, value.round()?.to_integer()?.to_be_bytes());
        Ok(())
    }

    pub(super) fn execute(&mut self, mut next: usize, registers: Registers) -> Step<Registers> {
        let Registers {
            mut number,
            mut word,
            mut target,
        } = registers;
        loop {
            next += 1;
            match self.basic.cache.ops[next - 1] {
                // A suspended statement stores the target, so none may be left from the last.
                Op::Begin(start) => {
                    target = 0;
                    if !self.begin(start)? {
                        next = self.code_at(start.separator, Form::CarefulStatement);
                    }
                }
                Op::BeginLine(start, line) => {
                    target = 0;
                    if self.begin(start)? {
                        self.memory.set_word(zp::LINE, line);
                    } else {
                        next = self.code_at(start.separator, Form::CarefulStatement);
                    }
                }
                Op::Continue(separator) => next = self.statement_at(separator),
                Op::Done { end, kind } => {
                    self.memory.set_word(zp::TEXT, end);
                    self.memory[zp::IS_STRING] = if kind == Kind::String { 0xFF } else { 0 };
                    self.memory[zp::IS_INTEGER] = if kind == Kind::Integer { 0x80 } else { 0 };
                    return Ok(Registers {
                        number,
                        word,
                        target,
                    });
                }
                Op::Room(room) if u16::from(self.cpu.s) < room => {
                    return Err(Error::OUT_OF_MEMORY.into());
                }
                Op::Room(_) => {}
                Op::Raise(error) => return Err(error.into()),
                Op::Spend(cycles) => self.charge(cycles),

                Op::Number(value) => number = value,
                Op::Word(value) => word = value,
                Op::Load(name) => number = self.load(name),
                Op::LoadInteger(name) => {
                    let address = self.variable(name);
                    number = self.integer_at(address);
                }
                Op::LoadString(name) => word = self.variable(name),
                Op::Literal { address, length } => word = self.string_at(address, length)?,
                Op::Push => self.basic.numbers.push(number.round()?),
                Op::PushWord => self.basic.words.push(word),
                Op::PushSubscript => self.basic.words.push(number.to_subscript()?),
                Op::Element(name, rank) => {
                    let address = self.element(name, Kind::Real, rank, number)?;
                    number = self.memory.float(address);
                }
                Op::IntegerElement(name, rank) => {
                    let address = self.element(name, Kind::Integer, rank, number)?;
                    number = self.integer_at(address);
                }
                Op::StringElement(name, rank) => {
                    word = self.element(name, Kind::String, rank, number)?
                }

                Op::Add => number = self.basic.pop_number().add(number)?,
                Op::AddNumber(right) => number = number.round()?.add(right)?,
                Op::AddVariable(name) => number = number.round()?.add(self.load(name))?,
                Op::Subtract => number = self.basic.pop_number().subtract(number)?,
                Op::SubtractNumber(right) => number = number.round()?.subtract(right)?,
                Op::SubtractVariable(name) => number = number.round()?.subtract(self.load(name))?,
                Op::Multiply => {
                    let left = self.basic.pop_number();
                    number = self.multiply(left, number)?;
                }
                Op::MultiplyNumber(right) => number = self.multiply(number.round()?, right)?,
                Op::MultiplyVariable(name) => {
                    let (left, right) = (number.round()?, self.load(name));
                    number = self.multiply(left, right)?;
                }
                Op::Divide => number = self.basic.pop_number().divide(number)?,
                Op::DivideNumber(right) => number = number.round()?.divide(right)?,
                Op::DivideVariable(name) => number = number.round()?.divide(self.load(name))?,
                Op::Compare(relation) => {
                    number = relation.test(self.basic.pop_number().compare(number))
                }
                Op::CompareNumber(relation, right) => {
                    number = relation.test(number.round()?.compare(right))
                }
                Op::CompareVariable(relation, name) => {
                    number = relation.test(number.round()?.compare(self.load(name)));
                }
                Op::CompareStrings(relation) => {
                    let left = self.basic.pop_word();
                    number = relation.test(self.compare_strings(left, word));
                }
                Op::Power => number = self.basic.pop_number().power(number)?,
                Op::And => {
                    number =
                        Float::from_bool(!self.basic.pop_number().is_zero() & !number.is_zero())
                }
                Op::Or => {
                    number =
                        Float::from_bool(!self.basic.pop_number().is_zero() | !number.is_zero())
                }
                Op::Not => number = Float::from_bool(number.is_zero()),
                Op::Negate => number = number.negated(),
                Op::Int => number = number.int(),
                Op::Abs => number = number.abs(),
                Op::Function(function) => number = self.function(function, number)?,
                Op::Concatenate => {
                    let left = self.basic.pop_word();
                    word = self.concatenate(left, word)?;
                }
                Op::Left => word = self.left(word as u8)?,
                Op::Right => word = self.right(word as u8)?,
                Op::Mid => word = self.mid(word as u8)?,
                Op::Len => number = Float::from_integer(self.release(word).length.into()),
                Op::Asc => number = Float::from_integer(self.first_character(word)?.into()),
                Op::Chr => word = self.character(number.to_byte()?)?,
                Op::Peek(end) => {
                    self.memory.set_word(zp::TEXT, end);
                    number = Float::from_integer(self.read_byte(number.to_address()?).into());
                }
                Op::CallFunction(depth) => number = self.call_function(depth, number)?,

                Op::ToByte => word = number.to_byte()?.into(),
                Op::ToAddress => word = number.to_address()?,
                Op::Below(limit) if word >= limit => return Err(Error::ILLEGAL_QUANTITY.into()),
                Op::Below(_) => {}

                Op::Target(name) => {
                    target = self.variable_to_set(name)?;
                    self.memory.set_word(zp::TARGET, target);
                }
                Op::TargetElement(name, rank) => {
                    target = self.element(name, name.kind(), rank, number)?;
                    self.memory.set_word(zp::TARGET, target);
                }
                Op::Store => self.poke_float(target, number.round()?),
                Op::StoreInteger => self.store_integer(target, number)?,
                Op::StoreString => self.store_string(target, word)?,
                Op::Poke => {
                    let address = self.basic.pop_word();
                    self.poke(address, word as u8);
                }

                Op::If {
                    line_end,
                    skipped,
                    taken,
                } => {
                    if number.is_zero() {
                        self.charge(skipped);
                        next = self.statement_at(line_end);
                    } else {
                        self.charge(taken);
                    }
                }
                Op::Case(case) => next += usize::from(word != case),
                Op::Goto(jump) => {
                    let separator = self.jump(jump)?;
                    if separator == self.basic.statement {
                        self.notice_self_jump();
                    }
                    next = self.statement_at(separator);
                }
                Op::Gosub(jump, number_at) => {
                    self.push_subroutine(number_at)?;
                    let separator = self.jump(jump)?;
                    next = self.statement_at(separator);
                }
                Op::Return => {
                    let separator = self.return_from_subroutine()?;
                    next = self.statement_at(separator);
                }
                Op::OpenLoop => self.make_way_for_loop(target)?,
                Op::PushLimit => self.basic.numbers.push(number),
                Op::For { body, empty } => self.push_loop(target, number, body, empty)?,
                Op::Next(name) => {
                    let variable = name.map(|name| self.variable_to_set(name)).transpose()?;
                    if let Some(body) = self.step_loop(variable)? {
                        next = self.statement_at(body);
                    }
                }

                Op::Await(awaited, reached) => {
                    number = self.await_routine(
                        awaited,
                        reached,
                        Registers {
                            number,
                            word,
                            target,
                        },
                    )?;
                }
                Op::Act(action) => {
                    Registers { number, word, .. } = self.act(
                        action,
                        Registers {
                            number,
                            word,
                            target,
                        },
                    )?;
                }
            }
        }
    }
}
