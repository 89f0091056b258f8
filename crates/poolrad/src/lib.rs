//! Pool of Radiance saved games for the Macintosh and DOS.
