#include "coprocess.hpp"

#include <algorithm>
#include <csignal>

#include "process.hpp"

namespace duckchess {
namespace {

// These run between vfork() and exec(), so they only make system calls.

constexpr int first_spare_descriptor = 10;

void give_own_descriptors(int input, int output) {
  const int requests = fcntl(input, F_DUPFD_CLOEXEC, first_spare_descriptor);
  const int replies = fcntl(output, F_DUPFD_CLOEXEC, first_spare_descriptor);
  dup2(requests, request_descriptor);
  dup2(replies, reply_descriptor);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

/// Has the kernel kill this process's whole group once the other end of the pipe is closed.
/// PR_SET_PDEATHSIG would miss what a wrapper script starts.
void hang_group_on(int lifeline) {
  const int inherited = fcntl(lifeline, F_DUPFD, first_spare_descriptor);
  fcntl(inherited, F_SETOWN, -getpid());
  fcntl(inherited, F_SETSIG, SIGKILL);
  fcntl(inherited, F_SETFL, O_ASYNC);
}

}  // namespace

void become_engine(std::vector<std::string> words, const Descriptor& input, const Descriptor& output) {
  give_own_descriptors(input.number(), output.number());
  execv(words[0].c_str(), pointers_to(words).data());
  throw_cannot_start(words[0], errno);
}

Coprocess::Coprocess(const Launch& launch) {
  std::signal(SIGPIPE, [](int) {});
  Descriptor its_input;
  Descriptor its_output;
  Descriptor its_lifeline;
  std::tie(its_input, input_) = make_pipe();
  std::tie(output_, its_output) = make_pipe();
  std::tie(its_lifeline, lifeline_) = make_pipe();
  const auto prepare = [&] {
    hang_group_on(its_lifeline.number());
    if (launch.has_own_descriptors) give_own_descriptors(STDIN_FILENO, STDOUT_FILENO);
    return true;
  };
  child_.emplace(launch, Child::Setup{its_input.number(), its_output.number(), prepare});
  for (const Descriptor* end : {&input_, &output_}) fcntl(end->number(), F_SETFL, O_NONBLOCK);
}

/// Gives what is left.
std::string_view Coprocess::send_some(std::string_view input) const {
  if (input.empty()) return {};
  const ssize_t sent = write(input_.number(), input.data(), input.size());
  if (sent >= 0) return input.substr(static_cast<std::size_t>(sent));
  return errno == EPIPE ? std::string_view{} : input;
}

std::string_view Coprocess::receive_some(std::span<char> buffer) {
  const ssize_t got = read(output_.number(), buffer.data(), buffer.size());
  has_closed_output_ = got == 0;
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))};
}

Exit Coprocess::give_up(const Listener& listener) {
  const bool had_closed_output = has_closed_output_;
  const double patience = listener.patience();
  if (listener.wants_stack) child_->abort_for_stack();
  Exit exit = child_->stop(Ending::waiting_limit);
  exit.waited_seconds = patience;
  exit.closed_output = had_closed_output;
  return exit;
}

std::optional<Exit> Coprocess::exchange(std::string_view input, const Listener& listener,
                                        const Deadline& deadline) {
  std::array<char, 1 << 16> buffer;
  double silent_since = 0;  // In its own time, from the first measurement after it was heard.
  bool is_newly_heard = true;
  bool was_late = false;
  for (;;) {
    input = send_some(input);
    std::array<pollfd, 2> events{{{has_closed_output_ ? -1 : output_.number(), POLLIN, 0},
                                  {input.empty() ? -1 : input_.number(), POLLOUT, 0}}};
    const bool is_measured = child_->wait(events);
    const std::string_view output = receive_some(buffer);
    const Heard heard = listener.hear(output);
    const Used& used = child_->used();
    if (is_measured && used.memory_bytes > listener.memory_bytes) return child_->stop(Ending::memory_limit);
    if (heard == Heard::enough) return std::nullopt;
    if (child_->has_ended() && output.empty()) return child_->stop(Ending::exited);
    // Only a reply that comes after the deadline shows that it was not crashing, or hanging, just then.
    if (deadline.cancelled() || (was_late && heard == Heard::something))
      return child_->stop(Ending::cancelled);
    was_late = deadline.passed();

    if (heard == Heard::something) is_newly_heard = true;
    if (!is_measured) continue;
    if (std::exchange(is_newly_heard, false)) silent_since = used.own_seconds;
    if (used.own_seconds - silent_since > listener.patience()) return give_up(listener);
  }
}

Exit Coprocess::finish(double seconds, const Deadline& deadline) {
  std::string output;
  const auto keep = [&](std::string_view more) {
    output += more;
    return Heard::nothing;
  };
  Exit exit = exchange({}, {keep, [&] { return seconds; }}, deadline).value();
  exit.output = std::move(output);
  return exit;
}

}  // namespace duckchess
