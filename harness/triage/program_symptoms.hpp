// Whether one failure of a contest program is only a symptom of another. Such a program can be asked nothing
// but a game, so this is told from its shrunk cases and their diagnoses, with no experiment.
#pragma once

#include "report/bug.hpp"

namespace duckchess {

/// A bug that only follows from another stays listed under it.
std::vector<Bug> with_symptoms_under_their_causes(std::vector<Bug> bugs);

}  // namespace duckchess
