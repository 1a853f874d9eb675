#include "tools/lsp/server.h"

#include <algorithm>
#include <array>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "tools/lsp/answers.h"
#include "tools/lsp/channel.h"

namespace conatus::engine::lsp {
namespace {

// Diagnostics wait until the typing pauses for this long.
constexpr std::chrono::milliseconds pause_in_typing(100);

constexpr int parse_error = -32700;
constexpr int invalid_request = -32600;
constexpr int method_not_found = -32601;
constexpr int invalid_parameters = -32602;
constexpr int internal_error = -32603;
constexpr int not_initialised = -32002;
constexpr int content_modified = -32801;

struct Refusal : std::runtime_error {
  Refusal(int its_code, const std::string& message) : runtime_error(message), code(its_code) {}
  int code;
};

struct Feature {
  std::string_view method;
  Json (*answer)(Workspace&, Document&, const Json&);
};

constexpr std::array features = {Feature{"textDocument/completion", completion},
                                 Feature{"textDocument/definition", definition},
                                 Feature{"textDocument/documentSymbol", outline},
                                 Feature{"textDocument/hover", hover},
                                 Feature{"textDocument/formatting", format_document},
                                 Feature{"textDocument/references", references}};

Json greeting(const Client& client) {
  constexpr int whole_texts = 1;
  return {{"serverInfo", {{"name", "conatus"}, {"version", CONATUS_VERSION}}},
          {"capabilities",
           {{"positionEncoding", name_of(client.units)},
            {"textDocumentSync", {{"openClose", true}, {"change", whole_texts}, {"save", true}}},
            {"completionProvider", {{"triggerCharacters", Json::array({".", "!", "?"})}}},
            {"definitionProvider", true},
            {"documentFormattingProvider", true},
            {"documentSymbolProvider", true},
            {"hoverProvider", true},
            {"referencesProvider", true}}}};
}

// A change to a file that is not open may still change the findings.
Json request_to_watch_files() {
  const Json watcher = {{"globPattern", "**/*.{asl,mas2j,jcm,toml,csv}"}};
  const Json registration = {{"id", "sources"},
                             {"method", "workspace/didChangeWatchedFiles"},
                             {"registerOptions", {{"watchers", Json::array({watcher})}}}};
  return {{"id", "watch"},
          {"method", "client/registerCapability"},
          {"params", {{"registrations", Json::array({registration})}}}};
}

// Empty if it has none.
std::string method_of(const Json& message) {
  const auto method = message.find("method");
  return method != message.end() && method->is_string() ? method->get<std::string>() : "";
}

std::string uri_in(const Json& parameters) {
  return parameters.at("textDocument").at("uri").get<std::string>();
}

class Server {
 public:
  Server(std::vector<std::filesystem::path> plugins, syntax::Encoding encoding)
      : workspace_(std::move(plugins), std::move(encoding)) {}

  bool run() {
    while (!has_exited_) {
      for (const std::string& body : channel_.receive()) inbox_.push_back(from_text(body));
      if (!inbox_.empty()) {
        const Json message = std::move(inbox_.front());
        inbox_.pop_front();
        handle(message);
      } else if (!channel_.is_open()) {
        break;
      } else if (!Channel::wait(owes_diagnostics_ ? std::optional(pause_in_typing)
                                                  : std::nullopt) &&
                 owes_diagnostics_) {
        attempt(nullptr, [&] { publish_diagnostics(); });
      }
    }
    return stage_ == Stage::shut_down;
  }

 private:
  enum class Stage : std::uint8_t { starting, serving, shut_down };

  void handle(const Json& message) {
    const Json none;
    if (message.is_discarded()) return refuse(&none, parse_error, "this is not JSON");
    // The editor's answer to a request of ours needs none.
    if (!message.contains("method") && (message.contains("result") || message.contains("error")))
      return;
    const Json* id = message.contains("id") ? &message["id"] : nullptr;
    if (id != nullptr && !id->is_string() && !id->is_number())
      return refuse(&none, invalid_request, "an id must be a number or a string");
    const std::string method = method_of(message);
    if (method.empty())
      return refuse(id != nullptr ? id : &none, invalid_request, "a message needs a method");
    const Json& parameters = message.contains("params") ? message["params"] : none;
    attempt(id, [&] {
      if (id == nullptr) return notice(method, parameters);
      send({{"id", *id}, {"result", answer(method, parameters)}});
    });
  }

