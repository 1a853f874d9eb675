#include "stdlib/codec/message_pack.h"

#include <bit>
#include <msgpack.hpp>
#include <span>

namespace conatus::engine::codec {
namespace {

struct StringStream {
  std::string* bytes;

  // NOLINTNEXTLINE(readability-make-member-function-const): the packer takes no const one.
  void write(const char* data, std::size_t size) {
    size == 1 ? bytes->push_back(*data) : void(bytes->append(data, size));
  }
};

std::uint32_t checked_size(std::size_t size) {
  if (size > UINT32_MAX) throw FormatError("a record is too large for MessagePack");
  return static_cast<std::uint32_t>(size);
}

}  // namespace

void Writer::add(std::uint64_t value) {
  StringStream stream = {&items_};
  msgpack::packer(stream).pack_uint64(value);
  count_item();
}

// A reader holds a whole array, at 24 bytes for each item.
void Writer::count_item() {
  constexpr std::uint32_t most_items = 4096;
  if (++count_ >= most_items) end_array();
}

void Writer::end_array() {
  StringStream stream = {&arrays_};
  if (count_ > 0) msgpack::packer(stream).pack_array(std::exchange(count_, 0));
  arrays_ += items_;
  items_.clear();
}

// As its bits, since the library would write -0.0 as the integer 0.
void Writer::real(double value) { add(std::bit_cast<std::uint64_t>(value)); }

void Writer::time(Time value) {
  if (value == never) return whole(0);
  const timespec parts = absl::ToTimespec(value);
  whole(parts.tv_sec + 1);
  whole(parts.tv_nsec);
}

void Writer::text(std::string_view value) {
  StringStream stream = {&items_};
  const std::uint32_t size = checked_size(value.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  msgpack::packer(stream).pack_bin(size).pack_bin_body(value.data(), size);
  count_item();
}

void Writer::append(const Writer& other) {
  if (!other.arrays_.empty()) end_array();
  arrays_ += other.arrays_;
  items_ += other.items_;
  count_ += other.count_;
}

std::string Writer::bytes() const {
  std::string bytes = arrays_;
  StringStream stream = {&bytes};
  if (count_ > 0) msgpack::packer(stream).pack_array(count_);
  return bytes += items_;
}

void Writer::clear() {
  arrays_.clear();
  items_.clear();
  count_ = 0;
}

class Reader::Items {
 public:
  explicit Items(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty() && bytes_.empty(); }
  const msgpack::object& take(msgpack::type::object_type type) {
    if (rest_.empty()) unpack_array();
    if (rest_.empty() || rest_.front().type != type) throw FormatError("a record lacks an item");
    return std::exchange(rest_, rest_.subspan(1)).front();
  }

 private:
  static constexpr std::size_t usual_bytes = 512;

  void unpack_array() {
    const auto stays_in_place = [](msgpack::type::object_type, std::size_t, void*) { return true; };
    msgpack::object record;
    std::size_t used = 0;
    zone_.clear();
    try {
      // No array has more items than bytes, and a record has no other nesting.
      record = msgpack::unpack(zone_, bytes_.data(), bytes_.size(), used, stays_in_place, nullptr,
                               msgpack::unpack_limit(bytes_.size(), 0, 0, bytes_.size(), 0, 1));
    } catch (const msgpack::unpack_error& error) {
      throw FormatError(std::string("a record cannot be read: ") + error.what());
    }
    if (record.type != msgpack::type::ARRAY) throw FormatError("a record is not an array");
    bytes_.remove_prefix(used);
    rest_ = {record.via.array.ptr, record.via.array.size};
  }

  std::string_view bytes_;  // After the array that is being read.
  msgpack::zone zone_{usual_bytes};
  std::span<const msgpack::object> rest_;
};

Reader::Reader(std::string_view bytes) : items_(std::make_unique<Items>(bytes)) {}

Reader::~Reader() = default;

bool Reader::done() const { return items_->empty(); }

std::uint64_t Reader::take() { return items_->take(msgpack::type::POSITIVE_INTEGER).via.u64; }

double Reader::real() { return std::bit_cast<double>(take()); }

Time Reader::time() {
  const auto seconds = whole<std::int64_t>();
  if (seconds == 0) return never;
  if (seconds < 0) throw FormatError("a time is out of range");
  return absl::Seconds(seconds - 1) + absl::Nanoseconds(whole<std::int64_t>());
}

std::string_view Reader::text() {
  const msgpack::object_bin& bytes = items_->take(msgpack::type::BIN).via.bin;
  return {bytes.ptr, bytes.size};
}

}  // namespace conatus::engine::codec
