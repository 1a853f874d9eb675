// A snapshot. Few inputs would pass its checksum, so they are also taken for its content.
#include "conatus/system.h"
#include "embed/snapshot/container.h"
#include "stdlib/codec/message_pack.h"
#include "tests/fuzz/targets/targets.h"

namespace conatus::fuzz {
namespace {

// MessagePack puts one, two or four bytes of size between a mark and its text.
std::string without_outside_paths(std::string content) {
  for (std::size_t index = 0; index < content.size(); ++index) {
    const auto follows = [&](char mark, std::size_t size) {
      return index > size && content[index - size - 1] == mark;
    };
    const bool is_absolute =
        content[index] == '/' && (follows('\xC4', 1) || follows('\xC5', 2) || follows('\xC6', 4));
    if (is_absolute || content.compare(index, 3, "../") == 0) content[index] = '_';
  }
  return content;
}

// Their number comes first.
bool names_plugins(std::string_view content) {
  try {
    return engine::codec::Reader(content).whole() != 0;
  } catch (const engine::codec::FormatError&) {
    return false;
  }
}

void restore(const std::string& given) {
  const std::string content = without_outside_paths(given);
  if (names_plugins(content)) return;
  System system;
  system.set_limit("memory", 100e6);
  system.set_limit("steps", 1e6);
  system.on_problem([](std::string_view /*text*/) {});
  for (const char* peer : {"process(+Command)", "connect(+Port)", "listen(+Port)"}) {
    system.library().environment(
        peer,
        [](World& /*world*/, const Value& /*place*/) { return std::unique_ptr<Environment>(); },
        "");
  }
  try {
    system.restore(engine::snapshot::pack(content));
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with("cannot restore the snapshot: "),
            "a refusal gives its cause", error.what());
  }
}

}  // namespace

void snapshot(std::string_view bytes) {
  std::string content(bytes);
  try {
    content = engine::snapshot::unpack(bytes);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it is content already.
  }
  restore(content);
}

}  // namespace conatus::fuzz
