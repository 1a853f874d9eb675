// Parses a .mas2j file.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grammar/ProjectLexer.h"
#include "grammar/ProjectParser.h"
#include "runtime/syntax/jacamo_file.h"
#include "runtime/syntax/parser.h"
#include "runtime/syntax/paths.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/syntax/project.h"
#include "runtime/syntax/project_parsing.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

using grammar::ProjectLexer;
using grammar::ProjectParser;

namespace fs = std::filesystem;

std::string unquoted(const antlr4::Token* token) {
  const std::string text = token->getText();
  return token->getType() == ProjectParser::STRING ? text.substr(1, text.size() - 2) : text;
}

Diagnostic explain_mas2j(const SourceFile& file, ProjectParser& parser,
                         const antlr4::Token& found) {
  const Span span = span_of(file, &found);
  if (found.getTokenIndex() == 0) return error(span, "a project file starts with MAS name {");
  const antlr4::Token* before = parser.getTokenStream()->get(found.getTokenIndex() - 1);
  const Span after = span_after(file, before);
  const bool new_line =
      found.getLine() > before->getLine() || found.getType() == ProjectParser::RBRACE;
  if (found.getType() == ProjectParser::COLON) {
    return error(span_of(file, before), fmt::format("unexpected section '{}'", before->getText()),
                 "the sections are infrastructure, environment, executionControl, agents, "
                 "directives, classpath and aslSourcePath; each agent ends with ';'");
  }
  const std::size_t rule = parser.getContext()->getRuleIndex();
  if (new_line && (rule == ProjectParser::RuleAgent || rule == ProjectParser::RuleDeclaration ||
                   before->getType() == ProjectParser::STRING)) {
    return error(after, "missing ';' at the end of this entry");
  }
  if (found.getType() == antlr4::Token::EOF)
    return error(after, "missing '}' at the end of the project");
  return error(span, fmt::format("unexpected '{}' after '{}'", found.getText(), before->getText()),
               rule == ProjectParser::RuleAgent ? "each agent ends with ';'" : "");
}

class ProjectBuilder {
 public:
  ProjectBuilder(const SourceFile& file, Diagnostics& diagnostics)
      : file_(&file), diagnostics_(&diagnostics) {}

  Project build(ProjectParser::ProjectContext& context) {
    project_.name = context.word()->getText();
    project_.has_file = true;
    project_.search_path.base = file_->path().parent_path();
    Keys sections;
    for (ProjectParser::SectionContext* each : context.section()) {
      if (is_new_key("the section", each->key, sections)) section(*each);
    }
    // Where Jason's own project template keeps agents.
    for (const char* usual : {"src/agt", "src/asl"}) {
      std::error_code ignored;
      const fs::path folder = project_.search_path.base / usual;
      if (fs::is_directory(folder, ignored)) project_.search_path.folders.push_back(folder);
    }
    if (project_.agents.empty()) {
      diagnostics_->push_back(warning(span(context.start), "this project has no agents"));
    }
    return std::move(project_);
  }

 private:
  using Keys = SeenNames;

  Span span(const antlr4::Token* token) const { return span_of(*file_, token); }

  // Reports a key that is among `seen` already.
  bool is_new_key(std::string_view role, const antlr4::Token* key, Keys& seen) {
    return is_new_name(role, key->getText(), span(key), seen, *diagnostics_);
  }

  Node term(ProjectParser::ClassNameContext& context) const {
    Node literal = make_node(Kind::literal, span(context.name), context.name->getText());
    if (context.parameters() != nullptr) add_terms(*context.parameters(), literal);
    return literal;
  }

  Node term(ProjectParser::ParameterContext& context) const {
    if (context.className() != nullptr) return term(*context.className());
    const std::string text = context.start->getText();
    if (context.STRING() != nullptr)
      return make_node(Kind::string, span(context.start), decode_string(text));
    Node node =
        make_node(context.NUMBER() != nullptr ? Kind::number : Kind::list, span(context.start), "");
    if (context.NUMBER() != nullptr) node.number = number_value(text);
    if (context.NUMBER() != nullptr && is_rounded_integer(text))
      diagnostics_->push_back(error(node.span, rounding_problem(text)));
    if (context.parameters() != nullptr) add_terms(*context.parameters(), node);
    return node;
  }

