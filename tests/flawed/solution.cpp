#include "solution.hpp"

#include <algorithm>
#include <cstdlib>

namespace flawed {
namespace {

using enum Fault;

bool is_red(char piece) { return piece >= 'A' && piece <= 'Z'; }
bool belongs(char piece, bool red) { return piece != '.' && is_red(piece) == red; }
char kind_of(char piece) { return is_red(piece) ? static_cast<char>(piece - 'A' + 'a') : piece; }
int sign(int number) { return std::clamp(number, -1, 1); }
bool inside(Point point) { return point.x >= 0 && point.x < 10 && point.y >= 0 && point.y < 9; }

std::string name_of(char piece) {
  constexpr std::array names{"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
  if (piece == '.') return "NA";
  return std::string(is_red(piece) ? "red " : "blue ") +
         names.at(std::string_view("kabnrdp").find(kind_of(piece)));
}

constexpr auto points = [] {
  std::array<Point, 90> all{};
  for (int i = 0; i < 90; ++i) all[i] = {i / 9, i % 9};
  return all;
}();

}  // namespace

Solution::Solution(const std::vector<Fault>& chosen, std::optional<LostEntry> lost)
    : board_{"RNBAKABNR", ".........", "D.......D", "P.P.P.P.P", ".........",
             ".........", "p.p.p.p.p", "d.......d", ".........", "rnbakabnr"} {
  for (const Fault fault : chosen) chosen_.set(static_cast<std::size_t>(fault));
  if (lost) lost_.push_back(*lost);
  if (has(one_horse_move_missing)) lost_.push_back({false, 'n', {3, 7}, {1, 8}, {}});
  if (has(one_duck_leg_missing)) lost_.push_back({false, 'D', {5, 6}, {8, 4}, Point{7, 5}});
  if (has(one_soldier_check_missing)) lost_.push_back({true, 'P', {6, 1}, {7, 2}, {}});
  if (has(one_car_check_leg_missing)) lost_.push_back({true, 'r', {2, 8}, {2, 2}, Point{2, 5}});
}

bool Solution::shape_fits(char piece, Point from, Point to, Purpose purpose) const {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  const int flat = std::abs(9 * (to.x - from.x) + to.y - from.y);
  const bool checking = purpose == Purpose::check;
  switch (kind_of(piece)) {
    case 'k':
      if (checking) return dx + dy == 1 && !has(captain_never_checks);
      // The loop runs on into the guard's directions, which follow in the same array.
      return dx + dy == 1 || (has(captain_moves_diagonally) && dx * dy == 1) ||
             (has(direction_loop_too_long) && to == Point{from.x + 1, from.y + 1});
    case 'a':
      if (has(one_guard_move_extra) && !checking && piece == 'a' && from == Point{7, 3} && to == Point{6, 3})
        return true;
      return dx * dy == 1 && !(checking && has(guard_never_checks));
    case 'b':
      return dx == 2 && dy == 2;
    case 'n':
      return dx * dy == 2 || (checking && has(horse_check_wraps) && (flat == 7 || flat == 11) && dy == 7);
    case 'd':
      return dx * dy == 6 && dx + dy == 5;
    case 'r':
      return (dx == 0) != (dy == 0) && !(has(car_stops_at_eight) && dx == 9);
    default:
      return std::max(dx, dy) == 1 || (has(soldier_wraps) && !checking && flat == 1);
  }
}

std::vector<Point> Solution::legs(char piece, Point from, Point to, Purpose purpose) const {
  const bool checking = purpose == Purpose::check;
  const Point step{sign(to.x - from.x), sign(to.y - from.y)};
  const Point diagonal{from.x + step.x, from.y + step.y};
  const Point straight = std::abs(to.x - from.x) > std::abs(to.y - from.y) ? Point{diagonal.x, from.y}
                                                                           : Point{from.x, diagonal.y};
  std::vector<Point> all;
  switch (kind_of(piece)) {
    case 'b':
      if (!(checking && has(elephant_check_ignores_leg))) all = {diagonal};
      break;
    case 'n':
      all = {has(horse_legs_diagonal) ? diagonal : straight};
      break;
    case 'd':
      if (!(checking && has(duck_check_ignores_first_leg))) all.push_back(straight);
      if (checking || !has(duck_ignores_second_leg)) all.push_back({to.x - step.x, to.y - step.y});
      break;
    case 'r':
      for (Point point = diagonal; point != to; point = {point.x + step.x, point.y + step.y})
        all.push_back(point);
      if (has(car_skips_last_blocker) && step.x < 0 && !all.empty()) all.pop_back();
      break;
    default:
      break;
  }
  return all;
}

bool Solution::reaches(char piece, Point from, Point to, Purpose purpose) const {
  if (!shape_fits(piece, from, to, purpose)) return false;
  std::vector<Point> needed = legs(piece, from, to, purpose);
  for (const LostEntry& entry : lost_) {
    if (entry.of_check != (purpose == Purpose::check) || entry.piece != piece || entry.from != from ||
        entry.to != to)
      continue;
    if (!entry.leg) return false;
    std::erase(needed, *entry.leg);
  }
  return std::ranges::all_of(needed, [&](Point leg) {
    return at(leg) == '.' ||
           (has(own_piece_blocks_no_horse) && kind_of(piece) == 'n' && belongs(at(leg), is_red(piece))) ||
           (has(captain_blocks_no_car) && kind_of(piece) == 'r' && kind_of(at(leg)) == 'k');
  });
}

bool Solution::kept_by_habit(char piece, Point from, Point to) const {
  const int rank = is_red(piece) ? to.x : 9 - to.x;
  const bool outside_palace = rank > 2 || to.y < 3 || to.y > 5;
  switch (kind_of(piece)) {
    case 'k':
      return has(captain_kept_in_palace) && outside_palace;
    case 'a':
      return has(guard_kept_in_palace) && outside_palace;
    case 'b':
      return has(elephant_stops_at_river) && rank > 4;
    case 'p':
      return has(soldier_never_retreats) && (is_red(piece) ? to.x < from.x : to.x > from.x);
    default:
      return false;
  }
}

bool Solution::open_column(Point from, Point to) const {
  return from.y == to.y && reaches('r', from, to, Purpose::move);
}

/// Looks up, down, right and left, and stops altogether at the first piece that it meets.
bool Solution::car_scan_reaches(Point from, Point to) const {
  for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
    for (Point point{from.x + step.x, from.y + step.y}; inside(point);
         point = {point.x + step.x, point.y + step.y}) {
      if (at(point) != '.') return point == to;
    }
  }
  return false;
}

int Solution::attackers(bool red, Point captain) const {
  return static_cast<int>(std::ranges::count_if(points, [&](Point from) {
    if (!belongs(at(from), red)) return false;
    if (has(car_check_scan_gives_up) && kind_of(at(from)) == 'r') return car_scan_reaches(from, captain);
    return reaches(at(from), from, captain, Purpose::check);
  }));
}

bool Solution::in_check(bool red) const { return attackers(!red, captains_[red ? 1 : 0]) > 0; }

bool Solution::mated(bool red) const {
  if (!in_check(red)) return false;
  for (const Point from : points) {
    for (const Point to : points) {
      if (!valid(from, to)) continue;
      Solution trial = *this;
      trial.move(from, to);
      if (trial.over_ || !trial.in_check(red)) return false;
    }
  }
  return true;
}

bool Solution::valid(Point from, Point to) const {
  if ((over_ && !has(moves_after_end)) || !inside(from) || !inside(to) || !belongs(at(from), red_to_move_))
    return false;
  const char piece = at(from);
  if (from == to) return has(null_move_passes);
  if (belongs(at(to), red_to_move_) && !(has(car_takes_own_piece) && kind_of(piece) == 'r')) return false;
  if (has(flying_captain) && kind_of(piece) == 'k' && kind_of(at(to)) == 'k' && open_column(from, to))
    return true;
  if (!reaches(piece, from, to, Purpose::move) || kept_by_habit(piece, from, to)) return false;
  if (!has(moving_into_check_refused)) return true;
  Solution trial = *this;
  trial.move(from, to);
  return trial.over_ || !trial.in_check(red_to_move_);
}

void Solution::move(Point from, Point to) {
  const char piece = at(from);
  const char captured = at(to);
  over_ = over_ || (kind_of(captured) == 'k' && from != to);
  if (kind_of(piece) == 'k' && !(has(captain_square_stale) && captured != '.'))
    captains_[is_red(piece) ? 1 : 0] = to;
  if (!has(source_not_cleared)) at(from) = '.';
  at(to) = piece;
  // Pieces are kept in a vector, red's first. Erasing a red one moves the blue ones under the mover's
  // reference.
  if (has(stale_after_erase) && is_red(captured)) std::swap(at(from), at(to));
  if (!has(turn_not_passed)) red_to_move_ = !red_to_move_;
}

bool Solution::check(Point to, char captured) const {
  const bool red = is_red(at(to));
  const Point ours = captains_[red ? 1 : 0];
  const Point theirs = captains_[red ? 0 : 1];
  if (over_) {
    // A car's line to the square that it stands on has nothing in the way.
    return (has(check_on_final_move) && in_check(red)) ||
           (has(taken_captain_still_attacked) && kind_of(at(to)) == 'r') ||
           (has(second_attacker_outlives_game) && attackers(red, theirs) > 0);
  }
  if (has(only_the_mover_checks)) return in_check(!red);
  if (has(uncovered_check_missed) && !check_before_ && kind_of(at(to)) != 'k')
    return reaches(at(to), to, theirs, Purpose::check);
  if (has(facing_captains_check) && open_column(ours, theirs)) return true;
  if (has(attacks_own_captain) && (attackers(red, ours) > 0 || attackers(!red, theirs) > 0)) return true;
  if (has(captured_piece_still_checks) && captured != '.' && reaches(captured, to, ours, Purpose::check))
    return true;
  if (has(double_check_cancels)) return attackers(red, theirs) % 2 == 1 || attackers(!red, ours) % 2 == 1;
  // A read past the edge of the board finds the loop counter, and takes it for a piece.
  if (has(depends_on_command_count) && kind_of(at(to)) == 'r' && to.x == 9 && commands_left_ == 'K')
    return true;
  return in_check(true) || in_check(false);
}

std::string Solution::answer(Point from, Point to) {
  if (!valid(from, to)) {
    if (has(invalid_passes_turn)) red_to_move_ = !red_to_move_;
    return "Invalid command";
  }
  const char piece = at(from);
  const char captured = from == to ? '.' : at(to);
  move(from, to);
  if (has(crash_after_captain_taken) && over_) throw Crash{};
  if (has(history_overflows) && ++moves_made_ > 255) throw Crash{};
  check_before_ = at(to) == piece && check(to, captured);
  if (has(checkmate_ends_game) && !over_) over_ = mated(red_to_move_);

  if (captured != '.' || !has(captured_name_sticks)) last_captured_ = captured;
  if (has(taken_captain_not_named) && kind_of(captured) == 'k') last_captured_ = '.';
  return name_of(piece) + ';' + name_of(last_captured_) + (check_before_ ? ";yes" : ";no") +
         (over_ ? ";yes" : ";no");
}

std::string Solution::solve(const std::vector<std::array<int, 4>>& commands) {
  std::string output;
  commands_left_ = static_cast<int>(commands.size());
  for (const auto& [xs, ys, xt, yt] : commands) {
    --commands_left_;
    output += answer({xs, ys}, {xt, yt}) + '\n';
  }
  return output;
}

}  // namespace flawed
