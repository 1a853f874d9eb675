#include "tools/cluster/channel.h"

#include <fmt/format.h>

#include "conatus/value.h"
#include "runtime/agent/host.h"
#include "runtime/interface/exceptions.h"
#include "runtime/native/call.h"

namespace conatus::engine::cluster {
namespace {

enum class Thrown : std::uint8_t { interruption, action_error, term_error, other };

// Only inside a catch block.
void write_current_exception(Writer& out) {
  try {
    throw;
  } catch (const Interrupted&) {
    out.whole(Thrown::interruption);
  } catch (const ActionError& error) {
    out.whole(Thrown::action_error);
    out.whole(error.kind().index());
    out.whole(error.argument().value_or(SIZE_MAX));
  } catch (const LimitError&) {
    out.whole(Thrown::action_error);
    out.whole(KnownName("over_limit").index());
    out.whole(SIZE_MAX);
  } catch (const TermError&) {
    out.whole(Thrown::term_error);
  } catch (...) {
    out.whole(Thrown::other);
  }
  out.text(message_of_current_exception());
}

[[noreturn]] void throw_again(std::string_view bytes) {
  Reader in(bytes);
  const auto thrown = in.whole<Thrown>();
  if (thrown == Thrown::interruption) throw Interrupted();
  if (thrown == Thrown::term_error) throw TermError(in.string());
  if (thrown == Thrown::other) throw Error(in.string());
  const KnownName kind = KnownName::at(in.whole());
  const std::size_t argument = in.whole();
  throw ActionError(kind, in.string(),
                    argument == SIZE_MAX ? std::nullopt : std::optional(argument));
}

}  // namespace

// If `fill` throws, nothing of it is sent.
void Channel::tell(Topic topic, Fill fill) {
  item_.clear();
  fill(item_);
  batch_.whole(topic);
  batch_.text(item_.bytes());
}

void Channel::flush() {
  job_->send(rank_, batch_.bytes());
  batch_.clear();
}

std::string Channel::await() {
  for (;;) {
    const std::string batch = job_->receive(rank_);
    for (Reader in(batch); !in.done();) {
      const auto topic = in.whole<Topic>();
      if (topic == Topic::answer) return in.string();
      if (topic == Topic::exception) throw_again(in.text());
      serve(topic, in.text());
    }
  }
}

void Channel::listen() {
  const std::string batch = job_->receive(rank_);
  for (Reader in(batch); !in.done();) {
    const auto topic = in.whole<Topic>();
    serve(topic, in.text());
  }
}

void Channel::serve(Topic topic, std::string_view request) {
  const bool is_question = topic >= Topic::round;
  Reader in(request);
  Writer answer;
  Topic reply = Topic::answer;
  try {
    server_(topic, in, answer);
  } catch (const Interrupted&) {
    // Rank 0 is ending the run too, so a notice that was cut short does not matter.
    reply = Topic::exception;
    answer.clear();
    write_current_exception(answer);
  } catch (...) {
    if (!is_question)
      Job::abandon(fmt::format("rank {}: {}", job_->rank(), message_of_current_exception()));
    reply = Topic::exception;
    answer.clear();
    write_current_exception(answer);
  }
  if (!is_question) return;
  batch_.whole(reply);
  batch_.text(answer.bytes());
  flush();
}

}  // namespace conatus::engine::cluster