  void add_terms(ProjectParser::ParametersContext& context, Node& parent) const {
    for (ProjectParser::ParameterContext* each : context.parameter())
      parent.children.push_back(term(*each));
  }

  void section(ProjectParser::SectionContext& context) {
    Keys names;
    switch (context.key->getType()) {
      case ProjectParser::INFRASTRUCTURE:
        return infrastructure(*context.className(0));
      case ProjectParser::ENVIRONMENT:
        if (context.className(0)->name->getText() == "jason.environment.Environment") return;
        return set_environment(project_, term(*context.className(0)), *diagnostics_);
      case ProjectParser::PLUGINS:
        for (auto* path : context.STRING())
          project_.plugins.push_back({unquoted(path->getSymbol()), span(path->getSymbol())});
        return;
      case ProjectParser::PARAMETERS:
        for (ProjectParser::DeclarationContext* each : context.declaration()) {
          if (!is_new_key("the parameter", each->word()->start, names)) continue;
          project_.parameters.push_back({each->word()->getText(), term(*each->usual)});
          if (each->domain != nullptr) project_.parameters.back().domain = term(*each->domain);
        }
        return;
      case ProjectParser::CONTROL:
        return control(*context.className(0));
      case ProjectParser::DIRECTIVES:
        for (std::size_t index = 0; ProjectParser::WordContext * name : context.word()) {
          is_new_key("the directive", name->start, names);
          project_.directives[name->getText()] = term(*context.className(index++));
        }
        return;
      case ProjectParser::CLASSPATH:
        for (auto* path : context.STRING())
          project_.class_path.push_back(
              portable_path(unquoted(path->getSymbol())).generic_string());
        return;
      case ProjectParser::SOURCE_PATH:
        for (auto* folder : context.STRING()) {
          const std::string written(unquoted(folder->getSymbol()));
          if (!check_server(written, file_->path(), span(folder->getSymbol()), *diagnostics_))
            continue;
          project_.search_path.folders.push_back(source_folder(project_.search_path.base, written));
        }
        return;
      default:
        for (ProjectParser::AgentContext* each : context.agent()) agent(*each);
    }
  }

  void control(ProjectParser::ClassNameContext& context) {
    if (context.name->getText() != "jason.control.ExecutionControl") {
      project_.control = term(context);
      return;
    }
    diagnostics_->push_back(
        {.severity = Severity::note,
         .span = span(context.name),
         .message = "agents here always take turns in rounds, so this class is not run",
         .help = {"to give each one cycle at a time, run with --think-time 1ms"}});
  }

  void infrastructure(ProjectParser::ClassNameContext& context) {
    const std::string name = context.name->getText();
    if (name == "Local" || name == "Centralised") return;
    diagnostics_->push_back(
        {.severity = Severity::note,
         .span = span(context.name),
         .message =
             fmt::format("there is no {} infrastructure here, so the agents run locally", name)});
  }

  void agent(ProjectParser::AgentContext& context) {
    AgentDeclaration& agent = project_.agents.emplace_back();
    agent.name = context.word()->getText();
    agent.span = span(context.word()->start);
    agent.source = {agent.name + ".asl", agent.span};
    if (context.source != nullptr) agent.source = {unquoted(context.source), span(context.source)};
    if (context.source != nullptr && context.source->getType() == ProjectParser::WORD &&
        context.source->getLine() > context.start->getLine()) {
      diagnostics_->push_back(warning(
          agent.source.origin, fmt::format("this is read as the source file of {}", agent.name),
          fmt::format("if it is another agent, put ';' after {}", agent.name)));
    }
    Keys options;
    for (ProjectParser::SettingsContext* settings : context.settings()) {
      for (ProjectParser::SettingContext* each : settings->setting()) {
        if (is_new_key("the option", each->word()->start, options)) setting(*each, agent);
      }
    }
    Keys attributes;
    for (ProjectParser::AttributeContext* each : context.attribute()) {
      // Jason chains an agent's architectures.
      if (each->key->getType() == ProjectParser::ARCHITECTURE_CLASS ||
          is_new_key("this agent's", each->key, attributes))
        attribute(*each, agent);
    }
    if (agent.from && attributes.contains("#")) {
      diagnostics_->push_back(error(attributes.at("#"),
                                    "the file's rows already count these agents",
                                    "remove either # or from"));
    }
  }

