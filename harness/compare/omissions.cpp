#include "omissions.hpp"

#include "games/rules/board.hpp"

namespace duckchess {

Omissions Omissions::of(Request request, const Abilities& abilities) {
  if (request.ask != Ask::act) return {.requests = {request.ask}};
  Omissions one;
  const auto place = static_cast<std::size_t>(std::ranges::find(abilities.actions, request.action) -
                                              abilities.actions.begin());
  if (place < one.actions.size()) one.actions.set(place);
  return one;
}

Omissions Omissions::of(Kind kind) { return {.kinds = Kinds().set(index(kind))}; }

void Omissions::add(const Omissions& others) {
  kinds |= others.kinds;
  requests.add(others.requests);
  actions |= others.actions;
}

Abilities Omissions::taken_from(Abilities abilities) const {
  using enum Ask;
  Asks gone = requests;
  if (gone.has(play)) gone.add(Asks{undo, copy, batch});
  if (gone.has(undo)) gone.add(null);
  if (gone.has(copy) || gone.has(drop)) gone.add(Asks{copy, drop});
  if (gone.has(queue) || gone.has(batch)) gone.add(Asks{queue, batch});
  abilities.own.remove(gone);

  const std::vector<Action> all = std::exchange(abilities.actions, {});
  for (std::size_t place = 0; place < all.size(); ++place) {
    if (place >= actions.size() || !actions.test(place)) abilities.actions.push_back(all[place]);
  }
  return abilities;
}

bool Omissions::allow(const Game& game) const {
  return kinds.none() || (kinds_in(start_of(game)) & kinds).none();
}

bool Omissions::occur_in(const Script& script, const Abilities& abilities) const {
  const auto is_one_of_them = [&](Request request) {
    return requests.has(request.ask) ||
           (request.ask == Ask::act && (of(request, abilities).actions & actions).any());
  };
  return std::ranges::any_of(script, [&](const GameScript& game) {
    return !allow({game.start, {}}) || std::ranges::any_of(game.requests, is_one_of_them);
  });
}

}  // namespace duckchess
