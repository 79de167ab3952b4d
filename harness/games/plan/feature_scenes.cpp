#include "feature_scenes.hpp"

#include <map>

namespace duckchess {
namespace {

/// A route, and perhaps one of its legs.
struct Spot {
  const Route* route;
  const Leg* leg = nullptr;
};

/// The spots that have a value on an axis.
const std::vector<Spot>& spots(Axis axis, int value) {
  static const auto table = [] {
    const Geometry& all = geometry();
    std::map<std::pair<Axis, int>, std::vector<Spot>> made;
    for (const Route& route : all.routes()) {
      made[{Axis::kind, index(route.kind)}].push_back({&route});
      made[{Axis::heading, all.heading(route)}].push_back({&route});
      made[{Axis::step, route.step}].push_back({&route});
    }
    for (const Route& near : all.near_routes()) made[{Axis::near_step, near.step}].push_back({&near});
    for (const Leg& leg : all.legs())
      made[{Axis::leg_class, leg.leg_class}].push_back({&all.routes()[leg.route], &leg});
    return made;
  }();
  static const std::vector<Spot> none;
  const auto found = table.find({axis, value});
  return found == table.end() ? none : found->second;
}

class SceneMaker {
 public:
  SceneMaker(Feature feature, const Board& board, Rng& rng)
      : feature_(feature), board_(board), rng_(rng), side_(feature.side) {
    if (!info(feature.family).sided) side_ = rng.pick(all_sides);
  }

  std::optional<Scene> run() {
    const int second = feature_.second;
    const Side enemy = opponent(side_);
    switch (feature_.family) {
      case Family::move:
      case Family::near_move:
      case Family::move_leg:
        command(own_spot(), {});
        break;
      case Family::blocker:
        command(own_spot(), {}, piece_coded(second));
        break;
      case Family::step:
      case Family::blocked_target: {
        const Piece target = static_cast<Target>(second) == Target::enemy ? any_piece(enemy) : Piece{};
        command(own_spot(), target);
        break;
      }
      case Family::capture:
        command(own_spot(), {enemy, all_kinds[second]});
        break;
      case Family::own_target:
        command(own_spot(), {side_, all_kinds[second]});
        break;
      case Family::material:
        any_capture();
        break;
      case Family::refusal:
        slip(static_cast<Slip>(second));
        break;
      case Family::habit:
        habit(static_cast<Habit>(second));
        break;
      case Family::check:
      case Family::check_leg:
      case Family::check_denied:
      case Family::near_check:
        aim(side_, own_spot(captain(enemy)));
        break;
      case Family::check_blocker:
        aim(side_, own_spot(captain(enemy)), piece_coded(second));
        break;
      case Family::check_step:
        aim(side_, own_spot(captain(enemy)));
        scene_.to_move = static_cast<LastMover>(second) == LastMover::attacker ? enemy : side_;
        break;
      case Family::check_change:
        change(static_cast<Change>(second));
        break;
      case Family::attackers:
        attackers(feature_.first);
        break;
      case Family::mutual_check:
        aim(Side::red, own_spot(captain(Side::blue)));
        aim(Side::blue, any_spot(all_kinds[second], captain(Side::red)));
        break;
      case Family::own_captain:
        lay(side_, own_spot(captain(side_)), {side_, Kind::captain});
        scene_.calm = true;
        break;
      case Family::end_piece:
      case Family::ending:
        end(own_spot(captain(enemy)), static_cast<EndState>(second));
        break;
      case Family::end_state:
        end(any_attack(side_), static_cast<EndState>(second));
        break;
      case Family::after_end:
        after_end(static_cast<Speaker>(second));
        break;
      case Family::length:
      case Family::run:
      case Family::total:
        return std::nullopt;
    }
    return possible_ ? std::optional(std::move(scene_)) : std::nullopt;
  }

 private:
  void require(bool holds) { possible_ = possible_ && holds; }

  /// Where the scene puts this side's captain, or else, half the time, where it stands.
  std::optional<Square> captain(Side side) {
    for (const Placement& placement : scene_.placements) {
      if (placement.piece == Piece(side, Kind::captain)) return placement.square;
    }
    return rng_.chance(50) ? std::optional(board_.captain(side)) : std::nullopt;
  }

