#include "start.hpp"

#include <csignal>
#include <cstdio>

#include "adapter/server/server.hpp"
#include "choice.hpp"
#include "copies/facts.hpp"
#include "subcommands.hpp"
#include "support/text/unicode.hpp"
#include "under_test/embedded_engine.hpp"

namespace duckchess::cli {
namespace {

std::string version_of(const Installation& installation) {
  return "duckchess " + installation.version +
         "\nimplementation in use: " + EmbeddedEngine(installation, {}).facts().names.back();
}

/// They are bugs of the harness's own engine. Git keeps no empty folder, so one may be missing.
void add_own_known_bugs(Options& options) {
  if (options.task.names_what_to_test || options.bisect) return;
  for (const std::string& folder : options.task.installation.known) {
    if (std::error_code unusable; fs::exists(folder, unusable)) options.task.known.push_back(folder);
  }
}

}  // namespace

int start(std::span<const char* const> arguments, Installation own) {
  std::vector<const char*> words(arguments.begin(), arguments.end());
  if (words.size() > 1 && words[1] == as_reference_engine)
    return run_server(Words(words.begin() + 2, words.end()), {reference_subject()});
  Options options{.task = {std::move(own)}};
  Installation& installation = options.task.installation;
  try {
    reserve_standard_descriptors();
    std::signal(SIGCHLD, SIG_DFL);     // If it came ignored, no child's status could be read.
    std::signal(SIGXFSZ, [](int) {});  // A limit on file size is then an error to report, like a full disk.
    std::string material;
    if (words.size() > 4 && words[1] == std::string_view("--harness")) {
      const copies::Facts harness(words[2]);
      material = harness.value("material");
      installation.name = harness.value("name");
      installation.corpora = harness.values("corpus");
      installation.known = harness.values("known");
      installation.commit = words[3];
      installation.parts = words[4];
      words.erase(words.begin() + 1, words.begin() + 5);
    }
    const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
    installation.parts = (home / installation.parts).lexically_normal();
    installation.data = (home / installation.data).lexically_normal();
    options.task.cases.material = material_from_environment(material);
    if (const std::optional<int> code = parse(words, options, [&] { return version_of(installation); }))
      return *code;
    add_own_known_bugs(options);
    options.contest.program.withheld = folders_with_answers(options.task);
    return run_subcommand(options);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", installation.name.c_str(),
                 printable_lines(note_of(error).text()).c_str());
    return 2;
  }
}

}  // namespace duckchess::cli
