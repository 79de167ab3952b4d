// The pieces and the sides, in the words of a report.
#pragma once

#include "duckchess/vocabulary.hpp"
#include "support/text/note.hpp"

namespace duckchess {

std::string word_for(Side side);
std::string word_for(Kind kind);
std::string word_for(Piece piece);  ///< "red duck"
std::string a_piece(Piece piece);   ///< "a red duck", or "nothing"
std::string leg_of(Kind kind);      ///< Chinese has a word for each kind's.

}  // namespace duckchess