  Piece any_piece(Side side) {
    const SquareSet pieces = board_.pieces(side) - board_.captains();
    return pieces.empty() ? Piece(side, Kind::captain) : board_[rng_.pick(pieces)];
  }

  /// Ends at `target` if some spot with that value does.
  Spot draw(Axis axis, int value, std::optional<Square> target) {
    const std::vector<Spot>& all = spots(axis, value);
    if (all.empty()) {
      require(false);
      return {geometry().routes().data()};
    }
    if (target && axis == Axis::kind) {  // Reach is symmetric, which saves a search.
      const Square from = rng_.pick(geometry().routes(all_kinds[value], *target)).to;
      return {geometry().route(all_kinds[value], from, *target)};
    }
    const std::size_t first = rng_.below(all.size());
    for (std::size_t i = 0; target && i < all.size(); ++i) {
      if (const Spot spot = all[(first + i) % all.size()]; spot.route->to == target) return spot;
    }
    return all[first];
  }

  Spot any_spot(Kind kind, std::optional<Square> target = {}) {
    return draw(Axis::kind, index(kind), target);
  }

  /// A spot that fits the feature's first axis.
  Spot own_spot(std::optional<Square> target = {}) {
    const Geometry& all = geometry();
    const Axis axis = info(feature_.family).first;
    if (axis == Axis::route) return {&all.routes()[feature_.first]};
    if (axis == Axis::leg)
      return {&all.routes()[all.legs()[feature_.first].route], &all.legs()[feature_.first]};
    return draw(axis, feature_.first, target);
  }

  /// A piece on the source, `target` or nothing on the target, and every leg empty but the spot's own.
  void lay(Side side, Spot spot, Piece target, Piece blocker = {}) {
    const Route& route = *spot.route;
    require(scene_.put(route.from, {side, route.kind}));
    require(target ? scene_.put(route.to, target) : scene_.keep_empty(route.to));
    require(spot.leg == nullptr || scene_.put(spot.leg->square, blocker));
    require(scene_.keep_empty(spot.leg != nullptr ? route.legs - spot.leg->square : route.legs));
  }

  void command(Spot spot, Piece target, Piece blocker = {}) {
    lay(side_, spot, target, blocker);
    scene_.commands.push_back({spot.route->command(), side_});
  }

  void aim(Side side, Spot spot, Piece blocker = {}) {
    lay(side, spot, {opponent(side), Kind::captain}, blocker);
    scene_.calm = true;
  }

  /// A move, from any side of it, onto a square.
  void arrive(Piece piece, Square square) {
    const Route& route = *any_spot(piece.kind(), square).route;
    require(scene_.put(route.from, piece) && scene_.keep_empty(route.legs));
    scene_.commands.push_back({route.command(), piece.side()});
  }

  void depart(Piece piece, Square square) {
    const Route& route = rng_.pick(geometry().routes(piece.kind(), square));
    require(scene_.keep_empty(route.legs | route.to));
    scene_.commands.push_back({route.command(), piece.side()});
  }

  void slip(Slip which) {
    const Spot spot = own_spot();
    const Command move = spot.route->command();
    if (which == Slip::empty_source) {
      require(scene_.keep_empty(spot.route->legs | move.from | move.to));
    } else {
      lay(side_, spot, {});
    }
    scene_.commands.push_back({{move.from, which == Slip::no_movement ? move.from : move.to},
                               which == Slip::wrong_side ? opponent(side_) : side_});
  }

