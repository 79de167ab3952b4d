// A contestant's solution that makes whichever mistakes it is told to. It shares nothing with the product.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "faults.hpp"

namespace flawed {

struct Point {
  int x;
  int y;
  bool operator==(const Point&) const = default;
};

/// One entry of the move or check table that is lost, or that loses one leg.
struct LostEntry {
  bool of_check;
  char piece;  ///< Its FEN letter.
  Point from;
  Point to;
  std::optional<Point> leg;
};

/// What a crash is in this process, so that tests can run the solution without one of their own.
struct Crash {};

class Solution {
 public:
  explicit Solution(const std::vector<Fault>& chosen, std::optional<LostEntry> lost = {});

  /// The contest's output for these commands. Throws Crash.
  std::string solve(const std::vector<std::array<int, 4>>& commands);

 private:
  friend class Adapter;

  enum class Purpose : std::uint8_t { move, check };

  bool has(Fault fault) const { return chosen_[static_cast<std::size_t>(fault)]; }
  char& at(Point point) { return board_[point.x][point.y]; }
  char at(Point point) const { return board_[point.x][point.y]; }

  bool shape_fits(char piece, Point from, Point to, Purpose purpose) const;
  std::vector<Point> legs(char piece, Point from, Point to, Purpose purpose) const;
  bool reaches(char piece, Point from, Point to, Purpose purpose) const;
  bool kept_by_habit(char piece, Point from, Point to) const;
  bool open_column(Point from, Point to) const;
  bool car_scan_reaches(Point from, Point to) const;
  int attackers(bool red, Point captain) const;
  bool in_check(bool red) const;
  bool mated(bool red) const;
  bool valid(Point from, Point to) const;
  void move(Point from, Point to);
  bool check(Point to, char captured) const;
  std::string answer(Point from, Point to);

  std::bitset<64> chosen_;
  std::vector<LostEntry> lost_;
  std::array<std::string, 10> board_;
  std::array<Point, 2> captains_{{{9, 4}, {0, 4}}};  // Blue, red.
  bool red_to_move_ = true;
  bool over_ = false;
  bool check_before_ = false;
  char last_captured_ = '.';
  int moves_made_ = 0;
  int commands_left_ = 0;
};

}  // namespace flawed
