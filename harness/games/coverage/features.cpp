#include "features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "duckchess/text.hpp"

namespace duckchess {
namespace {

std::size_t axis_size(const FamilyInfo& family, Axis axis) {
  switch (axis) {
    case Axis::none:
      return 1;
    case Axis::kind:
      return all_kinds.size();
    case Axis::piece:
      return Piece::codes;
    case Axis::amount:
      return 33;
    case Axis::variant:
      return family.variants.size();
    case Axis::heading:
      return geometry().heading_names().size();
    case Axis::step:
      return geometry().steps().size();
    case Axis::near_step:
      return geometry().near_steps().size();
    case Axis::route:
      return geometry().routes().size();
    case Axis::leg_class:
      return geometry().leg_class_names().size();
    case Axis::leg:
      return geometry().legs().size();
    case Axis::event:
      return all_events.size();
    case Axis::milestone:
      return most_milestones;
  }
  return 0;
}

std::string name_of(const Step& step) {
  constexpr std::array flaws{"", " (one step off)", " round the edge", " round the edge of an array 10 wide",
                             " round the edge of an array 11 wide"};
  return fmt::format("{} by ({},{}){}", to_string(step.kind), step.x, step.y,
                     flaws[static_cast<int>(step.flaw)]);
}

std::string name_of(const Route& route) {
  return fmt::format("{} {} to {}", to_string(route.kind), to_string(route.from), to_string(route.to));
}

std::string value_name(const FamilyInfo& family, Axis axis, int value) {
  const Geometry& all = geometry();
  switch (axis) {
    case Axis::none:
    case Axis::milestone:
      return "";
    case Axis::event:
      return name_of(all_events[value]);
    case Axis::kind:
      return to_string(all_kinds[value]);
    case Axis::piece:
      return to_string(piece_coded(value));
    case Axis::amount:
      return std::to_string(value);
    case Axis::variant:
      return std::string(family.variants[value]);
    case Axis::heading:
      return all.heading_names()[value];
    case Axis::step:
      return name_of(all.steps()[value]);
    case Axis::near_step:
      return name_of(all.near_steps()[value]);
    case Axis::route:
      return name_of(all.routes()[value]);
    case Axis::leg_class:
      return all.leg_class_names()[value];
    case Axis::leg:
      return name_of(all.routes()[all.legs()[value].route]) + ", leg " + to_string(all.legs()[value].square);
  }
  return "";
}

}  // namespace

std::span<const FamilyInfo> families() {
  using enum Breadth;
  static const std::vector<FamilyInfo> all{
      {"step", core, true, Axis::step, Axis::variant, {"to an empty square", "capturing"}},
      {"capture", core, true, Axis::kind, Axis::kind, {}},
      {"own-target", core, true, Axis::heading, Axis::kind, {}},
      {"blocked-target", core, true, Axis::leg_class, Axis::variant, {"to an empty square", "onto an enemy"}},
      {"refusal",
       core,
       true,
       Axis::kind,
       Axis::variant,
       {"moved out of turn", "no movement", "from an empty square"}},
      {"habit",
       core,
       true,
       Axis::none,
       Axis::variant,
       {"captain leaves the palace", "guard leaves the palace", "elephant crosses the river",
        "soldier retreats", "soldier sidesteps before the river", "flying captain refused",
        "duck refused a cannon's jump", "facing captains are no check", "checkmate is not the end"}},
      {"check-step",
       core,
       true,
       Axis::step,
       Axis::variant,
       {"after the attacker's turn", "after the defender's turn"}},
      {"check-denied", core, true, Axis::leg_class, Axis::none, {}},
      {"check-change",
       core,
       true,
       Axis::kind,
       Axis::variant,
       {"given", "walked into", "left standing", "the captain leaves", "the attacker leaves",
        "the attacker is captured", "uncovered", "uncovered by the defender", "blocked by the move"}},
      {"attackers", core, true, Axis::amount, Axis::none, {}},
      {"mutual-check", core, false, Axis::kind, Axis::kind, {}},
      {"own-captain", core, true, Axis::heading, Axis::none, {}},
      {"end-piece", core, false, Axis::kind, Axis::none, {}},
      {"end-state",
       core,
       true,
       Axis::none,
       Axis::variant,
       {"winner safe", "winner attacked", "the square still attacked"}},
      {"after-end", core, true, Axis::none, Axis::variant, {"a move by the winner", "a move by the loser"}},
      {"material", core, false, Axis::amount, Axis::none, {}},
      {"length", core, false, Axis::none, Axis::variant, {"no commands", "1,000 valid moves"}},
      {"run", core, false, Axis::event, Axis::milestone, {}},
      {"total", core, false, Axis::event, Axis::milestone, {}},
      {"blocker", broad, true, Axis::leg_class, Axis::piece, {}},
      {"check-blocker", broad, true, Axis::leg_class, Axis::piece, {}},
      {"near-move", broad, true, Axis::near_step, Axis::none, {}},
      {"near-check", broad, true, Axis::near_step, Axis::none, {}},
      {"ending", broad, true, Axis::kind, Axis::variant, {"winner safe", "winner attacked"}},
      {"move", fine, true, Axis::route, Axis::none, {}},
      {"move-leg", fine, true, Axis::leg, Axis::none, {}},
      {"check", fine, true, Axis::route, Axis::none, {}},
      {"check-leg", fine, true, Axis::leg, Axis::none, {}},
  };
  return all;
}

FeatureIndex::FeatureIndex() {
  for (const FamilyInfo& family : families()) {
    const std::size_t firsts = axis_size(family, family.first);
    const std::size_t seconds = axis_size(family, family.second);
    blocks_.push_back(
        {static_cast<int>(breadths_.size()), static_cast<int>(firsts), static_cast<int>(seconds)});
    breadths_.resize(breadths_.size() + all_sides.size() * firsts * seconds, family.breadth);
  }
  if (breadths_.size() > feature_id_limit)
    throw std::logic_error("there are more features than feature_id_limit");
}

Feature FeatureIndex::feature(FeatureId id) const {
  const auto block = std::ranges::upper_bound(blocks_, static_cast<int>(id), {}, &Block::base) - 1;
  const int within = static_cast<int>(id) - block->base;
  return {static_cast<Family>(block - blocks_.begin()), all_sides[within / block->seconds / block->firsts],
          within / block->seconds % block->firsts, within % block->seconds};
}

std::string describe(FeatureId id) {
  const Feature feature = feature_index().feature(id);
  const FamilyInfo& family = info(feature.family);
  std::string text = std::string(family.name) + ":";
  for (const std::string& part :
       {family.sided ? to_string(feature.side) : "", value_name(family, family.first, feature.first),
        value_name(family, family.second, feature.second)}) {
    if (!part.empty()) text += (text.ends_with(':') ? " " : ", ") + part;
  }
  if (family.second != Axis::milestone) return text;
  const Measure measure = feature.family == Family::run ? Measure::run : Measure::total;
  return fmt::format("{}, {} times", text, milestones(measure, all_events[feature.first]).at(feature.second));
}

Piece piece_coded(int code) { return {all_sides.at(code / 8), all_kinds.at(code % 8 - 1)}; }

}  // namespace duckchess
