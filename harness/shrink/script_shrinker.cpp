#include "script_shrinker.hpp"

#include <algorithm>
#include <unordered_set>

#include "edits.hpp"
#include "script_edits.hpp"
#include "shrinker.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

/// Guards the smallest case so far. Each pass offers it candidates.
class ScriptShrinker {
 public:
  ScriptShrinker(Case found, const ScriptOracle& oracle, const OutOfTime& out_of_time)
      : best_(std::move(found)), oracle_(oracle), out_of_time_(out_of_time) {}

  ShrunkScript shrink() {
    try_the_likeliest();
    for (Script before; before != script() && !is_over();) {
      before = script();
      leave_out_what_is_idle();
      simplify_what_is_left();
    }
    strip_position();
    return result();
  }

  ShrunkScript trim() {
    try_the_likeliest();
    for (Script before; before != script() && !is_over();) {
      before = script();
      leave_out_what_is_idle();
    }
    return result();
  }

 private:
  void try_the_likeliest() {
    const std::size_t length = request_count(script());
    for (const Script& candidate : likeliest_scripts(best_)) {
      if (request_count(candidate) <= length && fails(candidate)) return;
    }
    fails(cut_after(script(), best_.failure.at));
  }

  void leave_out_what_is_idle() {
    constexpr std::size_t few_parts =
        8;  // If it takes many games, it is cheaper to empty them than to count them.
    if (best_.failure.symptom == Symptom::leak) drop_the_end();
    drop_games(few_parts);
    empty_earlier_games();
    drop_games(SIZE_MAX);
    for_each_game([&](std::size_t game) { straighten(game); });
    for_each_game([&](std::size_t game) { drop_requests(game, questions_in); });
    needs_its_questions_ = needs_its_questions_ || !is_over();
    for_each_game([&](std::size_t game) { fails(with_copy_unfolded(script(), game)); });
    for_each_game([&](std::size_t game) { fails_with(game, with_batches_unfolded(script()[game])); });
  }

  void simplify_what_is_left() {
    constexpr std::size_t few_requests = 40;  // So few are tried one by one before any move is planned.
    constexpr std::size_t few_plays = 10;     // So few read better than a position that is set up.
    const auto has_its_own_start = [](const GameScript& game) { return game.start.has_value(); };
    if (std::ranges::count_if(script(), has_its_own_start) > 1) remove_pieces_everywhere();
    if (request_count(script()) <= few_requests) drop_requests(script().size() - 1, each_request_in);
    for (const Tactic& tactic : all_tactics())
      for_each_game([&](std::size_t game) { shrink_moves(game, tactic); });
    for_each_game([&](std::size_t game) { drop_requests(game, each_request_in); });
    for_each_game([&](std::size_t game) { skip_opening(game, few_plays); });
  }

  /// A leak is noticed only once the script is over, so its last games and requests may have no part in it.
  void drop_the_end() {
    const auto earlier_games = [&] { return script().size() - 1; };
    offer_stretches(earlier_games, SIZE_MAX, [&](Stretch games) {
      if (games.end == earlier_games()) fails(without_games(script(), {games.first + 1, script().size()}));
    });
    const auto questions = [&] { return script().back().requests.size() - 1; };
    offer_stretches(questions, SIZE_MAX, [&](Stretch requests) {
      if (requests.end == questions()) fails(cut_after(script(), {script().size() - 1, requests.first}));
    });
  }

  void drop_games(std::size_t most_parts) {
    offer_stretches([&] { return script().size() - 1; }, most_parts,
                    [&](Stretch games) { fails(without_games(script(), games)); });
  }

  void empty_earlier_games() {
    if (script().size() == 1 || is_over()) return;
    for (const Script& candidate : with_earlier_games_emptied(script())) {
      if (fails(candidate)) return;
    }
  }

  /// It replaces as many of the first requests as it can.
  void straighten(std::size_t number) {
    const GameScript game = script()[number];
    const auto is_a_detour = [](Request each) { return each.ask == Ask::undo || each.ask == Ask::null; };
    if (std::ranges::none_of(game.requests, is_a_detour)) return;
    for (std::size_t kept = 1; kept < game.requests.size() && !is_over(); kept += 1 + kept / 2) {
      const GameScript straight = straightened(game, game.requests.size() - kept);
      if (straight.requests.size() >= game.requests.size() || fails_with(number, straight)) return;
    }
  }

  void drop_requests(std::size_t game, std::vector<Stretch> (*steps_in)(const GameScript&)) {
    const auto steps = [&] {
      if (game >= script().size()) return std::vector<Stretch>{};
      std::vector<Stretch> all = steps_in(script()[game]);
      const bool ends_with_the_failure =
          game + 1 == script().size() && !all.empty() && all.back().end == script().back().requests.size();
      if (ends_with_the_failure) all.pop_back();
      return all;
    };
    offer_stretches([&] { return steps().size(); }, SIZE_MAX,
                    [&](Stretch some) {
                      const std::vector<Stretch> all = steps();
                      fails_with(game,
                                 without_requests(script()[game],
                                                  std::span(all).subspan(some.first, some.end - some.first)));
                    });
  }

