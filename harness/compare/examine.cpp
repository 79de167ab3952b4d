#include "examine.hpp"

#include "games/rules/symmetry.hpp"
#include "invariants.hpp"
#include "standard.hpp"

namespace duckchess {
namespace {

class Examination {
 public:
  Examination(Players& players, const Game& game, const Rigour& rigour)
      : players_(players), game_(game), sampling_(rigour, game), slow_(players.abilities().slow) {
    for (const Invariant& invariant : invariants()) {
      const bool affordable =
          invariant.about ? players.knows(*invariant.about) : !slow_ || invariant.cost == Cost::exhaustive;
      if (affordable && (!rigour.only || invariant.name == *rigour.only))
        wanted_.at(static_cast<std::size_t>(invariant.cost)).push_back(&invariant);
    }
  }

  /// The positions that are set up come from the standard's own, and so one that is refused is its fault.
  void run() {
    try {
      play_and_check();
    } catch (const InputError& error) {
      Failure failure = illegal_position(error);
      failure.after = now_.played;
      players_.fail(failure);
    }
  }

 private:
  void play_and_check() {
    answers_.reserve(game_.commands.size());
    players_.begin(game_.start);
    now_.before = players_.position();
    inspect();  // As if an invalid command had led to the start.
    for (const Command command : game_.commands) {
      if (players_.failure()) return;
      ++now_.played;
      now_.before = now_.after;
      now_.command = command;
      now_.answer = players_.play(command);
      now_.moves.clear();
      answers_.push_back(now_.answer);
      // An engine that cannot play is told each position instead.
      if (!players_.knows(Ask::play) && now_.answer.valid()) players_.begin(players_.position());
      inspect();
    }
    for (const Moment& moment : kept_) check(Cost::new_game, moment);
    if (sampling_.replay()) check(Cost::replay, now_);
  }

  void inspect() {
    const bool changed = now_.played == 0 || now_.answer.valid();
    const bool lists = players_.knows(Ask::play) ? sampling_.lists(now_.played) : changed;
    const bool exhaustive = sampling_.exhaustive(now_.played);
    const bool at_an_end = now_.played == 0 || now_.played == game_.commands.size();
    now_.after = players_.position();
    if (lists || at_an_end || (!slow_ && sampling_.positions())) players_.compare_position(now_.after);
    check(Cost::slight, now_);
    now_.actions = players_.abilities().actions;
    std::erase_if(now_.actions, [&](Action each) { return !sampling_.acts(each, now_.played); });
    if (!lists && !exhaustive && now_.actions.empty()) return;

    now_.moves = players_.ask<std::vector<Command>>({Ask::moves});
    check(Cost::lists, now_);
    if (exhaustive) check(Cost::exhaustive, now_);
    if (!wanted_[static_cast<std::size_t>(Cost::new_game)].empty()) kept_.push_back(now_);
  }

  void check(Cost cost, const Moment& moment) {
    const InvariantContext context{players_,
                                   moment,
                                   game_,
                                   answers_,
                                   sampling_.chance(moment.played),
                                   sampling_.thorough(moment.played)};
    for (const Invariant* const invariant : wanted_[static_cast<std::size_t>(cost)]) {
      if (players_.failure()) return;
      players_.ask_for(static_cast<std::uint8_t>(invariant - all_.data() + 1));
      Breach breach = invariant->check(context);
      players_.ask_for(0);
      if (breach.how.empty()) continue;
      players_.fail({.symptom = Symptom::invariant,
                     .name = invariant->name,
                     .after = moment.played,
                     .actual = cost < Cost::exhaustive ? Shown(moment.answer) : Shown(),
                     .details = std::move(breach.how),
                     .probe = breach.move,
                     .request = {cost == Cost::exhaustive ? Ask::moves : Ask::play}});
    }
  }

  Players& players_;
  const Game& game_;
  Sampling sampling_;
  bool slow_;
  std::span<const Invariant> all_ = invariants();
  std::array<std::vector<const Invariant*>, static_cast<std::size_t>(Cost::replay) + 1> wanted_;
  Moment now_;
  std::vector<Moment> kept_;
  std::vector<Answer> answers_;
};

/// What a slow engine is asked depends only on which commands are valid and what they take, and this says so
/// sooner than the reference.
class Validity {
 public:
  explicit Validity(const Position& position = start_of({})) : board_(position) {}

