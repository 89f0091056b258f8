//! The zero-page locations that the monitor and Applesoft use, and that programs therefore poke.

macro_rules! locations {
    ($($name:ident = $address:literal, $doc:literal;)*) => {
        $(#[doc = $doc] pub const $name: u16 = $address;)*
    };
}

locations! {
    USR = 0x0A, "The jump that USR takes.";
    IS_STRING = 0x11, "`$FF` if the last value was a string.";
    IS_INTEGER = 0x12, "`$80` if the last variable was an integer.";
    SHAPE = 0x1A, "The shape being drawn.";
    HIRES_BITS = 0x1C, "The hi-res colour, shifted to suit the cursor's column.";
    WINDOW_LEFT = 0x20, "The text window's first column.";
    WINDOW_WIDTH = 0x21, "Its width.";
    WINDOW_TOP = 0x22, "Its first row.";
    WINDOW_BOTTOM = 0x23, "The row below it.";
    COLUMN = 0x24, "The text cursor, from the window's left.";
    ROW = 0x25, "The text cursor, from the top of the screen.";
    GRAPHICS_ROW = 0x26, "The address of the row last plotted on.";
    ROW_ADDRESS = 0x28, "The address of the cursor's row of the text window.";
    LINE_RIGHT = 0x2C, "Where a lo-res line across ends.";
    LINE_BOTTOM = 0x2D, "Where a lo-res line down ends.";
    COLOUR = 0x30, "The lo-res colour in both nibbles, or the hi-res cursor's dot.";
    INVERSE = 0x32, "The mask on printed characters.";
    PROMPT = 0x33, "The character shown before a line is read.";
    OUTPUT_HOOK = 0x36, "The routine that prints a character.";
    INPUT_HOOK = 0x38, "The routine that reads a key.";
    MOVE_FROM = 0x3C, "The first byte that the monitor's MOVE copies.";
    MOVE_LAST = 0x3E, "The last.";
    MOVE_TO = 0x42, "Where they go.";
    REGISTERS = 0x45, "A, X, Y, P and S, as the monitor saves them.";
    KEY_COUNTER = 0x4E, "Counts while a key is awaited.";
    ARGUMENT = 0x50, "The last address or line number read.";
    NEXT_TEMPORARY = 0x52, "The first free temporary string descriptor.";
    LAST_TEMPORARY = 0x53, "The last one in use.";
    TEMPORARIES = 0x55, "The three of them.";
    STRING_TEXT = 0x5E, "The text of the string just released.";
    PROGRAM = 0x67, "The program's first line.";
    VARIABLES = 0x69, "The simple variables: LOMEM.";
    ARRAYS = 0x6B, "The arrays.";
    ARRAYS_END = 0x6D, "The first byte after them.";
    HEAP = 0x6F, "The lowest byte of the strings.";
    NEW_STRING = 0x71, "Where the string being built goes on.";
    HIMEM = 0x73, "The first byte after the strings.";
    LINE = 0x75, "The line being run; its high byte is `$FF` in direct mode.";
    STOPPED_LINE = 0x77, "The line at which CONT goes on.";
    STATEMENT = 0x79, "The separator before the statement being run.";
    DATA_LINE = 0x7B, "The line that READ has reached.";
    DATA = 0x7D, "The byte that it has reached.";
    INPUT = 0x7F, "The byte that INPUT, GET or READ is taking.";
    NAME = 0x81, "The name of the variable last used.";
    VALUE = 0x83, "The address of its value.";
    TARGET = 0x85, "The value being assigned to; also WAIT's two masks.";
    FOUND = 0x9B, "The line, variable or array last found.";
    FAC = 0x9D, "The accumulator: exponent, four mantissa bytes, sign.";
    DESCRIPTOR = 0xA0, "Within it, a string's descriptor, or a big-endian integer.";
    ARG = 0xA5, "The left operand, laid out in the same way.";
    GUARD = 0xAC, "The accumulator's fifth mantissa byte.";
    PROGRAM_END = 0xAF, "The first byte after the program.";
    CHRGET = 0xB1, "The routine that fetches the next character of the program.";
    CHRGOT = 0xB7, "The routine that fetches the same one again.";
    TEXT = 0xB8, "That character's address.";
    SEED = 0xC9, "RND's last number.";
    ON_ERROR = 0xD8, "Bit 7 is set while ONERR is in force.";
    ERROR_LINE = 0xDA, "The line of the last error caught.";
    ERROR_STATEMENT = 0xDC, "Its statement.";
    ERROR_CODE = 0xDE, "Its code.";
    ERROR_STACK = 0xDF, "The stack pointer at the start of its statement.";
    HIRES_X = 0xE0, "The last hi-res point named.";
    HIRES_Y = 0xE2, "Its row.";
    HIRES_COLOUR = 0xE4, "The pattern that `HCOLOR=` chose.";
    HIRES_COLUMN = 0xE5, "The hi-res cursor's byte within its row.";
    HIRES_PAGE = 0xE6, "The high byte of the page drawn on.";
    SCALE = 0xE7, "`SCALE=`.";
    SHAPE_TABLE = 0xE8, "The shape table.";
    COLLISIONS = 0xEA, "The last shape's collisions.";
    SPEED = 0xF1, "256 less `SPEED=`.";
    TRACE = 0xF2, "Bit 7 is set while TRACE is in force.";
    FLASH = 0xF3, "`$40` while FLASH is in force.";
    HANDLER = 0xF4, "The text after ONERR GOTO.";
    HANDLER_LINE = 0xF6, "The line that holds it.";
    STATEMENT_STACK = 0xF8, "The stack pointer at the start of the statement being run.";
    ROTATION = 0xF9, "`ROT=`.";
}
