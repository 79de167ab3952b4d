// What makes two failures the same one. It does not change when a game is moved or its sides are swapped.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/rules/board.hpp"
#include "support/text/note.hpp"

namespace duckchess {

enum class Symptom : std::uint8_t {
  none,  ///< For a game that is only being explained.
  wrong_answer,
  wrong_position,
  wrong_moves,
  invariant,
  unlike_baseline,
  missing_output,
  extra_output,
  crash,
  timeout,
  memory,
  output_flood,
  unrepeatable,
  undefined_behaviour,
  leak,
  garbled_reply,
  process_limit,
  disk_limit,
};

/// Whether it is the process that went wrong, and not a value that it gave.
bool is_of_the_process(Symptom symptom);

/// Whether the process died, or a tool stopped it for what it did.
inline bool is_a_crash(Symptom symptom) {
  return symptom == Symptom::crash || symptom == Symptom::undefined_behaviour;
}

/// The part of an answer that is wrong. `format` is a line that is no answer at all.
enum class Field : std::uint8_t { none, format, validity, moved, captured, check, over };

constexpr bool is_a_name(Field field) { return field == Field::moved || field == Field::captured; }

/// Where the two disagree on whether the command is valid, that is the only one.
std::vector<Field> differing_fields(Answer expected, Answer actual);
/// The first field in which two answers differ.
Field differing_field(Answer expected, Answer actual);

/// Whether both take the game on in the same way, so that later answers can still be compared.
inline bool in_step(Answer a, Answer b) { return a.valid() == b.valid() && a.over == b.over; }

enum class Topic : std::uint8_t {
  moves,
  legs,
  reach,
  own_piece,
  wrong_side,
  empty_source,
  no_movement,
  off_board,
  after_end,
  naming,
  capture,
  no_capture,
  captain_taken,
  play_goes_on,
  check,
  blocked_check,
  check_at_end,
  no_attacker,
  start,
  state,
};

/// A family of rules, such as the horse's legs.
struct Rule {
  Topic topic;
  std::optional<Kind> kind{};

  bool operator==(const Rule&) const = default;
};

/// The rules that may decide this field of the command's answer, the most particular first. There are several
/// where there are several attackers, or where there is no check but some piece is aimed at a captain.
std::vector<Rule> deciding_rules(const Board& before, Command command, Field field);

/// What tells one crash from another, as far as it is known.
struct CrashSite {
  /// The first line in the owner's code, as "a.cpp:12". For a contest program it may be an array that is
  /// indexed out of bounds, as "int[]", since one such slip is often pasted many times.
  std::string place{};
  std::string function{};  ///< The first in the owner's code.
  /// The first few there, innermost first, so that two assertions with one helper differ.
  std::vector<std::string> frames{};
  std::string message{};  ///< Its last words, less any that hold a number.

  bool is_an_array() const { return place.ends_with("[]"); }
  /// Whether they agree as far as both go. One stack may begin further out, as in a loop over a batch.
  bool agrees_with(const CrashSite& other) const;
  bool operator==(const CrashSite&) const = default;
};

/// It alone says whether two failures are the same: for shrinking, for confirming and for grouping.
struct Identity {
  Symptom symptom = Symptom::wrong_answer;
  Note name{};
  Field field = Field::none;
  std::vector<Rule> suspects{};  ///< Empty unless the answer is wrong, or where any rule will do.
  CrashSite site{};
  bool is_unreadable = false;  ///< Whether a wrong answer is no answer at all.

  std::string_view after{};  ///< A request that it has been found to need earlier: "undo".

  /// Whether the other may be this same failure: it is alike, and has no suspect that this lacks.
  bool covers(const Identity& other) const;
  /// What is left of it in another build, whose frames differ.
  Identity without_site() const { return {symptom, name, field, suspects, {}, is_unreadable}; }
  bool operator==(const Identity&) const = default;
};

}  // namespace duckchess
