#include "console.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "support/text/unicode.hpp"

namespace duckchess::cli {
namespace {

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && variable("TERM") != "dumb"; }

Language language_of_locale() {
  for (const char* const name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (!variable(name).empty())
      return variable(name).starts_with("zh") ? Language::chinese : Language::english;
  }
  return Language::english;
}

}  // namespace

Console::Console(std::optional<Language> asked_for)
    : output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "standard output"),
      colour_(is_terminal(STDOUT_FILENO) && variable("NO_COLOR").empty() ? Colour::on : Colour::off),
      language_(asked_for.value_or(isatty(STDOUT_FILENO) != 0 ? language_of_locale() : Language::english)),
      live_(is_terminal(STDERR_FILENO)) {}

void Console::print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  clear_progress();
  output_.write(text);
}

void Console::say(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  clear_progress();
  std::fprintf(stderr, "%s\n", printable_lines(message).c_str());
}

void Console::show_progress(const Note& note) {
  constexpr double longest_silence = 60;
  constexpr double shortest_showing = 0.1;
  const InLanguage chosen(language_);
  const std::scoped_lock lock(mutex_);
  if (live_ && (!progress_shown_ || since_progress_.seconds() >= shortest_showing))
    draw_progress(note.text());
  if (live_ || since_progress_.seconds() < log_after_) return;
  std::fprintf(stderr, "%s\n", printable(note.text()).c_str());
  since_progress_ = {};
  log_after_ = std::min(2 * log_after_, longest_silence);
}

// The line is overwritten with spaces, so that NO_COLOR output holds no escape sequence at all.
void Console::draw_progress(std::string_view line) {
  winsize size{};
  const int width = (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 12 ? size.ws_col : 80) - 1;
  std::fprintf(stderr, "\r%-*s\r", width, printable(line, static_cast<std::size_t>(width - 7)).c_str());
  progress_shown_ = !line.empty();
  since_progress_ = {};
}

void Console::clear_progress() {
  if (progress_shown_) draw_progress("");
}

}  // namespace duckchess::cli
