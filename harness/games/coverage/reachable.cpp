// A feature is unreachable if:
// - a piece would have to stand on a square that it cannot walk to from the start on an empty board. A guard
//   visits 45 squares, and an elephant 12;
// - it needs two captains of one side;
// - it is always masked, as by a blocker that gives check itself. Adjacent captains always attack each other,
//   so their check is one feature and not two.
// Tests check this in both directions: the suite reaches every other feature, and no game shows one of these.
#include "reachable.hpp"

#include <bitset>

namespace duckchess {
namespace {

class Survey {
 public:
  std::vector<FeatureId> run() {
    for (const Side side : all_sides) by_side(side);
    for (int material = 2; material <= 32; ++material) mark(Family::material, Side::red, material);
    mark_variants(Family::length, Side::red, 0);
    for (const Measure measure : all_measures) {
      for (const Event event : all_events) {
        for (std::size_t i = 0; i < milestones(measure, event).size(); ++i)
          mark(family_of(measure), Side::red, event, i);
      }
    }

    std::vector<FeatureId> features;
    for (FeatureId id = 0; id < feature_id_limit; ++id) {
      if (marked_[id]) features.push_back(id);
    }
    return features;
  }

 private:
  void by_side(Side side) {
    for (const Route& route : all_.routes()) {
      if (can_stand({side, route.kind}, route.from)) along(side, route);
    }
    for (const Route& near : all_.near_routes()) {
      if (!can_stand({side, near.kind}, near.from)) continue;
      mark(Family::near_move, side, near.step);
      mark(Family::near_check, side, near.step);
    }
    for (const Kind kind : all_kinds) by_kind(side, kind);
    for (const Family family : {Family::habit, Family::end_state, Family::after_end})
      mark_variants(family, side, 0);
    for (int attackers = 1; attackers <= 3; ++attackers) mark(Family::attackers, side, attackers);
  }

  template <class... Values>
  void mark(Family family, Side side, Values... values) {
    marked_.set(feature_index().id(family, side, values...));
  }
  template <class First>
  void mark_variants(Family family, Side side, First first) {
    for (std::size_t variant = 0; variant < info(family).variants.size(); ++variant)
      mark(family, side, first, variant);
  }
  bool can_stand(Piece piece, Square square) const { return all_.territory(piece).contains(square); }

  void along(Side side, const Route& route) {
    const bool captain = route.kind == Kind::captain;
    mark(Family::move, side, route.id);
    mark_variants(Family::step, side, route.step);
    mark(Family::check, captain ? Side::red : side, route.id);
    mark_variants(Family::check_step, side, route.step);
    if (!captain) mark(Family::own_captain, side, all_.heading(route));
    for (const Kind kind : all_kinds) {
      if (kind != Kind::captain && can_stand({opponent(side), kind}, route.to))
        mark(Family::capture, side, route.kind, kind);
      if (can_stand({side, kind}, route.to) && !(captain && kind == Kind::captain)) {
        mark(Family::own_target, side, all_.heading(route), kind);
      }
    }
    for (const Leg& leg : all_.legs(route)) at_leg(side, route, leg);
  }

  void at_leg(Side side, const Route& route, const Leg& leg) {
    mark(Family::move_leg, side, leg.id);
    mark(Family::check_leg, side, leg.id);
    mark(Family::check_denied, side, leg.leg_class);
    mark_variants(Family::blocked_target, side, leg.leg_class);
    for (const Side owner : all_sides) {
      for (const Kind kind : all_kinds) {
        const Piece blocker(owner, kind);
        if (!can_stand(blocker, leg.square)) continue;
        mark(Family::blocker, side, leg.leg_class, blocker.code());
        const bool checks_itself = owner == side && all_.route(kind, leg.square, route.to) != nullptr;
        const bool is_the_target = owner != side && kind == Kind::captain;
        if (!checks_itself && !is_the_target)
          mark(Family::check_blocker, side, leg.leg_class, blocker.code());
      }
    }
  }

  void by_kind(Side side, Kind kind) {
    const bool captain = kind == Kind::captain;
    const bool has_legs = !captain && kind != Kind::guard && kind != Kind::soldier;
    mark_variants(Family::refusal, side, kind);
    mark_variants(Family::ending, side, kind);
    mark(Family::end_piece, Side::red, kind);
    for (const Kind other : all_kinds) {
      if (captain == (other == Kind::captain)) mark(Family::mutual_check, Side::red, kind, other);
    }
    using enum Change;
    for (const Change change : {given, walked_into, stands, captain_leaves, attacker_leaves})
      mark(Family::check_change, side, kind, change);
    if (!captain) mark(Family::check_change, side, kind, attacker_captured);
    if (!has_legs) return;
    for (const Change change : {uncovered, uncovered_by_defender, blocked})
      mark(Family::check_change, side, kind, change);
  }

  const Geometry& all_ = geometry();
  std::bitset<feature_id_limit> marked_;
};

}  // namespace

std::span<const FeatureId> reachable_features() {
  static const std::vector<FeatureId> features = Survey().run();
  return features;
}

}  // namespace duckchess
