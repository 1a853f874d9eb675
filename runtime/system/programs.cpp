#include "runtime/system/programs.h"

#include <fmt/format.h>

namespace conatus::engine {

Programs::Programs(const Library& library, syntax::SourceFiles& files)
    : library_(&library), loader_(files) {}

const Program* Programs::load(const syntax::LoadRequest& request, const std::string& into_namespace,
                              syntax::Diagnostics& diagnostics) {
  auto found = by_request_.find({request.origin.file, request.name});
  if (found == by_request_.end()) {
    const syntax::SourceFile* file = loader_.find(request, diagnostics);
    if (file == nullptr) return nullptr;
    found = by_request_.emplace(std::pair(request.origin.file, request.name), file).first;
  }
  const auto [entry, added] = by_file_.try_emplace({found->second, into_namespace});
  if (added) {
    syntax::Diagnostics problems;
    std::unique_ptr<Program> program =
        load_program(loader_, *found->second, into_namespace, *library_, problems);
    if (syntax::has_errors(problems)) {
      errors_[entry->first] = problems;
    } else {
      charge_.add(program->unpooled_bytes);
      entry->second = programs_.emplace_back(std::move(program)).get();
    }
    std::ranges::move(problems, std::back_inserter(diagnostics));
  } else if (entry->second == nullptr) {
    std::ranges::copy(errors_[entry->first], std::back_inserter(diagnostics));
  }
  return entry->second;
}

const AgentOptions& Programs::options(const syntax::AgentDeclaration& declaration,
                                      const Program& program, syntax::Diagnostics& diagnostics) {
  if (declaration.beliefs.empty() && declaration.goals.empty() && declaration.options.empty())
    return default_options();
  AgentOptions& options = options_.emplace_back();
  const auto convert = [&](const syntax::Node& node) -> Program::Clause {
    const std::size_t reported = diagnostics.size();
    Converter converter(*library_, program.functions, Lifetime::permanent, diagnostics);
    const Term pattern = empty_.constants.keep(converter.formula(node));
    for (syntax::Diagnostic& each : std::span(diagnostics).subspan(reported))
      each.span = declaration.span;
    return {pattern, converter.slot_count(), declaration.span};
  };
  std::ranges::transform(declaration.beliefs, std::back_inserter(options.beliefs), convert);
  std::ranges::transform(declaration.goals, std::back_inserter(options.goals), convert);

  // Jason accepts any key. Those not named here tune its threads or its perception.
  for (const auto& option : declaration.options) {
    const std::string& key = option.first;
    const std::string& value = option.second;
    const auto choose = [&](std::initializer_list<std::string_view> values) {
      const auto* const found = std::ranges::find(values, value);
      if (found == values.end()) {
        diagnostics.push_back(syntax::error(declaration.span,
                                            fmt::format("{} cannot be {}", key, value),
                                            fmt::format("use {}", fmt::join(values, " or "))));
      }
      return found - values.begin();
    };
    if (key == "events") options.requeues_events = choose({"discard", "requeue", "retrieve"}) == 1;
    if (key == "intBels") options.beliefs_share_focus = choose({"sameFocus", "newFocus"}) == 0;
    if (key == "tro") options.replaces_last_calls = value != "false";
    if (key == "verbose" && value == "0") options.verbosity = 0;
    if (key == "verbose" && value == "2") options.verbosity = 2;
  }
  return options;
}

void Programs::forget_files() {
  loader_.forget_files();
  by_request_.clear();
}

}  // namespace conatus::engine
