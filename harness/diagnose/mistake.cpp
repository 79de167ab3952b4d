#include "diagnose/mistake.hpp"

namespace duckchess {

Clue::Clue(const Ply& ply, Field wrong)
    : field(wrong), imagined_check(wrong == Field::check && !ply.after->check) {
  if (is_a_name(field)) area = Area::names;
  if (field == Field::over || (field == Field::check ? ply.after : ply.before)->over) area = Area::the_end;
  if (field == Field::check) questions = possible_checks(*ply.after, {});
  std::erase_if(questions, [&](const Question& each) {
    return (objections_to(each) & ~objection::game_over) !=
           (imagined_check && area != Area::the_end ? objection::blocked : 0);
  });
  if (field != Field::check && objections_to(ply.move()) != objection::no_piece) questions = {ply.move()};
}

bool Clue::involves(Kind kind) const {
  return std::ranges::any_of(questions, [&](const Question& each) { return each.piece().is(kind); });
}

bool Mistake::may_cause(const Clue& clue) const {
  return (area == Area::everything || area == clue.area) && (!cause.culprit || clue.involves(*cause.culprit));
}

bool Mistake::is_shown_by(const Clue& clue) const {
  if (steady_errors.empty()) return true;
  if (clue.field != Field::validity || clue.questions.empty()) return false;
  const std::optional<StepCase> tried = step_case_of(clue.questions[0]);
  return tried && steady_errors.contains(*tried);
}

}  // namespace duckchess
