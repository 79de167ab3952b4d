#include "isolated.hpp"

#include "os/error_log.hpp"
#include "os/isolation.hpp"
#include "os/machine_limits.hpp"
#include "protocol/wire.hpp"

namespace duckchess {

static auto fields_of(Identity& all) { return std::tie(all.symptom, all.name, all.field, all.suspects); }
static auto fields_of(Note& all) { return std::tie(all.about, all.values); }
static auto fields_of(Failure& all) {
  return std::tie(all.symptom, all.subject, all.variant, all.name, all.after, all.field, all.expected,
                  all.actual, all.details, all.probe);
}

Failure failure_to_return(const Exit& exit) {
  if (exit.ending != Ending::exited) return {.symptom = Symptom::timeout};
  const std::optional<std::string> finding = sanitizer_finding(exit.errors);
  return {.symptom = finding ? Symptom::undefined_behaviour : Symptom::crash,
          .name = finding.value_or(describe_status(exit.status)),
          .details = {{About::error_output, {excerpt_of_errors(exit.errors)}}}};
}

Oracle isolated(Oracle oracle, double patience) {
  return [oracle = std::move(oracle), patience](const Game& game) {
    const Exit exit = run_isolated([&] { return to_wire(oracle(game)); },
                                   patience * (1 + static_cast<double>(game.commands.size()) / 1000));
    return exit.output.empty() ? std::vector{failure_to_return(exit)}
                               : from_wire<std::vector<Failure>>(exit.output);
  };
}

}  // namespace duckchess
