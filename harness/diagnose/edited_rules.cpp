#include "diagnose/edited_rules.hpp"

#include <utility>

#include "games/plan/planner.hpp"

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

Fields telling(Fields fields) {
  return (fields & bit_of(Field::over)) != 0 ? fields & ~bit_of(Field::check) : fields;
}

}  // namespace

bool reaches(const Question& question, std::span<const RuleEdit> edits) {
  Objections objections = objections_to(question);
  if (objections == objection::no_piece) return false;
  const bool is_real_step = (objections & objection::out_of_reach) == 0;
  for (const RuleEdit& edit : edits) {
    if (edit.effect == RuleEdit::Effect::reports || !edit.applies_to(question)) continue;
    const bool stopped = std::ranges::any_of(
        edit.tested, [&](Relative where) { return question.is_occupied(where, edit.edge_blocks); });
    if ((edit.effect == RuleEdit::Effect::refuses && is_real_step) || (stopped && !edit.second_way))
      return false;
    if (!stopped) objections &= ~edit.waived;
  }
  return objections == 0;
}

std::vector<Question> possible_checks(const GameState& state, std::span<const RuleEdit> edits) {
  std::vector<Question> questions;
  for (const Side side : all_sides) {
    const Square captain = state.captains[index(side)];
    SquareSet pieces = state.board.pieces(opponent(side));
    SquareSet near = geometry().sources(captain);
    for (const RuleEdit& edit : edits) {
      if (edit.of_check && edit.waived >= objection::own_piece) pieces = state.board.occupied();
      if (!edit.of_check || edit.waived != objection::out_of_reach) continue;
      const Square step = edit.step().value_or(Square{});
      const Square from(captain.x - step.x, captain.y - step.y);
      if (from.on_board()) near |= edit.step() ? from : state.board.occupied();
    }
    for (const Square from : pieces& near) questions.push_back({&state, from, captain, true});
  }
  return questions;
}

Fields departures(const Ply& ply, std::span<const RuleEdit> edits) {
  if (edits.empty()) return 0;
  if (reaches(ply.move(), edits) != reaches(ply.move(), {})) return bit_of(Field::validity);
  if (!ply.played || !reaches(ply.move(), {})) return 0;
  Fields fields = 0;
  const auto gives_check = [&](const Question& question) { return reaches(question, edits); };
  if (std::ranges::any_of(edits, &RuleEdit::of_check) &&
      std::ranges::any_of(possible_checks(*ply.after, edits), gives_check) != ply.after->check)
    fields = bit_of(Field::check);
  for (const RuleEdit& edit : edits) {
    if (edit.reports_on(ply.move(), ply.after->over))
      fields =
          edit.said != ply.truth(edit.field) ? fields | bit_of(edit.field) : fields & ~bit_of(edit.field);
  }
  return telling(fields);
}

Fields departures(const Ply& ply, Answer said) {
  if (said.valid() != reaches(ply.move(), {})) return bit_of(Field::validity);
  if (!ply.played) return 0;
  const Board& board = ply.before->board;
  const Answer right{board[ply.command.from], board[ply.command.to], ply.after->check, ply.after->over};
  Fields fields = 0;
  for (const Field field : differing_fields(right, said)) fields |= bit_of(field);
  return telling(fields);
}

std::vector<Question> questions_changed(const Ply& ply, const RuleEdit& edit) {
  const std::span only(&edit, 1);
  const Fields fields = departures(ply, only);
  if (fields == 0) return {};
  if (fields != bit_of(Field::check) || !edit.of_check) return {ply.move()};
  std::vector<Question> questions = possible_checks(*ply.after, only);
  std::erase_if(questions, [&](const Question& each) { return reaches(each, only) == reaches(each, {}); });
  return questions;
}

EditedGame::EditedGame(const Edits& edits, const std::optional<Position>& start)
    : edits_(&edits), now_{Board(start ? *start : edited_start(edits))} {
  const Board usual = Board::of({});
  for (const Side side : all_sides) {
    const SquareSet captain = now_.board.captains() & now_.board.pieces(side);
    now_.captains[index(side)] = captain.empty() ? usual.captain(side) : captain.first();
  }
  now_.over = start && now_.board.over();
}

