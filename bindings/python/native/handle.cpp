#include "bindings/python/native/handle.h"

#include <atomic>
#include <utility>

namespace conatus::python {
namespace {

struct Dropped {
  nb::handle object;
  std::weak_ptr<Handles> owner;
  Dropped* next = nullptr;
};

// A stack with no lock, which a fork could leave held.
constinit std::atomic<Dropped*> last_dropped = nullptr;

}  // namespace

Handle::~Handle() {  // NOLINT(bugprone-exception-escape): only for want of memory.
  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): the same.
  auto* dropped = new Dropped{object_, std::move(owner_), last_dropped};
  while (!last_dropped.compare_exchange_weak(dropped->next, dropped)) {
  }
}

std::shared_ptr<Handle> Handles::keep(nb::handle object) {
  std::shared_ptr<Handle> handle = by_object_[object.ptr()].lock();
  if (!handle) fill(handle = std::make_shared<Handle>(), object);
  return handle;
}

void Handles::fill(const std::shared_ptr<Handle>& handle, nb::handle object) {
  handle->object_ = object.inc_ref();
  handle->label_ =
      object.is_none() ? "None" : '<' + std::string(Py_TYPE(object.ptr())->tp_name) + '>';
  handle->owner_ = weak_from_this();
  by_object_[object.ptr()] = handle;
}

int Handles::traverse(visitproc visit, void* arg) const {
  for (const auto& [object, handle] : by_object_) {
    if (!handle.expired()) Py_VISIT(object);
  }
  return 0;
}

void Handles::release_dropped() {
  while (last_dropped != nullptr) {
    for (Dropped* next = last_dropped.exchange(nullptr); next != nullptr;) {
      const std::unique_ptr<Dropped> dropped(std::exchange(next, next->next));
      if (const std::shared_ptr<Handles> owner = dropped->owner.lock()) {
        // The object may have a new handle by now.
        const auto found = owner->by_object_.find(dropped->object.ptr());
        if (found != owner->by_object_.end() && found->second.expired())
          owner->by_object_.erase(found);
      }
      dropped->object.dec_ref();
    }
  }
}

}  // namespace conatus::python
