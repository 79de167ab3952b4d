// `fuzz --diff`: which lines of the owner's code a change has touched, and a run never reached.
#pragma once

#include <map>
#include <set>

#include "copies/copies.hpp"
#include "report/report.hpp"
#include "support/system/scratch_folder.hpp"

namespace duckchess {

/// For each source file, whether each line that holds code has run.
using LinesRun = std::map<fs::path, std::map<int, bool>>;

/// From `llvm-cov export -format=lcov`.
LinesRun read_lcov(std::string_view text);
/// The lines that one file has gained, from `git diff --unified=0`.
std::set<int> lines_added_in(std::string_view diff);

class LineCoverage {
 public:
  /// Makes the counting copy, and has the installation use it for as long as this lasts. Throws InputError,
  /// before any time is spent on a search, if the revision or a tool is missing.
  LineCoverage(Installation& installation, const std::string& revision);

  /// Call it once the engine's processes have ended.
  void add_to(Result& result) const;

 private:
  std::string llvm_tool(const std::string& name) const;
  std::vector<fs::path> unpack_archives() const;
  LinesRun lines_run() const;
  std::optional<fs::path> within_the_repository(const fs::path& file) const;
  std::set<int> changed_lines_of(const fs::path& file, const std::map<int, bool>& lines) const;

  const Installation& installation_;
  copies::Origin origin_;
  ScratchFolder counts_;
  std::string revision_;  // As it was given.
  std::string commit_;
  fs::path repository_;
  std::string merger_;
  std::string exporter_;
};

}  // namespace duckchess
