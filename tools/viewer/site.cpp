#include "tools/viewer/site.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

#include "runtime/interface/module.h"
#include "runtime/platform/signals.h"
#include "tools/viewer/page/page.h"

namespace conatus::engine::viewer {
namespace {

std::string drawn_token() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

// The time that it takes does not tell where they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t index = 0; index < secret.size(); ++index)
    difference |= given[index] ^ secret[index];
  return difference == 0;
}

// Any port will do, since a tunnel may change it.
bool is_loopback(std::string_view host) {
  const std::size_t colon = host.find(':');
  const std::string_view name = host.substr(0, colon);
  return (name == "127.0.0.1" || name == "localhost") &&
         (colon == std::string_view::npos ||
          cli::parse_number<std::uint16_t>(host.substr(colon + 1)));
}

// A browser keeps the labs' work for each port, so the next run should have the same one.
std::vector<int> ports_to_try(int wanted) {
  if (wanted != 0) return {wanted};
  std::vector<int> ports(100);
  std::iota(ports.begin(), ports.end(), 24680);
  ports.push_back(0);
  return ports;
}

nlohmann::json read_command(const std::string& body) {
  // Copying JSON recurses.
  const auto check_depth = [](int depth, nlohmann::json::parse_event_t /*event*/,
                              nlohmann::json& /*part*/) {
    if (depth > 16) throw Error("the command is nested too deeply");
    return true;
  };
  return nlohmann::json::parse(body, check_depth);
}

}  // namespace

std::string page_with(std::string_view recording) {
  const std::string_view page = built_in_page();
  constexpr std::string_view opening = "type=\"application/json\">";
  if (page.empty()) throw Error("this conatus has no viewer; build it with -DCONATUS_VIEWER=ON");
  const std::size_t begin = page.find(opening) + opening.size();
  std::string whole(page.substr(0, begin));
  // In JSON it can only be in a string. In HTML it could end the element.
  for (const char letter : recording)
    letter == '<' ? void(whole += "\\u003c") : whole.push_back(letter);
  return whole.append(page.substr(page.find("</script>", begin)));
}

std::unique_ptr<PageLink> link_pages(int port, const syntax::Encoding& encoding, Feed& feed,
                                     inspect::TaskQueue& queue, Commands commands) {
  return std::make_unique<ViewerSite>(
      page_with("null"), port, encoding, &feed,
      [&queue, obey = std::move(commands)](const nlohmann::json& command) {
        return queue.ask([&] { return obey(command); });
      });
}

ViewerSite::ViewerSite(std::string page, int port, const syntax::Encoding& encoding, Feed* feed,
                       Commands commands)
    : page_(std::move(page)),
      token_(drawn_token()),
      feed_(feed),
      commands_(std::move(commands)),
      labs_(labs::make_labs(closing_.get_token(), encoding)) {
  void* make = load_module("http", "conatus_make_server", "CONATUS_VIEWER");
  for (const int each : ports_to_try(port)) {
    server_.reset(reinterpret_cast<decltype(&conatus_make_server)>(make)());
    port_ = server_->bind(each);
    if (port_ > 0) break;
  }
  if (port_ < 0)
    throw Error(fmt::format("cannot listen on 127.0.0.1:{}; is the port in use?", port));
  const platform::BlockedSignals blocked;  // They are for the thread that runs the system.
  server_->start(*this);
}

std::string ViewerSite::address() const {
  return fmt::format("http://127.0.0.1:{}/?token={}", port_, token_);
}

std::optional<Response> ViewerSite::refusal(const Request& request) const {
  const auto forbidden = [](const char* reason) { return Response{.status = 403, .body = reason}; };
  // Another site can point its own name at this machine, or send requests from its own pages.
  if (!is_loopback(request.host)) return forbidden("the host must be 127.0.0.1 or localhost");
  if (request.origin && *request.origin != "http://" + request.host)
    return forbidden("other pages may not use the viewer");
  if (!is_same_secret(request.parameter("token"), token_))
    return forbidden("use the whole address that conatus printed; its token is new in each run");
  return std::nullopt;
}

Response ViewerSite::answer(const Request& request, const std::string& body) {
  const std::string route = request.method + " " + request.path;
  if (route == "GET /") return {.type = "text/html; charset=utf-8", .body = page_};
  if (route == "POST /command") return obey(body);
  if (route != "GET /events" || feed_ == nullptr)
    return {.status = 404, .body = "there is no such page"};
  const auto reader = std::make_shared<Feed::Reader>(
      *feed_, cli::parse_number<std::uint64_t>(request.parameter("after")));
  // Short, since pages that share a browser's few connections wait for each other.
  const auto read = [reader] { return reader->read(std::chrono::milliseconds(250)); };
  if (request.parameter("once") == "true")
    return {.type = "text/event-stream", .body = read().value_or(":\n\n")};
  return {.type = "text/event-stream", .stream = read};
}

Response ViewerSite::obey(const std::string& body) {
  try {
    const nlohmann::json command = read_command(body);
    const bool is_for_labs = command.at("command").get<std::string>().starts_with("lab.");
    if (!is_for_labs && !commands_) throw Error("a replay has no agents to ask");
    return {.type = "application/json",
            .body = is_for_labs ? labs_(command).dump(-1, ' ', false,
                                                      nlohmann::json::error_handler_t::replace)
                                : commands_(command)};
  } catch (const std::exception& error) {
    return {.status = 400, .body = error.what()};
  }
}

}  // namespace conatus::engine::viewer
