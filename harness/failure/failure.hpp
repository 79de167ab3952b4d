#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "duckchess/game.hpp"

namespace duckchess {

enum class Symptom : std::uint8_t {
  wrong_answer,
  wrong_position,
  wrong_moves,
  invariant,
  missing_output,
  extra_output,
  crash,
  timeout,
  memory,
  output_flood,
  unrepeatable,
  undefined_behaviour,
};

/// "wrong answer"
std::string_view name_of(Symptom symptom);

/// One way in which one subject went wrong on one game. Its strings may hold any bytes.
struct Failure {
  Symptom symptom = Symptom::wrong_answer;
  std::string subject{};
  /// What tells failures with one symptom apart: an invariant's name, a signal, a source line.
  std::string name{};
  /// How many commands it takes to show, where that is known.
  std::optional<std::size_t> after{};
  std::string expected{};
  std::string actual{};
  std::string detail{};
  /// A further command that may turn the failure into a wrong answer.
  std::optional<Command> probe{};
};

/// Runs a game, and says how it failed. It is all that the shrinker knows of what is under test.
using Oracle = std::function<std::vector<Failure>(const Game&)>;

/// For passing a failure between processes.
std::string serialise(const Failure& failure);
Failure deserialise(std::string_view bytes);

/// Where the first sanitizer's report in a standard error begins, or npos.
std::size_t sanitizer_report_start(std::string_view errors);

/// The end of what a process wrote to standard error, or a sanitizer's report if there is one.
std::string excerpt_of_errors(std::string_view errors);

/// What a sanitizer's report is about and where, without the addresses and values that vary between runs.
std::optional<std::string> sanitizer_finding(std::string_view errors);

}  // namespace duckchess
