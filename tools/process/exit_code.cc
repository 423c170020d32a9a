#include "tools/process/exit_code.h"

#include <fmt/format.h>

#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>
#include <system_error>
#include <typeinfo>

#include "tools/process/console.h"

namespace slidestar {

namespace {

constexpr std::string_view kOutOfMemory = "out of memory; a smaller --memory or --partition may help";
constexpr std::string_view kOutOfThreads =
    "a thread could not start; raise the limit on processes (ulimit -u) or on address space (ulimit -v), or give fewer "
    "--threads";

[[noreturn]] void end_with_error(std::string_view message) {
  print_error(message);
  const auto between_writes = postpone_exit();
  std::_Exit(kExitError);
}

/// An arena's threads start one another, where no caller can catch the failure. Any other exception is a bug.
[[noreturn]] void end_on_uncaught_exception() {
  try {
    if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    end_with_error(kOutOfMemory);
  } catch (const std::exception& error) {
    if (typeid(error) == typeid(std::runtime_error))
      end_with_error(fmt::format("{} ({})", kOutOfThreads, error.what()));
    print_error(error.what());
  }
  std::abort();
}

}  // namespace

int exit_code_of(const std::function<int()>& command) {
  std::set_terminate(end_on_uncaught_exception);
  int code = kExitError;
  try {
    code = command();
  } catch (const Interrupted&) {
    print_message("Interrupted.");
  } catch (const std::bad_alloc&) {
    print_error(kOutOfMemory);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::broken_pipe) {
      code = kExitSuccess;  // The reader, such as head, has all that it wants.
    } else {
      // A File waits and tries again, so this comes from std::thread.
      print_error(error.code() == std::errc::resource_unavailable_try_again ? kOutOfThreads : error.what());
    }
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  clear_progress();
  return code;
}

}  // namespace slidestar
