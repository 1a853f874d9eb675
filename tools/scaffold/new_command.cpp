// conatus new
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/command/shell_word.h"
#include "tools/command/signals.h"
#include "tools/scaffold/project_template.h"

namespace conatus::engine::cli {
namespace {

class NewCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.value("name", "NAME", "The folder to make", [this](const std::string& name) {
      if (name.empty() || std::ranges::any_of(name, absl::ascii_iscntrl))
        throw Error("expected a folder's name, with no control characters");
      folder_ = name;
    });
    options.require("name");
    options.value(
        "--template", "agents|plugin|java|world|venue",
        "Two agents (the default), actions in C++ or in Java, a room in TOML, or jobs in one",
        [this](const std::string& name) {
          const std::vector<std::string> names = scaffold::template_names();
          if (std::ranges::find(names, name) == names.end()) {
            throw Error(
                fmt::format("expected one of {}, but got {}", fmt::join(names, ", "), name));
          }
          template_ = name;
        });
  }

  int execute() override {
    const OrderlyEnd orderly_end;  // So that there is a whole project or none.
    Console console;
    std::vector<std::string> files;
    if (!console.attempt([&] { files = scaffold::make_project(folder_, template_); }))
      return status_bad_input;

    std::vector<std::string> steps;
    if (folder_ != ".")
      steps.push_back("cd " + shell_word(folder_.starts_with('-') ? "./" + folder_ : folder_));
    if (template_ == "plugin") steps.insert(steps.end(), {"cmake -B build", "cmake --build build"});
    steps.emplace_back(template_ == "world" || template_ == "venue"
                           ? "conatus run . --clock virtual"
                           : "conatus run .");
    steps.insert(steps.end(), {"conatus check .", "conatus test ."});
    console.wrote("", fmt::format("Made in {}:\n  {}\n\nNext:\n  {}\n", folder_,
                                  fmt::join(files, "\n  "), fmt::join(steps, "\n  ")));
    return console.finish() ? 0 : status_failed;
  }

 private:
  std::string folder_;
  std::string template_ = "agents";
};

}  // namespace

std::unique_ptr<Command> new_command() { return std::make_unique<NewCommand>(); }

}  // namespace conatus::engine::cli
