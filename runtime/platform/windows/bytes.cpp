#include "runtime/platform/bytes.h"

#include <boost/algorithm/searching/knuth_morris_pratt.hpp>

namespace conatus::platform {

std::size_t find_bytes(std::string_view whole, std::string_view part, std::size_t from) {
  constexpr std::size_t longest_plain = 16;
  if (part.size() <= longest_plain || part.size() > whole.size() - from)
    return whole.find(part, from);
  const std::string_view rest = whole.substr(from);
  // NOLINTNEXTLINE(readability-qualified-auto): with MSVC the iterator is no pointer.
  const auto found = boost::algorithm::knuth_morris_pratt_search(rest.begin(), rest.end(),
                                                                 part.begin(), part.end())
                         .first;
  return found != rest.end() ? from + static_cast<std::size_t>(found - rest.begin())
                             : std::string_view::npos;
}

}  // namespace conatus::platform
