#include "upkeep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "cases/cases.hpp"
#include "tally.hpp"
#include "targets.hpp"

namespace duckchess {
namespace {

/// Returns whether it was new.
bool merge_file(const fs::path& source, const fs::path& folder) {
  const bool saved_case = source.extension() == ".in";
  const std::string name = (saved_case ? source.stem() : source.filename()).string();
  const std::optional<Case> loaded = saved_case ? std::optional(load_case(source)) : std::nullopt;
  const std::string bytes = saved_case ? "" : read_file(source);
  make_folder(folder);
  for (int number = 1;; ++number) {
    const std::string numbered = number == 1 ? name : fmt::format("{}-{}", name, number);
    const fs::path target = folder / (saved_case ? numbered + ".in" : numbered);
    const bool was_there = fs::exists(target);
    const bool stored = loaded ? save_case_as(folder, numbered, *loaded)
                               : (!was_there && create_file(target, bytes)) ||
                                     (fs::is_regular_file(target) && read_file(target) == bytes);
    if (stored) return !was_there;
  }
}

/// What libFuzzer's merge wrote in its control file about each input.
struct Trial {
  fs::path path;
  bool started = false;
  bool passed = false;
  bool adds_coverage = false;
};

// The file holds two counts, a path to a line, and then "STARTED i size" and, if input i passed, "FT i" with
// the features that no smaller input had.
std::vector<Trial> read_control_file(const std::string& text) {
  std::istringstream lines(text);
  std::size_t count = 0;
  std::string line;
  lines >> count >> line >> std::ws;
  std::vector<Trial> trials;
  while (trials.size() < count && std::getline(lines, line)) trials.push_back({line});
  while (std::getline(lines, line) && !lines.eof()) {  // A last line with no end was cut short.
    std::istringstream words(line);
    std::string marker;
    std::size_t i = 0;
    if (!(words >> marker >> i) || i >= trials.size()) continue;
    trials[i].started = trials[i].started || marker == "STARTED";
    trials[i].passed = trials[i].passed || marker == "FT";
    if (std::string feature; marker != "STARTED" && words >> feature) trials[i].adds_coverage = true;
  }
  return trials;
}

std::vector<Trial> try_inputs(const Installation& installation, FuzzTarget target, const fs::path& folder,
                              Supervisor& supervisor) {
  const fs::path control = supervisor.folder() / "control";
  const fs::path inputs = supervisor.folder() / name_of(target);
  fs::remove(control);
  make_folder(inputs);
  // Only what a fuzzer named by its hash is a candidate. libFuzzer gets links, so it cannot touch the files.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (named_by_hash(entry) && entry.is_regular_file())
      fs::create_symlink(fs::absolute(entry), inputs / entry.path().filename());
  }
  Launch launch = target_launch(installation, target, Flavour::sanitized);
  launch.environment.push_back(fmt::format("{}=1", fuzz_variable::thorough));
  launch.arguments.insert(
      launch.arguments.end(),
      {"-merge=1", "-timeout=5", "-merge_control_file=" + control.string(), ".", inputs.string()});
  const Exit exit = supervisor.run(launch);
  if (exit.ending == Ending::cancelled)
    throw std::runtime_error("interrupted; what is left of the corpus is whole");
  if (!exit.succeeded())
    throw std::runtime_error("the fuzz target could not measure the corpus:\n" +
                             excerpt_of_errors(exit.errors));
  return read_control_file(read_file_if_present(control).value_or(""));
}

}  // namespace

Merged merge_corpora(const fs::path& destination, std::span<const std::string> sources) {
  std::vector<std::pair<fs::path, fs::path>> files;  // Each with the folder that it goes to.
  for (const std::string& source : sources) {
    if (!fs::is_directory(source)) {
      files.emplace_back(find_cases({&source, 1}).front(), destination);
      continue;
    }
    for (const fs::path& file : files_below(source)) {
      const bool companion = file.extension() == ".ans" || file.extension() == ".fen";
      if (!companion) files.emplace_back(file, (destination / file.lexically_relative(source)).parent_path());
    }
  }
  make_folder(destination);
  Merged merged;
  for (const auto& [file, folder] : files) {
    try {
      ++(merge_file(file, folder) ? merged.added : merged.present);
    } catch (const std::system_error&) {
      if (fs::exists(file)) throw;  // Otherwise it was pruned while this ran.
    }
  }
  return merged;
}

Pruned prune_corpus(const Installation& installation, const fs::path& corpus) {
  const auto has_folder = [&](FuzzTarget target) { return fs::is_directory(corpus / name_of(target)); };
  if (std::ranges::none_of(all_fuzz_targets, has_folder)) {
    throw InputError(corpus.string() +
                     " is not a fuzzing corpus: it has none of the folders game, position and text");
  }
  Supervisor supervisor;
  const Descriptor lock = lock_folder(corpus);  // Two at once might each remove what the other counts on.
  Pruned pruned;
  for (const FuzzTarget target : all_fuzz_targets) {
    if (!has_folder(target)) continue;
    for (const Trial& trial : try_inputs(installation, target, corpus / name_of(target), supervisor)) {
      const bool redundant = trial.passed && !trial.adds_coverage;
      if (redundant) fs::remove(corpus / name_of(target) / trial.path.filename());
      ++(redundant ? pruned.removed : pruned.kept);
      if (trial.started && !trial.passed) ++pruned.failing;
    }
  }
  return pruned;
}

}  // namespace duckchess
