#include "isolated.hpp"

#include "os/crash_site.hpp"
#include "os/error_log.hpp"
#include "os/isolation.hpp"
#include "os/machine_limits.hpp"
#include "protocol/wire.hpp"

namespace duckchess {

static auto fields_of(Identity& all) {
  return std::tie(all.symptom, all.name, all.field, all.suspects, all.place);
}
static auto fields_of(Note& all) { return std::tie(all.about, all.values); }
static auto fields_of(Failure& all) {
  return std::tie(all.symptom, all.subject, all.variant, all.name, all.after, all.field, all.expected,
                  all.actual, all.details, all.probe, all.place, all.lines);
}
static auto fields_of(Run& all) { return std::tie(all.failures, all.answers); }

Failure failure_to_return(const Exit& exit) {
  if (exit.ending != Ending::exited) return {.symptom = Symptom::timeout};
  const std::optional<std::string> finding = sanitizer_finding(exit.errors);
  const CrashSite site = crash_site(exit.errors);
  return {.symptom = finding ? Symptom::undefined_behaviour : Symptom::crash,
          .name = finding.value_or(describe_status(exit.status)),
          .details = {{About::error_output, {excerpt_of_errors(exit.errors)}}},
          .lines = site.lines};
}

Run run_isolated_game(const std::function<Run(const Game&)>& run, const Game& game, double patience) {
  const Exit exit = run_isolated([&] { return to_wire(run(game)); },
                                 patience * (1 + static_cast<double>(game.commands.size()) / 1000));
  return exit.output.empty() ? Run{{failure_to_return(exit)}} : from_wire<Run>(exit.output);
}

Oracle isolated(Oracle oracle, double patience) {
  return [oracle = std::move(oracle), patience](const Game& game) {
    return run_isolated_game([&](const Game& same) { return Run{oracle(same)}; }, game, patience).failures;
  };
}

}  // namespace duckchess
