#include "saving.hpp"

#include "report/words.hpp"
#include "same_bug.hpp"
#include "saved_cases/cases.hpp"

namespace duckchess {
namespace {

std::string name_for(const Bug& bug, const UnderTest& tested) {
  constexpr std::size_t longest_owner = 70;  // The end of a path says most.
  const std::string& owner = tested.facts().owner;
  return slug(owner.substr(owner.size() - std::min(owner.size(), longest_owner)) + " " + title(bug.identity));
}

Bug with_its_case_saved(Bug bug, const UnderTest& tested, const fs::path& out) {
  const std::string name = name_for(bug, tested);
  // What plays only one game has no use for a script.
  if (!tested.facts().can.outlives_a_game)
    return saved_as(bug, tested, save_case(out, name, {game_of(bug.script()[0])}));

  // A saved game cannot say that it needs many runs.
  std::optional<SavedGame> game;
  if (bug.reads_as_a_game() && !bug.rate.comes_and_goes()) game = {game_of(bug.script()[0])};
  Heading heading = heading_of(bug);
  heading.differences = kinds_of_difference(bug);
  const fs::path script = save_script(out, name, format_heading(heading) + format_script(bug.script()), game);
  bug = saved_as(std::move(bug), tested, script);
  if (game) bug.file = fs::path(script).replace_extension(".in");
  return bug;
}

/// What a crashed process wrote.
Bug with_its_log_saved(Bug bug) {
  if (bug.failure().log.empty() || bug.file.empty()) return bug;
  const fs::path file = fs::path(bug.file).replace_extension(".log");
  try {
    replace_file(file, bug.failure().log);
    bug.log_file = file;
  } catch (const std::system_error& error) {
    bug.notes.push_back(Note({"the log could not be saved: {0}", "日志无法保存：{0}"}, note_of(error)));
  }
  return bug;
}

/// As libFuzzer would name an input that ends so.
std::string_view prefix_for(Symptom symptom) {
  if (symptom == Symptom::timeout) return "timeout-";
  if (symptom == Symptom::leak) return "leak-";
  return "crash-";
}

Bug with_its_raw_input_saved(Bug bug, const fs::path& out) {
  if (!bug.fuzzers_input) return bug;
  try {
    bug.raw_input_file =
        save_bytes(out / "reproducers", prefix_for(bug.failure().symptom), *bug.fuzzers_input);
    bug.notes.push_back(
        Note({"the fuzzer's own input is {0}", "模糊测试的原始输入在 {0}"}, bug.raw_input_file));
  } catch (const std::system_error& error) {
    bug.notes.emplace_back(
        Phrase{"the fuzzer's own input could not be saved: {0}", "模糊测试的原始输入无法保存：{0}"},
        note_of(error));
  }
  return bug;
}

/// That runs one build, with AddressSanitizer and nothing beside it, and cannot look for leaks.
bool shows_in_the_debugger(const Failure& failure) {
  const bool needs_another_tool = failure.variant != Variant::usual && failure.variant != Variant::sanitized;
  return !needs_another_tool && failure.symptom != Symptom::leak &&
         failure.symptom != Symptom::unlike_baseline;
}

}  // namespace

Bug save(Bug bug, const UnderTest& tested, const fs::path& out) {
  if (out.empty()) return bug;
  try {
    bug = with_its_case_saved(bug, tested, out);
  } catch (const std::exception& error) {
    bug.notes.push_back(Note({"the game could not be saved: {0}", "对局无法保存：{0}"}, note_of(error)));
  }
  bug = with_its_log_saved(std::move(bug));
  bug = with_its_raw_input_saved(std::move(bug), out);

  const fs::path folder =
      out / (bug.file.empty() ? name_for(bug, tested) : fs::path(bug.file).stem().string());
  for (Bug& other : bug.also) other = save(std::move(other), tested, folder);
  return bug;
}

Bug saved_as(Bug bug, const UnderTest& tested, const fs::path& file) {
  bug.file = file;
  if (is_script(file)) bug.script_file = file;
  const std::string word =
      bug.file.starts_with('-') ? "./" + bug.file : bug.file;  // Or it would be read as a flag.
  bug.reproduce = tested.command_line({"replay", word}, bug.failure());
  if (tested.facts().debugger.empty() || !shows_in_the_debugger(bug.failure())) return bug;
  bug.debug = tested.facts().debugger;
  bug.debug.push_back(word);
  return bug;
}

}  // namespace duckchess
