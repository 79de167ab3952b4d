#include "coprocess.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "machine_limits.hpp"

namespace duckchess {
namespace {

/// The end to read from, and the end to write to.
std::pair<Descriptor, Descriptor> make_pipe() {
  std::array<int, 2> ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
  return {Descriptor(ends[0], "a pipe"), Descriptor(ends[1], "a pipe")};
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

Coprocess::Coprocess(const Launch& launch) {
  constexpr int not_started = 127;
  std::signal(SIGPIPE, [](int) {});
  std::vector<std::string> words = launch.arguments;
  std::vector<std::string> variables = launch.environment;
  for (char** own = environ; *own != nullptr; ++own) variables.emplace_back(*own);
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);
  auto [its_input, our_input] = make_pipe();
  auto [our_output, its_output] = make_pipe();

  process_ = fork();
  if (process_ < 0) throw_cannot_start(words[0], errno);
  if (process_ == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(its_input.number(), STDIN_FILENO);
    dup2(its_output.number(), STDOUT_FILENO);
    dup2(errors_.entrance(), STDERR_FILENO);
    execve(arguments[0], arguments.data(), environment.data());
    _exit(not_started);
  }
  setpgid(process_, process_);
  input_ = std::move(our_input);
  output_ = std::move(our_output);
  for (const Descriptor* end : {&input_, &output_}) fcntl(end->number(), F_SETFL, O_NONBLOCK);
}

Coprocess::~Coprocess() {
  kill(-process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

/// It is not reaped until the end, so that its number cannot go to another group.
bool Coprocess::has_ended() {
  siginfo_t info{};
  if (waitid(P_PID, static_cast<id_t>(process_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0)
    status_ = info.si_code == CLD_EXITED ? info.si_status << 8 : info.si_status;
  return status_.has_value();
}

Exit Coprocess::ending(Ending how) {
  kill(-process_, SIGKILL);
  while (errors_.read_some()) {
  }
  return {.ending = how, .status = status_.value_or(0), .errors = errors_.log().text()};
}

std::optional<Exit> Coprocess::exchange(std::string_view requests, std::string& replies, double patience,
                                        const Deadline& deadline) {
  constexpr int tick_ms = 20;
  constexpr std::size_t longest_reply = std::size_t{1} << 20;
  std::array<char, 1 << 16> buffer;
  auto awaited = std::ranges::count(requests, '\n');
  std::size_t line_start = replies.size();
  bool closed = false;
  for (Stopwatch silence; awaited > 0;) {
    const ssize_t sent = requests.empty() ? 0 : write(input_.number(), requests.data(), requests.size());
    if (sent < 0 && errno == EPIPE) requests = {};
    if (sent > 0) requests.remove_prefix(static_cast<std::size_t>(sent));

    std::array<pollfd, 3> events{{{closed ? -1 : output_.number(), POLLIN, 0},
                                  {errors_.outlet(), POLLIN, 0},
                                  {requests.empty() ? -1 : input_.number(), POLLOUT, 0}}};
    poll(events.data(), events.size(), closed ? 1 : tick_ms);
    if (events[1].revents != 0) errors_.read_some();
    const bool ended =
        events[0].revents == 0 && has_ended();  // Before the last read, so that nothing is lost.
    const ssize_t got = read(output_.number(), buffer.data(), buffer.size());
    closed = got == 0;
    if (got > 0) replies.append(buffer.data(), static_cast<std::size_t>(got));
    if (const auto lines = got > 0 ? std::count(buffer.begin(), buffer.begin() + got, '\n') : 0; lines > 0) {
      awaited -= lines;
      line_start = replies.rfind('\n') + 1;
      silence = {};
    }
    if (replies.size() - line_start > longest_reply) return replies += '\n', ending(Ending::output_limit);
    if (ended && got <= 0) return ending(Ending::exited);
    if (deadline.passed()) return ending(Ending::cancelled);
    if (silence.seconds() > patience) return ending(Ending::waiting_limit);
  }
  return std::nullopt;
}

}  // namespace duckchess
