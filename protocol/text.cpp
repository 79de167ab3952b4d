#include "duckchess/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "support/text/note.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr std::string_view invalid_command = "Invalid command";

/// Takes the text up to the next ';' off the line, and the ';' too.
std::string_view take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find(';'));
  line.remove_prefix(std::min(field.size() + 1, line.size()));
  return field;
}

constexpr std::array<std::string_view, Piece::codes> piece_names{
    "NA",         "red captain", "red guard", "red elephant", "red horse",  "red car",
    "red duck",   "red soldier", "",          "blue captain", "blue guard", "blue elephant",
    "blue horse", "blue car",    "blue duck", "blue soldier"};

std::optional<Piece> piece_named(std::string_view name) {
  const auto code = std::ranges::find(piece_names, name) - piece_names.begin();
  if (code == Piece::codes || name.empty()) return std::nullopt;
  return code == 0 ? Piece{} : Piece(all_sides[code / 8], all_kinds[code % 8 - 1]);
}

}  // namespace

std::string to_string(Side side) { return side == Side::red ? "red" : "blue"; }

std::string to_string(Kind kind) {
  constexpr std::array names{"captain", "guard", "elephant", "horse", "car", "duck", "soldier"};
  return names.at(index(kind));
}

std::string to_string(Piece piece) { return std::string(piece_names.at(piece.code())); }

std::string to_string(Square square) {
  return '(' + std::to_string(square.x) + ',' + std::to_string(square.y) + ')';
}

std::string to_string(Command command) {
  std::string text = format_commands({&command, 1});
  text.pop_back();
  return text.substr(text.find('\n') + 1);
}

std::string to_string(Answer answer) {
  if (!answer.valid()) return std::string(invalid_command);
  std::string line;
  line.reserve(sizeof "blue elephant;blue elephant;yes;yes");
  line.append(piece_names.at(answer.moved.code())).append(";").append(piece_names.at(answer.captured.code()));
  line.append(answer.check ? ";yes" : ";no").append(answer.over ? ";yes" : ";no");
  return line;
}

std::string format_commands(std::span<const Command> commands) {
  constexpr std::size_t widest_number = sizeof "-32768";
  std::string text = std::to_string(commands.size()) + '\n';
  const std::size_t head = text.size();
  text.resize(head + 4 * widest_number * commands.size());
  char* end = text.data() + head;
  for (const Command command : commands) {
    for (const int number : {command.from.x, command.from.y, command.to.x, command.to.y}) {
      if (number >= 0 && number <= 9) {
        *end++ = static_cast<char>('0' + number);
      } else {
        end = std::to_chars(end, end + widest_number, number).ptr;
      }
      *end++ = ' ';
    }
    end[-1] = '\n';
  }
  text.resize(static_cast<std::size_t>(end - text.data()));
  return text;
}

std::optional<Answer> parse_answer(std::string_view line) {
  if (line == invalid_command) return Answer{};
  const std::optional<Piece> moved = piece_named(take_field(line));
  const std::optional<Piece> captured = piece_named(take_field(line));
  const std::string_view check = take_field(line);
  const auto is_flag = [](std::string_view field) { return field == "yes" || field == "no"; };
  if (!moved || !*moved || !captured || !is_flag(check) || !is_flag(line)) return std::nullopt;
  return Answer{*moved, *captured, check == "yes", line == "yes"};
}

std::vector<Answer> parse_answers(std::string_view text, std::string_view source) {
  const std::string whole = normalised(text);
  std::vector<Answer> answers;
  std::string_view rest = whole;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = take_line(rest);
    if (line.empty()) continue;
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    const std::optional<Answer> answer = parse_answer(line);
    if (!answer) {
      throw Error(at_line(
          source, number,
          Note({"\"{0}\" is neither \"Invalid command\" nor {1}", "“{0}”既不是“Invalid command”，也不是 {1}"},
               printable(line, 60), "MOVED;CAPTURED;CHECK;OVER")));
    }
    answers.push_back(*answer);
  }
  return answers;
}

}  // namespace duckchess
