#include "line_coverage.hpp"

#include <charconv>

#include "copies/archive.hpp"
#include "support/system/coprocess.hpp"
#include "support/system/error_log.hpp"
#include "support/system/listing.hpp"
#include "support/system/process.hpp"
#include "support/text/unicode.hpp"
#include "under_test/targets.hpp"

namespace duckchess {
namespace {

Exit run_tool(const Words& words) {
  constexpr double seconds = 600;
  return Coprocess(Launch{with_executable_found(words)}).finish(seconds);
}

/// Throws `what_failed`, with what the tool said, unless it succeeds.
std::string output_of(const Words& words, const Note& what_failed) {
  const Exit exit = run_tool(words);
  if (!exit.succeeded()) throw Error(quoting(what_failed, excerpt_of_errors(exit.errors)));
  return exit.output;
}

std::string first_line_of(std::string_view text) { return std::string(take_line(text)); }

/// The number that the text begins with, and what follows it.
std::pair<int, std::string_view> leading_number(std::string_view text) {
  int number = 0;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  return {number, text.substr(static_cast<std::size_t>(end - text.data()))};
}

std::vector<fs::path> files_below(const fs::path& folder) {
  return fs::is_directory(folder) ? list_folder(folder).files : std::vector<fs::path>{};
}

bool is_below(const fs::path& folder, const fs::path& file) {
  const fs::path way = file.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

}  // namespace

// "SF:path" begins a file, and "DA:line,count" is a line.
LinesRun read_lcov(std::string_view text) {
  LinesRun files;
  fs::path file;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.starts_with("SF:")) file = line.substr(3);
    if (!line.starts_with("DA:")) continue;
    const auto [number, count] = leading_number(line.substr(3));
    files[file][number] |= count != ",0";
  }
  return files;
}

// "@@ -7,2 +8,3 @@" says that there are three lines from the eighth. A count of one is left out.
std::set<int> lines_added_in(std::string_view diff) {
  std::set<int> lines;
  while (!diff.empty()) {
    // What follows a carriage return or blanks is still a line of the source.
    const std::string_view line = diff.substr(0, diff.find('\n'));
    diff.remove_prefix(std::min(line.size() + 1, diff.size()));
    if (!line.starts_with("@@ -")) continue;
    const auto [first, rest] = leading_number(line.substr(line.find('+') + 1));
    const int count = rest.starts_with(',') ? leading_number(rest.substr(1)).first : 1;
    for (int number = first; number < first + count; ++number) lines.insert(number);
  }
  return lines;
}

LineCoverage::LineCoverage(Installation& installation, const std::string& revision)
    : installation_(installation), origin_(copies::origin_of(installation)), revision_(revision) {
  if (!origin_.is_clang || !has_fuzz_targets(installation))
    throw Error({"--diff needs an engine that was built by clang, with its libFuzzer",
                 "--diff 需要用 clang（带 libFuzzer）编译的引擎"});
  if (origin_.changed_source)
    throw Error(
        {"--diff needs the sources as they were built, and {0} has changed: build the target {1} again",
         "--diff 需要编译时的源码，而 {0} 已被改动：请重新编译目标 {1}"},
        *origin_.changed_source, installation.name);
  repository_ = first_line_of(
      output_of({"git", "-C", origin_.source, "rev-parse", "--show-toplevel"},
                Note({"--diff needs {0} to be in a git repository", "--diff 需要 {0} 位于 git 仓库中"},
                     origin_.source)));
  commit_ = first_line_of(output_of(
      {"git", "-C", repository_, "rev-parse", "--quiet", "--verify", "--end-of-options",
       revision + "^{commit}"},
      Note({"--diff: {0} has no commit \"{1}\"; name one revision, which a shallow clone must have fetched",
            "--diff：{0} 里没有提交“{1}”；请指定单个版本，浅克隆需要先获取它"},
           repository_, revision)));
  merger_ = llvm_tool("llvm-profdata");
  exporter_ = llvm_tool("llvm-cov");
  copies::add_copy(installation, "counting");
  installation.line_counts = counts_.path();
}

