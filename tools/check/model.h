// A project as the checks see it: programs, and every use that they make of a name.
#pragma once

#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/check/analysis.h"
#include "tools/check/argument_index.h"
#include "tools/check/lexical.h"
#include "tools/check/trees.h"
#include "tools/check/typo_index.h"

namespace conatus::engine::check {

enum class Role : std::uint8_t {
  plan,          // +!g as a trigger.
  goal_watched,  // -!g or ^!g as a trigger.
  goal_posted,   // !g, or a message that asks for it.
  goal_named,    // As in .drop_desire(g).
  rule,          // Its head.
  test_plan,     // +?b as a trigger.
  test_watched,  // -?b or ^?b as a trigger.
  reaction,      // +b or -b as a trigger.
  belief_added,  // A fact, +b, or a message that tells it.
  belief_tested,
  belief_read,   // In a condition.
  belief_named,  // As in -b.
  action,
  function,
  environment_action,
};

using Roles = std::uint32_t;

template <typename... Each>
constexpr Roles roles(Each... each) {
  return ((Roles{1} << static_cast<unsigned>(each)) | ...);
}

[[nodiscard]] Subject subject_of(Role role);

// Where a call stands.
enum class Position : std::uint8_t { body, condition, argument, operand };

struct Script;
struct Topic;

struct Use {
  Role role = Role::plan;
  const Node* literal = nullptr;  // Or a variable, if the name is known only at run time.
  syntax::Span span;              // Its name, or else the string or directive that it came from.
  bool is_written = false;        // Whether `span` is its name.
  // The program copes if nothing answers: as under `not`, or in a question to another agent.
  bool is_optional = false;
  bool is_quoted = false;  // Inside braces or a string, so it may never run, or run elsewhere.
  bool is_message = false;
  bool is_answer = false;  // To a question that is written at the same place.
  Position position = Position::body;
  const Node* receiver = nullptr;  // Of a message. Null if it may be anybody.
  const Node* clause = nullptr;    // The plan or rule that it is the head of.
  const Use* owner = nullptr;      // The head of the plan or rule that it stands in.
  Script* script = nullptr;
  std::vector<Script*> audience;  // In whose minds it takes effect.
  const Topic* topic = nullptr;   // In its only audience, or else in its own program.

  [[nodiscard]] const std::string& name() const { return literal->text; }
  [[nodiscard]] bool is_dynamic() const { return literal->kind == Kind::variable; }
};

// One goal, belief or environment action of one program.
struct Topic {
  Subject subject = Subject::goal;
  const Node* literal = nullptr;  // Any one, for its namespace, name and arity.
  Roles roles = 0;
  Roles quoted_roles = 0;
  std::vector<const Use*> uses;
  std::map<Role, const Use*> first_uses;
  ArgumentIndex plans;  // Their heads, by their places in `uses`.
};

struct Clause {
  syntax::ClauseKind kind = syntax::ClauseKind::plan;
  Node node;
  std::size_t load = 0;  // Those that are loaded together, and so are in a known order, share it.
};

// An agent's name or a performative, where a program writes one.
struct Mention {
  const Node* name = nullptr;
  bool is_optional = false;
};

// The program of one or more agents: a file, and all that it includes.
struct Script {
  const syntax::SourceFile* file = nullptr;  // Null for an agent made without one.
  std::string name;                          // That of its first agent.
  std::deque<Clause> clauses;
  std::deque<Node> implied;  // What strings, the project file and the runtime stand for.
  std::deque<Use> uses;
  std::vector<Mention> agents;
  std::vector<Mention> performatives;
  std::vector<const Node*> launches;  // Calls of .include, .create_agent and .clone.
  Words functions;                    // From register_function.
  Words actions;                      // Those that it calls.

  // These include what other agents send it.
  std::map<std::string_view, std::list<Topic>> topics;
  std::vector<const Use*> dynamic;  // One of each kind that the checks tell apart.
};

struct AgentName {
  std::string name;
  std::uint32_t count = 1;
  bool is_counted = false;  // By a parameter, so that it may have any number.
  Script* script = nullptr;
  std::set<std::string, std::less<>> given_names;  // From a file, in place of numbered ones.

  [[nodiscard]] bool answers_to(std::string_view called) const;
};

struct Source {
  const syntax::SourceFile* file = nullptr;
  Margins margins;
  // Each request, at load or at run time, and the file that it gave, if any.
  std::vector<std::pair<syntax::LoadRequest, const syntax::SourceFile*>> includes;
  std::map<std::uint32_t, const Clause*> clauses;  // Those written in it, by their start.
};

// What is known of the Java, plugins, hosts and environments that lie beside a project.
struct Outside {
  Words words;
  Words quoted;        // Words in strings, which is how such code names goals and percepts.
  Words plans;         // Goals that follow "+!".
  Words java_classes;  // As package.name.
};

// Agents that run together.
struct Model {
  std::string name;
  const Library* library = nullptr;
  const syntax::SourceFile* project_file = nullptr;
  std::deque<Script> scripts;
  std::vector<AgentName> agents;
  std::deque<Source> sources;
  syntax::Diagnostics diagnostics;  // From loading.
  Outside outside;
  Words unread;  // In clauses that do not parse.
  Words data;    // Names inside terms and strings, which a variable can carry anywhere.
  // The places at which each goal, belief or action is written.
  std::map<std::string_view, std::set<std::pair<const syntax::SourceFile*, std::uint32_t>>> places;
  TypoIndex names;  // Those in `places`.

  std::vector<KnownName> operations;  // Of its workspaces and its world, if it has them.
  std::vector<KnownName> percepts;    // None unless it has a world.

  bool knows_whole_world = false;     // Its file was read, and no other code may add to it.
  bool knows_all_operations = false;  // And nothing else takes actions.
  bool is_whole = true;  // No code that cannot be seen posts goals, adds plans or makes agents.
  bool has_environment = false;  // Or anything else that may give percepts and take actions.
  std::string_view percept_space = any_space;  // The namespace that percepts arrive in.
  bool has_java = false;       // That could not be loaded, so its actions are not known.
  bool has_bindings = false;   // They have been asked for every unknown name.
  bool lacks_actions = false;  // A plugin or a host may declare more than the library has.
  bool has_unnamed_agents = false;
  bool shares_plans = false;  // By tellHow or askHow.
  bool builds_names = false;  // From pieces of text.

  [[nodiscard]] const AgentName* find_agent(std::string_view called) const;
  // Null unless an operation has its name and takes so many arguments.
  [[nodiscard]] const KnownName* find_operation(const Node& call) const;
  // The same for a percept, whatever namespace the literal has.
  [[nodiscard]] const KnownName* find_percept(const Node& literal) const;
  [[nodiscard]] bool may_perceive(const Use& use) const {
    return has_environment && spaces_meet(percept_space, space_of(*use.literal));
  }
  // Whether the name is written once only, and nothing else accounts for it, as with a typo.
  [[nodiscard]] bool is_stray(std::string_view word) const;
};

// Gives each use its audience and its topics.
void link(Model& model);

// The topics that `use` is about, throughout its audience.
[[nodiscard]] std::vector<const Topic*> topics_for(const Use& use);
// Whether a variable may stand for `use`'s literal in one of these roles, or catch it as a trigger.
[[nodiscard]] bool is_met_dynamically(const Model& model, const Use& use, Roles wanted);

}  // namespace conatus::engine::check
