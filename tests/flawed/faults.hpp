// The catalogue of deliberate mistakes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace flawed {

enum class Fault : std::uint8_t {
  none,
  // Found in public solutions.
  car_skips_last_blocker,
  car_check_scan_gives_up,
  elephant_check_ignores_leg,
  captain_never_checks,
  check_on_final_move,
  taken_captain_still_attacked,
  crash_after_captain_taken,
  depends_on_command_count,
  // Recorded by their authors.
  turn_not_passed,
  source_not_cleared,
  car_takes_own_piece,
  taken_captain_not_named,
  horse_legs_diagonal,
  direction_loop_too_long,
  checkmate_ends_game,
  moves_after_end,
  attacks_own_captain,
  stale_after_erase,
  // Habits from xiangqi.
  captain_kept_in_palace,
  guard_kept_in_palace,
  elephant_stops_at_river,
  soldier_never_retreats,
  facing_captains_check,
  flying_captain,
  moving_into_check_refused,
  only_the_mover_checks,
  // Geometry.
  duck_ignores_second_leg,
  duck_check_ignores_first_leg,
  soldier_wraps,
  horse_check_wraps,
  car_stops_at_eight,
  captain_moves_diagonally,
  guard_never_checks,
  own_piece_blocks_no_horse,
  captain_blocks_no_car,
  null_move_passes,
  // One wrong table entry.
  one_horse_move_missing,
  one_duck_leg_missing,
  one_soldier_check_missing,
  one_car_check_leg_missing,
  one_guard_move_extra,
  // Stale or incremental state.
  invalid_passes_turn,
  uncovered_check_missed,
  captain_square_stale,
  captured_piece_still_checks,
  double_check_cancels,
  captured_name_sticks,
  history_overflows,
  second_attacker_outlives_game,
};

struct FaultInfo {
  Fault fault;
  std::string_view name;
  std::size_t shortest;  ///< The length of the shortest failing game that is known.
};

inline constexpr auto faults = std::to_array<FaultInfo>({
    {Fault::car_skips_last_blocker, "car-skips-last-blocker", 4},
    {Fault::car_check_scan_gives_up, "car-check-scan-gives-up", 4},
    {Fault::elephant_check_ignores_leg, "elephant-check-ignores-leg", 7},
    {Fault::captain_never_checks, "captain-never-checks", 10},
    {Fault::check_on_final_move, "check-on-final-move", 7},
    {Fault::taken_captain_still_attacked, "taken-captain-still-attacked", 5},
    {Fault::crash_after_captain_taken, "crash-after-captain-taken", 5},
    {Fault::depends_on_command_count, "depends-on-command-count", 79},
    {Fault::turn_not_passed, "turn-not-passed", 2},
    {Fault::source_not_cleared, "source-not-cleared", 3},
    {Fault::car_takes_own_piece, "car-takes-own-piece", 1},
    {Fault::taken_captain_not_named, "taken-captain-not-named", 5},
    {Fault::horse_legs_diagonal, "horse-legs-diagonal", 1},
    {Fault::direction_loop_too_long, "direction-loop-too-long", 1},
    {Fault::checkmate_ends_game, "checkmate-ends-game", 9},
    {Fault::moves_after_end, "moves-after-end", 6},
    {Fault::attacks_own_captain, "attacks-own-captain", 1},
    {Fault::stale_after_erase, "stale-after-erase", 6},
    {Fault::captain_kept_in_palace, "captain-kept-in-palace", 5},
    {Fault::guard_kept_in_palace, "guard-kept-in-palace", 1},
    {Fault::elephant_stops_at_river, "elephant-stops-at-river", 5},
    {Fault::soldier_never_retreats, "soldier-never-retreats", 1},
    {Fault::facing_captains_check, "facing-captains-check", 2},
    {Fault::flying_captain, "flying-captain", 3},
    {Fault::moving_into_check_refused, "moving-into-check-refused", 4},
    {Fault::only_the_mover_checks, "only-the-mover-checks", 4},
    {Fault::duck_ignores_second_leg, "duck-ignores-second-leg", 1},
    {Fault::duck_check_ignores_first_leg, "duck-check-ignores-first-leg", 3},
    {Fault::soldier_wraps, "soldier-wraps", 1},
    {Fault::horse_check_wraps, "horse-check-wraps", 10},
    {Fault::car_stops_at_eight, "car-stops-at-eight", 5},
    {Fault::captain_moves_diagonally, "captain-moves-diagonally", 1},
    {Fault::guard_never_checks, "guard-never-checks", 10},
    {Fault::own_piece_blocks_no_horse, "own-piece-blocks-no-horse", 1},
    {Fault::captain_blocks_no_car, "captain-blocks-no-car", 5},
    {Fault::null_move_passes, "null-move-passes", 1},
    {Fault::one_horse_move_missing, "one-horse-move-missing", 12},
    {Fault::one_duck_leg_missing, "one-duck-leg-missing", 5},
    {Fault::one_soldier_check_missing, "one-soldier-check-missing", 8},
    {Fault::one_car_check_leg_missing, "one-car-check-leg-missing", 9},
    {Fault::one_guard_move_extra, "one-guard-move-extra", 6},
    {Fault::invalid_passes_turn, "invalid-passes-turn", 2},
    {Fault::uncovered_check_missed, "uncovered-check-missed", 4},
    {Fault::captain_square_stale, "captain-square-stale", 9},
    {Fault::captured_piece_still_checks, "captured-piece-still-checks", 6},
    {Fault::double_check_cancels, "double-check-cancels", 7},
    {Fault::captured_name_sticks, "captured-name-sticks", 5},
    {Fault::history_overflows, "history-overflows", 256},
    {Fault::second_attacker_outlives_game, "second-attacker-outlives-game", 9},
});

constexpr std::optional<Fault> fault_named(std::string_view name) {
  for (const FaultInfo& info : faults) {
    if (info.name == name) return info.fault;
  }
  return std::nullopt;
}

}  // namespace flawed
