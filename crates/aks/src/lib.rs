//! The Adventure Kernel System: text adventures in CSV.
