//! Plays any Cresset game in a terminal, or as plain lines.
