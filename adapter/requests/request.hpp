// What an implementation can be asked, what it replies, and how the line protocol spells both.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "duckchess/game.hpp"
#include "duckchess/inspection.hpp"

namespace duckchess {

/// To add a request, also add its row to the table in request.cpp. Let Responder pass it to the adapter's
/// member, and Standard give its right reply. Then write an invariant that asks it.
enum class Ask : std::uint8_t {
  position,
  play,
  moves,
  fen,
  perft,
  consistent,
  copy,   ///< From here on a copy of the object is asked, and the original waits.
  drop,   ///< The copy is destroyed, and the original goes on.
  queue,  ///< A command for the next batch.
  batch,
  undo,
  hash,
  captures,
  attacks,
  inspect,
  null,
  gives_check,
  quiets,
  evasions,
  is_valid,
  act,
};
inline constexpr std::size_t ask_count = static_cast<std::size_t>(Ask::act) + 1;

/// Stands for the name of an action, in few bytes that are the same in every process.
enum class Action : std::uint32_t {};
Action action_named(std::string_view name);
/// This process must have named it.
std::string name_of(Action action);

struct Request {
  Ask ask;
  Command command{};
  std::uint8_t depth = 0;
  /// Which invariant asks it, counting from 1, or 0 if it is part of the game itself.
  std::uint8_t invariant = 0;
  Side side = Side::red;  ///< For `attacks`, whose square is `command.from`.
  Action action{};
  /// In a failure: whether the reply is wrong only beside one that another object gave.
  bool is_compared = false;

  bool operator==(const Request&) const = default;
};

/// A `position`, which is the first request, and all that is asked until the next one.
struct GameScript {
  std::optional<Position> start{};
  std::vector<Request> requests{{Ask::position}};

  bool operator==(const GameScript&) const = default;
};

inline auto fields_of(Game& game) { return std::tie(game.start, game.commands); }
inline auto fields_of(GameScript& game) { return std::tie(game.start, game.requests); }

using Script = std::vector<GameScript>;

enum class Hash : std::uint64_t {};
using Statements = std::vector<Inspection::Statement>;

inline auto fields_of(Inspection::Statement& all) {
  return std::tie(all.claim, all.name, all.actual, all.expected);
}

/// Nothing stands for "ok", and a string is a reply that cannot be read.
using Reply = std::variant<std::monostate, Answer, Position, std::vector<Command>, std::vector<Answer>,
                           std::uint64_t, bool, Hash, Statements, std::string>;

struct RequestKind {
  enum class Takes : std::uint8_t { nothing, start, command, depth, side_and_square, action };

  Ask ask;
  std::string_view word;
  Takes takes;
  Reply gives;  ///< An example.
  /// The optional member of an adapter that answers it, if it needs one.
  std::string_view member{};
  /// What a piped engine is sent to find out whether it knows it. With none, it is never asked.
  std::string_view probe{};
  /// The invariant that a wrong reply breaks, if it is reported as one.
  std::string_view invariant{};
};

/// In the order of Ask.
std::span<const RequestKind> request_kinds();
inline const RequestKind& kind_of(Ask ask) { return request_kinds()[static_cast<std::size_t>(ask)]; }

/// Whether the reference can say what the reply must be. The others must only agree with each other.
inline bool has_right_reply(Ask ask) { return ask != Ask::hash && ask != Ask::inspect && ask != Ask::act; }

/// How many times the limit for one reply it may take. A count this deep is asked only of an engine that
/// has made the one before it quickly, and a sanitized copy must have time for it too.
inline constexpr int deepest_usual_count = 12;
inline int effort_of(Request request) { return request.depth > deepest_usual_count ? 10 : 1; }

/// A set of kinds of request.
class Asks {
 public:
  constexpr Asks(std::initializer_list<Ask> asks = {}) {
    for (const Ask ask : asks) add(ask);
  }
  static constexpr Asks all() {
    Asks asks;
    asks.bits_ = ~0U;
    return asks;
  }
  constexpr void add(Ask ask) { bits_ |= 1U << static_cast<int>(ask); }
  constexpr void add(Asks others) { bits_ |= others.bits_; }
  constexpr void remove(Asks others) { bits_ &= ~others.bits_; }
  constexpr void keep_only(Asks others) { bits_ &= others.bits_; }
  constexpr bool has(Ask ask) const { return (bits_ >> static_cast<int>(ask) & 1) != 0; }
  bool operator==(const Asks&) const = default;

 private:
  unsigned bits_ = 0;
};

/// Whether the reply is about the position as it stands, and the request must leave that as it is.
inline bool only_looks(Ask ask) {
  using enum Ask;
  return !Asks{position, play, copy, drop, queue, batch, undo, null}.has(ask);
}

/// Whether only an engine that searches has a use for it.
inline bool serves_a_search(Ask ask) {
  using enum Ask;
  return !Asks{position, play, moves, fen, perft, consistent, copy, drop, queue, batch}.has(ask);
}

/// Between them, these show all that an object keeps.
inline constexpr std::array showing_the_state{Ask::fen, Ask::hash, Ask::inspect, Ask::consistent};

/// `start` is what a `position` sets up.
std::string request_line(Request request, const std::optional<Position>& start = {});
/// Sets `start` if it is a `position`. Throws InputError.
Request parse_request(std::string_view line, std::optional<Position>& start);

/// The two requests that are about the engine, and no part of any game.
inline constexpr std::string_view actions_request = "actions";
inline constexpr std::string_view hash_bits_request = "hash-bits";

std::string reply_line(const Reply& reply);
Reply parse_reply(Ask ask, std::string_view line);

}  // namespace duckchess
