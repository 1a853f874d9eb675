#include "runtime/syntax/source.h"

#include <algorithm>
#include <utility>

#include "runtime/term/text.h"

namespace conatus::engine::syntax {

SourceFile::SourceFile(std::string name, std::filesystem::path path, std::string text,
                       StrayBytes stray)
    : name_(std::move(name)),
      path_(std::move(path)),
      text_(std::move(text)),
      stray_(std::move(stray)),
      line_starts_{0} {
  line_starts_.reserve(static_cast<std::size_t>(std::ranges::count(text_, '\n')) + 1);
  for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
  }
}

Position SourceFile::position(std::uint32_t offset) const {
  const auto after = std::ranges::upper_bound(line_starts_, offset);
  const std::uint32_t start = *(after - 1);
  return {.line = static_cast<std::uint32_t>(after - line_starts_.begin()),
          .column = static_cast<std::uint32_t>(
              character_count(text().substr(start, offset - start)) + 1)};
}

std::string_view SourceFile::line(std::uint32_t number) const {
  if (number == 0 || number > line_starts_.size()) return {};
  const std::string_view rest = text().substr(line_starts_[number - 1]);
  return rest.substr(0, rest.find('\n'));
}

}  // namespace conatus::engine::syntax
