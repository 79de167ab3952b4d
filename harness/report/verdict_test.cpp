#include "report/verdict.hpp"

#include "report/documents.hpp"
#include "report/terminal.hpp"
#include "report/words.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

Result passed() { return {.name = "a", .work = {.done = 1}}; }
Result cut_short() { return {.name = "b", .work = {.required = 141, .done = 6}}; }
Result failed() {
  return {.name = "c", .bugs = {bug_of({Script(1), {Symptom::crash}})}, .work = {.required = 141, .done = 2}};
}

TEST(Verdict, AResultDoesNotPassUntilItsWorkIsDone) {
  EXPECT_EQ(verdict({.name = "new"}), Verdict::incomplete);
  EXPECT_EQ(verdict(passed()), Verdict::pass);
  EXPECT_EQ(reason(cut_short()), "--time ran out after 6 of the 141 games that a pass needs");
  EXPECT_TRUE(notes(failed()).at(0).ends_with("after 2 of the 141 games that a pass needs"));
}

TEST(Verdict, OnlyAPersonMayEndFuzzingEarly) {
  const auto stopped_by = [](Stop stop) {
    return verdict({.name = "fuzz", .work = {Work::Unit::fuzzing, 5, 5, stop}});
  };
  EXPECT_EQ(stopped_by(Stop::ctrl_c), Verdict::pass);
  EXPECT_EQ(stopped_by(Stop::signal), Verdict::incomplete);
}

TEST(Verdict, TheExitCodeIsOfTheWorstResult) {
  const Result skipped{.name = "d", .skipped = Note("it is too long")};
  const auto code = [](std::vector<Result> results) { return exit_code({"check", {}, std::move(results)}); };
  EXPECT_EQ(code({passed(), skipped}), 0);
  EXPECT_EQ(code({skipped}), 2);
  EXPECT_EQ(code({passed(), cut_short()}), 2);
  EXPECT_EQ(code({cut_short(), failed()}), 1);
  EXPECT_EQ(code({failed(), {.name = "e", .error = "why"}}), 2);
}

TEST(Verdict, EveryFormatGivesEveryReasonAndNote) {
  const Note of_report("a.docx was ignored");
  for (Result result : {passed(),
                        cut_short(),
                        failed(),
                        {.name = "d", .skipped = Note("it is too long")},
                        {.name = "e", .error = "broken"}}) {
    result.notes.emplace_back("one run was slow");
    const Report report{"check", {}, {result}, {of_report}};
    std::vector<std::string> wanted = notes(result);
    wanted.insert(wanted.end(), {reason(result), of_report.text()});
    for (const Bug& bug : result.bugs) wanted.push_back(title(bug.identity));
    std::vector documents{result_text(result, Colour::off) + closing_text(report, Colour::off),
                          to_json(report)};
    for (const FileFormat& format : file_formats) documents.push_back(format.write(report));
    for (const std::string& document : documents) {
      for (const std::string& words : wanted) EXPECT_NE(document.find(words), std::string::npos) << words;
    }
  }
}

}  // namespace
}  // namespace duckchess
