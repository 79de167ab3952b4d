#include "shrinking_moves.hpp"

#include "diagnose/edited_rules.hpp"
#include "miscounts.hpp"
#include "shrink/edits.hpp"
#include "shrink/shrinker.hpp"

namespace duckchess {
namespace {

ShrinkOptions in_time(const Oracle& oracle, std::span<const Tactic> tactics = all_tactics()) {
  return {.out_of_time = [&oracle] { return oracle.is_time_to_stop(); }, .tactics = tactics};
}

/// A move that a list has wrong is often answered wrongly too, which is plainer and can be diagnosed.
Bug with_its_move_played(Bug bug, const Oracle& oracle) {
  const Failure& failure = bug.failure();
  if (!failure.probe || !oracle.tested().facts().known.has(Ask::play)) return bug;
  Game game = game_of(bug.shown);
  game.commands.push_back(*failure.probe);
  std::optional<Case> played =
      oracle.failure_like({Symptom::wrong_answer, {}, Field::validity}, {plays_of(game)});
  if (!played || played->failure.after != game.commands.size()) return bug;
  return shown_by(std::move(*played), std::move(bug));
}

Case with_fewest_pieces(const Case& failing, const Oracle& oracle) {
  return case_of(shrink(finding_of(failing), oracle.of_games_like(failing.failure),
                        in_time(oracle, only_tactic("remove-pieces"))));
}

SquareSet checkers_after(const Board& board, Command move) {
  const Board after = board.after(move);
  return after.over() ? SquareSet{} : after.attackers(board.to_move(), after.captain(after.to_move()));
}

/// A piece may be there only to block a second check, from where the asked move ends. Another move of the
/// same piece may then uncover the same check without it.
Case with_a_plainer_move(const Case& bare, const Oracle& oracle) {
  const Request asked = bare.failure.request;
  if (asked.ask != Ask::gives_check) return bare;
  const Game game = game_of(bare);
  const Board board = Board::of(game, 0);
  const SquareSet checkers = checkers_after(board, asked.command);
  const SquareSet others = board.occupied() - board.captains() - checkers;
  const bool has_bystanders = others.size() > (others.contains(asked.command.from) ? 1 : 0);
  if (checkers.empty() || !has_bystanders) return bare;

  for (const Command move : board.moves()) {
    if (move.from != asked.command.from || checkers_after(board, move) != checkers) continue;
    const std::optional<Case> same =
        oracle.failure_like(identity_of(bare), script_for(game, {asked.ask, move}));
    if (!same) continue;
    Case barer = with_fewest_pieces(*same, oracle);
    if (game_of(barer).start != game.start) return barer;
  }
  return bare;
}

/// A reply about a position is easiest to study where there are few pieces, and no moves.
std::optional<Case> in_a_bare_position(const Case& failing, const Oracle& oracle) {
  if (!only_looks(failing.failure.request.ask)) return std::nullopt;
  const std::optional<Case> alone = from_its_position(failing, oracle);
  if (!alone) return std::nullopt;
  const Case bare = with_fewest_pieces(shallowest_miscount(*alone, oracle), oracle);
  return shallowest_miscount(with_a_plainer_move(bare, oracle), oracle);
}

bool shows(const Identity& wanted, const Game& game, const GameOracle& oracle) {
  return std::ranges::any_of(identify(game, oracle(game)),
                             [&](const Identity& each) { return wanted.covers(each); });
}

/// Tries ways to make one finding's game simpler, each from the best so far.
class MoveShrinker {
 public:
  MoveShrinker(Finding finding, const Oracle& oracle, const Diagnoser& diagnoser)
      : best_(std::move(finding)), oracle_(oracle), diagnoser_(diagnoser) {}

  const Finding& best() const { return best_; }
  bool is_cut_short() const { return is_cut_short_; }

  /// It costs one run, so something is gained however soon the rest is interrupted.
  void cut_tail() { best_ = shrink(best_, running(oracle_), {.tactics = only_tactic("cut-tail")}); }

  /// Candidates share one process, if the failure shows there twice and the result holds in a new one.
  void by_running() {
    if (oracle_.is_time_to_stop()) {
      is_cut_short_ = true;
      return;
    }
    if (const std::optional<Oracle> shared = oracle_.in_one_process()) {
      const GameOracle quick = running(*shared);
      if (shows(best_.identity, best_.game, quick) && shows(best_.identity, best_.game, quick)) {
        const Finding shrunk = shrunk_by(quick, best_);
        if (adopt(shrunk)) return;
      }
    }
    best_ = shrunk_by(running(oracle_), best_);
  }

  /// Shrinks against the edited rules, which costs no run. Returns whether the result really fails.
  bool by_prediction() { return adopt(predicted_from(best_)); }

  /// A search may have met the mistake in a check, where a move shows it sooner.
  void try_other_fields() {
    for (const Finding& other : diagnoser_.alternatives_to(best_.failure.field)) {
      const Finding shrunk = predicted_from(other);
      if (simpler(shrunk.game, best_.game)) adopt(shrunk);
    }
  }