/// Only that of the compiler's own version is sure to read its counts.
std::string LineCoverage::llvm_tool(const std::string& name) const {
  Words words = origin_.compiler;
  words.push_back("-print-prog-name=" + name);
  const std::optional<fs::path> tool = find_executable(first_line_of(run_tool(words).output));
  if (!tool)
    throw Error({"--diff needs {0}, which is not installed (on Debian, it is in llvm-19 for clang-19)",
                 "--diff 需要 {0}，但没有安装（Debian 上 clang-19 对应的软件包是 llvm-19）"},
                name);
  return *tool;
}

/// The engine lacks each member of a static library that nothing calls. llvm-cov misreads a member in place,
/// and refuses one that is left for the linker to compile.
std::vector<fs::path> LineCoverage::unpack_archives() const {
  std::vector<fs::path> objects;
  for (const fs::path& archive : files_below(origin_.archives / "counting")) {
    for (const copies::Member& member : copies::members_of(archive)) {
      const std::string_view bytes = member.bytes;
      if (!bytes.starts_with("\177ELF") || bytes.find("__llvm_covmap") == std::string_view::npos) continue;
      objects.push_back(counts_.path() / (std::to_string(objects.size()) + ".o"));
      write_scratch_file(objects.back(), bytes);
    }
  }
  return objects;
}

LinesRun LineCoverage::lines_run() const {
  const Note unreadable({"the counts of lines could not be read", "无法读取各行的执行次数"});
  const std::vector<fs::path> counts = list_folder(counts_.path()).files;
  if (counts.empty()) return {};
  const fs::path merged = counts_.path() / "merged";
  Words merging{merger_, "merge", "--failure-mode=all", "-o",
                merged};  // A process may be killed as it starts.
  merging.insert(merging.end(), counts.begin(), counts.end());
  output_of(merging, unreadable);

  Words exporting{exporter_,        "export", "-format=lcov",
                  "-instr-profile", merged,   engine_path(installation_, Variant::zeroed)};
  for (const fs::path& library : files_below(installation_.copies() / "counting"))
    exporting.push_back("-object=" + library.string());
  for (const fs::path& object : unpack_archives()) exporting.push_back("-object=" + object.string());
  return read_lcov(output_of(exporting, unreadable));
}

/// What the build has generated or fetched is not the owner's code.
std::optional<fs::path> LineCoverage::within_the_repository(const fs::path& file) const {
  const fs::path real = fs::weakly_canonical(file);
  const fs::path build = fs::weakly_canonical(origin_.build);
  const bool is_built_apart = !is_below(build, fs::weakly_canonical(origin_.source));
  if (!is_below(repository_, real) || (is_built_apart && is_below(build, real))) return std::nullopt;
  return real.lexically_relative(repository_);
}

std::set<int> LineCoverage::changed_lines_of(const fs::path& file, const std::map<int, bool>& lines) const {
  // A submodule's file is asked of that repository, which does not know the commit.
  const fs::path folder = (repository_ / file).parent_path();
  if (first_line_of(run_tool({"git", "-C", folder, "rev-parse", "--show-toplevel"}).output) != repository_)
    return {};

  if (!run_tool({"git", "-C", repository_, "cat-file", "-e", commit_ + ":" + file.string()}).succeeded()) {
    std::set<int> all;  // The file is new, and git may not even have been told of it.
    for (const auto& [number, has_run] : lines) all.insert(number);
    return all;
  }
  return lines_added_in(output_of(
      {"git", "-C", repository_, "--literal-pathspecs", "diff", "--unified=0", "--inter-hunk-context=0",
       "--no-color", "--no-ext-diff", "--no-textconv", "--text", commit_, "--", file},
      Note({"git could not compare {0}", "git 无法比较 {0}"}, file)));
}

void LineCoverage::add_to(Result& result) const {
  const LinesRun files = lines_run();
  if (files.empty()) return;  // The run ended before that copy had its turn.
  ChangedLines changed{revision_};
  std::uint64_t& all = result.counts[Count::lines];
  std::uint64_t& reached = result.counts[Count::lines_reached];
  for (const auto& [path, lines] : files) {
    const std::optional<fs::path> file = within_the_repository(path);
    if (!file) continue;
    const std::set<int> touched = changed_lines_of(*file, lines);
    for (const auto& [number, has_run] : lines) {
      ++all;
      reached += has_run ? 1 : 0;
      if (!touched.contains(number)) continue;
      ++changed.count;
      if (!has_run) changed.never_ran.push_back(file->string() + ":" + std::to_string(number));
    }
  }
  result.changed_lines = std::move(changed);
}

}  // namespace duckchess
