#include "histories.hpp"

#include <algorithm>
#include <bit>

#include "generator.hpp"
#include "shapes.hpp"

namespace duckchess {
namespace {

/// Both sides move a piece out and back again, for as long as there is room.
void extend_with_repetition(Game& game, Rng& rng, std::size_t length) {
  constexpr int tries = 100;
  const Board start = Board::of(game, game.commands.size());
  for (int i = 0; i < tries && !start.moves().empty(); ++i) {
    const Command out = rng.pick(start.moves());
    const std::vector<Command> replies = start.after(out).moves();
    if (replies.empty()) continue;
    const Command reply = rng.pick(replies);
    const std::array cycle{out, reply, Command{out.to, out.from}, Command{reply.to, reply.from}};
    Board board = start;
    for (const Command move : cycle) board.play(move);
    if (board.position() != start.position()) continue;
    for (std::size_t next = 0; game.commands.size() < length; ++next)
      game.commands.push_back(cycle[next % cycle.size()]);
    return;
  }
}

}  // namespace

Game long_history(std::size_t number, std::size_t most, Rng& rng) {
  constexpr std::array principal{Event::no_capture, Event::invalid, Event::repetition, Event::after_end};
  constexpr std::size_t shortest_run = 256;
  const std::size_t margin = std::min<std::size_t>(300, most / 4);
  Game game = generate_game(rng, {.commands = rng.below(margin / 4 + 1), .busy = true});

  Event event = principal[number % principal.size()];
  std::size_t run = most - 2 * margin - game.commands.size();
  if (number >= principal.size() && run > shortest_run) {
    if (rng.chance(50)) event = rng.pick(all_events);
    const auto halvings = rng.below(std::bit_width(run / shortest_run));
    run = std::min(run, (std::bit_floor(run) >> halvings) + rng.below(3) - 1);  // Where counters wrap.
  }
  if (event == Event::repetition) {
    extend_with_repetition(game, rng, game.commands.size() + run);
  } else {
    extend_with_stretch(game, rng, {event, run}, game.commands.size() + run);
  }
  extend_game(game, rng, {.commands = margin, .off_board = true});
  extend_with_stretch(game, rng, {Event::after_end, margin}, game.commands.size() + margin);
  return game;
}

}  // namespace duckchess
