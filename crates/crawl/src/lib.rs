//! Linley Henzell's 1997 Dungeon Crawl, written afresh.
