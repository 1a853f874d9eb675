#include "tests/unit/support.h"

#include <cstdlib>
#include <fstream>

#include "embed/session.h"
#include "runtime/compile/convert.h"
#include "runtime/syntax/parser.h"
#include "stdlib/core/core.h"

namespace conatus::engine::test {
namespace {

class Recorder : public Observer {
 public:
  Recorder(Result& result, const Folder& folder)
      : result_(&result), prefix_(folder.path().string() + "/") {}

  void printed(std::string_view agent, std::string_view line) override {
    if (!result_->output.empty()) result_->output += "; ";
    if (agent != "a") result_->output += std::string(agent) + ": ";
    result_->output += line;
  }
  void reported(const syntax::Diagnostic& diagnostic) override {
    std::string text = syntax::render(diagnostic);
    for (auto at = text.find(prefix_); at != std::string::npos; at = text.find(prefix_))
      text.erase(at, prefix_.size());
    result_->problems += text;
  }

 private:
  Result* result_;
  std::string prefix_;
};

const Library& library() {
  static const Library instance = [] {
    Library made;
    core::install(made);
    return made;
  }();
  return instance;
}

}  // namespace

Folder::Folder() {
  std::string name = (std::filesystem::temp_directory_path() / "conatus-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Folder::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
}

Result run_files(const Files& files, const SystemOptions& options) {
  const Folder folder;
  std::vector<std::filesystem::path> paths;
  for (const auto& [name, text] : files) {
    folder.write(name, text);
    if (name.find('/') == std::string::npos) paths.push_back(folder.path() / name);
  }
  if (files.contains("main.mas2j")) paths = {folder.path()};

  Result result;
  Recorder recorder(result, folder);
  Session session(recorder, options);
  syntax::Diagnostics diagnostics;
  session.prepare(paths, diagnostics);
  session.start(diagnostics);
  for (const syntax::Diagnostic& each : diagnostics) recorder.reported(each);
  System& system = session.system();
  result.loaded = !syntax::has_errors(diagnostics);
  if (result.loaded) result.ending = system.run();
  result.statistics = system.statistics();
  result.time = system.now();
  result.exit_status = system.exit_status();
  return result;
}

Result run(const std::string& source, const SystemOptions& options) {
  return run_files({{"a.asl", source}}, options);
}

std::string output_of(const std::string& source) {
  const Result result = run(source);
  EXPECT_EQ(result.problems, "");
  return result.output;
}

std::string output_of_body(const std::string& body, const std::string& clauses) {
  return output_of("!main.\n+!main <- " + body + ".\n" + clauses);
}

Term term(std::string_view text) {
  std::string problem;
  const std::optional<syntax::Node> node = syntax::parse_term(text, problem);
  if (!node) throw std::runtime_error(problem);
  syntax::Diagnostics diagnostics;
  const DeclaredFunctions none;
  Converter converter(library(), none, Lifetime::counted, diagnostics);
  const Term pattern = converter.term(*node);
  return instantiate(pattern, converter.slot_count());
}

}  // namespace conatus::engine::test
