// The state of a library in C, on top of that in C++. No exception leaves these functions.
#include <forward_list>

#include "runtime/interface/library_c.h"

// NOLINTNEXTLINE(readability-identifier-naming): C fixes the name.
struct conatus_archive {
  conatus::Archive* state;
  std::forward_list<std::string> restored;
  std::exception_ptr error;
};

namespace conatus::c {
namespace {

int use_archive(conatus_archive* archive, const auto& work) noexcept {
  if (archive == nullptr) return -1;
  try {
    work(*archive->state);
    return 0;
  } catch (...) {
    if (!archive->error) archive->error = std::current_exception();
    return -1;
  }
}

}  // namespace

void archive_with(conatus_state callback, void* user, Archive& state) {
  conatus_archive archive = {&state};
  const int result = callback(user, &archive);
  if (archive.error) std::rethrow_exception(archive.error);
  if (result < 0) throw Error("its callback failed");
}

extern "C" {

CONATUS_API int conatus_declare_state(conatus_library* library, const char* name,
                                      conatus_state state, void* user) {
  if (library == nullptr) return -1;
  return attempt(library->error, [&] {
    library->library->state(required(name), [run = required(state), user](Archive& fields) {
      archive_with(run, user, fields);
    });
  });
}

CONATUS_API int conatus_archive_is_restoring(conatus_archive* archive) {
  return archive != nullptr ? static_cast<int>(archive->state->is_restoring()) : -1;
}

CONATUS_API int conatus_archive_number(conatus_archive* archive, double* number) {
  return use_archive(archive, [&](Archive& state) { state(*required(number)); });
}

CONATUS_API int conatus_archive_bytes(conatus_archive* archive, const void** bytes, size_t* size) {
  return use_archive(archive, [&](Archive& state) {
    required(bytes);
    required(size);
    std::string& text = archive->restored.emplace_front();
    if (!state.is_restoring() && *size > 0)
      text.assign(static_cast<const char*>(required(*bytes)), *size);
    state(text);
    if (!state.is_restoring()) return;
    *bytes = text.data();
    *size = text.size();
  });
}

CONATUS_API int conatus_archive_completion(conatus_archive* archive, conatus_completion** done) {
  return use_archive(archive, [&](Archive& state) {
    const bool is_there = state.pass(!state.is_restoring() && *required(done) != nullptr);
    if (!state.is_restoring()) return is_there ? state((*done)->completion) : void();
    *required(done) = is_there ? new conatus_completion{state.pass(Completion())} : nullptr;
  });
}

}  // extern "C"
}  // namespace conatus::c
