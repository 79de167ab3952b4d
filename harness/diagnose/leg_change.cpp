#include "diagnose/leg_change.hpp"

#include <cstdlib>

namespace duckchess {

LegChange::LegChange(const RuleEdit& edit) : step(edit.step().value_or(Square{})), tested(edit.tested) {
  const Square from(step.x < 0 ? rows - 1 : 0, step.y < 0 ? columns - 1 : 0);
  const std::optional<Kind> kind = edit.kind();
  if (edit.waived != objection::blocked || !edit.is_of_one_step() || edit.second_way || !kind) return;
  const Route* const route = geometry().route(*kind, from, {from.x + step.x, from.y + step.y});
  for (const Square leg : route->legs) {
    if (const Relative where{{leg.x - from.x, leg.y - from.y}}; std::erase(tested, where) == 0)
      legs.push_back(where);
  }
}

std::optional<LegChange> LegChange::along_the_move() const {
  const bool has_two_sides = step.x != 0 && step.y != 0 && std::abs(step.x) != std::abs(step.y);
  if (!has_two_sides || std::ranges::any_of(tested, &Relative::is_mixed_up)) return std::nullopt;
  LegChange along = *this;
  const auto turn = [&](Square& offset) {
    offset = {step.x < 0 ? -offset.x : offset.x, step.y < 0 ? -offset.y : offset.y};
    if (std::abs(step.x) < std::abs(step.y)) std::swap(offset.x, offset.y);
  };
  turn(along.step);
  for (Relative& where : along.tested) turn(where.offset);
  for (Relative& where : along.legs) turn(where.offset);
  return along;
}

}  // namespace duckchess