Command EditedGame::as_read(Command command) const {
  if (!has(StateEdit::swaps_x_and_y)) return command;
  return {{command.from.y, command.from.x}, {command.to.y, command.to.x}};
}

bool EditedGame::accepts(Command command) const {
  return reaches({&now_, as_read(command).from, as_read(command).to}, edits_->rules);
}

void EditedGame::move() {
  const auto [from, to] = command_;
  const Piece mover = now_.board[from];
  const Piece captured = now_.board[to];
  if (edits_->state.empty() && !captured.is(mover.side())) {
    now_.board.move(command_);
  } else {
    Position position = now_.board.position();
    position[to] = has(StateEdit::mover_vanishes) ? captured : mover;
    position[from] = has(StateEdit::source_not_cleared) ? mover : Piece{};
    now_.board = Board(has(StateEdit::turn_not_passed) ? position : with_turn_passed(position));
  }
  const StateEdit stale =
      mover.is(Side::red) ? StateEdit::red_captain_not_followed : StateEdit::blue_captain_not_followed;
  if (mover.is(Kind::captain) && !has(stale)) now_.captains[index(mover.side())] = to;
  now_.last_target = to;
  now_.over = captured.is(Kind::captain);
  now_.check = !now_.over && !attackers_in(now_).empty();
}

void EditedGame::follow(Command command, bool accepted) {
  before_ = now_;
  command_ = as_read(command);
  const Objections objections = accepted ? objections_to(ply().move()) : 0;
  // What a program makes of a move out of turn, or of taking a captain wrongly, is anybody's guess.
  if (objections >= objection::wrong_side || (objections != 0 && now_.board[command_.to].is(Kind::captain)))
    known_ = false;
  played_ = accepted && known_;
  if (played_) move();
  if (!accepted && has(StateEdit::invalid_passes_turn))
    now_.board = Board(with_turn_passed(now_.board.position()));
}

Answer EditedGame::play(Command command) {
  const bool accepted = accepts(command);
  follow(command, accepted);
  if (!accepted) return {};
  const Fields wrong = departures(ply(), edits_->rules);
  const auto is_wrong = [&](Field field) { return (wrong & bit_of(field)) != 0; };
  known_ = known_ && !is_wrong(Field::over);
  const Piece mover = before_.board[command_.from];
  const Piece captured = before_.board[command_.to];
  return {is_wrong(Field::moved) ? another_piece(mover) : mover,
          is_wrong(Field::captured) ? another_piece(captured) : captured,
          now_.check != is_wrong(Field::check), now_.over != is_wrong(Field::over)};
}

std::vector<Failure> failures_in(const Game& game, const Transcript& answers) {
  const Transcript right = right_answers(cut_after(game, answers.size()));
  std::vector<Failure> failures;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (answers[i] == right[i]) continue;
    const bool ends_wrongly = answers[i].over != right[i].over;
    for (const Failure& failure : wrong_answers(i + 1, right[i], answers[i])) {
      if (failure.field != Field::check || !ends_wrongly) failures.push_back(failure);
    }
    if (answers[i].valid() != right[i].valid() || ends_wrongly) break;
  }
  return failures;
}

std::vector<Failure> predicted_failures(const Edits& edits, const Game& game) {
  EditedGame edited(edits, game.start);
  Transcript answers;
  while (answers.size() < game.commands.size() && edited.known())
    answers.push_back(edited.play(game.commands[answers.size()]));
  return failures_in(game, answers);
}

bool includes(const std::vector<Failure>& failures, const Failure& failure) {
  return std::ranges::any_of(failures, [&](const Failure& each) {
    return each.after == failure.after && each.field == failure.field;
  });
}

Game avoiding(const Edits& edits, const Game& game) {
  Game kept{game.start, {}};
  EditedGame edited(edits, game.start);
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
