// What the unit tests share.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <ostream>
#include <string>

#include "compare/failure/failure.hpp"
#include "duckchess/implementation.hpp"
#include "duckchess/text.hpp"
#include "flawed/solution.hpp"
#include "saved_cases/cases.hpp"

namespace duckchess {

inline void PrintTo(const Answer& answer, std::ostream* out) { *out << to_string(answer); }
inline void PrintTo(const Command& command, std::ostream* out) { *out << to_string(command); }
inline void PrintTo(const Position& position, std::ostream* out) { *out << to_fen(position); }

namespace test {

fs::path source_folder();
fs::path data_folder();

/// The saved game that has this input, with the files that belong to it.
inline SavedGame case_at(const std::string& input) { return load_case(find_cases({&input, 1}).cases.at(0)); }

/// "3040 6050" is two commands, a digit to a coordinate.
Game game(std::string_view commands, std::optional<Position> start = {});

/// The reference, and then every path of the engine.
std::vector<Subject> all_subjects();

/// Runs the deliberately wrong solution in this process.
GameOracle flawed_oracle(const std::vector<flawed::Fault>& faults,
                         std::optional<flawed::LostEntry> lost = {});

/// Hooks that turn the reference into a wrong implementation.
struct Sabotage {
  /// May change the answer, and the position that the command led to.
  std::function<void(const Position& before, Command, Answer&, Position& after)> play{};
  std::function<void(std::vector<Command>&)> moves{};
  bool inconsistent = false;
  int extra_leaves = 0;
};
Subject sabotaged(const Sabotage& sabotage);

/// Plays a game on the subject, in this process. It refers to the subject.
GameOracle oracle_of(const Subject& subject);

/// A folder that is removed afterwards.
struct Scratch {
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();
  fs::path path;
};

}  // namespace test
}  // namespace duckchess
