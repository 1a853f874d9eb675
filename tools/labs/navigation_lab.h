// Walks, trains and runs clones for the page, which holds the recordings.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <stop_token>
#include <utility>

#include "runtime/syntax/decode.h"
#include "stdlib/navigation/clone.h"
#include "tools/labs/given.h"

namespace conatus::engine::labs {

// page/labs/navigation_model.ts in the viewer gives the form of each request and answer.
class NavigationLab {
 public:
  explicit NavigationLab(std::stop_token closing) : closing_(std::move(closing)) {}

  [[nodiscard]] static nlohmann::json rules();
  [[nodiscard]] static nlohmann::json walk(const Given& request);

  // These may take much time or memory, so they take turns.
  [[nodiscard]] nlohmann::json read(const Given& request, const syntax::Encoding& encoding);
  [[nodiscard]] nlohmann::json train(const Given& request);
  [[nodiscard]] nlohmann::json run(const Given& request);
  [[nodiscard]] nlohmann::json map(const Given& request);

 private:
  [[nodiscard]] const navigation::Clone& clone_of(const Given& request) const;

  std::stop_token closing_;
  std::mutex turn_;
  std::map<std::size_t, navigation::Clone> clones_;  // The latest few, by number.
  std::size_t trained_count_ = 0;
};

}  // namespace conatus::engine::labs
