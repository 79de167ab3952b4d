#include "diagnose/describing.hpp"

#include "diagnose/leg_change.hpp"
#include "diagnose/sentences.hpp"
#include "duckchess/text.hpp"
#include "games/rules/names.hpp"

namespace duckchess {
namespace {

/// The family of rules that the cause breaks, as it shows in this failure. It names only a culprit that was
/// shown.
Rule rule_broken(const Cause& cause, const Finding& finding, const Edits& edits) {
  if (!cause.odd_at_start.empty()) return {Topic::start};
  const auto begins_with = [&](StateEdit edit) { return !edits.state.empty() && edits.state[0] == edit; };
  if (cause.loses_a_captain || begins_with(StateEdit::red_captain_not_followed) ||
      begins_with(StateEdit::blue_captain_not_followed))
    return {Topic::state, Kind::captain};
  if (edits.changes_state()) return {edits.start.empty() ? Topic::state : Topic::start};
  const Rule deciding = identify(finding.game, {finding.failure}).front().suspects.at(0);
  const bool of_legs = !edits.rules.empty() && edits.rules.front().waived == objection::blocked;
  const bool is_about_the_way = deciding.topic == Topic::moves || deciding.topic == Topic::reach;
  Rule rule{is_about_the_way && of_legs ? Topic::legs : deciding.topic, cause.culprit};
  // A blocked threat on the board may be a bystander.
  if (finding.failure.field == Field::check && rule.topic != Topic::check_at_end)
    rule.topic = of_legs && edits.rules.front().tested.empty() ? Topic::blocked_check : Topic::check;
  return rule;
}

void mark_legs(Cause& cause, const RuleEdit& edit, const Question& question) {
  const LegChange change(edit);
  for (const Relative where : change.tested) {
    if (question.beside(where).on_board()) cause.tested |= question.beside(where);
  }
  for (const Relative where : change.legs) cause.legs |= question.beside(where);
}

Note evidence_of_a_wrong_start(Square square) {
  const Piece usual = start_of({})[square];
  if (!usual)
    return Note({"It names a piece on {0}, and only until something has moved there or away.",
                 "它认为 {0} 上有棋子，而且只在有棋子走到或离开那里之前。"},
                square);
  return Note(
      {"What begins on {0} was never allowed to move, and as a target it was not taken for {1} either.",
       "开局时 {0} 上的棋子从未被允许走动，作为终点时也没有被当成{1}。"},
      square, Note::of([&] { return a_piece(usual); }));
}

Note evidence_for(const Cause& cause) {
  if (!cause.odd_at_start.empty()) return evidence_of_a_wrong_start(cause.odd_at_start.first());
  if (cause.edits)
    return Note(
        {"It explains {0} of the wrong answers. In {1} new games it predicted {2} more, and no answer "
         "contradicted it.",
         "这个错因能解释 {0} 处错误输出；在另外 {1} 局新的对局里，它又预测出 {2} 处，没有任何输出与它矛盾。"},
        cause.predicted, cause.new_games, cause.new_predictions);
  if (cause.loses_a_captain)
    return Note({"It missed checks by several kinds of piece, and only once a captain had moved.",
                 "多种棋子的将军都被漏掉了，而且只发生在王走动之后。"});
  return Note(
      {"No simple mistake was found that predicts these answers.", "没有找到能解释这些输出的简单错因。"});
}

}  // namespace

void put_in_words(Cause& cause, Finding& finding) {
  Edits edits = cause.edits ? *cause.edits : Edits{};
  EditedGame game(edits, finding.game.start);
  for (const Command command : std::span(finding.game.commands).first(finding.failure.after.value_or(0)))
    game.play(command);
  const auto shown = std::ranges::find_if(edits.rules, [&](const RuleEdit& edit) {
    return (departures(game.ply(), {&edit, 1}) & bit_of(finding.failure.field)) != 0;
  });
  if (shown != edits.rules.end()) {
    mark_legs(cause, *shown, questions_changed(game.ply(), *shown).at(0));
    std::rotate(edits.rules.begin(), shown, shown + 1);  // Its sentence comes first.
  }
  finding.identity.suspects = {rule_broken(cause, finding, edits)};
  cause.evidence = evidence_for(cause);
  if (cause.edits) cause.mistake = Note::of([&] { return mistake_words(edits); });
}

}  // namespace duckchess
