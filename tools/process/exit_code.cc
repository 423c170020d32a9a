#include "tools/process/exit_code.h"

#include <cstdlib>
#include <exception>
#include <new>
#include <system_error>

#include "tools/process/console.h"

namespace slidestar {

namespace {

constexpr std::string_view kOutOfMemory = "out of memory; a smaller --memory or --partition may help";
constexpr std::string_view kOutOfThreads =
    "a thread could not start; raise the limit on processes (ulimit -u) or on address space (ulimit -v), or give fewer "
    "--threads";

/// TBB starts its threads from one another, where no caller can catch the failure.
[[noreturn]] void end_on_uncaught_exception() {
  try {
    if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::exception& error) {
    const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    const bool lacks_thread = std::string_view(error.what()).starts_with("pthread_create");
    print_error(lacks_memory ? kOutOfMemory : lacks_thread ? kOutOfThreads : error.what());
    if (lacks_memory || lacks_thread) {
      const auto between_writes = postpone_exit();
      std::_Exit(kExitError);
    }
  }
  std::abort();
}

}  // namespace

int exit_code_of(const std::function<int()>& command) {
  std::set_terminate(end_on_uncaught_exception);
  int code = kExitError;
  try {
    code = command();
  } catch (const std::bad_alloc&) {
    print_error(kOutOfMemory);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::broken_pipe) {
      code = kExitSuccess;  // The reader, such as head, has all that it wants.
    } else {
      // That is all that std::thread says.
      print_error(error.what() == std::generic_category().message(EAGAIN) ? kOutOfThreads : error.what());
    }
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  clear_progress();
  return interrupted() ? kExitInterrupted : code;
}

}  // namespace slidestar
