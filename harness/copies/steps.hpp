// Runs the commands that make the copies.
#pragma once

#include "project.hpp"

namespace duckchess::copies {

struct Step {
  Invocation invocation;
  fs::path output;
  /// It waits for the steps that make any of these.
  std::vector<fs::path> inputs{};
  /// Set for a compile, which is skipped while neither its command nor any file that it read has changed.
  fs::path depfile{};
  /// The owner's own object. Whatever made the build compile that again holds for the copy too.
  fs::path original{};
};

/// When some files were last changed.
class FileTimes {
 public:
  FileTimes() = default;
  /// From text().
  FileTimes(std::string_view text, const BuildFolder& build);

  void add(const fs::path& file);
  void add(const FileTimes& others) { times_.insert(others.times_.begin(), others.times_.end()); }
  std::string text() const;
  /// One of them that has changed since, or is gone.
  std::optional<fs::path> changed() const;

 private:
  std::map<std::string, std::string> times_;
};

/// Throws InputError, in the tool's own words, if it fails.
void run_step(const Step& step);

/// Runs them on every core, and gives all the files that the compiles have read. Throws InputError if one
/// fails, or writes to a file of the owner's that it names. A step must come after those that it waits for.
FileTimes run_steps(const std::vector<Step>& steps, const BuildFolder& build);

}  // namespace duckchess::copies
