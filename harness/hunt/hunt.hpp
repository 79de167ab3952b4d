// Hunts for the bugs of one outside program.
#pragma once

#include <deque>

#include "curriculum.hpp"
#include "programs/program.hpp"
#include "report/report.hpp"

namespace duckchess {

struct HuntOptions {
  double seconds = 10;
  bool first = false;  ///< Stop at the first bug, once it is shrunk.
};

/// Plays the curriculum on each build, with one supervisor to a core. The bugs are shrunk, but not yet saved.
/// A bug that only a further build shows has that build's label as its failure's subject.
Result hunt(const Program& program, const Curriculum& curriculum, std::deque<Supervisor>& supervisors,
            const HuntOptions& options, const Progress& progress);

}  // namespace duckchess
