// What the JSON report and the page's data share.
#pragma once

#include <nlohmann/json.hpp>

#include "support/text/note.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {

using Json = nlohmann::ordered_json;

inline Json text(std::string_view bytes) { return bytes.empty() ? Json() : Json(printable_lines(bytes)); }

template <class Range, class Convert>
Json list(const Range& range, Convert convert) {
  Json array = Json::array();
  for (const auto& each : range) array.push_back(convert(each));
  return array;
}

inline Json note_json(const Note& note) { return text(note.text()); }

}  // namespace duckchess
