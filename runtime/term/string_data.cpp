#include "runtime/term/string_data.h"

#include "runtime/term/meter.h"
#include "runtime/term/term.h"

namespace conatus::engine {

// Its characters follow it. Those between `first` and `last` belong to slices, and the rest are
// free.
struct StringData::Buffer {
  std::size_t slices = 0;
  std::size_t capacity;  // A multiple of eight.
  char* first;
  char* last;

  [[nodiscard]] char* begin() { return reinterpret_cast<char*>(this + 1); }

  // Whether it can put that many characters on each side of the text, which is one of its slices.
  [[nodiscard]] bool has_room(std::size_t before, std::string_view text, std::size_t after) {
    const auto room_before = static_cast<std::size_t>(text.data() == first ? first - begin() : 0);
    const auto room_after =
        static_cast<std::size_t>(text.data() + text.size() == last ? begin() + capacity - last : 0);
    return before <= room_before && after <= room_after;
  }

  // With that room, and more for next time.
  [[nodiscard]] static Buffer* around(std::size_t before, std::string_view text,
                                      std::size_t after) {
    const std::size_t size = before + text.size() + after;
    const std::size_t spare = size / 8;
    const std::size_t capacity = bytes(size + (2 * spare));
    meter::admit_text(size);
    auto* buffer = new (pool::allocate(sizeof(Buffer) + capacity)) Buffer{.capacity = capacity};
    buffer->first = buffer->begin() + spare + before;
    buffer->last = buffer->first + text.copy(buffer->first, text.size());
    return buffer;
  }
};

struct StringData::Slice : StringData, pool::Pooled {
  Slice(Buffer& shared, std::string_view part) : StringData(sliced), buffer(&shared), own(part) {
    ++shared.slices;
  }

  Buffer* buffer;
  std::string_view own;
};

StringData* StringData::make(std::string_view text) {
  if (text.size() > meter::small_size) meter::admit_text(text.size());
  if (text.size() >= sliced) throw TermError("a string is too long");
  auto* string =
      new (pool::allocate(bytes(text.size()))) StringData(static_cast<std::uint32_t>(text.size()));
  text.copy(reinterpret_cast<char*>(string + 1), text.size());
  return string;
}

StringData* StringData::extended(std::string_view before, std::string_view after) const {
  std::string_view middle = text();
  const std::size_t size = before.size() + middle.size() + after.size();
  meter::check_text(size);
  if (size >= sliced) throw TermError("a string is too long");
  Buffer* buffer = is_slice() ? static_cast<const Slice*>(this)->buffer : nullptr;
  if (buffer == nullptr || !buffer->has_room(before.size(), middle, after.size())) {
    buffer = Buffer::around(before.size(), middle, after.size());
    middle = {buffer->first, buffer->last};
  }
  buffer->first -= before.size();
  before.copy(buffer->first, before.size());
  buffer->last += after.copy(buffer->last, after.size());
  return new Slice(*buffer, {middle.data() - before.size(), size});
}

void StringData::destroy(StringData* string) noexcept {
  if (!string->is_slice()) return pool::release(string, string->bytes());
  auto* slice = static_cast<Slice*>(string);
  if (--slice->buffer->slices == 0)
    pool::release(slice->buffer, sizeof(Buffer) + slice->buffer->capacity);
  delete slice;
}

std::string_view StringData::text_of_slice() const { return static_cast<const Slice*>(this)->own; }

}  // namespace conatus::engine