  void attribute(ProjectParser::AttributeContext& context, AgentDeclaration& agent) {
    const std::size_t key = context.key->getType();
    if (key == ProjectParser::FROM) {
      agent.from = make_node(context.word() != nullptr ? Kind::literal : Kind::string,
                             span(context.stop), unquoted(context.stop));
    } else if (context.word() != nullptr) {
      agent.counted_by = context.word()->getText();
    } else if (key == ProjectParser::HASH) {
      const double count = number_value(context.stop->getText());
      if (count >= 0 && count <= most_instances && count == std::floor(count)) {
        agent.count = static_cast<std::uint32_t>(count);
      } else {
        diagnostics_->push_back(error(
            span(context.stop), fmt::format("expected a whole number up to {}", most_instances)));
      }
    } else if (key == ProjectParser::AT) {
      agent.at = unquoted(context.stop);
    } else if (!takes_cartago_class(project_, context.className()->name->getText())) {
      const binding::Role role =
          key == ProjectParser::AGENT_CLASS ? binding::Role::agent : binding::Role::architecture;
      add_class(agent, key == ProjectParser::BELIEF_BASE_CLASS ? binding::Role::belief_base : role,
                term(*context.className()));
    }
  }

  void setting(ProjectParser::SettingContext& context, AgentDeclaration& agent) {
    const std::string key = context.word()->getText();
    std::string value = context.value->getText();
    if (context.value->getType() == ProjectParser::STRING) value = decode_string(value);
    set_option(agent, key, value, span(context.value), *diagnostics_);
  }

  const SourceFile* file_;
  Diagnostics* diagnostics_;
  Project project_;
};

}  // namespace

std::optional<Project> read_project_file(const SourceFile& file, Diagnostics& diagnostics) {
  std::optional<Project> project;
  parse_project<ProjectLexer>(file, diagnostics, explain_mas2j,
                              [&](ProjectParser::ProjectContext& tree) {
                                project = ProjectBuilder(file, diagnostics).build(tree);
                              });
  return project;
}

void set_option(AgentDeclaration& agent, const std::string& key, const std::string& value,
                Span span, Diagnostics& diagnostics) {
  if (key != "beliefs" && key != "goals") {
    agent.options[key] = value;
    return;
  }
  std::string problem = "each must be a literal";
  std::optional<Node> list = parse_term("[" + value + "]", problem);
  const auto is_literal = [](const Node& item) { return item.kind == Kind::literal; };
  if (!list || list->kind != Kind::list || !std::ranges::all_of(list->children, is_literal))
    return diagnostics.push_back(
        error(span, fmt::format("cannot read these {}: {}", key, problem)));
  std::ranges::move(list->children,
                    std::back_inserter(key == "goals" ? agent.goals : agent.beliefs));
}

void keep_numbers_as_written(Node& named) {
  for (Node& each : named.children) {
    const Span span = each.span;
    if (each.kind == Kind::number)
      each = make_node(Kind::string, span,
                       span.file->text().substr(span.begin, span.end - span.begin));
  }
}

void add_class(AgentDeclaration& agent, binding::Role role, Node named) {
  keep_numbers_as_written(named);
  if (named.text != "jason.asSemantics.Agent" && named.text != "jason.architecture.AgArch" &&
      named.text != "jason.bb.DefaultBeliefBase")
    agent.classes.push_back({role, std::move(named)});
}

bool is_like_class(const std::string& name) {
  return name.find('.') != std::string::npos || lower_case(name) != name;
}

void check_project_syntax(const SourceFile& file, Diagnostics& diagnostics) {
  if (is_jacamo_file(file.name())) return check_jacamo_syntax(file, diagnostics);
  parse_project<ProjectLexer>(file, diagnostics, explain_mas2j,
                              [](const ProjectParser::ProjectContext& /*tree*/) {});
}

}  // namespace conatus::engine::syntax
