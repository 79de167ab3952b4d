#include "edited_rules.hpp"

#include <algorithm>

#include "plan/planner.hpp"

namespace duckchess {
namespace {

Position edited_start(const Edits& edits) {
  Position position = start_of({});
  for (const StartEdit& edit : edits.start) position[edit.square] = edit.piece;
  if (std::ranges::count(edits.state, StateEdit::blue_starts) > 0) position.to_move = Side::blue;
  return position;
}

Piece another_piece(Piece piece) {
  return piece ? Piece(opponent(piece.side()), piece.kind()) : Piece(Side::red, Kind::duck);
}

}  // namespace

Prediction predict(const Ply& ply) {
  const Objections objections = objections_to(ply.move());
  return {.by_rules = objections,
          .objections = objections,
          .attackers = ply.played() && ply.after->check ? attackers_in(*ply.after) : SquareSet{},
          .over = ply.after->over};
}

void apply(const RuleEdit& edit, const Ply& ply, Prediction& prediction) {
  const auto fits = [&](const Question& question) { return all_hold(edit.conditions, question); };
  const auto fits_move = [&] { return ply.played() && fits(ply.move()); };
  if (prediction.by_rules == objection::no_piece) return;
  switch (edit.effect) {
    case Effect::refuses_move:
      prediction.refused = prediction.refused || (prediction.by_rules == 0 && fits(ply.move()));
      break;
    case Effect::accepts_command:
      if ((prediction.by_rules & edit.waived) == edit.waived && fits(ply.move()))
        prediction.objections &= ~edit.waived;
      break;
    case Effect::misses_check:
      for (const Square attacker : SquareSet(prediction.attackers)) {
        if (fits(ply.check_by(attacker))) prediction.attackers -= attacker;
      }
      break;
    case Effect::imagines_check:
      prediction.imagined_check =
          prediction.imagined_check || (ply.played() && ply.any_near_check(edit.waived, fits));
      break;
    case Effect::misnames_mover:
      prediction.misnamed_mover = prediction.misnamed_mover || fits_move();
      break;
    case Effect::misnames_captured:
      prediction.misnamed_captured = prediction.misnamed_captured || fits_move();
      break;
    default:
      if (fits_move()) prediction.over = edit.effect == Effect::ends_game;
  }
}

Prediction predict(const Ply& ply, std::span<const RuleEdit> edits) {
  Prediction prediction = predict(ply);
  for (const RuleEdit& edit : edits) apply(edit, ply, prediction);
  return prediction;
}

EditedGame::EditedGame(const Edits& edits, const std::optional<Position>& start, std::size_t length)
    : edits_(&edits), now_{Board(start ? *start : edited_start(edits))} {
  const Board usual = Board::of({});
  for (const Side side : all_sides) {
    const SquareSet captain = now_.board.captains() & now_.board.pieces(side);
    now_.captains[index(side)] = captain.empty() ? usual.captain(side) : captain.first();
  }
  now_.over = start && now_.board.over();
  now_.commands_left = static_cast<int>(length);
}

bool EditedGame::has(StateEdit edit) const { return std::ranges::count(edits_->state, edit) > 0; }

Command EditedGame::as_read(Command command) const {
  if (!has(StateEdit::swaps_x_and_y)) return command;
  return {{command.from.y, command.from.x}, {command.to.y, command.to.x}};
}

bool EditedGame::accepts(Command command) const {
  return predict({&now_, &now_, as_read(command)}, edits_->rules).valid();
}

void EditedGame::move(Command command) {
  const Piece mover = now_.board[command.from];
  const Piece captured = now_.board[command.to];
  if (edits_->state.empty() && !captured.is(mover.side())) {
    now_.board.move(command);
  } else {
    Position position = now_.board.position();
    position[command.to] = has(StateEdit::mover_vanishes) ? captured : mover;
    position[command.from] = has(StateEdit::source_not_cleared) ? mover : Piece{};
    if (!has(StateEdit::turn_not_passed)) position.to_move = opponent(position.to_move);
    now_.board = Board(position);
  }
  const StateEdit stale =
      mover.is(Side::red) ? StateEdit::red_captain_not_followed : StateEdit::blue_captain_not_followed;
  if (mover.is(Kind::captain) && !has(stale)) now_.captains[index(mover.side())] = command.to;
  if (captured) ++now_.losses[index(captured.side())];
  now_.touched |= SquareSet(command.from) | command.to;
  now_.left |= command.from;
  now_.last_target = command.to;
  now_.last_move_captured = static_cast<bool>(captured);
  now_.over = captured.is(Kind::captain);
  now_.check_before = std::exchange(now_.check, !now_.over && !attackers_in(now_).empty());
  ++now_.moves;
}

void EditedGame::follow(Command command, bool accepted) {
  command = as_read(command);
  constexpr Objections harmless = objection::blocked | objection::out_of_reach | objection::own_piece;
  known_ = known_ && !(accepted && (objections_to({&now_, command.from, command.to}) & ~harmless) != 0);
  if (accepted && known_) move(command);
  if (!accepted && has(StateEdit::invalid_passes_turn)) {
    Position position = now_.board.position();
    position.to_move = opponent(position.to_move);
    now_.board = Board(position);
  }
  now_.after_invalid = !accepted;
  ++now_.commands;
  --now_.commands_left;
}

Answer EditedGame::play(Command command) {
  if (!accepts(command)) {
    follow(command, false);
    return {};
  }
  const Situation before = now_;
  follow(command, true);
  const Ply ply{&before, &now_, as_read(command)};
  const Prediction prediction = predict(ply, edits_->rules);
  known_ = known_ && prediction.over == now_.over;
  const Piece mover = before.board[ply.command.from];
  const Piece captured = before.board[ply.command.to];
  return {prediction.misnamed_mover ? another_piece(mover) : mover,
          prediction.misnamed_captured ? another_piece(captured) : captured, prediction.check(),
          prediction.over};
}

std::vector<Failure> predicted_failures(const Edits& edits, const Game& game) {
  const std::vector<Answer> right = right_answers(game);
  EditedGame edited(edits, game.start, game.commands.size());
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < right.size() && edited.known(); ++i) {
    const Answer answer = edited.play(game.commands[i]);
    if (answer == right[i]) continue;
    if (failures.emplace_back(wrong_answer(i + 1, right[i], answer)).field == Field::validity) break;
  }
  return failures;
}

Game avoiding(const Edits& edits, const Game& game) {
  Game kept{game.start, {}};
  EditedGame edited(edits, game.start, game.commands.size());
  Board intended = Board::of(game);
  Board board = intended;
  const auto give = [&](Command command) {
    if (edited.accepts(command) != board.allows(command) || kept.commands.size() == game.commands.size())
      return false;
    edited.follow(command, board.play(kept.commands.emplace_back(command)));
    return true;
  };
  for (const Command command : game.commands) {
    // A side whose move was left out makes some other, so that the rest keep their turn.
    if (!board.over() && board.to_move() != intended.to_move())
      std::ranges::find_if(idle_moves(board, board.occupied(), footprint(board, command)), give);
    give(command);
    intended.play(command);
  }
  return kept;
}

}  // namespace duckchess
