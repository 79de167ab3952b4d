#include "server.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "adapter/requests/responder.hpp"
#include "duckchess/text.hpp"
#include "judge_stream.hpp"
#include "line_server.hpp"
#include "script_server.hpp"
#include "support/text/unicode.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

[[noreturn]] void describe(std::span<const Subject> subjects, const Descriptor& output) {
  std::vector<SubjectDescription> described;
  for (const Subject& subject : subjects)
    described.push_back(
        {subject.name, {subject.members.begin(), subject.members.end()}, subject.actions, subject.hash_bits});
  output.write(to_wire(described));
  _exit(0);
}

/// These jobs take the command's place, so they speak to its user. What an engine throws is not caught.
int work_for_user(std::span<const std::string> words, std::vector<Subject> subjects, const Descriptor& input,
                  const Descriptor& output) {
  const auto complain = [&](const std::exception& error) {
    const InLanguage chosen(words[2] == "zh" ? Language::chinese : Language::english);
    std::fprintf(stderr, "%s: %s\n", words[3].c_str(), printable_lines(note_of(error).text()).c_str());
    return 2;
  };
  std::signal(SIGXFSZ, [](int) {});  // A limit on file size is then an error to report, like a full disk.
  try {
    const Subject subject = subjects_named(std::move(subjects), words[1]).back();
    if (words[0] == "serve") {
      serve_lines(subject, input, output);
      return 0;
    }
    const auto start = words.size() > 5 ? std::optional(parse_fen(words[5], "--fen")) : std::nullopt;
    judge_stream(*subject.start(start), input, words[4], output);
    return 0;
  } catch (const InputError& error) {
    return complain(error);
  } catch (const SystemError& error) {
    return complain(error);
  }
}

}  // namespace

int run_server(std::span<const std::string> words, std::vector<Subject> subjects) {
  const auto is = [&](std::string_view job, std::size_t least) {
    return words.size() >= least && words[0] == job;
  };
  if (!(is("describe", 1) || is("answer", 3) || is("serve", 4) || is("judge", 5))) {
    std::fputs("This is an engine under the duckchess harness. The harness's command starts it.\n", stderr);
    return 2;
  }
  const Descriptor input(request_descriptor, is("judge", 5) ? words[4] : "standard input");
  const Descriptor output(reply_descriptor, "standard output");
  for (const Descriptor* each : {&input, &output}) fcntl(each->number(), F_SETFD, FD_CLOEXEC);
  if (is("describe", 1)) describe(subjects, output);
  if (is("answer", 3)) serve_scripts(subjects_named(subjects, words[1]), Mailbox(words[2]), input, output);
  return work_for_user(words, std::move(subjects), input, output);
}

}  // namespace duckchess
