#include "geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "board.hpp"
#include "duckchess/text.hpp"
#include "reference/steps.hpp"

namespace duckchess {
namespace {

using reference::Offset;

std::uint16_t narrow(std::size_t number) { return static_cast<std::uint16_t>(number); }

/// The name's place in the list, to which it is added if it is new.
std::uint16_t numbered(std::vector<std::string>& names, const std::string& name) {
  const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (place == names.size()) names.push_back(name);
  return narrow(place);
}

std::string heading_name(Kind kind, Offset offset) {
  const int length = kind == Kind::car ? std::gcd(offset.x, offset.y) : 1;
  return fmt::format("{} going ({},{})", to_string(kind), offset.x / length, offset.y / length);
}

std::string_view place_name(std::size_t leg, std::size_t legs) {
  if (legs == 1) return "only";
  if (leg == 0) return "first";
  return leg + 1 == legs ? "last" : "a middle";
}

/// Where an offset leads, unless that is off the board or in a column that only pads the array.
std::optional<Square> land(Square from, Offset offset, Flaw flaw) {
  Square to = from + offset;
  if (const std::optional<int> width = width_wrapped_by(flaw)) {
    if (to.y < 0) to = {to.x - 1, to.y + *width};
    if (to.y >= *width) to = {to.x + 1, to.y - *width};
  }
  return to.on_board() ? std::optional(to) : std::nullopt;
}

/// Each step of a kind that is nearly real, with the legs of the real step that it is near.
std::vector<std::pair<reference::Step, Flaw>> near_steps_of(Kind kind) {
  const std::vector<reference::Step>& real = reference::steps_of(kind);
  std::vector<std::pair<reference::Step, Flaw>> near;
  std::vector<Square> taken{{0, 0}};
  for (const reference::Step& step : real) taken.push_back(Square{} + step.offset);
  for (const reference::Step& step : real) {
    for (const Flaw flaw : {Flaw::wraps_9, Flaw::wraps_10, Flaw::wraps_11}) near.emplace_back(step, flaw);
    for (const reference::Step& nudge : reference::steps_of(Kind::soldier)) {
      const Square offset = Square{} + step.offset + nudge.offset;
      if (std::ranges::count(taken, offset) > 0) continue;
      taken.push_back(offset);
      near.push_back({{{offset.x, offset.y}, step.legs}, Flaw::one_step_off});
    }
  }
  return near;
}

}  // namespace

Geometry::Geometry() : origins_(all_kinds.size() * square_count) {
  for (Origin& each : origins_) {
    for (auto& targets : each.to) targets.fill(-1);
  }
  for (const Kind kind : all_kinds) {
    add_real_routes(kind);
    add_near_routes(kind);
  }
  index_routes();
  for (const Kind kind : all_kinds) {
    for (const Square from : all_squares) measure_distances(kind, from);
  }
  const Position start = start_of({});
  for (const Square home : all_squares) {
    for (const Square square : all_squares) {
      if (start[home] && distance(start[home].kind(), home, square) != unreachable)
        territories_[start[home].code()] |= square;
    }
  }
}

void Geometry::add_real_routes(Kind kind) {
  const std::vector<reference::Step>& real = reference::steps_of(kind);
  const std::size_t first_step = steps_.size();
  std::vector<std::vector<std::uint16_t>> leg_classes;
  for (const reference::Step& step : real) {
    const std::string heading = heading_name(kind, step.offset);
    steps_.push_back({kind, step.offset.x, step.offset.y, Flaw::none, numbered(heading_names_, heading)});
    leg_classes.emplace_back();
    for (std::size_t leg = 0; leg < step.legs.size(); ++leg) {
      leg_classes.back().push_back(
          numbered(leg_class_names_, fmt::format("{}, {} leg", heading, place_name(leg, step.legs.size()))));
    }
  }
  for (const Square from : all_squares) {
    for (std::size_t i = 0; i < real.size(); ++i) {
      const Square to = from + real[i].offset;
      if (!to.on_board()) continue;
      Route route{{}, from, to, kind, narrow(routes_.size()), narrow(first_step + i), narrow(legs_.size())};
      for (std::size_t leg = 0; leg < real[i].legs.size(); ++leg) {
        route.legs |= from + real[i].legs[leg];
        legs_.push_back({from + real[i].legs[leg], narrow(legs_.size()), route.id, leg_classes[i][leg]});
      }
      origin(kind, from).to[0][to.index()] = static_cast<std::int16_t>(route.id);
      sources_[to.index()] |= from;
      routes_.push_back(route);
    }
  }
}

void Geometry::add_near_routes(Kind kind) {
  const auto near = near_steps_of(kind);
  const std::size_t first_step = near_steps_.size();
  for (const auto& [step, flaw] : near) near_steps_.push_back({kind, step.offset.x, step.offset.y, flaw, 0});
  for (const Square from : all_squares) {
    for (std::size_t i = 0; i < near.size(); ++i) {
      const auto& [step, flaw] = near[i];
      const std::optional<Square> to = land(from, step.offset, flaw);
      if (!to || *to == from || route(kind, from, *to) != nullptr) continue;
      Route made{{}, from, *to, kind, narrow(near_routes_.size()), narrow(first_step + i), 0};
      for (const Offset offset : step.legs) {
        const std::optional<Square> leg = land(from, offset, flaw);
        if (leg && leg != to) made.legs |= *leg;
      }
      origin(kind, from).to[static_cast<int>(flaw)][to->index()] = static_cast<std::int16_t>(made.id);
      near_routes_.push_back(made);
    }
  }
}

// Routes were made in order of kind and source, so each origin's are next to each other.
void Geometry::index_routes() {
  const auto extend = [](std::span<const Route>& run, const Route& next) {
    run = {run.empty() ? &next : run.data(), run.size() + 1};
  };
  for (const Route& each : routes_) extend(origin(each.kind, each.from).real, each);
  for (const Route& each : near_routes_) extend(origin(each.kind, each.from).near, each);
}

void Geometry::measure_distances(Kind kind, Square from) {
  auto& distances = origin(kind, from).distance;
  distances.fill(unreachable);
  distances[from.index()] = 0;
  std::vector<Square> queue{from};
  for (std::size_t next = 0; next < queue.size() && queue.size() < square_count; ++next) {
    for (const Route& each : routes(kind, queue[next])) {
      if (distances[each.to.index()] != unreachable) continue;
      distances[each.to.index()] = static_cast<std::uint8_t>(distances[each.from.index()] + 1);
      queue.push_back(each.to);
    }
  }
}

const Leg& Geometry::leg(const Route& route, Square square) const {
  return *std::ranges::find(legs(route), square, &Leg::square);
}

}  // namespace duckchess
