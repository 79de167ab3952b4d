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

bool is_of_the_process(Symptom symptom) {
  using enum Symptom;
  constexpr std::array all{
      crash, timeout,       memory,        output_flood, unrepeatable, undefined_behaviour,
      leak,  garbled_reply, process_limit, disk_limit};
  return std::ranges::count(all, symptom) > 0;
}

std::vector<Field> differing_fields(Answer expected, Answer actual) {
  if (expected.valid() != actual.valid()) return {Field::validity};
  std::vector<Field> fields;
  if (!expected.valid()) return fields;
  if (expected.moved != actual.moved) fields.push_back(Field::moved);
  if (expected.captured != actual.captured) fields.push_back(Field::captured);
  if (expected.check != actual.check) fields.push_back(Field::check);
  if (expected.over != actual.over) fields.push_back(Field::over);
  return fields;
}

Field differing_field(Answer expected, Answer actual) {
  const std::vector<Field> fields = differing_fields(expected, actual);
  return fields.empty() ? Field::none : fields.front();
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

bool CrashSite::agrees_with(const CrashSite& other) const {
  const auto [own, others] = std::ranges::mismatch(frames, other.frames);
  const bool frames_agree = own == frames.end() || others == other.frames.end();
  return place == other.place && function == other.function && message == other.message && frames_agree &&
         frames.empty() == other.frames.empty();
}

bool Identity::covers(const Identity& other) const {
  const auto suspected = [&](Rule rule) {
    return suspects.empty() || std::ranges::count(suspects, rule) > 0;
  };
  // A garbled reply is named after a request, but which one a stray line is taken to answer depends on how
  // the engine buffers. A finding about an array is named after one of its lines.
  const bool names_agree = name == other.name || symptom == Symptom::garbled_reply || site.is_an_array();
  return symptom == other.symptom && names_agree && field == other.field && site.agrees_with(other.site) &&
         is_unreadable == other.is_unreadable && std::ranges::all_of(other.suspects, suspected);
}

}  // namespace duckchess
