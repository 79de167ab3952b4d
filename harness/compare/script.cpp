#include "script.hpp"

#include <algorithm>
#include <charconv>

#include "duckchess/text.hpp"
#include "lockstep.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

std::string position_request(const std::optional<Position>& start) {
  return "position " + (start ? to_fen(*start) : "start");
}

std::string play_request(Command command) {
  std::string request = "play";
  for (const int number : {command.from.x, command.from.y, command.to.x, command.to.y})
    request.append(" ").append(std::to_string(number));
  return request;
}

std::optional<Position> position_in(std::string_view reply) {
  try {
    return parse_fen(reply);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<std::uint64_t> number_in(std::string_view reply) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(reply.data(), reply.data() + reply.size(), number);
  return error == std::errc{} && end == reply.data() + reply.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string format_moves(std::span<const Command> moves) {
  std::string line;
  for (const Command move : moves) {
    if (!line.empty()) line += ' ';
    for (const int digit : {move.from.x, move.from.y, move.to.x, move.to.y})
      line += static_cast<char>('0' + digit);
  }
  return line;
}

std::optional<std::vector<Command>> parse_moves(std::string_view line) {
  std::vector<Command> moves;
  for (std::size_t at = 0; (at = line.find_first_not_of(' ', at)) != std::string_view::npos; at += 4) {
    const std::string_view word = line.substr(at, line.find(' ', at) - at);
    if (word.size() != 4 || word.find_first_not_of("0123456789") != std::string_view::npos)
      return std::nullopt;
    moves.push_back({{word[0] - '0', word[1] - '0'}, {word[2] - '0', word[3] - '0'}});
  }
  return moves;
}

void Script::add(Line line, std::string_view request, std::string_view reply) {
  lines_.push_back(line);
  requests_.append(request) += '\n';
  replies_.append(reply) += '\n';
}

void Script::add(Request kind, std::string_view request, std::string_view reply) {
  add({kind, games_.size() - 1, played_, {}, 0}, request, reply);
}

void Script::begin(const Game& game) {
  games_.push_back(game);
  played_ = 0;
  add(Request::position, position_request(game.start), "ok");
}

/// An engine that cannot play is told each position instead.
void Script::play(Reference& reference, Command command) {
  const Answer answer = reference.play(command);
  ++played_;
  if (known_.play) return add(Request::play, play_request(command), to_string(answer));
  if (answer.valid()) add(Request::position, position_request(reference.position()), "ok");
  if (answer.valid()) add_moves(reference);
}

void Script::add_moves(const Reference& reference) {
  if (!known_.moves) return;
  add(Request::moves, "moves", format_moves(reference.moves()));
  ++move_lists_;
}

void Script::add_counts(const Position& position) {
  constexpr std::uint64_t small_tree = 400;
  const std::unique_ptr<Player> standard = reference_subject().start(position);
  std::uint64_t count = 0;
  for (std::uint64_t depth = 1; known_.perft && (depth <= 2 || (depth == 3 && count <= small_tree));
       ++depth) {
    count = standard->perft(static_cast<int>(depth));
    add({Request::perft, games_.size() - 1, played_, {}, depth}, "perft " + std::to_string(depth),
        std::to_string(count));
  }
}

/// Every invalid command from a piece of the side to move. They change nothing, so the game can go on.
void Script::add_sweep(const Position& position) {
  const Board board(position);
  const std::string refusal = to_string(Answer{});
  for (const Square from : known_.play ? board.pieces(board.to_move()) : SquareSet{}) {
    for (const Square to : all_squares) {
      if (!board.allows({from, to}))
        add({Request::probe, games_.size() - 1, played_, {from, to}, 0}, play_request({from, to}), refusal);
    }
  }
}

void Script::add_game(const Game& game, const Rigour& rigour) {
  const Sampling sampling(rigour, game);
  Reference reference(start_of(game));
  begin(game);
  if (game.start && known_.fen && rigour.move_lists) add(Request::fen, "fen", to_fen(*game.start));
  while (true) {
    const bool at_end = played_ == game.commands.size();
    if (known_.play ? sampling.lists(played_) : played_ == 0) add_moves(reference);
    if (sampling.exhaustive(played_)) add_counts(reference.position());
    if (sampling.exhaustive(played_)) add_sweep(reference.position());
    if (known_.fen && (sampling.lists(played_) || (at_end && rigour.move_lists)))
      add(Request::fen, "fen", to_fen(reference.position()));
    if (at_end) break;
    play(reference, game.commands[played_]);
  }
}

void Script::add_situation(const Position& position, std::span<const Command> commands) {
  if (commands.size() > 1 || !known_.play) {
    begin({position, {}});
    add_moves(Reference(position));
  }
  for (const Command command : known_.play ? commands : std::span<const Command>{}) {
    Reference reference(position);
    begin({position, {command}});
    play(reference, command);
    if (known_.fen) add(Request::fen, "fen", to_fen(reference.position()));
  }
}

Failure Script::placed(Failure failure, const Line& line) {
  failure.after = line.played;
  failure.in_position =
      line.request == Request::probe || line.request == Request::moves || line.request == Request::perft;
  if (line.request == Request::probe) failure.probe = line.probe;
  return failure;
}

/// For a reply that is not the right one letter for letter.
std::optional<Failure> Script::compare(const Line& line, std::string_view request, std::string_view right,
                                       std::string_view reply) {
  constexpr std::size_t longest_shown = 200;
  if (const auto answer = parse_answer(reply); answer && line.request == Request::play)
    return wrong_answer(line.played, parse_answer(right).value(), *answer);
  if (parse_answer(reply) && line.request == Request::probe)
    return Failure{
        .symptom = Symptom::invariant,
        .name = "moves-are-accepted",
        .details = {Note({"{0} is accepted, but is invalid", "{0} 不合法，却被接受了"}, line.probe)}};
  if (const auto moves = line.request == Request::moves ? parse_moves(reply) : std::nullopt) {
    const std::optional<ListDifference> note = list_difference(parse_moves(right).value(), *moves);
    if (!note) return std::nullopt;
    return Failure{.symptom = Symptom::wrong_moves, .details = {note->how}, .probe = note->move};
  }
  if (const auto position = line.request == Request::fen ? position_in(reply) : std::nullopt) {
    const Position expected = parse_fen(right);
    if (*position == expected) return std::nullopt;
    return Failure{.symptom = Symptom::wrong_position,
                   .expected = expected,
                   .actual = *position,
                   .details = differences(expected, *position)};
  }
  if (const auto count = number_in(reply); count && line.request == Request::perft)
    return Failure{
        .symptom = Symptom::invariant,
        .name = "perft-counts-moves",
        .details = {Note({"its perft {0} is {1}, but should be {2}", "它的 perft {0} 是 {1}，应为 {2}"},
                         line.depth, *count, number_in(right).value())},
        .miscount = Breach{}.off_by(line.depth, *count, number_in(right).value()).miscount};
  return Failure{
      .symptom = Symptom::garbled_reply,
      .name = std::string(request.substr(0, request.find(' '))),
      .details = {Note({"its reply to \"{0}\" is \"{1}\", which cannot be read; the right one is \"{2}\"",
                        "它对“{0}”的回复是“{1}”，无法解读；正确的回复是“{2}”"},
                       std::string(request), printable(reply, longest_shown),
                       printable(right, longest_shown))}};
}

Script::Outcome Script::judge(std::string_view replies, const std::optional<Failure>& ending) const {
  Outcome outcome;
  std::string_view requests = requests_;
  std::string_view rights = replies_;
  for (const Line& line : lines_) {
    const std::string_view request = take_line(requests);
    const std::string_view right = take_line(rights);
    const bool stopped = replies.find('\n') == std::string_view::npos;
    const std::string_view reply = take_line(replies);
    if (!outcome.failures.empty() && (stopped || line.game != outcome.game)) break;
    std::optional<Failure> failure =
        stopped ? ending : (reply == right ? std::nullopt : compare(line, request, right, reply));
    const bool in_step = !stopped && (!failure || failure->symptom != Symptom::garbled_reply) &&
                         !(failure && line.request == Request::probe);
    if (line.request == Request::play && in_step && games_.size() == 1)
      outcome.answers.push_back(parse_answer(reply).value());
    // A wrong answer makes the plainest report.
    if (failure && (outcome.failures.empty() || (failure->symptom == Symptom::wrong_answer &&
                                                 outcome.failures[0].symptom != Symptom::wrong_answer))) {
      if (stopped)
        failure->details.insert(
            failure->details.begin(),
            Note({"it gave no reply to \"{0}\"", "它没有回复“{0}”"}, std::string(request)));
      outcome.failures = {placed(*failure, line)};
      outcome.game = line.game;
    }
    if (!in_step || (failure && line.request == Request::fen && line.played == 0 && games_[line.game].start))
      break;  // It has misread the FEN.
  }
  return outcome;
}

}  // namespace duckchess
