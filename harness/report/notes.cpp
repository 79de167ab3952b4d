#include "notes.hpp"

#include <fmt/format.h>

#include "report.hpp"

namespace duckchess {
namespace {

std::string_view wording(Note::About about) {
  using enum Note::About;
  switch (about) {
    case interrupted:
      return "interrupted";
    case lengths_tried:
      return "there was time for games of {count} of the {total} possible lengths; --time gives it more";
    case timeouts_forgiven:
      return "runs that timed out, and were forgiven because they finished when tried again: {count}";
    case kills_forgiven:
      return "runs that were killed from outside, and were tried again: {count}";
    case failure_not_examined:
      return "there was no time to look into another failure, which may be a further bug: {text}";
    case corpus_not_kept:
      return "the corpus is not being kept: {text}";
    case corpus_changed:
      return "turns that a target lost because the corpus changed while it was being read: {count}";
    case timeout_not_repeated:
      return "an input timed out, but not when it was tried again; the machine may have been busy: {text}";
    case built_otherwise:
      return "built with {text}, as the usual command failed";
    case run_beside_its_files:
      return "it starts only beside the files of {text}, so each run was given them";
    case may_not_have_started:
      return "it gave no answer in any game, so it may never have started, and no rule was tested\n{text}";
    case files_ignored:
      return "ignored, as not of a kind that this command reads: {text}";
    case corpus_not_replayed:
      return "a fuzzer's inputs were left out ({count} in {text}); name that folder to include them";
    case needs_invalid_command:
      return "it answers rightly without the earlier invalid command, which should change nothing";
    case sees_vacated_square:
      return "the program still sees a piece on {text}, which it has left";
    case also_shows_as:
      return "the same mistake seems to show as {text}";
    case needs_own_start:
      return "no game from the usual start was found that fails in this way";
    case no_input_repeats_it:
      return "the {text} target failed, but no single input shows it again";
    case no_game_shows_it:
      return "the implementations differed, but no game shows it";
    case fuzz_can_shrink_it:
      return "`fuzz` can turn this into a short game";
    case text_input:
      return R"(the input is "{text}")";
    case raw_input_saved:
      return "the fuzzer's own input is {text}";
    case raw_input_not_saved:
      return "the fuzzer's own input could not be saved: {text}";
    case game_not_saved:
      return "the game could not be saved: {text}";
  }
  return "";
}

}  // namespace

std::string to_string(const Note& note) {
  std::string text =
      fmt::format(fmt::runtime(wording(note.about)), fmt::arg("text", note.text),
                  fmt::arg("count", grouped(note.count)), fmt::arg("total", grouped(note.total)));
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace duckchess
