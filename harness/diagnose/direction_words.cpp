#include "diagnose/direction_words.hpp"

#include <algorithm>
#include <cstdlib>

namespace duckchess {
namespace {

std::string either(const std::string& first, const std::string& second) {
  return first.empty() ? second : say({"{0}, or {1}", "{0}，或{1}"}, first, second);
}

std::string with_sign(int amount) { return (amount > 0 ? "+" : "") + std::to_string(amount); }

/// Which of an offset's two parts stand for their opposites as well.
struct BothWays {
  bool x = false;
  bool y = false;
};

/// "2 up and 1 left (+2,-1)", or with no lengths "up and left".
std::string way_words(Square offset, bool lengths, BothWays both_ways) {
  const auto part = [&](int amount, bool is_either, Phrase less, Phrase more, Phrase any) {
    if (amount == 0) return std::string();
    const Phrase one = amount < 0 ? less : more;
    const std::string way((is_either ? any : one).text());
    return lengths ? say({"{0} {1}", "{1} {0} 格"}, std::abs(amount), way) : way;
  };
  const auto number = [](int amount, bool is_either) {
    return is_either ? "±" + std::to_string(std::abs(amount)) : with_sign(amount);
  };

  const std::string words =
      both(part(offset.x, both_ways.x, {"down", "向下"}, {"up", "向上"}, {"up or down", "向上或向下"}),
           part(offset.y, both_ways.y, {"left", "向左"}, {"right", "向右"}, {"left or right", "向左或向右"}));
  return lengths ? words + " (" + number(offset.x, both_ways.x) + "," + number(offset.y, both_ways.y) + ")"
                 : words;
}

}  // namespace

std::string both(const std::string& first, const std::string& second) {
  return first.empty() || second.empty() ? first + second : say({"{0} and {1}", "{0}、{1}"}, first, second);
}

std::string offset_words(Square offset) { return way_words(offset, true, {}); }

std::string directions_words(std::vector<Square> offsets, bool lengths) {
  std::string words;
  while (!offsets.empty()) {
    const Square first = offsets.front();
    const auto has = [&](int x, int y) { return std::ranges::count(offsets, Square(x, y)) > 0; };
    BothWays both_ways;
    both_ways.y = first.y != 0 && has(first.x, -first.y);
    both_ways.x = first.x != 0 && has(-first.x, first.y) && (!both_ways.y || has(-first.x, -first.y));
    words = either(words, way_words(first, lengths, both_ways));
    std::erase_if(offsets, [&](Square each) {
      return (each.x == first.x || (both_ways.x && each.x == -first.x)) &&
             (each.y == first.y || (both_ways.y && each.y == -first.y));
    });
  }
  return words;
}

std::string squares_words(const std::vector<Relative>& squares) {
  const auto sum = [](bool is_x, int amount) {
    return (is_x ? "x" : "y") + (amount == 0 ? "" : with_sign(amount));
  };
  std::string words;
  for (const Relative where : squares)
    words =
        both(words, !where.is_mixed_up() ? say({"the square {0}", "{0} 的位置"}, offset_words(where.offset))
                                         : say({"the square ({0},{1})", "({0},{1}) 的位置"},
                                               sum(!where.row_from_y, where.offset.x),
                                               sum(where.column_from_x, where.offset.y)));
  return words;
}

std::string squares_along_words(const std::vector<Relative>& squares) {
  const auto part = [](int amount, Phrase side) {
    if (amount == 0) return std::string();
    return say(amount > 0 ? Phrase{"{0} along the {1} side", "沿{1}边向前 {0} 格"}
                          : Phrase{"{0} back along the {1} side", "沿{1}边向后 {0} 格"},
               std::abs(amount), side.text());
  };
  std::string words;
  for (const Relative where : squares) {
    const std::string along =
        both(part(where.offset.x, {"long", "长"}), part(where.offset.y, {"short", "短"}));
    words = both(words, say({"the square {0} of its move", "{0}的位置"}, along));
  }
  return words;
}

}  // namespace duckchess
