// The two ways to name a program: a submission is anyone's, and a command is the user's own.
#pragma once

#include <set>

#include "compiling.hpp"

namespace duckchess {

/// What it builds lasts as long as it does. Use it while this process has one thread. Its members throw
/// std::runtime_error with the cause.
class Builder {
 public:
  /// `judged` are all the submissions of the run, of which none is given another.
  Builder(ProgramOptions options, int jobs, std::span<const fs::path> judged = {});

  Supervisors& supervisors() { return supervisors_; }

  /// Copies the file to a folder of its own, with the headers or modules beside it, and builds it there if it
  /// is source. It and its compiler are confined, unless it is trusted.
  Program submission(const fs::path& file);
  Program command(const Words& words);
  /// Builds the user's own source file where it is.
  Launch engine(const fs::path& file);

 private:
  const Tool& tool_for(const SourceLanguage& language);
  Invocation start_of_submission(const fs::path& file, const fs::path& folder, const Tool& tool) const;
  const fs::path& filled_cache_for(const SourceLanguage& language, const fs::path& file);
  void copy_modules(const fs::path& file, const SourceLanguage& language, const fs::path& folder) const;

  ProgramOptions options_;
  Supervisors supervisors_;
  std::set<fs::path> judged_;
  std::map<std::string, Tool> tools_;
  std::map<std::string, fs::path> caches_;
};

/// Whether these words, after "--", are a lone source file.
bool is_lone_source(const Words& words);

}  // namespace duckchess
