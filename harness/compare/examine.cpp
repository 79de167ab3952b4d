#include "examine.hpp"

#include "invariants.hpp"

namespace duckchess {
namespace {

class Examination {
 public:
  Examination(Players& players, const Game& game, const Rigour& rigour)
      : players_(players), game_(game), sampling_(rigour, game), slow_(players.abilities().slow) {
    for (const Invariant& invariant : invariants()) {
      const bool is_in_question =
          !rigour.only_about || (invariant.about && rigour.only_about->has(*invariant.about));
      if (can_check(invariant, players.abilities()) && is_in_question &&
          (!rigour.only || invariant.name == *rigour.only))
        wanted_.at(static_cast<std::size_t>(invariant.cost)).push_back(&invariant);
    }
  }

  /// The positions that are set up come from the standard's own, and so one that is refused is its fault.
  void run() {
    try {
      play_and_check();
    } catch (const InputError& error) {
      players_.fail({.symptom = Symptom::invariant,
                     .name = "positions-are-well-formed",
                     .after = now_.played,
                     .details = {note_of(error)}});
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
      const bool is_about_the_answer = cost != Cost::exhaustive && cost != Cost::replay;
      players_.fail({.symptom = Symptom::invariant,
                     .name = invariant->name,
                     .after = moment.played,
                     .actual = is_about_the_answer ? Shown(moment.answer) : Shown(),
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

}  // namespace

std::optional<Failure> examine(Players& players, const Game& game, const Rigour& rigour) {
  Examination(players, game, rigour).run();
  return std::exchange(players.failure(), std::nullopt);
}

}  // namespace duckchess
