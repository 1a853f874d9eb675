// Before GCC 13, a path that is made from a string reads it in the C locale, although it gives its
// own strings as UTF-8. Paths are all that this library converts by that facet, so its own copy of
// the function makes them read UTF-8 too. The host's and the plugins' copies stay as they are.
#include <algorithm>
#include <locale>

#include "runtime/platform/windows/api.h"

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 13
std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(
    state_type& /*state*/, const char* from, const char* from_end, const char*& from_next,
    wchar_t* to, wchar_t* to_end, wchar_t*& to_next) const {
  const std::wstring text = conatus::platform::wide({from, from_end});
  const bool fits = std::ssize(text) <= to_end - to;
  from_next = fits ? from_end : from;
  to_next = fits ? std::ranges::copy(text, to).out : to;
  return fits ? ok : partial;
}
#endif
