#include "runtime/system/programs.h"

#include <fmt/format.h>

namespace conatus::engine {

Programs::Programs(const Library& library, syntax::SourceFiles& files)
    : library_(&library), loader_(files) {}

const Program* Programs::load(const syntax::LoadRequest& request, const std::string& into_namespace,
                              syntax::Diagnostics& diagnostics) {
  const auto file = by_request_.find({request.origin.file, request.name});
  const auto found =
      file != by_request_.end() ? by_file_.find({file->second, into_namespace}) : by_file_.end();
  if (found != by_file_.end() && found->second.program != nullptr) return found->second.program;
  return load_current(request, into_namespace, diagnostics);
}

const Program* Programs::load_current(const syntax::LoadRequest& request,
                                      const std::string& into_namespace,
                                      syntax::Diagnostics& diagnostics) {
  const syntax::SourceFile* file = find_current(request, diagnostics);
  if (file == nullptr) return nullptr;
  const auto is_unchanged = [&](const syntax::Inclusion& each) {
    syntax::Diagnostics ignored;
    return find_current(each.request, ignored) == each.file;
  };
  const auto [entry, is_new] = by_file_.try_emplace({file, into_namespace});
  Attempt& attempt = entry->second;
  if (!is_new && std::ranges::all_of(attempt.inclusions, is_unchanged)) {
    std::ranges::copy(attempt.errors, std::back_inserter(diagnostics));
    return attempt.program;
  }
  ++attempts_;
  syntax::Diagnostics problems;
  std::unique_ptr<Program> program =
      load_program(loader_, *file, into_namespace, *library_, problems);
  attempt = {.inclusions = std::move(program->inclusions)};
  if (syntax::has_errors(problems)) {
    attempt.errors = problems;
  } else {
    charge_.add(program->unpooled_bytes);
    attempt.program = programs_.emplace_back(std::move(program)).get();
  }
  std::ranges::move(problems, std::back_inserter(diagnostics));
  return attempt.program;
}

const syntax::SourceFile* Programs::find_current(const syntax::LoadRequest& request,
                                                 syntax::Diagnostics& diagnostics) {
  const Key key = {request.origin.file, request.name};
  if (const auto found = by_request_.find(key); found != by_request_.end()) {
    if (loader_.is_current(*found->second)) return found->second;
    by_request_.erase(found);
  }
  const syntax::SourceFile* file = loader_.find(request, diagnostics);
  if (file != nullptr) by_request_.emplace(key, file);
  return file;
}

void Programs::define(const std::string& name, std::string_view text,
                      syntax::Diagnostics& diagnostics) {
  loader_.define(name, text, diagnostics);
  by_request_.clear();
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
