#include "script_server.hpp"

#include <unistd.h>

#include "protocol/wire.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();

namespace duckchess {
namespace {

class ScriptServer {
 public:
  explicit ScriptServer(const Channel& channel) : channel_(channel) {
    dup2(STDERR_FILENO, STDOUT_FILENO);  // Whatever the engine prints belongs in its log.
  }

  void answer_next(std::span<const Subject> subjects) {
    const auto size = from_wire<std::size_t>(receive(sizeof(std::size_t)));
    answer(from_wire<Script>(receive(size)), subjects);
    channel_->activity.stop_asking();
    exit_if_leaking();
    send("!", 1);
    hand_back();
  }

 private:
  void answer(const Script& script, std::span<const Subject> subjects) {
    const auto write = [this](const char* bytes, std::size_t size) { send(bytes, size); };
    std::vector<Responder> responders(subjects.begin(), subjects.end());
    for (const GameScript& game : script) {
      for (const Request request : game.requests) {
        channel_->activity.begin_request(request.ask);
        for (Responder& responder : responders) {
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
    const std::span<char> room = channel_.room();
    for (std::string_view rest(bytes, size); !rest.empty();) {
      if (channel_->used == room.size()) hand_back(), receive(1);
      const std::size_t copied = rest.copy(&room[channel_->used], room.size() - channel_->used);
      channel_->used += copied;
      rest.remove_prefix(copied);
    }
  }

  void hand_back() const {
    channel_->state = Channel::State::waiting;
    output_.write("!");
  }

  const Channel& channel_;
  Descriptor input_{dup(STDIN_FILENO), "standard input"};
  Descriptor output_{dup(STDOUT_FILENO), "standard output"};
};

}  // namespace

void exit_if_leaking() {
  constexpr int leaked = 23;
  if (__lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() != 0) _exit(leaked);
}

void serve_scripts(const Channel& channel, std::span<const Subject> subjects) {
  for (ScriptServer server(channel);;) server.answer_next(subjects);
}

}  // namespace duckchess
