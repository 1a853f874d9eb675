// How a command declares its arguments. It hides CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conatus/value.h"
#include "runtime/math/read_number.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}  // namespace CLI

namespace conatus::engine::cli {

// A name without dashes is a positional argument. Whatever is bound must outlive the parsing.
class Options {
 public:
  explicit Options(CLI::App& command) : command_(&command) {}

  void flag(const char* name, const char* help, bool& is_given);
  // `read` refuses its text by throwing Error.
  void value(const char* name, const char* type, const char* help,
             std::function<void(const std::string&)> read);
  void text(const char* name, const char* type, const char* help, std::string& text);
  // These may be given many times.
  void each(const char* name, const char* type, const char* help,
            std::function<void(const std::string&)> read);
  void list(const char* name, const char* type, const char* help, std::vector<std::string>& items);
  void list(const char* name, const char* type, const char* help,
            std::vector<std::filesystem::path>& items);
  void comma_list(const char* name, const char* type, const char* help,
                  std::vector<std::string>& items);
  // Refuses the name of a source, which a slip of the hand must not overwrite.
  void output(const char* name, const char* help, std::filesystem::path& path);

  void require(const char* name);
  void needs(const char* name, const char* other);
  // Gives a test, for a check, of whether that option was there.
  [[nodiscard]] std::function<bool()> presence(const char* name) const;
  // Runs once all are read. It refuses them by throwing Error.
  void check(std::function<void()> work);

 private:
  using Checks = std::vector<std::function<void()>>;

  CLI::App* command_;
  std::shared_ptr<Checks> checks_ = std::make_shared<Checks>();
};

// Reads all of `text`.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, problem] = math::read_number(text, number);
  if (problem != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// The rest throw Error.
template <typename Number>
Number parse_between(const std::string& text, Number least, Number most,
                     const std::string& expected) {
  const std::optional<Number> number = parse_number<Number>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw Error("expected " + expected + ", but got " + text);
}

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t last = 1;
};

[[nodiscard]] double parse_milliseconds(const std::string& text);
[[nodiscard]] std::uint64_t parse_seed(const std::string& text);
[[nodiscard]] SeedRange parse_seeds(const std::string& text);
[[nodiscard]] std::size_t parse_threads(const std::string& text);

}  // namespace conatus::engine::cli
