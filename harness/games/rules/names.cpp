#include "names.hpp"

namespace duckchess {

std::string word_for(Side side) { return std::string(pick(side, {{"red", "红方"}, {"blue", "蓝方"}})); }

std::string word_for(Kind kind) {
  return std::string(pick(kind, {{"captain", "王"},
                                 {"guard", "士"},
                                 {"elephant", "象"},
                                 {"horse", "马"},
                                 {"car", "车"},
                                 {"duck", "鸭"},
                                 {"soldier", "兵"}}));
}

std::string word_for(Piece piece) {
  return piece.is(Side::red) ? say({"red {0}", "红{0}"}, word_for(piece.kind()))
                             : say({"blue {0}", "蓝{0}"}, word_for(piece.kind()));
}

std::string a_piece(Piece piece) {
  return piece ? say({"a {0}", "一枚{0}"}, word_for(piece)) : say({"nothing", "空位"});
}

std::string leg_of(Kind kind) {
  if (kind == Kind::elephant) return say({"leg", "象眼"});
  if (kind == Kind::horse) return say({"leg", "马腿"});
  return kind == Kind::duck ? say({"leg", "鸭腿"}) : say({"leg", "路径"});
}

}  // namespace duckchess
