#include "steps.hpp"

#include <array>

namespace duckchess::reference {
namespace {

using Steps = std::vector<Step>;

/// Every choice of the rule book's s and t.
constexpr std::array<Offset, 4> signs{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

Steps captain() { return {{{1, 0}, {}}, {{-1, 0}, {}}, {{0, 1}, {}}, {{0, -1}, {}}}; }

Steps guard() {
  Steps steps;
  for (const auto [s, t] : signs) steps.push_back({{s, t}, {}});
  return steps;
}

Steps elephant() {
  Steps steps;
  for (const auto [s, t] : signs) steps.push_back({{2 * s, 2 * t}, {{s, t}}});
  return steps;
}

Steps horse() {
  Steps steps;
  for (const auto [s, t] : signs) {
    steps.push_back({{2 * s, t}, {{s, 0}}});
    steps.push_back({{s, 2 * t}, {{0, t}}});
  }
  return steps;
}

Steps car() {
  Steps steps;
  for (const Step& direction : captain()) {
    std::vector<Offset> between;
    for (int distance = 1; distance < rows; ++distance) {
      const Offset offset{distance * direction.offset.x, distance * direction.offset.y};
      steps.push_back({offset, between});
      between.push_back(offset);
    }
  }
  return steps;
}

Steps duck() {
  Steps steps;
  for (const auto [s, t] : signs) {
    steps.push_back({{3 * s, 2 * t}, {{s, 0}, {2 * s, t}}});
    steps.push_back({{2 * s, 3 * t}, {{0, t}, {s, 2 * t}}});
  }
  return steps;
}

Steps soldier() {
  Steps steps = captain();
  for (const Step& diagonal : guard()) steps.push_back(diagonal);
  return steps;
}

}  // namespace

std::array<Steps, all_kinds.size()> steps_by_kind() {
  return {captain(), guard(), elephant(), horse(), car(), duck(), soldier()};
}

std::array<StepsByOffset, all_kinds.size()> steps_by_offset() {
  std::array<StepsByOffset, all_kinds.size()> found{};
  for (const Kind kind : all_kinds) {
    for (const Step& step : steps_of(kind))
      found[index(kind)][rows + step.offset.x][rows + step.offset.y] = &step;
  }
  return found;
}

}  // namespace duckchess::reference
