// conatus._core. conatus/_core.pyi has its types and its help.
#include "bindings/python/native/completion.h"
#include "bindings/python/native/context.h"
#include "bindings/python/native/environment.h"
#include "bindings/python/native/library.h"
#include "bindings/python/native/system.h"
#include "bindings/python/native/terms.h"

// NOLINTNEXTLINE: the macro names the entry point.
NB_MODULE(_core, module) {
  using namespace conatus::python;
  // A thread that outlives the interpreter, such as that of async actions, may hold objects.
  nb::set_leak_warnings(false);
  const nb::exception<conatus::Error> error(module, "Error");
  error.attr("__module__") = "conatus";
  module.attr("version") = CONATUS_VERSION;
  define_terms(module);
  define_completion(module);
  define_context(module);
  define_world(module);
  define_library(module);
  define_system(module);
}
