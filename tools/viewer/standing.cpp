#include "tools/viewer/standing.h"

namespace conatus::engine::viewer {

void Standing::add(const cli::Record& /*record*/, const std::string& text) {
  records_.push_back(text);
}

std::vector<std::string> Standing::records() const { return records_; }

}  // namespace conatus::engine::viewer
