#include "leaning.hpp"

namespace duckchess {

/// Short spells keep the cost of failing to a small share of the time, and give a second bug of the same
/// piece many chances. Long ones let a process grow old. Each kind gets half of the time.
void Leaning::after(const BugTracker::Heard& heard, double seconds_lost, double now) {
  constexpr double to_start_again = 0.01;
  constexpr double spell_for_each_second_lost = 5;
  constexpr double long_spell_share = 0.1;  // Of the search so far.
  Avoided& avoided = by_look_[heard.look];
  avoided.seconds_lost += seconds_lost;
  avoided.needs = heard.needs;
  // An engine that is not asked to play is still told each position.
  if (avoided.needs.empty()) avoided.needs = {{.requests = {Ask::play}}};
  const bool began_before_the_spell =
      now < avoided.until && std::ranges::count(avoided.needs, avoided.left_out) > 0;
  if (began_before_the_spell) return;

  avoided.left_out = avoided.needs[avoided.turns++ % avoided.needs.size()];
  double spell = spell_for_each_second_lost * (seconds_lost + to_start_again);
  if (avoided.in_long_spells < avoided.in_short_spells) {
    spell = std::max(spell, long_spell_share * now);
    avoided.in_long_spells += spell;
  } else {
    avoided.in_short_spells += spell;
  }
  avoided.until = now + spell;
}

Omissions Leaning::at(double now) const {
  Omissions all;
  for (const auto& [number, avoided] : by_look_) {
    if (now < avoided.until) all.add(avoided.left_out);
  }
  return all;
}

Omissions Leaning::for_fixed_games() const {
  constexpr double dear = 1;  // One hang takes longer, and so do some dozens of crashes.
  const auto is_a_question = [](const Omissions& need) {
    return need.kinds.none() && !need.requests.has(Ask::play);
  };
  Omissions all;
  for (const auto& [number, avoided] : by_look_) {
    if (const auto question = std::ranges::find_if(avoided.needs, is_a_question);
        question != avoided.needs.end()) {
      all.add(*question);
    } else if (avoided.seconds_lost > dear) {
      all.add(avoided.left_out);
    }
  }
  return all;
}

}  // namespace duckchess
