//! Cresset's editors for Realm, Bloodwych and Pool of Radiance.
