#include "serve.hpp"

#include <algorithm>
#include <charconv>

#include "compare/script.hpp"
#include "duckchess/text.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

/// Exactly N whole numbers. One that is too large for a coordinate is as far off the board as a coordinate
/// can be.
template <std::size_t N>
std::optional<std::array<int, N>> numbers_in(std::string_view text) {
  constexpr int farthest = 32767;
  std::array<int, N> numbers{};
  for (int& number : numbers) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc::invalid_argument) return std::nullopt;
    number = error == std::errc{} ? std::clamp(number, -farthest, farthest) : farthest;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  }
  return text.empty() ? std::optional(numbers) : std::nullopt;
}

std::string reply_to(std::string_view request, const Subject& subject, std::unique_ptr<Player>& player) {
  constexpr int deepest = 64;
  const std::string_view word = request.substr(0, request.find(' '));
  const std::string_view rest = request.substr(std::min(word.size() + 1, request.size()));
  if (const auto n = word == "play" ? numbers_in<4>(rest) : std::nullopt)
    return to_string(player->play({{(*n)[0], (*n)[1]}, {(*n)[2], (*n)[3]}}));
  if (request == "moves") return format_moves(player->moves());
  if (request == "fen") return to_fen(player->position());
  if (const auto depth = word == "perft" ? numbers_in<1>(rest) : std::nullopt;
      depth && (*depth)[0] >= 0 && (*depth)[0] <= deepest)
    return std::to_string(player->perft((*depth)[0]));
  if (word != "position") return "?";
  try {
    player = subject.start(rest == "start" ? std::nullopt : std::optional(parse_fen(rest)));
    return "ok";
  } catch (const InputError&) {
    return "?";
  }
}

}  // namespace

void serve(const Subject& subject, const Descriptor& input, const Descriptor& output) {
  constexpr std::size_t longest_request = 1 << 16;
  std::unique_ptr<Player> player = subject.start(std::nullopt);
  std::string buffer(longest_request, '\0');
  std::string pending;
  for (bool more = true; more;) {
    const std::size_t got = input.read_some(buffer.data(), buffer.size());
    more = got > 0;
    pending.append(buffer, 0, got);
    if (!more && !pending.empty()) pending += '\n';
    const std::size_t whole = pending.rfind('\n') + 1;
    std::string replies;
    for (std::string_view lines(pending.data(), whole); !lines.empty();)
      replies.append(reply_to(take_line(lines), subject, player)) += '\n';
    output.write(replies);
    pending.erase(0, whole);
    if (pending.size() > longest_request) throw InputError("a request is longer than 64 KB");
  }
}

}  // namespace duckchess
