#include "triage.hpp"

#include <algorithm>
#include <cstdlib>

#include "cases/cases.hpp"
#include "diagnose/diagnosis.hpp"
#include "report/words.hpp"
#include "shrink/shrinker.hpp"

namespace duckchess {
namespace {

void shrink_bug(Bug& bug, const Tester& tester, const TriageOptions& options) {
  const Finding whole = bug.finding;
  const Symptom symptom = whole.failure.symptom;
  const Deadline deadline(options.shrink_seconds);
  bug.finding = shrink(whole, tester.chase ? tester.chase(symptom, deadline) : tester.run,
                       {[&] { return deadline.passed(); }, options.known});
  bug.shrunk_from = whole.game.commands.size();
  bug.cut_short = deadline.passed();
  if (bug.finding.game.start) bug.notes.push_back({About::needs_own_start});
  if (symptom != Symptom::timeout || bug.finding.game == whole.game || interrupted()) return;

  // A timeout is chased under tight limits, so it must be seen again under the real ones.
  const std::vector<Failure> failures = tester.run(bug.finding.game);
  if (!failures.empty() && failures.back().symptom == symptom) {
    bug.finding.failure = failures.back();
  } else if (!interrupted()) {
    bug.finding = whole;
  }
}

void name_file(Bug& bug, const Tester& tester, const fs::path& file) {
  bug.file = file;
  bug.reproduce = tester.replay;
  bug.reproduce.push_back(file);
  std::ranges::copy(tester.replay_end, std::back_inserter(bug.reproduce));
}

/// The command that has the same implementation linked in: NAME, for NAME-fuzz-game or NAME-props.
std::string sibling_command() {
  const fs::path self = fs::read_symlink("/proc/self/exe");
  std::string name = self.filename();
  name.resize(std::min(name.size(), name.rfind(name.ends_with("-props") ? "-props" : "-fuzz-")));
  return fs::exists(self.parent_path() / name) ? (self.parent_path() / name).string() : name;
}

}  // namespace

Bug triage(const Finding& finding, const Tester& tester, const TriageOptions& options) {
  Bug bug{finding};
  if (options.shrink_seconds > 0) shrink_bug(bug, tester, options);
  Bug diagnosed = bug;
  if (!expects_wrong_answer(finding)) diagnose(diagnosed, tester.run);
  bug.root = bug.finding.identity;
  if (!interrupted()) bug = diagnosed;  // A run that was cut short would look like a right answer.
  if (!options.file.empty()) name_file(bug, tester, options.file);
  if (!options.out.empty()) save_bug(bug, tester, options.out);
  return bug;
}

void save_bug(Bug& bug, const Tester& tester, const fs::path& out) {
  constexpr std::size_t longest_owner = 30;
  const std::string name = slug(tester.owner.substr(0, longest_owner) + " " + title(bug.finding.identity));
  try {
    name_file(bug, tester, save_case(out, name, {bug.finding.game}));
  } catch (const std::exception& error) {
    bug.notes.push_back({About::game_not_saved, {error.what()}});
  }
}

Bug triage_alone(const Finding& finding, const Oracle& oracle) {
  const char* const out = std::getenv("DUCKCHESS_OUT");
  return triage(finding, {.run = oracle, .replay = {sibling_command(), "replay"}},
                {.shrink_seconds = usual_shrink_seconds, .out = out != nullptr ? out : "duckchess-out"});
}

}  // namespace duckchess
