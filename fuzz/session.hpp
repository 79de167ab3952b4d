// What the targets share: how they count, when they stop, and what they do with a failure.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "channel/channel.hpp"
#include "compare/lockstep.hpp"
#include "coverage/coverage.hpp"
#include "generate/encoding.hpp"
#include "os/deadline.hpp"
#include "plan/rng.hpp"

namespace duckchess::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

class Session {
 public:
  Session();

  std::span<const Subject> subjects() const { return subjects_; }
  const Rigour& rigour() const { return rigour_; }
  Whereabouts* whereabouts() { return &trail_->whereabouts; }

  /// Counts an input that is about to be tested, and gives the game that it stands for. Nothing means that it
  /// is to be skipped: there is no more time for the corpus, or it has pieces that were ruled out.
  std::optional<Game> begin_game(std::string_view bytes, Opening opening);
  bool begin_text(std::string_view bytes);

  /// Reports the failure, and aborts so that the fuzzer keeps the input.
  [[noreturn]] void fail(const Game& game, const Failure& failure) const;
  [[noreturn]] static void fail(const Failure& failure);

  /// Counts the game's rule features. Either of these may end the process, if its time is up.
  void pass(const Game& game);
  void pass();

  // libFuzzer's custom mutators. The one for games knows the rules.
  std::size_t mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                          Opening opening);
  std::size_t mutate_text(std::uint8_t* data, std::size_t size, std::size_t most);

 private:
  bool begin_input(std::string_view bytes);
  void begin_turn();
  bool covered() const;
  Game next_game(std::string_view bytes, std::size_t most, Rng& rng, Opening opening);

  std::vector<Subject> subjects_ = with_reference(subjects_under_test());
  Rigour rigour_;
  bool exact_;
  bool shows_features_;
  std::optional<std::size_t> next_history_;
  std::shared_ptr<SharedCounts> counts_;
  std::shared_ptr<Trail> trail_;
  Coverage coverage_;
  TurnCounts done_;
  Deadline end_;
  Deadline load_;
  std::optional<Deadline> turn_;  // It begins with the first mutation.
  Stopwatch since_turn_began_;
};

Session& session();

}  // namespace duckchess::fuzz
