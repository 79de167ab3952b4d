#include "round_trips.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <variant>

#include "duckchess/text.hpp"
#include "protocol/command_reader.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

/// The commands, or the error message.
using Reading = std::variant<std::vector<Command>, std::string>;

/// A reader that is given one byte at a time never has a whole line for its fast path.
Reading read_in_pieces(std::string_view bytes, std::size_t piece) {
  CommandReader reader("input");
  std::vector<Command> commands;
  try {
    for (std::size_t at = 0; at < bytes.size(); at += piece)
      std::ranges::copy(reader.feed(bytes.substr(at, piece)), std::back_inserter(commands));
    std::ranges::copy(reader.finish(), std::back_inserter(commands));
  } catch (const InputError& error) {
    return error.what();
  }
  return commands;
}

/// The format by its definition, sharing only the list of blanks with the real reader.
std::optional<std::vector<Command>> read_plainly(std::string_view bytes) {
  std::istringstream words(normalised(bytes));
  std::vector<long long> numbers;
  for (std::string word; words >> word;) {
    char* end = nullptr;
    numbers.push_back(std::strtoll(word.c_str(), &end, 10));
    if (end != word.data() + word.size()) return std::nullopt;
  }
  if (numbers.size() % 4 != 1 || numbers[0] != std::ssize(numbers) / 4) return std::nullopt;
  const auto coordinate = [&](std::size_t i) {
    return static_cast<int>(std::clamp(numbers[i], -32767LL, 32767LL));
  };
  std::vector<Command> commands;
  for (std::size_t i = 1; i < numbers.size(); i += 4)
    commands.push_back({{coordinate(i), coordinate(i + 1)}, {coordinate(i + 2), coordinate(i + 3)}});
  return commands;
}

bool readers_agree(std::string_view bytes) {
  const Reading fast = read_in_pieces(bytes, bytes.size());
  const auto* const commands = std::get_if<std::vector<Command>>(&fast);
  return fast == read_in_pieces(bytes, 1) && fast == read_in_pieces(bytes, 21) &&
         read_plainly(bytes) == (commands != nullptr ? std::optional(*commands) : std::nullopt);
}

template <class Parse, class Format>
bool survives(std::string_view bytes, Parse parse, Format format) {
  bool accepted = false;
  try {
    const auto value = parse(bytes, "input");
    accepted = true;
    return parse(format(value), "input") == value;
  } catch (const InputError& error) {
    return !accepted && printable(error.what()) == error.what();
  }
}

}  // namespace

std::string_view broken_by_text(std::string_view bytes) {
  if (!readers_agree(bytes)) return "the fast and the plain command readers differ";
  if (!survives(bytes, parse_commands, format_commands)) return "commands do not survive a round trip";
  if (!survives(bytes, parse_answers, format_answers)) return "answers do not survive a round trip";
  if (!survives(bytes, parse_fen, to_fen)) return "a position does not survive a round trip";
  return "";
}

}  // namespace duckchess
