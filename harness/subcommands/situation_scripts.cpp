#include "situation_scripts.hpp"

#include <algorithm>

namespace duckchess {
namespace {

class SituationWriter {
 public:
  SituationWriter(Script& script, const Position& position, Asks own)
      : script_(script), position_(position), own_(own) {
    const auto is_own_search = [&](const RequestKind& kind) {
      return serves_a_search(kind.ask) && own.has(kind.ask);
    };
    if (std::ranges::any_of(request_kinds(), is_own_search)) board_.emplace(position);
  }

  void ask_for_lists() {
    begin(position_);
    ask({Ask::moves});
    ask({Ask::perft, {}, 1});
    ask({Ask::captures});
    ask({Ask::quiets});
  }

  /// A copy saves setting the position up again.
  void try_one_of_several(Command command) {
    const bool on_a_copy = own_.has(Ask::copy);
    const bool in_a_batch = !on_a_copy && is_due_for_a_batch();
    if (on_a_copy) {
      ask({Ask::copy});
    } else {
      begin(position_);
    }
    play_and_take_back(command, &SituationWriter::look);
    if (on_a_copy) ask({Ask::drop});
    if (in_a_batch) play_in_a_batch(command);
  }

  /// A valid move is worth every question: before it, after it, and of an object that is set up where it
  /// leads.
  void try_the_only(Command command) {
    const bool in_a_batch = is_due_for_a_batch();
    begin(position_);
    if (board_ && !board_->over())
      ask({.ask = Ask::attacks, .command = {command.to, {}}, .side = position_.to_move});
    if (board_ && board_->allows(command)) {
      ask({Ask::captures});
      look_closely();
      play_and_take_back(command, &SituationWriter::look_closely);
      look_afresh_at(board_->after(command).position());
    } else {
      play_and_take_back(command, &SituationWriter::look);
    }
    if (in_a_batch) play_in_a_batch(command);
  }

 private:
  void ask(Request request) {
    if (own_.has(request.ask)) script_.back().requests.push_back(request);
  }

  void begin(const Position& position) {
    script_.push_back({position});
    script_.back().requests.reserve(4);
  }

  void look() {
    ask({Ask::fen});
    ask({Ask::consistent});
  }

  void look_closely() {
    look();
    ask({Ask::hash});
    ask({Ask::inspect});
  }

  void look_afresh_at(const Position& position) {
    if (!own_.has(Ask::hash) && !own_.has(Ask::inspect)) return;
    begin(position);
    look_closely();
  }

  void play_and_take_back(Command command, void (SituationWriter::*look_after_each)()) {
    const bool is_searched = board_ && board_->allows(command);
    for (const Request each : {Request{Ask::gives_check, command}, {Ask::evasions}}) {
      if (is_searched && own_.has(each.ask) && !objection_to(each, *board_)) ask(each);
    }
    ask({Ask::is_valid, command});
    ask({Ask::play, command});
    (this->*look_after_each)();
    if (!is_searched || !own_.has(Ask::undo)) return;
    ask({Ask::undo});
    (this->*look_after_each)();
    ask({Ask::play, command});
  }

  bool is_due_for_a_batch() const {
    constexpr std::size_t games_between_batches = 16;
    return own_.has(Ask::batch) && script_.size() % games_between_batches == 0;
  }

  void play_in_a_batch(Command command) {
    begin(position_);
    ask({Ask::queue, command});
    ask({Ask::batch});
  }

  Script& script_;
  const Position& position_;
  Asks own_;
  std::optional<Board> board_;  // Only for an engine that has something which a search uses.
};

}  // namespace

void add_situation(Script& script, const Position& position, std::span<const Command> commands, Asks own) {
  SituationWriter writer(script, position, own);
  if (commands.size() > 1 || !own.has(Ask::play)) writer.ask_for_lists();
  if (!own.has(Ask::play)) return;

  if (commands.size() == 1) {
    writer.try_the_only(commands[0]);
  } else {
    for (const Command command : commands) writer.try_one_of_several(command);
  }
}

}  // namespace duckchess
