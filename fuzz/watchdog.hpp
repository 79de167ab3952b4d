// libFuzzer notices a hang only after two to four seconds. This goes by CPU time, and so can be much
// stricter.
#pragma once

namespace duckchess::fuzz {

/// From now on the process ends, writing hang_notice, if it uses this much CPU time without feed_watchdog().
void start_watchdog(double cpu_seconds);
void feed_watchdog();

}  // namespace duckchess::fuzz
