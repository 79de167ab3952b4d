// Something that a reader must be told, before it is put into words.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "identity.hpp"

namespace duckchess {

/// report/notes.cpp has the sentence for each, which shows what values it takes.
enum class About : std::uint8_t {
  // Progress.
  building,
  playing,
  playing_more,
  fuzzing,
  verifying,
  planning,
  shrinking,
  // The work.
  interrupted,
  lengths_tried,
  timeouts_forgiven,
  kills_forgiven,
  failure_not_examined,
  corpus_not_kept,
  corpus_changed,
  timeout_not_repeated,
  corpus_sampled,
  leaks_not_seen,
  member_not_tested,
  // A program.
  built_otherwise,
  run_beside_its_files,
  may_not_have_started,
  wants_named_files,
  shebang_not_followed,
  slower_than_the_judge,
  sanitizers_warn,
  differs_under_sanitizers,
  sanitizers_not_run,
  now_fixed,
  still_fails,
  old_files_left,
  no_test_fails_it,
  test_left_out,
  // Files, and why one was skipped.
  files_ignored,
  more_files_ignored,
  corpus_not_replayed,
  no_input_for_it,
  not_named_as_game,
  raw_input_for_program,
  own_start_for_program,
  beyond_contest,
  beyond_material,
  // How a run failed.
  error_output,
  printed_too_much,
  flooded_errors,
  used_too_much_time,
  waited_too_long,
  needed_too_much_memory,
  missing_line,
  extra_line,
  runs_differ,
  saved_answer_is_not_right,
  saved_answer_may_be_wrong,
  list_lacks_move,
  list_has_extra_move,
  list_repeats_move,
  square_differs,
  turn_differs,
  only_in_batch,
  during_move_list,
  during_invariant,
  stray_text,
  stray_start,
  stray_bom,
  no_line_ends,
  other_text,
  compiler_warning,
  // How an invariant is broken.
  over_with_both_captains,
  not_over_without_captain,
  accepted_after_end,
  end_without_capture,
  final_answer_is_check,
  refusal_says_more,
  refusal_changes_position,
  accepted_off_board,
  accepted_without_mover,
  accepted_own_capture,
  names_other_pieces,
  move_changes_more,
  inconsistent,
  capture_without_check,
  check_without_capture,
  accepted_but_not_listed,
  listed_but_not_accepted,
  perft_differs,
  perft_differs_from_its_parts,
  in_one_batch,
  in_mirrored_game,
  in_flipped_game,
  without_invalid_commands,
  with_invalid_commands,
  changed_game_differs,
  readers_differ,
  text_changes,
  accepted_but_invalid,
  perft_is_wrong,
  reply_is_garbled,
  no_reply_to,
  after_earlier_game,
  not_in_new_process,
  perft_not_known,
  // A bug.
  needs_invalid_command,
  needs_own_start,
  needs_its_history,
  command_not_known,
  count_changes_with_move,
  no_stack,
  log_not_saved,
  no_input_repeats_it,
  no_game_shows_it,
  fuzz_can_shrink_it,
  text_input,
  raw_input_saved,
  raw_input_not_saved,
  game_not_saved,
  needs_later_commands,
  mirror_fails_too,
  mirror_passes,
};

struct Note {
  /// A list of strings is the words of a command line.
  using Value = std::variant<std::string, std::vector<std::string>, std::uint64_t, double, Square, Command,
                             Answer, Piece, Side, Identity>;

  About about{};
  std::vector<Value> values{};

  bool operator==(const Note&) const = default;
};

}  // namespace duckchess