  Answer play(Command command) {
    const Piece captured = command.on_board() ? board_[command.to] : Piece{};
    return board_.play(command)
               ? Answer{.moved = board_[command.to], .captured = captured, .over = board_.over()}
               : Answer{};
  }
  std::vector<Command> moves() const { return board_.moves(); }
  Position position() const { return board_.position(); }

 private:
  Board board_;
};

}  // namespace

Game untidy_game() {
  const Reply commands =
      parse_reply(Ask::moves, "3021 6263 0414 9484 2122 6050 2221 5040 2052 4030 0000 1413 3020 5284");
  return {std::nullopt, std::get<std::vector<Command>>(commands)};
}

std::optional<Failure> examine(Players& players, const Game& game, const Rigour& rigour) {
  Examination(players, game, rigour).run();
  return std::exchange(players.failure(), std::nullopt);
}

Questions questions_about(const Game& game, const Abilities& abilities, const Rigour& rigour) {
  Questions questions;
  static const Subject validity = make_subject<Standard<Validity>>("validity");
  Players players(abilities.slow ? validity : reference_subject(), {}, abilities);
  players.record_in(questions.script);
  questions.broken_by_reference = examine(players, game, rigour);
  return questions;
}

Questions questions_about_saved(const Game& game, const Abilities& abilities) {
  if (!abilities.own.has(Ask::position)) return {{plays_of(game)}};
  Questions questions = questions_about(game, abilities, for_saved_cases);
  if (!abilities.own.has(Ask::play)) return questions;
  Script& script = questions.script;
  script.insert(script.begin(), plays_of(game));
  if (game.start && abilities.own.has(Ask::fen))
    script[0].requests.insert(script[0].requests.begin() + 1, {Ask::fen});
  script.push_back(plays_of(untidy_game()));
  const Rigour lightly{
      .exhaustive_every = 0, .replay_every = 0, .everything_at_end = game.commands.size() < short_game};
  std::ranges::move(questions_about(game, abilities, lightly).script, std::back_inserter(script));
  return questions;
}

Script questions_like(Request request, const Game& game) {
  constexpr std::size_t longest_asked_throughout = 2000;
  request.invariant = 0;
  const bool is_compared = std::exchange(request.is_compared, false);
  Script script{plays_of(game)};
  std::vector<Request>& requests = script.back().requests;
  if (request.ask == Ask::position || request.ask == Ask::play) return script;
  if (request.ask == Ask::batch) {
    for (Request& each : std::span(requests).subspan(1)) each.ask = Ask::queue;
    requests.push_back(request);
  } else if (request.ask == Ask::perft) {
    const bool alone = request.depth == 0 || request.depth > deepest_usual_count;
    for (std::uint8_t depth = alone ? request.depth : 1; depth <= request.depth; ++depth)
      requests.push_back({Ask::perft, {}, depth});
  } else {
    // For a reply that must agree with another, an object that is set up afresh in the same position gives it
    // first.
    Script afresh;
    const bool throughout = game.commands.size() <= longest_asked_throughout && request.ask != Ask::act;
    Follower follower(game.start);
    for (std::size_t played = 0; const Request own : std::exchange(requests, {})) {
      requests.push_back(own);
      follower.follow(own);
      const bool at_end = played == game.commands.size();
      const bool is_set_up = played++ == 0 && game.start;
      if (!(at_end || throughout) || !follower.may_ask(request)) continue;
      requests.push_back(request);
      const Position& now = follower.board().position();
      if (is_compared && !is_set_up) afresh.push_back({now, {{Ask::position}, request}});
      if (is_compared && request.ask != Ask::hash && at_end)
        afresh.push_back({Symmetry{.flip = true}(now), {{Ask::position}, request}});
    }
    script.insert(script.begin(), afresh.begin(), afresh.end());
  }
  return script;
}

}  // namespace duckchess
