#include "rigour.hpp"

#include <algorithm>
#include <bit>

namespace duckchess {

Sampling::Sampling(const Rigour& rigour, const Game& game)
    : rigour_(rigour), length_(game.commands.size()), has_own_start_(game.start && rigour.lists_every != 0) {
  std::uint64_t hash = 0;
  for (const Command command : game.commands)
    hash = (hash + std::bit_cast<std::uint64_t>(command)) * 0x9E3779B97F4A7C15 + (hash >> 29);
  phase_ = hash >> 33;

  if (length_ <= rigour.long_game) return;
  rigour_.lists_every = for_fuzzing.lists_every * (1 + length_ / very_long);
  rigour_.exhaustive_every = for_fuzzing.exhaustive_every * (1 + length_ / very_long);
  rigour_.replay_every = std::min<std::size_t>(rigour.replay_every, 1);
}

}  // namespace duckchess
