#include "tools/cli/options.h"

#include <CLI/CLI.hpp>

#include "runtime/platform/file.h"
#include "runtime/platform/machine.h"
#include "runtime/term/text.h"
#include "stdlib/core/duration.h"

namespace conatus::engine::cli {

namespace {

auto refusing(const char* name, std::function<void(const std::string&)> read) {
  return [name, read = std::move(read)](const std::string& given) {
    try {
      read(given);
    } catch (const Error& error) {
      throw CLI::ValidationError(name, error.what());
    }
  };
}

}  // namespace

void Options::flag(const char* name, const char* help, bool& is_given) {
  command_->add_flag(name, is_given, help);
}

void Options::value(const char* name, const char* type, const char* help,
                    std::function<void(const std::string&)> read) {
  command_->add_option_function<std::string>(name, refusing(name, std::move(read)), help)
      ->type_name(type);
}

void Options::each(const char* name, const char* type, const char* help,
                   std::function<void(const std::string&)> read) {
  const auto read_all =
      [read = refusing(name, std::move(read))](const std::vector<std::string>& given) {
        std::ranges::for_each(given, read);
      };
  command_->add_option_function<std::vector<std::string>>(name, read_all, help)
      ->type_name(type)
      ->allow_extra_args(false);
}

void Options::text(const char* name, const char* type, const char* help, std::string& text) {
  command_->add_option(name, text, help)->type_name(type);
}

void Options::list(const char* name, const char* type, const char* help,
                   std::vector<std::string>& items) {
  command_->add_option(name, items, help)->type_name(type)->allow_extra_args(name[0] != '-');
}

void Options::list(const char* name, const char* type, const char* help,
                   std::vector<std::filesystem::path>& items) {
  const auto read = [&items](const std::vector<std::string>& given) {
    for (const std::string& each : given)
      std::ranges::move(platform::paths_of_argument(each), std::back_inserter(items));
  };
  command_->add_option_function<std::vector<std::string>>(name, read, help)
      ->type_name(type)
      ->allow_extra_args(name[0] != '-');
}

void Options::comma_list(const char* name, const char* type, const char* help,
                         std::vector<std::string>& items) {
  list(name, type, help, items);
  command_->get_option(name)->delimiter(',');
}

void Options::output(const char* name, const char* help, std::filesystem::path& path) {
  value(name, "FILE", help, [&path](const std::string& given) {
    path = given;
    // Windows drops the dots and spaces that end a name.
    const std::filesystem::path stored =
        platform::is_windows ? given.substr(0, given.find_last_not_of(". ") + 1) : given;
    const std::string extension = lower_case(stored.extension().string());
    if (extension == ".asl" || extension == ".mas2j" || extension == ".jcm" || extension == ".toml")
      throw Error(given + " is named like a source, and would be overwritten");
  });
}

std::function<bool()> Options::presence(const char* name) const {
  return [option = command_->get_option(name)] { return option->count() > 0; };
}

void Options::require(const char* name) { command_->get_option(name)->required(); }

void Options::needs(const char* name, const char* other) {
  command_->get_option(name)->needs(command_->get_option(other));
}

void Options::check(std::function<void()> work) {
  checks_->push_back(std::move(work));
  command_->callback([checks = checks_] {
    try {
      for (const std::function<void()>& each : *checks) each();
    } catch (const Error& error) {
      throw CLI::ValidationError(error.what());
    }
  });
}

double parse_milliseconds(const std::string& text) {
  if (const std::optional<double> milliseconds = read_duration(text)) return *milliseconds;
  throw Error("expected a time such as 500ms, 90s, 10m or 2h, but got " + text);
}

std::uint64_t parse_seed(const std::string& text) {
  return parse_between<std::uint64_t>(text, 0, UINT64_MAX, "a whole number from 0 up");
}

SeedRange parse_seeds(const std::string& text) {
  const std::size_t colon = text.find(':');
  const SeedRange seeds = {parse_seed(text.substr(0, colon)), parse_seed(text.substr(colon + 1))};
  if (seeds.first > seeds.last) throw Error("FROM is above TO in " + text);
  return seeds;
}

std::size_t parse_threads(const std::string& text) {
  return parse_between<std::size_t>(text, 1, 1024, "a whole number from 1 to 1024");
}

}  // namespace conatus::engine::cli
