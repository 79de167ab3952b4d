#include "script_server.hpp"

#include <sys/single_threaded.h>
#include <unistd.h>

#include "adapter/requests/responder.hpp"
#include "leaks.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

class ScriptServer {
 public:
  ScriptServer(const Mailbox& mailbox, const Descriptor& input, const Descriptor& output)
      : mailbox_(mailbox), input_(input), output_(output) {}

  /// A long script comes in parts, between which the objects live on.
  void answer_next(std::span<const Subject> subjects) {
    const auto size = from_wire<std::size_t>(receive(sizeof(std::size_t)));
    const bool is_last_part = from_wire<bool>(receive(sizeof(bool)));
    if (responders_.empty()) responders_ = std::vector<Responder>(subjects.begin(), subjects.end());
    answer(from_wire<Script>(receive(size)));
    if (is_last_part) responders_.clear();
    mailbox_->activity.rest();
    mailbox_->has_started_threads = __libc_single_threaded == 0;
    if (is_last_part) exit_if_leaking();
    send("!", 1);
    hand_back();
  }

 private:
  void answer(const Script& script) {
    const auto write = [this](const char* bytes, std::size_t size) { send(bytes, size); };
    for (const GameScript& game : script) {
      for (const Request request : game.requests) {
        mailbox_->activity.begin_request(request);
        for (Responder& responder : responders_) {
          Reply reply = responder.reply(request, game.start);
          WireWalker<decltype(write)>{write}.walk(reply);
        }
      }
    }
  }

  std::string receive(std::size_t size) const {
    std::string bytes(size, '\0');
    for (std::size_t got = 0, more = 0; got < size; got += more) {
      if ((more = input_.read_some(&bytes[got], size - got)) == 0) _exit(0);
    }
    return bytes;
  }

  void send(const char* bytes, std::size_t size) const {
    const std::span<char> room = mailbox_.room();
    for (std::string_view rest(bytes, size); !rest.empty();) {
      if (mailbox_->used == room.size()) {
        hand_back();
        receive(1);
      }
      const std::size_t copied = rest.copy(&room[mailbox_->used], room.size() - mailbox_->used);
      mailbox_->used += copied;
      rest.remove_prefix(copied);
    }
  }

  void hand_back() const {
    mailbox_->waiting = true;
    output_.write("!");
  }

  const Mailbox& mailbox_;
  const Descriptor& input_;
  const Descriptor& output_;
  std::vector<Responder> responders_;
};

}  // namespace

void serve_scripts(std::span<const Subject> subjects, const Mailbox& mailbox, const Descriptor& input,
                   const Descriptor& output) {
  for (ScriptServer server(mailbox, input, output);;) server.answer_next(subjects);
}

}  // namespace duckchess
