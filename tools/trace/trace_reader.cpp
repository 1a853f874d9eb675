#include "tools/trace/trace_reader.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "embed/tracer.h"
#include "runtime/term/meter.h"

namespace conatus::engine::cli {
namespace {

// Checks a line, but keeps only the few outermost values that are needed, so that a line of
// brackets takes no more memory than its text.
class Skimmer final : public nlohmann::json::json_sax_t {
 public:
  // Null if the line is not JSON.
  static nlohmann::json skim(const std::string& line) {
    Skimmer skimmer;
    return nlohmann::json::sax_parse(line, &skimmer) ? std::move(skimmer.kept_) : nullptr;
  }

  bool null() override { return keep(nullptr); }
  bool boolean(bool value) override { return keep(value); }
  bool number_integer(number_integer_t value) override { return keep(value); }
  bool number_unsigned(number_unsigned_t value) override { return keep(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return keep(value); }
  bool string(string_t& value) override { return keep(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }
  bool key(string_t& name) override {
    if (depth_ == 1 && (name == "kind" || name == "format" || name == "version"))
      wanted_ = &kept_[name];
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*cause*/) override {
    return false;
  }

 private:
  bool keep(const auto& value) {
    if (wanted_ != nullptr) *std::exchange(wanted_, nullptr) = value;
    return true;
  }
  bool enter() {
    ++depth_;
    return keep(nullptr);
  }
  bool leave() {
    --depth_;
    return true;
  }

  nlohmann::json kept_ = nlohmann::json::object();
  nlohmann::json* wanted_ = nullptr;
  std::size_t depth_ = 0;
};

// Like std::getline, but it stops soon after `most` bytes, since a device's line may never end.
bool read_line(std::istream& input, std::string& line, std::size_t most) {
  line.clear();
  for (std::array<char, 4096> block; line.size() <= most; input.clear()) {
    input.getline(block.data(), block.size());
    const bool has_line_end = input.good();
    line.append(block.data(), static_cast<std::size_t>(input.gcount()) - (has_line_end ? 1 : 0));
    if (has_line_end) return true;
    if (input.eof() || input.bad()) break;
  }
  return !line.empty();
}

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
    throw Error(name +
                " is not a trace, since its first line is not a trace's header; conatus run "
                "--trace FILE writes one, in UTF-8 and with one JSON record on each line");
  if (*version > tracing::trace_version) {
    throw Error(fmt::format("{} has trace version {}, but this conatus reads only up to version {}",
                            name, version->dump(), tracing::trace_version));
  }
}

}  // namespace

std::string read_trace(std::istream& input, const std::string& name,
                       absl::FunctionRef<void(std::string_view, std::string_view)> each) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string kind;
  std::size_t number = 0;
  const Limits& limits = meter::limits();
  for (std::string line; read_line(input, line, limits.source);) {
    ++number;
    if (line.size() > limits.source) {
      throw Error(fmt::format("{}:{}: this line is too long, over {}", name, number,
                              describe(limits, &Limits::source)));
    }
    std::string_view unmarked = line;
    while (unmarked.starts_with(byte_order_mark)) unmarked.remove_prefix(byte_order_mark.size());
    line.erase(0, line.size() - unmarked.size());
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const nlohmann::json record = Skimmer::skim(line);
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
