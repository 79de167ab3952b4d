// Games as requests to an engine in another process, each with the reference's reply. All can be sent at
// once.
#pragma once

#include <string>
#include <vector>

#include "duckchess/reference.hpp"
#include "rigour.hpp"

namespace duckchess {

/// The requests that an engine knows, beside `position`.
struct KnownRequests {
  bool play = true;
  bool moves = true;
  bool fen = true;
  bool perft = true;
};

/// "0010 0122"
std::string format_moves(std::span<const Command> moves);
std::optional<std::vector<Command>> parse_moves(std::string_view line);

class Script {
 public:
  explicit Script(KnownRequests known) : known_(known) {}

  void add_game(const Game& game, const Rigour& rigour);
  /// Tries each command on its own in the position, as `verify` does.
  void add_situation(const Position& position, std::span<const Command> commands);

  std::size_t size() const { return lines_.size(); }
  std::size_t move_lists() const { return move_lists_; }
  /// A line for each.
  const std::string& requests() const { return requests_; }

  struct Outcome : Run {
    std::size_t game = 0;  ///< Which of those that were added has the failure.
  };
  /// Finds the first wrong answer, or else the first wrong reply of any kind. `ending` is how the engine
  /// stopped, if it did so before it had replied to everything.
  Outcome judge(std::string_view replies, const std::optional<Failure>& ending) const;
  const Game& game(std::size_t number) const { return games_[number]; }

 private:
  enum class Request : std::uint8_t { position, play, probe, moves, fen, perft };
  struct Line {
    Request request;
    std::size_t game;
    std::size_t played;
    Command probe;
    std::uint64_t depth;
  };

  void begin(const Game& game);
  void add(Line line, std::string_view request, std::string_view reply);
  void add(Request kind, std::string_view request, std::string_view reply);
  void play(Reference& reference, Command command);
  void add_moves(const Reference& reference);
  void add_counts(const Position& position);
  void add_sweep(const Position& position);
  static std::optional<Failure> compare(const Line& line, std::string_view request, std::string_view right,
                                        std::string_view reply);
  static Failure placed(Failure failure, const Line& line);

  KnownRequests known_;
  std::vector<Game> games_;
  std::vector<Line> lines_;
  std::string requests_;
  std::string replies_;
  std::size_t played_ = 0;
  std::size_t move_lists_ = 0;
};

}  // namespace duckchess
