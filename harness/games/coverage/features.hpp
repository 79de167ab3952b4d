// The game's observable situations, named and numbered. Each belongs to a family, and is told from the
// others there by a side and two numbers, whose meanings are the family's axes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules/geometry.hpp"
#include "shape.hpp"

namespace duckchess {

/// To add a family:
/// 1. Add its row to the table in features.cpp, in the same place as here.
/// 2. Make observe.cpp report it, and make reachable.cpp say which of its members a game can show.
/// 3. Give it a scene in plan/feature_scenes.cpp. The build plans the suite, and fails if it cannot reach a
///    feature.
/// 4. Write the ten files again, as docs/test-data.md says, and update the table on that page.
enum class Family : std::uint8_t {
  step,
  capture,
  own_target,
  blocked_target,
  refusal,
  habit,
  check_step,
  check_denied,
  check_change,
  attackers,
  mutual_check,
  own_captain,
  end_piece,
  end_state,
  after_end,
  material,
  length,
  run,
  total,
  blocker,
  check_blocker,
  near_move,
  near_check,
  ending,
  move,
  move_leg,
  check,
  check_leg,
};

inline Family family_of(Measure measure) { return measure == Measure::run ? Family::run : Family::total; }

/// How many programs are likely to go wrong on one feature of the family. Suites take the widest first.
enum class Breadth : std::uint8_t { core, broad, fine };

enum class Axis : std::uint8_t {
  none,
  kind,
  piece,
  amount,
  variant,
  event,
  milestone,
  heading,
  step,
  near_step,
  route,
  leg_class,
  leg,  // As numbered by Geometry.
};

// The variants of some families.
enum class Target : std::uint8_t { empty, enemy };
enum class Slip : std::uint8_t { wrong_side, no_movement, empty_source };
enum class Habit : std::uint8_t {
  captain_leaves_palace,
  guard_leaves_palace,
  elephant_crosses_river,
  soldier_retreats,
  soldier_sidesteps,
  flying_captain,
  cannon_jump,
  facing_captains,
  checkmate,
};
enum class Change : std::uint8_t {
  given,
  walked_into,
  stands,
  captain_leaves,
  attacker_leaves,
  attacker_captured,
  uncovered,
  uncovered_by_defender,
  blocked,
};
enum class LastMover : std::uint8_t { attacker, defender };
enum class EndState : std::uint8_t { winner_safe, winner_attacked, square_attacked };
enum class Length : std::uint8_t { no_commands, thousand_moves };
enum class Speaker : std::uint8_t { winner, loser };

struct FamilyInfo {
  std::string_view name;
  Breadth breadth;
  bool sided;
  Axis first;
  Axis second;
  std::vector<std::string_view> variants;
};

/// In the order of Family.
std::span<const FamilyInfo> families();
inline const FamilyInfo& info(Family family) { return families()[static_cast<std::size_t>(family)]; }

struct Feature {
  Family family;
  Side side;  ///< The mover, the attacker or the winner. Red in a family without sides.
  int first;
  int second;
};

using FeatureId = std::uint32_t;

/// Ids are below this. Not all of them can be reached.
inline constexpr std::size_t feature_id_limit = 52 * std::size_t{1024};

/// Numbers the features densely, family after family.
class FeatureIndex {
 public:
  FeatureIndex();

  /// `first` and `second` are numbers, kinds or variants.
  template <class First = int, class Second = int>
  FeatureId id(Family family, Side side, First first = {}, Second second = {}) const {
    const Block& block = blocks_[static_cast<std::size_t>(family)];
    return block.base + (index(side) * block.firsts + static_cast<int>(first)) * block.seconds +
           static_cast<int>(second);
  }
  Feature feature(FeatureId id) const;
  Breadth breadth(FeatureId id) const { return breadths_[id]; }

 private:
  struct Block {
    int base;
    int firsts;
    int seconds;
  };
  std::vector<Block> blocks_;
  std::vector<Breadth> breadths_;
};

inline const FeatureIndex& feature_index() {
  static const FeatureIndex instance;
  return instance;
}

/// "move-leg: red, horse (0,1) to (2,2), leg (1,1)"
std::string describe(FeatureId id);

/// The piece that a number on Axis::piece stands for.
Piece piece_coded(int code);

}  // namespace duckchess
