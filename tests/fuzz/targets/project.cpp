// A project's .mas2j or .jcm file, and its TOML files: worlds, rooms, profiles, repertoires and
// clones.
#include <absl/strings/str_replace.h>

#include "agents/built_in.h"
#include "conatus/system.h"
#include "runtime/interface/parameters.h"
#include "runtime/interface/translator.h"
#include "runtime/syntax/decode.h"
#include "runtime/syntax/project.h"
#include "runtime/system/programs.h"
#include "stdlib/navigation/clone_file.h"
#include "stdlib/posture/profile.h"
#include "stdlib/seating/room.h"
#include "tests/fuzz/targets/targets.h"

namespace conatus::fuzz {
namespace {

constexpr const char* toml_name = "input.toml";

void declare_parameters(const engine::syntax::Project& project) {
  engine::Parameters parameters;
  for (const engine::syntax::ParameterDeclaration& each : project.parameters) {
    try {
      parameters.declare(
          each.name, Translator().value(each.usual),
          each.domain ? std::optional(Translator().value(*each.domain)) : std::nullopt);
    } catch (const Error&) {
      continue;
    }
    parameters.set(each.name, parameters.get(each.name));  // Its usual value must be allowed.
  }
}

// It stops short of the sources, the plugins and the environment, which the input names.
void read_as_project(std::string text, const char* name) {
  const auto is_there = [&](const char* word) { return text.find(word) != std::string::npos; };
  if (is_there("aslSourcePath") || is_there("asl-path") || is_there("uses"))
    absl::StrReplaceAll({{"/", "_"}, {"\\", "_"}, {"..", "_"}}, &text);
  engine::syntax::SourceFiles files;
  engine::syntax::Diagnostics diagnostics;
  const auto& file = files.emplace_back(name, name, std::move(text));
  const std::optional<engine::syntax::Project> project = read_project(file, {}, files, diagnostics);
  require(project || has_errors(diagnostics), "a project is read, or refused with an error");
  if (project) {
    const conatus::Library library;
    engine::Programs programs(library, files);
    for (const engine::syntax::AgentDeclaration& agent : project->agents)
      programs.options(agent, programs.empty(), diagnostics);
    declare_parameters(*project);
  }
  require_places(diagnostics);
}

std::shared_ptr<const posture::Repertoire> usual_repertoire(const std::string& /*name*/) {
  static const auto repertoire =
      std::make_shared<posture::Repertoire>(posture::read_repertoire(data::Field::parse(
          "", engine::agents::built_in("conatus/posture/repertoire.toml").value_or(""))));
  return repertoire;
}

void read_as_clone(const std::string& text) {
  std::string written;
  if (!accepts(toml_name,
               [&] { written = as_clone_file(navigation::read_clone_file(toml_name, text)); }))
    return;
  require(as_clone_file(navigation::read_clone_file(toml_name, written)) == written,
          "a clone that is written reads back the same", written);
}

void read_as_world(const std::string& text) {
  System system;
  system.add_source(toml_name, text);
  system.set_parameter("rate", 2);
  accepts(toml_name, [&] { system.set_environment(Value::structure("world", {toml_name})); });
}

void read_as_toml(const std::string& text) {
  data::Field file;
  if (!accepts(toml_name, [&] {
        file = data::Field::parse(toml_name, text);
        file.require_version(1);
      }))
    return;
  read_as_clone(text);
  read_as_world(text);
  accepts(toml_name, [&] { static_cast<void>(posture::read_repertoire(file)); });
  accepts(toml_name, [&] { static_cast<void>(posture::read_profile(file, usual_repertoire)); });
  accepts(toml_name, [&] { const seating::Room room(seating::Property::from_toml("hall", file)); });
}

}  // namespace

void project(std::string_view bytes) {
  const std::string text = decoded(bytes);
  read_as_project(text, "input.mas2j");
  read_as_toml(text);
}

void jacamo(std::string_view bytes) { read_as_project(decoded(bytes), "input.jcm"); }

}  // namespace conatus::fuzz
