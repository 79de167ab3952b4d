#include "line_server.hpp"

#include "adapter/requests/responder.hpp"
#include "adapter/requests/statement_text.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

std::string words_of(const std::vector<std::string>& names) {
  std::string line;
  for (const std::string& name : names) line.append(line.empty() ? "" : " ").append(as_word(name));
  return line;
}

}  // namespace

void serve_lines(const Subject& subject, const Descriptor& input, const Descriptor& output) {
  constexpr std::size_t longest_request = 1 << 16;
  Responder responder(subject);
  const Abilities abilities = abilities_of({&subject, 1});
  std::vector<int> moves_made{0};  // By the object, and by each copy of it.
  const auto reply_to = [&](std::string_view line) -> std::string {
    if (line == hash_bits_request) return std::to_string(subject.hash_bits);
    if (line == actions_request) return words_of(subject.actions);
    std::optional<Position> start;
    std::optional<Request> request;
    try {
      request = parse_request(line, start);
    } catch (const InputError&) {
      return "?";
    }
    if (responder.player() == nullptr && request->ask != Ask::position) responder.reply({Ask::position}, {});
    if (!has_stand_in(request->ask) && !abilities.own.has(request->ask)) return "?";
    if (request->ask == Ask::act && !abilities.has(request->action)) return "?";
    if (request->ask == Ask::gives_check && !request->command.on_board()) return "?";
    // The implementations are promised that there is a move to take back.
    if (request->ask == Ask::undo && moves_made.back() == 0) return "?";
    const Reply reply = responder.reply(*request, start);
    const Answer* const answer = std::get_if<Answer>(&reply);
    if (request->ask == Ask::null || (answer != nullptr && answer->valid())) ++moves_made.back();
    if (request->ask == Ask::undo) --moves_made.back();
    if (request->ask == Ask::position) moves_made = {0};
    if (request->ask == Ask::copy) moves_made.push_back(moves_made.back());
    if (request->ask == Ask::drop && moves_made.size() > 1) moves_made.pop_back();
    return reply_line(reply);
  };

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
      replies.append(reply_to(take_line(lines))) += '\n';
    output.write(replies);
    pending.erase(0, whole);
    if (pending.size() > longest_request)
      throw Error({"a request is longer than 64 KB", "有一条请求超过了 64 KB"});
  }
}

}  // namespace duckchess
