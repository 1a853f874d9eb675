#include "conatus/detail/type_of.h"

// MSVC has typeid for a type even with no RTTI.
#ifndef _MSC_VER
#include <cxxabi.h>

namespace conatus::detail {
namespace {

// As the Itanium ABI lays it out. Only GCC's header declares it.
struct PointerTypeInfo {
  const void* virtual_table;
  const char* name;
  unsigned flags;
  const std::type_info* pointee;
};

}  // namespace

const std::type_info& thrown_pointee(void (*throw_pointer)()) {
  const std::type_info* thrown = nullptr;
  try {
    throw_pointer();
  } catch (...) {
    thrown = abi::__cxa_current_exception_type();
  }
  return *reinterpret_cast<const PointerTypeInfo*>(thrown)->pointee;
}

}  // namespace conatus::detail
#endif
