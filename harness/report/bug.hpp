// A failure on its way to a report. Each step of triage takes one of these, and gives one.
#pragma once

#include "compare/failure/case.hpp"

namespace duckchess {

/// In how many new processes a case failed, of those that were given it.
struct Rate {
  int failed = 0;
  int tried = 0;

  bool comes_and_goes() const { return failed < tried; }
  /// How many runs it takes to see the failure so many times, on average.
  int runs_for(int sightings) const {
    return comes_and_goes() ? (sightings * tried + failed) / std::max(failed, 1) : 1;
  }
};

struct CaseSize {
  std::size_t commands = 0;  ///< Of the game that fails.
  std::size_t requests = 0;
};

struct Bug {
  Case shown;
  Identity identity;
  Rate rate{};
  std::optional<CaseSize> shrunk_from{};
  bool ran_out_of_time = false;  ///< While it was being shrunk.
  std::optional<Cause> cause{};
  /// A failure that looks like it is of another bug if only one of the two has one of these.
  Traits told_apart_by{};
  std::vector<Note> notes{};
  std::vector<Bug> also{};  ///< Other failures that are put down to the same mistake, each with its own case.

  std::optional<std::string> fuzzers_input{};  ///< The bytes in which a fuzz target found it.
  bool is_not_what_its_file_says = false;
  std::optional<std::size_t> group{};  ///< Among the failures of many saved cases, those of one bug share it.

  std::string file{};  ///< The game if that is all there is to it, and otherwise the script.
  std::string script_file{};
  std::string log_file{};
  std::string raw_input_file{};
  std::vector<std::string> reproduce{};   ///< The words of a command line.
  std::vector<std::string> perft_line{};  ///< Those of a `perft` that shows it too, if one does.
  std::vector<std::string> debug{};       ///< Those that run it under gdb.

  const Script& script() const { return shown.script; }
  const Failure& failure() const { return shown.failure; }
  /// Whether it is told as numbered commands, and not as requests.
  bool reads_as_a_game() const { return failure().is_placed && is_one_game(script()); }
};

/// With nothing known of it but the case.
inline Bug bug_of(Case shown) {
  Identity identity = identity_of(shown);
  return {std::move(shown), std::move(identity)};
}

/// The same bug, in another case.
inline Bug shown_by(Case shown, Bug bug) {
  bug.identity = identity_of(shown);
  bug.shown = std::move(shown);
  return bug;
}

/// What its saved script says of itself.
Heading heading_of(const Bug& bug);

}  // namespace duckchess
