#include "tests/fuzz/targets/targets.h"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "conatus/value.h"
#include "runtime/syntax/decode.h"

namespace conatus::fuzz {
namespace {

void (*chosen_target)(std::string_view) = nullptr;

void choose_target(std::string_view flag) {
  const std::map<std::string_view, void (*)(std::string_view)> targets = {
      {"--target=agentspeak", agentspeak}, {"--target=project", project},
      {"--target=jacamo", jacamo},         {"--target=csv", csv},
      {"--target=snapshot", snapshot},     {"--target=trace", trace},
      {"--target=protocol", protocol},     {"--target=formatter", formatter}};
  require(targets.contains(flag), "the first argument is --target=NAME", flag);
  chosen_target = targets.at(flag);
}

// Sources are also looked for in the working folder.
void enter_empty_folder() {
  static std::string folder = std::filesystem::temp_directory_path() / "conatus-fuzz-XXXXXX";
  require(mkdtemp(folder.data()) != nullptr, "a temporary folder can be made");
  std::filesystem::current_path(folder);
  std::atexit([] { std::filesystem::remove(folder); });
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view detail) {
  if (holds) return;
  fmt::print(stderr, "broken promise: {}\n{}\n", promise, detail);
  std::abort();
}

void require_places(const engine::syntax::Diagnostics& diagnostics) {
  for (const engine::syntax::Diagnostic& each : diagnostics) {
    const engine::syntax::Span span = each.span;
    require(span.file != nullptr && span.begin <= span.end && span.end <= span.file->text().size(),
            "a problem has a place in its file", each.message);
    require(render(each).starts_with(span.file->name() + ':'), "a problem starts with its place");
  }
}

bool accepts(std::string_view file, absl::FunctionRef<void()> read) {
  try {
    read();
    return true;
  } catch (const Error& error) {
    const std::string message = error.what();
    const std::size_t place = message.find(fmt::format("{}:", file));
    require(place != std::string::npos &&
                std::isdigit(static_cast<unsigned char>(message[place + file.size() + 1])) != 0,
            "a refusal names the file and the line", message);
    return false;
  }
}

std::string decoded(std::string_view bytes) {
  return engine::syntax::decode_source("input", {}, std::string(bytes)).take_text();
}

}  // namespace conatus::fuzz

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  conatus::fuzz::choose_target(*count > 1 ? (*arguments)[1] : "");
  conatus::fuzz::enter_empty_folder();
  return 0;
}

int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  conatus::fuzz::chosen_target({bytes, size});
  return 0;
}
