#include "saving.hpp"

#include "report/words.hpp"
#include "saved_cases/cases.hpp"

namespace duckchess {

void save_bug(Bug& bug, const UnderTest& tested, const fs::path& out) {
  constexpr std::size_t longest_owner = 70;  // The end of a path says most.
  const std::string& owner = tested.facts().owner;
  const std::string name = slug(owner.substr(owner.size() - std::min(owner.size(), longest_owner)) + " " +
                                title(bug.finding.identity));
  try {
    name_file(bug, tested,
              bug.script.empty() || bug.stands_for_script
                  ? save_case(out, name, {bug.stands_for_script.value_or(bug.finding.game)})
                  : save_script(out, name, bug.script));
  } catch (const std::exception& error) {
    bug.notes.push_back(Note({"the game could not be saved: {0}", "对局无法保存：{0}"}, note_of(error)));
  }
  save_log(bug, bug.file);
  for (Bug& other : bug.also)
    save_bug(other, tested, out / (bug.file.empty() ? name : fs::path(bug.file).stem().string()));
}

void name_file(Bug& bug, const UnderTest& tested, const fs::path& file) {
  bug.file = file;
  bug.reproduce = tested.command_line({"replay", file}, bug.finding.failure);
  if (!tested.facts().debugger.empty() && bug.finding.failure.symptom != Symptom::unlike_baseline)
    (bug.debug = tested.facts().debugger).push_back(file);
}

void save_raw_input(Bug& bug, std::string_view bytes, const fs::path& out) {
  const Symptom symptom = bug.finding.failure.symptom;
  const char* const prefix =
      symptom == Symptom::timeout ? "timeout-" : (symptom == Symptom::leak ? "leak-" : "crash-");
  try {
    bug.raw_input = save_bytes(out / "reproducers", prefix, bytes);
    bug.notes.push_back(Note({"the fuzzer's own input is {0}", "模糊测试的原始输入在 {0}"}, bug.raw_input));
  } catch (const std::system_error& error) {
    bug.notes.emplace_back(phrase::raw_input_not_saved, note_of(error));
  }
}

void save_log(Bug& bug, const fs::path& beside) {
  if (bug.finding.failure.log.empty() || beside.empty()) return;
  const fs::path file = fs::path(beside).replace_extension(".log");
  try {
    replace_file(file, bug.finding.failure.log);
    bug.log_file = file;
  } catch (const std::system_error& error) {
    bug.notes.push_back(Note({"the log could not be saved: {0}", "日志无法保存：{0}"}, note_of(error)));
  }
}

}  // namespace duckchess
