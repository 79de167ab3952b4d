// NAME-debug CASE [N]: asks what `replay` would, in this very process, so that a debugger sees it all. It
// stops at the first wrong reply, or just before request number N.
#include <algorithm>
#include <csignal>
#include <cstdio>

#include "compare/judge.hpp"
#include "compare/questions.hpp"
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

/// Counts the requests, and stops in the debugger.
class Asker {
 public:
  Asker(std::string path, std::size_t stop_before) : path_(std::move(path)), stop_before_(stop_before) {
    for (const Subject& subject : subjects_) names_.push_back(subject.name);
  }

  /// Returns whether every reply was right.
  bool run() {
    if (!ask_the_case()) return false;
    require_the_stop_among(number_);
    return true;
  }

 private:
  void require_the_stop_among(std::size_t requests) const {
    if (stop_before_ > requests)
      throw Error({"there is no request {0}: {1} has {2}", "没有第 {0} 条请求：{1} 只有 {2} 条"},
                  stop_before_, path_, requests);
  }

  bool ask_the_case() {
    const CaseFiles files = find_some_cases({&path_, 1}).cases.at(0);
    if (is_script(files.input)) {
      const Script script = load_script(files.input);
      require_the_stop_among(request_count(script));
      return ask(script);
    }
    if (!is_reproducer(files.input)) return ask(Questions::about_saved(load_case(files).game, abilities_));
    return std::ranges::all_of(std::array{Opening::usual, Opening::any}, [&](Opening opening) {
      const Game game = decode_game(load_bytes(files.input), opening);
      return !allows(material_from_environment(), game) || ask(questions_about(game, abilities_, {}));
    });
  }

  bool ask(const Questions& questions) {
    std::optional<Judge> judge;
    bool is_right = true;
    questions.each_part([&](const Script& part, bool /*is_last*/) {
      if (judge) {
        judge->go_on_with(part);
      } else {
        judge.emplace(part, names_, Judge::Options{.hash_bits = abilities_.hash_bits});
      }
      is_right = std::ranges::all_of(part, [&](const GameScript& game) {
        return std::ranges::all_of(game.requests,
                                   [&](Request request) { return ask_each(request, game.start, *judge); });
      });
      return is_right;
    });
    return is_right;
  }

  [[gnu::noinline]] bool ask_each(Request request, const std::optional<Position>& start, Judge& judge) {
    ++number_;
    if (Asks{Ask::position, Ask::play, Ask::null, Ask::undo}.has(request.ask)) last_change_ = number_;
    for (Responder& responder : responders_) {
      [[maybe_unused]] const Player* player = responder.player();
      if (number_ == stop_before_) {
        std::fprintf(stderr, "\nThe next request is \"%s\". Set a breakpoint in your engine, and continue.\n",
                     printable(request_line(request, start)).c_str());
        std::raise(SIGTRAP);
      }
      judge.hear(responder.reply(request, start));
      if (!judge.failed()) continue;
      player = responder.player();
      std::fprintf(stderr,
                   "\n%s\n"
                   "This is request %zu, \"%s\". Your engine has already returned from it.\n"
                   "To print your engine in gdb, type these three lines:\n"
                   "  frame function ask_each\n"
                   "  set print object on\n"
                   "  print *player\n"
                   "To stop before the latest `position`, `play`, `null` or `undo`, type:\n"
                   "  run %s %zu\n",
                   plain_account(judge.take().failures.front()).c_str(), number_,
                   printable(request_line(request, start)).c_str(), shell_words({&path_, 1}).c_str(),
                   last_change_);
      std::raise(SIGTRAP);
      return false;
    }
    return true;
  }

  std::string path_;
  std::size_t stop_before_;
  std::vector<Subject> subjects_ = subjects_under_test();
  Abilities abilities_ = abilities_of(subjects_);
  std::vector<std::string> names_;
  std::vector<Responder> responders_{subjects_.begin(), subjects_.end()};
  std::size_t number_ = 0;
  std::size_t last_change_ = 0;
};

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
    if (!duckchess::Asker(argv[1], stop_before).run()) return 1;
    std::puts("every reply was right");
    return 0;
  } catch (const duckchess::InputError& error) {  // What an engine throws should stop the debugger.
    std::fprintf(stderr, "%s\n", duckchess::printable_lines(error.what()).c_str());
    return 2;
  }
}
