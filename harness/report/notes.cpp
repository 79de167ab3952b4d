#include "notes.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include "duckchess/text.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

// NOLINTNEXTLINE(readability-function-size): it is a table, and as a switch the compiler keeps it complete.
std::string_view wording(About about) {
  using enum About;
  switch (about) {
    case building:
      return "building {0}";
    case playing:
      return "{0}: game {1} of {2}";
    case playing_more:
      return "{0}: the suite is done; {1} games so far";
    case fuzzing:
      return "{0} games and {1} commands so far";
    case verifying:
      return "comparing every local situation";
    case planning:
      return "planning the games";
    case shrinking:
      return "shrinking {0}";
    case interrupted:
      return "interrupted";
    case lengths_tried:
      return "there was time for games of {0} of the {1} possible lengths; --time gives it more";
    case timeouts_forgiven:
      return "runs that timed out, and were forgiven because they finished when tried again: {0}";
    case kills_forgiven:
      return "runs that were killed from outside, and were tried again: {0}";
    case failure_not_examined:
      return "there was no time to look into another failure, which may be a further bug: {0}";
    case corpus_not_kept:
      return "the corpus is not being kept: {0}";
    case corpus_changed:
      return "turns that a target lost because the corpus changed while it was being read: {0}";
    case timeout_not_repeated:
      return "an input timed out, but not when it was tried again; the machine may have been busy: {0}";
    case corpus_sampled:
      return "there was time to replay {0} of the {1} inputs in the corpus; --time gives it more";
    case leaks_not_seen:
      return "leaks were not looked for: LeakSanitizer is switched off, or cannot run here (it needs ptrace)";
    case member_not_tested:
      return "{0} has a member like `{1}`, which was NOT TESTED, because its signature is not exactly that";
    case built_otherwise:
      return "built with {0}, as the usual command failed";
    case run_beside_its_files:
      return "it starts only beside the files of {0}, so each run was given them";
    case may_not_have_started:
      return "it gave no answer in any game, so it may never have started, and no rule was tested\n{0}";
    case wants_named_files:
      return "it printed nothing, and seems to use named files: try again with {0}";
    case files_ignored:
      return "ignored, as not of a kind that this command reads: {0}";
    case more_files_ignored:
      return "{0} more files were ignored too";
    case corpus_not_replayed:
      return "a fuzzer's inputs were left out ({0} in {1}); name that folder to include them";
    case no_input_for_it:
      return "there is no input to go with it";
    case not_named_as_game:
      return "it looks like a game, but is not named as one; end its name in .in";
    case raw_input_for_program:
      return "a program cannot read a fuzzer's input";
    case own_start_for_program:
      return "it starts from its own position, which a program cannot be told";
    case beyond_contest:
      return "it has more than 1,000 commands or a square off the board; --beyond-contest allows that";
    case beyond_material:
      return "it starts with more pieces than --material contest allows";
    case error_output:
      return "{0}";
    case printed_too_much:
      return "it printed more than {0} MB";
    case flooded_errors:
      return "it wrote to standard error until its time ran out";
    case used_too_much_time:
      return "it used more than {0} s of CPU time";
    case waited_too_long:
      return "it waited for more than {0} s";
    case needed_too_much_memory:
      return "it needed more than {0} MB";
    case missing_line:
      return "lines expected: {0}, lines printed: {1}; the first missing one is \"{2}\"";
    case extra_line:
      return "lines expected: {0}, lines printed: {1}; the first extra one is \"{2}\"";
    case runs_differ:
      return "runs on this same input differ; one gave: {0}";
    case saved_answer_is_not_right:
      return "the expected answer is from the .ans file, and the rules do not give it";
    case saved_answer_may_be_wrong:
      return "every implementation gives this answer, so it may be the .ans file that is wrong";
    case list_lacks_move:
      return "the move list lacks {0}";
    case list_has_extra_move:
      return "the move list has an extra {0}";
    case list_repeats_move:
      return "the move list has {0} more than once";
    case square_differs:
      return "{0} holds {1}, but should hold {2}";
    case turn_differs:
      return "it is {0}'s turn, but should be {1}'s";
    case only_in_batch:
      return "it is wrong when the {0} commands are given as one batch, and right when they are given one at "
             "a time";
    case during_move_list:
      return "it happened while the moves were being listed";
    case during_invariant:
      return "it happened while the invariant {0} was being checked";
    case over_with_both_captains:
      return "the game is called over, but both captains are on the board";
    case not_over_without_captain:
      return "a captain is missing, but the game is not called over";
    case accepted_after_end:
      return "a command was accepted after a captain had been taken";
    case end_without_capture:
      return "the game must end when a captain is taken, and at no other time";
    case final_answer_is_check:
      return "the answer that ends the game is check, but a finished game never is";
    case refusal_says_more:
      return "an invalid command's answer reports a capture, a check or the end";
    case refusal_changes_position:
      return "an invalid command must change nothing";
    case accepted_off_board:
      return "a command off the board was accepted";
    case accepted_without_mover:
      return "a command was accepted whose source held no piece of the side to move";
    case accepted_own_capture:
      return "a command was accepted whose target held a piece of the side to move";
    case names_other_pieces:
      return "the answer names other pieces than stood on the source and the target";
    case move_changes_more:
      return "a move must pass the turn, move one piece and change nothing else";
    case inconsistent:
      return "its own consistency check fails";
    case capture_without_check:
      return "its own move list has {0}, which captures a captain, but its answer is not check";
    case check_without_capture:
      return "its answer is check, but its own move lists have no capture of a captain, for either side";
    case accepted_but_not_listed:
      return "{0} is accepted, but is not in the move list";
    case listed_but_not_accepted:
      return "{0} is in the move list, but is not accepted";
    case perft_differs:
      return "its perft {0} is {1}, but its own move lists give {2}";
    case perft_differs_from_its_parts:
      return "its perft {0} is {1}, but its own counts after each first move add up to {2}";
    case in_one_batch:
      return "the game should play alike when it is given as one batch";
    case in_mirrored_game:
      return "the game should play alike with left and right swapped";
    case in_flipped_game:
      return "the game should play alike with the board turned over and the sides swapped";
    case without_invalid_commands:
      return "the game should play alike without its invalid commands";
    case with_invalid_commands:
      return "the game should play alike with invalid commands put round each move";
    case changed_game_differs:
      return "there, command {0} ({1}) gets \"{2}\" instead of \"{3}\"";
    case readers_differ:
      return "the fast and the plain command readers differ";
    case text_changes:
      return "what is read changes when it is written and read again";
    case needs_invalid_command:
      return "it answers rightly without the earlier invalid command, which should change nothing";
    case needs_own_start:
      return "no game from the usual start was found that fails in this way";
    case needs_its_history:
      return "the position alone does not show it; it takes the moves that led there";
    case count_changes_with_move:
      return "the count is out by {1}, and by {2} once an own piece on its target rules out the move {0}";
    case no_stack:
      return "there is no stack, because {0} was built without its fuzz targets or they did not fail";
    case log_not_saved:
      return "the log could not be saved: {0}";
    case no_input_repeats_it:
      return "the {0} target failed, but no single input shows it again";
    case no_game_shows_it:
      return "the implementations differed, but no game shows it";
    case fuzz_can_shrink_it:
      return "`fuzz` can turn this into a short game";
    case text_input:
      return "the input is \"{0}\"";
    case raw_input_saved:
      return "the fuzzer's own input is {0}";
    case raw_input_not_saved:
      return "the fuzzer's own input could not be saved: {0}";
    case game_not_saved:
      return "the game could not be saved: {0}";
    case stray_text:
      return "the answer can be read, but has a stray \"{0}\" after \"{1}\"";
    case stray_start:
      return "the answer can be read, but has a stray \"{0}\" before it";
    case stray_bom:
      return "the output begins with a byte order mark (EF BB BF)";
    case no_line_ends:
      return "the answers are not on lines of their own";
    case other_text:
      return "it prints \"{0}\" where the answer has \"{1}\"";
    case compiler_warning:
      return "the compiler warns: {0}";
    case needs_later_commands:
      return "it answers rightly without the commands that come after";
    case mirror_fails_too:
      return "it also fails when the game is mirrored, so left and right do not matter";
    case accepted_but_invalid:
      return "{0} is accepted, but is invalid";
    case perft_is_wrong:
      return "its perft {0} is {1}, but should be {2}";
    case reply_is_garbled:
      return "its reply to \"{0}\" is \"{1}\", which cannot be read; the right one is \"{2}\"";
    case no_reply_to:
      return "it gave no reply to \"{0}\"";
    case after_earlier_game:
      return "it happens only after an earlier game in the same process, so `position` does not reset "
             "everything";
    case not_in_new_process:
      return "it did not happen again in a new process, so it depends on earlier games or on chance";
    case perft_not_known:
      return "the engine does not know `perft`, so no sequences were compared";
    case shebang_not_followed:
      return "its first line asks for {0}, which is not installed, so it was run with {1}";
    case slower_than_the_judge:
      return "warning: one game took {0} s of CPU time, and the judge allows 1 s in every language";
    case sanitizers_warn:
      return "warning: the sanitizers find undefined behaviour, which may give other answers on the judge; "
             "--sanitize shrinks it\n{0}";
    case differs_under_sanitizers:
      return "warning: built with -O0 and the sanitizers it fails ({0}), which points to undefined "
             "behaviour; try --O0";
    case sanitizers_not_run:
      return "the short run under the sanitizers was left out, as there was no time or they do not work here";
    case now_fixed:
      return "now fixed: {0}";
    case still_fails:
      return "still fails: {0}";
    case old_files_left:
      return "these files were in {0} already, and are not part of this suite: {1}";
    case no_test_fails_it:
      return "it is wrong, but none of the {0} files fails it; give --files more";
    case test_left_out:
      return "{0} was left out of the tests:";
    case mirror_passes:
      return "it answers rightly when the game is mirrored";
  }
  return "";
}

struct ValueText {
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const std::vector<std::string>& words) const { return shell_words(words); }
  std::string operator()(std::uint64_t number) const { return grouped(number); }
  std::string operator()(double number) const { return fmt::format("{:g}", number); }
  std::string operator()(Piece piece) const { return piece ? "a " + to_string(piece) : "nothing"; }
  std::string operator()(const Identity& identity) const { return title(identity); }
  std::string operator()(const auto& other) const { return to_string(other); }
};

}  // namespace

std::string to_string(const Note& note) {
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  for (const Note::Value& value : note.values) values.push_back(std::visit(ValueText{}, value));
  std::string text = fmt::vformat(wording(note.about), values);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

std::string to_string(const std::vector<Note>& notes) {
  std::string lines;
  for (const Note& note : notes) lines += (lines.empty() ? "" : "\n") + to_string(note);
  return lines;
}

}  // namespace duckchess
