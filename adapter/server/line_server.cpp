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

/// Replies to each line of the protocol, and with "?" to one that the implementation must not be given.
class LineResponder {
 public:
  explicit LineResponder(const Subject& subject) : subject_(subject), responder_(subject) {}

  std::string reply_to(std::string_view line) {
    if (line == hash_bits_request) return std::to_string(subject_.hash_bits);
    if (line == actions_request) return words_of(subject_.actions);
    std::optional<Position> start;
    std::optional<Request> request;
    try {
      request = parse_request(line, start);
    } catch (const InputError&) {
      return "?";
    }
    if (responder_.player() == nullptr && request->ask != Ask::position)
      responder_.reply({Ask::position}, {});
    if (!may_ask(*request)) return "?";

    const Reply reply = responder_.reply(*request, start);
    count_moves(request->ask, reply);
    return reply_line(reply);
  }

 private:
  bool may_ask(Request request) const {
    if (!has_stand_in(request.ask) && !abilities_.own.has(request.ask)) return false;
    if (request.ask == Ask::act) return abilities_.has(request.action);
    if (request.ask == Ask::gives_check || request.ask == Ask::is_valid) return request.command.on_board();
    // The implementations are promised that there is a move to take back.
    return request.ask != Ask::undo || moves_made_.back() > 0;
  }

  void count_moves(Ask ask, const Reply& reply) {
    const Answer* const answer = std::get_if<Answer>(&reply);
    if (ask == Ask::null || (answer != nullptr && answer->valid())) ++moves_made_.back();
    if (ask == Ask::undo) --moves_made_.back();
    if (ask == Ask::position) moves_made_ = {0};
    if (ask == Ask::copy) moves_made_.push_back(moves_made_.back());
    if (ask == Ask::drop && moves_made_.size() > 1) moves_made_.pop_back();
  }

  const Subject& subject_;
  Responder responder_;
  Abilities abilities_ = abilities_of({&subject_, 1});
  std::vector<int> moves_made_{0};  // By the object, and by each copy of it.
};

}  // namespace

void serve_lines(const Subject& subject, const Descriptor& input, const Descriptor& output) {
  constexpr std::size_t longest_request = 1 << 16;
  LineResponder responder(subject);
  std::string buffer(longest_request, '\0');
  std::string pending;
  for (bool more = true; more;) {
    const std::size_t got = input.read_some(buffer.data(), buffer.size());
    more = got > 0;
    pending.append(buffer, 0, got);
    if (!more && !pending.empty()) pending += '\n';
    const std::size_t whole = pending.rfind('\n') + 1;
    std::string replies;
    for (std::string_view lines(pending.data(), whole); !lines.empty();) {
      const std::string_view line = take_line(lines);
      if (!line.starts_with('#'))
        replies.append(responder.reply_to(line)) += '\n';  // A saved script has comments.
    }
    output.write(replies);
    pending.erase(0, whole);
    if (pending.size() > longest_request)
      throw Error({"a request is longer than 64 KB", "有一条请求超过了 64 KB"});
  }
}

}  // namespace duckchess
