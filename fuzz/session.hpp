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

namespace duckchess::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

class Session {
 public:
  Session();

  std::span<const Subject> subjects() const { return subjects_; }
  const Rigour& rigour() const { return rigour_; }

  /// Counts an input that is about to be tested, and gives the game that it stands for.
  Game begin_game(std::string_view bytes, Opening opening);
  void begin_text() { ++counts_->texts; }

  /// Reports the failure, and aborts so that the fuzzer keeps the input.
  [[noreturn]] void fail(const Game& game, const Failure& failure) const;
  [[noreturn]] static void fail(const Failure& failure);

  /// Shows the game's rule features to libFuzzer. Either of these may end the process, if its time is up.
  void pass(const Game& game);
  void pass();

  // libFuzzer's custom mutators. The one for games knows the rules.
  std::size_t mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                          Opening opening);
  std::size_t mutate_text(std::uint8_t* data, std::size_t size, std::size_t most);

 private:
  void begin_turn();

  std::vector<Subject> subjects_ = with_reference(subjects_under_test());
  Rigour rigour_;
  bool exact_;
  std::shared_ptr<SharedCounts> counts_;
  Coverage coverage_;
  Deadline end_;
  std::optional<Deadline> turn_;  // It begins with the first mutation.
  std::uint64_t new_inputs_ = 0;
};

Session& session();

}  // namespace duckchess::fuzz
