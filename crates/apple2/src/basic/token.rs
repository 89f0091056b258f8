//! Applesoft's keywords, and the tokeniser.

macro_rules! keywords {
    ($($name:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "only counts the tokens")]
        enum Order { $($name),* }
        $(pub const $name: u8 = 0x80 + Order::$name as u8;)*
        const KEYWORDS: &[&str] = &[$($text),*];
    };
}

keywords! {
    END "END" FOR "FOR" NEXT "NEXT" DATA "DATA" INPUT "INPUT" DEL "DEL" DIM "DIM" READ "READ"
    GR "GR" TEXT "TEXT" PR "PR#" IN "IN#" CALL "CALL" PLOT "PLOT" HLIN "HLIN" VLIN "VLIN"
    HGR2 "HGR2" HGR "HGR" HCOLOR "HCOLOR=" HPLOT "HPLOT" DRAW "DRAW" XDRAW "XDRAW" HTAB "HTAB"
    HOME "HOME" ROT "ROT=" SCALE "SCALE=" SHLOAD "SHLOAD" TRACE "TRACE" NOTRACE "NOTRACE"
    NORMAL "NORMAL" INVERSE "INVERSE" FLASH "FLASH" COLOR "COLOR=" POP "POP" VTAB "VTAB"
    HIMEM "HIMEM:" LOMEM "LOMEM:" ONERR "ONERR" RESUME "RESUME" RECALL "RECALL" STORE "STORE"
    SPEED "SPEED=" LET "LET" GOTO "GOTO" RUN "RUN" IF "IF" RESTORE "RESTORE" AMPERSAND "&"
    GOSUB "GOSUB" RETURN "RETURN" REM "REM" STOP "STOP" ON "ON" WAIT "WAIT" LOAD "LOAD" SAVE "SAVE"
    DEF "DEF" POKE "POKE" PRINT "PRINT" CONT "CONT" LIST "LIST" CLEAR "CLEAR" GET "GET" NEW "NEW"
    TAB "TAB(" TO "TO" FN "FN" SPC "SPC(" THEN "THEN" AT "AT" NOT "NOT" STEP "STEP" PLUS "+"
    MINUS "-" TIMES "*" OVER "/" POWER "^" AND "AND" OR "OR" GREATER ">" EQUAL "=" LESS "<"
    SGN "SGN" INT "INT" ABS "ABS" USR "USR" FRE "FRE" SCRN "SCRN(" PDL "PDL" POS "POS" SQR "SQR"
    RND "RND" LOG "LOG" EXP "EXP" COS "COS" SIN "SIN" TAN "TAN" ATN "ATN" PEEK "PEEK" LEN "LEN"
    STR "STR$" VAL "VAL" ASC "ASC" CHR "CHR$" LEFT "LEFT$" RIGHT "RIGHT$" MID "MID$"
}

/// For each character, the keywords that start with it, as a set of their places in the table.
const STARTING: [u128; 128] = {
    let (mut sets, mut place) = ([0; 128], 0);
    while place < KEYWORDS.len() {
        sets[KEYWORDS[place].as_bytes()[0] as usize] |= 1 << place;
        place += 1;
    }
    sets
};

/// The keyword that a byte of a program stands for.
pub fn keyword(token: u8) -> Option<&'static str> {
    KEYWORDS.get(usize::from(token.checked_sub(0x80)?)).copied()
}

/// The first keyword in the table that the text starts with, spaces apart, and the text after it.
fn match_keyword(text: &[u8]) -> Option<(u8, &[u8])> {
    let mut candidates = *STARTING.get(usize::from(text.first()?.to_ascii_uppercase()))?;
    while candidates != 0 {
        let place = candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        let rest = KEYWORDS[place]
            .bytes()
            .skip(1)
            .try_fold(&text[1..], |rest, letter| {
                let at = rest.iter().position(|&byte| byte != b' ')?;
                (rest[at].to_ascii_uppercase() == letter).then(|| &rest[at + 1..])
            });
        match (0x80 + place as u8, rest) {
            // ATN and "A TO" would otherwise never be seen.
            (AT, Some([b'N' | b'O' | b'n' | b'o', ..])) | (_, None) => {}
            (token, Some(rest)) => return Some((token, rest)),
        }
    }
    None
}

/// Turns the text of a line, after its number, into tokens. Letters become capitals except in
/// quotes, REM and DATA, which are also the only places where spaces survive.
pub fn tokenise(mut text: &[u8]) -> Vec<u8> {
    let mut tokens = Vec::with_capacity(text.len());
    let mut in_data = false;
    while let [byte, rest @ ..] = text {
        let (token, rest) = match *byte {
            b'"' => {
                let length = rest
                    .iter()
                    .position(|&byte| byte == b'"')
                    .map_or(text.len(), |at| at + 2);
                tokens.extend(&text[..length]);
                text = &text[length..];
                continue;
            }
            byte if in_data => (byte, rest),
            b' ' => {
                text = rest;
                continue;
            }
            b'?' => (PRINT, rest),
            byte => match_keyword(text).unwrap_or((byte.to_ascii_uppercase(), rest)),
        };
        tokens.push(token);
        if token == REM {
            tokens.extend(rest);
            break;
        }
        in_data = token == DATA || (in_data && token != b':');
        text = rest;
    }
    tokens
}
