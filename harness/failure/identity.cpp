#include "identity.hpp"

#include <algorithm>
#include <array>

#include "duckchess/text.hpp"

namespace duckchess {
namespace {

std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= line.size() && fields.size() <= 4; start += fields.back().size() + 1) {
    fields.push_back(line.substr(start, line.find(';', start) - start));
  }
  return fields;
}

Rule validity_rule(const Board& before, Command command) {
  switch (before.refusal(command)) {
    case Refusal::game_over:
      return {Topic::after_end};
    case Refusal::off_board:
      return {Topic::off_board};
    case Refusal::empty_source:
      return {Topic::empty_source};
    case Refusal::wrong_side:
      return {Topic::wrong_side};
    case Refusal::no_movement:
      return {Topic::no_movement};
    case Refusal::own_piece:
      return {Topic::own_piece};
    case Refusal::out_of_reach:
      return {Topic::reach, before[command.from].kind()};
    case Refusal::blocked:
      return {Topic::legs, before[command.from].kind()};
    case Refusal::none:
      break;
  }
  return {Topic::moves, before[command.from].kind()};
}

std::vector<Rule> check_rules(const Board& after) {
  if (after.over()) return {{Topic::check_at_end}};
  const std::vector<Threat> threats = after.threats();
  const bool check = std::ranges::any_of(threats, &Threat::open);
  std::vector<Rule> rules;
  for (const Threat& threat : threats) {
    const Rule rule{check ? Topic::check : Topic::blocked_check, threat.route->kind};
    if (threat.open() == check && std::ranges::count(rules, rule) == 0) rules.push_back(rule);
  }
  if (!check) rules.push_back({Topic::no_attacker});
  return rules;
}

}  // namespace

std::string_view name_of(Field field) {
  constexpr std::array names{"none", "format", "validity", "moved", "captured", "check", "over"};
  return names.at(static_cast<std::size_t>(field));
}

Field differing_field(std::string_view expected, std::string_view actual) {
  if (expected == actual) return Field::none;
  const std::vector<std::string_view> wanted = fields_of(expected);
  const std::vector<std::string_view> got = fields_of(actual);
  if (got.size() != 4) return actual == to_string(Answer{}) ? Field::validity : Field::format;
  if (wanted.size() != 4) return Field::validity;
  constexpr std::array fields{Field::moved, Field::captured, Field::check, Field::over};
  const auto first = static_cast<std::size_t>(std::ranges::mismatch(wanted, got).in1 - wanted.begin());
  const bool misspelt_flag = first >= 2 && got[first] != "yes" && got[first] != "no";
  return misspelt_flag ? Field::format : fields.at(first);
}

std::string name_of(Rule rule) {
  constexpr std::array names{"moves",
                             "legs",
                             "reach",
                             "own piece on the target",
                             "out of turn",
                             "empty source",
                             "no movement",
                             "off the board",
                             "after the end",
                             "naming the mover",
                             "naming the captured piece",
                             "nothing is captured",
                             "taking a captain",
                             "play goes on",
                             "check",
                             "blocked check",
                             "no check at the end",
                             "no attacker"};
  const std::string name = names.at(static_cast<std::size_t>(rule.topic));
  return rule.kind ? to_string(*rule.kind) + "'s " + name : name;
}

std::vector<Rule> deciding_rules(const Board& before, Command command, Field field) {
  if (field == Field::none || field == Field::format) return {};
  if (field == Field::validity || !before.allows(command)) return {validity_rule(before, command)};
  if (field == Field::moved) return {{Topic::naming}};
  if (field == Field::captured) return {{before[command.to] ? Topic::capture : Topic::no_capture}};
  if (field == Field::over)
    return {{before[command.to].is(Kind::captain) ? Topic::captain_taken : Topic::play_goes_on}};
  return check_rules(before.after(command));
}

std::optional<Identity> Identity::common(const Identity& other) const {
  if (symptom != other.symptom || name != other.name || field != other.field) return std::nullopt;
  Identity both = *this;
  std::erase_if(both.suspects, [&](Rule rule) { return std::ranges::count(other.suspects, rule) == 0; });
  return both.suspects.empty() && !suspects.empty() ? std::nullopt : std::optional(both);
}

std::vector<Identity> identify(const Game& game, const std::vector<Failure>& failures) {
  std::vector<Identity> identities;
  Board board = Board::of(game);
  std::size_t played = 0;
  for (const Failure& failure : failures) {
    Identity& identity = identities.emplace_back(Identity{failure.symptom, failure.name});
    if (failure.symptom != Symptom::wrong_answer || !failure.after) continue;
    while (played + 1 < *failure.after) board.play(game.commands[played++]);
    identity.field = differing_field(failure.expected, failure.actual);
    identity.suspects = deciding_rules(board, game.commands[played], identity.field);
  }
  return identities;
}

std::string title(const Identity& identity) {
  std::string text(name_of(identity.symptom));
  if (identity.field != Field::none) text += " (" + std::string(name_of(identity.field)) + ")";
  if (!identity.name.empty()) text += ": " + identity.name;
  if (!identity.suspects.empty()) text += ": " + name_of(identity.suspects.front());
  return text;
}

}  // namespace duckchess
