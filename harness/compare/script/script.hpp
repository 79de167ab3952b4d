// Everything that one process is asked, from its start. What is under test remembers, so a failure belongs to
// all of it, and only usually to its last game.
#pragma once

#include <compare>
#include <functional>
#include <set>
#include <tuple>

#include "adapter/requests/request.hpp"
#include "games/rules/board.hpp"
#include "support/text/note.hpp"

namespace duckchess {

/// Where a request stands in a script.
struct Place {
  std::size_t game = 0;
  std::size_t request = 0;

  auto operator<=>(const Place&) const = default;
};

/// Pure code is handed this in place of a clock.
using OutOfTime = std::function<bool()>;

/// The scripts that one process has been asked in turn. They may be too long to hold, and so are made again.
struct AskedScripts {
  std::size_t count = 0;
  std::function<Script(std::size_t back)> script{};  ///< The latest is 0.

  static AskedScripts of(Script script);
  /// Up to so many of the latest as one script, but no more once it has `most_requests` or the time is out.
  /// If `backs` is given, it is told which script each game is from.
  Script latest(std::size_t most, std::size_t most_requests, std::vector<std::size_t>* backs = nullptr,
                const OutOfTime& out_of_time = {}) const;
};

std::size_t request_count(const Script& script);
inline Place last_place_in(const Script& script) {
  return {script.size() - 1, script.back().requests.size() - 1};
}

/// Up to that request, and with it.
Script cut_after(Script script, Place last);

/// The game's `position` and its `play`s.
GameScript plays_of(const Game& game);
/// Whether it holds nothing but the commands of one game.
bool is_one_game(const Script& script);

/// The least that lets a game fail on a request like this one: its commands, and then the request if that is
/// a question. A reply that is wrong only beside another is first asked of objects that are set up afresh.
Script script_for(const Game& game, Request request);

/// Why the request makes no sense in this position, however that was reached, if it does not.
std::optional<Phrase> objection_to(Request request, const Board& board);

/// Follows the requests of one game by the rules, to know where the object that is being asked stands.
class Follower {
 public:
  explicit Follower(const std::optional<Position>& start)
      : start_(start), objects_{{Board::of({start, {}})}} {}

  /// Why the request makes no sense here, if it does not.
  std::optional<Phrase> objection_to(Request request) const;
  bool may_ask(Request request) const { return !objection_to(request); }
  bool has_queued() const { return !queued_.empty(); }
  /// A refused command that an invariant tries is no part of the game, unless it is `the_last`.
  void follow(Request request, bool the_last = false);

  const Board& board() const { return objects_.back().board; }
  /// The commands that have led there, less those that were taken back. No game holds a null move, so it
  /// starts from the latest.
  Game game() const;
  /// By the latest `undo`, unless that was a null move.
  std::optional<Command> taken_back() const { return taken_back_; }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  /// A command or a null move. Objects share the steps that led to them, so a copy of a long game costs
  /// nothing.
  struct Step {
    std::size_t step_before;
    std::size_t move_before;
    Command command{};
    Piece captured{};
    std::size_t after_null = none;  ///< For a null move, the place of the position that it leads to.
  };
  struct Object {
    Board board;
    std::size_t last_step = none;
    std::size_t last_move = none;  ///< The latest step that can be taken back.
  };

  void give(Command command, bool keeps_if_refused);
  void pass();
  void take_back();

  std::optional<Position> start_;
  std::vector<Step> steps_;
  std::vector<Position> after_nulls_;
  std::vector<Object> objects_;
  std::vector<Command> queued_;
  std::optional<Command> taken_back_;
};

/// Once it has answered request number `last`.
Follower followed(const GameScript& script, std::size_t last);
inline Game game_up_to(const GameScript& script, std::size_t last) { return followed(script, last).game(); }
inline Game game_of(const GameScript& script) { return game_up_to(script, script.requests.size() - 1); }
/// What has led to that request. If it gives commands itself, they are the last.
Game game_at(const GameScript& script, std::size_t request);
bool may_ask(const Script& script);

/// A request to a line.
std::string format_script(const Script& script);
/// Takes text as people save it, in which '#' begins a comment. Throws InputError with the line. Gives an
/// empty script if the time runs out.
Script parse_script(std::string_view text, std::string_view source = "script",
                    const OutOfTime& out_of_time = {});

/// What is unusual about a failure, as "horse" or "double check".
using Traits = std::set<std::string>;

/// What the comments at the top of a saved script say of it.
struct Heading {
  std::string failure{};  ///< The one that it showed.
  int runs = 1;           ///< How many new processes it takes to be sure of seeing that.
  /// How many kinds of difference from the rules its diagnosis found. With more, another mistake has been
  /// made since.
  std::size_t differences = 0;
  Traits told_apart_by{};  ///< From other bugs that fail in the same way.
};

std::string format_heading(const Heading& heading);
Heading parse_heading(std::string_view text);

}  // namespace duckchess