  /// Games that must share a board, as for a cache, can lose a piece only together. So can a board and the
  /// flipped one that it is compared with.
  void remove_pieces_everywhere() {
    const auto offer = [&](Stretch squares) {
      if (fails(without_pieces(script(), squares)) || !best_.failure.request.is_compared) return;
      fails(without_pieces(script(), squares, {.flip = true}));
    };
    offer_stretches([] { return square_count; }, SIZE_MAX, offer);
  }

  /// A game with more opening plays than that begins instead from a position near the last of them.
  void skip_opening(std::size_t number, std::size_t few_plays) {
    const GameScript game = script()[number];
    const std::size_t plays = opening_plays(game);
    if (plays <= few_plays) return;
    for (std::size_t kept = 0; kept < plays; kept = 2 * kept + 1) {
      if (fails_with(number, begun_after(game, plays - kept))) return;
    }
  }

  /// What only a search asks is studied in a position with the fewest pieces, and not in a game from the
  /// start.
  void strip_position() {
    using enum Ask;
    const auto is_of_a_search = [](Request each) {
      return Asks{inspect, null, gives_check, quiets, evasions, is_valid, act}.has(each.ask);
    };
    if (is_over() || std::ranges::none_of(script().back().requests, is_of_a_search)) return;
    for_each_game([&](std::size_t game) { skip_opening(game, 0); });
    Script set_up = script();
    for (GameScript& game : set_up) game.start = start_of({game.start, {}});
    fails(set_up);
    remove_pieces_everywhere();
  }

  void shrink_moves(std::size_t number, const Tactic& tactic) {
    const Script whole = script();
    const OpeningOf opening(whole[number]);
    Game simplest = opening.game();
    if (!simplest.start && simplest.commands.size() <= 1) return;

    // The tactics plan towards the last command.
    const auto at_the_end_of = [](const Game& game) {
      return Failure{.symptom = Symptom::invariant, .after = game.commands.size()};
    };
    const GameOracle oracle = [&](const Game& other) -> std::vector<Failure> {
      Script changed = whole;
      changed[number] = opening.replaced_by(other);
      const bool is_simpler = simpler(other, simplest);
      const bool still_fails = is_simpler ? fails(changed) : run_once(changed).has_value();
      if (!still_fails) return {};
      if (is_simpler) simplest = other;
      return {at_the_end_of(other)};
    };
    duckchess::shrink(finding_of(simplest, at_the_end_of(simplest)), oracle,
                      {.out_of_time = [&] { return is_over(); }, .tactics = {&tactic, 1}});
  }

  /// The last first. A pass may leave fewer games than it found.
  void for_each_game(const std::function<void(std::size_t)>& pass) const {
    for (std::size_t game = script().size(); game-- > 0 && !is_over();) {
      if (game < script().size()) pass(game);
    }
  }

  /// Offers ever shorter stretches of the items, the last first, down to one part in `most_parts`.
  void offer_stretches(const std::function<std::size_t()>& count, std::size_t most_parts,
                       const std::function<void(Stretch)>& offer) const {
    for (std::size_t size = count(); size > 0 && count() / size <= most_parts; size = (size + 1) / 2) {
      for (std::size_t end = count(); end > 0 && !is_over();) {
        const std::size_t first = end - std::min(end, size);
        offer({first, end});
        end = std::min(first, count());
      }
      if (size == 1 || is_over()) return;
    }
  }

  bool fails_with(std::size_t number, GameScript game) {
    Script candidate = script();
    candidate[number] = std::move(game);
    return fails(candidate);
  }

  /// If so, it becomes the best. It may then fail sooner, and so have fewer games.
  bool fails(const Script& candidate) {
    if (is_over() || candidate == script()) return false;
    std::optional<Case> failing = run_once(candidate);
    if (!failing) return false;
    best_ = std::move(*failing);
    is_just_a_game_ = is_just_its_game(best_);
    fails(cut_after(script(), best_.failure.at));
    return true;
  }

  /// One that has passed is not run again.
  std::optional<Case> run_once(const Script& candidate) {
    const std::size_t key = std::hash<std::string>{}(to_wire(candidate));
    if (passed_.contains(key)) return std::nullopt;
    std::optional<Case> failing = oracle_(candidate);
    if (!failing) passed_.insert(key);
    return failing;
  }

  const Script& script() const { return best_.script; }
  bool is_over() const { return is_just_a_game_ || (out_of_time_ && out_of_time_()); }
  ShrunkScript result() {
    const bool is_cut_short = is_over() && !is_just_a_game_;
    return {std::move(best_), is_cut_short, needs_its_questions_};
  }

  Case best_;
  const ScriptOracle& oracle_;
  const OutOfTime& out_of_time_;
  bool is_just_a_game_ = false;
  bool needs_its_questions_ = false;
  std::unordered_set<std::size_t> passed_;
};

}  // namespace

ShrunkScript shrink_script(Case found, const ScriptOracle& oracle, const OutOfTime& out_of_time) {
  return ScriptShrinker(std::move(found), oracle, out_of_time).shrink();
}

ShrunkScript trim_script(Case found, const ScriptOracle& oracle, const OutOfTime& out_of_time) {
  return ScriptShrinker(std::move(found), oracle, out_of_time).trim();
}

}  // namespace duckchess
