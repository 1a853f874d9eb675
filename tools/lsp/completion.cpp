// What may be typed next. The editor narrows the list to what matches.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "runtime/syntax/project.h"
#include "runtime/term/text.h"
#include "tools/check/lexical.h"
#include "tools/lsp/answers.h"
#include "tools/lsp/words.h"
#include "tools/manual/topic.h"

namespace conatus::engine::lsp {
namespace {

enum class ItemKind : std::uint8_t { method = 2, function = 3, variable = 6, property = 10 };

bool is_variable(std::string_view name) {
  std::size_t offset = 0;
  return !name.empty() && name.find_first_of(".:") == std::string_view::npos &&
         (name[0] == '_' || is_upper_case(read_character(name, offset).value_or(0)));
}

bool ends_in_term(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\n") + 1);
  if (text.empty() || text.substr(name_start(text, text.size())) == "not") return false;
  return is_in_name(text.back()) || text.find_last_of(")]}\"'") == text.size() - 1;
}

class Suggestions {
 public:
  // Each replaces what `typed` spans.
  Suggestions(const syntax::Span& typed, const Client& client)
      : typed_(typed), client_(&client), range_(range_of(typed, client.units)) {}

  // After a dot, only those of that family, so that a clause's full stop offers nothing.
  void add_topics(const Library& library) {
    const std::string_view family = text_of(typed_).substr(0, text_of(typed_).rfind('.') + 1);
    for (const manual::Topic& topic : manual::topics_of(library)) {
      if (topic.name.starts_with(family) && !topic.is_private())
        add_topic(topic, ItemKind::function);
    }
  }

  void add_known(std::span<const check::KnownName> names, ItemKind kind) {
    std::set<std::string_view> seen;  // Several kinds of artifact may have one operation.
    for (const check::KnownName& each : names)
      if (seen.insert(each.signature).second) add_topic({manual::TopicKind::action, each}, kind);
  }

  // A goal needs a plan. A belief that is only read may be a percept.
  void add_names(const check::Analysis& analysis, const check::FileIndex* own,
                 check::Subject subject) {
    std::map<std::string, std::set<std::size_t>> arities;
    for (const check::FileIndex& file : analysis.files) {
      for (const check::Occurrence& each : file.occurrences) {
        if (each.known != nullptr || each.subject != subject ||
            (subject == check::Subject::goal && !each.defines))
          continue;
        const bool is_local = each.space.starts_with('#');
        if ((is_local && &file != own) || (&file == own && each.span.begin == typed_.begin))
          continue;
        const bool is_bare = each.space.empty() || each.space == "_" || is_local;
        arities[is_bare ? each.name : each.space + "::" + each.name].insert(each.arity);
      }
    }
    const ItemKind kind = subject == check::Subject::belief ? ItemKind::property : ItemKind::method;
    for (const auto& [name, counts] : arities)
      add(name, kind, fmt::format("{}/{}", name, fmt::join(counts, ", /")));
  }

  void add_variables(std::string_view clause) {
    std::set<std::string_view> names;
    for (std::size_t start = 0, end = 0; start < clause.size(); start = end + 1) {
      for (end = start; end < clause.size() && is_in_name(clause[end]);) ++end;
      const std::string_view name = clause.substr(start, end - start);
      if (name != "_" && is_variable(name) && cursor_context(clause, start).is_code)
        names.insert(name);
    }
    for (const std::string_view name : names) add(name, ItemKind::variable, "");
  }

  [[nodiscard]] Json take() { return std::move(items_); }

 private:
  void add_topic(const manual::Topic& topic, ItemKind kind) {
    Json& item = add(topic.name, kind, topic.signature);
    item["documentation"] = client_->completes_in_markdown
                                ? Json{{"kind", "markdown"}, {"value", manual::as_markdown(topic)}}
                                : Json(manual::as_text(topic));
    // The cursor goes between the brackets, if arguments are needed and are not there yet.
    const std::string_view rest = typed_.file->text().substr(typed_.end);
    const std::string_view parameters =
        std::string_view(topic.signature).substr(topic.signature.find('(') + 1);
    const bool needs_arguments = parameters.size() < topic.signature.size() &&
                                 !parameters.starts_with('[') && !parameters.starts_with(')');
    if (!client_->takes_snippets || !needs_arguments ||
        (!rest.empty() && (rest[0] == '(' || check::is_word_character(rest[0])))) {
      return;
    }
    constexpr int snippet = 2;
    item["insertTextFormat"] = snippet;
    item["textEdit"]["newText"] = topic.name + "($1)";
  }

  Json& add(std::string_view label, ItemKind kind, std::string_view detail) {
    items_.push_back({{"label", label},
                      {"kind", kind},
                      {"detail", detail},
                      {"textEdit", {{"range", range_}, {"newText", label}}}});
    return items_.back();
  }

  syntax::Span typed_;
  const Client* client_;
  Json range_;
  Json items_ = Json::array();
};

}  // namespace

Json completion(Workspace& workspace, Document& document, const Json& parameters) {
  const syntax::SourceFile file("", {}, document.text);
  const std::string_view text = file.text();
  const std::uint32_t cursor = offset_of(text, parameters.at("position"), workspace.client().units);
  const CursorContext place = cursor_context(text, cursor);
  const auto start = static_cast<std::uint32_t>(name_start(text, cursor));
  const std::string_view typed = text.substr(start, cursor - start);
  const char mark = start > 0 ? text[start - 1] : ' ';
  // Enter would accept a suggestion, so a full stop must get none.
  if (!place.is_code || (typed == "." && ends_in_term(text.substr(0, start))) ||
      syntax::is_project_file(document.path)) {
    return Json::array();
  }

  const check::Analysis& analysis =
      document.analysis ? *document.analysis : workspace.analyse(document);
  const check::FileIndex* own = document.index(analysis);
  Suggestions suggestions({&file, start, cursor}, workspace.client());
  const std::string_view clause = text.substr(0, start).substr(place.clause_start);
  if (typed.find('.') != std::string_view::npos) {
    if (mark != '!' && mark != '?') suggestions.add_topics(*analysis.library);
  } else if (is_variable(typed)) {
    suggestions.add_variables(clause);
  } else if (mark == '!') {
    suggestions.add_names(analysis, own, check::Subject::goal);
  } else {
    suggestions.add_names(analysis, own, check::Subject::belief);
    suggestions.add_known(analysis.percepts, ItemKind::property);
    if (mark != '?') {
      if (typed.empty()) suggestions.add_variables(clause);
      suggestions.add_names(analysis, own, check::Subject::environment_action);
      suggestions.add_known(analysis.operations, ItemKind::method);
      suggestions.add_topics(*analysis.library);
    }
  }
  return suggestions.take();
}

}  // namespace conatus::engine::lsp
