#include "script_shrinker.hpp"

#include <algorithm>
#include <unordered_set>

#include "edits.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

using Requests = std::vector<Request>;

bool is_own_play(Request request) { return request.ask == Ask::play && request.invariant == 0; }

/// One past the request, or for a `copy` one past its `drop`, or for a move that is taken back at once, one
/// past its `undo`.
std::size_t end_of_step(const Requests& requests, std::size_t at) {
  if (requests[at].ask == Ask::play && at + 1 < requests.size() && requests[at + 1].ask == Ask::undo)
    return at + 2;
  for (int copies = 0; at < requests.size();) {
    const Ask ask = requests[at++].ask;
    copies += (ask == Ask::copy ? 1 : 0) - (ask == Ask::drop ? 1 : 0);
    if (copies <= 0) break;
  }
  return at;
}

class ScriptShrinker {
 public:
  ScriptShrinker(FailingScript found, const ScriptOracle& oracle, const ShrinkOptions& options)
      : best_(std::move(found)), oracle_(oracle), options_(options) {}

  FailingScript run() {
    constexpr std::size_t few_parts =
        8;  // If it takes many games, it is cheaper to empty them before counting them.
    constexpr std::size_t few_requests = 40;
    constexpr std::size_t few_plays = 10;
    fails(cut_after(script(), best_.failure.at));
    set_up_what_shares_a_hash();
    for (Script before; before != script() && !out_of_time();) {
      before = script();
      if (best_.failure.symptom == Symptom::leak) drop_the_end();
      drop_games(few_parts);
      simplify_earlier_games();
      drop_games(SIZE_MAX);
      for (std::size_t game = script().size(); game-- > 0;) straighten(game), drop_requests(game, false);
      best_.needs_its_questions |= !out_of_time();
      for (std::size_t game = 0; game < script().size(); ++game) unfold_copy(game), unfold_batch(game);
      if (std::ranges::count_if(script(), [](const GameScript& game) { return game.start.has_value(); }) > 1)
        remove_pieces_everywhere();
      if (request_count(script()) <= few_requests) drop_requests(script().size() - 1, true);
      for (const Tactic& tactic : options_.tactics) {
        for (std::size_t game = script().size(); game-- > 0;) shrink_moves(game, tactic);
      }
      for (std::size_t game = script().size(); game-- > 0;)
        drop_requests(game, true), skip_to_the_end(game, few_plays);
    }
    strip_position();
    if (options_.still_gaining != nullptr) *options_.still_gaining = out_of_time();
    return std::move(best_);
  }

 private:
  const Script& script() const { return best_.script; }
  bool out_of_time() const { return options_.out_of_time && options_.out_of_time(); }

  /// One that has passed is not run again.
  std::optional<Failure> run_once(const Script& candidate) {
    const std::size_t key = std::hash<std::string>{}(to_wire(candidate));
    std::optional<Failure> failure = passed_.contains(key) ? std::nullopt : oracle_(candidate);
    if (!failure) passed_.insert(key);
    return failure;
  }

  /// If so, it becomes the best. It may then fail sooner, and so have fewer games.
  bool fails(const Script& candidate) {
    if (candidate == script() || out_of_time()) return false;
    std::optional<Failure> failure = run_once(candidate);
    if (!failure) return false;
    const bool ends_sooner =
        failure->at.game + 1 < candidate.size() || failure->at.request + 1 < candidate.back().requests.size();
    best_ = {candidate, std::move(*failure), best_.needs_its_questions};
    if (ends_sooner) fails(cut_after(script(), best_.failure.at));
    return true;
  }

  /// Offers `drop` ever smaller runs of the items, the last first, down to one part in `most_parts`.
  void drop_runs(const std::function<std::size_t()>& count, std::size_t most_parts,
                 const std::function<bool(std::size_t, std::size_t)>& drop) const {
    for (std::size_t size = count(); size > 0 && count() / size <= most_parts;
         size = size == 1 ? 0 : (size + 1) / 2) {
      for (std::size_t end = count(); end > 0 && !out_of_time();) {
        const std::size_t first = end - std::min(end, size);
        drop(first, end);
        end = std::min(first, count());
      }
    }
  }

  /// No cutting could part two positions of one long game from the moves that led to them.
  void set_up_what_shares_a_hash() {
    Script boards;
    for (const Position& position : best_.failure.sharing_a_hash)
      boards.push_back({position, {{Ask::position}, {Ask::hash}}});
    if (!boards.empty()) fails(boards);
  }

