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
};

/// The part of an answer that is wrong. `format` is a line that is no answer at all.
enum class Field : std::uint8_t { none, format, validity, moved, captured, check, over };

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

struct Identity {
  Symptom symptom = Symptom::wrong_answer;
  Note name{};
  Field field = Field::none;
  std::vector<Rule> suspects{};  ///< Empty unless the answer is wrong, or where any rule will do.
  std::string place{};           ///< Of a crash, where that is known: "a.py:12".

  std::string_view after{};  ///< A request that it has been found to need earlier: "undo".

  /// Whether the other may be this same failure: it is alike, and has no suspect that this lacks.
  bool covers(const Identity& other) const;
  bool operator==(const Identity&) const = default;
};

}  // namespace duckchess