  template <typename Work>
  void attempt(const Json* id, const Work& work) {
    try {
      work();
    } catch (const Refusal& refusal) {
      refuse(id, refusal.code, refusal.what());
    } catch (const Json::exception& error) {
      refuse(id, invalid_parameters, error.what());
    } catch (const std::exception& error) {
      refuse(id, internal_error, error.what());
    }
  }

  Json answer(const std::string& method, const Json& parameters) {
    if (stage_ == Stage::starting) {
      if (method != "initialize") throw Refusal(not_initialised, "send initialize first");
      stage_ = Stage::serving;
      workspace_.set_client(Client::from(parameters));
      return greeting(workspace_.client());
    }
    if (stage_ == Stage::shut_down || method == "initialize")
      throw Refusal(invalid_request, "it is too late for " + method);
    if (method == "shutdown") {
      stage_ = Stage::shut_down;
      owes_diagnostics_ = false;
      return nullptr;
    }
    const auto* const feature = std::ranges::find(features, method, &Feature::method);
    if (feature == features.end()) throw Refusal(method_not_found, "there is no method " + method);
    Document* document = workspace_.find(uri_in(parameters));
    if (document == nullptr) return nullptr;
    // Otherwise an editor that asks after each key would have an analysis made for each.
    if (!document->is_analysed && feature->answer != completion && has_change_waiting())
      throw Refusal(content_modified, "the text has changed since");
    return feature->answer(workspace_, *document, parameters);
  }

  [[nodiscard]] bool has_change_waiting() const {
    return std::ranges::any_of(
        inbox_, [](const Json& each) { return method_of(each) == "textDocument/didChange"; });
  }

  void notice(const std::string& method, const Json& parameters) {
    if (method == "exit") has_exited_ = true;
    if (stage_ != Stage::serving) return;
    if (method == "initialized" && workspace_.client().can_watch_files)
      send(request_to_watch_files());
    if (method == "textDocument/didOpen") {
      set_text(parameters, parameters.at("textDocument"));
    } else if (method == "textDocument/didChange") {
      for (const Json& change : parameters.at("contentChanges")) {
        if (change.contains("range") && !change["range"].is_null())
          throw Refusal(invalid_parameters, "a change must hold the whole text");
        set_text(parameters, change);
      }
    } else if (method == "textDocument/didClose") {
      workspace_.close(uri_in(parameters));
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      workspace_.forget_analyses();
    } else {
      return;
    }
    owes_diagnostics_ = true;
  }

  void set_text(const Json& parameters, const Json& holder) {
    workspace_.set_text(uri_in(parameters), holder.at("text").get_ref<const std::string&>(),
                        parameters.at("textDocument").at("version").get<std::int64_t>());
  }

  void publish_diagnostics() {
    owes_diagnostics_ = false;
    std::map<std::string, Json> by_uri = diagnostics(workspace_);
    for (const std::string& uri : std::exchange(underlined_, {}))
      by_uri.try_emplace(uri, Json::array());
    for (const auto& [uri, list] : by_uri) {
      Json parameters = {{"uri", uri}, {"diagnostics", list}};
      const Document* document = workspace_.find(uri);
      if (document != nullptr && workspace_.client().takes_versions)
        parameters["version"] = document->version;
      if (!list.empty()) underlined_.insert(uri);
      send({{"method", "textDocument/publishDiagnostics"}, {"params", parameters}});
    }
  }

  // What is no request has no `id`, and gets a line in the editor's log.
  void refuse(const Json* id, int code, const std::string& message) {
    if (id != nullptr)
      return send({{"id", *id}, {"error", {{"code", code}, {"message", message}}}});
    send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", message}}}});
  }

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    channel_.send(to_text(message));
  }

  Channel channel_;
  Workspace workspace_;
  std::deque<Json> inbox_;
  std::set<std::string> underlined_;  // These must be told when their findings are gone.
  Stage stage_ = Stage::starting;
  bool owes_diagnostics_ = false;
  bool has_exited_ = false;
};

}  // namespace

bool serve(std::vector<std::filesystem::path> plugins, syntax::Encoding encoding) {
  return Server(std::move(plugins), std::move(encoding)).run();
}

}  // namespace conatus::engine::lsp
