#include "scope.hpp"

#include "compare/invariants.hpp"

namespace duckchess {
namespace {

/// Every check on every position, but for those that play thousands of commands.
constexpr Rigour closely{.exhaustive_every = for_fuzzing.exhaustive_every, .everything_at_end = false};

/// A request that changes the state shows nothing until that is looked at.
Asks with_what_shows_it(Ask ask) {
  using enum Ask;
  Asks asks{position, play, ask};
  if (ask == null) asks.add(undo);
  if (ask == copy) asks.add(drop);
  if (ask == batch) asks.add(queue);
  if (ask == act || (!only_looks(ask) && ask != play)) {
    for (const Ask look : showing_the_state) asks.add(look);
  }
  return asks;
}

Scope scope_of(Ask ask, const std::string& name, Abilities abilities) {
  abilities.own.keep_only(with_what_shows_it(ask));
  if (ask != Ask::act) abilities.actions.clear();
  Scope scope{std::move(abilities), closely, name, ask};
  scope.rigour.only_about = Asks{ask == Ask::null ? Ask::undo : ask};
  return scope;
}

Scope scope_of(const Invariant& invariant, Abilities abilities) {
  const bool acts = invariant.about == Ask::act;
  if (!acts) abilities.actions.clear();
  Scope scope{std::move(abilities), closely, std::string(invariant.name),
              acts ? std::nullopt : invariant.about};
  scope.rigour.only = invariant.name;
  if (invariant.cost == Cost::exhaustive) scope.rigour.exhaustive_every = 1;
  if (acts) scope.rigour.acts_every = 1;
  return scope;
}

}  // namespace

Scope scope_of_only(const std::string& name, const Abilities& abilities) {
  std::vector<std::string> names;
  for (const Action action : abilities.actions) {
    names.push_back(name_of(action));
    if (name != names.back() && name != "act " + names.back()) continue;
    Scope scope = scope_of(Ask::act, name, abilities);
    scope.abilities.actions = {action};
    return scope;
  }
  for (const RequestKind& kind : request_kinds()) {
    if (!abilities.own.has(kind.ask) || Asks{Ask::drop, Ask::queue, Ask::act}.has(kind.ask)) continue;
    names.emplace_back(kind.word);
    if (kind.word == name || (kind.member == name && !name.empty()))
      return scope_of(kind.ask, name, abilities);
  }
  for (const Invariant& invariant : invariants()) {
    if (!can_check(invariant, abilities) || std::ranges::count(names, invariant.name) > 0) continue;
    names.emplace_back(invariant.name);
    if (invariant.name == name) return scope_of(invariant, abilities);
  }
  throw Error(
      {"--only: this engine has no action, request or invariant \"{0}\"; it has {1}. To test your "
       "own invariants, name `inspect` or an action",
       "--only：这个引擎没有名为“{0}”的操作、请求或不变量；可用的有 {1}。要测试你自己的不变量，请指定 "
       "`inspect` 或某个操作"},
      name, Note::of([&] { return comma_list(names); }));
}

}  // namespace duckchess
