#include "steps.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <set>

#include "compiling.hpp"
#include "support/system/coprocess.hpp"
#include "support/system/cores.hpp"
#include "support/system/parallel.hpp"
#include "support/text/unicode.hpp"

namespace duckchess::copies {
namespace {

std::string time_of(const fs::path& file) {
  std::error_code gone;
  return std::to_string(fs::last_write_time(file, gone).time_since_epoch().count());
}

Words all_words(const Invocation& invocation) {
  Words words = invocation.launcher;
  append(words, invocation.words);
  return words;
}

/// Every file that exists, and that an argument names as a whole, or behind a "=" or a comma.
FileTimes files_named_by(const Step& step) {
  FileTimes named;
  for (const std::string& word : step.invocation.words) {
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
      end = word.find_first_of("=,", start);
      const fs::path file = step.invocation.folder / word.substr(start, end - start);
      std::error_code no_file;
      if (file != step.output && file != step.depfile && fs::is_regular_file(file, no_file)) named.add(file);
    }
  }
  return named;
}

/// No list of the flags that name an output can be complete, and one that is missed must not go unseen.
void run_and_look_for_damage(const Step& step) {
  const FileTimes named = files_named_by(step);
  run_step(step);
  if (const std::optional<fs::path> file = named.changed())
    throw Error(
        {"{0} changed while a copy was being made. If you did not edit it, a flag of this command has "
         "overwritten it, and must be left out of this build:\n{1}",
         "生成副本期间 {0} "
         "被改动了。如果不是你改的，那就是这条命令的某个选项覆盖了它，请在这次构建里去掉该选项：\n{1}"},
        *file, shell_words(step.invocation.words));
}

/// Its stamp holds the command, an empty line, and the times of its files.
FileTimes compile_if_changed(const Step& step, const BuildFolder& build) {
  const Descriptor lock = lock_folder(step.output.parent_path());  // Another harness may want it too.
  const fs::path stamp = step.output.string() + ".stamp";
  const std::string command = shell_words(all_words(step.invocation)) + "\n\n";
  const std::string earlier = read_file_if_present(stamp).value_or("");
  if (earlier.starts_with(command) && fs::exists(step.output)) {
    FileTimes read(earlier.substr(command.size()), build);
    if (!read.changed()) return read;
  }
  fs::remove(stamp);
  run_and_look_for_damage(step);
  FileTimes read;
  read.add(step.original);
  for (const std::string& name : files_in_depfile(read_file(step.depfile))) {
    if (const fs::path file = step.invocation.folder / name; fs::is_regular_file(file)) read.add(file);
  }
  replace_file(stamp, command + read.text());
  return read;
}

/// Hands each step to one thread, once its inputs are made.
class StepQueue {
 public:
  explicit StepQueue(const std::vector<Step>& steps) {
    for (const Step& step : steps) {
      waiting_.push_back(&step);
      unmade_.insert(step.output);
    }
  }

  /// Waits until one is ready. Gives nothing once a step has failed.
  const Step* take() {
    const auto is_unmade = [&](const fs::path& input) { return unmade_.contains(input); };
    const auto is_ready = [&](const Step* step) { return std::ranges::none_of(step->inputs, is_unmade); };
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return has_failed_ || std::ranges::any_of(waiting_, is_ready); });
    if (has_failed_) return nullptr;
    const Step* const step = *std::ranges::find_if(waiting_, is_ready);
    waiting_.remove(step);
    return step;
  }

  void finish(const Step& step, const FileTimes& read) {
    const std::scoped_lock lock(mutex_);
    unmade_.erase(step.output);
    read_.add(read);
    changed_.notify_all();
  }

  void fail() {
    const std::scoped_lock lock(mutex_);
    has_failed_ = true;
    changed_.notify_all();
  }

  const FileTimes& read() const { return read_; }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<const Step*> waiting_;
  std::set<fs::path> unmade_;
  FileTimes read_;
  bool has_failed_ = false;
};

}  // namespace

FileTimes::FileTimes(std::string_view text, const BuildFolder& build) {
  while (!text.empty()) {
    const std::string line(take_line(text));
    const std::size_t space = line.find(' ');
    times_.emplace(build.moved(line.substr(space + 1)), line.substr(0, space));
  }
}

void FileTimes::add(const fs::path& file) { times_.emplace(file, time_of(file)); }

std::string FileTimes::text() const {
  std::string lines;
  for (const auto& [file, time] : times_) lines.append(time).append(" ").append(file).append("\n");
  return lines;
}

std::optional<fs::path> FileTimes::changed() const {
  for (const auto& [file, time] : times_) {
    if (time_of(file) != time) return file;
  }
  return std::nullopt;
}

void run_step(const Step& step) {
  Words words = all_words(step.invocation);
  if (words[0].find('/') != std::string::npos) words[0] = step.invocation.folder / words[0];
  make_folder(step.output.parent_path());
  fs::remove(step.output);
  const Exit exit = Coprocess({.arguments = with_executable_found(words), .folder = step.invocation.folder})
                        .finish(Deadline::endless);
  if (exit.ending == Ending::cancelled)
    throw Error({"interrupted while a copy was being made", "生成副本时被中断了"});
  if (!exit.succeeded())
    throw Error(quoting(Note({"a copy could not be made, as this command failed in {0}:\n{1}",
                              "无法生成副本，因为这条命令在 {0} 里失败了：\n{1}"},
                             step.invocation.folder, shell_words(words)),
                        exit.output + exit.errors));
}

FileTimes run_steps(const std::vector<Step>& steps, const BuildFolder& build) {
  StepQueue queue(steps);
  share_out(steps.size(), core_count(), [&](int /*worker*/, std::size_t /*turn*/) {
    const Step* const step = queue.take();
    if (step == nullptr) return false;
    try {
      FileTimes read;
      if (step->depfile.empty()) {
        run_and_look_for_damage(*step);
      } else {
        read = compile_if_changed(*step, build);
      }
      queue.finish(*step, read);
    } catch (...) {
      queue.fail();
      throw;
    }
    return true;
  });
  return queue.read();
}

}  // namespace duckchess::copies
