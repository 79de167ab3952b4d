#include "identity.hpp"

#include <algorithm>

namespace duckchess {
namespace {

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

Field differing_field(Answer expected, Answer actual) {
  if (expected.valid() != actual.valid()) return Field::validity;
  if (!expected.valid()) return Field::none;
  if (expected.moved != actual.moved) return Field::moved;
  if (expected.captured != actual.captured) return Field::captured;
  if (expected.check != actual.check) return Field::check;
  return expected.over != actual.over ? Field::over : Field::none;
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

bool Identity::covers(const Identity& other) const {
  const auto suspected = [&](Rule rule) {
    return suspects.empty() || std::ranges::count(suspects, rule) > 0;
  };
  return symptom == other.symptom && name == other.name && field == other.field && place == other.place &&
         std::ranges::all_of(other.suspects, suspected);
}

}  // namespace duckchess
