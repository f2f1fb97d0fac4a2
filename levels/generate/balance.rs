//! The numbers that decide how hard each generated mode is. A share is a percentage of blue's soldiers.

/// Every squad of eight has these, and then [`SPECIALISTS`] in an order that depends on the seed.
pub const CORE: [&str; 4] = ["rifleman", "gunner", "rifleman", "medic"];
pub const SPECIALISTS: [&str; 4] = ["scout", "sniper", "grenadier", "engineer"];

/// Seconds on a map of the usual size. A larger one adds the time that it takes to cross.
pub const TIME_LIMIT: u32 = 300;

/// The share up to which a side can buy soldiers.
pub const CONTROL_SQUAD_LIMIT: u32 = 135;
/// The score that wins, for each point on the map.
pub const CONTROL_SCORE: u32 = 80;

/// Red's share in `demolition`.
pub const DEMOLITION_DEFENDERS: u32 = 115;
/// How far across the map the sites lie, in percent.
pub const DEMOLITION_SITE_DEPTH: i32 = 68;
pub const DEMOLITION_FUSE: u32 = 25;

/// Red's share in `rescue`.
pub const RESCUE_GUARDS: u32 = 135;
/// One guard in so many stands by the captive; the others patrol.
pub const RESCUE_SENTRY_EVERY: usize = 3;
pub const RESCUE_BYSTANDERS: usize = 2;

/// The share of each wave in `survival`.
pub const SURVIVAL_WAVES: [u32; 4] = [35, 35, 50, 65];
/// The most seconds between waves.
pub const SURVIVAL_INTERVAL: u32 = 40;

/// A share of `units`, rounded, and at least one.
pub fn share(percent: u32, units: usize) -> usize {
    ((percent as usize * units + 50) / 100).max(1)
}
