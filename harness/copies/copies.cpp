#include "copies.hpp"

#include <algorithm>
#include <array>

#include "manifest.hpp"
#include "planning.hpp"
#include "shipped.hpp"

namespace duckchess::copies {
namespace {

struct ProgramKind {
  enum class Place : std::uint8_t { beside_the_command, among_the_copies };

  const char* copy;
  const char* link;    ///< The fact that names the target whose link command it follows.
  const char* suffix;  ///< Follows the harness's name.
  Place place;
  bool is_fuzzer = false;
};

constexpr auto programs = [] {
  using enum ProgramKind::Place;
  return std::to_array<ProgramKind>({
      {"sanitized", "link-engine", "-engine-sanitized", among_the_copies},
      {"sanitized", "link-game", "-fuzz-game", beside_the_command, true},
      {"sanitized", "link-position", "-fuzz-position", beside_the_command, true},
      {"sanitized", "link-text", "-fuzz-text", beside_the_command, true},
      {"sanitized", "link-own-fuzzer", "", beside_the_command, true},
      {"zeroed", "link-engine", "-engine-zeroed", among_the_copies},
      {"zeroed", "link-game", "-fuzz-game-fast", beside_the_command, true},
      {"zeroed", "link-position", "-fuzz-position-fast", beside_the_command, true},
      {"threads", "link-engine", "-engine-threads", among_the_copies},
      {"plain", "link-engine", "-engine-plain", among_the_copies},
      {"unoptimised", "link-debug", "-debug", beside_the_command},
      {"counting", "link-engine", "-engine-counting", among_the_copies},
      {"counting", "link-game", "-fuzz-game-counting", among_the_copies, true},
      {"counting", "link-position", "-fuzz-position-counting", among_the_copies, true},
  });
}();

/// A harness, or a fuzz target of the owner's own. Its file is
/// BUILD/CMakeFiles/duckchess/CONFIGURATION/NAME/.
struct Description {
  explicit Description(const fs::path& its_file)
      : file(its_file),
        facts(read_file(file)),
        work(file.parent_path().parent_path()),
        build{facts.value("build"), work.parent_path().parent_path().parent_path()},
        installation{.name = facts.value("name"),
                     .command = {},
                     .parts = fs::weakly_canonical(path("parts")),
                     .data = {}} {}

  fs::path path(std::string_view name) const { return build.moved(facts.value(name)); }
  /// It holds the times of all that the copies were compiled from.
  fs::path sources_file() const { return file.parent_path() / "sources.txt"; }
  std::optional<fs::path> changed_source() const {
    return FileTimes(read_file(sources_file()), build).changed();
  }

  Toolchain toolchain() const {
    return {.is_clang = facts.value("compiler-id") == "Clang",
            .has_sanitizers = facts.has("sanitizers"),
            .has_thread_sanitizer = facts.has("thread-sanitizer"),
            .has_libfuzzer = facts.has("libfuzzer")};
  }

  fs::path file;
  Facts facts;
  fs::path work;
  BuildFolder build;
  Installation installation;
};

/// Plans copies one by one, and then makes them all together. Two for one harness take turns.
class Maker {
 public:
  explicit Maker(const Description& description)
      : description_(description),
        lock_(lock_folder(description.file.parent_path())),
        project_(description.build, description.work),
        folder_(description.installation.copies()) {}

  const LinkedCode& code_linked_by(const std::string& link) {
    if (!code_.contains(link)) code_.emplace(link, code_of(project_, description_.path(link)));
    return code_.at(link);
  }

  void plan(const std::string& copy, Manifest& manifest) {
    Planner planner(project_, kind_named(copy, description_.toolchain()), workshop_for(copy));
    for (const ProgramKind& program : programs) {
      if (program.copy != copy || !description_.facts.has(program.link)) continue;
      const bool is_hidden = program.place == ProgramKind::Place::among_the_copies;
      const fs::path output = (is_hidden ? folder_ : description_.installation.parts) /
                              (description_.installation.name + program.suffix);
      planner.add_program(code_linked_by(program.link), draft_of(output),
                          program.is_fuzzer ? Words{"-fsanitize=fuzzer"} : Words{});
      outputs_.push_back(output);
      manifest.add_made(output.lexically_relative(folder_));
      // The other programs hold the same code, and the libraries that the harness needs.
      if (copy == "sanitized" && program.link == std::string_view("link-engine")) {
        for (const std::string& name : planner.uninstrumented()) manifest.add_uninstrumented(name);
      }
    }
    for (const fs::path& library : planner.libraries())
      manifest.add_made(library.lexically_relative(folder_));
    manifest.add_copy(copy);
    steps_.insert(steps_.end(), planner.steps().begin(), planner.steps().end());
  }

