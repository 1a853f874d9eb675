// typeid, also for a host that is compiled with -fno-rtti. Nothing under detail/ is for users.
#pragma once

#include <typeinfo>

#include "conatus/export.h"

namespace conatus::detail {

// `throw_pointer` throws a pointer. Gives the type that it points to.
[[nodiscard]] CONATUS_API const std::type_info& thrown_pointee(void (*throw_pointer)());

template <typename Type>
[[nodiscard]] const std::type_info& type_of() {
#if defined(__cpp_rtti) || defined(_MSC_VER)
  return typeid(Type);
#else
  // The compiler still describes what is thrown, and in the same way.
  static const std::type_info& type = thrown_pointee([] { throw static_cast<Type*>(nullptr); });
  return type;
#endif
}

}  // namespace conatus::detail
