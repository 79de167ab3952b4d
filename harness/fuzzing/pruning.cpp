#include "pruning.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <set>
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
  std::vector<std::uint32_t> features{};  ///< Those that no earlier input of the run had.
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
    for (std::uint32_t feature = 0; marker == "FT" && words >> feature;)
      records[i].features.push_back(feature);
  }
  return records;
}

/// An input that the target would skip, or that libFuzzer would cut short, has not passed.
bool can_be_run(const fs::path& input, FuzzTarget target, Material material) {
  if (fs::file_size(input) > largest_raw_input) return false;
  return allows(material, decode_game(load_bytes(input), opening_of(target)));
}

/// What one build has measured of a target's folder: the inputs that it keeps, and all the features that they
/// reach. The file has the material and the build on its first line, the features on its second, and then a
/// name to a line.
class Measurements {
 public:
  /// It is only a help, so it is dropped if it is of another build, or an input that it counts on has gone.
  Measurements(const fs::path& folder, const fs::path& program, Material material)
      : file_(folder / ".measured"),
        build_(fmt::format("{} {} {}", static_cast<int>(material), fs::file_size(program),
                           fs::last_write_time(program).time_since_epoch().count())) {
    std::istringstream lines(read_file_if_present(file_).value_or(""));
    std::string line;
    if (!std::getline(lines, line) || line != build_ || !std::getline(lines, line)) return;
    std::istringstream numbers(line);
    for (std::uint32_t feature = 0; numbers >> feature;) features_.insert(feature);
    while (std::getline(lines, line)) kept_.insert(line);
    if (std::ranges::all_of(kept_, [&](const std::string& name) { return fs::exists(folder / name); }))
      return;
    kept_.clear();
    features_.clear();
  }

  bool keeps(const fs::path& input) const { return kept_.contains(input.filename()); }

  /// Returns whether it reaches anything new, and so is kept.
  bool offer(const InputRecord& input) {
    const std::size_t before = features_.size();
    features_.insert(input.features.begin(), input.features.end());
    if (features_.size() > before) kept_.insert(input.path.filename());
    return features_.size() > before;
  }

  void save() const {
    replace_file(file_, fmt::format("{}\n{}\n{}", build_, fmt::join(features_, " "), fmt::join(kept_, "\n")));
  }

 private:
  fs::path file_;
  std::string build_;
  std::set<std::string> kept_;
  std::set<std::uint32_t> features_;
};

/// Prunes one target's folder a batch at a time, so that little is lost when it is stopped.
class FolderPruner {
 public:
  FolderPruner(const Installation& installation, FuzzTarget target, const fs::path& corpus,
               const PruningOptions& options, Pruned& pruned)
      : installation_(installation),
        target_(target),
        folder_(corpus / name_of(target)),
        options_(options),
        measured_(folder_, installation.part("fuzz-" + name_of(target)), options.material),
        pruned_(pruned) {}

  void run() {
    constexpr std::size_t batch_size = 50;  // Starting a target takes as long as some five inputs.
    const std::vector<fs::path> files = new_inputs();
    const std::size_t batches = (files.size() + batch_size - 1) / batch_size;
    pruned_.unmeasured += files.size();
    share_out(batches, options_.jobs, [&](int /*worker*/, std::size_t batch) {
      options_.progress(Note({"measuring {0}: {1} of {2} inputs", "正在评估 {0}：{1} / {2} 个输入"}, folder_,
                             batch * batch_size, files.size()));
      const std::span<const fs::path> rest = std::span(files).subspan(batch * batch_size);
      if (!options_.deadline.passed()) prune(rest.first(std::min(batch_size, rest.size())));
      return !options_.deadline.passed();
    });
  }

