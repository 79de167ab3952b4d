// Puts each request to several implementations in this process, and compares their replies.
#pragma once

#include "adapter/requests/activity.hpp"
#include "ledger.hpp"
#include "reference_subject.hpp"
#include "script_recorder.hpp"
#include "wrong_replies.hpp"

namespace duckchess {

class Players {
 public:
  /// The `others` are compared with the standard, on the requests that they know. It refers to them all.
  Players(const Subject& standard, std::span<const Subject> others, Abilities abilities,
          Activity* activity = nullptr);

  /// From now on, what the others are or would be asked is written down.
  void record_in(ScriptRecorder& recorder) { record_ = &recorder; }

  const Abilities& abilities() const { return abilities_; }
  bool knows(Ask ask) const { return abilities_.own.has(ask); }

  /// Begins another game.
  void begin(const std::optional<Position>& start);
  /// The standard's reply, which the others have given too unless failure() is set.
  template <class Value = std::monostate>
  Value ask(Request request) {
    return std::get<Value>(ask_all(request));
  }
  /// ask(), for the request that nearly all are.
  Answer play(Command command);
  /// For a request that changes nothing, and whose reply is only compared.
  void compare(Request request);
  /// The standard's position, without asking the others.
  Position position() const { return standard_.player()->position(); }
  /// compare() for `fen`, given that.
  void compare_position(const Position& right);

  /// The requests that follow are put down to this invariant.
  void ask_for(std::uint8_t invariant) { invariant_ = invariant; }
  void fail(Failure failure);
  /// The first since this was last reset.
  std::optional<Failure>& failure() { return failure_; }

 private:
  Reply ask_all(Request request);
  /// Returns whether the others are to be asked.
  bool announce(Request request);
  void blame(const Responder& responder, Request request, std::vector<Failure> failures);

  Responder standard_;
  std::vector<Responder> others_;
  Abilities abilities_;
  std::optional<Position> start_;
  std::uint8_t invariant_ = 0;
  ScriptRecorder* record_ = nullptr;
  Activity* activity_ = nullptr;
  Ledger ledger_{abilities_.hash_bits};
  std::optional<Failure> failure_;
};

}  // namespace duckchess
