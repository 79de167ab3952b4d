#include "suite.hpp"

#include <algorithm>
#include <stdexcept>

#include "capture_run.hpp"
#include "games/coverage/observe.hpp"
#include "games/plan/feature_search.hpp"
#include "generator.hpp"
#include "shapes.hpp"

namespace duckchess {
namespace {

/// Pieces that are gone show nothing more, so a game keeps them as long as it can: first comes peaceful
/// play, then the captures, and then the end.
enum class Phase : std::uint8_t { peace, captures, end, none };

Phase phase_of(FeatureId id) {
  const Feature feature = feature_index().feature(id);
  switch (feature.family) {
    case Family::capture:
    case Family::material:
      return Phase::captures;
    case Family::step:
      return static_cast<Target>(feature.second) == Target::enemy ? Phase::captures : Phase::peace;
    case Family::check_change:
      return static_cast<Change>(feature.second) == Change::attacker_captured ? Phase::captures
                                                                              : Phase::peace;
    case Family::end_piece:
    case Family::end_state:
    case Family::after_end:
    case Family::ending:
      return Phase::end;
    case Family::length:
    case Family::run:
    case Family::total:
      return Phase::none;
    default:
      return Phase::peace;
  }
}

/// The missing features of one phase, by breadth.
using Wanted = std::array<std::vector<FeatureId>, 3>;

/// What one game of the suite is for.
enum class Purpose : std::uint8_t {
  rules,          ///< As many missing rule features as fit.
  bare_captains,  ///< The same, and then every piece but the captains is taken.
  all_valid,      ///< The same, in 1,000 valid moves.
  shape,          ///< The next run or total that is missing.
  after_end,      ///< The longest run of the loser's moves after the end, which is one of invalid commands as
                  ///< well.
  uniform,
  all_invalid,
};

/// The first ten are for problem setters who can have no more. After this list, rules and shapes alternate.
constexpr std::array first_games{
    Purpose::rules, Purpose::rules,   Purpose::after_end,  Purpose::rules, Purpose::bare_captains,
    Purpose::rules, Purpose::rules,   Purpose::rules,      Purpose::rules, Purpose::all_valid,
    Purpose::shape, Purpose::uniform, Purpose::all_invalid};

class SuiteMaker {
 public:
  std::vector<Game> run(std::optional<std::size_t> files) {
    constexpr std::size_t hopeless = 400;
    std::vector<Game> games;
    while (files ? games.size() < *files : !coverage_.complete()) {
      if (coverage_.complete()) {
        games.push_back(generate_game(rng_, {.commands = contest_command_limit}));
        continue;
      }
      if (games.size() == hopeless)
        throw std::logic_error("no game reaches " + describe(coverage_.missing().front()));
      games.push_back(next_game(games.size()));
      coverage_.add(games.back());
    }
    return games;
  }

 private:
  // The commands that a game sets aside for its later phases. It has few pieces to take, so ten games need
  // nearly all of them.
  static constexpr std::size_t room_for_end = 20;
  static constexpr std::size_t room_for_captures = 160;
  static constexpr std::size_t room_for_all_captures = 360;
  static constexpr int pieces_kept = 8;  // To end the game with, unless it goes on to the last piece.

  Game next_game(std::size_t number) {
    const bool needs_rules = needs(Phase::peace) || needs(Phase::captures) || needs(Phase::end);
    const std::optional<FeatureId> shape = missing_shape();
    Purpose purpose = shape && (number % 2 == 0 || !needs_rules) ? Purpose::shape : Purpose::rules;
    if (number < first_games.size()) purpose = first_games[number];
    Game game;
    switch (purpose) {
      case Purpose::rules:  // With nothing else left, the empty game: the weakest test of all, so the last.
        return needs_rules ? rules_game(false) : game;
      case Purpose::bare_captains:
        return rules_game(true);
      case Purpose::all_valid:
        return all_valid_game();
      case Purpose::shape:
        return shape_game(shape.value());
      case Purpose::after_end:
        return shape_game(
            feature_index().id(Family::run, Side::red, Event::loser_moves_after_end, most_milestones - 1));
      case Purpose::uniform:
        extend_uniformly(game, rng_, contest_command_limit);
        break;
      case Purpose::all_invalid:
        extend_with_stretch(game, rng_, {Event::invalid, contest_command_limit}, contest_command_limit);
        break;
    }
    return game;
  }

  /// The last milestone of the first event that has not reached it.
  std::optional<FeatureId> missing_shape() const {
    for (const Event event : all_events) {
      for (const Measure measure : all_measures) {
        const std::size_t count = milestones(measure, event).size();
        if (count == 0) continue;
        const FeatureId id = feature_index().id(family_of(measure), Side::red, event, count - 1);
        if (coverage_.lacks(id)) return id;
      }
    }
    return std::nullopt;
  }

