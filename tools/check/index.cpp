#include "tools/check/index.h"

#include <algorithm>

#include "tools/check/findings.h"
#include "tools/check/known_names.h"

namespace conatus::engine::check {
namespace {

constexpr Roles definers = roles(Role::plan, Role::test_plan, Role::rule, Role::belief_added);

OutlineEntry outline_of(syntax::ClauseKind kind, const Node& clause) {
  const bool is_plan = clause.kind == Kind::plan;
  OutlineEntry entry = {
      kind, clause.span,
      is_plan ? clause.children[syntax::plan_trigger].span : head_of(clause).span};
  if (!is_plan) return entry;
  for (const Node& sub_plan : std::span(clause.children).subspan(syntax::plan_parts)) {
    entry.sub_plans.push_back(outline_of(kind, sub_plan));
    entry.span.end = std::max(entry.span.end, entry.sub_plans.back().span.end);
  }
  return entry;
}

Occurrence occurrence_of(const Library& library, const Use& use) {
  const Node& literal = *use.literal;
  Occurrence occurrence = {.subject = subject_of(use.role),
                           .name = (literal.negated ? "~" : "") + literal.text,
                           .arity = literal.children.size(),
                           .space = std::string(space_of(literal)),
                           .span = use.span,
                           .defines = (definers & roles(use.role)) != 0};
  if (use.role != Role::action && use.role != Role::function) return occurrence;
  const Action* action = library.find_action(literal.text);
  const Function* function = library.find_function(literal.text);
  if (function != nullptr && (use.role == Role::function || action == nullptr)) {
    occurrence.signature = &function->signature;
    occurrence.help = function->help;
  } else if (action != nullptr) {
    occurrence.signature = &action->signature;
    occurrence.help = action->help;
  }
  return occurrence;
}

void add_definitions(const Use& use, std::vector<syntax::Span>& definitions) {
  for (const Topic* topic : topics_for(use)) {
    for (const Use* other : topic->uses) {
      if ((definers & roles(other->role)) != 0 && other->span.file != nullptr)
        definitions.push_back(other->span);
    }
  }
}

// A file that several agents include leads to the same definitions once for each.
void remove_repeats(std::vector<syntax::Span>& spans) {
  std::set<std::pair<const syntax::SourceFile*, std::uint32_t>> seen;
  std::erase_if(spans,
                [&](syntax::Span span) { return !seen.emplace(span.file, span.begin).second; });
}

using ByOffset = std::map<std::uint32_t, Occurrence>;

FileIndex index_of(const Source& source, ByOffset occurrences) {
  for (const auto& [request, file] : source.includes) {
    Occurrence include = {
        .subject = Subject::include, .name = request.name, .span = request.origin};
    if (file != nullptr) include.definitions.push_back({file, 0, 0});
    occurrences.emplace(request.origin.begin, std::move(include));
  }
  FileIndex index = {source.file};
  for (auto& [offset, occurrence] : occurrences) {
    remove_repeats(occurrence.definitions);
    index.occurrences.push_back(std::move(occurrence));
  }
  for (const auto& [start, clause] : source.clauses)
    index.clauses.push_back(outline_of(clause->kind, clause->node));
  return index;
}

std::string identity_of_source(const syntax::SourceFile& file) {
  return file.path().empty() ? file.name() : identity_of(file.path());
}

}  // namespace

void add_to_index(const Model& model, std::vector<FileIndex>& files) {
  std::map<const syntax::SourceFile*, ByOffset> found;
  for (const Script& script : model.scripts) {
    for (const Use& use : script.uses) {
      if (!use.is_written || use.is_dynamic() || use.is_answer) continue;
      const auto [entry, is_new] =
          found[use.span.file].try_emplace(use.span.begin, occurrence_of(*model.library, use));
      Occurrence& occurrence = entry->second;
      if (use.role == Role::environment_action)
        occurrence.known = model.find_operation(*use.literal);
      if (occurrence.subject == Subject::belief && space_of(*use.literal) == world_space)
        occurrence.known = model.find_percept(*use.literal);
      // Its file is included into several namespaces.
      if (occurrence.space != space_of(*use.literal)) occurrence.space = any_space;
      if (!occurrence.defines) add_definitions(use, occurrence.definitions);
    }
  }
  Words known;
  for (const FileIndex& each : files) known.insert(identity_of_source(*each.file));
  for (const Source& source : model.sources) {
    if (!known.contains(identity_of_source(*source.file)))
      files.push_back(index_of(source, std::move(found[source.file])));
  }
}

const Occurrence* FileIndex::at(std::uint32_t offset) const {
  const auto after = std::ranges::upper_bound(
      occurrences, offset, {}, [](const Occurrence& each) { return each.span.begin; });
  if (after == occurrences.begin() || std::prev(after)->span.end < offset) return nullptr;
  return &*std::prev(after);
}

const FileIndex* Analysis::find(const std::filesystem::path& path) const {
  const std::string wanted = identity_of(path);
  const auto found = std::ranges::find_if(
      files, [&](const FileIndex& each) { return identity_of_source(*each.file) == wanted; });
  return found != files.end() ? &*found : nullptr;
}

std::vector<const Occurrence*> Analysis::references(const Occurrence& occurrence) const {
  const auto is_same = [&](const Occurrence& other) {
    if (other.subject != occurrence.subject) return false;
    if (other.subject == Subject::include && !other.definitions.empty() &&
        !occurrence.definitions.empty()) {
      return other.definitions[0].file == occurrence.definitions[0].file;
    }
    // An action is one thing, whichever of its optional arguments are given.
    return other.name == occurrence.name && spaces_meet(other.space, occurrence.space) &&
           (other.arity == occurrence.arity || other.signature != nullptr);
  };
  std::vector<const Occurrence*> found;
  for (const FileIndex& file : files) {
    for (const Occurrence& each : file.occurrences)
      if (is_same(each)) found.push_back(&each);
  }
  return found;
}

}  // namespace conatus::engine::check
