#include "tools/command/project_request.h"

#include <cerrno>
#include <fstream>
#include <random>

#include "embed/snapshot/container.h"
#include "tools/command/shell_word.h"

namespace conatus::engine::cli {
namespace {

std::string read_snapshot(const std::filesystem::path& path, const Limits& limits) {
  const auto refusal = [&](std::string_view cause) {
    return Error(fmt::format("cannot restore {}: {}", path.generic_string(), cause));
  };
  // It may be a pipe, whose size is not known.
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::string block(1U << 16U, '\0'); file;) {
    bytes.append(block, 0,
                 static_cast<std::size_t>(file.read(block.data(), std::ssize(block)).gcount()));
    if (bytes.size() > limits.memory)
      throw refusal(LimitError("it is too large", limits, &Limits::memory).what());
    if (!snapshot::may_begin_snapshot(bytes)) return bytes;
  }
  if (!file.eof()) throw refusal(std::generic_category().message(errno));
  return bytes;
}

// Also notes each in `given`, unless that is null.
void declare_limits(Options& options, Limits& limits, std::map<std::string, double>* given) {
  options.each("--limit", "NAME=VALUE", "Change a limit, such as depth=1e7 or memory=16e9",
               [&limits, given](const std::string& text) {
                 const std::size_t sign = text.find('=');
                 const std::optional<double> value =
                     sign != std::string::npos
                         ? parse_number<double>(std::string_view(text).substr(sign + 1))
                         : std::nullopt;
                 if (!value)
                   throw Error("expected a name and a number, such as depth=1e7, but got " + text);
                 limits.set(text.substr(0, sign), *value);
                 if (given != nullptr) (*given)[text.substr(0, sign)] = *value;
               });
}

}  // namespace

void declare_project(Options& options, ProjectRequest& request, const char* help) {
  options.list("files", "PATH", help, request.paths);
  options.list("--set", "NAME=VALUE", "Give one of the project's parameters another value",
               request.settings);
  options.list("--plugin", "FILE",
               "Load actions and environments from a shared library or a Python file",
               request.plugins);
  declare_limits(options, request.system.limits, &request.branch.limits);
  declare_encoding(options, request.system.encoding);
}

void declare_restore(Options& options, ProjectRequest& request) {
  options.value("--restore", "FILE", "Go on from a snapshot that --save wrote",
                [&](const std::string& text) { request.restored = text; });
  options.check([&, has_think_time = options.presence("--think-time")] {
    if (has_think_time()) request.branch.think_time = request.system.think_time;
    if (request.restored.empty()) {
      if (request.paths.size() == 1 && request.paths[0].extension() == ".snapshot")
        throw Error("to go on from a snapshot, use --restore " + request.paths[0].generic_string());
      if (request.paths.empty()) throw Error("files is required");
    } else if (!request.paths.empty()) {
      throw Error("--restore: a snapshot holds its project, so leave out " +
                  request.paths[0].generic_string());
    }
  });
}

void declare_encoding(Options& options, syntax::Encoding& encoding) {
  options.value("--encoding", "NAME", "That of the files which are not UTF-8, such as windows-1251",
                [&](const std::string& text) { encoding = syntax::Encoding(text); });
}

void declare_limits(Options& options, Limits& limits) { declare_limits(options, limits, nullptr); }

void declare_ending(Options& options, ProjectRequest& request) {
  options.value("--until", "TIME", "Stop at this time on the run's clock: 500ms, 90s, 10m or 2h",
                [&](const std::string& text) {
                  request.system.until = from_milliseconds(parse_milliseconds(text));
                });
  options.flag("--strict", "Exit with status 1 if a failure had no plan to handle it",
               request.is_strict);
}

void declare_think_time(Options& options, SystemOptions& system) {
  options.value("--think-time", "TIME", "Make each reasoning cycle take this long, such as 1ms",
                [&](const std::string& text) {
                  system.think_time = from_milliseconds(parse_milliseconds(text));
                });
}

void declare_clock_and_seed(Options& options, SystemOptions& system) {
  system.seed = std::random_device()();
  options.value("--clock", "real|virtual",
                system.clock == ClockKind::real
                    ? "The machine's clock (the default), or one that jumps to the next timer"
                    : "The machine's clock, or one that jumps to the next timer (the default)",
                [&](const std::string& text) {
                  if (text != "real" && text != "virtual")
                    throw Error("expected real or virtual, but got " + text);
                  system.clock = text == "real" ? ClockKind::real : ClockKind::simulated;
                });
  declare_think_time(options, system);
  options.value("--seed", "N", "Fix the random numbers; otherwise each run draws a seed",
                [&](const std::string& text) { system.seed = parse_seed(text); });
}

std::vector<std::string> changed_limits(const Limits& limits) {
  std::vector<std::string> settings;
  for (const Limit limit : changed_in(limits)) {
    if (limit != &Limits::memory)
      settings.push_back(fmt::format("{}={}", name_of(limit), limits.*limit));
  }
  return settings;
}

std::string flags_of(const ProjectRequest& request) {
  std::string flags;
  if (!request.restored.empty())
    flags += " --restore " + shell_word(request.restored.generic_string());
  for (const std::filesystem::path& plugin : request.plugins)
    flags += " --plugin " + shell_word(plugin.generic_string());
  for (const auto& [name, value] : request.branch.limits)
    flags += fmt::format(" --limit {}={:.0f}", name, value);
  if (const std::string& encoding = request.system.encoding.name(); !encoding.empty())
    flags += " --encoding " + shell_word(encoding);
  if (request.system.think_time != Time() || request.branch.think_time)
    flags += fmt::format(" --think-time {}s", to_seconds(request.system.think_time));
  for (const std::string& setting : request.settings) flags += " --set " + shell_word(setting);
  return flags;
}

void keep_pausable(Limits& limits) {
  constexpr std::uint64_t most_nested_steps = 50'000'000;
  if (limits.nested_steps == Limits().nested_steps) limits.nested_steps = most_nested_steps;
}

snapshot::Branch branch_of(const ProjectRequest& request) {
  snapshot::Branch branch = request.branch;
  branch.settings = request.settings;
  for (const Limit limit : changed_in(request.system.limits))  // As by keep_pausable().
    branch.limits.emplace(name_of(limit), request.system.limits.*limit);
  return branch;
}

syntax::Diagnostics prepare(Session& session, const ProjectRequest& request) {
  syntax::Diagnostics diagnostics;
  try {
    for (const std::filesystem::path& plugin : request.plugins)
      session.library().load_plugin(plugin);
    session.prepare(request.paths, diagnostics);
    if (syntax::has_errors(diagnostics)) return diagnostics;
    for (const std::string& setting : request.settings) session.parameters().apply(setting);
  } catch (const Error& error) {
    diagnostics.push_back(syntax::error({}, error.what()));
  }
  return diagnostics;
}

syntax::Diagnostics restore(Session& session, const ProjectRequest& request, std::string& bytes) {
  const std::string name = request.restored.generic_string();
  try {
    for (const std::filesystem::path& plugin : request.plugins)
      session.library().load_plugin(plugin);
    bytes = read_snapshot(request.restored, request.system.limits);
    session.restore(bytes, branch_of(request), name);
    if (request.system.until < session.system().now()) {
      throw Error(fmt::format("--until counts from the start of the run, and {} was saved at {} s",
                              name, to_seconds(session.system().now())));
    }
  } catch (const Error& error) {
    return {syntax::error({}, error.what())};
  }
  return {};
}

}  // namespace conatus::engine::cli
