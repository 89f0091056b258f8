//! Lo-res and hi-res drawing, with the cursor kept in the zero page.

use super::{GR, HCOLOR, HGR, HGR2, SETCOL, word};
use crate::{
    Machine,
    basic::{Error, Reader, Step, cost, token},
    cpu::Cpu,
    hires::{self, Canvas, PAGE_SIZE, Pen, ShapeStyle},
    video, zp,
};

struct Screen<'a>(&'a mut Machine);

impl Canvas for Screen<'_> {
    #[inline(always)]
    fn change(&mut self, address: u16, change: impl FnOnce(u8) -> u8) {
        self.0.poke(address, change(self.0.memory[address]));
    }
}

impl Machine {
    pub(super) fn graphics_routine(&mut self, address: u16) -> Step<bool> {
        let Cpu { a, x, y, .. } = self.cpu;
        let colour = self.memory[zp::COLOUR];
        match address {
            // Applesoft's GR, and the monitor's SETGR.
            GR | 0xFB40 => {
                let display = &mut self.state.display;
                display.hires &= address != GR;
                (display.graphics, display.mixed) = (true, true);
                self.clear_lores(40);
                self.open_window(20);
            }
            0xF832 => self.clear_lores(48),
            0xF836 => self.clear_lores(40),
            SETCOL => self.memory[zp::COLOUR] = a % 16 * 17,
            0xF85F => self.memory[zp::COLOUR] = colour.wrapping_add(3) % 16 * 17,
            0xF800 => self.lores_plot(y, a),
            0xF819 => (y..=y.max(self.memory[zp::LINE_RIGHT]))
                .for_each(|column| self.lores_plot(column, a)),
            0xF828 => {
                (a..=a.max(self.memory[zp::LINE_BOTTOM])).for_each(|row| self.lores_plot(y, row))
            }
            0xF847 => self.memory.set_word(zp::GRAPHICS_ROW, video::text_row(a)),
            0xF871 => {
                let colour = self.lores_colour_at(y, a);
                self.cpu.load_a(colour);
            }

            HGR => self.start_hires(false, 0x20),
            HGR2 => self.start_hires(true, 0x40),
            // Called from BASIC, these clear a "page" in the ROM, and so only show the real one.
            0xF3E4 | 0xF3DB => self.start_hires(address == 0xF3DB, a),
            0xF3F2 => self.fill_hires(0),
            0xF3F4 => self.fill_hires(a),
            0xF3F6 => self.fill_hires(self.memory[zp::HIRES_BITS]),
            HCOLOR | 0xF6F0 => {
                self.memory[zp::HIRES_COLOUR] = *hires::COLOURS
                    .get(usize::from(x))
                    .ok_or(Error::ILLEGAL_QUANTITY)?;
            }
            0xF411 => self.hires_move(word(x, y), a),
            0xF457 => self.hires_plot(word(x, y), a),
            0xF53A => self.hires_line(word(a, x), y),
            // HFIND
            0xF5CB => self.with_pen(|pen, _| pen.point = pen.position()),
            // DRAW and XDRAW, given the shape's address or with that already in the zero page.
            0xF601 | 0xF605 | 0xF65D | 0xF661 => {
                if matches!(address, 0xF601 | 0xF65D) {
                    self.memory.set_word(zp::SHAPE, word(x, y));
                }
                self.draw_shape(a, address >= 0xF65D);
            }
            0xF730 => {
                self.find_shape(x)?;
                let mut text = Reader::new(&self.memory, self.memory.word(zp::TEXT));
                if text.eat(token::AT) {
                    self.memory.set_word(zp::TEXT, text.at);
                    let (x, y) = self.read_point()?;
                    self.hires_move(x, y);
                }
                self.cpu.load_a(self.memory[zp::ROTATION]);
            }
            // HFNS
            0xF6B9 => {
                let (x, y) = self.read_point()?;
                ([self.cpu.x, self.cpu.y], self.cpu.a) = (x.to_le_bytes(), y);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn read_point(&mut self) -> Step<(u16, u8)> {
        let x = self.read_number()?.to_address()?;
        self.read_token(b',')?;
        let y = self.read_number()?.to_byte()?;
        if x < hires::WIDTH && y < hires::HEIGHT {
            Ok((x, y))
        } else {
            Err(Error::ILLEGAL_QUANTITY.into())
        }
    }

    /// The address of a lo-res block, and how far up its byte it lies.
    fn lores_place(&mut self, x: u8, y: u8) -> (u16, u8) {
        let row = video::text_row(y / 2);
        self.memory.set_word(zp::GRAPHICS_ROW, row);
        self.charge(cost::LORES_DOT);
        (row + u16::from(x), y % 2 * 4)
    }

    pub(crate) fn lores_plot(&mut self, x: u8, y: u8) {
        let (address, shift) = self.lores_place(x, y);
        let old = self.memory[address];
        self.poke(
            address,
            old ^ ((old ^ self.memory[zp::COLOUR]) & 15 << shift),
        );
    }

    pub(crate) fn lores_colour_at(&mut self, x: u8, y: u8) -> u8 {
        let (address, shift) = self.lores_place(x, y);
        self.memory[address] >> shift & 15
    }

    fn clear_lores(&mut self, rows: u8) {
        self.memory[zp::COLOUR] = 0;
        (0..rows / 2).for_each(|row| self.fill(video::text_row(row), 40, 0));
        self.charge(u32::from(rows) * 40 * cost::LORES_DOT);
    }

    fn start_hires(&mut self, page_2: bool, drawn_on: u8) {
        self.state.display = video::Mode {
            graphics: true,
            hires: true,
            mixed: !page_2,
            page_2,
        };
        self.memory[zp::HIRES_PAGE] = drawn_on;
        self.fill_hires(0);
    }

    fn fill_hires(&mut self, bits: u8) {
        self.memory[zp::HIRES_BITS] = bits;
        let start = u16::from(self.memory[zp::HIRES_PAGE]) << 8;
        // The fill ends at the next multiple of 8K.
        let length = PAGE_SIZE - usize::from(start) % PAGE_SIZE;
        self.poke_bytes(start, &[bits, hires::shifted(bits)].repeat(length / 2));
        self.charge(cost::HIRES_CLEAR);
    }

    fn with_pen<T>(&mut self, draw: impl FnOnce(&mut Pen, &mut Screen) -> T) -> T {
        let (memory, row) = (&self.memory, self.memory.word(zp::GRAPHICS_ROW));
        let mut pen = Pen {
            colour: memory[zp::HIRES_COLOUR],
            bits: memory[zp::HIRES_BITS],
            point: (memory.word(zp::HIRES_X), memory[zp::HIRES_Y]),
            page: row & 0xE000,
            row: hires::row_at(row),
            column: memory[zp::HIRES_COLUMN],
            mask: memory[zp::COLOUR],
        };
        let outcome = draw(&mut pen, &mut Screen(self));
        let memory = &mut self.memory;
        memory.set_word(zp::GRAPHICS_ROW, pen.row_address());
        memory.set_word(zp::HIRES_X, pen.point.0);
        memory[zp::HIRES_Y] = pen.point.1;
        (
            memory[zp::HIRES_BITS],
            memory[zp::HIRES_COLUMN],
            memory[zp::COLOUR],
        ) = (pen.bits, pen.column, pen.mask);
        self.charge(cost::HIRES_POINT);
        outcome
    }

    pub(crate) fn hires_move(&mut self, x: u16, y: u8) {
        let page = u16::from(self.memory[zp::HIRES_PAGE]) << 8;
        self.with_pen(|pen, _| {
            pen.page = page;
            pen.move_to(x, y);
        });
    }

    pub(crate) fn hires_plot(&mut self, x: u16, y: u8) {
        let page = u16::from(self.memory[zp::HIRES_PAGE]) << 8;
        self.with_pen(|pen, screen| {
            pen.page = page;
            pen.plot(screen, x, y);
        });
    }

    pub(crate) fn hires_line(&mut self, x: u16, y: u8) {
        let dots = self.with_pen(|pen, screen| pen.line_to(screen, x, y));
        self.charge(dots * cost::HIRES_DOT);
    }

    pub(crate) fn find_shape(&mut self, number: u8) -> Result<(), Error> {
        let table = self.memory.word(zp::SHAPE_TABLE);
        if number > self.memory[table] {
            return Err(Error::ILLEGAL_QUANTITY);
        }
        let offset = self.memory.word(table.wrapping_add(2 * u16::from(number)));
        self.memory.set_word(zp::SHAPE, table.wrapping_add(offset));
        Ok(())
    }

    pub(crate) fn draw_shape(&mut self, rotation: u8, flip: bool) {
        let shape = self.memory.word(zp::SHAPE);
        let end = Reader::new(&self.memory, shape.wrapping_add(1)).line_end();
        let vectors: Vec<u8> = (0..end.wrapping_sub(shape))
            .map(|n| self.memory[shape.wrapping_add(n)])
            .collect();
        let style = ShapeStyle {
            scale: self.memory[zp::SCALE],
            rotation,
            flip,
        };
        let drawn = self.with_pen(|pen, screen| pen.shape(screen, &vectors, style));
        self.memory.set_word(zp::SHAPE, end);
        self.memory[zp::COLLISIONS] = drawn.collisions;
        self.spend(u64::from(drawn.steps) * u64::from(cost::SHAPE_STEP));
    }
}
