#include "runtime/syntax/jacamo_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "grammar/JacamoLexer.h"
#include "grammar/JacamoParser.h"
#include "runtime/syntax/jacamo_focus.h"
#include "runtime/syntax/paths.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/syntax/project_parsing.h"
#include "runtime/term/text.h"

namespace conatus::engine::syntax {
namespace {

using Jcm = grammar::JacamoParser;

Diagnostic explain_jcm(const SourceFile& file, Jcm& parser, const antlr4::Token& found) {
  const Span span = span_of(file, &found);
  if (found.getTokenIndex() == 0) {
    return error(span, "a .jcm file starts with mas name {",
                 found.getText() == "MAS" ? "a file that starts with MAS ends in .mas2j" : "");
  }
  const antlr4::TokenStream& tokens = *parser.getTokenStream();
  std::vector<const antlr4::Token*> open;
  for (std::size_t index = 0; index < found.getTokenIndex(); ++index) {
    const std::size_t type = tokens.get(index)->getType();
    if (type == Jcm::LPAREN || type == Jcm::LBRACKET || type == Jcm::LBRACE)
      open.push_back(tokens.get(index));
    if ((type == Jcm::RPAREN || type == Jcm::RBRACKET || type == Jcm::RBRACE) && !open.empty())
      open.pop_back();
  }
  const antlr4::Token* before = tokens.get(found.getTokenIndex() - 1);
  const bool is_in_term = !open.empty() && open.back()->getType() != Jcm::LBRACE;
  if (!open.empty() &&
      (found.getType() == antlr4::Token::EOF ||
       (is_in_term && (found.getLine() > before->getLine() || found.getType() == Jcm::RBRACE)))) {
    Diagnostic unclosed = error(span_of(file, open.back()),
                                fmt::format("this '{}' is never closed", open.back()->getText()));
    unclosed.marks.push_back({span_after(file, before), "expected it to be closed by here"});
    return unclosed;
  }
  if (found.getType() == antlr4::Token::EOF)
    return error(span_after(file, before), "expected more after '" + before->getText() + "'");
  if (open.size() > 1 && !is_in_term && parser.getContext()->getRuleIndex() == Jcm::RuleEntry &&
      parser.getContext()->start == before) {
    return error(span_after(file, before),
                 fmt::format("expected ':' after '{}'", before->getText()),
                 before->getType() != Jcm::WORD ? "is a '}' missing above?" : "");
  }
  std::string help;
  if (found.getType() == Jcm::LBRACE && open.size() > 1) help = "is a '}' missing above?";
  if (open.size() == 1) {
    help = "a project holds `agent name`, `workspace name { }` and entries such as `asl-path: src`";
  }
  if (is_in_term) help = "is a ',' missing?";
  return error(span, fmt::format("unexpected '{}' after '{}'", found.getText(), before->getText()),
               help);
}

std::string without_quotes(const std::string& text) {
  return text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

// JaCaMo is started at the root of a project, and some keep a .jcm file deeper, under src.
std::filesystem::path root_of_jacamo_project(const std::filesystem::path& file) {
  std::filesystem::path own = file.parent_path();
  std::error_code ignored;
  if (std::filesystem::is_directory(own / "src", ignored)) return own;
  std::filesystem::path above = own;
  std::filesystem::path whole =
      std::filesystem::absolute(file, ignored).lexically_normal().parent_path();
  for (int level = 0; level < 2; ++level, whole = whole.parent_path()) {
    above /= "..";
    if (whole.filename() == "src" && std::filesystem::is_directory(whole / "agt", ignored))
      return above.lexically_normal();
  }
  return own;
}

class JacamoBuilder {
 public:
  JacamoBuilder(const SourceFile& file, const Encoding& encoding, SourceFiles& files,
                Diagnostics& diagnostics, const FileReader& reader)
      : encoding_(&encoding), reader_(&reader), files_(&files), diagnostics_(&diagnostics) {
    project_.has_file = true;
    project_.cartago = Cartago::jaca;
    project_.search_path.base = root_of_jacamo_project(file.path());
  }

  // Gives whether it parses.
  bool read(const SourceFile& file) {
    std::error_code ignored;
    if (!read_.insert(std::filesystem::weakly_canonical(file.path(), ignored)).second) return true;
    bool has_parsed = false;
    parse_project<grammar::JacamoLexer>(file, *diagnostics_, explain_jcm, [&](auto& tree) {
      has_parsed = true;
      const SourceFile* outer = std::exchange(file_, &file);
      for (Jcm::PathContext* used : tree.path()) has_parsed = use(*used) && has_parsed;
      project_.name = tree.word()->getText();
      start_ = span(tree.start);
      sections_.clear();
      for (Jcm::PartContext* each : tree.part()) part(*each);
      file_ = outer;
    });
    return has_parsed;
  }

  Project finish() && {
    for (const char* usual : {"src/agt", "src/agt/inc"})
      project_.search_path.folders.push_back(project_.search_path.base / usual);
    assign_focuses(project_, requests_, *diagnostics_);
    if (project_.agents.empty() && !has_test_manager_ && !has_errors(*diagnostics_))
      diagnostics_->push_back(warning(start_, "this project has no agents"));
    return std::move(project_);
  }

 private:
  using Values = std::vector<Jcm::ValueContext*>;

  Span span(const antlr4::Token* token) const { return span_of(*file_, token); }
  Span span(const antlr4::ParserRuleContext* rule) const {
    return {file_, span(rule->start).begin, span(rule->stop).end};
  }
  std::string written(const antlr4::ParserRuleContext* rule) const {
    const Span whole = span(rule);
    return std::string(file_->text().substr(whole.begin, whole.end - whole.begin));
  }
  void report(Diagnostic diagnostic) { diagnostics_->push_back(std::move(diagnostic)); }

  bool use(Jcm::PathContext& named) {
    std::string name = without_quotes(named.getText());
    if (!is_jacamo_file(name)) name += ".jcm";
    if (!check_server(name, file_->path(), span(&named), *diagnostics_)) return false;
    const SourceFile* used =
        read_source(file_->path().parent_path() / portable_path(name), *encoding_, span(&named),
                    *files_, *diagnostics_, *reader_);
    return used != nullptr && read(*used);
  }

  void part(Jcm::PartContext& context) {
    if (context.agent() != nullptr) return agent(*context.agent());
    if (context.workspace() != nullptr) return workspace(*context.workspace());
    if (context.entry() != nullptr) return section(*context.entry());
    const Span place = span(context.start);
    if (context.node() != nullptr) return report(needs_remote_workspace(place, "this node"));
    if (context.organisation() != nullptr)
      return report(needs_organisation(place, "this " + context.start->getText()));
    report(
        warning(place, "conatus fetches no packages",
                "put a package's jar in the folder lib, and copy its .asl files into the project"));
  }

  // A forgotten ':' or '}' would otherwise make values of the words that follow.
  Values values_of(Jcm::EntryContext& entry) {
    Values values = entry.value();
    for (std::size_t index = 1; index < values.size(); ++index) {
      const antlr4::Token* last = values[index - 1]->stop;
      const auto is_between = [&](antlr4::tree::TerminalNode* comma) {
        return comma->getSymbol()->getTokenIndex() == last->getTokenIndex() + 1;
      };
      if (values[index]->start->getLine() > last->getLine() ||
          std::ranges::any_of(entry.COMMA(), is_between))
        continue;
      report(error(span(values[index]),
                   fmt::format("expected ',' or a new line after '{}'", last->getText()),
                   "is a ':' missing here, or a '}' above?"));
      return {};
    }
    return values;
  }

  // Null, with an error, unless there is one value and it is a term.
  Jcm::TermContext* only_term(Jcm::EntryContext& entry) {
    const Values values = entry.value();
    if (values.size() == 1 && values[0]->usual == nullptr && !values[0]->term().empty())
      return values[0]->term(0);
    report(error(span(entry.word()), fmt::format("{} takes one value", entry.word()->getText())));
    return nullptr;
  }

  std::vector<Node> classes_in(Jcm::EntryContext& entry) {
    std::vector<Node> classes;
    for (Jcm::ValueContext* each : values_of(entry)) {
      if (each->usual == nullptr && !each->term().empty() && each->term(0)->name != nullptr) {
        classes.push_back(term(*each->term(0)));
      } else {
        report(error(span(each), "expected the name of a class"));
      }
    }
    return classes;
  }

  Node term(Jcm::TermContext& context) {
    const std::string text = context.start->getText();
    if (context.STRING() != nullptr)
      return make_node(Kind::string, span(&context), decode_string(text));
    if (context.NUMBER() != nullptr) {
      Node number = make_node(Kind::number, span(&context), "");
      number.number = number_value(text);
      if (is_rounded_integer(text)) report(error(number.span, rounding_problem(text)));
      return number;
    }
    if (context.QUOTED() != nullptr) return make_node(Kind::literal, span(&context), text);
    const bool is_list = context.name == nullptr;
    if (is_list ? context.list()->BAR() != nullptr
                : context.start != context.name->start || context.list() != nullptr)
      report(error(span(&context), "expected a name, a number, a string or a list of them"));
    Node node = is_list ? make_node(Kind::list, span(&context), "")
                        : make_node(Kind::literal, span(context.name), context.name->getText());
    if (Jcm::TermsContext* items = is_list ? context.list()->terms() : context.terms()) {
      for (Jcm::TermContext* each : items->term()) node.children.push_back(term(*each));
    }
    return node;
  }

  void refuse_key(Jcm::EntryContext& entry, const std::vector<std::string>& keys) {
    const std::string key = entry.word()->getText();
    report(
        error(span(entry.word()), fmt::format("unexpected entry '{}'", key),
              did_you_mean(key, keys, fmt::format("here there can be {}", fmt::join(keys, ", ")))));
  }

  void section(Jcm::EntryContext& entry) {
    const std::string key = entry.word()->getText();
    if (key == "platform") {
      for (const Node& each : classes_in(entry)) platform(each);
      return;
    }
    if (key == "parameters") return parameters(entry);
    if (key == "environment") {
      Jcm::TermContext* call = only_term(entry);
      if (call == nullptr ||
          !is_new_name("the entry", key, span(entry.word()), sections_, *diagnostics_))
        return;
      if (call->name == nullptr) return report(error(span(call), "expected an environment's name"));
      return set_environment(project_, term(*call), *diagnostics_);
    }
    const std::vector<std::string> keys = {"asl-path", "class-path",  "java-path",  "org-path",
                                           "plugins",  "environment", "parameters", "platform"};
    if (std::ranges::count(keys, key) == 0) return refuse_key(entry, keys);
    // Java's sources are found wherever they are.
    for (Jcm::ValueContext* each : values_of(entry)) {
      const std::string path = without_quotes(written(each));
      if (key == "asl-path" && check_server(path, file_->path(), span(each), *diagnostics_))
        project_.search_path.folders.push_back(source_folder(project_.search_path.base, path));
      if (key == "class-path") project_.class_path.push_back(portable_path(path).generic_string());
      if (key == "plugins") project_.plugins.push_back({path, span(each)});
    }
  }

  void parameters(Jcm::EntryContext& entry) {
    for (Jcm::ValueContext* each : values_of(entry)) {
      if (each->parameter == nullptr) {
        report(error(span(each), "expected a parameter, such as guests = 10"));
      } else if (const std::string name = each->parameter->getText(); is_new_name(
                     "the parameter", name, span(each->parameter), parameters_, *diagnostics_)) {
        project_.parameters.push_back({name, term(*each->usual)});
        if (each->domain != nullptr) project_.parameters.back().domain = term(*each->domain);
      }
    }
  }

  void platform(const Node& named) {
    const std::string& name = named.text;
    if (name == "cartago") {
      Node call = named;
      call.text = "jaca.CartagoEnvironment";
      return set_environment(project_, std::move(call), *diagnostics_);
    }
    if (name == "local" || name == "centralised") return;
    report(
        warning(named.span, fmt::format("there is no {} platform here, so it is left out", name)));
  }

  void agent(Jcm::AgentContext& context) {
    AgentDeclaration agent = {.name = context.word()->getText(), .span = span(context.word())};
    agent.source = {agent.name + ".asl", agent.span};
    if (const std::vector<Jcm::PathContext*> parts = context.path(); !parts.empty()) {
      agent.source = {"", span(parts[0])};
      // JaCaMo joins words that stand on one line.
      for (Jcm::PathContext* each : parts) {
        if (each->start->getLine() > parts[0]->start->getLine()) {
          return report(error(span(each), fmt::format("unexpected '{}'", each->getText()),
                              "an agent starts with the word agent"));
        }
        agent.source.name += without_quotes(each->getText());
      }
    }
    if (is_test_manager(context)) {
      has_test_manager_ = true;
      return report({.severity = Severity::note,
                     .span = agent.span,
                     .message = "there is no test manager here, so this agent is left out",
                     .help = {"conatus test runs the tests that it would"}});
    }
    std::vector<std::pair<std::string, Span>> names;
    std::vector<FocusRequest> requests;
    SeenNames options;
    for (Jcm::EntryContext* each : context.entry()) {
      const std::string key = each->word()->getText();
      if (key == "join" || key == "focus") {
        for (Jcm::ValueContext* value : values_of(*each)) focus(key, *value, requests);
      } else if (key == "beliefs" || key == "goals") {
        literals(*each, agent);
      } else if (key == "ag-arch" ||
                 is_new_name("the entry", key, span(each->word()), options, *diagnostics_)) {
        key == "instances" ? instances(*each, agent, names) : setting(*each, agent);
      }
    }
    if (names.empty()) names.emplace_back(agent.name, agent.span);
    for (const auto& [name, place] : names) {
      for (FocusRequest request : requests) {
        request.declaration = project_.agents.size();
        requests_.push_back(std::move(request));
      }
      project_.agents.push_back(agent);
      project_.agents.back().name = name;
      project_.agents.back().span = place;
    }
  }

  void literals(Jcm::EntryContext& entry, AgentDeclaration& agent) {
    const std::string key = entry.word()->getText();
    for (Jcm::ValueContext* each : entry.value()) {
      if (!each->stop->getText().ends_with('.')) continue;
      const std::uint32_t end = span(each).end;
      return report(error({file_, end - 1, end}, "unexpected '.'",
                          fmt::format("in a project, {} end with a comma or a new line", key)));
    }
    for (Jcm::ValueContext* each : values_of(entry))
      set_option(agent, key, written(each), span(each), *diagnostics_);
  }

  // JaCaMo's template has a second project, for this agent of its own.
  static bool is_test_manager(Jcm::AgentContext& context) {
    return context.word()->getText() == "test_manager" && context.path().empty() &&
           context.getText().find("create_tester_agents(") != std::string::npos;
  }

  void instances(Jcm::EntryContext& entry, AgentDeclaration& agent,
                 std::vector<std::pair<std::string, Span>>& names) {
    const Values values = values_of(entry);
    for (Jcm::ValueContext* each : values) {
      const bool is_alone = values.size() == 1;
      const bool is_number = each->start->getType() == Jcm::NUMBER;
      const double count = is_number ? number_value(each->start->getText()) : -1;
      if (is_alone && each->counter != nullptr) {
        agent.counted_by = each->counter->getText();
      } else if (is_alone && count >= 0 && count <= most_instances && count == std::floor(count)) {
        agent.count = static_cast<std::uint32_t>(count);
      } else if (each->start == each->stop && each->start->getType() == Jcm::WORD) {
        names.emplace_back(each->getText(), span(each));
      } else if (std::optional<Node> file = is_alone ? population_in(*each) : std::nullopt) {
        agent.from = std::move(file);
      } else {
        report(error(span(each),
                     fmt::format("expected names, or one whole number up to {}", most_instances),
                     "for an agent from each row of a file, write from(\"people.csv\")"));
      }
    }
  }

  // The file in from("people.csv"), or the parameter in from(census).
  std::optional<Node> population_in(Jcm::ValueContext& value) {
    if (value.term().size() != 1 || value.usual != nullptr || value.term(0)->name == nullptr)
      return std::nullopt;
    Node call = term(*value.term(0));
    if (call.text != "from" || call.children.size() != 1) return std::nullopt;
    Node& file = call.children[0];
    const bool is_parameter = file.kind == Kind::literal && file.children.empty();
    return is_parameter || file.kind == Kind::string ? std::optional(std::move(file))
                                                     : std::nullopt;
  }

  void setting(Jcm::EntryContext& entry, AgentDeclaration& agent) {
    const std::string key = entry.word()->getText();
    const Span place = span(entry.word());
    if (key == "roles") {
      if (!entry.value().empty()) report(needs_organisation(place, "this role"));
    } else if (key == "node") {
      report(needs_remote_workspace(place, "this agent's node"));
    } else if (key == "ag-arch" || key == "ag-class" || key == "ag-bb-class") {
      const binding::Role role =
          key == "ag-class" ? binding::Role::agent : binding::Role::belief_base;
      if (key != "ag-arch" && only_term(entry) == nullptr) return;
      for (Node& named : classes_in(entry)) {
        if (!takes_cartago_class(project_, named.text))
          add_class(agent, key == "ag-arch" ? binding::Role::architecture : role, std::move(named));
      }
    } else if (Jcm::TermContext* value = key != "debug" ? only_term(entry) : nullptr) {
      // Any other key is the application's own, so a slip would pass unnoticed.
      const std::vector<std::string> keys = {"beliefs", "goals", "focus", "join", "instances"};
      if (const std::string help = did_you_mean(key, keys); !help.empty())
        report(warning(place, fmt::format("'{}' is taken for an option of your own", key), help));
      const std::string text = written(value);
      set_option(agent, key, value->STRING() != nullptr ? decode_string(text) : text, span(value),
                 *diagnostics_);
    }
  }

  // Such as name or space::name. Null, with an error, for anything else.
  Jcm::TermContext* name_in(Jcm::ValueContext& value) {
    if (value.AT() != nullptr) {
      report(needs_remote_workspace(span(&value), "this node"));
      return nullptr;
    }
    Jcm::TermContext* named = value.term().size() == 1 ? value.term(0) : nullptr;
    if (named != nullptr && named->name != nullptr && named->name->stop == value.stop &&
        named->TILDE() == nullptr && value.parameter == nullptr)
      return named;
    report(error(span(&value), "expected a name"));
    return nullptr;
  }

  void focus(const std::string& key, Jcm::ValueContext& value,
             std::vector<FocusRequest>& requests) {
    Jcm::TermContext* named = name_in(value);
    if (named == nullptr) return;
    const std::string name = named->name->getText();
    const std::size_t dot = name.find('.');
    Focus wanted = {.workspace = name};
    if (key == "focus")
      wanted = {dot != std::string::npos ? name.substr(0, dot) : "", name.substr(dot + 1)};
    if (named->space != nullptr) wanted.space = named->space->getText();
    requests.push_back({.focus = std::move(wanted), .span = span(&value)});
  }

  void attach_agents(Jcm::EntryContext& entry, const Focus& wanted) {
    for (Jcm::ValueContext* each : values_of(entry)) {
      FocusRequest request = {.agent = "*", .focus = wanted, .span = span(each)};
      if (each->STAR() == nullptr) {
        Jcm::TermContext* named = name_in(*each);
        if (named == nullptr) continue;
        request.agent = named->name->getText();
      }
      if (const std::string text = each->getText(); text.find("::") != std::string::npos)
        request.focus.space = text.substr(0, text.find("::"));
      requests_.push_back(std::move(request));
    }
  }

  void workspace(Jcm::WorkspaceContext& context) {
    const std::string name = context.word()->getText();
    if (name.find_first_of("./\\") != std::string::npos)
      return report(error(span(context.word()), "a workspace's name cannot have '.' or '/' in it"));
    auto found = std::ranges::find(project_.workspaces, name, &WorkspaceDeclaration::name);
    if (found == project_.workspaces.end()) found = project_.workspaces.insert(found, {name});
    for (Jcm::EntryContext* each : context.entry()) {
      const std::string key = each->word()->getText();
      if (key == "host" || key == "node") {
        report(needs_remote_workspace(span(each->word()), "this workspace"));
      } else {
        key == "agents" ? attach_agents(*each, {name}) : refuse_key(*each, {"agents"});
      }
    }
    for (Jcm::ArtifactContext* each : context.artifact()) artifact(*each, *found);
  }

  void artifact(Jcm::ArtifactContext& context, WorkspaceDeclaration& workspace) {
    const std::string name = context.word()->getText();
    if (!is_new_name("the artifact", workspace.name + "." + name, span(context.word()), artifacts_,
                     *diagnostics_))
      return;
    if (context.term()->name == nullptr)
      return report(error(span(context.term()), "expected the name of a class"));
    workspace.artifacts.push_back({name, term(*context.term())});
    for (Jcm::EntryContext* each : context.entry()) {
      each->word()->getText() == "focused-by" ? attach_agents(*each, {workspace.name, name})
                                              : refuse_key(*each, {"focused-by"});
    }
  }

  const Encoding* encoding_;
  const FileReader* reader_;
  SourceFiles* files_;
  Diagnostics* diagnostics_;
  const SourceFile* file_ = nullptr;
  Span start_;
  bool has_test_manager_ = false;
  std::set<std::filesystem::path> read_;
  SeenNames sections_;
  SeenNames parameters_;
  SeenNames artifacts_;
  std::vector<FocusRequest> requests_;
  Project project_;
};

}  // namespace

bool is_jacamo_file(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".jcm";
}

std::optional<Project> read_jacamo_file(const SourceFile& file, const Encoding& encoding,
                                        SourceFiles& files, Diagnostics& diagnostics,
                                        const FileReader& reader) {
  JacamoBuilder builder(file, encoding, files, diagnostics, reader);
  if (!builder.read(file)) return std::nullopt;
  return std::move(builder).finish();
}

void check_jacamo_syntax(const SourceFile& file, Diagnostics& diagnostics) {
  parse_project<grammar::JacamoLexer>(file, diagnostics, explain_jcm, [](const auto& /*tree*/) {});
}

bool takes_cartago_class(Project& project, std::string_view name) {
  const bool is_older = name == "c4jason.CartagoEnvironment" || name == "c4jason.CAgentArch";
  if (!is_older && name != "jaca.CartagoEnvironment" && name != "jaca.CAgentArch" &&
      name != "jacamo.infra.JaCaMoAgArch")
    return false;
  project.cartago = is_older ? Cartago::c4jason : Cartago::jaca;
  return true;
}

void set_environment(Project& project, Node call, Diagnostics& diagnostics) {
  if (!takes_cartago_class(project, call.text)) {
    project.environment = std::move(call);
    return;
  }
  for (const Node& mode : call.children) {
    if (mode.text == "remote")
      diagnostics.push_back(needs_remote_workspace(mode.span, "this mode"));
    if (mode.text == "infrastructure") {
      diagnostics.push_back(
          warning(mode.span, "these workspaces are not offered to agents in other processes"));
    }
  }
}

Diagnostic needs_organisation(Span span, std::string_view what) {
  return error(span, fmt::format("{} needs Moise, and conatus has no organisations", what),
               "docs/artifacts.md says what runs");
}

Diagnostic needs_remote_workspace(Span span, std::string_view what) {
  return error(span,
               fmt::format("{} needs another machine, and conatus has no remote workspaces", what),
               "docs/artifacts.md says what runs");
}

}  // namespace conatus::engine::syntax
