// The deliberately wrong solution as an embedded engine. $FLAWED names its fault.
#pragma once

#include <cstdlib>

#include "duckchess/text.hpp"
#include "solution.hpp"

namespace flawed {

class Adapter {
 public:
  Adapter() = default;
  explicit Adapter(const duckchess::Position& position) {
    using namespace duckchess;
    solution_.red_to_move_ = position.to_move == Side::red;
    solution_.over_ =
        position.count({Side::red, Kind::captain}) + position.count({Side::blue, Kind::captain}) < 2;
    for (const Square square : all_squares) {
      solution_.at({square.x, square.y}) = letter(position[square]);
      if (position[square].is(Kind::captain))
        solution_.captains_[position[square].is(Side::red) ? 1 : 0] = {square.x, square.y};
    }
  }

  duckchess::Answer play(duckchess::Command command) {
    const std::string line = solution_.answer({command.from.x, command.from.y}, {command.to.x, command.to.y});
    return line[0] == 'I' ? duckchess::Answer{} : duckchess::parse_answer(line).value_or(duckchess::Answer{});
  }

  std::vector<duckchess::Command> moves() const {
    std::vector<duckchess::Command> moves;
    const duckchess::Position now = position();
    for (const duckchess::Square from : duckchess::all_squares) {
      if (!now[from].is(now.to_move)) continue;
      for (const duckchess::Square to : duckchess::all_squares) {
        if (solution_.valid({from.x, from.y}, {to.x, to.y})) moves.push_back({from, to});
      }
    }
    return moves;
  }

  duckchess::Position position() const {
    using namespace duckchess;
    Position position{.to_move = solution_.red_to_move_ ? Side::red : Side::blue};
    for (const Square square : all_squares) {
      const char piece = solution_.at({square.x, square.y});
      if (piece == '.') continue;
      const std::size_t code = std::string_view("KABNRDPkabnrdp").find(piece);
      position[square] = {all_sides[code / 7], all_kinds[code % 7]};
    }
    return position;
  }

 private:
  static std::vector<Fault> chosen() {
    static const char* const name = std::getenv("FLAWED");
    for (const FaultInfo& each : faults) {
      if (name != nullptr && each.name == name) return {each.fault};
    }
    return {};
  }

  Solution solution_{chosen()};
};

}  // namespace flawed
