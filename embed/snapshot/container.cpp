#include "embed/snapshot/container.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <zstd.h>

#include <boost/crc.hpp>

#include "conatus/value.h"
#include "runtime/term/meter.h"

namespace conatus::engine::snapshot {
namespace {

constexpr std::string_view signature = "conatus snapshot ";
constexpr std::size_t checksum_size = 8;

std::string checksum_of(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_block(bytes.begin(), bytes.end());
  return fmt::format("{:08x}", crc.checksum());
}

}  // namespace

std::string pack(std::string_view content) {
  constexpr int fastest = 1;
  std::string file = fmt::format("{}{}\n", signature, format_version);
  const std::size_t start = file.size();
  file.resize(start + ZSTD_compressBound(content.size()));
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  const std::size_t size =
      ZSTD_compress(&file[start], file.size() - start, content.data(), content.size(), fastest);
  if (ZSTD_isError(size) != 0) throw Error(ZSTD_getErrorName(size));
  file.resize(start + size);
  file += checksum_of(file);
  file.shrink_to_fit();
  return file;
}

bool may_begin_snapshot(std::string_view bytes) {
  return bytes.starts_with(signature) || signature.starts_with(bytes);
}

std::string unpack(std::string_view file) {
  if (file.empty()) throw Error("it is empty");
  if (!may_begin_snapshot(file)) throw Error("it is not a snapshot");
  const std::string_view checked =
      file.substr(0, std::max(file.size(), checksum_size) - checksum_size);
  const std::size_t line_end = checked.find('\n');
  if (line_end == std::string_view::npos || checksum_of(checked) != file.substr(checked.size()))
    throw Error("it is damaged or cut short");

  unsigned version = 0;
  const std::string written(checked.substr(signature.size(), line_end - signature.size()));
  if (!absl::SimpleAtoi(written, &version) || version == 0) throw Error("it has no version");
  if (version > format_version) {
    throw Error(fmt::format("it has version {}, and this conatus reads up to {}; use a later one",
                            version, format_version));
  }

  const std::string_view frame = checked.substr(line_end + 1);
  // NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): the size goes with it.
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR || size > std::uint64_t{ZSTD_BLOCKSIZE_MAX} * frame.size())
    throw Error("it is damaged");
  if (size > meter::limits().memory)
    throw LimitError("it is too large", meter::limits(), &Limits::memory);
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), size, frame.data(), frame.size()) != size)
    throw Error("it is damaged");
  // NOLINTEND(bugprone-suspicious-stringview-data-usage)
  return content;
}

}  // namespace conatus::engine::snapshot
