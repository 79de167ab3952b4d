#include "tree_count.hpp"

#include <unordered_map>

#include "duckchess/reference.hpp"
#include "games/rules/board.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

class TreeCount {
 public:
  explicit TreeCount(const std::function<bool()>& out_of_time) : out_of_time_(out_of_time) {}

  std::optional<std::uint64_t> leaves(const Position& position, int depth) {
    constexpr std::size_t most_kept = 1'000'000;
    if (depth == 0) return 1;
    const std::string key = to_wire(position) + static_cast<char>(depth);
    if (const auto kept = counts_.find(key); kept != counts_.end()) return kept->second;
    if (depth >= deepest_quick_count && out_of_time_()) return std::nullopt;
    const std::vector<Command> moves = Reference(position).moves();
    if (depth == 1) return moves.size();
    const Board board(position);
    std::uint64_t sum = 0;
    for (const Command move : moves) {
      const std::optional<std::uint64_t> more = leaves(board.after(move).position(), depth - 1);
      if (!more) return std::nullopt;
      sum += *more;
    }
    if (counts_.size() < most_kept) counts_.emplace(key, sum);
    return sum;
  }

 private:
  const std::function<bool()>& out_of_time_;
  std::unordered_map<std::string, std::uint64_t> counts_;
};

}  // namespace

std::optional<std::uint64_t> count_tree(const Position& position, int depth,
                                        const std::function<bool()>& out_of_time) {
  return TreeCount(out_of_time).leaves(position, depth);
}

}  // namespace duckchess