 private:
  /// The smallest first, which are then the ones to be kept. Only what a fuzzer named by its hash is a
  /// candidate.
  std::vector<fs::path> new_inputs() {
    std::set<std::pair<std::uintmax_t, fs::path>> by_size;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
      if (!named_by_hash(entry) || !entry.is_regular_file()) continue;
      // libFuzzer measures no empty input.
      if (entry.file_size() == 0 || measured_.keeps(entry) ||
          !can_be_run(entry, target_, options_.material)) {
        ++pruned_.kept;
      } else {
        by_size.emplace(entry.file_size(), entry);
      }
    }
    std::vector<fs::path> files;
    files.reserve(by_size.size());
    for (const auto& [size, file] : by_size) files.push_back(file);
    return files;
  }

  /// The sanitized target measures them. One that is to go must also pass all that `replay` would ask of it,
  /// for which the other target is several times as quick.
  void prune(std::span<const fs::path> files) {
    const std::vector<InputRecord> measured = try_inputs(files, Variant::sanitized, false);
    std::vector<fs::path> needless;
    std::unique_lock lock(mutex_);
    for (const InputRecord& input : measured) {
      if (input.passed && !measured_.offer(input)) {
        needless.push_back(folder_ / input.path.filename());
      } else {
        count_as_kept(input);
      }
    }
    measured_.save();
    lock.unlock();

    const std::vector<InputRecord> tested = try_inputs(needless, Variant::zeroed, true);
    lock.lock();
    for (const InputRecord& input : tested) {
      if (!input.passed) {
        count_as_kept(input);
        continue;
      }
      fs::remove(folder_ / input.path.filename());
      ++pruned_.removed;
      --pruned_.unmeasured;
    }
  }

  void count_as_kept(const InputRecord& input) {
    ++pruned_.kept;
    pruned_.failing += input.passed ? 0 : 1;
    --pruned_.unmeasured;
  }

  /// libFuzzer gets links in a folder of its own, so it cannot touch the files. If the time runs out, this
  /// gives those that have passed so far.
  std::vector<InputRecord> try_inputs(std::span<const fs::path> files, Variant variant, bool thorough) const {
    if (files.empty()) return {};
    const ScratchFolder scratch;
    const std::string name = name_of(target_);
    const fs::path inputs = scratch.path() / name;
    make_folder(inputs);
    for (const fs::path& file : files) fs::create_symlink(fs::absolute(file), inputs / file.filename());
    const Channel channel(
        {.job = TargetSettings::Job::measure, .thorough = thorough, .material = options_.material}, 0);
    Launch launch = target_launch(installation_, target_, variant, channel);
    // To merge, libFuzzer gives its own command line to a shell, unquoted. So no path in it may be the
    // user's.
    fs::create_symlink(launch.arguments[0], inputs.string() + "-target");
    launch.own_name = "../" + name + "-target";
    launch.arguments.insert(launch.arguments.end(),
                            {"-merge=1", "-timeout=30", "-merge_control_file=../control", ".", "../" + name});
    launch.folder = inputs.string() + "-kept";
    make_folder(launch.folder);
    const auto hear = [](std::string_view /*output*/) {
      return Coprocess::Heard::something;
    };  // It times itself.
    const Exit exit =
        Coprocess(launch).exchange({}, {hear, [] { return Deadline::endless; }}, options_.deadline).value();

    std::vector<InputRecord> records =
        read_control_file(read_file_if_present(scratch.path() / "control").value_or(""));
    if (exit.ending == Ending::cancelled) {
      std::erase_if(records, [](const InputRecord& each) { return !each.passed; });
      return records;
    }
    if (exit.succeeded() &&
        static_cast<std::size_t>(std::ranges::count(records, true, &InputRecord::started)) == files.size())
      return records;
    throw Error(quoting(Note({"the fuzz target could not measure {0}", "模糊测试目标无法评估 {0}"}, folder_),
                        excerpt_of_errors(exit.errors)));
  }

  const Installation& installation_;
  FuzzTarget target_;
  fs::path folder_;
  const PruningOptions& options_;

  std::mutex mutex_;  // Guards the rest.
  Measurements measured_;
  Pruned& pruned_;
};

}  // namespace

Pruned prune_corpus(const Installation& installation, const fs::path& corpus, const PruningOptions& options) {
  const auto has_folder = [&](FuzzTarget target) { return fs::is_directory(corpus / name_of(target)); };
  if (std::ranges::none_of(all_fuzz_targets, has_folder)) {
    throw Error({"{0} is not a fuzzing corpus: it has neither of the folders game and position. Saved cases "
                 "are never pruned",
                 "{0} 不是模糊测试的语料：里面没有 game 或 position 目录。保存的用例不会被精简"},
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
    if (has_folder(target)) FolderPruner(installation, target, corpus, options, pruned).run();
  }
  return pruned;
}

}  // namespace duckchess
