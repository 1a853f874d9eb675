// lib/conatus/python.so, which Library::load_plugin() loads for a .py file. It starts Python if the
// host has none, and leaves the rest to the package.
#include <Python.h>
#include <dlfcn.h>

#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "bindings/python/native/interpreter_lock.h"
#include "conatus/library.h"

namespace conatus::python {
namespace {

using Object = std::unique_ptr<PyObject, decltype([](PyObject* object) { Py_DECREF(object); })>;

Object owned(PyObject* result) {
  if (result != nullptr) return Object(result);
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  const Object text(PyObject_Str(value != nullptr ? value : type));
  const char* message = text ? PyUnicode_AsUTF8(text.get()) : nullptr;
  PyErr_Clear();
  for (PyObject* each : {type, value, traceback}) Py_XDECREF(each);
  throw Error(message != nullptr ? message : "Python raised an exception");
}

// The Python that conatus was built with, and the package in the build's folder.
void start_python() {
  if (Py_IsInitialized() != 0) return;
  // Python's extension modules expect its symbols to be global.
  if (Dl_info python{}; dladdr(reinterpret_cast<void*>(&Py_IsInitialized), &python) != 0)
    static_cast<void>(dlopen(python.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL));
  PyConfig config;
  PyConfig_InitPythonConfig(&config);
  config.install_signal_handlers = 0;
  config.buffered_stdio = 0;
  PyStatus status = PyConfig_SetBytesString(&config, &config.program_name, CONATUS_PYTHON_PROGRAM);
  if (PyStatus_Exception(status) == 0) status = Py_InitializeFromConfig(&config);
  PyConfig_Clear(&config);
  if (PyStatus_Exception(status) != 0)
    throw Error(std::string("cannot start Python: ") +
                (status.err_msg != nullptr ? status.err_msg : ""));
  PyList_Insert(PySys_GetObject("path"), 0,
                owned(PyUnicode_DecodeFSDefault(CONATUS_PYTHON_PATH)).get());
  PyEval_SaveThread();
  // So that a plugin's files are flushed, and its atexit functions run.
  static_cast<void>(std::atexit([] {
    PyGILState_Ensure();
    Py_FinalizeEx();
  }));
}

}  // namespace
}  // namespace conatus::python

extern "C" CONATUS_API void conatus_load_python_plugin(conatus::Library& library,
                                                       const std::filesystem::path& path) {
  using namespace conatus::python;
  static std::once_flag started;
  std::call_once(started, start_python);
  with_lock([&] {
    const Object core = owned(PyImport_ImportModule("conatus._core"));
    owned(PyObject_CallMethod(core.get(), "install_plugin", "OO",
                              owned(PyCapsule_New(&library, nullptr, nullptr)).get(),
                              owned(PyUnicode_DecodeFSDefault(path.c_str())).get()));
  });
}

// Adds the files beside a loaded plugin that it imports.
extern "C" CONATUS_API void conatus_find_python_imports(const std::filesystem::path& plugin,
                                                        std::vector<std::filesystem::path>& files) {
  using namespace conatus::python;
  with_lock([&] {
    const Object module = owned(PyImport_ImportModule("conatus._plugins"));
    const Object found =
        owned(PyObject_CallMethod(module.get(), "imported_files", "O",
                                  owned(PyUnicode_DecodeFSDefault(plugin.c_str())).get()));
    for (Py_ssize_t index = 0; index < PyList_Size(found.get()); ++index)
      files.emplace_back(PyBytes_AsString(PyList_GetItem(found.get(), index)));
  });
}
