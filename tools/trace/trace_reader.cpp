#include "tools/trace/trace_reader.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/trace/tracer.h"

namespace conatus::engine::cli {
namespace {

// Empty if the line is no record. The parser takes a zero byte, which a crash may leave, for the
// end.
std::string kind_of(const nlohmann::json& record, std::string_view line) {
  const auto kind = record.find("kind");
  const bool is_record =
      kind != record.end() && kind->is_string() && line.find('\0') == std::string_view::npos;
  return is_record ? kind->get<std::string>() : "";
}

void check_header(const nlohmann::json& record, const std::string& name) {
  const auto format = record.find("format");
  const auto version = record.find("version");
  if (format == record.end() || *format != "conatus-trace" || version == record.end() ||
      !version->is_number())
    throw Error(name + " is not a trace; conatus run --trace FILE writes one");
  if (*version > trace_version) {
    throw Error(fmt::format("{} has trace version {}, but this conatus reads only up to version {}",
                            name, version->dump(), trace_version));
  }
}

}  // namespace

std::string read_trace(std::istream& input, const std::string& name,
                       absl::FunctionRef<void(std::string_view, std::string_view)> each) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string kind;
  std::size_t number = 0;
  for (std::string line; std::getline(input, line);) {
    while (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    ++number;
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const nlohmann::json record = nlohmann::json::parse(line, nullptr, false);
    if (kind.empty()) check_header(record, name);
    kind = kind_of(record, line);
    if (kind.empty()) return fmt::format("{}:{}: this line is not a whole record", name, number);
    each(kind, line);
  }
  if (kind.empty()) check_header({}, name);
  return kind == "end"
             ? ""
             : fmt::format("{}:{}: the trace stops before the end of its run", name, number);
}

}  // namespace conatus::engine::cli
