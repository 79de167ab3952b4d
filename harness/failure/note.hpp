// What a reader must be told beside a verdict or a bug, before it is put into words.
#pragma once

#include <cstdint>
#include <string>

namespace duckchess {

struct Note {
  /// report/notes.cpp has the sentence for each, which shows what its `text`, `count` and `total` mean.
  enum class About : std::uint8_t {
    // The work.
    interrupted,
    lengths_tried,
    timeouts_forgiven,
    kills_forgiven,
    failure_not_examined,
    corpus_not_kept,
    corpus_changed,
    timeout_not_repeated,
    // A program.
    built_otherwise,
    run_beside_its_files,
    may_not_have_started,
    // Files.
    files_ignored,
    corpus_not_replayed,
    // A bug.
    needs_invalid_command,
    sees_vacated_square,
    also_shows_as,
    needs_own_start,
    no_input_repeats_it,
    no_game_shows_it,
    fuzz_can_shrink_it,
    text_input,
    raw_input_saved,
    raw_input_not_saved,
    game_not_saved,
  };

  About about;
  std::string text{};
  std::uint64_t count = 0;
  std::uint64_t total = 0;

  bool operator==(const Note&) const = default;
};

}  // namespace duckchess
