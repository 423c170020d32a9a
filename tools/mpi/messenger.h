// Carries messages between ranks, in order, on a thread of its own. Open MPI spins while it waits, which would take a
// core from the search, so this thread waits in no MPI call, and sleeps between its polls.
#pragma once

#include <mpi.h>

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace slidestar {

/// No other thread may call MPI between open() and close().
class Messenger {
 public:
  using Receiver = std::function<void(int sender, std::string_view message)>;

  explicit Messenger(int rank) : rank_(rank) {}

  /// `receive` is called on the messenger's thread.
  void open(Receiver receive);
  /// For any thread. A rank may send to itself.
  void send(int rank, const std::string& message);
  /// The message leaves with the next one that is urgent, or within some tens of milliseconds.
  void send_soon(int rank, const std::string& message);
  /// Makes all that is waiting leave now.
  void hurry();
  /// Returns when all has been sent.
  void close();

 private:
  struct Packet {
    int rank = 0;  ///< The other one.
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  static bool is_complete(Packet& packet);
  void run();
  void dispatch(std::map<int, std::string>& outbox);
  bool collect();
  void unwrap(int sender, std::string_view bytes) const;

  const int rank_;
  Receiver receive_;
  std::list<Packet> leaving_;
  std::list<Packet> arriving_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::map<int, std::string> outbox_;  ///< By rank.
  bool is_urgent_ = false;
  bool is_closed_ = false;
  std::thread thread_;
};

}  // namespace slidestar