  /// A leak is noticed only once the script is over, so its last games and requests may have no part in it.
  void drop_the_end() {
    drop_runs([&] { return script().size() - 1; }, SIZE_MAX,
              [&](std::size_t first, std::size_t end) {
                return end + 1 == script().size() &&
                       fails(cut_after(script(), {first, script()[first].requests.size() - 1}));
              });
    const auto questions = [&] { return script().back().requests.size() - 1; };
    drop_runs(questions, SIZE_MAX, [&](std::size_t first, std::size_t end) {
      return end == questions() && fails(cut_after(script(), {script().size() - 1, first}));
    });
  }

  void drop_games(std::size_t most_parts) {
    drop_runs([&] { return script().size() - 1; }, most_parts,
              [&](std::size_t first, std::size_t end) {
                Script rest = script();
                rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first),
                           rest.begin() + static_cast<std::ptrdiff_t>(end));
                return fails(rest);
              });
  }

  /// Makes the same change to all the games but the last, for a failure that only counts them.
  void simplify_earlier_games() {
    const auto keep_only = [](auto wanted) {
      return [wanted](GameScript& game) {
        std::erase_if(game.requests,
                      [&](Request each) { return each.ask != Ask::position && !wanted(each); });
      };
    };
    const std::array<std::function<void(GameScript&)>, 4> changes{
        [](GameScript& game) { game = {}; }, keep_only([](Request) { return false; }), keep_only(is_own_play),
        keep_only([](Request each) { return each.invariant == 0; })};
    for (const auto& change : changes) {
      Script changed = script();
      std::for_each(changed.begin(), changed.end() - 1, change);
      if (fails(changed)) return;
    }
  }

  /// The first requests give way to the commands that lead straight to where they led: as many of them as
  /// can.
  void straighten(std::size_t number) {
    if (number >= script().size()) return;
    const GameScript game = script()[number];
    if (std::ranges::count(game.requests, Ask::undo, &Request::ask) == 0) return;
    for (std::size_t kept = 1; kept < game.requests.size(); kept += 1 + kept / 2) {
      const std::size_t replaced = game.requests.size() - kept;
      Script straight = script();
      straight[number] = plays_of(game_up_to(game, replaced - 1));
      if (straight[number].requests.size() >= replaced) return;
      straight[number].requests.insert(straight[number].requests.end(),
                                       game.requests.begin() + static_cast<std::ptrdiff_t>(replaced),
                                       game.requests.end());
      if (fails(straight)) return;
    }
  }

  /// Without `any`, it leaves the game's own commands, which would strand those after them, and takes a copy
  /// with all that is asked of it.
  void drop_requests(std::size_t game, bool any) {
    const auto steps = [&] {
      std::vector<std::pair<std::size_t, std::size_t>> found;
      const Requests none;
      const Requests& requests = game < script().size() ? script()[game].requests : none;
      for (std::size_t at = 1, end = 0; at < requests.size(); at = end) {
        end = any ? at + 1 : end_of_step(requests, at);
        if (any || !is_own_play(requests[at])) found.emplace_back(at, end);
      }
      if (game + 1 == script().size() && !found.empty() && found.back().second == requests.size())
        found.pop_back();
      return found;
    };
    drop_runs([&] { return steps().size(); }, SIZE_MAX,
              [&](std::size_t first, std::size_t end) {
                const auto dropped = steps();
                Script rest = script();
                const Requests all = std::exchange(rest[game].requests, {});
                for (std::size_t at = 0; at < all.size(); ++at) {
                  while (first < end && at >= dropped[first].second) ++first;
                  if (first == end || at < dropped[first].first) rest[game].requests.push_back(all[at]);
                }
                return fails(rest);
              });
  }

  /// What was asked of the game's first copy becomes a game of its own, unless copying matters.
  void unfold_copy(std::size_t game) {
    const Requests& requests = script()[game].requests;
    const auto copy = std::ranges::find(requests, Ask::copy, &Request::ask);
    if (copy == requests.end()) return;
    const auto end =
        requests.begin() + static_cast<std::ptrdiff_t>(end_of_step(requests, copy - requests.begin()));
    GameScript of_copy{script()[game].start, {requests.begin(), copy}};
    GameScript of_original = of_copy;
    of_copy.requests.insert(of_copy.requests.end(), copy + 1, end - (end[-1].ask == Ask::drop ? 1 : 0));
    of_original.requests.insert(of_original.requests.end(), end, requests.end());
    Script unfolded = script();
    unfolded[game] = std::move(of_copy);
    if (end != requests.end())
      unfolded.insert(unfolded.begin() + static_cast<std::ptrdiff_t>(game) + 1, std::move(of_original));
    fails(unfolded);
  }

  /// Its commands are played one at a time, unless the batch matters.
  void unfold_batch(std::size_t game) {
    if (game >= script().size()) return;
    Script unfolded = script();
    std::erase_if(unfolded[game].requests, [](Request each) { return each.ask == Ask::batch; });
    for (Request& each : unfolded[game].requests)
      each = each.ask == Ask::queue ? Request{Ask::play, each.command} : each;
    fails(unfolded);
  }

  /// What only a search asks is studied in a position with the fewest pieces, and not in a game from the
  /// start.
  void strip_position() {
    const auto is_of_a_search = [](Request each) { return each.ask >= Ask::inspect; };
    if (std::ranges::none_of(script().back().requests, is_of_a_search)) return;
    for (std::size_t game = script().size(); game-- > 0;) skip_to_the_end(game, 0);
    Script set_up = script();
    for (GameScript& game : set_up) game.start = start_of({game.start, {}});
    fails(set_up);
    remove_pieces_everywhere();
  }

  /// Games that must share a board, as for a cache, can lose a piece only together.
  void remove_pieces_everywhere() {
    drop_runs([] { return square_count; }, SIZE_MAX,
              [&](std::size_t first, std::size_t end) {
                Script bare = script();
                for (GameScript& game : bare) {
                  for (std::size_t i = first; game.start && i < end; ++i)
                    game.start->board[i] =
                        game.start->board[i].is(Kind::captain) ? game.start->board[i] : Piece{};
                }
                return fails(bare);
              });
  }

  /// A game that is still long begins instead from the position near the end of its first commands.
  void skip_to_the_end(std::size_t number, std::size_t few_plays) {
    if (number >= script().size()) return;
    const GameScript game = script()[number];
    const auto plays =
        static_cast<std::size_t>(std::find_if(game.requests.begin() + 1, game.requests.end(),
                                              [](Request each) { return each.ask != Ask::play; }) -
                                 game.requests.begin() - 1);
    for (std::size_t kept = 0; plays > few_plays && kept < plays; kept = kept * 2 + 1) {
      Script shorter = script();
      shorter[number].start = followed(game, plays - kept).board().position();
      shorter[number].requests.erase(
          shorter[number].requests.begin() + 1,
          shorter[number].requests.begin() + static_cast<std::ptrdiff_t>(1 + plays - kept));
      if (fails(shorter)) return;
    }
  }

  /// The commands that a game begins with are a game like any other.
  void shrink_moves(std::size_t number, const Tactic& tactic) {
    if (number >= script().size()) return;
    const Script whole = script();
    const Requests& requests = whole[number].requests;
    const auto is_play = [](Request each) { return each.ask == Ask::play; };
    const auto questions = std::find_if_not(requests.begin() + 1, requests.end(), is_play);
    const auto next_play = std::find_if(questions, requests.end(), [&](Request each) {
      return is_play(each) || each.ask == Ask::undo || each.ask == Ask::copy;
    });
    // What is asked just before a move that is taken back stays just before it.
    const bool goes_on =
        requests.end() - next_play > 1 && is_play(*next_play) && next_play[1].ask == Ask::undo;
    const auto rest = goes_on ? next_play + 1 : questions;
    Game game{whole[number].start, {}};
    for (const Request each : std::span(requests.begin(), rest)) {
      if (is_play(each)) game.commands.push_back(each.command);
    }
    if (!game.start && game.commands.size() <= 1) return;

    // The tactics plan towards the last command.
    const auto marked = [](const Game& some) {
      return Failure{.symptom = Symptom::invariant, .after = some.commands.size()};
    };
    Game simplest = game;
    const GameOracle oracle = [&](const Game& other) -> std::vector<Failure> {
      Script changed = whole;
      changed[number] = plays_of(other);
      Requests& asked = changed[number].requests;
      if (goes_on && !other.commands.empty()) asked.insert(asked.end() - 1, questions, next_play);
      asked.insert(asked.end(), rest, requests.end());
      if (!(simpler(other, simplest) ? fails(changed) : run_once(changed).has_value())) return {};
      if (simpler(other, simplest)) simplest = other;
      return {marked(other)};
    };
    shrink(finding_of(game, marked(game)), oracle,
           {.out_of_time = options_.out_of_time, .tactics = {&tactic, 1}});
  }

  FailingScript best_;
  const ScriptOracle& oracle_;
  const ShrinkOptions& options_;
  std::unordered_set<std::size_t> passed_;
};

}  // namespace

FailingScript shrink_script(FailingScript found, const ScriptOracle& oracle, const ShrinkOptions& options) {
  return ScriptShrinker(std::move(found), oracle, options).run();
}

}  // namespace duckchess
