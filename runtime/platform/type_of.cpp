#include "conatus/detail/type_of.h"

// MSVC has typeid for a type even with no RTTI.
#ifndef _MSC_VER
#include <cxxabi.h>

namespace conatus::detail {

const std::type_info& thrown_pointee(void (*throw_pointer)()) {
  const std::type_info* thrown = nullptr;
  try {
    throw_pointer();
  } catch (...) {
    thrown = abi::__cxa_current_exception_type();
  }
  return *static_cast<const abi::__pointer_type_info*>(thrown)->__pointee;
}

}  // namespace conatus::detail
#endif
