#include "embed/kept_trace.h"

#include <nlohmann/json.hpp>

#include "embed/tracer.h"

namespace conatus::engine {

class KeptTrace::Writer final : public tracing::Tracer {
 public:
  Writer(Observer& next, std::string& lines) : Tracer(next), lines_(&lines) {}

 private:
  [[nodiscard]] bool wants(std::string_view /*kind*/) const override { return true; }
  void record(tracing::Record record) override { *lines_ += tracing::text_of(record) + '\n'; }

  std::string* lines_;
};

KeptTrace::KeptTrace(Observer& host) : ObserverRelay(host), host_(&host) {}

KeptTrace::~KeptTrace() = default;

void KeptTrace::start(Session& session) {
  if (writer_) return;
  session_ = &session;
  writer_ = std::make_unique<Writer>(*host_, lines_);
  writer_->set_session(session);
  set_next(*writer_);
  session.system().report_messages();
}

std::string KeptTrace::text() const {
  if (!writer_) throw Error("this system keeps no trace; call start_trace() before loading");
  return tracing::text_of(writer_->header(session_->system().options().seed)) + '\n' + lines_ +
         tracing::text_of(writer_->ending()) + '\n';
}

}  // namespace conatus::engine
