// The games on a page. A test that a hundred programs fail is stored once.
#pragma once

#include <map>

#include "bug.hpp"
#include "json_values.hpp"

namespace duckchess {

/// That of the file which the bug's command lines run, once the page has given it.
std::string name_as_downloaded(const Bug& bug);

class PageGames {
 public:
  /// What the bug adds to its game's steps, and where they are in shared().
  Json steps_of(const Bug& bug);
  /// The files of its case, each with the place of its content in shared().
  Json files_of(const Bug& bug);

  const Json& shared() const { return shared_; }

 private:
  std::size_t place_of(const std::string& key, const std::function<Json()>& make);

  Json shared_ = Json::array();
  std::map<std::string, std::size_t> places_;
};

}  // namespace duckchess
