// NAME-debug CASE [N]: asks what `replay` would, in this very process, so that a debugger sees it all. It
// stops at the first wrong reply, or just before request number N.
#include <algorithm>
#include <csignal>
#include <cstdio>

#include "fuzzer_link/channel.hpp"
#include "fuzzer_link/hand_over.hpp"
#include "saved_cases/cases.hpp"
#include "support/text/unicode.hpp"

// A finding of a sanitizer must stop in the debugger, and LeakSanitizer cannot run under one.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __asan_default_options() { return "abort_on_error=1:detect_leaks=0"; }
extern "C" const char* __ubsan_default_options() { return "abort_on_error=1"; }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace duckchess {
namespace {

Script script_in(const std::string& path, std::span<const Subject> subjects) {
  const CaseFiles files = find_some_cases({&path, 1}).cases.at(0);
  if (is_script(files.input)) return load_script(files.input);
  const Abilities abilities = abilities_of(subjects);
  if (!is_reproducer(files.input)) return questions_about_saved(load_case(files).game, abilities).script;
  Script script;
  for (const Opening opening : {Opening::usual, Opening::any}) {
    const Game game = decode_game(load_bytes(files.input), opening);
    if (allows(material_from_environment(), game))
      std::ranges::move(questions_about(game, abilities, {}).script, std::back_inserter(script));
  }
  return script;
}

int ask_each(const std::string& path, std::size_t stop_before) {
  const std::vector<Subject> subjects = subjects_under_test();
  const Script script = script_in(path, subjects);
  std::vector<std::string> names(subjects.size());
  std::ranges::transform(subjects, names.begin(), &Subject::name);
  std::vector<Responder> responders(subjects.begin(), subjects.end());
  Judge judge(script, names, {.hash_bits = abilities_of(subjects).hash_bits});
  std::size_t number = 0;
  std::size_t last_change = 0;
  for (const GameScript& game : script) {
    for (const Request request : game.requests) {
      ++number;
      if (request.ask == Ask::position || request.ask == Ask::play || request.ask == Ask::undo)
        last_change = number;
      for (Responder& responder : responders) {
        [[maybe_unused]] const Player* player = responder.player();
        if (number == stop_before) {
          std::fprintf(stderr,
                       "\nThe next request is \"%s\". Set a breakpoint in your engine, and continue.\n",
                       request_line(request, game.start).c_str());
          std::raise(SIGTRAP);
        }
        judge.hear(responder.reply(request, game.start));
        if (!judge.failed()) continue;
        player = responder.player();
        std::fprintf(stderr,
                     "\n%s\nIn gdb, `frame function ask_each`, `set print object on` and `print *player` "
                     "show your object.\nThis is request %zu. `run %s N` stops just before request N, and "
                     "the last `position`, "
                     "`play` or `undo` was request %zu.\n",
                     plain_account(judge.take().failures.front()).c_str(), number,
                     shell_words({&path, 1}).c_str(), last_change);
        std::raise(SIGTRAP);
        return 1;
      }
    }
  }
  std::puts("every reply was right");
  return 0;
}

}  // namespace
}  // namespace duckchess

int main(int argc, char** argv) {
  std::size_t stop_before = 0;
  if (argc < 2 || argc > 3 || argv[1][0] == '-' ||
      (argc == 3 && (stop_before = std::strtoul(argv[2], nullptr, 10)) == 0)) {
    std::fprintf(stderr, "usage: %s CASE [NUMBER OF THE REQUEST TO STOP BEFORE]\n", argv[0]);
    return 2;
  }
  try {
    return duckchess::ask_each(argv[1], stop_before);
  } catch (const duckchess::InputError& error) {  // What an engine throws should stop the debugger.
    std::fprintf(stderr, "%s\n", duckchess::printable_lines(error.what()).c_str());
    return 2;
  }
}