  /// Gives the files that were compiled.
  FileTimes make() const {
    FileTimes read = run_steps(steps_, description_.build);
    for (const fs::path& output : outputs_) fs::rename(draft_of(output), output);
    return read;
  }

 private:
  /// A program appears whole, and may replace one that is running.
  static fs::path draft_of(const fs::path& output) {
    return output.parent_path() / ("." + output.filename().string());
  }

  Workshop workshop_for(const std::string& copy) const {
    return {.objects = description_.work / ".objects" / copy,
            .archives = description_.file.parent_path() / "archives" / copy,
            .libraries = folder_ / copy,
            .archiver = description_.facts.value("archiver"),
            .plugin_loader = description_.path("plugin-loader"),
            .links_with_clang = description_.toolchain().is_clang};
  }

  const Description& description_;
  Descriptor lock_;
  Project project_;
  fs::path folder_;
  std::map<std::string, LinkedCode> code_;
  std::vector<Step> steps_;
  std::vector<fs::path> outputs_;
};

/// Until it is wanted, NAME-debug is this very program, which then makes the real one and becomes it.
void put_stand_in_for_debug(const Installation& installation, Manifest& manifest) {
  const fs::path debug = installation.part("debug");
  fs::remove(debug);
  fs::copy_file("/proc/self/exe", debug);
  manifest.add_made(debug.lexically_relative(installation.copies()));
}

void require_sound(const Manifest& manifest, const Installation& installation) {
  if (const std::optional<Note> fault = manifest.fault())
    throw Error({"{0}: build the target {1} again", "{0}：请重新编译目标 {1}"}, *fault, installation.name);
}

}  // namespace

void make_copies(const fs::path& description_file) {
  const Description description(description_file);
  const Installation& installation = description.installation;
  const Toolchain toolchain = description.toolchain();
  Maker maker(description);
  fs::remove_all(installation.copies());
  make_folder(installation.copies());
  Manifest manifest(installation.copies());
  manifest.set_description(description.build.way(installation.copies(), description.file));

  if (toolchain.has_sanitizers) maker.plan("sanitized", manifest);
  if (description.facts.has("link-engine")) {
    const LinkedCode& engine = maker.code_linked_by("link-engine");
    if (toolchain.has_sanitizers) maker.plan("zeroed", manifest);
    if (toolchain.has_thread_sanitizer && engine.may_start_threads) maker.plan("threads", manifest);
    const ShippedPlaces places{description.build, installation.copies(), description.path("plugin-loader")};
    for (const fs::path& file : make_stand_alone(engine, places)) manifest.add_shipped(file);
    put_stand_in_for_debug(installation, manifest);
  }
  replace_file(description.sources_file(), maker.make().text());
  manifest.save();
}

bool copies_are_stale(const fs::path& description_file) {
  const Description description(description_file);
  return Manifest(description.installation.copies()).fault() || !fs::exists(description.sources_file()) ||
         description.changed_source();
}

Origin origin_of(const Installation& installation) {
  const Description description(Manifest(installation.copies()).description());
  Words compiler = split_words(description.facts.value("compiler-arguments"));
  compiler.insert(compiler.begin(), description.facts.value("compiler"));
  return {.source = description.facts.value("source"),
          .build = description.facts.value("build"),
          .compiler = std::move(compiler),
          .is_clang = description.toolchain().is_clang,
          .archives = description.file.parent_path() / "archives",
          .changed_source = description.changed_source()};
}

void add_copy(const Installation& installation, const std::string& kind) {
  const Descriptor lock = lock_folder(installation.copies());
  Manifest manifest(installation.copies());
  require_sound(manifest, installation);
  if (manifest.has_copy(kind)) return;

  const Description description(manifest.description());
  if (const std::optional<fs::path> source = description.changed_source())
    throw Error(
        {"the {0} copy is made when it is first wanted, and {1} has changed since the engine was built: "
         "build the target {2} again",
         "{0} 副本要到第一次用到时才生成，而 {1} 在编译引擎之后又被改动过：请重新编译目标 {2}"},
        kind, *source, installation.name);
  Maker maker(description);
  maker.plan(kind, manifest);
  maker.make();
  manifest.save();
}

void require_copies(const Installation& installation) {
  const Manifest manifest(installation.copies());
  require_sound(manifest, installation);
  if (manifest.has_copy("sanitized")) return;
  throw Error(
      {"{0} has no sanitized copy, as its compiler lacks the sanitizers' libraries (on Debian, clang-19 "
       "has them in libclang-rt-19-dev). Install them and build in a new folder, or test the engine "
       "alone with --engine '{1} serve'",
       "{0} 没有带运行时检查的副本，因为它的编译器缺少相应的库（Debian 上 clang-19 的在 "
       "libclang-rt-19-dev 里）。请安装后在新的目录里编译，或用 --engine '{1} serve' 只测试引擎本身"},
      installation.name, installation.command);
}

}  // namespace duckchess::copies