  Game shape_game(FeatureId wanted) {
    constexpr int hopeless = 100'000;
    const Event event = all_events[feature_index().feature(wanted).first];
    for (int tries = 0; tries < hopeless; ++tries) {
      Game game;
      if (event == Event::capture) {
        game = game_with_every_capture_in_a_row(rng_).value_or(game);
      } else {
        extend_with_stretch(game, rng_, {event, milestones(Measure::total, event).back()},
                            contest_command_limit);
      }
      if (std::ranges::count(observe(game), wanted) > 0) return game;
    }
    throw std::logic_error("no game reaches " + describe(wanted));
  }

  Wanted wanted(Phase phase) const {
    Wanted lists;
    for (const FeatureId id : coverage_.missing()) {
      if (phase_of(id) == phase) lists[static_cast<int>(feature_index().breadth(id))].push_back(id);
    }
    // A game ends only once, so an ending that shows two core features at a time comes before either.
    std::vector<FeatureId> rich = lists[static_cast<int>(Breadth::broad)];
    std::erase_if(
        rich, [&](FeatureId id) { return phase != Phase::end || !doubly_new(feature_index().feature(id)); });
    if (!rich.empty()) lists[static_cast<int>(Breadth::core)] = rich;
    return lists;
  }
  bool doubly_new(Feature ending) const {
    return coverage_.lacks(feature_index().id(Family::end_piece, Side::red, ending.first)) &&
           coverage_.lacks(feature_index().id(Family::end_state, ending.side, 0, ending.second));
  }
  bool needs(Phase phase) const { return wanted(phase) != Wanted{}; }

  Game all_valid_game() {
    FeatureSearch search({}, coverage_, rng_);
    play_phase(search, Phase::captures, contest_command_limit / 4, pieces_kept);
    while (search.move({.captures = false, .refusals = false}, true)) {
    }
    return search.game();
  }

  Game rules_game(bool to_the_last) {
    FeatureSearch search({}, coverage_, rng_);
    const std::size_t captures_end = contest_command_limit - (needs(Phase::end) ? room_for_end : 0);
    const std::size_t room = to_the_last ? room_for_all_captures : room_for_captures;

    play_phase(search, Phase::peace, captures_end - (needs(Phase::captures) ? room : 0));

    play_phase(search, Phase::captures, captures_end, to_the_last ? 2 : pieces_kept);
    if (to_the_last) capture_everything(search);
    play_phase(search, Phase::peace, captures_end);
    play_phase(search, Phase::end, contest_command_limit);
    play_phase(search, Phase::peace, contest_command_limit);
    return search.game();
  }

  /// Where no plan works, a move may clear the way for the next.
  static void pursue(FeatureSearch& search, std::span<const FeatureId> features,
                     const FeatureSearch::Policy& policy) {
    if (!search.pursue(features, policy)) search.move({.captures = false, .length = policy.length}, true);
  }

  static void capture_everything(FeatureSearch& search) {
    const std::array any_capture{feature_index().id(Family::material, Side::red, 2)};
    for (int tries = 0; tries < 200 && search.board().occupied().size() > 2; ++tries)
      pursue(search, any_capture, {});
  }

  void play_phase(FeatureSearch& search, Phase phase, std::size_t length, int fewest_pieces = 2) {
    constexpr int patience = 30;
    Wanted lists = wanted(phase);
    for (const Breadth breadth : {Breadth::core, Breadth::broad, Breadth::fine}) {
      std::vector<FeatureId>& list = lists[static_cast<int>(breadth)];
      const FeatureSearch::Policy policy{.finest = breadth,
                                         .captures = phase == Phase::captures,
                                         .refusals = phase != Phase::captures,
                                         .length = length};
      for (int setbacks = 0;
           setbacks < patience && !list.empty() && !search.full(policy) && !search.board().over();) {
        if (phase == Phase::captures && search.board().occupied().size() <= fewest_pieces) return;
        search.refuse(policy);
        const bool greedy = phase == Phase::peace && search.move(policy);
        if (!greedy) pursue(search, list, policy);
        if (greedy && search.game().commands.size() % 16 != 0) continue;  // The list may lag a little.
        const bool progress = std::erase_if(list, [&](FeatureId id) { return !coverage_.lacks(id); }) > 0;
        setbacks = progress || greedy ? 0 : setbacks + 1;
      }
    }
  }

  Coverage coverage_;
  Rng rng_{13};  // Chosen for what its first ten games catch in bench/test_files.cpp.
};

}  // namespace

std::vector<Game> make_suite(std::optional<std::size_t> files) { return SuiteMaker().run(files); }

}  // namespace duckchess
