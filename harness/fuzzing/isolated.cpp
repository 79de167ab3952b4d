#include "isolated.hpp"

#include "os/isolation.hpp"
#include "os/shared_memory.hpp"
#include "protocol/wire.hpp"
#include "tested/crash_report.hpp"

namespace duckchess {

// A process that lives to return a failure has no signal, stack or log.
static auto fields_of(Failure& all) {
  return std::tie(all.symptom, all.subject, all.variant, all.name, all.after, all.field, all.expected,
                  all.actual, all.details, all.in_position, all.probe, all.changed_game, all.miscount,
                  all.place, all.lines);
}
static auto fields_of(Run& all) { return std::tie(all.failures, all.answers); }

Run run_isolated_game(const std::function<Run(Whereabouts*)>& run, std::span<const Subject> subjects,
                      const Game& game, double patience) {
  const auto whereabouts = map_shared<Whereabouts>();
  const Exit exit = run_isolated([&] { return to_wire(run(whereabouts.get())); },
                                 patience * (1 + static_cast<double>(game.commands.size()) / 2000));
  if (!exit.output.empty()) return from_wire<Run>(exit.output);
  Failure failure = failure_of(exit);
  locate(failure, *whereabouts, subjects, game);
  return {{failure}};
}

}  // namespace duckchess
