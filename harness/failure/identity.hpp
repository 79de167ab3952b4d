// What makes two failures the same one. It does not change when a game is moved or its sides are swapped.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "failure.hpp"
#include "rules/board.hpp"

namespace duckchess {

/// The part of an answer that is wrong. `format` is a line that is no answer at all.
enum class Field : std::uint8_t { none, format, validity, moved, captured, check, over };

std::string_view name_of(Field field);

/// The first field in which two answer lines differ. `expected` is a real answer.
Field differing_field(std::string_view expected, std::string_view actual);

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
};

/// A family of rules, such as the horse's legs.
struct Rule {
  Topic topic;
  std::optional<Kind> kind{};

  bool operator==(const Rule&) const = default;
};

/// "horse's legs"
std::string name_of(Rule rule);

/// The rules that may decide this field of the command's answer, the most particular first. There are several
/// where there are several attackers, or where there is no check but some piece is aimed at a captain.
std::vector<Rule> deciding_rules(const Board& before, Command command, Field field);

struct Identity {
  Symptom symptom = Symptom::wrong_answer;
  std::string name{};
  Field field = Field::none;
  std::vector<Rule> suspects{};  ///< Shrinking narrows these down. Empty unless the answer is wrong.

  /// The identity that is left if both failures have one cause, or nothing if they cannot.
  std::optional<Identity> common(const Identity& other) const;
  bool operator==(const Identity&) const = default;
};

/// Failures must be in the order in which they happened.
std::vector<Identity> identify(const Game& game, const std::vector<Failure>& failures);

/// "wrong answer (check): elephant's blocked check"
std::string title(const Identity& identity);

}  // namespace duckchess
