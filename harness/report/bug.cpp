#include "bug.hpp"

#include <fmt/format.h>

#include "support/text/unicode.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

/// Counting from 1, as `NAME-debug` does.
std::size_t number_of_failing_request(const Case& failing) {
  std::size_t number = failing.failure.at.request + 1;
  for (const GameScript& game : std::span(failing.script).first(failing.failure.at.game))
    number += game.requests.size();
  return number;
}

/// One line that another commit gives too, if it has the same bug. So it has no line of the source, and no
/// value.
std::string signature_of(const Case& failing) {
  constexpr std::size_t longest = 400;
  const InLanguage always(Language::english);
  const Failure& failure = failing.failure;
  Identity identity = identity_of(failure).without_site();
  if (failure.symptom == Symptom::undefined_behaviour)
    identity.name = without_numbers(identity.name.english());

  std::string text = title(identity);
  if (!failure.site.function.empty()) {
    text += ", in " + failure.site.function.substr(0, failure.site.function.rfind('('));
  } else if (failure.is_placed) {
    text += fmt::format(", at request {}", number_of_failing_request(failing));
  }
  if (!failure.site.message.empty()) text += ": " + failure.site.message;
  text = printable(text, longest);
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

Heading heading_of(const Bug& bug) {
  // Five would miss it one time in 150, but the rate is rough, and may be twice the true one.
  constexpr int sightings = 12;
  return {.failure = signature_of(bug.shown),
          .runs = bug.rate.failed > 0 ? bug.rate.runs_for(sightings) : 1,
          .told_apart_by = bug.told_apart_by};
}

}  // namespace duckchess
