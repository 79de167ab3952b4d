#include "edits.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "annotated_game.hpp"
#include "games/plan/pathfinder.hpp"

namespace duckchess {
namespace {

/// Games longer than this get only the edits whose number does not grow with their length.
constexpr std::size_t short_game = 48;

/// Calls visit(first, last) on all of 0..count, then on halves, quarters and so on, down to single items or
/// to `most_parts` parts.
template <class Visit>
bool by_halves(std::size_t count, std::size_t most_parts, Visit visit) {
  for (std::size_t size = std::bit_ceil(count); count > 0 && size >= 1 && count / size <= most_parts;
       size /= 2) {
    for (std::size_t first = 0; first < count; first += size) {
      if (visit(first, std::min(count, first + size))) return true;
    }
  }
  return false;
}

/// The game without the commands from `first` up to `last`.
Game without(Game game, std::size_t first, std::size_t last) {
  game.commands.erase(game.commands.begin() + static_cast<std::ptrdiff_t>(first),
                      game.commands.begin() + static_cast<std::ptrdiff_t>(last));
  return game;
}

/// Offers the game without the commands that `unwanted` picks by their place.
template <class Unwanted>
bool offer_without(const Game& game, const std::vector<AnnotatedCommand>& annotated, Unwanted unwanted,
                   const Offer& offer) {
  std::vector<AnnotatedCommand> kept;
  for (std::size_t i = 0; i < annotated.size(); ++i) {
    if (i + 1 == annotated.size() || !unwanted(i)) kept.push_back(annotated[i]);
  }
  return offer(rebuild(game.start, kept));
}

/// The places of each piece's moves before the last command.
std::vector<std::vector<std::size_t>> journeys_of(const std::vector<AnnotatedCommand>& annotated) {
  std::map<int, std::vector<std::size_t>> by_piece;
  for (std::size_t i = 0; i + 1 < annotated.size(); ++i) {
    if (annotated[i].valid) by_piece[annotated[i].piece].push_back(i);
  }
  std::vector<std::vector<std::size_t>> journeys;
  journeys.reserve(by_piece.size());
  for (auto& [piece, moves] : by_piece) journeys.push_back(std::move(moves));
  return journeys;
}

/// Replaces some of one piece's moves by the shortest way between their ends, taken early or late.
bool offer_shortcut(const Game& game, const std::vector<AnnotatedCommand>& annotated,
                    std::span<const std::size_t> moves, const Offer& offer) {
  const Board board = Board::of(game, moves.front());
  Tolls tolls;
  for (const Square square : board.occupied())
    tolls.crossing[square.index()] = tolls.landing[square.index()] = 3 * Tolls::move;
  const auto path =
      find_path(board, annotated[moves.front()].command.from, annotated[moves.back()].command.to, tolls);
  if (path.size() >= moves.size()) return false;
  for (const auto slots : {moves.first(path.size()), moves.last(path.size())}) {
    std::vector<AnnotatedCommand> rerouted = annotated;
    for (std::size_t i = 0; i < path.size(); ++i) rerouted[slots[i]].command = path[i]->command();
    const auto spare = [&](std::size_t i) {
      return std::ranges::binary_search(moves, i) && !std::ranges::binary_search(slots, i);
    };
    if (offer_without(game, rerouted, spare, offer)) return true;
  }
  return false;
}

}  // namespace

bool simpler(const Game& a, const Game& b) {
  const auto bulk = [](const Game& game) {
    return std::tuple(game.start.has_value(), game.commands.size(), game.start ? -game.start->count({}) : 0);
  };
  return bulk(a) != bulk(b) ? bulk(a) < bulk(b) : a.commands < b.commands;
}

bool drop_tail(const Game& game, const Offer& offer) {
  const std::size_t length = game.commands.size();
  for (std::size_t cut = length; cut >= 1; cut /= 2) {
    if (offer(without(game, length - cut, length))) return true;
  }
  return false;
}

bool drop_invalid(const Game& game, const Offer& offer) {
  const std::vector<AnnotatedCommand> annotated = annotate(game);
  const auto droppable = [&](std::size_t i) { return !annotated[i].valid && i + 1 < annotated.size(); };
  std::size_t count = 0;
  for (std::size_t i = 0; i < annotated.size(); ++i) count += droppable(i) ? 1 : 0;
  const auto offer_dropping = [&](std::size_t first, std::size_t last) {
    Game shorter{game.start, {}};
    for (std::size_t i = 0, number = 0; i < annotated.size(); ++i) {
      if (!droppable(i) || number < first || number >= last) shorter.commands.push_back(annotated[i].command);
      number += droppable(i) ? 1 : 0;
    }
    return offer(shorter);
  };
  // Where only their number matters, it comes down by ever smaller cuts from the front.
  for (std::size_t cut = count; cut >= 1; cut /= 2) {
    if (offer_dropping(0, cut)) return true;
  }
  return by_halves(count, 16, offer_dropping);
}

bool skip_opening(const Game& game, const Offer& offer) {
  if (!game.start) return false;
  const std::size_t length = game.commands.size();
  for (std::size_t kept = 0; kept < length; kept = kept < 4 ? kept + 1 : 2 * kept) {
    Game later = without(game, 0, length - kept);
    later.start = Board::of(game, length - kept).position();
    if (offer(later)) return true;
  }
  return false;
}

bool remove_pieces(const Game& game, const Offer& offer) {
  if (!game.start) return false;
  std::vector<Square> pieces;
  const Board board(*game.start);
  for (const Square square : board.occupied() - board.captains()) pieces.push_back(square);
  return by_halves(pieces.size(), square_count, [&](std::size_t first, std::size_t last) {
    Position barer = board.position();
    for (std::size_t i = first; i < last; ++i) barer[pieces[i]] = {};
    return offer({barer, game.commands});
  });
}

bool drop_journeys(const Game& game, const Offer& offer) {
  const std::vector<AnnotatedCommand> annotated = annotate(game);
  const auto journeys = journeys_of(annotated);
  return by_halves(journeys.size(), square_count, [&](std::size_t first, std::size_t last) {
    std::vector<bool> dropped(annotated.size());
    for (std::size_t journey = first; journey < last; ++journey) {
      for (const std::size_t move : journeys[journey]) dropped[move] = true;
    }
    return offer_without(game, annotated, [&](std::size_t i) { return dropped[i]; }, offer);
  });
}

bool take_shortcuts(const Game& game, const Offer& offer) {
  const std::vector<AnnotatedCommand> annotated = annotate(game);
  for (const std::vector<std::size_t>& journey : journeys_of(annotated)) {
    const std::span moves(journey);
    const auto shorten = [&](std::size_t first, std::size_t last) {
      return last - first >= 2 && offer_shortcut(game, annotated, moves.subspan(first, last - first), offer);
    };
    // A capture may be what matters, so try up to each one and on from it, as well as across.
    if (by_halves(moves.size(), 4, shorten)) return true;
    for (std::size_t i = 0; annotated.size() <= 4 * short_game && i < moves.size(); ++i) {
      const bool landmark = annotated[moves[i]].captures || annotated.size() <= short_game;
      if (landmark &&
          (shorten(0, i) || shorten(i + 1, moves.size()) || shorten(i, std::min(i + 2, moves.size()))))
        return true;
    }
  }
  return false;
}

bool drop_moves(const Game& game, const Offer& offer) {
  const std::vector<AnnotatedCommand> annotated = annotate(game);
  return !annotated.empty() &&
         by_halves(annotated.size() - 1, short_game, [&](std::size_t first, std::size_t last) {
           return offer_without(
                      game, annotated, [&](std::size_t i) { return i >= first && i < last; }, offer) ||
                  offer(without(game, first, last));
         });
}

std::span<const Edit> all_edits() {
  static constexpr std::array<Edit, 7> edits{drop_tail,     drop_invalid,   skip_opening, remove_pieces,
                                             drop_journeys, take_shortcuts, drop_moves};
  return edits;
}

}  // namespace duckchess
