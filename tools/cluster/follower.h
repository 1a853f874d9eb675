// A run on a rank other than 0, which does as it is told.
#pragma once

#include <memory>
#include <vector>

#include "tools/cluster/action_client.h"
#include "tools/cluster/channel.h"
#include "tools/cluster/codec.h"
#include "tools/cluster/membership.h"
#include "tools/command/inputs.h"

namespace conatus::engine::cluster {

class Follower final : public Leader {
 public:
  // After the session is prepared, and before it starts.
  Follower(Job& job, Session& session);

  // Until rank 0 dismisses it.
  void follow();

  bool run(Call& call) override;
  Agent& create_agent(std::string_view name, const Program& program) override;
  const Program* load(const syntax::LoadRequest& request,
                      const std::string& into_namespace) override;
  void save_source(std::string_view file, std::string_view text) override;
  std::uint64_t next_number() override;

 private:
  void serve(Topic topic, Reader& in, Writer& answer);
  void take_notice(Topic topic, Reader& in);
  [[nodiscard]] Agent& read_agent(Reader& in) {
    return static_cast<Agent&>(membership_.at(in.whole()));
  }
  // Reports on the agents' turns, which `give_turns` gives them.
  void report(std::span<Member* const> agents, absl::FunctionRef<void()> give_turns, Writer& out);
  void write_output(Agent& agent, Writer& out);
  void write_mail(Agent& agent, Writer& out);

  Membership membership_;
  Session* session_;
  System* system_;
  Codec codec_;
  Channel channel_;
  Writer part_;  // An agent's output or its mail, while that is being written.
  ActionClient client_;
  cli::InputLog inputs_;
  std::vector<Member*> running_;
  std::vector<std::unique_ptr<Message>> held_;  // Between agents here, until rank 0 says when.
  bool is_dismissed_ = false;
};

}  // namespace conatus::engine::cluster
