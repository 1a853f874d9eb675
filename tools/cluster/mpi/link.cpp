#include "tools/cluster/mpi/link.h"

#include <mpi.h>

#include <vector>

#include "conatus/export.h"

namespace conatus::engine::cluster {
namespace {

// MPI counts bytes in an int, so a long message goes in parts, which are small enough to test.
constexpr std::size_t longest_part = 1U << 24U;
constexpr int last_part = 0;
constexpr int earlier_part = 1;

class MpiLink final : public Link {
 public:
  MpiLink() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &local_size_);
    MPI_Comm_free(&machine);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  [[nodiscard]] int local_size() const override { return local_size_; }

  void start_sending(int to, std::string_view bytes) override {
    sending_.clear();
    do {
      const std::string_view part = bytes.substr(0, longest_part);
      bytes.remove_prefix(part.size());
      MPI_Isend(part.data(), static_cast<int>(part.size()), MPI_BYTE, to,
                bytes.empty() ? last_part : earlier_part, MPI_COMM_WORLD, &sending_.emplace_back());
    } while (!bytes.empty());
  }

  [[nodiscard]] bool has_sent() override {
    int is_done = 0;
    MPI_Testall(static_cast<int>(sending_.size()), sending_.data(), &is_done, MPI_STATUSES_IGNORE);
    return is_done != 0;
  }

  [[nodiscard]] bool try_receive(int from, std::string& bytes) override {
    int has_come = 0;
    MPI_Status status;
    MPI_Iprobe(from, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
    if (has_come == 0) return false;
    bytes.clear();
    for (;;) {
      int count = 0;
      MPI_Get_count(&status, MPI_BYTE, &count);
      const std::size_t before = bytes.size();
      bytes.resize(before + static_cast<std::size_t>(count));
      MPI_Recv(bytes.data() + before, count, MPI_BYTE, from, status.MPI_TAG, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
      if (status.MPI_TAG == last_part) return true;
      MPI_Probe(from, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    }
  }

  void leave() override { MPI_Finalize(); }

 private:
  int rank_ = 0;
  int size_ = 1;
  int local_size_ = 1;
  std::vector<MPI_Request> sending_;
};

}  // namespace

extern "C" CONATUS_API Link* conatus_join_ranks() { return new MpiLink; }

}  // namespace conatus::engine::cluster