  /// The rule that the first case broke may be narrower than the mistake.
  void suspect_any_rule() { best_.identity.suspects.clear(); }

 private:
  GameOracle running(const Oracle& oracle) const {
    return [this, run = oracle.of_games_like(best_.failure)](const Game& game) {
      return diagnoser_.of_the_mistake(game, run(game));
    };
  }

  Finding shrunk_by(const GameOracle& oracle, const Finding& whole) {
    // The tactics keep the last command, which a failure that is not in an answer may not need.
    const std::optional<Finding> at_start =
        whole.failure.in_position() ? first_finding({}, oracle) : std::nullopt;
    if (at_start && whole.identity.covers(at_start->identity)) return *at_start;
    ShrinkOptions options = in_time(oracle_);
    options.still_gaining = &is_cut_short_;
    return shrink(whole, oracle, options);
  }

  Finding predicted_from(const Finding& whole) {
    const GameOracle predicted = [this](const Game& game) { return diagnoser_.predicted_in(game); };
    Finding shrunk = shrunk_by(predicted, whole);
    shrunk.identity.suspects.clear();
    return shrunk_by(predicted, shrunk);
  }

  /// If a new process shows it, it becomes the best, with the failure of that run.
  bool adopt(const Finding& candidate) {
    for (const Failure& real : oracle_.of_games_like(best_.failure)(candidate.game)) {
      Finding found = finding_of(candidate.game, real);
      if (real.after != candidate.failure.after || !candidate.identity.covers(found.identity)) continue;
      best_ = std::move(found);
      return true;
    }
    return false;
  }

  Finding best_;
  const Oracle& oracle_;
  const Diagnoser& diagnoser_;
  bool is_cut_short_ = false;
};

Bug with_fewer_moves(Bug bug, const Oracle& oracle, Diagnoser& diagnoser) {
  constexpr std::size_t short_enough = 6;  // Few mistakes in a rule take more commands than this.
  MoveShrinker shrinker(finding_of(bug.shown), oracle, diagnoser);
  const auto is_too_long_to_study = [&] { return commands_needed(shrinker.best()) > longest_game_studied; };
  if (is_too_long_to_study()) {
    shrinker.by_running();
    bug = shown_by(case_of(shrinker.best()), std::move(bug));
  } else {
    // Another mistake may fail alike earlier in the game. If this one is known, the cut keeps to it.
    if (diagnoser.mistake() != nullptr) bug = diagnoser.with_cause(std::move(bug), oracle);
    shrinker.cut_tail();
  }

  if (!is_too_long_to_study()) {
    bug = diagnoser.with_cause(std::move(bug), oracle);  // The tail that was cut is evidence too.
    const bool is_shrunk = predicts(bug.cause, shrinker.best()) && shrinker.by_prediction();
    if (!is_shrunk) shrinker.by_running();
    if (predicts(bug.cause, shrinker.best())) shrinker.try_other_fields();
    if (diagnoser.mistake() != nullptr && shrinker.best().game.commands.size() > short_enough) {
      shrinker.suspect_any_rule();
      shrinker.by_running();
    }
  }
  bug.ran_out_of_time = bug.ran_out_of_time || shrinker.is_cut_short();
  return shown_by(case_of(shrinker.best()), std::move(bug));
}

}  // namespace

std::optional<Case> from_its_position(const Case& failing, const Oracle& oracle) {
  const Failure& failure = failing.failure;
  if (!oracle.tested().facts().can.sets_up_positions || !failure.after) return std::nullopt;
  const Game game = game_of(failing);
  const bool is_on_a_command = !failure.in_position() && *failure.after > 0;
  Game alone{Board::of(game, *failure.after - (is_on_a_command ? 1 : 0)).position(), {}};
  if (is_on_a_command) alone.commands = {game.commands[*failure.after - 1]};
  return oracle.failure_like(identity_of(failing), script_for(alone, failure.request));
}

Bug with_simpler_game(Bug bug, const Oracle& oracle, Diagnoser& diagnoser) {
  bug = with_its_move_played(std::move(bug), oracle);
  if (std::optional<Case> bare = in_a_bare_position(bug.shown, oracle))
    return shown_by(std::move(*bare), std::move(bug));

  // Where runs are dear, there may be time for no game from the usual start, and this takes only one.
  const auto is_long = [](const Case& failing) { return request_count(failing.script) > short_game; };
  std::optional<Case> set_up;
  if (is_long(bug.shown) && !bug.failure().in_position()) set_up = from_its_position(bug.shown, oracle);

  bug = with_fewer_moves(std::move(bug), oracle, diagnoser);
  if (set_up && bug.ran_out_of_time && is_long(bug.shown))
    return shown_by(std::move(*set_up), std::move(bug));
  return with_its_move_played(std::move(bug), oracle);
}

}  // namespace duckchess
