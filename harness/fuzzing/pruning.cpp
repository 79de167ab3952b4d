#include "pruning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "copies/copies.hpp"
#include "fuzzer_link/channel.hpp"
#include "saved_cases/cases.hpp"
#include "support/system/coprocess.hpp"
#include "support/system/error_log.hpp"
#include "support/system/parallel.hpp"
#include "support/system/scratch_folder.hpp"
#include "under_test/targets.hpp"

namespace duckchess {
namespace {

/// What libFuzzer's merge wrote in its control file about each input.
struct InputRecord {
  fs::path path;
  bool started = false;
  bool passed = false;
  bool adds_coverage = false;
};

// The file holds two counts, a path to a line, and then "STARTED i size" and, if input i passed, "FT i" with
// the features that no smaller input had.
std::vector<InputRecord> read_control_file(const std::string& text) {
  std::istringstream lines(text);
  std::size_t count = 0;
  std::string line;
  lines >> count >> line >> std::ws;
  std::vector<InputRecord> records;
  while (records.size() < count && std::getline(lines, line)) records.push_back({line});
  while (std::getline(lines, line) && !lines.eof()) {  // A last line with no end was cut short.
    std::istringstream words(line);
    std::string marker;
    std::size_t i = 0;
    if (!(words >> marker >> i) || i >= records.size()) continue;
    records[i].started = records[i].started || marker == "STARTED";
    records[i].passed = records[i].passed || marker == "FT";
    if (std::string feature; marker != "STARTED" && words >> feature) records[i].adds_coverage = true;
  }
  return records;
}

/// An input that the target would skip, or that libFuzzer would cut short, has not passed.
bool can_be_run(const fs::path& input, FuzzTarget target, Material material) {
  if (fs::file_size(input) > largest_raw_input) return false;
  return allows(material, decode_game(load_bytes(input), opening_of(target)));
}

/// libFuzzer gets links in a folder of its own, so it cannot touch the files.
std::vector<InputRecord> try_inputs(const Installation& installation, FuzzTarget target,
                                    std::span<const fs::path> files, const TargetSettings& settings,
                                    const Progress& progress) {
  const ScratchFolder scratch;
  const fs::path folder = files[0].parent_path();
  const fs::path control = scratch.path() / "control";
  const fs::path inputs = scratch.path() / name_of(target);
  make_folder(inputs);
  for (const fs::path& file : files) fs::create_symlink(fs::absolute(file), inputs / file.filename());
  const Channel channel(settings, 0);
  Launch launch = target_launch(installation, target, Variant::sanitized, channel);
  // To merge, libFuzzer gives its own command line to a shell, unquoted. So no path in it may be the user's.
  fs::create_symlink(launch.arguments[0], inputs.string() + "-target");
  launch.own_name = "../" + name_of(target) + "-target";
  launch.arguments.insert(
      launch.arguments.end(),
      {"-merge=1", "-timeout=30", "-merge_control_file=../control", ".", "../" + name_of(target)});
  launch.folder = inputs.string() + "-kept";
  make_folder(launch.folder);
  const auto show_progress = [&](std::string_view /*output*/) {
    progress(Note({"measuring {0}: {1} of {2} inputs", "正在评估 {0}：{1} / {2} 个输入"}, folder,
                  channel->counts.replayed, files.size()));
    return Coprocess::Heard::nothing;
  };
  const Exit exit =
      Coprocess(launch).exchange({}, {show_progress, [] { return Deadline::endless; }}, {}).value();
  if (exit.ending == Ending::cancelled)
    throw Error({"interrupted; what is left of the corpus is whole", "已被中断；剩下的语料是完整的"});
  std::vector<InputRecord> records = read_control_file(read_file_if_present(control).value_or(""));
  if (exit.succeeded() &&
      static_cast<std::size_t>(std::ranges::count(records, true, &InputRecord::started)) == files.size())
    return records;
  throw Error(quoting(Note({"the fuzz target could not measure {0}", "模糊测试目标无法评估 {0}"}, folder),
                      excerpt_of_errors(exit.errors)));
}

/// What adds nothing to one part of the files adds nothing to the whole. Gives those that passed and are
/// left.
std::vector<fs::path> prune_in_parts(const Installation& installation, FuzzTarget target,
                                     std::span<const fs::path> files, const TargetSettings& settings,
                                     std::size_t parts, const Progress& progress, Pruned& pruned) {
  std::vector<std::vector<InputRecord>> records(parts);
  share_out(std::min(parts, files.size()), static_cast<int>(parts), [&](int /*worker*/, std::size_t part) {
    std::vector<fs::path> own;
    for (std::size_t i = part; i < files.size(); i += parts) own.push_back(files[i]);
    records[part] = try_inputs(installation, target, own, settings, progress);
    return true;
  });
  std::vector<fs::path> left;
  for (const std::vector<InputRecord>& part : records) {
    for (const InputRecord& record : part) {
      const fs::path file = files[0].parent_path() / record.path.filename();
      if (!record.passed) {
        ++pruned.failing;
        ++pruned.kept;
      } else if (record.adds_coverage) {
        left.push_back(file);
      } else {
        fs::remove(file);
        ++pruned.removed;
      }
    }
  }
  return left;
}

}  // namespace

Pruned prune_corpus(const Installation& installation, const fs::path& corpus, Material material, int jobs,
                    const Progress& progress) {
  const auto has_folder = [&](FuzzTarget target) { return fs::is_directory(corpus / name_of(target)); };
  if (std::ranges::none_of(all_fuzz_targets, has_folder)) {
    throw Error({"{0} is not a fuzzing corpus: it has neither of the folders game and position",
                 "{0} 不是模糊测试的语料：里面没有 game 或 position 目录"},
                corpus);
  }
  for (const FuzzTarget target : all_fuzz_targets) {
    try {
      if (has_folder(target)) require_writable(corpus / name_of(target) / "new");
    } catch (const std::system_error& error) {
      throw Error({"{0} cannot be pruned, as it cannot be changed: {1}", "{0} 无法修改，因此不能精简：{1}"},
                  corpus, note_of(error.code()));
    }
  }
  copies::require_copies(installation);
  const Descriptor lock = lock_folder(corpus);  // Two at once might each remove what the other counts on.
  Pruned pruned;
  for (const FuzzTarget target : all_fuzz_targets) {
    if (!has_folder(target)) continue;
    std::vector<fs::path> files;  // Only what a fuzzer named by its hash is a candidate.
    for (const fs::directory_entry& entry : fs::directory_iterator(corpus / name_of(target))) {
      if (!named_by_hash(entry) || !entry.is_regular_file() || entry.file_size() == 0) continue;
      if (can_be_run(entry, target, material)) {
        files.push_back(entry);
      } else {
        ++pruned.kept;
      }
    }
    std::ranges::sort(files);
    // Each is tested thoroughly once, and those that are left are then set against each other.
    TargetSettings settings{.job = TargetSettings::Job::measure, .thorough = true, .material = material};
    files = prune_in_parts(installation, target, files, settings, jobs, progress, pruned);
    settings.thorough = false;
    const std::size_t left =
        prune_in_parts(installation, target, files, settings, 1, progress, pruned).size();
    pruned.kept += left;
  }
  return pruned;
}

}  // namespace duckchess
