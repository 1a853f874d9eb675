// What a page that joins late, or has fallen behind, needs of a run's past.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/tracer.h"

namespace conatus::engine::viewer {

// Its size follows that of the world, and not the length of the run.
class Standing {
 public:
  // `text` is the record as JSON.
  void add(const cli::Record& record, const std::string& text);
  // In their order of arrival.
  [[nodiscard]] std::vector<std::string> records() const;

 private:
  std::vector<std::string> records_;
};

}  // namespace conatus::engine::viewer
