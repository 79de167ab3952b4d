// The reference's offsets and legs, laid out on every square and numbered. It adds no rule of its own.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "square_set.hpp"

namespace duckchess {

/// How a step differs from one that the rules allow.
enum class Flaw : std::uint8_t {
  none,
  one_step_off,  ///< It lands beside a real target.
  // A real step that runs round the edge of an array 9, 10 or 11 wide, into the next row. It lands on the
  // same square whether the array counts from 0 or from 1.
  wraps_9,
  wraps_10,
  wraps_11,
};

inline constexpr std::array near_flaws{Flaw::one_step_off, Flaw::wraps_9, Flaw::wraps_10, Flaw::wraps_11};

/// The width of the array round which a step with that flaw runs, if it does.
constexpr std::optional<int> width_wrapped_by(Flaw flaw) {
  if (flaw == Flaw::wraps_9) return 9;
  if (flaw == Flaw::wraps_10) return 10;
  if (flaw == Flaw::wraps_11) return 11;
  return std::nullopt;
}

/// One offset of one kind of piece. For a wrapping step, it is the offset that was meant.
struct Step {
  Kind kind;
  int x;
  int y;
  Flaw flaw;
  int heading;  ///< Real steps only: its direction, which a car's steps share across distances.
};

/// A step taken from one square.
struct Route {
  SquareSet legs;
  Square from;
  Square to;
  Kind kind;
  std::uint16_t id;         ///< Its place in routes(), or in near_routes() if its step has a flaw.
  std::uint16_t step;       ///< Its place in steps(), or in near_steps().
  std::uint16_t first_leg;  ///< Real routes only: the place of its first leg in legs().

  Command command() const { return {from, to}; }
};

/// One leg of one real route.
struct Leg {
  Square square;
  std::uint16_t id;
  std::uint16_t route;
  std::uint16_t leg_class;  ///< Its heading together with its place on the route: first, last and so on.
};

class Geometry {
 public:
  static constexpr int unreachable = 99;

  Geometry();

  std::span<const Step> steps() const { return steps_; }
  std::span<const Step> near_steps() const { return near_steps_; }
  std::span<const Route> routes() const { return routes_; }
  std::span<const Route> near_routes() const { return near_routes_; }
  std::span<const Leg> legs() const { return legs_; }
  std::span<const std::string> heading_names() const { return heading_names_; }
  std::span<const std::string> leg_class_names() const { return leg_class_names_; }

  std::span<const Route> routes(Kind kind, Square from) const { return origin(kind, from).real; }
  std::span<const Route> near_routes(Kind kind, Square from) const { return origin(kind, from).near; }
  std::span<const Leg> legs(const Route& route) const {
    return legs().subspan(route.first_leg, route.legs.size());
  }
  const Leg& leg(const Route& route, Square square) const;
  int heading(const Route& route) const { return steps_[route.step].heading; }

  /// The route between two squares with this flaw, or null.
  const Route* route(Kind kind, Square from, Square to, Flaw flaw = Flaw::none) const {
    const int id = origin(kind, from).to[static_cast<int>(flaw)][to.index()];
    if (id < 0) return nullptr;
    return flaw == Flaw::none ? &routes_[id] : &near_routes_[id];
  }

  /// The squares from which some kind of piece has a route to this one.
  SquareSet sources(Square to) const { return sources_[to.index()]; }

  /// The fewest moves between two squares on an empty board, or `unreachable`.
  int distance(Kind kind, Square from, Square to) const { return origin(kind, from).distance[to.index()]; }

  /// The squares that the piece can visit in a game from the usual start.
  SquareSet territory(Piece piece) const { return territories_[piece.code()]; }

 private:
  struct Origin {
    std::span<const Route> real;
    std::span<const Route> near;
    std::array<std::array<std::int16_t, square_count>, near_flaws.size() + 1> to;  // By flaw.
    std::array<std::uint8_t, square_count> distance;
  };

  const Origin& origin(Kind kind, Square from) const {
    return origins_[index(kind) * square_count + from.index()];
  }
  Origin& origin(Kind kind, Square from) { return origins_[index(kind) * square_count + from.index()]; }
  void add_real_routes(Kind kind);
  void add_near_routes(Kind kind);
  void index_routes();
  void measure_distances(Kind kind, Square from);

  std::vector<Step> steps_;
  std::vector<Step> near_steps_;
  std::vector<Route> routes_;
  std::vector<Route> near_routes_;
  std::vector<Leg> legs_;
  std::vector<std::string> heading_names_;
  std::vector<std::string> leg_class_names_;
  std::vector<Origin> origins_;
  std::array<SquareSet, square_count> sources_;
  std::array<SquareSet, Piece::codes> territories_;
};

inline const Geometry& geometry() {
  static const Geometry instance;
  return instance;
}

}  // namespace duckchess
