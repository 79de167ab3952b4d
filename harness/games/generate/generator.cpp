#include "generator.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "games/plan/feature_search.hpp"

namespace duckchess {
namespace {

template <std::size_t N>
int weighted(const std::array<int, N>& weights, Rng& rng) {
  int left = rng.below(std::accumulate(weights.begin(), weights.end(), 0));
  int chosen = 0;
  while (left >= weights[chosen]) left -= weights[chosen++];
  return chosen;
}

bool mostly_valid(std::size_t invalid, std::size_t commands) {
  constexpr std::size_t most_invalid_percent = 40;
  return 100 * invalid <= most_invalid_percent * commands;
}

int steps_apart(Square a, Square b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// Plays up to `length` for missing features, of which it draws a few so as not to list them all.
void steer(Game& game, Coverage& coverage, Rng& rng, std::size_t length) {
  std::vector<FeatureId> wanted;
  for (int draw = 0; draw < 4000 && wanted.size() < 50; ++draw) {
    if (const auto id = rng.below<FeatureId>(feature_id_limit); coverage.lacks(id)) wanted.push_back(id);
  }
  if (wanted.empty()) wanted = coverage.missing();
  // An early end would leave nothing but invalid commands.
  std::erase_if(wanted, [](FeatureId id) {
    const Family family = feature_index().feature(id).family;
    return family == Family::ending || family == Family::end_piece || family == Family::end_state ||
           family == Family::after_end;
  });
  FeatureSearch search(std::move(game), coverage, rng);
  const FeatureSearch::Policy policy{.captures = false, .refusals = false, .length = length};
  while (search.pursue(wanted, policy) &&
         std::erase_if(wanted, [&](FeatureId id) { return !coverage.lacks(id); }) > 0) {
  }
  game = search.game();
}

}  // namespace

Generator::Generator(Rng& rng, const GameOptions& options)
    : rng_(rng),
      miss_percent_(rng.chance(10) ? 0 : rng.between(5, 38)),
      fewest_pieces_(rng.chance(40) ? rng.between(26, 32) : rng.between(2, 26)),
      length_(options.commands),
      end_from_(options.commands) {
  for (int& weight : tactics_) weight = rng.chance(50) ? rng.between(1, 6) : 0;
  for (int& weight : misses_) weight = rng.chance(60) ? rng.between(1, 6) : 0;
  for (int& weight : liking_) weight = rng.chance(20) ? 2 : rng.between(20, 100);
  tactics_[static_cast<int>(Tactic::wander)] += 8;
  misses_[static_cast<int>(Miss::blocked)] += 1;
  misses_[static_cast<int>(Miss::anywhere)] *= 3;  // It has by far the most to cover.
  if (!options.off_board) misses_[static_cast<int>(Miss::off_board)] = 0;
  if (rng.chance(50)) end_from_ -= std::min<std::size_t>(length_ / 3, rng.between(2, 80));
  if (!options.busy) return;
  tactics_.fill(1);
  tactics_[static_cast<int>(Tactic::wander)] = 8;
  for (const Tactic never : {Tactic::approach, Tactic::retreat}) tactics_[static_cast<int>(never)] = 0;
  misses_.fill(1);
  for (const Miss common : {Miss::blocked, Miss::near, Miss::own_piece, Miss::anywhere})
    misses_[static_cast<int>(common)] = 2;
  misses_[static_cast<int>(Miss::off_board)] = 0;
  liking_.fill(100);
  miss_percent_ = 25;
  fewest_pieces_ = 28;
  end_from_ = length_;
}

Command Generator::next(const Board& board) {
  ++given_;
  for (const Side side : all_sides) rosters_[index(side)].update(board.pieces(side));
  std::optional<Command> invalid;
  if (board.over()) {
    const Side side = rng_.pick(all_sides);
    invalid = pick_route(board, pick_piece(board, side)).command();
  } else if (mostly_valid(invalid_ + 1, given_) && rng_.chance(miss_percent_)) {
    invalid = near_miss(board);
  }
  if (!invalid) return *(last_moves_[index(board.to_move())] = valid_move(board));
  ++invalid_;
  return *invalid;
}

void Generator::Roster::update(SquareSet now) {
  for (const Square gone : listed_ - now) {
    const Square last = squares_[--size_];
    squares_[places_[last.index()] = places_[gone.index()]] = last;
  }
  for (const Square come : now - listed_) squares_[places_[come.index()] = size_++] = come;
  listed_ = now;
}

Square Generator::pick_piece(const Board& board, Side side) {
  const Roster& roster = rosters_[index(rosters_[index(side)].empty() ? opponent(side) : side)];
  const std::array two{roster.pick(rng_), roster.pick(rng_)};
  const auto liking = [&](int i) { return liking_[index(board[two[i]].kind())]; };
  return two[rng_.below(liking(0) + liking(1)) < liking(0) ? 0 : 1];
}

const Route& Generator::pick_route(const Board& board, Square from) {
  return rng_.pick(geometry().routes(board[from].kind(), from));
}

bool Generator::acceptable(const Board& board, Command move) const {
  if (!board[move.to]) return true;
  if (!board[move.to].is(Kind::captain)) return board.occupied().size() > fewest_pieces_;
  const std::size_t after_the_end = length_ - given_;
  return given_ > end_from_ && mostly_valid(invalid_ + after_the_end, length_);
}

bool Generator::serves(Tactic tactic, const Board& board, const Route& route) const {
  const Square enemy = board.captain(opponent(board.to_move()));
  const std::optional<Command>& last = last_moves_[index(board.to_move())];
  switch (tactic) {
    case Tactic::capture:
      return static_cast<bool>(board[route.to]);
    case Tactic::aim:
      return geometry().route(route.kind, route.to, enemy) != nullptr;
    case Tactic::block:
      return steps_apart(route.to, enemy) <= 2 || steps_apart(route.to, board.captain(board.to_move())) <= 2;
    case Tactic::approach:
      return steps_apart(route.to, enemy) < steps_apart(route.from, enemy);
    case Tactic::retreat:
      return last && route.to == last->from;
    default:
      return true;
  }
}

Command Generator::valid_move(const Board& board) {
  const Side side = board.to_move();
  auto tactic = static_cast<Tactic>(weighted(tactics_, rng_));
  if (given_ > end_from_) {
    tactic = Tactic::aim;
    for (const Threat& threat : board.threats()) {
      if (threat.side == side && threat.open() && acceptable(board, threat.route->command()) &&
          rng_.chance(50))
        return threat.route->command();
    }
  }
  const std::optional<Command>& last = last_moves_[index(side)];
  const bool same_piece =
      (tactic == Tactic::repeat || tactic == Tactic::retreat) && last && board[last->to].is(side);

  // Random tries are much cheaper than a move list. The last of them drop the tactic.
  constexpr int choosy_tries = 4;
  for (int tries = 0; tries < 24; ++tries) {
    const bool choosy = tries < choosy_tries;
    const Route& route = pick_route(board, choosy && same_piece ? last->to : pick_piece(board, side));
    if (board.open(route) && acceptable(board, route.command()) && (!choosy || serves(tactic, board, route)))
      return route.command();
  }
  std::vector<Command> moves = board.moves();
  if (moves.empty()) return attempt(Miss::anywhere, board);
  rng_.shuffle(moves);
  const auto found = std::ranges::find_if(moves, [&](Command move) { return acceptable(board, move); });
  return found != moves.end() ? *found : moves.front();
}

std::optional<Command> Generator::near_miss(const Board& board) {
  const auto miss = static_cast<Miss>(weighted(misses_, rng_));
  for (int tries = 0; tries < 8; ++tries) {
    const Command command = attempt(miss, board);
    const Refusal refusal = board.refusal(command);
    if (miss == Miss::blocked ? refusal == Refusal::blocked : refusal != Refusal::none) return command;
  }
  return std::nullopt;
}

Command Generator::attempt(Miss miss, const Board& board) {
  const Geometry& all = geometry();
  const Square from =
      pick_piece(board, miss == Miss::wrong_side ? opponent(board.to_move()) : board.to_move());
  switch (miss) {
    case Miss::near:
      return rng_.pick(all.near_routes(board[from].kind(), from)).command();
    case Miss::no_movement:
      return {from, from};
    case Miss::habit:
      return rng_.pick(all.routes(rng_.pick(all_kinds), from)).command();  // Another piece's move.
    case Miss::anywhere:
      return {from, rng_.pick(all_squares)};
    case Miss::vacated: {
      const std::optional<Command>& last = rng_.pick(last_moves_);
      return last && rng_.chance(70) ? *last : rng_.pick(all.routes()).command();
    }
    case Miss::off_board: {  // A real move with one coordinate pushed out, by a board's width or a byte's.
      constexpr std::array shifts{-256, -10, -9, -1, 1, 9, 10, 16, 256};
      Command command = pick_route(board, from).command();
      Square& square = rng_.chance(70) ? command.to : command.from;
      const int shift = rng_.pick(shifts);
      square = rng_.chance(50) ? Square(square.x + shift, square.y)
                               : Square(square.x - shift / columns, square.y + shift);
      return command;
    }
    default:
      return pick_route(board, from).command();  // Blocked, or onto its own piece, or out of turn.
  }
}

void extend_game(Game& game, Rng& rng, const GameOptions& options) {
  const std::size_t length = game.commands.size() + options.commands;
  if (options.steer_by != nullptr)
    steer(game, *options.steer_by, rng, game.commands.size() + options.commands / 2);
  GameOptions rest = options;
  rest.commands = length - game.commands.size();
  Generator generator(rng, rest);
  Board board = Board::of(game, game.commands.size());
  game.commands.reserve(length);
  while (game.commands.size() < length) board.play(game.commands.emplace_back(generator.next(board)));
}

Game generate_game(Rng& rng, const GameOptions& options) {
  Game game;
  extend_game(game, rng, options);
  return game;
}

}  // namespace duckchess
