#pragma once

#include <mutex>
#include <string_view>

#include "report/terminal.hpp"
#include "support/io/descriptor.hpp"
#include "support/system/deadline.hpp"
#include "support/text/note.hpp"

namespace duckchess::cli {

/// Results go to standard output, and everything else to standard error. Only a terminal gets colour, or a
/// line of progress that rewrites itself. A log gets a line of progress now and then.
class Console {
 public:
  /// Without a language, a terminal gets that of the locale, and anything else English.
  explicit Console(std::optional<Language> asked_for);

  Colour colour() const { return colour_; }
  Language language() const { return language_; }
  const Descriptor& output() const { return output_; }

  /// The text must already be safe for a terminal.
  void print(std::string_view text);
  // These two take any bytes.
  void say(std::string_view message);
  void show_progress(const Note& note);

 private:
  void draw_progress(std::string_view line);
  void clear_progress();

  Descriptor output_;
  Colour colour_;
  Language language_;
  bool live_;
  std::mutex mutex_;
  bool progress_shown_ = false;
  Stopwatch since_progress_;
  double log_after_ = 10;  // Seconds without a word.
};

}  // namespace duckchess::cli
