// conatus doc
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "tools/check/known_names.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/manual/reference.h"

namespace conatus::engine::cli {
namespace {

using manual::Topic;

std::vector<Topic> topics_with_environments(const Library& library) {
  std::vector<Topic> all = manual::topics_of(library);
  for (const auto& [name, each] : library.environments())
    all.emplace_back(manual::TopicKind::environment, Signature(*each), each->native.help);
  return all;
}

// The manual has these on the pages of artifacts and of the world, and not in the reference.
void add_topics_of_environments(Session& session, std::vector<Topic>& all) {
  const auto add = [&](manual::TopicKind kind, const std::vector<check::KnownName>& names) {
    for (const check::KnownName& each : names) all.emplace_back(kind, each);
  };
  const world::Vocabulary vocabulary;
  add(manual::TopicKind::operation, check::operations_of(session));
  add(manual::TopicKind::world_action, check::known_names(vocabulary.actions));
  add(manual::TopicKind::percept, check::known_names(vocabulary.percepts));
}

// Whether `topic` has this name, with or without its first dot or its namespace.
bool is_named(const Topic& topic, const std::string& name) {
  return topic.name == name || topic.name == "." + name || topic.name.ends_with("::" + name);
}

bool is_in_family(const Topic& topic, const std::string& name) {
  const std::string prefix = name.ends_with('.') ? name : name + ".";
  return topic.name.starts_with(prefix) || topic.name.starts_with("." + prefix) ||
         topic.name.starts_with(name + "::");
}

syntax::Diagnostic unknown_topic(const std::string& name, const std::vector<Topic>& topics) {
  std::vector<std::string> names;
  names.reserve(topics.size());
  for (const Topic& topic : topics) names.push_back(topic.name);
  std::optional<std::string> nearest = syntax::nearest_name(name, names);
  if (!nearest) nearest = syntax::nearest_name("." + name, names);
  return syntax::error({}, "there is no action or function named " + name,
                       nearest ? fmt::format("did you mean {}?", *nearest)
                               : "`conatus doc` lists them all, and --plugin adds a plugin's");
}

class DocCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("name", "NAME", "Such as .send, or a family such as math; with none, list all",
                 name_);
    options.list("--plugin", "FILE", "Include what a plugin declares", plugins_);
    options.flag("--markdown", "Write a reference page", is_markdown_);
  }

  int execute() override {
    Console console;
    Session session(console, {});
    const bool has_loaded = console.attempt([&] {
      for (const std::filesystem::path& plugin : plugins_) session.library().load_plugin(plugin);
    });
    if (!has_loaded) return status_bad_input;

    std::vector<Topic> all = topics_with_environments(session.library());
    if (!is_markdown_) add_topics_of_environments(session, all);
    std::vector<Topic> chosen;
    std::ranges::copy_if(all, std::back_inserter(chosen), [&](const Topic& topic) {
      return name_.empty() || is_named(topic, name_) || is_in_family(topic, name_);
    });
    if (chosen.empty()) {
      console.reported(unknown_topic(name_, all));
      return status_bad_input;
    }
    // A name that has only private topics must have been a request for those.
    if (!std::ranges::all_of(chosen, &Topic::is_private))
      std::erase_if(chosen, std::mem_fn(&Topic::is_private));
    console.wrote("", is_markdown_ ? manual::reference_page(chosen) : describe(chosen));
    return console.finish() ? 0 : status_failed;
  }

 private:
  // What was named in full, and then a list of the rest.
  [[nodiscard]] std::string describe(const std::vector<Topic>& topics) const {
    std::vector<std::string> parts;
    std::vector<Topic> rest;
    for (const Topic& topic : topics) {
      if (is_named(topic, name_)) {
        parts.push_back(manual::as_text(topic));
      } else {
        rest.push_back(topic);
      }
    }
    if (!rest.empty()) parts.push_back(manual::topic_list(rest));
    return fmt::format("{}", fmt::join(parts, "\n"));
  }

  std::string name_;
  std::vector<std::filesystem::path> plugins_;
  bool is_markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> doc_command() { return std::make_unique<DocCommand>(); }

}  // namespace conatus::engine::cli
