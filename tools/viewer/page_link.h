// What joins a live run to its pages: an HTTP server, or in WebAssembly a worker's messages.
#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "runtime/syntax/decode.h"
#include "tools/inspect/task_queue.h"
#include "tools/viewer/feed.h"

namespace conatus::engine::viewer {

// Gives a command's answer as JSON text, or throws Error.
using Commands = std::function<std::string(const nlohmann::json&)>;

class PageLink {
 public:
  PageLink() = default;
  PageLink(const PageLink&) = delete;
  PageLink& operator=(const PageLink&) = delete;
  virtual ~PageLink() = default;

  // Empty if the page is open already.
  [[nodiscard]] virtual std::string address() const = 0;
};

// `commands` is called only by tasks of `queue`. Throws Error.
[[nodiscard]] std::unique_ptr<PageLink> link_pages(int port, const syntax::Encoding& encoding,
                                                   Feed& feed, inspect::TaskQueue& queue,
                                                   Commands commands);

}  // namespace conatus::engine::viewer