  void habit(Habit which) {
    const Side enemy = opponent(side_);
    const Spot line = any_spot(Kind::car);
    const Route& route = *line.route;
    switch (which) {
      case Habit::captain_leaves_palace:
        command(any_spot(Kind::captain), {});
        break;
      case Habit::guard_leaves_palace:
        command(any_spot(Kind::guard), {});
        break;
      case Habit::elephant_crosses_river:
        command(any_spot(Kind::elephant), {});
        break;
      case Habit::soldier_retreats:
      case Habit::soldier_sidesteps:
        command(any_spot(Kind::soldier), {});
        break;
      case Habit::flying_captain:
        scene_.commands.push_back({route.command(), side_});
        [[fallthrough]];
      case Habit::facing_captains:
        require(route.from.y == route.to.y && !route.legs.empty() &&
                scene_.put(route.from, {side_, Kind::captain}) &&
                scene_.put(route.to, {enemy, Kind::captain}) && scene_.keep_empty(route.legs));
        scene_.calm = true;
        break;
      case Habit::cannon_jump:
        require(route.legs.single() && scene_.put(route.from, {side_, Kind::duck}) &&
                scene_.put(route.legs.first(), {}) && scene_.put(route.to, any_piece(enemy)));
        scene_.commands.push_back({route.command(), side_});
        break;
      case Habit::checkmate: {  // A soldier covers both exits from a corner, and the captain cannot take it.
        const Symmetry corner = rng_.pick(all_symmetries);
        require(scene_.put(corner(Square{0, 0}), {enemy, Kind::captain}) &&
                scene_.keep_empty(corner(Square{1, 1})));
        arrive({side_, Kind::soldier}, corner(Square{1, 1}));
        break;
      }
    }
  }

  void change(Change which) {
    const Side enemy = opponent(side_);
    Spot spot = own_spot(captain(enemy));
    const Route& route = *spot.route;
    const bool needs_leg =
        which == Change::uncovered || which == Change::uncovered_by_defender || which == Change::blocked;
    if (needs_leg && route.legs.empty()) return require(false);
    const Square leg = needs_leg ? rng_.pick(route.legs) : Square{};
    const Piece helper = any_piece(which == Change::uncovered ? side_ : enemy);
    if (needs_leg && which != Change::blocked) spot.leg = &geometry().leg(route, leg);
    aim(side_, spot, helper);
    switch (which) {
      case Change::given:
        scene_.to_move = enemy;
        break;
      case Change::walked_into:
        scene_.to_move = side_;
        break;
      case Change::stands:
        command(any_spot(any_piece(side_).kind()), {});
        break;
      case Change::captain_leaves:
        depart({enemy, Kind::captain}, route.to);
        break;
      case Change::attacker_leaves:
        depart({side_, route.kind}, route.from);
        break;
      case Change::attacker_captured:
        arrive(helper, route.from);
        break;
      case Change::uncovered:
      case Change::uncovered_by_defender:
        depart(helper, leg);
        break;
      case Change::blocked:
        arrive(helper, leg);
        break;
    }
  }

  Spot any_attack(Side side) {
    const Kind kind = any_piece(side).kind();
    return any_spot(kind, captain(opponent(side)));
  }

  void aim_any(Side side) { aim(side, any_attack(side)); }

  void any_capture() {
    const SquareSet victims = board_.pieces(opponent(side_)) - board_.captains();
    if (victims.empty()) return require(false);
    const Square victim = rng_.pick(victims);
    command(any_spot(any_piece(side_).kind(), victim), board_[victim]);
  }

  void attackers(int count) {
    for (int i = 0; i < count; ++i) aim_any(side_);
    require(scene_.placements.size() == static_cast<std::size_t>(count) + 1);
  }

  void end(Spot spot, EndState state) {
    command(spot, {opponent(side_), Kind::captain});
    scene_.calm = true;
    if (state == EndState::square_attacked) aim_any(side_);
    if (state != EndState::winner_attacked) return;
    if (spot.route->kind != Kind::captain) return aim_any(opponent(side_));
    const Piece avenger = any_piece(opponent(side_));  // It waits for the winner on the loser's square.
    const Route& route = *any_spot(avenger.kind(), spot.route->to).route;
    require(scene_.put(route.from, avenger) && scene_.keep_empty(route.legs));
  }

  void after_end(Speaker speaker) {
    end(any_attack(side_), EndState::winner_safe);
    const Side side = speaker == Speaker::winner ? side_ : opponent(side_);
    const Square from = rng_.pick(board_.pieces(side));
    const Route& route = rng_.pick(geometry().routes(board_[from].kind(), from));
    lay(side, {&route}, {});
    scene_.commands.push_back({route.command(), side});
  }

  Feature feature_;
  const Board& board_;
  Rng& rng_;
  Side side_;
  Scene scene_;
  bool possible_ = true;
};

}  // namespace

std::optional<Scene> scene_for(FeatureId feature, const Board& board, Rng& rng) {
  if (board.over()) return std::nullopt;
  return SceneMaker(feature_index().feature(feature), board, rng).run();
}

}  // namespace duckchess
