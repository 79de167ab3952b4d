// What the targets share, and no part of what they assert: their settings, their counts, and when they stop.
#pragma once

#include "fuzzer_link/channel.hpp"
#include "support/system/deadline.hpp"

namespace duckchess::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

class Driver {
 public:
  Driver();

  std::span<const Subject> subjects() const { return subjects_; }
  const Abilities& abilities() const { return abilities_; }
  Rigour rigour() const { return settings_.rigour(); }
  Activity* activity() const { return &(*channel_)->activity; }

  /// Counts and remembers an input that is about to be tested. False means that it is to be skipped: there is
  /// no more time for the corpus, or it has pieces that were ruled out.
  bool begin(std::string_view bytes, const Game& game);

  /// Ends the process. A target that was started by hand first has the failure shrunk and reported.
  [[noreturn]] void fail(const Failure& failure, Opening opening);

  /// Counts the input, and ends the process if its time is up.
  void pass();

  /// libFuzzer's custom mutator, which knows the rules.
  std::size_t mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                          Opening opening);

 private:
  [[noreturn]] void finish();

  std::vector<Subject> subjects_ = subjects_under_test();
  Abilities abilities_ = abilities_of(subjects_);
  bool by_hand_;
  std::optional<Channel> channel_;
  TargetSettings settings_;
  Stopwatch since_start_;
  std::optional<Stopwatch> since_first_mutation_;
};

Driver& driver();

}  // namespace duckchess::fuzz
