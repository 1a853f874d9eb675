#pragma once

#include <filesystem>

#include "tools/command/project_request.h"
#include "tools/trace/trace_filter.h"
#include "tools/viewer/live_view.h"

namespace conatus::engine::cli {

struct RunRequest : ProjectRequest {
  bool shows_statistics = false;
  std::filesystem::path trace;
  TraceFilter trace_filter;
  std::filesystem::path tables;
  viewer::ViewRequest view;
  std::filesystem::path saved;
  Time save_period = never;
  bool watches_sources = false;
};

}  // namespace conatus::engine::cli
