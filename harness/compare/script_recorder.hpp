#pragma once

#include "adapter/requests/responder.hpp"
#include "compare/script/script.hpp"

namespace duckchess {

/// Is given a part of a script, and returns whether it wants the next. A part may begin in the middle of a
/// game, which then has no `position`.
using TakePart = std::function<bool(const Script& part, bool is_last)>;

/// Writes requests down, and hands them on in parts.
class ScriptRecorder {
 public:
  /// Thrown when no more are wanted. What is being recorded has no other way to be told.
  struct Stopped {};

  /// It keeps them all.
  ScriptRecorder() = default;
  explicit ScriptRecorder(TakePart take) : take_(std::move(take)) {}

  /// `start` is that of the game which the request begins, or is in.
  void add(Request request, const std::optional<Position>& start);
  /// What has not been handed on.
  Script& rest() { return part_; }

 private:
  TakePart take_;
  Script part_;
  std::size_t requests_ = 0;
};

}  // namespace duckchess
